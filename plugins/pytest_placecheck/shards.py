"""Splitting the tests over several machines."""

import re
from collections.abc import Sequence

import pytest

from placecheck.errors import InputError


def parse_shard(text: str) -> tuple[int, int]:
    form = re.fullmatch(r"([0-9]{1,4})/([0-9]{1,4})", text)
    if form is None or not 1 <= int(form[1]) <= int(form[2]):
        raise InputError(f"--shard: expected I/N with I from 1 to N, such as 2/4, not {text!r}")
    return int(form[1]), int(form[2])


def shard_of(items: Sequence[pytest.Item], number: int, count: int) -> set[str]:
    """The ids of one shard's tests. Scenarios that share settings of their own stay together, to spare restarts."""
    groups: dict[str, list[str]] = {}
    for item in items:
        groups.setdefault(getattr(item, "settings_key", "") or item.nodeid, []).append(item.nodeid)
    shards: list[set[str]] = [set() for _ in range(count)]
    for _, group in sorted(groups.items(), key=lambda pair: (-len(pair[1]), pair[0])):
        min(shards, key=len).update(group)
    return shards[number - 1]
