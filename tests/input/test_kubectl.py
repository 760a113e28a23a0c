"""kubectl is the judge of what YAML means. It runs here without a cluster."""

import json
import os
import random
import shutil
import subprocess

import pytest
import yaml

from placecheck.kube.documents import Source
from placecheck.kube.scalars import dump_scalar, kubectl_scalar, plain_scalar
from placecheck.kube.writing import yaml_document, yaml_line, yaml_stream

HEAD = "apiVersion: example.com/v1\nkind: Thing\nmetadata: {name: a}\n"
DICE = random.Random(1)
WORDS = [
    *("y", "Y", "n", "no", "No", "NO", "nO", "yes", "on", "Off", "true", "TRUE", "tRUE", "null", "Null", "~"),
    *("01", "08", "010", "1e3", "1E+3", "1e400", "0x1F", "0X1f", "0o7", "0b11", "1_000", "1.10", "1.", "-.5", ".5_0"),
    *("1:30", "2026-01-31", "2026-01-31T12:00:00Z", "500m", "1Gi", "=", "9" * 40, "0" + "7" * 30, "0x" + "f" * 20),
    *sorted({"".join(DICE.choices("00178_.-+exoEb", k=DICE.randint(1, 5))) for _ in range(3000)} - {"-"}),
]
TEXTS = [
    *WORDS,
    "",
    "-",
    "<<",
    ".inf",
    ".NaN",
    " a",
    "a: b",
    "a #b",
    "a?b",
    "*a",
    "a\n---\nb",
    "\x1b\x85é😀",
    "a " * 99,
]


@pytest.fixture(scope="module")
def by_kubectl():
    if not (kubectl := shutil.which("kubectl")):
        pytest.skip("needs kubectl on PATH")

    def read(text):
        command = [kubectl, f"--kubeconfig={os.devnull}", "label", "--local", "-f-", "-ojson", "a=b"]
        done = subprocess.run(command, input=HEAD + text, capture_output=True, encoding="utf-8", timeout=60)
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)["v"]

    return read


def by_us(text, scalars=kubectl_scalar):
    return Source("f", text).documents(scalars)[0]["v"]


def test_unquoted_values(by_kubectl):
    text = "v:\n" + "".join(f"- {word}\n" for word in WORDS)
    pairs = zip(WORDS, by_us(text), by_kubectl(text), strict=True)
    assert [each for each in pairs if repr(each[1]) != repr(each[2])] == []


@pytest.mark.parametrize(
    ("value", "wanted"),
    [
        ("{y: 1, no: 2, 010: 3, 1e3: 4, 'on': 5}", {"true": 1, "false": 2, "8": 3, "1000": 4, "on": 5}),
        ("{<<: {a: 1}, a: 0}", {"a": 0}),
        ("{a: 0, b: 0, <<: {a: 1, c: 1}, c: 0}", {"a": 1, "b": 0, "c": 0}),
        ("{<<: [{a: 1}, {a: 2}]}", {"a": 1}),
        ("{<<: {a: 1}, <<: {a: 2}}", {"a": 2}),
        ("{'<<': {a: 1}}", {"<<": {"a": 1}}),
        ("[!!str 1, !!int '1', !!bool 'yes', !other 1]", ["1", 1, True, "1"]),
        ("[&a 1, *a, &a 2, *a]", [1, 1, 2, 2]),
    ],
)
def test_keys_merges_and_tags(by_kubectl, value, wanted):
    assert by_us(f"v: {value}") == wanted == by_kubectl(f"v: {value}")


def test_in_placechecks_own_files_a_mappings_own_keys_win():
    assert by_us("v: {y: 0, <<: {y: 1}}", plain_scalar) == {"y": 0}


DATA = {"list": TEXTS, "mapping": {text: text for text in TEXTS}, "others": [1, 0.5, True, None, [], {}]}
WRITERS = {
    "stream": lambda data: yaml_stream([{"v": data}]).removeprefix("---\n"),
    "document": lambda data: yaml_document({"v": data}),
    "line": lambda data: f"v: {yaml_line(data)}",
}


@pytest.fixture(scope="module", params=WRITERS)
def written(request):
    return WRITERS[request.param](DATA)


def test_kubectl_reads_back_what_is_written(by_kubectl, written):
    assert by_kubectl(written) == DATA


def test_so_do_we_and_pyyaml(written):
    assert [by_us(written, scalars) for scalars in (kubectl_scalar, plain_scalar, dump_scalar)] == [DATA] * 3
    assert yaml.load(written, getattr(yaml, "CSafeLoader", yaml.SafeLoader))["v"] == DATA
