"""`placecheck audit`, on dumps of real builds and on edited copies of one."""

import copy
import gzip
import json
import random
from functools import cache
from pathlib import Path

import pytest
from click.testing import CliRunner

from placecheck.cli import main
from placecheck.kube.documents import Source, plain_scalar
from placecheck.kube.nodes import HOSTNAME
from placecheck.systems.kueue import assignment

DUMPS = Path(__file__).with_name("dumps")
RACK = "example.com/rack"
LATER = "2030-01-01T00:00:00Z"
NO_ROOM = 'topology "t" allows to fit only 3 out of 12 pod(s)'


@cache
def text_of(name):
    return gzip.decompress((DUMPS / f"{name}.yaml.gz").read_bytes()).decode()


@cache
def sound_items():
    """An MPIJob, rightly placed: a launcher, and 12 workers on the 1-CPU nodes n01 to n12 of one rack."""
    return Source("", text_of("8471-launcher-as-worker-ranks.v0.19.2")).documents(plain_scalar)[0]["items"]


def run(text, *options):
    return CliRunner().invoke(main, ["audit", *options, "-"], text, catch_exceptions=False)


def rules(findings):
    return {rule for each in findings for rule in each["rule"].split(", ")}


class Dump:
    def __init__(self):
        self.items = copy.deepcopy(sound_items())
        self.workload = self.one("Workload")
        self.workers = self.workload["status"]["admission"]["podSetAssignments"][-1]
        self.request = self.workload["spec"]["podSets"][-1]["topologyRequest"]

    def one(self, kind, name=None):
        return next(each for each in self.items if each["kind"] == kind and name in (None, each["metadata"]["name"]))

    def drop(self, *kinds):
        self.items = [each for each in self.items if each["kind"] not in kinds]

    def refuse(self, message=NO_ROOM):
        """One node is made larger, so that the workers fit wherever the launcher goes."""
        self.drop("Pod")
        self.one("Node", "n01")["status"]["allocatable"]["cpu"] = "3"
        self.workload["status"] = {"conditions": [{"type": "QuotaReserved", "status": "False", "message": message}]}
        for kind in ("ClusterQueue", "LocalQueue"):
            del self.one(kind)["status"]

    def add_pod(self, node, **status):
        spec = {"nodeName": node, "containers": [{"name": "c", "resources": {"requests": {"cpu": "3"}}}]}
        metadata = {"name": f"agent-{node}", "namespace": "kube-system"}
        self.items.append({"apiVersion": "v1", "kind": "Pod", "metadata": metadata, "spec": spec, "status": status})

    def run(self, *options):
        return run(json.dumps({"apiVersion": "v1", "kind": "List", "items": self.items}), *options)

    def audit(self, *options):
        result = self.run("-o", "json", *options)
        assert result.stderr == ""
        report = json.loads(result.stdout)
        assert result.exit_code == bool(report["violations"])
        return report

    def verdict(self, *options):
        report = self.audit(*options)
        return rules(report["violations"]), rules(report["notes"])


@pytest.fixture
def dump():
    return Dump()


@pytest.mark.parametrize(
    ("name", "broken"),
    [
        ("8471-launcher-as-worker-ranks.v0.15.2", {"rank-order"}),
        ("8471-launcher-as-worker-ranks.v0.19.2", set()),
        ("11293-pod-slots.v0.15.2", {"capacity"}),
        ("11293-pod-slots.v0.19.2", set()),
        ("15277-slice-remainder.v0.19.2", {"whole-gang"}),
    ],
)
def test_the_dumps_of_real_builds_as_yaml_and_as_json(name, broken):
    result = run(text_of(name), "-o", "json")
    violations = json.loads(result.stdout)["violations"]
    assert (rules(violations), result.exit_code) == (broken, bool(broken))
    assert all("Job j/" in each["message"] for each in violations)
    as_json = json.dumps(Source("", text_of(name)).documents(plain_scalar)[0])
    assert run(as_json, "-o", "json").stdout == result.stdout


def test_ranks_are_judged_without_the_job():
    document = Source("", text_of("8471-launcher-as-worker-ranks.v0.15.2")).documents(plain_scalar)[0]
    items = [each for each in document["items"] if each["kind"] != "MPIJob"]
    assert rules(json.loads(run(json.dumps(items), "-o", "json").stdout)["violations"]) == {"rank-order"}


def test_text_names_the_rule_and_what_was_not_judged():
    lines = run(text_of("15277-slice-remainder.v0.19.2")).stdout.splitlines()
    assert lines[0] == "whole-gang: Job j/main: admitted with 5 pods, of which 4 have a place"
    assert "Not judged: rank-order, pods-match: Job j/main: its pods are not in the dump" in lines
    assert lines[-1] == "1 violation in 1 job on 1 node."


def test_a_folder_of_files_is_one_dump(dump, tmp_path):
    for number, obj in enumerate(dump.items):
        (tmp_path / f"{number}.json").write_text(json.dumps(obj))
    assert CliRunner().invoke(main, ["audit", str(tmp_path)]).stdout == dump.run().stdout


def test_v1beta1(dump):
    for obj in dump.items:
        obj["apiVersion"] = obj["apiVersion"].replace("v1beta2", "v1beta1")
    for each in dump.workload["status"]["admission"]["podSetAssignments"]:
        each["topologyAssignment"] = assignment.encode_v1beta1(assignment.decode(each["topologyAssignment"]))
    assert dump.verdict() == (set(), set())
    dump.workers["topologyAssignment"]["domains"].reverse()
    assert dump.verdict() == ({"rank-order"}, set())


class TestFaults:
    def test_a_broken_required_domain(self, dump):
        dump.request.pop("preferred", None)
        dump.request["required"] = RACK
        dump.one("Node", "n12")["metadata"]["labels"][RACK] = "far"
        assert dump.verdict()[0] == {"required-domain"}

    def test_a_split_slice(self, dump):
        dump.request |= {"podSetSliceRequiredTopology": HOSTNAME, "podSetSliceSize": 2}
        assert dump.verdict()[0] == {"slices"}

    def test_a_node_that_never_suited(self, dump):
        dump.workload["spec"]["podSets"][-1]["template"]["spec"]["nodeSelector"] = {"pool": "gpu"}
        assert dump.verdict()[0] == {"eligible-node"}

    def test_a_malformed_assignment(self, dump):
        dump.workers["topologyAssignment"]["slices"][0]["domainCount"] = 11
        assert dump.verdict()[0] == {"well-formed"}

    def test_a_count_beyond_all_reason(self, dump):
        dump.workers["topologyAssignment"]["slices"][0]["podCounts"] = {"universal": 2**31 - 1}
        assert {"whole-gang", "capacity"} <= dump.verdict()[0]

    @pytest.mark.parametrize("message", [NO_ROOM, "words that are not known"])
    def test_a_needless_refusal(self, dump, message):
        dump.refuse(message)
        (violation,) = dump.audit()["violations"]
        assert violation["rule"] == "needless-refusal"
        assert violation["message"].startswith("MPIJob j: it waits although it fits")


class TestBlameless:
    def test_a_node_that_an_unmanaged_pod_overfilled(self, dump):
        dump.add_pod("n01", phase="Running")
        dump.add_pod("n02", phase="Succeeded")
        report = dump.audit()
        assert (report["violations"], [each["rule"] for each in report["notes"]]) == ([], ["capacity"])

    @pytest.mark.parametrize(
        "change",
        [
            lambda dump, node: node["spec"].update(unschedulable=True),
            lambda dump, node: node["spec"].update(taints=[{"key": "repair", "effect": "NoExecute"}]),
            lambda dump, node: node["status"]["conditions"][0].update(status="Unknown"),
            lambda dump, node: dump.items.remove(node),
        ],
        ids=["cordoned", "tainted", "failed", "removed"],
    )
    def test_a_node_that_was_lost_after_admission(self, dump, change):
        change(dump, dump.one("Node", "n05"))
        violations, notes = dump.verdict()
        assert (violations, notes - {"replacement-due"}) == (set(), {"eligible-node"})

    def test_the_noise_of_a_real_cluster(self, dump):
        done = copy.deepcopy(dump.workload)
        done["metadata"] |= {"name": "earlier", "uid": "1", "ownerReferences": [{"kind": "RayJob", "name": "gone"}]}
        done["status"]["conditions"].append({"type": "Finished", "status": "True"})
        owner = {"kind": "MPIJob", "name": "j"}
        child = {"name": "j-launcher", "labels": {"kueue.x-k8s.io/queue-name": "q"}, "ownerReferences": [owner]}
        template = {"template": {"spec": {"containers": [{"name": "c"}]}}}
        dump.items += [
            done,
            {"apiVersion": "batch/v1", "kind": "Job", "metadata": child, "spec": template},
            {"apiVersion": "batch/v1", "kind": "Job", "metadata": {"name": "backup"}, "spec": template},
            {"apiVersion": "apps/v1", "kind": "Deployment", "metadata": {"name": "web"}, "spec": template},
            {"apiVersion": "batch.volcano.sh/v1alpha1", "kind": "Job", "metadata": {"name": "theirs"}},
            {"apiVersion": "longhorn.io/v1beta2", "kind": "Node", "metadata": {"name": "n01"}},
            {"apiVersion": "v1", "kind": "Event", "metadata": {"name": "e"}, "message": "hello"},
        ]
        for obj in dump.items:
            obj["metadata"]["managedFields"] = [{"manager": "kueue", "fieldsV1": {"f:spec": {".": {}}}}]
        assert dump.audit() == Dump().audit()

    def test_a_workload_that_runs_in_another_cluster(self, dump):
        del dump.workers["topologyAssignment"]
        assert dump.verdict()[0] == {"whole-gang"}
        dump.workload["status"]["clusterName"] = "worker-1"
        report = dump.audit()
        assert (report["violations"], "every rule" in rules(report["notJudged"])) == ([], True)

    @pytest.mark.parametrize(
        "message",
        ["insufficient unused quota for cpu", "waiting for all admitted workloads to be in PodsReady condition"],
    )
    def test_a_refusal_on_grounds_that_the_dump_may_not_show(self, dump, message):
        dump.refuse(message)
        assert dump.verdict() == (set(), {"needless-refusal"})

    def test_a_refusal_on_real_nodes_whose_pods_are_not_in_the_dump(self, dump):
        dump.refuse()
        dump.one("Node")["status"]["nodeInfo"]["kubeletVersion"] = "v1.34.3"
        assert dump.verdict() == (set(), {"needless-refusal"})

    def test_a_refusal_just_after_room_came_free(self, dump):
        dump.refuse()
        dump.add_pod(
            "n01", phase="Succeeded", conditions=[{"type": "Ready", "status": "False", "lastTransitionTime": LATER}]
        )
        assert dump.verdict() == (set(), {"needless-refusal"})
        dump.one("Node")["status"]["conditions"][0]["lastHeartbeatTime"] = "2030-01-01T00:05:00Z"
        assert dump.verdict() == ({"needless-refusal"}, set())

    def test_a_refusal_under_an_unknown_gate(self, dump):
        dump.refuse()
        report = dump.audit("--feature-gates", "SomethingNew=true")
        assert (report["violations"], "needless-refusal" in rules(report["notJudged"])) == ([], True)


class TestIncomplete:
    @pytest.mark.parametrize(
        ("kind", "unjudged"),
        [
            ("MPIJob", "survivors-stay"),
            ("LocalQueue", "survivors-stay"),
            ("ClusterQueue", "survivors-stay"),
            ("Pod", "rank-order"),
        ],
    )
    def test_what_is_missing_is_not_judged(self, dump, kind, unjudged):
        dump.drop(kind)
        report = dump.audit()
        assert (report["violations"], report["notes"], unjudged in rules(report["notJudged"])) == ([], [], True)

    @pytest.mark.parametrize("kind", ["Topology", "ResourceFlavor", "ClusterQueue", "LocalQueue"])
    def test_no_refusal_is_judged_without(self, dump, kind):
        dump.refuse()
        dump.drop(kind)
        report = dump.audit()
        assert (report["violations"], "needless-refusal" in rules(report["notJudged"])) == ([], True)

    def test_a_plain_workload_whose_flavor_is_missing_needs_no_placement(self, dump):
        dump.drop("ResourceFlavor", "Pod")
        for pod_set in dump.workload["spec"]["podSets"]:
            pod_set["topologyRequest"] = {}
        for granted in dump.workload["status"]["admission"]["podSetAssignments"]:
            del granted["topologyAssignment"]
        assert dump.verdict() == (set(), set())

    @pytest.mark.parametrize(
        ("kind", "said"), [("Node", "no Node"), ("ResourceFlavor", "flavors"), ("Topology", "topologies")]
    )
    def test_a_dump_in_which_no_placement_can_be_judged_is_not_clean(self, dump, kind, said):
        dump.drop(kind)
        result = dump.run()
        assert (result.exit_code, result.stdout, said in result.stderr) == (2, "", True)

    def test_a_violation_that_needs_no_nodes_is_still_reported(self, dump):
        dump.drop("Node")
        del dump.workers["topologyAssignment"]
        assert "whole-gang" in dump.verdict()[0]

    def test_without_workloads_there_is_nothing_to_judge(self, dump):
        dump.drop("Workload")
        result = dump.run()
        assert (result.exit_code, "nothing to judge" in result.stderr) == (2, True)


@pytest.mark.parametrize("text", ["", "kind: [", "just words", "[1]", '{"kind": "Workload"}', b"\xff\x00"])
def test_bad_input_gets_one_line(text):
    result = run(text)
    assert (result.exit_code, result.stdout, len(result.stderr.splitlines())) == (2, "", 1)


def fields(value):
    for part in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, part
        yield from fields(value[part])


def test_no_damaged_field_ends_in_a_traceback():
    dice, codes = random.Random(0), set()
    names = ("11293-pod-slots.v0.19.2", "15277-slice-remainder.v0.19.2")
    originals = [json.dumps(Source("", text_of(name)).documents(plain_scalar)[0]) for name in names]
    for _ in range(300):
        document = json.loads(dice.choice(originals))
        holder, part = dice.choice(list(fields(document["items"])))
        holder[part] = dice.choice([None, "", "x", 0, -1, True, [], {}, [{}], ["x"]])
        codes.add(run(json.dumps(document)).exit_code)
    assert codes == {0, 1, 2}
