"""What `audit` makes of the rules about quota and about what is due, on the last objects of real runs."""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from placecheck.cli import main
from placecheck.kube.objects import merged
from placecheck.runner.options import options_from
from placecheck.runner.runner import Runner
from placecheck.scenario.plan import load_plans
from placecheck_scenarios import SUITE

TESTS = Path(__file__).parents[1]
GROWTH = ("--feature-gates", "ElasticJobsViaWorkloadSlicesWithTAS=true")


def last_objects(name, traces=None):
    (path,) = (path for root in (SUITE, TESTS) for path in root.rglob(f"{name}.scenario.yaml"))
    runner = Runner(options_from({"target": "trace", "traces": traces and TESTS / traces}))
    return list(runner.run(load_plans(path)[0]).observations[-1].objects)


def listed_under(rule, objects, *options):
    """The lists of the report that name the rule."""
    dump = json.dumps({"apiVersion": "v1", "kind": "List", "items": objects})
    report = json.loads(CliRunner().invoke(main, ["audit", "-o", "json", *options, "-"], dump).stdout)
    parts = ("violations", "notes", "notJudged")
    return [part for part in parts if any(rule in each["rule"].split(", ") for each in report[part])]


@pytest.mark.parametrize(
    ("rule", "scenario", "traces", "options", "part"),
    [
        ("pods-charged", "running-pods-keep-their-quota", None, (), "violations"),
        ("can-run", "pod-follows-a-removed-host", None, (), "notes"),
        ("replacement-due", "neighbour-does-not-delay-a-replacement", None, (), "notes"),
        ("replacement-due", "new-pod-avoids-a-tainted-host", None, (), "notJudged"),
        ("growth-due", "elastic-job-fills-its-node", None, GROWTH, "violations"),
        ("growth-due", "elastic-job-fills-its-node", None, (), "notJudged"),
        ("preemption-due", "split-group-preempts-for-quota", None, (), "notes"),
        ("second-pass-due", "second-pass-after-a-restart", "known_issues/v0.15.7", (), "notes"),
        ("quota-returned", "books", "judge/faulty", (), "notes"),
        ("no-endless-eviction", "loop", "judge/faulty", (), "notes"),
        ("eviction-due", "retry-when-a-backoff-ends", None, (), "notJudged"),
        ("survives-restart", "second-pass-after-a-restart", None, (), "notJudged"),
    ],
)
def test_a_real_fault_is_shown_or_named_as_not_judged(rule, scenario, traces, options, part):
    assert listed_under(rule, last_objects(scenario, traces), *options) == [part]


@pytest.mark.parametrize(("rule", "kind"), [("pods-charged", "Pod"), ("can-run", "Pod"), ("can-run", "Job")])
def test_a_rule_is_not_judged_without_what_it_reads(rule, kind):
    objects = [obj for obj in last_objects("running-pods-keep-their-quota") if obj["kind"] != kind]
    assert listed_under(rule, objects) == ["notJudged"]


def test_a_drained_queue_whose_job_still_runs_is_a_note():
    drained = {"spec": {"stopPolicy": "HoldAndDrain"}}
    objects = last_objects("split-group-preempts-for-quota")
    objects = [merged(obj, drained) if obj["kind"] == "ClusterQueue" else obj for obj in objects]
    assert "notes" in listed_under("eviction-due", objects)


def test_an_unknown_gate_names_every_rule_that_it_switches_off():
    objects = last_objects("split-group-preempts-for-quota")
    assert listed_under("preemption-due", objects, "--feature-gates", "SomethingNew=true") == ["notJudged"]
