"""Placements and ranks as short text, for the two sides of a finding."""

from collections.abc import Iterable, Mapping, Sequence

from placecheck.model.observation import Gang, Values

MAX_NAMED = 6


def spell_counts(counts: Mapping[Values, int] | Iterable[tuple[Values, int]]) -> str:
    pairs = counts.items() if isinstance(counts, Mapping) else counts
    return "\n".join(f"{'/'.join(values)}: {count}" for values, count in pairs) or "nothing"


def spell_ranks(ranks: Mapping[int, Values | None]) -> str:
    return "\n".join(f"rank {rank}: {'/'.join(leaf) if leaf else 'not sent'}" for rank, leaf in sorted(ranks.items()))


def spell_state(gang: Gang | None) -> str:
    if gang is None:
        return "no such gang"
    reasons = dict.fromkeys(reason.message for reason in gang.reasons if reason.cause or not gang.pod_sets)
    return "\n".join([gang.state.value, *reasons])


def plural(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def some(names: Sequence[object], limit: int = MAX_NAMED) -> str:
    return ", ".join(map(str, names[:limit])) + (f" and {len(names) - limit} more" if len(names) > limit else "")


def spell_layout(layout: Mapping[str, Mapping[str, int]]) -> str:
    return "\n".join(f"{name} on {node}: {count}" for name, nodes in layout.items() for node, count in nodes.items())
