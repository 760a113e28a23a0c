"""Environment values, commands and arguments of a manifest never leave the process."""

import json
import re

import pytest

from placecheck.kube.objects import Key
from placecheck.model.steps import Apply
from placecheck.systems.kueue.reference.controllers.role_hash import role_hash
from placecheck.targets.live.withholding import Withholder

EXEC = {"exec": {"command": ["check", "canary-exec"]}}
CONTAINER = {
    "name": "main",
    "image": "pause",
    "command": ["canary-command"],
    "args": ["--token=canary-args"],
    "env": [
        {"name": "TOKEN", "value": "canary-env"},
        {"name": "NODE", "valueFrom": {"fieldRef": {"fieldPath": "spec.nodeName"}}},
    ],
    "livenessProbe": EXEC,
    "readinessProbe": {"httpGet": {"port": 80, "httpHeaders": [{"name": "Authorization", "value": "canary-header"}]}},
    "lifecycle": {"preStop": EXEC, "postStart": EXEC},
    "resources": {"requests": {"cpu": "1"}},
}
SPEC = {
    "restartPolicy": "Never",
    "containers": [CONTAINER],
    "initContainers": [{**CONTAINER, "name": "sidecar", "restartPolicy": "Always"}],
}
ANNOTATIONS = {
    "kubectl.kubernetes.io/last-applied-configuration": json.dumps({"spec": SPEC})[:-9],
    "example.org/copy": json.dumps({"spec": SPEC}),
}
JOB = {
    "apiVersion": "batch/v1",
    "kind": "Job",
    "metadata": {"name": "train", "labels": {"kueue.x-k8s.io/queue-name": "main"}, "annotations": ANNOTATIONS},
    "spec": {"template": {"metadata": {"annotations": ANNOTATIONS}, "spec": SPEC}},
}


def sent(*objects):
    return Withholder()(Apply(objects)).objects


def canaries(value):
    return set(re.findall(r"canary-\w+", json.dumps(value)))


@pytest.mark.parametrize(
    "obj",
    [
        JOB,
        {"spec": {"ephemeralContainers": [CONTAINER]}},
        {"spec": {"podSets": [{"template": {"spec": SPEC}}]}},
        {"spec": {"template": {"spec": {"replicatedJobs": [{"template": JOB}]}}}},
        {"spec": {"trainer": CONTAINER, "initializer": {"dataset": {"env": CONTAINER["env"]}}}},
        {"spec": {"containers": [{"command": "canary-text", "env": {"A": "canary-map"}, "args": [["canary-list"]]}]}},
        {"spec": {"containers": [{"env": ["A=canary-text", {"name": "A", "vaule": "canary-typo"}]}]}},
    ],
    ids=["job", "ephemeral", "workload", "runtime", "trainjob", "wrong forms", "wrong variables"],
)
def test_no_value_is_sent_from_any_depth(obj):
    assert canaries(obj)
    assert canaries(sent(obj)) == set()


def test_what_bears_on_placement_stays():
    marks = {"env": "prod", "args": "many", "command": "center"}
    pod = {
        "metadata": {"labels": marks, "annotations": {**marks, "a": '[{"size": 2}]'}},
        "spec": {"nodeSelector": marks},
    }
    assert sent(pod) == (pod,)
    [job] = sent(JOB)
    spec = job["spec"]["template"]["spec"]
    assert role_hash(spec, 0) == role_hash(SPEC, 0)
    assert spec["containers"][0]["env"][1] == CONTAINER["env"][1]


def test_templates_that_were_equal_or_unequal_stay_so():
    first, other, again = sent({"args": ["a"]}, {"args": ["b"]}, {"args": ["a"]})
    assert first == again != other


def test_a_number_where_a_text_belongs_is_withheld_and_still_wrong():
    assert sent({"env": [{"name": "PIN", "value": 4711}]}) == ({"env": [{"name": "PIN", "value": 0}]},)


def test_a_live_run_leaves_no_value_in_the_cluster_or_its_trace(without_scheduler, shared_plane, tmp_path):
    (tmp_path / "job.yaml").write_text(json.dumps(JOB))
    session, steps = without_scheduler({"cluster": {"levels": {"host": 1}}, "steps": [{"submit": "job.yaml"}]})
    session.apply(steps[0])
    pod = session.apply(steps[1]).objects.get(Key("Pod", "default", "train-0"))
    assert pod["spec"]["nodeName"] == "h1"
    assert pod["spec"]["containers"][0]["env"][0]["name"] == "TOKEN"
    stored = [shared_plane.client.request("GET", path) for path in ("/api/v1/pods", "/apis/batch/v1/jobs")]
    assert canaries([session.trace.steps, stored, shared_plane.logs()]) == set()


def test_what_a_ray_job_tells_its_program_and_its_redis_is_withheld():
    redis = {"redisAddress": "canary-address", "redisPassword": {"value": "canary-password"}}
    head = {"rayStartParams": {"redis-password": "canary-parameter", "num-cpus": "0"}, "template": {"spec": SPEC}}
    spec = {
        "entrypoint": "python canary.py",
        "runtimeEnvYAML": "env_vars: {TOKEN: canary-variable}",
        "serveConfigV2": "applications: [{args: {token: canary-argument}}]",
        "submissionMode": "HTTPMode",
        "rayClusterSpec": {"gcsFaultToleranceOptions": redis, "headGroupSpec": head},
    }
    (sent,) = Withholder()(Apply(({"kind": "RayJob", "spec": spec},))).objects
    assert "canary" not in json.dumps(sent)
    assert sent["spec"]["submissionMode"] == "HTTPMode"
    assert sent["spec"]["rayClusterSpec"]["headGroupSpec"]["rayStartParams"]["num-cpus"] == "0"
