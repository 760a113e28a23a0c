"""`scenarios validate` finds every mistake, and makes up none."""

from pathlib import Path

import pytest

from placecheck.authoring.mistakes import mistakes_in

GOOD = """\
name: Good
cluster:
  levels: {rack: 2, host: 2}
  node: {cpu: 2}
kueue:
  queues: {research: {strict: true}}
steps:
  - submit: {lws: serve, replicas: 2, required: rack, queue: research}
    expect: {serve-1: {within: rack, count: 1}}
  - addNode: r1/extra
  - cordon: extra
  - delete: serve
  - submit: {mpijob: serve, workers: 2}
    expect: {serve/worker: {ranks: ordered}}
"""


def mistakes(tmp_path, **changes):
    text = GOOD
    for right, wrong in changes.values():
        assert right in text
        text = text.replace(right, wrong, 1)
    path = tmp_path / "a.scenario.yaml"
    path.write_text(text)
    return [each.removeprefix(f"{path}:") for each in mistakes_in(path)]


def test_all_mistakes_of_a_file_come_with_their_lines(tmp_path):
    assert mistakes(
        tmp_path,
        a=("cpu: 2", "cpu: lots"),
        b=("strict: true", "strict: 1"),
        c=("submit: {lws", "sumbit: {lws"),
        d=("required: rack", "required: rak"),
        e=("count: 1", "count: one"),
        f=("serve/worker", "serve/workers"),
        g=("ordered", "[extro]"),
    ) == [
        "4: cluster.node.cpu: 'lots' is not a quantity; write one like 2, 0.5, 500m or 4Gi",
        "6: kueue.queues.research.strict: expected true or false, not 1",
        "8: steps[0].sumbit: unknown field 'sumbit'; did you mean 'submit'?",
        "8: steps[0].sumbit.required: unknown level 'rak'; did you mean 'rack'?",
        "9: steps[0].expect.serve-1.count: expected a whole number, not 'one'",
        "14: steps[4].expect.serve/workers: unknown pod set of serve 'workers'; did you mean 'worker'?",
        "14: steps[4].expect.serve/workers.ranks: unknown host 'extro'; did you mean 'extra'?",
    ]


@pytest.mark.parametrize(
    ("right", "wrong", "line"),
    [
        ("name: Good\n", "", 1),
        ("name: Good", "name: [Good]", 1),
        ("cluster:", "zzz:", 2),
        ("queues:", "zzz:", 6),
        ("{strict: true}", "7", 6),
        ("submit: {lws", "zzz: {lws", 8),
        ("lws: serve", "zzz: serve", 8),
        ("lws: serve", "lws: Serve", 8),
        ("replicas: 2", "replicas: two", 8),
        ("within: rack, count: 1", "zzz: rack", 9),
        ("r1/extra", "extra", 10),
        ("delete: serve", "delete: zzz", 12),
        ("delete: serve", "delete: {job: [serve]}", 12),
    ],
)
def test_one_mistake_is_told_once(tmp_path, right, wrong, line):
    assert [int(each.partition(":")[0]) for each in mistakes(tmp_path, only=(right, wrong))] == [line]


def test_a_name_that_a_lost_step_would_have_freed_is_no_mistake(tmp_path):
    assert len(mistakes(tmp_path, a=("delete: serve", "zzz: serve"))) == 1


def test_the_words_of_a_scenario_do_not_hide_a_mistake(tmp_path):
    found = mistakes(tmp_path, a=("cordon: extra", "zzz: extra"), b=("workers: 2", "workers: already"))
    assert found[1:] == ["13: steps[4].submit.workers: expected a whole number, not 'already'"]


def test_it_says_when_it_could_not_go_on(tmp_path):
    assert mistakes(tmp_path, a=("rack: 2", "rack: 0"), b=("ordered", "sorted")) == [
        "3: cluster.levels.rack: expected a value greater than or equal to 1, not 0"
        " (the rest of the file was not checked)"
    ]


def test_the_command_reads_every_file(cli):
    Path("more/.venv").mkdir(parents=True)
    Path("more/.venv/pyvenv.cfg").touch()
    for name, content in {
        "good": GOOD.encode("utf-16"),
        "empty": b"",
        "list": b"[1]",
        "more/binary": b"\x89PNG\r\n\x1a\n\x00",
        "more/typo": GOOD.replace("workers", "worker").encode(),
        "more/.venv/ignored": b"",
    }.items():
        Path(f"{name}.scenario.yaml").write_bytes(content)
    result = cli("scenarios", "validate")
    result.stdout.fnmatch_lines(
        [
            "empty.scenario.yaml: a scenario file holds exactly one YAML document, not 0",
            "list.scenario.yaml:1: expected a mapping, not a list*",
            "more/binary.scenario.yaml:1: not UTF-8*",
            "more/typo.scenario.yaml:13: * did you mean 'workers'?",
            "4 mistakes in 5 files.",
        ],
        consecutive=True,
    )
    assert result.ret == 2
    result = cli("scenarios", "validate", "good.scenario.yaml")
    assert (result.ret, result.outlines) == (0, ["No mistake in 1 file."])


@pytest.mark.parametrize("path", [".", "missing.yaml", "x" * 5000], ids=["empty", "missing", "long"])
def test_nothing_to_read_is_no_success(cli, path):
    assert cli("scenarios", "validate", path).ret == 2
