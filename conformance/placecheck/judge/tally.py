"""An expectation of several gangs at once, for where chance decides which of them wins."""

from collections import Counter

from placecheck.judge.wording import spell_state
from placecheck.model.findings import Finding
from placecheck.model.mentions import listed_in
from placecheck.model.observation import Observation
from placecheck.model.steps import Expectation


def unmet_tally(after: Observation, expectation: Expectation) -> Finding | None:
    """Unless exactly so many of the listed gangs are in each state, a finding. It is entered under the first."""
    gangs = {name: after.gang(name) for name in listed_in(expectation.gang)}
    found = [gang for gang in gangs.values() if gang]
    counts = Counter(gang.state for gang in found)
    if len(found) == len(gangs) and all(counts[state] == count for state, count in expectation.wanted.items()):
        return None
    return Finding(
        f"{expectation.gang} are not as expected",
        found[0].key if found else None,
        wanted="\n".join(f"exactly {count} {state}" for state, count in expectation.wanted.items()),
        observed="\n".join(f"{name}: {spell_state(gang)}" for name, gang in gangs.items()),
        check="expect.exactly",
    )
