"""`placecheck audit --system koordinator`, on what the real scheduler has left behind."""

import json
from pathlib import Path

import pytest

from placecheck.kube.objects import merged
from placecheck.targets.trace_file import SUFFIX
from placecheck_scenarios import shipped_traces

FAULTY = {
    "eleventh-pod-keeps-its-place": "koordinator-ranks-by-name",
    "index-orders-the-ranks": "koordinator-ranks-by-name",
    "mpijob-of-twelve.koordinator": "koordinator-ranks-by-name",
    "racks-of-one-name-stay-apart": "koordinator-merged-domains",
}
# Gang a of 3 pods runs in r1, and b of 5 fits in no rack.
RACKS = "must-gather-in-one-rack"


@pytest.fixture
def audit(command):
    def audit(objects):
        result = command("audit", "-o", "json", given=objects)
        found = json.loads(result.stdout)
        assert result.exit_code == bool(found["violations"])
        return found

    return audit


def patched(objects, patch, *names):
    return [merged(obj, patch) if obj["metadata"]["name"] in names else obj for obj in objects]


def without(objects, word):
    return [obj for obj in objects if word not in (obj["kind"], obj["metadata"]["name"])]


def rules(findings):
    return [each["rule"] for each in findings]


def test_only_the_known_faults_show_at_the_end_of_the_shipped_traces(audit, recorded):
    names = [path.name.removesuffix(SUFFIX) for path in shipped_traces("koordinator", "v1.8.0").iterdir()]
    dumps = {name: dump for name in names if without(dump := recorded(name), "Pod") != dump}
    found = {name: each.get("knownIssue") for name, dump in dumps.items() for each in audit(dump)["violations"]}
    assert found == FAULTY


@pytest.mark.parametrize("jobs", [False, True])
@pytest.mark.parametrize(("node", "rule"), [("r2-h1", "required-domain"), (None, "whole-gang")])
def test_a_falsified_dump(audit, recorded, jobs, node, rule):
    patch = {"spec": {"nodeName": node}, "status": {"nominatedNodeName": None}}
    assert rules(audit(patched(recorded(RACKS, 1, jobs=jobs), patch, "a-2"))["violations"]) == [rule]


class TestAGangThatWaitsAlthoughItFits:
    @pytest.fixture
    def dump(self, recorded):
        return patched(recorded(RACKS), {"status": {"allocatable": {"cpu": "9"}}}, "r2-h1")

    def test_is_a_violation(self, audit, dump):
        assert rules(audit(dump)["violations"]) == ["needless-refusal"]

    @pytest.mark.parametrize(
        ("name", "metadata", "words"),
        [
            ("b-0", {"deletionTimestamp": "2026-01-01T00:00:00Z"}, "one of its pods is being deleted"),
            ("r2-h1", {"annotations": {"node.koordinator.sh/reservation": "{}"}}, "reserves some of its room"),
        ],
    )
    def test_unless_it_has_a_ground(self, audit, dump, name, metadata, words):
        found = audit(patched(dump, {"metadata": metadata}, name))
        assert (found["violations"], rules(found["notes"])) == ([], ["needless-refusal"])
        assert found["notes"][0]["message"].endswith(words)


class TestAGangThatHasMovedOn:
    def test_a_replacement_within_the_second_in_which_it_was_bound(self, audit, recorded):
        found = audit(recorded("replacement-leaves-the-rack"))
        assert found["violations"] == []
        assert "not those with which it was first bound" in found["notJudged"][0]["message"]

    @pytest.mark.parametrize("name", ["a-0", "a-1"])
    def test_a_pod_has_finished_while_another_waits(self, audit, recorded, name):
        dump = patched(recorded("minimum-below-the-size"), {"status": {"phase": "Succeeded"}}, name)
        assert audit(dump)["violations"] == []

    def test_a_pod_is_gone_while_others_wait(self, audit, recorded):
        dump = recorded("pods-beyond-the-minimum-follow", 2)
        bound = next(obj["metadata"]["name"] for obj in dump if obj["spec"].get("nodeName"))
        assert audit(without(dump, bound))["violations"] == []

    def test_its_launcher_is_about_to_be_bound(self, audit, recorded):
        dump = recorded("launcher-takes-the-first-slot", 1)
        (launcher,) = (name for obj in dump if "launcher" in (name := obj["metadata"]["name"]))
        assert audit(patched(dump, {"spec": {"nodeName": None}}, launcher))["violations"] == []


@pytest.mark.parametrize(("scenario", "kind"), [(RACKS, "ClusterNetworkTopology"), ("spec-on-a-pod-group", "PodGroup")])
def test_what_a_dump_lacks_is_named(audit, recorded, scenario, kind):
    found = audit(without(recorded(scenario), kind))
    assert found["violations"] == []
    assert any(kind in each["message"] for each in found["notJudged"])


def test_a_dump_without_nodes_is_refused(command, recorded):
    result = command("audit", given=without(recorded(RACKS), "Node"))
    assert (result.exit_code, "holds no Node" in result.stderr) == (2, True)


def test_manifests_are_no_dump(command):
    result = command("audit", Path(__file__).with_name("cluster.yaml"))
    assert (result.exit_code, "the dump holds no pods of koord-scheduler" in result.stderr) == (2, True)
