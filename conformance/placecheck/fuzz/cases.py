"""The endless, seeded stream of scenarios. It comes in rounds, each with one setting of the gates."""

import random
from collections.abc import Sequence

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from placecheck.errors import InputError
from placecheck.kube.objects import Obj
from placecheck.scenario.builders import Scenario
from placecheck.scenario.plan import DEFAULT_SYSTEM
from placecheck.strategies import JOB_KINDS, scenarios, timelines
from placecheck.strategies._queues import GATE_CHANGES

# Enough choices for the largest case.
_BYTES = 8192
# A bare Workload is decided several times sooner than a job, and by the same search.
_MOSTLY_WORKLOADS = ("job", "mpijob", "trainjob", "jobset", "pytorchjob", *["workload"] * 45)
_RANKED = ("mpijob", "trainjob", "lws", "job", "jobset", "pytorchjob", "podgroup")


def _draw(strategy: st.SearchStrategy[Scenario], count: int, dice: random.Random) -> list[Obj]:
    """Hypothesis would start with its simplest examples, and vary those. Random bytes give unrelated ones."""
    drawn: list[Obj] = []

    @settings(database=None, deadline=None, suppress_health_check=list(HealthCheck))
    @given(strategy)
    def collect(scenario: Scenario) -> None:
        drawn.append(scenario.data)

    feed = collect.hypothesis.fuzz_one_input  # type: ignore[attr-defined]
    while len(drawn) < count:
        feed(dice.randbytes(_BYTES))
    return drawn


def round_of(stream: str, number: int, system: str = DEFAULT_SYSTEM) -> Sequence[Obj]:
    if system not in _ROUNDS:
        raise InputError(f"there is no generator of scenarios for {system}")
    return _ROUNDS[system](random.Random(f"{stream}/{number}"), number)


def _for_koordinator(dice: random.Random, number: int) -> Sequence[Obj]:
    """Each event that frees room costs the scheduler's backoff, and each new node its 10 s to build a tree."""
    cases = [
        *_draw(scenarios(min_nodes=4, min_jobs=20, max_jobs=28, system="koordinator", edges=False), 10, dice),
        *_draw(scenarios(min_nodes=3, min_jobs=10, max_jobs=16, system="koordinator"), 6, dice),
        *_draw(timelines(min_nodes=2, min_steps=5, system="koordinator"), 4, dice),
    ]
    dice.shuffle(cases)
    return cases


def _for_autoscaler(dice: random.Random, number: int) -> Sequence[Obj]:
    """Small clusters, because the reference tries every packing of unlike pods."""
    cases = [
        *_draw(scenarios(min_nodes=2, max_nodes=6, min_jobs=6, max_jobs=12, system="autoscaler"), 10, dice),
        *_draw(timelines(min_nodes=2, max_nodes=6, min_steps=8, max_steps=14, system="autoscaler"), 10, dice),
    ]
    dice.shuffle(cases)
    return cases


def _for_kueue(dice: random.Random, number: int) -> Sequence[Obj]:
    """Most cases are bursts of arrivals. The few with pods and events take as long, because they wait for timers."""
    gates = dict(dice.sample(GATE_CHANGES, dice.choice((0, 1, 1, 2)))) if number else {}
    cases = [
        *_draw(scenarios(min_nodes=3, min_jobs=24, max_jobs=32, kinds=_MOSTLY_WORKLOADS, gates=gates), 33, dice),
        *_draw(scenarios(min_nodes=4, min_jobs=2, max_jobs=3, kinds=_RANKED, gates=gates, pods=True), 3, dice),
        *_draw(timelines(min_nodes=2, min_steps=4, gates=gates, kinds=(*JOB_KINDS, *["workload", "job"] * 3)), 4, dice),
    ]
    dice.shuffle(cases)
    # These try only the search, and cost half as much for each decision.
    plain = scenarios(min_nodes=3, min_jobs=24, max_jobs=32, kinds=["workload"], gates=gates, edges=False)
    return [*cases, *_draw(plain.filter(lambda each: "flavors" not in each.data.get("kueue", {})), 50, dice)]


_ROUNDS = {"kueue": _for_kueue, "koordinator": _for_koordinator, "autoscaler": _for_autoscaler}
