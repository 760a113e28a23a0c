"""A kind of job is one module of `jobs`, and the shared code takes what it needs from there."""

import re
from pathlib import Path

import pytest

import placecheck
from placecheck.jobs import KINDS, SECTIONS
from placecheck.scenario.plan import make_plan

LIBRARY = Path(placecheck.__file__).parent
# What a system knows of a kind, and how one is drawn at random.
OF_THEIR_OWN = ("systems/", "strategies/")


def test_no_shared_module_names_a_kind_but_for_its_public_builder():
    texts = {path.relative_to(LIBRARY).as_posix(): path.read_text() for path in LIBRARY.rglob("*.py")}
    naming = {name for name, text in texts.items() if re.search("pytorch", text, re.IGNORECASE)}
    shared = {name for name in naming if not name.startswith(("jobs/", *OF_THEIR_OWN))}
    assert "jobs/pytorchjob.py" in naming
    assert shared == {"__init__.py", "scenario/builders.py"}


@pytest.mark.parametrize("section", [each for each in SECTIONS.values() if each.kind], ids=lambda each: each.keyword)
def test_a_kind_and_its_shorthand_share_a_module(section):
    assert type(section.kind).__module__ == section.__module__


@pytest.mark.parametrize("kind", sorted(KINDS.keys() - {"Workload"}))
def test_a_kind_with_an_operator_has_a_trial_job_of_that_kind(kind, tmp_path):
    data = {"name": "Trial", "cluster": {"levels": {"host": 1}}, "steps": [{"submit": KINDS[kind].trial}]}
    assert make_plan(data, "trial", tmp_path).steps[-1].actions[-1].job.kind == kind


@pytest.mark.parametrize("section", [each for each in SECTIONS.values() if each.outline], ids=lambda each: each.keyword)
def test_an_outline_names_fields_of_its_shorthand(section):
    outline = section.outline
    named = {outline.size, outline.leader, outline.pod_sets, *outline.details}
    assert named - {None, "pods"} <= set(section.field_names())
