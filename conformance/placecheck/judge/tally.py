"""An expectation of several gangs at once, for where chance decides which of them wins."""

from collections import Counter
from collections.abc import Mapping

from placecheck.judge.wording import spell_state
from placecheck.model.mentions import listed_in
from placecheck.model.observation import Observation, State


def unmet_tally(after: Observation, subject: str, wanted: Mapping[State, int]) -> tuple[str, str] | None:
    """What was wanted and what was observed, unless exactly so many of the subject's gangs are in each state."""
    gangs = {name: after.gang(name) for name in listed_in(subject)}
    counts = Counter(gang.state for gang in gangs.values() if gang)
    if all(gangs.values()) and all(counts[state] == count for state, count in wanted.items()):
        return None
    spelled = "\n".join(f"exactly {count} {state}" for state, count in wanted.items())
    return spelled, "\n".join(f"{name}: {spell_state(gang)}" for name, gang in gangs.items())
