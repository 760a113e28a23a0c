"""What a system knows about changes that could get a waiting job admitted. None is shown before it has been tried."""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from placecheck.kube.objects import Key, Obj, Objects
from placecheck.model.observation import Gang, Observation, Pool
from placecheck.model.steps import Action

Amounts = Mapping[Hashable, int]


@dataclass(frozen=True)
class Change:
    kind: str
    words: str
    # What is done to the cluster.
    actions: tuple[Action, ...] = ()
    # What is done to the job's manifests. It is then submitted anew.
    edit: Callable[[Sequence[Obj]], Sequence[Obj]] | None = None
    facts: Mapping[str, object] = field(default_factory=dict)
    # What there could be less of, such as nodes to add, or each job to delete. By default it is all or nothing.
    amounts: Amounts = field(default_factory=lambda: {"all": 1})
    # Makes the same change with other amounts, of which some are not zero.
    remake: Callable[[Amounts], "Change"] | None = None

    def resized(self, amounts: Amounts) -> "Change | None":
        """None if nothing is left of it."""
        if not any(amounts.values()):
            return None
        return self.remake({name: value for name, value in amounts.items() if value}) if self.remake else self


class Advisor:
    """It knows of nothing. A system overrides what it has words for."""

    # Where pod sets go that have no pool of their own.
    default_pool: Pool | None = None
    # What `place` says of a job that is left unanswered, and of a feature that changes no prediction.
    on_silence = "it would get no answer at all"
    on_idle_feature = "leave it out"

    def caveats(self, observation: Observation) -> Mapping[Key, Sequence[str]]:
        """By gang, what may keep its pods from running although it is admitted."""
        return {}

    def belongings(self, job: Sequence[Obj], objects: Objects) -> list[Obj]:
        """Objects that are no part of a job, and say what it wants."""
        return []

    def shrunk(self, obj: Obj, total: int, had: int, fewer: int) -> Obj:
        """One of the objects of a job of `total` pods, once a pod set of `had` pods has lost some."""
        return obj

    def loosened(self, obj: Obj, objects: Objects, level: str, looser: str | None) -> Obj:
        """With `looser` required in place of `level`. For None, the level is only preferred."""
        return obj

    def grants(self, gang: Gang, observation: Observation) -> Iterator[Change]:
        """Changes to the system's own objects, such as more quota."""
        return iter(())

    def rivals(self, gang: Gang, observation: Observation) -> list[Key]:
        """Jobs that hold it up otherwise than by pods on nodes. The likeliest come first."""
        return []
