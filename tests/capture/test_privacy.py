"""Nothing private reaches a file. Canaries are planted in objects that real builds have written."""

import copy
import json

import pytest

from placecheck.capture.capture import cast_for
from placecheck.capture.frames import Frame, sifted
from placecheck.capture.names import JOB, PLACE, Names
from placecheck.errors import FieldError
from placecheck.jobs.job import COMPLETION_INDEX
from placecheck.kube.manifests import Manifests
from placecheck.kube.objects import Objects, condition, key_of, merged
from placecheck.model.registry import system_named
from placecheck.systems.koordinator import names as koordinator
from placecheck.systems.kueue import assignment

CANARY = "canary"
SAMPLES = [("kueue", "replacement-keeps-a-group-together"), ("kueue", "retry-beside-a-job-that-cannot-fit")]
SAMPLES += [("koordinator", "nomination-beats-a-hint"), ("koordinator", "two-groups-do-not-deadlock")]
CONTAINER = {
    "name": CANARY,
    "image": f"{CANARY}.example/app",
    "command": [CANARY],
    "args": [f"--token={CANARY}"],
    "env": [{"name": CANARY, "value": CANARY}],
    "envFrom": [{"secretRef": {"name": CANARY}}],
    "ports": [{"name": CANARY, "containerPort": 80, "hostPort": 80, "hostIP": "203.0.113.7"}],
}
TERM = {"labelSelector": {"matchLabels": {CANARY: CANARY}}, "topologyKey": CANARY}
POD_SPEC = {
    "initContainers": [CONTAINER],
    "volumes": [{"name": CANARY, "secret": {"secretName": CANARY}}, {"nfs": {"server": "203.0.113.7"}}],
    "imagePullSecrets": [{"name": CANARY}],
    "hostAliases": [{"ip": "203.0.113.7"}],
    "schedulingGates": [{"name": CANARY}],
    "topologySpreadConstraints": [TERM],
    "affinity": {"podAntiAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": [TERM]}},
    **dict.fromkeys(("serviceAccountName", "priorityClassName", "hostname", "subdomain"), CANARY),
}
# These are maps from resource or label to value, in which one more entry changes what the scheduler does.
MAPS = {"requests", "limits", "allocatable", "capacity", "resourceUsage", "flavors", "nodeSelector", "nodeLabels"}


def planted(data, field=""):
    """With a canary beside every field, in every message, and in all that a pod can have."""
    if isinstance(data, list):
        return [planted(each, field) for each in data]
    if not isinstance(data, dict) or field in MAPS:
        return data
    data = {name: planted(each, name) for name, each in data.items()} | {f"{CANARY}.example/{CANARY}": CANARY}
    if "containers" in data:
        data |= POD_SPEC | {"containers": [each | CONTAINER for each in data["containers"]]}
    if field == "metadata":
        for part in ("labels", "annotations"):
            data[part] = data.get(part, {}) | {CANARY: CANARY, f"kueue.x-k8s.io/{CANARY}": CANARY}
        data["annotations"] |= {f"{CANARY}.koordinator.sh/{CANARY}": CANARY}
        data |= {"uid": CANARY + data.get("uid", ""), "finalizers": [CANARY], "generateName": CANARY}
    if field == "conditions":
        data |= {
            "reason": CANARY,
            "message": f'{data.get("message")} "{CANARY}" 203.0.113.7 https://{CANARY}/x?{CANARY}',
        }
    return data


@pytest.mark.parametrize(("system", "scenario"), SAMPLES)
@pytest.mark.parametrize("words", [[], ["--replace-names"]])
def test_no_private_field_survives(recorded, run_capture, text_in, tmp_path, system, scenario, words):
    objects = [planted(obj) for obj in recorded(system, scenario)[0][-1].objects]
    objects.append({"apiVersion": "v1", "kind": "Secret", "metadata": {"name": CANARY}, "stringData": {"a": CANARY}})
    result = run_capture("--system", system, *words, objects=objects)
    assert result.exit_code == 0, result.output
    written = text_in(tmp_path / "out")
    assert "submit" in written or "Workload" in written or "used" in written
    assert CANARY not in written + result.output
    assert "203.0.113.7" not in written


def texts(data, path=()):
    if isinstance(data, str):
        yield path
    for part, each in data.items() if isinstance(data, dict) else enumerate(data) if isinstance(data, list) else ():
        yield from texts(each, (*path, part))


@pytest.mark.parametrize(("name", "scenario"), SAMPLES)
def test_with_replaced_names_no_text_survives_but_the_names_of_resources(recorded, name, scenario):
    system, survivors, tried = system_named(name), set(), set()
    kinds = cast_for(system).kinds
    for obj in (obj for frame in recorded(name, scenario)[0] for obj in frame.objects if obj["kind"] in kinds):
        for path in (path for path in texts(obj) if len(path) > 1 and (obj["kind"], path) not in tried):
            tried.add((obj["kind"], path))
            holder = changed = copy.deepcopy(obj)
            for part in path[:-1]:
                holder = holder[part]
            holder[path[-1]] = CANARY
            try:
                Manifests(system.schemas).add(changed)
            except FieldError:
                continue
            (frame,), _ = sifted([Frame(Objects([changed]))], {}, cast_for(system), "koord-scheduler", rename=True)
            if CANARY in json.dumps(list(frame.objects)):
                survivors.add(".".join(part for part in path if isinstance(part, str)))
    assert len(tried) > 50
    assert survivors <= {"spec.resourceGroups.coveredResources", "spec.resourceGroups.flavors.resources.name"}


def renamed(system, objects):
    cast = cast_for(system_named(system))
    (frame,), _ = sifted([Frame(Objects(objects))], {}, cast, "koord-scheduler", rename=True)
    return frame.objects


def test_names_are_replaced_inside_an_assignment_and_a_message(recorded):
    objects = recorded("kueue", "retry-beside-a-job-that-cannot-fit")[0][-1].objects
    new = renamed("kueue", objects)
    nodes = {key_of(was).name: key_of(now).name for was, now in zip(objects.of("Node"), new.of("Node"), strict=True)}
    messages, placed = [], 0
    for was, now in zip(objects.of("Workload"), new.of("Workload"), strict=True):
        messages.append(condition(now, "QuotaReserved").get("message", ""))
        if "admission" in was["status"]:
            old, kept = (
                assignment.decode(each["status"]["admission"]["podSetAssignments"][0]["topologyAssignment"]).domains
                for each in (was, now)
            )
            assert kept == tuple(((nodes[host],), count) for (host,), count in old)
            placed += 1
    assert placed
    assert any('pod set set-1: topology "topology-1"' in each for each in messages)


def test_names_are_replaced_inside_hints_groups_and_selectors():
    nodes = [
        {"apiVersion": "v1", "kind": "Node", "metadata": {"name": each, "labels": {"a.io/b": "x"}}} for each in "ba"
    ]
    marks = {koordinator.HINT: '{"preferredNodeNames": ["b", "a"], "extensions": {"c": "d"}}'}
    marks |= {koordinator.GROUP: '["team/one", "team/two"]', koordinator.GANG_NAME: "two"}
    metadata = {"name": "pod", "namespace": "team", "annotations": marks}
    spec = {"containers": [], "nodeSelector": {"a.io/b": "x"}}
    new = renamed("koordinator", [*nodes, {"apiVersion": "v1", "kind": "Pod", "metadata": metadata, "spec": spec}])
    (pod,) = new.of("Pod")
    assert pod["metadata"]["annotations"] == {
        koordinator.HINT: '{"preferredNodeNames": ["n2", "n1"]}',
        koordinator.GROUP: '["namespace-1/job-1", "namespace-1/job-3"]',
        koordinator.GANG_NAME: "job-3",
    }
    assert pod["spec"]["nodeSelector"] == new.of("Node")[0]["metadata"]["labels"] == {"placecheck.test/label-1": "n3"}


@pytest.mark.parametrize("system", ["kueue", "koordinator"])
def test_the_words_of_every_scheduler_are_kept_and_no_others(system):
    """Kueue may hold back the pods of a cluster that Koordinator schedules."""
    gates = [{"name": "kueue.x-k8s.io/admission"}, {"name": CANARY}]
    waits = {"type": "PodScheduled", "status": "False", "reason": CANARY, "message": f"no gang and flavor for {CANARY}"}
    given = {"spec": {"containers": [], "schedulingGates": gates}, "status": {"conditions": [waits]}}
    (pod,) = renamed(system, [{"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "pod"}, **given}]).of("Pod")
    assert pod["spec"]["schedulingGates"] == [gates[0], {"name": "placecheck.test/gate"}]
    assert condition(pod, "PodScheduled") == waits | {"reason": "Other", "message": "no gang and flavor for _"}


def test_replacements_sort_as_the_names_do():
    given, names = [f"node-{number}" for number in range(120)] + ["Z", "a.b", "a-b", "a"], Names()
    for each in given:
        names(PLACE, each)
    names.decide(replace=True)
    assert sorted(given, key=lambda each: names(PLACE, each)) == sorted(given)
    assert not {names(PLACE, each) for each in given} & set(given)


def test_jobs_of_one_name_are_told_apart():
    names, jobs = Names(), [("train", "a"), ("train", "b"), ("serve", "a")]
    for each in jobs:
        names(JOB, *each)
    names.decide(replace=False)
    assert [names(JOB, *each) for each in jobs] == ["train-a", "train-b", "serve"]


def test_a_number_among_the_labels_of_a_pod_is_kept_only_as_its_rank(recorded):
    objects = recorded("kueue", "ranks-follow-slots")[0][-1].objects
    marks = {"metadata": {"labels": {"account": "123456789012"}}, "spec": {"nodeSelector": {"account": "123456789012"}}}
    new = renamed("kueue", [merged(obj, marks) if obj["kind"] == "Pod" else obj for obj in objects])
    assert "123456789012" not in json.dumps(list(new))
    assert new.of("Pod")[0]["metadata"]["labels"][COMPLETION_INDEX].isdigit()
