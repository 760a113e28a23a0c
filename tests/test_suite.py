"""The shipped suite, against the list of behaviours and the page that is made from both."""

import runpy
from collections import Counter
from pathlib import Path
from types import SimpleNamespace

import pytest

from placecheck.errors import unknown

generator = SimpleNamespace(**runpy.run_path(str(Path(__file__).parents[1] / "scenarios" / "write_coverage.py")))
AREAS = generator.read_areas()
BEHAVIOURS = [name for behaviours in AREAS.values() for name in behaviours]
KINDS = {
    "job": "Job",
    "mpijob": "MPIJob",
    "trainjob": "TrainJob",
    "jobset": "JobSet",
    "lws": "LeaderWorkerSet",
    "pytorchjob": "PyTorchJob",
    "podgroup": "Pod",
    "raycluster": "RayCluster",
    "rayjob": "RayJob",
    "rayservice": "RayService",
    "workload": "Workload",
}


@pytest.fixture(scope="module")
def plans():
    return generator.read_plans()


def repeated(names):
    return [name for name, count in Counter(names).items() if count > 1]


def test_the_page_is_current(plans):
    is_current = generator.DOC.read_text() == generator.page(AREAS, plans)
    assert is_current, "run python scenarios/write_coverage.py"


def test_every_behaviour_is_covered(plans):
    assert set(BEHAVIOURS) - {name for plan in plans for name in plan.covers} == set()


def test_every_scenario_names_a_behaviour(plans):
    assert [plan.id for plan in plans if not plan.covers] == []


def test_no_scenario_names_an_unknown_behaviour(plans):
    strays = [(plan.id, name) for plan in plans for name in plan.covers if name not in BEHAVIOURS]
    assert [f"{scenario}: {unknown('behaviour', name, BEHAVIOURS)}" for scenario, name in strays] == []


def test_a_scenario_submits_each_kind_that_it_claims_to_cover(plans):
    claims = [(plan, KINDS[name]) for plan in plans for name in plan.covers if name in KINDS]
    assert [(plan.id, kind) for plan, kind in claims if kind not in generator.submitted_kinds(plan)] == []


def test_names_are_not_shared(plans):
    assert repeated(BEHAVIOURS) == []
    assert repeated(plan.id for plan in plans) == []
