"""What both sides are given: scenario files, plain manifests or generated scenarios."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count, islice
from pathlib import Path

from placecheck.authoring.files import scenarios_in
from placecheck.errors import InputError
from placecheck.fuzz.shrink import repaired
from placecheck.kube.manifests import Manifests
from placecheck.kube.objects import Obj, key_of, merged
from placecheck.kube.references import dangling, is_stored
from placecheck.model.protocols import System
from placecheck.model.steps import Apply, Plan, objects_in
from placecheck.runner.overrides import overridden
from placecheck.runner.place import plan_of
from placecheck.scenario.plan import DEFAULT_SYSTEM, load_plans
from placecheck.targets.validation import refuse_invalid
from placecheck_scenarios import SUFFIXES


@dataclass(frozen=True, kw_only=True)
class ManifestsPlan(Plan):
    """Its settings differ by side, because a side's options win over what the manifests say."""

    manifests: Manifests


@dataclass(frozen=True)
class Case:
    plan: Plan
    # Where a scenario was read from or saved to.
    path: Path | None = None
    # A generated scenario as written.
    data: Obj | None = None

    @property
    def nodes(self) -> int:
        return len({key_of(obj) for obj in objects_in(self.plan.steps, Apply) if obj["kind"] == "Node"})

    @property
    def steps(self) -> int:
        """Setting the cluster up is not counted."""
        return len(self.plan.steps) - 1

    @property
    def size(self) -> int:
        return self.nodes + self.steps


def read_cases(paths: Sequence[str], system: System, systems: Collection[str]) -> list[Case]:
    """The scenarios of `systems` in `paths`. All other files together are one case, of manifests for `system`."""
    files: dict[Path, Path] = {}
    manifests = []
    for path in paths:
        found = scenarios_in(path) if path != "-" else []
        if not found and path.endswith(SUFFIXES):
            found = [Path(path)]
        files |= {file.absolute(): file for file in found}
        if not found:
            manifests.append(path)
    cases: dict[str, Case] = {}
    for file in files.values():
        for plan in (plan for plan in load_plans(file, systems) if plan.system in systems):
            if plan.id in cases:
                raise InputError(f"{cases[plan.id].path} and {file} have the same id, {plan.id}; rename one")
            cases[plan.id] = Case(plan, file)
    chosen = list(cases.values())
    if manifests:
        chosen.append(Case(_plan_of_manifests(manifests, system)))
    return chosen


def _plan_of_manifests(paths: Sequence[str], system: System) -> ManifestsPlan:
    """Without a node or a queue a job waits on both sides, and that would pass for no change."""
    manifests = overridden(Manifests(system.schemas, overriding=True).read_input(paths))
    plan = plan_of(system, manifests, pods=True)
    refuse_invalid(system, plan, manifests)
    if not any(obj["kind"] == "Node" for obj in manifests.objects):
        raise InputError("no placement can be compared: the manifests hold no Node; add `kubectl get nodes -o yaml`")
    for line in dangling(manifests, (obj for obj in manifests.objects if not is_stored(obj))):
        raise InputError(line)
    named = replace(plan, name=", ".join(paths), needs=system.needs(plan.steps, plan.settings))
    return ManifestsPlan(**vars(named), manifests=manifests)


def _without_gates(data: Obj, system: str) -> Obj:
    """A scenario's own gates would win over those of both sides."""
    has_more = data.get(system, {}).keys() - {"gates"}
    return merged(data, {system: {"gates": None} if has_more else None})


def generated_id(seed: int, number: int | str) -> str:
    return f"generated-{seed}-{number}"


def generated_cases(seed: int, number: int, system: str = DEFAULT_SYSTEM) -> Iterator[Case]:
    """A seed's cases are the same however many are asked for."""
    # Every run imports this module, and Hypothesis takes as long to import as a small scenario does to run.
    from placecheck.strategies._scenarios import round_of

    stream = (data for each in count() for data in round_of(f"diff-{seed}", each, system))
    made = (repaired(_without_gates(data, system), generated_id(seed, index)) for index, data in enumerate(stream, 1))
    return (Case(plan, data=data) for data, plan in islice(filter(None, made), number))
