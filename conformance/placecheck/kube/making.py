"""Objects that no scheduler sees. The jobs or pods that a controller makes of them are read in their place."""

from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass

from placecheck.kube.objects import Obj


@dataclass(frozen=True)
class Surroundings:
    """The rest of the input."""

    # The keys of the objects that have a schema, and those objects.
    keys: Container[object]
    objects: Sequence[Obj]
    # The others. Their shape is unchecked.
    others: Sequence[Obj]
    # Notes that one of the others has taken effect.
    heed: Callable[[Obj], None]


@dataclass(frozen=True)
class Made:
    objects: Sequence[Obj]
    # What the user must know to make sense of the answer.
    note: str | None = None


Maker = Callable[[Obj, Surroundings], Made | None]
"""It gets an unchecked object. It gives None if nothing that is made of that goes to a queue."""
