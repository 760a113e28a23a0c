"""Resource quantities, as exact integers."""

import math
import re
from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache

from placecheck.errors import described

Quantity = str | int | float

Resources = dict[str, int]
"""Amounts by resource name: CPU in millicores, all else in whole units."""

_LARGEST = 2**63 - 1
_SUFFIXES = {
    **{suffix: Fraction(1000) ** power for power, suffix in enumerate(["n", "u", "m", "", *"kMGTPE"], start=-3)},
    **{f"{suffix}i": Fraction(1024) ** power for power, suffix in enumerate("KMGTPE", start=1)},
}
_FORM = re.compile(r"([+-]?(?:\d{1,64}\.?\d{0,64}|\.\d{1,64}))(?:[eE]([+-]?\d{1,3})|([a-zA-Z]*))", re.ASCII)


@lru_cache(maxsize=4096, typed=True)
def exact(quantity: Quantity) -> Fraction:
    form = _FORM.fullmatch(str(quantity).strip())
    if not form or (form[3] or "") not in _SUFFIXES:
        raise ValueError(f"{described(quantity)} is not a quantity; write one like 2, 0.5, 500m or 4Gi")
    return Fraction(form[1]) * (Fraction(10) ** int(form[2]) if form[2] else _SUFFIXES[form[3]])


def rounded(resource: str, value: Fraction) -> int:
    """Round up to the unit in which schedulers count this resource."""
    return min(math.ceil(value * 1000 if resource == "cpu" else value), _LARGEST)


@lru_cache(maxsize=4096)
def amount(resource: str, quantity: Quantity) -> int:
    return rounded(resource, exact(quantity))


def amounts(quantities: Mapping[str, Quantity]) -> Resources:
    return {resource: amount(resource, quantity) for resource, quantity in quantities.items()}


def spell(resource: str, value: int) -> str:
    if resource == "cpu":
        return str(value // 1000) if value % 1000 == 0 else f"{value}m"
    if resource in ("memory", "ephemeral-storage") and value:
        for suffix in ("Ti", "Gi", "Mi", "Ki"):
            if value % _SUFFIXES[suffix] == 0:
                return f"{value // _SUFFIXES[suffix]}{suffix}"
    return str(value)


def add(total: Resources, more: Mapping[str, int], times: int = 1) -> None:
    for resource, value in more.items():
        total[resource] = total.get(resource, 0) + value * times


def copies(cost: Mapping[str, int], free: Mapping[str, int]) -> int:
    """How many times `cost` fits in `free`. The cost must hold something, as a pod's slot always does."""
    return max(0, min(free.get(resource, 0) // value for resource, value in cost.items() if value > 0))
