"""Shards become one report again, and what does not belong together is refused."""

import json

import pytest

FITS = "name: Fits\ncluster: {levels: {host: 2}}\nsteps: [{submit: {job: a, required: host}, expect: {a: admitted}}]\n"


def timeless(path):
    return json.loads(path.read_text(), object_hook=lambda each: each | {"seconds": 0})


def test_all_shards_together_are_the_whole_run(run, report, here):
    # Two of them share an id.
    for name in ("one/a", "one/b", "two/a", "two/c"):
        (here / name).parent.mkdir(exist_ok=True)
        (here / f"{name}.scenario.yaml").write_text(FITS)
    whole, _ = run(".", to="whole.json")
    shards = [run(".", f"--shard={number}/3", to=f"{number}.json")[0] for number in (1, 2, 3)]
    assert [each["partial"] for each in (whole, *shards)] == [False, True, True, True]

    some = report("3.json", "1.json", "--json", "some.json", "--markdown", "some.md")
    assert (some.exit_code, some.stderr) == (0, "placecheck: these shards are missing: 2/3\n")
    assert "**partial**: 3 passed, 1 not run" in (here / "some.md").read_text(encoding="utf-8")

    assert report("2.json", "some.json", "--json", "merged.json").stderr == ""
    assert timeless(here / "merged.json") == timeless(here / "whole.json")


@pytest.fixture
def shard(judge, save):
    """Shard 1 runs the scenario a, and shard 2 the scenario b."""
    (entry,) = judge(FITS)

    def shard(number, name=None, runs=None, result=None, **fields):
        own, other = ("a", "b") if (runs or number) == 1 else ("b", "a")
        results = [entry | {"scenario": own} | (result or {})]
        fields = {"shards": {"numbers": [number], "of": 2}} | fields
        return save(name or f"{number}.json", results, [{"test": other, "scenario": other}], **fields)

    return shard


@pytest.mark.parametrize(
    ("second", "complaint"),
    [
        ({"target": "kind"}, 'differ in the target, "reference" against "kind"'),
        ({"suite": {"digest": "other", "tests": 2}}, "differ in the scenarios that were collected"),
        ({"shards": {"numbers": [2], "of": 3}}, "differ in the number of shards, 2 against 3"),
        ({"result": {"version": "v0.15.2"}}, 'differ in the version of kueue, "v0.19.2" against "v0.15.2"'),
        ({"systems": {"kueue": {"gates": {"A": True}, "config": {}}}}, "differ in the gates of kueue"),
        ({"systems": {"kueue": {"gates": {}, "config": {"a": 1}}}}, "differ in the configuration of kueue"),
        ({"placecheck": "9"}, "differ in the version of placecheck"),
        ({"exact": True}, "differ in --exact"),
        ({"strict": True}, "differ in --strict"),
        ({"operators": ["job"]}, "differ in the operators"),
        ({"featureOverrides": {"layers": True}}, "differ in the feature overrides"),
        ({"shards": {"numbers": [1], "of": 2}}, "1.json and 2.json both hold shard 1/2"),
        ({"runs": 1}, "did not share the scenarios out between them"),
    ],
)
def test_shards_of_different_runs_are_refused(report, shard, here, second, complaint):
    done = report(shard(1), shard(2, **second), "--json", "merged.json")
    assert (done.exit_code, complaint in done.stderr) == (2, True), done.stderr
    assert not (here / "merged.json").exists()


def test_a_whole_run_stands_beside_shards_and_is_not_merged(report, shard, save, judge):
    files = [shard(1), save("whole.json", judge(FITS), target="kind"), shard(2)]
    assert "| All scenarios | 2 passed | 1 passed |" in report(*files).stdout
    assert "these files hold 2 runs" in report(*files, "--json", "merged.json").stderr


@pytest.mark.parametrize(
    ("outputs", "complaint"),
    [
        (["--html", "new/../1.json"], "would overwrite"),
        (["--html", "x", "--markdown", "x"], "would overwrite"),
        (["--markdown", "new"], "is a directory"),
        (["--json", "1.json/x"], "cannot write"),
    ],
)
def test_no_report_is_lost_to_an_output(report, shard, here, outputs, complaint):
    before = (here / shard(1)).read_bytes()
    done = report("1.json", *outputs)
    assert (done.exit_code, complaint in done.stderr, (here / "1.json").read_bytes()) == (2, True, before)
