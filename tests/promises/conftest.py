"""Other correct builds: the references, with each choice that their systems' manuals leave free made another way."""

import math
from collections import Counter
from collections.abc import Callable
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import islice
from random import Random

import pytest

from placecheck.systems.autoscaler.reference import verdicts
from placecheck.systems.koordinator.reference import scoring
from placecheck.systems.koordinator.reference import tree as network
from placecheck.systems.kueue.reference.tas import balanced, division, placing, quick, search
from placecheck.systems.kueue.reference.tas.tree import Domain


def backwards(name):
    return [-ord(letter) for letter in name]


def by_lot(seed):
    return lambda name: Random(f"{seed} {name}").random()


@dataclass(frozen=True)
class Taste:
    # Sorts names, to choose among equals.
    order: Callable[[str], object]
    # Which of Kueue's domains that suffice is taken, given their room. It may leave all of them equal.
    fit: Callable[[int], int]
    # Deals a pod set out over all the domains that it may use, in place of filling few.
    loose: bool = False
    slots_backwards: bool = False

    def first(self, things, name):
        return sorted(things, key=lambda each: self.order(name(each)))


TASTES = {
    "last name first": Taste(backwards, fit=lambda room: room),
    "emptiest domain": Taste(str, fit=lambda room: -room),
    "loose, by lot": Taste(by_lot(1), fit=lambda room: 0, loose=True, slots_backwards=True),
}


def _path(room):
    return "/".join(room.path)


def _parents_in_turn(rooms):
    """The first child of each parent, then the second of each, and so on."""
    parents = [room.path[:-1] for room in rooms]
    elder_siblings = {room: parents[:at].count(parents[at]) for at, room in enumerate(rooms)}
    return sorted(rooms, key=elder_siblings.get)


def _choose_domains(patch, taste):
    """Kueue: ties, best fit, and how tightly a pod set is packed below the level that it asks for."""
    usual_ranked, usual_divide = division.ranked, division.divide

    def ranked(rooms, **how):
        rooms = taste.first(rooms, _path)
        numbered = [replace(room, domain=Domain((number,))) for number, room in enumerate(rooms)]
        return [rooms[each.path[0]] for each in usual_ranked(numbered, **how)]

    def tightest(rooms, start, wanted, *, in_slices=True, with_leader):
        counted = {"in_slices": in_slices, "with_leader": with_leader}
        peers = [room for room in rooms[start:] if room.score == rooms[start].score]
        holding = [room for room in taste.first(peers, _path) if division.can_hold(room, wanted, **counted)]
        return min(holding, key=lambda room: taste.fit(room.spare(**counted)), default=rooms[start])

    def divide(rooms, pods, *, slice_size, leader, best_fit):
        shares = usual_divide(rooms, pods, slice_size=slice_size, leader=leader, best_fit=best_fit)
        if leader or not pods or not shares or not taste.loose:
            return shares
        unit = slice_size or 1
        in_slices = slice_size is not None
        spare = {room: room.spare(in_slices=in_slices, with_leader=False) for room in _parents_in_turn(rooms)}
        turns = (room for turn in range(pods) for room in spare if turn < spare[room])
        dealt = Counter(islice(turns, pods // unit))
        return [division.Share(room, count * unit) for room, count in dealt.items()]

    patch.setattr(quick, "MIN_HOSTS", math.inf)
    for module in (search, balanced):
        patch.setattr(module, "ranked", ranked)
    for module in (search, division):
        patch.setattr(module, "tightest", tightest)
    patch.setattr(search, "divide", divide)


def _list_slots_backwards(patch):
    """Kueue: each domain still holds consecutive slots, but the last domain comes first."""
    usual_placements, usual_joined = search.Search._placements, placing._joined

    def turned(placement):
        return replace(placement, domains=placement.domains[::-1])

    def placements(self, shares):
        return {name: turned(each) for name, each in usual_placements(self, shares).items()}

    patch.setattr(search.Search, "_placements", placements)
    patch.setattr(placing, "_joined", lambda tree, domains: turned(usual_joined(tree, domains)))


def _choose_nodes(patch, taste):
    """Koordinator: any domain with room for a gang, and any node that passes the filters."""
    patch.setattr(network.Domain, "rank", lambda self, tightest: (taste.fit(self.slots), taste.order(self.name)))
    patch.setattr(scoring, "best", lambda hosts, *_: taste.first((host.node.name for host in hosts), str))


def _take_turns(patch, taste):
    """The autoscaler: nodes and requests in any order."""
    usual = verdicts._in_turn

    def in_turn(room, bookings, due):
        requests = (taste.first(each, lambda request: request.key.name) for each in (bookings, due))
        return usual(taste.first(room, lambda each: each[0].name), *requests)

    patch.setattr(verdicts, "_in_turn", in_turn)


@pytest.fixture
def tastes():
    return TASTES


@pytest.fixture
def choosing():
    """Within `with choosing(taste)`, every reference chooses by that taste."""

    @contextmanager
    def by(taste):
        with pytest.MonkeyPatch.context() as patch:
            for change in (_choose_domains, _choose_nodes, _take_turns):
                change(patch, taste)
            if taste.slots_backwards:
                _list_slots_backwards(patch)
            yield

    return by
