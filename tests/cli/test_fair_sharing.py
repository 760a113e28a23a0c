"""`place` on what a real Kueue stored under fair sharing."""

import json

import pytest
import yaml
from click.testing import CliRunner

from placecheck.cli import main
from placecheck.kube.objects import Key, Objects, merged
from placecheck.targets.trace_file import SUFFIX, read_trace
from placecheck_scenarios import shipped_traces

CONFIGURATION = {"apiVersion": "config.kueue.x-k8s.io/v1beta2", "kind": "Configuration"}
BY_SHARE = {"fairSharing": {"preemptionStrategies": ["LessThanInitialShare"]}}
BY_USAGE = {"admissionFairSharing": {"usageHalfLifeTime": "168h"}}


def stored(scenario, step):
    objects = Objects()
    for record in read_trace(shipped_traces("kueue", "v0.19.2") / f"{scenario}{SUFFIX}").steps[: step + 1]:
        for obj in record["changed"]:
            objects.put(obj)
        for key in record["deleted"]:
            objects.remove(Key(**key))
    return list(objects)


def patched(objects, kind, name, patch):
    return [merged(obj, patch) if (obj["kind"], obj["metadata"]["name"]) == (kind, name) else obj for obj in objects]


@pytest.fixture
def place(tmp_path):
    def run(objects, config=None):
        options = []
        if config:
            (tmp_path / "config").write_text(yaml.safe_dump(CONFIGURATION | config))
            options = ["--kueue-config", str(tmp_path / "config")]
        dump = json.dumps({"apiVersion": "v1", "kind": "List", "items": objects})
        result = CliRunner().invoke(main, ["place", "-", "-o", "json", *options], input=dump, catch_exceptions=False)
        assert result.exit_code == 0, result.output
        answer = json.loads(result.stdout)
        # The name of a Workload holds that of its job.
        admitted = {job["name"].split("-")[1] for job in answer["jobs"] if job["state"] == "admitted"}
        return admitted, " ".join(answer["doubts"])

    return run


def test_a_higher_weight_lets_a_waiting_job_of_a_dump_preempt(place):
    dump = stored("shares-even-out", 4)
    assert place(dump, BY_SHARE) == ({"e1", "e2", "l1"}, "")
    heavier = patched(dump, "ClusterQueue", "early", {"spec": {"fairSharing": {"weight": 100}}})
    assert place(heavier, BY_SHARE) == ({"e1", "e2", "e3"}, "")


def test_a_dump_that_shows_shares_asks_for_the_configuration(place):
    assert "no configuration with fairSharing was given" in place(stored("shares-even-out", 4))[1]


@pytest.mark.parametrize(("user", "admitted"), [("alice", "b2"), ("bob", "a2")])
def test_the_jobs_that_wait_in_a_dump_go_by_the_usage_that_it_reports(place, user, admitted):
    dump = [obj for obj in stored("usage-weighs-resources", 4) if "b1" not in obj["metadata"]["name"].split("-")]
    consumed = {"consumedResources": {"cpu": "500"}}
    dump = patched(dump, "LocalQueue", user, {"status": {"fairSharing": {"admissionFairSharingStatus": consumed}}})
    jobs, doubts = place(dump, BY_USAGE)
    assert (jobs, "which a dump shows only roughly" in doubts) == ({"a1", admitted}, True)
    assert "no configuration with admissionFairSharing was given" in place(dump)[1]
