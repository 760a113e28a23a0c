"""A real Kueue meets the actions of a race in one cycle."""

import re
from pathlib import Path

from placecheck.model.registry import new_target, system_named
from placecheck.runner.options import options_from
from placecheck.scenario.plan import make_plan


def test_its_log_shows_one_cycle_for_all_jobs(kueue_flags):
    queues = ("red", "green", "blue")
    data = {
        "name": "Race",
        "cluster": {"levels": {"host": 3}},
        "kueue": {"queues": {name: {} for name in queues}},
        "steps": [{"together": [{"submit": {"job": name, "queue": name}} for name in queues]}],
    }
    plan = make_plan(data, "race", Path())
    words = {"target": "local", "kueue_bin": kueue_flags[3], "kueue_manifests": [kueue_flags[5]]}
    target = new_target(options_from(words))
    try:
        with target.open(system_named("kueue"), plan) as session:
            for step in plan.steps:
                session.apply(step)
            log = target.evidence()["kueue.log"]
    finally:
        target.close()
    attempts = [line for line in log.splitlines() if "Attempting to schedule workload" in line and '"job-' in line]
    cycles = [re.search(r'"schedulingCycle": ?(\d+)', line)[1] for line in attempts]
    assert (len(cycles), len(set(cycles))) == (3, 1)
