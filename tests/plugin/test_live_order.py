"""The order in which scenarios begin on a live target."""


def test_scenarios_are_grouped_by_their_settings_with_the_short_ones_first(pytester):
    step, gate = "{wait: 1}", "kueue: {gates: {%s: true}}"
    for name, (steps, settings) in {
        "a": (1, ""),
        "b": (2, gate % "TASBalancedPlacement"),
        "c": (1, gate % "TASMultiLayerTopology"),
        "d": (1, gate % "TASBalancedPlacement"),
    }.items():
        listed = ", ".join(["{submit: {job: j}}", *[step] * steps])
        text = f"name: A\ncluster: {{levels: {{host: 1}}}}\nsteps: [{listed}]\n{settings}"
        pytester.makefile(".scenario.yaml", **{name: text})
    pytester.makeconftest("def pytest_configure(config): config.workerinput = {'workercount': 1}")
    given = pytester.makefile(".txt", "")
    local = "--placecheck-target=local", f"--placecheck-kueue-bin={given}", f"--placecheck-kueue-manifests={given}"
    listing = pytester.runpytest("--collect-only", "-q", *local).outlines
    assert [line.partition("::")[2] for line in listing if "::" in line] == ["d", "b", "c", "a"]
