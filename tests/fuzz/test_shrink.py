from placecheck.fuzz.shrink import Progress, repaired, shrink
from placecheck.runner.options import options_from
from placecheck.runner.runner import Runner

NOISY = {
    "name": "A remainder among other things",
    "cluster": {
        "levels": ["block", "rack", "host"],
        "nodes": {
            f"b{n % 2}/r{n % 3}/node-{n}": {"cpu": 4, "example.com/a": n, "labels": {"pool": "x"}} for n in range(9)
        },
    },
    "kueue": {"queues": {"main": {"cohort": "lab"}}},
    "steps": [
        {"submit": {"mpijob": "early", "workers": 3, "preferred": "rack"}},
        {"cordon": "node-3"},
        {"finish": "early"},
        {
            "submit": {
                "job": "odd",
                "pods": 7,
                "required": "block",
                "slices": {"host": 2},
                "nodeSelector": {"pool": "x"},
            }
        },
        {"submit": {"job": "late"}},
    ],
}


def admitted_in_part(plan):
    findings = Runner(options_from({})).run(plan).findings
    return next((each.step for each in findings if each.check == "whole-gang"), None)


def shrunk(progress):
    *_, last = shrink(progress, admitted_in_part)
    return last


def test_it_reaches_the_known_minimum():
    assert shrunk(Progress(scenario=NOISY)).scenario == {
        "name": NOISY["name"],
        "pods": False,
        "cluster": {"levels": ["host"], "nodes": {"a": {}}},
        "steps": [{"submit": {"workload": "odd", "podSets": {"workers": {"pods": 3}}, "slices": {"host": 2}}}],
    }


def test_stopping_after_every_attempt_costs_no_attempt():
    progress = Progress(scenario=NOISY)
    while not progress.done:
        progress = Progress.model_validate_json(next(shrink(progress, admitted_in_part)).model_dump_json())
    whole = shrunk(Progress(scenario=NOISY))
    assert (progress.scenario, progress.attempts) == (whole.scenario, whole.attempts)


def test_a_step_about_what_has_gone_is_dropped_but_a_malformed_job_is_refused():
    data, _ = repaired(NOISY | {"steps": NOISY["steps"][1:]}, "x")
    assert [next(iter(step)) for step in data["steps"]] == ["cordon", "submit", "submit"]
    assert repaired(NOISY | {"steps": [{"submit": {"job": "a", "required": "zone"}}, *NOISY["steps"]]}, "x") is None
