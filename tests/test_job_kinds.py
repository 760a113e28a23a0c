"""A kind of job is one module of `jobs`, and the shared code takes what it needs from there."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import placecheck
from placecheck.jobs import KINDS, SECTIONS
from placecheck.jobs.serving import SERVING_KINDS
from placecheck.scenario.plan import make_plan
from placecheck.systems.kueue.launch import FRAMEWORKS

LIBRARY = Path(placecheck.__file__).parent
# What a system knows of a kind, and how one is drawn at random.
OF_THEIR_OWN = ("systems/", "strategies/")


SWARM = """
from pydantic import Field

from placecheck.jobs.base import JobKind, Program, Role
from placecheck.jobs.section import JobSection
from placecheck.kube import shapes
from placecheck.model.fields import Count, Name

INDEX = "example.com/bee"


class SwarmKind(JobKind):
    shape = {"spec!": {"bees!": shapes.count, "template!": shapes.POD_TEMPLATE}}
    schema = shapes.Schema("Swarm", ("example.com/v1",), "swarms", True, shape)
    suspend_path = ("spec", "suspend")
    rank_labels = (INDEX,)
    child_kind = "JobSet"
    program = Program("hive")

    def roles(self, job, objects):
        return [Role("bee", job["spec"]["bees"], job["spec"]["template"], index_label=INDEX)]


class Swarm(JobSection):
    kind = SwarmKind()
    name: Name = Field(alias="swarm", description="The name of a Swarm.")
    worker_bees: Count = Field(1, description="How many bees.")

    def objects(self, scope):
        return [self._object({"bees": self.worker_bees, "template": self.render(scope)})]
"""
USE = """
import json, pathlib
from placecheck import Scenario, cluster, swarm
from placecheck.authoring.schema import scenario_schema
from placecheck.capture.sieve import Sieve
from placecheck.targets.live.cleanup import _RUNNING
from placecheck.targets.live.operator_inputs import PROGRAMS

placed = {"s/bee": {"within": "rack", "bound": 2}}
start = Scenario("Swarm", system=["kueue", "koordinator"], cluster=cluster({"rack": 2, "host": 2}, node={"cpu": 1}))
scenario = start.submit(swarm("s", worker_bees=2, required="rack"), expect=placed)
pathlib.Path("swarm.scenario.yaml").write_text(json.dumps(scenario.data))
print(json.dumps({
    "described": scenario_schema()["definitions"]["Swarm"]["properties"]["workerBees"]["description"],
    "captured": Sieve().key("example.com/bee"),
    "removed before its children": _RUNNING.index("Swarm") < _RUNNING.index("JobSet"),
    "operator": PROGRAMS["Swarm"].name,
}))
"""


def test_a_new_kind_is_one_module(tmp_path):
    shutil.copytree(LIBRARY, tmp_path / "placecheck")
    (tmp_path / "placecheck/jobs/swarm.py").write_text(SWARM)

    def python(*arguments):
        environment = os.environ | {"PYTHONPATH": str(tmp_path)}
        command = [sys.executable, *arguments]
        done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True, check=False)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    assert json.loads(python("-c", USE)) == {
        "described": "How many bees.",
        "captured": "example.com/bee",
        "removed before its children": True,
        "operator": "hive",
    }
    assert "2 passed" in python("-m", "placecheck", "run", "swarm.scenario.yaml").splitlines()[-1]


@pytest.mark.parametrize("word", ["pytorch", "kubeflow", "mpi-operator", r"jobset\.", r"leaderworkerset\.s"])
def test_no_shared_module_names_a_kind(word):
    texts = {path.relative_to(LIBRARY).as_posix(): path.read_text() for path in LIBRARY.rglob("*.py")}
    naming = {name for name, text in texts.items() if re.search(word, text, re.IGNORECASE)}
    assert any(name.startswith("jobs/") for name in naming)
    assert {name for name in naming if not name.startswith(("jobs/", *OF_THEIR_OWN))} == set()


def test_a_real_kueue_is_told_to_manage_every_kind():
    """The reference places a kind that is missing there, so only a live run would show it."""
    assert KINDS.keys() - {"Workload"} - FRAMEWORKS.keys() == set()


@pytest.mark.parametrize("section", [each for each in SECTIONS.values() if each.kind], ids=lambda each: each.keyword())
def test_a_kind_and_its_shorthand_share_a_module(section):
    assert type(section.kind).__module__ == section.__module__


@pytest.mark.parametrize("kind", sorted(KINDS.keys() - {"Workload", *SERVING_KINDS}))
def test_a_kind_with_an_operator_has_a_trial_job_of_that_kind(kind, tmp_path):
    data = {"name": "Trial", "cluster": {"levels": {"host": 1}}, "steps": [{"submit": KINDS[kind].trial}]}
    assert make_plan(data, "trial", tmp_path).steps[-1].actions[-1].job.kind == kind


@pytest.mark.parametrize(
    "section", [each for each in SECTIONS.values() if each.outline], ids=lambda each: each.keyword()
)
def test_an_outline_names_fields_of_its_shorthand(section):
    outline = section.outline
    named = {outline.size, outline.leader, outline.pod_sets, *outline.details}
    assert named - {None, "pods"} <= set(section.field_names())
