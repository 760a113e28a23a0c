"""Names from the input stay text. tests/report/test_names.py has the same for reports, JUnit and printed commands."""

import gzip
import json
import re
from dataclasses import replace
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from placecheck.fuzz.shrink import Progress
from placecheck.fuzz.store import Failure, Status, Store, Tally
from placecheck.fuzz.summary import Summary
from placecheck.fuzz.symptoms import Symptom
from placecheck.fuzz.writeup import write_up
from placecheck.kube.documents import Source, kubectl_scalar
from placecheck.model.steps import Settings
from placecheck.runner.options import options_from
from placecheck.runner.runner import Runner
from placecheck.scenario.plan import load_plans, make_plan

DUMP = Path(__file__).parents[1] / "judge/dumps/8471-launcher-as-worker-ranks.v0.15.2.yaml.gz"
ODD = "ODD\x1b[2J\r\u202e[red]<img src=x>`\n```\n::error::../x"


def assert_only_text(printed):
    assert "ODD" in printed
    assert re.search(r"[\x1b\r\u202e]|^\W*::error::", printed, re.MULTILINE) is None


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("name: train", "name: ODD"),
        ("hostname: a", "hostname: ODD"),
        ("rack: r1", "rack: ODD"),
        ("queue-name: main", "queue-name: ODD"),
        ("name: train\n  labels: {kueue.x-k8s.io/queue-name: main}", "name: ODD"),
        ("pool: tas,", "ODD: 1,"),
        ("{cpu: 1}", "{ODD: 1}"),
        ("{cpu: 1}", "{cpu: ODD}"),
        ("batch/v1\nkind: Job", "example.com/v1\nkind: ODD"),
        ("restartPolicy: Never", "priorityClassName: ODD"),
    ],
)
def test_place(cli, cluster, old, new):
    assert_only_text(cli("place", "-", text=cluster.replace(old, new.replace("ODD", json.dumps(ODD)))).output)


@pytest.mark.parametrize("command", ["audit", "decode"])
def test_audit_and_decode(cli, command):
    (dump,) = Source("", gzip.decompress(DUMP.read_bytes()).decode()).documents(kubectl_scalar)
    text = json.dumps(dump).replace('"name": "worker"', f'"name": {json.dumps(ODD)}')
    assert_only_text(cli(command, "-", text=text).output)
    assert_only_text(cli(command, "-", text=text.replace('"worker"', json.dumps(ODD * 2)).replace("roots", "x")).output)


def test_diff(cli, here, cluster):
    (here / "f.yaml").write_text(cluster.replace("name: train", f"name: {json.dumps(ODD)}"))
    (here / "c").write_text("kind: Configuration\nresources: {excludeResourcePrefixes: [cpu]}")
    before = set(here.rglob("*"))
    assert_only_text(cli("diff", "f.yaml", "--new-kueue-config=c").output)
    assert set(here.rglob("*")) == before


VALUES = {"a": "01", "b": "no", "c": "y", "d": "1e3"}
SCENARIO = {
    "name": "A",
    "cluster": {"levels": ["rack", "host"], "nodes": {f"{value}/{name}": {"cpu": 4} for name, value in VALUES.items()}},
    "steps": [{"submit": {"job": "a", "pods": 3, "slices": {"host": 2}}}],
}


@pytest.fixture
def finding(here):
    """The folder of a failure in which the build, its settings and what it said all hold `text`."""

    def finding(text):
        result = Runner(options_from({"no_shipped_issues": True})).run(make_plan(SCENARIO, "a", here))
        result = replace(
            result,
            build=replace(result.build, settings=Settings({text: True}, {"namespace": text})),
            findings=[replace(each, message=text, observed=text) for each in result.findings],
        )
        symptom, progress = Symptom(check=text, traits={text}), Progress(scenario=SCENARIO)
        failure = Failure(id="a", build=text, origin=text, symptom=symptom, original={}, progress=progress)
        failure.status, store = Status.SHRUNK, Store(here / "out")
        store.save(failure)
        store.save(Tally(stream="1", met={"a": 1}, known={text: 1}))
        write_up(store, failure, result)
        return store.folder(failure)

    return finding


def test_a_finding_of_fuzz(finding, here):
    plain, odd = ((finding(text) / "README.md").read_text(encoding="utf-8") for text in ("plain", ODD))
    plain_tags, odd_tags = (re.findall("<[^>]*>", MarkdownIt().render(each)) for each in (plain, odd))
    assert odd_tags == plain_tags
    assert re.search(r"[\x1b\r\u202e]", odd) is None
    assert load_plans(here / "out/findings/a/a.scenario.yaml")[0].name.endswith(ODD)
    assert_only_text("\n".join(Summary(Store(here / "out")).lines()))


def test_a_finding_quotes_what_kubectl_would_misread(finding):
    folder = finding("plain")
    objects = Source("", (folder / "manifests.yaml").read_text()).documents(kubectl_scalar)
    (setup,) = load_plans(folder / "a.scenario.yaml")[0].steps[0].actions
    for own in (objects, setup.objects):
        labels = [obj["metadata"]["labels"] for obj in own if obj["kind"] == "Node"]
        assert [value for each in labels for name, value in each.items() if "rack" in name] == list(VALUES.values())


def test_a_name_in_any_message_stays_on_its_line(cli, here):
    tests = Path(__file__).parents[1] / "koordinator"
    (here / "c").write_text((tests / "config.yaml").read_text().replace("koord-scheduler", json.dumps(ODD)))
    assert_only_text(cli("place", tests / "cluster.yaml", "--koordinator-config=c").stderr)
