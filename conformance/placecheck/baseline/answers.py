"""A build's answers as lines of a baseline. They leave out what varies by itself, such as wording and timing."""

import hashlib
from collections.abc import Iterator

from placecheck.judge.standing import Part, standing_of
from placecheck.judge.wording import plural
from placecheck.model.observation import Observation

ABSENT = "absent"
# A longer line is cut, and ends in a digest of the whole.
MAX_LENGTH = 240


def shortened(line: str) -> str:
    if len(line) <= MAX_LENGTH:
        return line
    return f"{line[:MAX_LENGTH].rstrip()} ... ({hashlib.sha256(line.encode()).hexdigest()[:12]})"


def _words(part: Part) -> Iterator[str]:
    yield plural(part.count, "pod")
    flavors = set(part.flavors.values())
    if len(flavors) > 1:
        yield f"in {' '.join(f'{resource}={flavor}' for resource, flavor in sorted(part.flavors.items()))}"
    elif flavors:
        yield f"in {flavors.pop()}"
    if part.placement is not None:
        counts = (count for _, count in part.placement.domains)
        leaves = [f"{'/'.join(path)}={count}" for path, count in zip(part.paths, counts, strict=True)]
        yield f"on {' '.join(leaves) or 'nothing'}"
    if part.gated:
        yield f"({part.gated} gated)"
    if part.unbound:
        yield f"({part.unbound} unbound)"


def answers_in(observation: Observation) -> dict[str, str]:
    """For each job: its state, its evictions, and the leaves of its pod sets in the order of the slots."""
    answers = {}
    for key, gang in observation.gangs.items():
        standing = standing_of(observation, gang)
        facts = [standing.state.value]
        facts += [f"{reason} {plural(count, 'time')}" for reason, count in sorted(gang.evictions.items())]
        for part in standing.parts:
            # The roles of a pod group are named by a hash, which may differ from build to build.
            named = len(standing.parts) > 1 and key.kind != "Pod"
            facts.append(" ".join([f"{part.name} has", *_words(part)] if named else _words(part)))
        answers[str(key)] = ", ".join(facts)
    return answers
