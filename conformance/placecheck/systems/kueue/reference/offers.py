"""What the scheduler can offer one workload now: flavors, then room, then victims, then fewer pods."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from enum import Enum

from placecheck.kube.objects import Key
from placecheck.model.observation import Cause, Reason
from placecheck.model.steps import Settings
from placecheck.systems.kueue import names
from placecheck.systems.kueue.catalog import Queue, Stock
from placecheck.systems.kueue.reference.entry import Entry, Grant, Scan
from placecheck.systems.kueue.reference.flavors import FlavorChoice
from placecheck.systems.kueue.reference.ledger import Ledger
from placecheck.systems.kueue.reference.placing import Placer
from placecheck.systems.kueue.reference.preemption import Preemption
from placecheck.systems.kueue.reference.search import NoPlacementError
from placecheck.systems.kueue.reference.simulator import Snapshot
from placecheck.systems.kueue.settings import is_on


class Fit(Enum):
    NEVER = "never"
    # It would fit if others were gone. Whether any may be preempted is another matter.
    CROWDED_OUT = "crowded out"
    NOW = "now"


@dataclass
class Offer:
    fit: Fit
    grants: dict[str, Grant] = field(default_factory=dict)
    victims: Sequence[Entry] = ()
    borrowing: int = 0
    scan: Scan = field(default_factory=dict)
    reasons: list[Reason] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)

    @property
    def succeeds(self) -> bool:
        return self.fit is Fit.NOW or bool(self.victims)


@dataclass
class Offerer:
    ledger: Ledger
    settings: Settings
    entries: Mapping[Key, Entry]
    entry: Entry
    queue: Queue
    matched: set[tuple[str, str]]
    simulator: Snapshot | None
    pinned: Mapping[str, Grant] | None = None

    def best(self) -> Offer:
        """The whole workload if that works. Otherwise, with partial admission, the most pods that do."""
        parts = self.entry.workload.parts
        if self.entry.queue is not None:
            return self._with_room(Offer(Fit.NOW, dict(self.entry.grants)), set())
        whole = self._offer({part.name: self.entry.wanted(part) for part in parts})
        flexible = next((part for part in parts if part.min_count is not None and part.min_count < part.count), None)
        if whole.succeeds or flexible is None or not is_on(self.settings, "PartialAdmission"):
            return whole
        offers: dict[int, Offer] = {}

        def works(fewer: int) -> bool:
            offers[fewer] = self._offer({part.name: part.count - fewer * (part is flexible) for part in parts})
            return offers[fewer].succeeds

        # A binary search, although fewer pods do not always fit where more do.
        fewer = bisect_left(range(flexible.count - (flexible.min_count or 0) + 1), True, key=works)
        return offers.get(fewer, whole)

    def _offer(self, counts: Mapping[str, int]) -> Offer:
        start = {} if self.pinned else self.entry.scan
        choice = FlavorChoice(self.ledger, self.settings, self.entry, self.queue, self._victims_for, start, self.pinned)
        complete = choice.choose(counts)
        offer = Offer(Fit.NEVER, choice.grants, (), choice.borrowing, choice.scan, choice.reasons)
        if not complete or not self._name_pools(offer):
            return offer
        return self._with_room(offer, choice.contested)

    def _victims_for(self, stock: Stock, wanted: int) -> Sequence[Entry]:
        """Whom it would take to free this quota, leaving room aside."""
        return Preemption(
            self.ledger, self.entries, self.entry, self.queue, {stock: wanted}, {stock}, lambda: True, lambda _: None
        ).victims()

    def _name_pools(self, offer: Offer) -> bool:
        """A pod set that is to be placed needs exactly one flavor with a topology. One with no pods is skipped."""
        catalog = self.ledger.catalog
        for part in self.entry.workload.parts:
            grant = offer.grants[part.name]
            if grant.count and (part.request.explicit or self.queue.topology_only):
                pools = sorted({name for name in grant.flavors.values() if catalog.flavors[name].pool})
                if len(pools) != 1:
                    problem = (
                        f"its resources come from two topologies, {' and '.join(pools)}"
                        if pools
                        else "it requests nothing, and so has no flavor with a topology"
                    )
                    offer.reasons.append(Reason(problem, Cause.FLAVOR, part.name))
                    return False
                delayed = any(catalog.controller_of(check) == names.PROVISIONING for check in self.queue.checks(pools))
                offer.grants[part.name] = replace(grant, pool=pools[0], delayed=delayed)
        return True

    def _placer(self, *, on_empty: bool = False) -> Placer:
        return Placer(self.ledger, self.settings, self.entry, self.matched, self.simulator, on_empty)

    def _placed(self, offer: Offer, *, on_empty: bool = False) -> dict[str, Grant]:
        placer = self._placer(on_empty=on_empty)
        grants = placer.place(offer.grants)
        if not on_empty:
            offer.reasons, offer.doubts = placer.reasons, [*offer.doubts, *placer.doubts]
        return grants

    def _with_room(self, offer: Offer, contested: set[Stock]) -> Offer:
        try:
            if not contested:
                offer.grants, offer.fit = self._placed(offer), Fit.NOW
                return offer
        except NoPlacementError as error:
            offer.reasons.append(error.reason)
        offer.fit = Fit.NEVER
        if self.entry.unhealthy:
            return offer
        try:
            on_empty = self._placed(offer, on_empty=True)
        except NoPlacementError:
            return offer
        offer.fit = Fit.CROWDED_OUT
        offer.victims = self._victims(offer, contested)
        if not offer.victims:
            offer.grants = on_empty
            return offer
        with self.ledger.without(victim.claim for victim in offer.victims if victim.claim):
            offer.grants = self._placed(offer)
        return offer

    def _victims(self, offer: Offer, contested: set[Stock]) -> Sequence[Entry]:
        """Once room is in question, everything that a placed pod set takes is contested."""

        def has_room() -> bool:
            with suppress(NoPlacementError):
                return bool(self._placer().place(offer.grants))
            return False

        wanted: Counter[Stock] = Counter()
        earlier = self.entry.replaces.grants if self.entry.replaces else {}
        for name, grant in offer.grants.items():
            quota = grant.quota(grant.count - (earlier[name].count if earlier else 0))
            wanted.update(quota)
            if grant.pool and not (grant.delayed and self.entry.queue is None):
                contested |= quota.keys()
        return Preemption(
            self.ledger, self.entries, self.entry, self.queue, +wanted, contested, has_room, offer.doubts.append
        ).victims()
