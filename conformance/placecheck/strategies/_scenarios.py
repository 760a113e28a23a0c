"""Whole scenarios: jobs that arrive one after another, and timelines in which things also end and break."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pkgutil import resolve_name
from typing import Any, Protocol

from hypothesis import strategies as st

from placecheck.kube.objects import Obj
from placecheck.model.registry import system_named
from placecheck.scenario.builders import Scenario
from placecheck.scenario.plan import DEFAULT_SYSTEM
from placecheck.strategies._clusters import RESOURCES, clusters
from placecheck.strategies._draws import require_range
from placecheck.strategies._jobs import JOB_KINDS

Gates = Mapping[str, bool] | None
MAX_STEPS = 100


@dataclass(frozen=True)
class Shape:
    """What is asked of a system's scenarios."""

    clusters: st.SearchStrategy[Obj]
    # The least and the most.
    steps: tuple[int, int]
    kinds: Sequence[str]
    gates: Gates
    pods: bool
    # Whether things also end and break.
    eventful: bool
    edges: bool = True


class Generator(Protocol):
    """What a system's `strategies` gives. A module will do."""

    def shaped(self, shape: Shape, /) -> st.SearchStrategy[Scenario]: ...

    def round_of(self, dice: random.Random, number: int) -> Sequence[Obj]:
        """One round of `fuzz`."""


def generator_of(name: str) -> Generator:
    system = system_named(name)
    generator: Generator = resolve_name(system.require(system.strategies, "strategies"))
    return generator


def round_of(stream: str, number: int, system: str = DEFAULT_SYSTEM) -> Sequence[Obj]:
    """One round of an endless, seeded stream of scenarios. Each round has one setting of the gates."""
    return generator_of(system).round_of(random.Random(f"{stream}/{number}"), number)


def feature_gates() -> st.SearchStrategy[dict[str, bool]]:
    """Kueue's gates that change the search for a placement, alone and together."""
    kueue: Any = generator_of("kueue")
    gates: st.SearchStrategy[dict[str, bool]] = kueue.feature_gates()
    return gates


def queues(cluster: Obj, *, preemption: bool = False, resources: Sequence[str] = RESOURCES) -> st.SearchStrategy[Obj]:
    """A `kueue` section for a cluster. Quotas are of the first `resources`. `preemption` adds strict queues too."""
    kueue: Any = generator_of("kueue")
    sections: st.SearchStrategy[Obj] = kueue.queues(list(cluster["levels"]), resources, contested=preemption)
    return sections


def scenarios(
    *,
    min_nodes: int = 1,
    max_nodes: int = 12,
    min_jobs: int = 1,
    max_jobs: int = 16,
    kinds: Sequence[str] = JOB_KINDS,
    gates: Gates = None,
    pods: bool = False,
    edges: bool = True,
    system: str = DEFAULT_SYSTEM,
) -> st.SearchStrategy[Scenario]:
    """Jobs that arrive one after another. By default gates are drawn too; fix them to spare a live system restarts."""
    require_range("jobs", min_jobs, max_jobs, MAX_STEPS)
    nodes = clusters(min_nodes=min_nodes, max_nodes=max_nodes)
    shape = Shape(nodes, (min_jobs, max_jobs), kinds, gates, pods, eventful=False, edges=edges)
    return generator_of(system).shaped(shape)


def timelines(
    *,
    min_nodes: int = 1,
    max_nodes: int = 8,
    min_steps: int = 1,
    max_steps: int = 8,
    kinds: Sequence[str] = JOB_KINDS,
    gates: Gates = None,
    pods: bool = True,
    system: str = DEFAULT_SYSTEM,
) -> st.SearchStrategy[Scenario]:
    """Jobs arrive, end and preempt each other, while nodes come, go, fail and are tainted."""
    require_range("steps", min_steps, max_steps, MAX_STEPS)
    nodes = clusters(min_nodes=min_nodes, max_nodes=max_nodes)
    return generator_of(system).shaped(Shape(nodes, (min_steps, max_steps), kinds, gates, pods, eventful=True))
