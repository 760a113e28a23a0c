"""`--shard I/N`."""

import json

import pytest

SCENARIO = "name: One pod fits\ncluster: {levels: {host: 1}}\nsteps: [{submit: {job: a}}]\n"
GATED = SCENARIO + "kueue: {gates: {TASBalancedPlacement: true}}\n"


def test_shards_cover_each_scenario_once_and_keep_those_with_the_same_gates_together(project, run):
    (project / "suite").mkdir()
    for name, text in {**dict.fromkeys("abcde", SCENARIO), "gated-1": GATED, "gated-2": GATED}.items():
        (project / "suite" / f"{name}.scenario.yaml").write_text(text)
    shards = []
    for number in (1, 2, 3):
        assert run("suite", "--shard", f"{number}/3", "--report", "report.json").ret == 0
        shards.append([each["scenario"] for each in json.loads((project / "report.json").read_text())["results"]])
    assert sorted(name for shard in shards for name in shard) == [*"abcde", "gated-1", "gated-2"]
    assert sorted(map(len, shards)) == [2, 2, 3]
    assert any({"gated-1", "gated-2"} <= set(shard) for shard in shards)


@pytest.mark.parametrize("text", ["0/2", "3/2", "1/0", "2", "a/b"])
def test_a_malformed_shard_is_bad_usage(run, text):
    result = run("passes.scenario.yaml", "--shard", text)
    assert result.ret == 2
    assert "--shard: expected I/N" in result.stderr.str()
