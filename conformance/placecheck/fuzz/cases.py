"""The endless, seeded stream of scenarios. It comes in rounds, each with one setting of the gates."""

import random
from collections.abc import Sequence

from placecheck.kube.objects import Obj
from placecheck.scenario.plan import DEFAULT_SYSTEM
from placecheck.strategies._scenarios import generator_of


def round_of(stream: str, number: int, system: str = DEFAULT_SYSTEM) -> Sequence[Obj]:
    return generator_of(system).round_of(random.Random(f"{stream}/{number}"), number)
