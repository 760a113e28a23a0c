"""The strategies reach the shapes that they promise, and shrink to known minima."""

import random
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import HealthCheck, find, settings

from placecheck import InputError
from placecheck.runner.options import options_from
from placecheck.runner.runner import Runner
from placecheck.scenario.plan import make_plan
from placecheck.strategies import JOB_KINDS, clusters, feature_gates, jobs, queues, scenarios, timelines
from placecheck.strategies._scenarios import round_of

TWO_RACKS = {"levels": ["rack", "host"], "nodes": {"r1/a": {"cpu": 5}, "r1/b": {"cpu": 6}, "r2/c": {"cpu": 2}}}


def smallest(strategy, condition):
    options = settings(max_examples=3000, database=None, suppress_health_check=list(HealthCheck))
    return find(strategy, condition, settings=options, random=random.Random(0))


@pytest.fixture(scope="module")
def drawn():
    return [case for number in range(4) for case in round_of("reach", number)]


def submitted(case):
    return [step["submit"] for step in case["steps"] if "submit" in step]


def paths(case):
    return [name.split("/") for name in case["cluster"]["nodes"]]


def any_job(has):
    return lambda case: any(map(has, submitted(case)))


def any_node(has):
    return lambda case: any(map(has, case["cluster"]["nodes"].values()))


def workers(job):
    return job.get("podSets", {}).get("workers", {})


def leader(job):
    return job.get("podSets", {}).get("leader", {})


LIFECYCLE_VERBS = (
    *("kill", "failPods", "resize", "editJob", "editWorkload", "deleteWorkload", "answerCheck", "editQueue"),
    *("editNode", "drain", "resizePod", "restart"),
)
SHAPES = {
    "domains that share a prefix": lambda case: {"r1", "r10"} <= {path[0] for path in paths(case) if path[1:]},
    "a name on two levels": lambda case: any(path[-1] in path[:-1] for path in paths(case)),
    "node-10 against node-2": lambda case: {"node-2", "node-10"} <= {path[-1] for path in paths(case)},
    "an overfilled node": any_node(lambda node: 20 in node.get("used", {}).values()),
    "an empty node": any_node(lambda node: node["cpu"] == 0),
    "a huge node": any_node(lambda node: node["cpu"] == "1T"),
    "a request of zero": any_job(lambda job: 0 in job["resources"].values()),
    "a huge request": any_job(lambda job: "1T" in job["resources"].values()),
    "a leader unlike its workers": any_job(
        lambda job: job.get("group") and leader(job).get("resources") not in (None, job["resources"])
    ),
    "layers": any_job(lambda job: len(job.get("slices", ())) > 1),
    "mostly preferred layers under balanced placement": lambda case: (
        case.get("kueue", {}).get("gates", {}).get("TASBalancedPlacement")
        and sum("preferred" in job and len(job.get("slices", ())) > 1 for job in submitted(case)) > 12
    ),
    "partial admission in a group": any_job(lambda job: job.get("group") and "minPods" in workers(job)),
    "an alpha gate": lambda case: case.get("kueue", {}).get("gates", {}).get("TASBalancedPlacement"),
    "two flavors": lambda case: "flavors" in case.get("kueue", {}),
    "preemption": lambda case: any("preempt" in each for each in case.get("kueue", {}).get("queues", {}).values()),
    "weights in a cohort tree": lambda case: any(
        "weight" in each for each in case.get("kueue", {}).get("cohorts", {}).values()
    ),
    "admission fair sharing": lambda case: any(
        "byUsage" in each for each in case.get("kueue", {}).get("queues", {}).values()
    ),
    "a lost node": lambda case: any(step.keys() & {"removeNode", "failNode"} for step in case["steps"]),
    **{verb: lambda case, verb=verb: any(verb in step for step in case["steps"]) for verb in LIFECYCLE_VERBS},
    "an admission gate": lambda case: "admission-gated-by" in str(case),
    "blocked admission": lambda case: "blockAdmission" in str(case),
    "an elastic job": any_job(lambda job: job.get("elastic")),
    "a pod-level limit": any_job(lambda job: "limits" in job.get("spec", {}).get("resources", {})),
    "a pod with a runtime class": any_job(lambda job: "pod" in job and "runtimeClassName" in job.get("spec", {})),
    "claimed devices": any_job(lambda job: "devices" in job),
    "a claim of a written template": any_job(lambda job: "resourceClaims" in job.get("spec", {})),
    **{f"depth {depth}": lambda case, depth=depth: len(case["cluster"]["levels"]) == depth for depth in (1, 2, 3, 4)},
    **{kind: any_job(lambda job, kind=kind: kind in job) for kind in JOB_KINDS},
}


@pytest.mark.parametrize("shape", SHAPES)
def test_the_fuzzer_reaches(drawn, shape):
    assert any(map(SHAPES[shape], drawn))


def test_every_case_is_a_valid_scenario(drawn):
    assert all(len(make_plan(case, "drawn", Path()).steps) == len(case["steps"]) + 1 for case in drawn[::7])


def test_only_the_last_jobs_of_a_burst_try_an_edge_and_plain_bursts_try_none(drawn):
    def remainders(case):
        counts = ((job, workers(job).get("pods", 0)) for job in submitted(case))
        return [at for at, (job, pods) in enumerate(counts) if any(pods % n for n in job.get("slices", {}).values())]

    bursts = [(at % 100, case) for at, case in enumerate(drawn) if len(case["steps"]) >= 24]
    found = [(at, step) for at, case in bursts for step in remainders(case)]
    assert found
    assert all(at < 50 and step >= 20 for at, step in found)


def test_lifecycles_run_to_their_end_and_evict_pod_groups_and_trainjobs(drawn):
    cases = [case for case in drawn if case["name"] == "Generated lifecycles"]
    results = [Runner(options_from({})).run(make_plan(case, "drawn", Path())) for case in cases]
    assert {result.outcome for result in results} <= {"passed", "known issue"}
    gangs = (gang for result in results for seen in result.observations for gang in seen.gangs.values())
    evictions = {(gang.key.kind, reason) for gang in gangs for reason in gang.evictions}
    assert evictions >= {("Pod", "Preempted"), ("TrainJob", "Preempted")}
    assert {reason for _, reason in evictions} >= {"NodeFailures", "Deactivated"}


def test_cases_are_unrelated(drawn):
    assert max(Counter(str(case["cluster"]) for case in drawn).values()) == 1


def test_a_seed_gives_the_same_cases_also_under_ci(drawn, monkeypatch):
    monkeypatch.setenv("CI", "true")
    again, other = round_of("reach", 0), round_of("another", 0)
    assert list(again) == drawn[: len(again)]
    assert not any(case in drawn for case in other)


@pytest.mark.parametrize("count", [10, 11, 12])
def test_a_job_fits_a_rack_exactly_or_is_one_pod_off(count):
    job = smallest(jobs(TWO_RACKS, kinds=["job"]), lambda job: job["pods"] == count)
    plain = {name: value for name, value in job.items() if name not in ("required", "unconstrained")}
    assert plain == {"job": "train", "pods": count, "resources": {"cpu": 1}}


def test_slices_that_do_not_divide_shrink_to_a_slice_of_two():
    job = smallest(
        jobs(TWO_RACKS, kinds=["job"]), lambda job: any(job["pods"] % n for n in job.get("slices", {}).values())
    )
    assert list(job["slices"].values()) == [2]
    assert job.keys() - {"required", "unconstrained"} == {"job", "pods", "resources", "slices"}


def test_a_cluster_shrinks_to_one_plain_node():
    cluster = smallest(clusters(), lambda cluster: True)
    assert cluster["levels"] == ["host"]
    (node,) = cluster["nodes"].values()
    assert node.keys().isdisjoint({"used", "taints", "pods", "ready", "cordoned"})


def test_queues_and_gates_shrink_to_the_defaults():
    assert smallest(queues(TWO_RACKS), lambda section: True) == {}
    assert smallest(feature_gates(), bool) == {"TASBalancedPlacement": True}


def test_a_timeline_shrinks_to_a_job_and_the_event():
    short = timelines(max_nodes=2, max_steps=4, kinds=["workload", "job"])
    scenario = smallest(short, lambda each: "removeNode" in each.data["steps"][-1])
    assert [next(iter(step)) for step in scenario.data["steps"]] == ["submit", "removeNode"]
    assert len(scenario.data["cluster"]["nodes"]) == 1


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: clusters(min_nodes=3, max_nodes=2), "min_nodes <= max_nodes"),
        (lambda: scenarios(kinds=["mpi-job"]), "did you mean 'mpijob'"),
        (lambda: scenarios(system="autoscaler", kinds=["job"]), "neither `kinds` nor `gates`"),
        (lambda: timelines(max_steps=0), "min_steps <= max_steps"),
    ],
)
def test_bad_arguments_are_named(make, message):
    with pytest.raises(InputError, match=message):
        make()


def test_a_users_own_property_passes_over_known_issues_and_shows_what_fails(pytester):
    pytester.makepyfile(
        """
        from hypothesis import HealthCheck, Phase, given, settings
        from placecheck import job
        from placecheck.strategies import scenarios

        quick = settings(
            max_examples=15, deadline=None, derandomize=True, phases=[Phase.generate], database=None,
            suppress_health_check=list(HealthCheck),
        )

        @quick
        @given(scenarios(max_jobs=2))
        def test_rules(placecheck, scenario):
            remainder = job("odd", pods=3, slices={"host": 2}) if len(scenario.data["steps"]) > 1 else job("plain")
            placecheck.run(scenario.submit(remainder))

        @quick
        @given(scenarios(max_jobs=1))
        def test_too_much(placecheck, scenario):
            placecheck.run(scenario.submit(job("big", pods=9999, required="host"), expect={"big": "admitted"}))
        """
    )
    result = pytester.runpytest_subprocess()
    result.assert_outcomes(passed=1, failed=1)
    result.stdout.fnmatch_lines(["name: Generated arrivals", "*job: big*", "*expect.state*"])
