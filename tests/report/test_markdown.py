"""The comment for a pull request."""

FITS = "name: Fits\ncluster: {levels: {host: 2}}\nsteps: [{submit: {job: a, required: host}, expect: {a: admitted}}]\n"
FAILS = FITS.replace("admitted", "{nodes: {h2: 1}}")


def test_a_portable_scenario_has_one_row_for_all_systems(report, judge, save):
    kueue, koordinator = judge(FITS + "system: [kueue, koordinator]")
    koordinator["result"] = "unsupported"
    table = (
        "| Scenario | `kueue v0.19.2 on reference` | `koordinator v1.8.0 on reference` |\n"
        "| --- | --- | --- |\n"
        "| `a` | ✅ passed | ⚪ unsupported |\n"
    )
    assert table in report(save("one.json", [kueue]), save("other.json", [koordinator])).stdout
    assert "| `a` | ⚪ unsupported | ✅ passed |\n" in report(save("both.json", [kueue, koordinator])).stdout


def test_failures_come_first_with_what_was_wanted(report, judge, save):
    guess = judge(FAILS.replace("expect", "heuristic"), "guess")
    text = report(save("run.json", [*judge(FITS), *judge(FAILS, "wrong"), *guess])).stdout
    assert text.startswith("## placecheck: failed (2 failed, 0 changed)\n\n### Failures\n")
    assert "`guess` of `kueue v0.19.2 on reference`: failed, but on no promise\n" in text
    assert text.index("  h2: 1  | h1: 1\n") < text.index("| **Core** promises | ❌ 2 passed, 1 failed |")


def test_a_run_that_judged_nothing_does_not_read_as_a_success(report, save):
    assert report(save("run.json", [])).stdout == "## placecheck: no verdict (nothing was judged)\n"


def test_it_stays_within_the_limit_of_a_comment(report, judge, save):
    (entry,), long = judge(FAILS), "\N{ROCKET}" * 300
    finding = entry["findings"][0] | {"message": long, "wanted": long, "observed": long}
    wordy = {"name": long, "problem": long, "knownIssues": {long: ""}, "fixedIssues": {long: ""}, "steps": []}
    results = [
        entry
        | wordy
        | {"scenario": f"{number}{long}", "portable": f"{number}{long}", "features": [f"{number}{long}"]}
        | {"system": "ab"[number % 2] + long, "result": ("failed", "unsupported", "error")[number % 3]}
        | {"findings": [finding, finding, finding | {"weight": "changed"}]}
        for number in range(150)
    ]
    text = report(save("run.json", results)).stdout
    assert 30_000 < len(text.encode()) < 60_000
    assert "more scenarios." in text
    assert text.count("<details>") == text.count("</details>") == 5
