"""The two things that are compared: their options, and running a plan on one."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from placecheck.diff.cases import ManifestsPlan
from placecheck.errors import HangError, InputError, TargetError, UnsupportedError, said_of
from placecheck.judge.rules.endless_eviction import goes_in_circles
from placecheck.judge.standing import Snapshot, snapshot_of
from placecheck.model.build import Build
from placecheck.model.findings import Transition
from placecheck.model.options import Options
from placecheck.model.protocols import Target
from placecheck.model.registry import new_target, system_named, system_names
from placecheck.model.steps import Plan, Settings
from placecheck.runner.options import heeds, options_from
from placecheck.targets.builds import require

NAMES = ("old", "new")


@dataclass
class Run:
    build: Build | None = None
    # One for each step that was done.
    snapshots: list[Snapshot] = field(default_factory=list)
    # Why the next step was not.
    problem: str | None = None
    # Set if the target broke, as opposed to lacking something that the scenario needs.
    broke: bool = False
    # Set if it did so by evicting without end.
    restless: bool = False


class Side:
    def __init__(self, name: str, options: Options, target: Target | None = None) -> None:
        self.name, self.options = name, options
        self.is_live = options.is_live
        self.versions: dict[str, None] = {}
        with said_of(f"the {name} side"):
            self._target = target or new_target(options)

    def close(self) -> None:
        self._target.close()

    def configured(self, plan: Plan) -> Plan:
        if not isinstance(plan, ManifestsPlan):
            return plan
        given = self.options.of(plan.system).settings
        return replace(plan, settings=system_named(plan.system).settings_among(plan.manifests, given))

    def run(self, plan: Plan, steps: int | None = None) -> Run:
        """Do the first `steps` steps, or all. Raises what is sure to stop every other scenario too."""
        run = Run()
        try:
            with self._target.open(system_named(plan.system), self.configured(plan)) as session:
                run.build = session.build
                self.versions[f"{run.build.system} {run.build.version}"] = None
                require(plan, run.build)
                before = None
                for step in plan.steps[:steps]:
                    after = session.apply(step)
                    if before and goes_in_circles(Transition(after, before, step)):
                        run.restless = True
                        raise HangError(f"step {len(run.snapshots)} has not come to rest: evictions go on without end")
                    run.snapshots.append(snapshot_of(after))
                    before = after
                if self.options.allows_holds and self._target.held_seconds():
                    raise TargetError("the scheduler was held, and its timers may have run out meanwhile")
        except UnsupportedError as error:
            run.problem = str(error)
        except InputError as error:
            if run.build is None:
                raise InputError(f"the {self.name} side: {error}") from None
            run.problem = f"step {len(run.snapshots)}: {error}"
        except TargetError as error:
            if run.build is None and self.is_live and plan.settings == Settings():
                raise TargetError(f"the {self.name} side: {error}") from None
            # A verdict counts only if the system was alive to give it.
            run.problem, run.broke, run.snapshots = str(error), True, []
        return run


def _implied_target(words: Mapping[str, Any]) -> str | None:
    has_binary = any(words.get(f"{system}_bin") for system in system_names())
    return words.get("target") or ("trace" if words.get("traces") else "local" if has_binary else None)


def options_of_sides(words: Mapping[str, Any], *, may_be_alike: bool = False) -> tuple[Options, Options]:
    """`old_x` and `new_x` take the place of `x` for one side, except that gates are added to it.

    An option that would have no effect is refused, or the user would take the answer for one about their build.
    """
    given = {word: value for word, value in words.items() if value}
    shared = {word: value for word, value in given.items() if word.partition("_")[0] not in NAMES}
    sides = []
    for name in NAMES:
        own = {word.partition("_")[2]: value for word, value in given.items() if word.startswith(f"{name}_")}
        target = _implied_target(own) or _implied_target(shared) or "reference"
        if idle := next((word for word in own if not heeds(target, word)), None):
            raise InputError(f"--{name}-{idle.replace('_', '-')} has no effect, as that side's target is {target}")
        gates = [*shared.get("feature_gates", ()), *own.get("feature_gates", ())]
        heeded = {word: value for word, value in shared.items() if heeds(target, word)}
        with said_of(f"the {name} side"):
            sides.append(options_from(heeded | own | {"target": target, "feature_gates": gates}))
    old, new = sides
    if idle := next((word for word in shared if not heeds(old.target, word) and not heeds(new.target, word)), None):
        raise InputError(f"--{idle.replace('_', '-')} has no effect on the targets {old.target} and {new.target}")
    # A live build may be compared with itself, which shows what it leaves to chance.
    if old == new and not (old.is_live or may_be_alike):
        binary = f"--new-{words['system']}-bin"
        raise InputError(f"both sides are the same; set one apart, as with --new FILE, --new-feature-gates or {binary}")
    return old, new
