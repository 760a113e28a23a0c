"""The TopologyAssignment of a Workload, in both of its stored forms.

v1beta1 lists each domain with its count. v1beta2 cuts that list into slices, and in each slice stores once what the
values have in common. The order of the domains carries the ranks, so nothing here sorts them.
See https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/apis/kueue/v1beta2/workload_types.go
"""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from placecheck.errors import FieldError
from placecheck.kube import shapes
from placecheck.kube.objects import Obj
from placecheck.model.fields import at
from placecheck.model.observation import Placement, Values

MAX_LEVELS = 16
MAX_LEVEL_LENGTH = 317
MAX_SLICES = 1000
MAX_DOMAINS = 100_000
MAX_VALUE_LENGTH = 63
# placecheck's own limit. Only an assignment that names one domain again and again can exceed it and still fit in etcd.
MAX_DECODED = 1_000_000

Domains = Sequence[tuple[Values, int]]

_VALUES = {"universal": str, "individual": {"prefix": str, "suffix": str, "roots!": [str]}}
_SLICE = {"domainCount!": int, "valuesPerLevel!": [_VALUES], "podCounts!": {"universal": int, "individual": [int]}}
_SHAPE = {"levels!": [str], "slices": [_SLICE], "domains": [{"values!": [str], "count!": int}]}
_ONE_FORM = "must be either universal or individual"


def encode_v1beta1(placement: Placement) -> Obj:
    domains = [{"values": list(values), "count": count} for values, count in placement.domains]
    return {"levels": list(placement.levels), "domains": domains}


def encode_single(placement: Placement) -> Obj:
    """One slice for all domains, as every release can write it."""
    return _encoded(placement.levels, [placement.domains] if placement.domains else [])


def encode_by_prefix(placement: Placement) -> Obj:
    """One slice for each run of hostnames that start alike, such as the nodes of one pool."""
    return _encoded(placement.levels, _runs(placement))


def encode(placement: Placement) -> Obj:
    """The shorter of the two v1beta2 forms, which is what Kueue v0.19.2 stores."""
    by_prefix = encode_by_prefix(placement)
    if len(by_prefix["slices"]) <= 1 or len(placement.domains) > MAX_DOMAINS:
        return by_prefix
    return min(by_prefix, encode_single(placement), key=size_of)


def size_of(assignment: Obj) -> int:
    """Its bytes as compact JSON, which is how etcd holds a custom resource."""
    return len(json.dumps(assignment, separators=(",", ":")))


def _encoded(levels: Values, runs: Sequence[Domains]) -> Obj:
    slices = []
    for run in runs:
        counts = [count for _, count in run]
        slices.append(
            {
                "domainCount": len(run),
                "valuesPerLevel": [_shared([values[depth] for values, _ in run]) for depth in range(len(levels))],
                "podCounts": {"universal": counts[0]} if len(set(counts)) == 1 else {"individual": counts},
            }
        )
    return {"levels": list(levels), "slices": slices}


def _shared(values: list[str]) -> Obj:
    if len(set(values)) == 1:
        return {"universal": values[0]}
    suffix = _common_prefix([value[::-1] for value in values])[::-1]
    # Where prefix and suffix would overlap in the shortest value, the prefix gives way.
    prefix = _common_prefix(values)[: min(map(len, values)) - len(suffix)]
    affixes = {name: text for name, text in (("prefix", prefix), ("suffix", suffix)) if text}
    return {"individual": {**affixes, "roots": [value[len(prefix) : len(value) - len(suffix)] for value in values]}}


def _common_prefix(values: list[str]) -> str:
    first, last = min(values), max(values)
    return first[: next((at for at, (a, b) in enumerate(zip(first, last, strict=False)) if a != b), len(first))]


def _runs(placement: Placement) -> list[Domains]:
    """Cut wherever the longest prefix that a hostname shares with another changes. Shorter prefixes cut less often."""
    domains = placement.domains
    prefixes = [_dash_prefixes(values[-1]) if placement.by_host else [] for values, _ in domains]
    uses = Counter(prefix for own in prefixes for prefix in own)
    shared = [[prefix for prefix in own if uses[prefix] > 1] for own in prefixes]
    for depth in range(max(map(len, shared), default=0), -1, -1):
        runs: list[Domains] = []
        start = 0
        for _, members in groupby(own[:depth] for own in shared):
            end = start + sum(1 for _ in members)
            runs += [domains[first : min(first + MAX_DOMAINS, end)] for first in range(start, end, MAX_DOMAINS)]
            start = end
        if len(runs) <= MAX_SLICES:
            break
    return runs


def _dash_prefixes(hostname: str) -> list[str]:
    return [hostname[: end + 1] for end, letter in enumerate(hostname[:-1]) if letter == "-"]


def decode(assignment: Obj) -> Placement:
    """Read either form. Raises FieldError if it breaks a rule of the API's schema, or cannot be made sense of."""
    shapes.check(assignment, _SHAPE)
    levels = tuple(assignment["levels"])
    _require(1 <= len(levels) <= MAX_LEVELS, ("levels",), f"must hold 1 to {MAX_LEVELS} levels")
    _require(max(map(len, levels)) <= MAX_LEVEL_LENGTH, ("levels",), f"a level is longer than {MAX_LEVEL_LENGTH}")
    _require(("slices" in assignment) != ("domains" in assignment), (), "must hold either slices or domains")
    _require(len(assignment.get("slices", ())) <= MAX_SLICES, ("slices",), f"must hold at most {MAX_SLICES} slices")
    total = sum(max(piece["domainCount"], 0) for piece in assignment.get("slices", ()))
    _require(total <= MAX_DECODED, ("slices",), f"must hold at most {MAX_DECODED} domains in all")
    domains: list[tuple[Values, int]] = []
    for index, domain in enumerate(assignment.get("domains", ())):
        values, count = tuple(domain["values"]), domain["count"]
        _require(len(values) == len(levels), ("domains", index, "values"), "must hold one value for each level")
        _require(count >= 1, ("domains", index, "count"), "must be at least 1")
        domains.append((values, count))
    for index, piece in enumerate(assignment.get("slices", ())):
        with at("slices", index):
            domains += _decode_slice(piece, len(levels))
    return Placement(levels, tuple(domains))


def _decode_slice(piece: Obj, depth: int) -> Iterator[tuple[Values, int]]:
    size = piece["domainCount"]
    _require(size >= 1, ("domainCount",), "must be at least 1")
    lists = any("individual" in each for each in (*piece["valuesPerLevel"], piece["podCounts"]))
    _require(size <= MAX_DOMAINS or not lists, ("domainCount",), f"a slice lists at most {MAX_DOMAINS} domains")
    _require(len(piece["valuesPerLevel"]) == depth, ("valuesPerLevel",), "must hold one entry for each level")
    columns = []
    for level, values in enumerate(piece["valuesPerLevel"]):
        here = ("valuesPerLevel", level)
        _require(("universal" in values) != ("individual" in values), here, _ONE_FORM)
        own = values.get("individual", {"roots": [values.get("universal")] * size})
        prefix, roots, suffix = own.get("prefix", ""), own["roots"], own.get("suffix", "")
        _require(len(roots) == size, (*here, "individual", "roots"), "must be as long as domainCount")
        longest = max(map(len, (prefix, suffix, *roots)))
        _require(longest <= MAX_VALUE_LENGTH, here, f"is longer than {MAX_VALUE_LENGTH}")
        columns.append([prefix + root + suffix for root in roots])
    given = piece["podCounts"]
    _require(("universal" in given) != ("individual" in given), ("podCounts",), _ONE_FORM)
    counts = given["individual"] if "individual" in given else [given["universal"]] * size
    _require(len(counts) == size, ("podCounts", "individual"), "must be as long as domainCount")
    _require(min(counts) >= 1, ("podCounts",), "must be at least 1")
    return zip(zip(*columns, strict=True), counts, strict=True)


def _require(condition: bool, location: tuple[str | int, ...], problem: str) -> None:
    if not condition:
        raise FieldError(location, problem)


def unenforced_faults(placement: Placement) -> list[str]:
    """What is wrong although the API server lets it through."""
    uses = Counter(values for values, _ in placement.domains)
    repeated = [f"the domain {'/'.join(values)} is listed {times} times" for values, times in uses.items() if times > 1]
    too_long = (value for values in uses for value in values if len(value) > MAX_VALUE_LENGTH)
    return repeated + [f"{value!r} is too long for a label value" for value in too_long]
