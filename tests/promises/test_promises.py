"""What the shipped scenarios `expect` holds on every correct build, and not only on one that chooses as today's do."""

from dataclasses import dataclass, field
from pathlib import Path

import pytest
import yaml

import placecheck_scenarios
from placecheck.judge.expectations import judge_expectations
from placecheck.model.findings import Transition, Weight
from placecheck.model.observation import Observation
from placecheck.model.options import Options
from placecheck.model.registry import system_named
from placecheck.model.steps import Drain
from placecheck.runner.excusing import excused, shipped_issues
from placecheck.runner.step_judge import apply_rules
from placecheck.scenario.plan import load_plans, make_plan
from placecheck.targets.reference import ReferenceTarget
from placecheck_scenarios import SUFFIX

SCENARIOS = sorted(Path(placecheck_scenarios.__file__).parent.rglob(f"*{SUFFIX}"))
# The reference has no admission gates, and so cannot run this one.
UNMODELLED = f"lws-queue-and-gate-change-together{SUFFIX}"
PROMISING = [path for path in SCENARIOS if "expect:" in path.read_text(encoding="utf-8") and path.name != UNMODELLED]


@dataclass
class Run:
    # Each entry starts with the number of its step.
    broken: set[tuple[int, str]] = field(default_factory=set)
    struck: set[tuple[int, str]] = field(default_factory=set)


def struck_gangs(transition):
    """Those that were placed on a node which the step changes, removes or drains."""
    before, after = transition.before, transition.after
    named = {name for name, node in before.nodes.items() if after.nodes.get(name) != node}
    named |= {name for action in transition.step.actions if isinstance(action, Drain) for name in action.nodes}
    for gang, pod_set, placement in before.placed() if named else ():
        leaves = before.leaves(before.pool_of(pod_set), placement.levels)
        if any(node.name in named for leaf, _ in placement.domains for node in leaves.get(leaf, ())):
            yield gang.name


def run(plan):
    """The promises and rules that the reference breaks, and the gangs that steps strike."""
    system, result, before = system_named(plan.system), Run(), Observation()
    with ReferenceTarget(Options()).open(system, plan) as reference:
        issues = [each for each in shipped_issues() if each.affects(reference.build)]
        for number, step in enumerate(plan.steps):
            transition = Transition(reference.apply(step), before, step, system.terms(reference.build))
            by_rules = (excused(each, transition, issues, system) for each in apply_rules(system, transition))
            unexcused = (each for each in by_rules if not each.known_issue)
            findings = [*judge_expectations(transition, promises=True), *unexcused]
            broken = (each for each in findings if each.weight is Weight.BROKEN)
            result.broken |= {(number, f"{each.check} of {each.gang and each.gang.name}") for each in broken}
            result.struck |= {(number, name) for name in struck_gangs(transition)}
            before = transition.after
    return result


@pytest.fixture
def leanings(tastes, choosing):
    """How a scenario depends on a free choice. What the reference itself breaks is a known issue, and is left out."""

    def of(plan):
        usual, found = run(plan), []
        for name, taste in tastes.items():
            with choosing(taste):
                other = run(plan)
            found += [f"{name}: step {number} breaks {check}" for number, check in sorted(other.broken - usual.broken)]
            found += [f"{name}: step {number} may miss {gang}" for number, gang in sorted(other.struck ^ usual.struck)]
        return found

    return of


@pytest.mark.parametrize("path", PROMISING, ids=lambda path: path.name.removesuffix(SUFFIX))
def test_a_shipped_scenario_leans_on_no_free_choice(leanings, path):
    assert [each for plan in load_plans(path) for each in leanings(plan)] == []


LEANING = {
    # The launcher is small enough for either rack, and only best fit keeps it out of the one that the nodes need.
    "emptiest domain: step 1 breaks expect.state of train": """
        cluster: {levels: [rack, host], node: {cpu: 1}, nodes: {r1/a: {}, r2/b: {}, r2/c: {}}}
        steps:
          - submit: {trainjob: train, runtime: mpi, numNodes: 2, required: rack}
            expect: {train/launcher: {in: {rack: r1}}, train/node: {in: {rack: r2}}}
    """,
    "last name first: step 1 breaks expect.nodes of a": """
        cluster: {levels: {host: 2}}
        steps: [{submit: {job: a, required: host}, expect: {a: {nodes: {h1: 1}}}}]
    """,
    "last name first: step 2 may miss a": """
        cluster: {levels: {host: 2}}
        steps: [{submit: {job: a, required: host}}, {cordon: h1, expect: {a: {unchanged: true}}}]
    """,
    "loose, by lot: step 1 breaks expect.spans of a": """
        cluster: {levels: {block: 1, rack: 4, host: 2}, node: {cpu: 1}}
        steps: [{submit: {job: a, pods: 4, required: block}, expect: {a: {spans: {rack: 2}}}}]
    """,
    "loose, by lot: step 1 breaks expect.ranks of a": """
        cluster: {levels: {rack: 1, host: 2}, node: {cpu: 1}}
        steps: [{submit: {job: a, pods: 2, required: rack}, expect: {a: {ranks: [r1-h1, r1-h2]}}}]
    """,
    "last name first: step 1 breaks expect.in of a": """
        system: koordinator
        cluster: {levels: {rack: 2, host: 2}, node: {cpu: 1}}
        steps: [{submit: {job: a, pods: 2, required: rack}, expect: {a: {in: {rack: r1}}}}]
    """,
    "last name first: step 1 breaks expect.state of b-0": """
        system: autoscaler
        cluster: {levels: {host: 1}, node: {cpu: 1}}
        steps: [{submit: {backlog: b, requests: 2}, expect: {b-0: admitted}}]
    """,
}


@pytest.mark.parametrize("complaint", LEANING)
def test_a_scenario_that_leans_is_found_out(leanings, complaint, tmp_path):
    plan = make_plan({"name": "It leans", **yaml.safe_load(LEANING[complaint])}, "leaning", tmp_path)
    assert run(plan).broken == set()
    assert complaint in leanings(plan)
