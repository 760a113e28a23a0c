"""Every reader, on files as people save them and on files that it must refuse."""

import codecs
import gzip
import json
import os
import random
from pathlib import Path

import pytest
import yaml

from placecheck.errors import InputError
from placecheck.fuzz.store import Store
from placecheck.judge.known_issues import read_issue_file
from placecheck.kube import documents, manifests, yaml_events
from placecheck.kube.manifests import Manifests
from placecheck.model.registry import system_named
from placecheck.report.reading import read_report
from placecheck.runner.audit import read_dump
from placecheck.scenario.plan import load_plans, make_plan
from placecheck.systems.kueue.schemas import SCHEMAS

ROOT = Path(__file__).parents[2]
NODE = "apiVersion: v1\nkind: Node\nmetadata:\n  name: a\n  labels:\n    site: Zürich\n"
ISSUES = """\
version: 1
issues:
  - {id: mine, system: kueue, title: Zürich, link: "https://example.com/1", breaks: capacity, kind: Job}
"""


def included(path):
    data = {
        "name": "A",
        "cluster": {"levels": {"host": 1}},
        "manifests": path.name,
        "steps": [{"submit": {"job": "a"}}],
    }
    (setup,) = make_plan(data, "a", path.parent).steps[0].actions
    return next(obj for obj in setup.objects if obj["metadata"]["name"] == "a")["metadata"]["labels"]["site"]


def config(system):
    return lambda path: system_named(system).read_settings(path, {}).config


def tally(path):
    store = Store(path.parent)
    path.rename(path.parent / "state/stream-1.json")
    return store.tally("1").build


# A clean file, how to get one value out of it, and that value.
READERS = {
    "manifests": (
        NODE,
        lambda path: Manifests(SCHEMAS).read([path]).objects[0]["metadata"]["labels"]["site"],
        "Zürich",
    ),
    "dump": (NODE, lambda path: read_dump(SCHEMAS, [path]).objects[0]["metadata"]["labels"]["site"], "Zürich"),
    "included": (NODE, included, "Zürich"),
    "scenario": (
        "name: Zürich\ncluster:\n  levels: {host: 1}\nsteps:\n  - submit: {job: a}\n",
        lambda path: load_plans(path)[0].name,
        "Zürich",
    ),
    "kueue": ("kind: Configuration\nnamespace: Zürich\n", config("kueue"), {"namespace": "Zürich"}),
    "koordinator": (
        (ROOT / "tests/koordinator/config.yaml").read_text(),
        lambda path: config("koordinator")(path)["maxHintNodes"],
        1,
    ),
    "autoscaler": ("batchSize: 3\nbatching: true\n", config("autoscaler"), {"batching": True, "batchSize": 3}),
    "known issues": (ISSUES, lambda path: read_issue_file(path).issues[0].title, "Zürich"),
    "report": (
        (ROOT / "reports/kueue-v0.19.2-real-operators.json").read_text(encoding="utf-8"),
        lambda path: read_report(str(path))["target"],
        "local",
    ),
    "fuzz": ('{"version": 1,\n"stream": "1",\n"build": "Zürich"}\n', tally, "Zürich"),
}
JSON_ONLY = ("report", "fuzz")
SAVED = {
    "clean": str.encode,
    "BOM": lambda text: text.encode("utf-8-sig"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "PowerShell": lambda text: codecs.BOM_UTF16_LE + text.replace("\n", "\r\n").encode("utf-16-le"),
    "big-endian": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
}
WRITTEN = {
    "empty documents": lambda text: f"---\n---\n# nothing\n---\n{text}---\n...\n",
    "comments": lambda text: "# Source: a/b.yaml\n" + text.replace("\n", "  # a: [b\n"),
    "merge keys": lambda text: f"<<: &all {json.dumps(yaml.safe_load(text))}\n<<: [*all]\n",
    "JSON with tabs": lambda text: json.dumps(yaml.safe_load(text), indent="\t"),
}
BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [{f'*a{n - 1}, ' * 10}]\n" for n in range(1, 12))
REFUSED = {
    "alias bomb": (BOMB, "aliases add more than the limit"),
    "aliases of a long text": (f"a: &a {'x' * 50_000}\nb: [{'*a, ' * 1000}]", "aliases add more than the limit"),
    "deep YAML": ("a: " + "[" * 100_000, "nested deeper than the limit of 200"),
    "deep JSON": ('{"a":' * 500 + "1" + "}" * 500, "nested deeper than the limit of 200"),
    "deep by aliases": (f"a: &a {'[' * 150}{']' * 150}\nb: {'[' * 150}*a{']' * 150}", ":2: nested deeper"),
    "twice in YAML": ("a: 1\na: 2", ":2: the key 'a' appears twice"),
    "twice in JSON": ('{"a": 1,\n"a": 2}', ":2: the key 'a' appears twice"),
    "cut short": ('{"a":\n[1, 2', ":2: .*cut short"),
    "binary": (random.Random(0).randbytes(4096), "not UTF-8 or UTF-16 text"),
    "zeros": (bytes(4096), "not UTF-8 or UTF-16 text"),
    "gzip": (gzip.compress(NODE.encode()), "compressed with gzip; unpack it"),
}


@pytest.fixture(params=READERS)
def reader(request):
    return request.param


@pytest.mark.parametrize("form", SAVED)
def test_however_a_file_is_saved(tmp_path, reader, form):
    text, read, wanted = READERS[reader]
    (tmp_path / "f").write_bytes(SAVED[form](text))
    assert read(tmp_path / "f") == wanted


@pytest.mark.parametrize("form", WRITTEN)
@pytest.mark.parametrize("reader", [name for name in READERS if name not in JSON_ONLY])
def test_however_yaml_is_written(tmp_path, reader, form):
    text, read, wanted = READERS[reader]
    (tmp_path / "f").write_bytes(WRITTEN[form](text).encode())
    assert read(tmp_path / "f") == wanted


@pytest.mark.parametrize("harm", REFUSED)
def test_what_is_refused(tmp_path, reader, harm):
    content, message = REFUSED[harm]
    if harm.startswith("twice") and reader in ("manifests", "dump", "included"):
        # As for kubectl the later value counts, and what is left is no object.
        message = "apiVersion: this field is required"
    (tmp_path / "f").write_bytes(content if isinstance(content, bytes) else content.encode())
    with pytest.raises(InputError, match=message):
        READERS[reader][1](tmp_path / "f")


def test_size_is_checked_before_anything_is_read(tmp_path, reader):
    """The file is a hole. Had it been read, the message would be that it is not text."""
    limit, size = (2**33, "8 GiB") if reader in ("manifests", "dump", "included") else (2**26, "64 MiB")
    (tmp_path / "f").touch()
    os.truncate(tmp_path / "f", limit + 1)
    with pytest.raises(InputError, match=f"larger than the limit of {size}$"):
        READERS[reader][1](tmp_path / "f")


@pytest.fixture
def all_are_large(monkeypatch):
    monkeypatch.setattr(documents, "_HEAD", 16)


@pytest.mark.usefixtures("all_are_large")
@pytest.mark.parametrize("form", SAVED)
@pytest.mark.parametrize("as_json", [False, True])
@pytest.mark.parametrize("piped", [False, True])
def test_a_file_that_stays_on_disk(cli, here, cluster, placed, form, as_json, piped):
    text = json.dumps(list(yaml.safe_load_all(cluster)), indent=1) if as_json else cluster
    (here / "f").write_bytes(SAVED[form](text))
    assert (placed(SAVED[form](text)) if piped else placed(None, "f")) == {"train": {"a": 2, "b": 1}}
    line = text[: text.index("Never")].count("\n") + 1
    wrong = SAVED[form](text.replace("restartPolicy", "hostNetwork"))
    assert f"<stdin>:{line}: " in cli("place", "-", text=wrong).stderr


@pytest.mark.usefixtures("all_are_large")
@pytest.mark.parametrize("start", [NODE.encode(), b'{"kind": "List", "items": ["'])
def test_a_bad_byte_far_into_a_file(cli, start):
    result = cli("place", "-", text=start + b'\xff"]}')
    assert (result.exit_code, "save it as UTF-8" in result.stderr) == (2, True)


@pytest.mark.usefixtures("all_are_large")
def test_a_pipe_has_a_limit_of_its_own(cli, cluster, monkeypatch):
    monkeypatch.setattr(documents, "MAX_PIPED_BYTES", 100)
    piped, saved = cli("place", "-", text=cluster), cli("place", "cluster.yaml")
    assert (piped.exit_code, "for a pipe; save it to a file" in piped.stderr, saved.exit_code) == (2, True, 0)


def test_one_value_has_a_limit_and_many_short_ones_do_not(cli, cluster, placed, monkeypatch):
    monkeypatch.setattr(yaml_events, "MAX_VALUE_LENGTH", 50_000)
    assert "one value or comment is longer" in cli("place", "-", text="y\n" * 100_000).stderr
    assert placed(f"{cluster}data: [{'abcdefghi, ' * 20_000}]") == {"train": {"a": 2, "b": 1}}


def test_aliases_may_grow_with_the_file(monkeypatch, tmp_path):
    """yaml.dump writes an alias for whatever a script has shared between its nodes."""
    monkeypatch.setattr(yaml_events, "MAX_ALIASED", 0)
    monkeypatch.setattr(manifests, "_BATCH", 7)
    status = {"images": [{"names": ["x" * 100]} for _ in range(20)]}
    nodes = [{"apiVersion": "v1", "kind": "Node", "metadata": {"name": f"n{n}"}, "status": status} for n in range(300)]
    (tmp_path / "f").write_text(yaml.safe_dump(nodes))
    assert Manifests(SCHEMAS).read([tmp_path / "f"]).objects == nodes


def test_the_deepest_input_that_is_allowed_is_placed(cluster, placed):
    deep = f"{cluster}          extra: {'{a: ' * 194}1{'}' * 194}"
    assert placed(deep) == {"train": {"a": 2, "b": 1}}
