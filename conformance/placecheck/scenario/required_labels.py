"""The labels that generated nodes need in order to serve manifests that were written for another cluster."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from placecheck.errors import FieldError
from placecheck.kube.nodes import HOSTNAME
from placecheck.kube.objects import Key, Obj, key_of
from placecheck.kube.shapes import Schema

OWN = "placecheck.test/"
_Path = tuple[str, ...]


@dataclass(frozen=True)
class RequiredLabels:
    # For each label that a topology wants, the position of the level whose value it takes.
    levels: Mapping[str, int] = field(default_factory=dict)
    # The labels of flavors, by the domains of one depth. A domain that comes later is like the first.
    pools: Mapping[_Path, Mapping[str, str]] = field(default_factory=dict)

    def labels(self, path: Sequence[str]) -> dict[str, str]:
        first = next(iter(self.pools), ())
        pool = self.pools.get(tuple(path[: len(first)]), self.pools.get(first, {}))
        return {**{label: path[position] for label, position in self.levels.items()}, **pool}


def _matched(owner: Key, labels: Sequence[str], levels: Mapping[str, str]) -> dict[str, int]:
    """A label goes to the level whose name it ends in. The rest go by position, if as many levels are left."""
    names = list(levels)[:-1]
    found: dict[str, int] = {}
    for label in labels:
        ending = re.split(r"[-_./]", label)[-1].lower()
        own = [at for at, name in enumerate(names) if levels[name] == label or name.lower() == ending]
        if own and own[0] not in found.values():
            found[label] = own[0]
    rest = [label for label in labels if label not in found]
    spare = [at for at in range(len(names)) if at not in found.values()]
    if rest and len(rest) != len(spare):
        raise FieldError(
            ("levels",),
            f"no level stands for {rest[0]} of {owner}; give one level above `host` for each of {', '.join(labels)}",
        )
    return found | dict(zip(rest, spare, strict=False))


def _pools(wanted: Sequence[Mapping[str, str]], paths: Sequence[_Path]) -> dict[_Path, Mapping[str, str]]:
    """Flavors that contradict each other share out the domains of the highest level that has enough of them."""
    sets: list[dict[str, str]] = []
    for labels in filter(None, wanted):
        fitting = next((own for own in sets if all(own.get(k, v) == v for k, v in labels.items())), None)
        if fitting is None:
            sets.append(dict(labels))
        else:
            fitting |= labels
    if not sets or not paths:
        return {}
    for depth in range(len(paths[0]) + 1):
        domains = list(dict.fromkeys(path[:depth] for path in paths))
        if len(domains) >= len(sets):
            return {domain: sets[at * len(sets) // len(domains)] for at, domain in enumerate(domains)}
    raise FieldError(("levels",), f"the flavors need {len(sets)} kinds of node, and there are only {len(paths)} nodes")


def required_labels_for(
    manifests: Sequence[Obj],
    schemas: Mapping[str, Schema],
    levels: Mapping[str, str],
    paths: Sequence[_Path],
    stated: Collection[str],
) -> RequiredLabels:
    """`stated` are the labels that the user gives to some node. Those are left as they are."""
    positions: dict[str, int] = {}
    for obj in manifests:
        open_labels = [label for label in schemas[obj["kind"]].levels(obj) if label not in (HOSTNAME, *stated)]
        if any(label not in levels.values() and not label.startswith(OWN) for label in open_labels):
            positions = _matched(key_of(obj), open_labels, levels) | positions
    wanted = [schemas[obj["kind"]].node_labels(obj) for obj in manifests]
    at = {label: position for position, label in enumerate(levels.values())} | positions
    # A flavor may choose among the domains that are there.
    settled = {
        name
        for labels in wanted
        for name, value in labels.items()
        if name in stated
        or name.startswith(OWN)
        or name == HOSTNAME
        or (name in at and any(path[at[name]] == value for path in paths))
    }
    unsettled = [{name: value for name, value in labels.items() if name not in settled} for labels in wanted]
    return RequiredLabels(positions, _pools(unsettled, paths))
