"""The words that schedulers write into a cluster. They tell nothing of its owner, so a capture keeps them."""

from collections.abc import Mapping
from functools import cache, reduce
from operator import or_
from pkgutil import resolve_name
from typing import NamedTuple

from placecheck.model.registry import all_systems


class Vocabulary(NamedTuple):
    scheduling_gates: frozenset[str] = frozenset()
    # Of conditions.
    reasons: frozenset[str] = frozenset()
    label_keys: frozenset[str] = frozenset()
    # Of messages, in small letters; and the sort of name that follows such a word.
    words: frozenset[str] = frozenset()
    announcers: Mapping[str, str] = {}


@cache
def installed() -> Vocabulary:
    """That of every system, because a cluster may run others beside the one that is captured."""
    casts = [resolve_name(system.capture) for system in all_systems() if system.capture]
    fields = zip(*(cast.vocabulary for cast in casts), strict=True)
    return Vocabulary._make(reduce(or_, values) for values in fields)
