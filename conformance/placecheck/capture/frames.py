"""A cluster over time, as a series of changes, and those changes with only what may be kept."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from placecheck.capture.casts import Cast
from placecheck.capture.names import Names
from placecheck.capture.sieve import AllowList, Sieve
from placecheck.kube.objects import Key, Obj, Objects, key_of, labels_of
from placecheck.model.protocols import PROBE_LABEL

_MARKS = ("labels", "annotations")


@dataclass(frozen=True)
class Frame:
    """The whole cluster at one time."""

    objects: Objects
    # Seconds since the first.
    at: float = 0.0
    # Whether it then stayed so for long enough that the scheduler had nothing left to do.
    settled: bool = False


class Sifter:
    """Passes one cluster through the allow-lists again and again. An object that it has met is not sifted twice."""

    def __init__(self, kinds: Mapping[str, AllowList], sieve: Sieve) -> None:
        self._kinds, self._sieve = kinds, sieve
        self._known: dict[Key, tuple[Obj, Obj | None]] = {}

    def _sifted(self, obj: Obj) -> Obj | None:
        if PROBE_LABEL in labels_of(obj):
            return None
        self._sieve.namespace = key_of(obj).namespace
        kept = self._sieve(obj, self._kinds[obj["kind"]])
        if kept is None:
            return None
        kept["metadata"] = {name: value for name, value in kept["metadata"].items() if value or name not in _MARKS}
        return {"apiVersion": obj["apiVersion"], "kind": obj["kind"], **kept}

    def __call__(self, objects: Objects) -> Objects:
        known = {}
        for obj in (obj for kind in self._kinds for obj in objects.of(kind)):
            met = self._known.get(key_of(obj))
            known[key_of(obj)] = met if met and met[0] is obj else (obj, self._sifted(obj))
        self._known = known
        return Objects(kept for _, kept in known.values() if kept)


def sifted(
    frames: Sequence[Frame], config: Obj, cast: Cast, scheduler: str, *, rename: bool
) -> tuple[list[Frame], Obj]:
    """The frames and the system's configuration, which may name their objects.

    The first pass finds the labels that matter, the second the names, and the third gives what stands for them.
    """

    def through(sieve: Sieve) -> tuple[list[Frame], Obj]:
        sifter = Sifter(cast.kinds, sieve)
        return [replace(frame, objects=sifter(frame.objects)) for frame in frames], sieve(config, cast.config)

    first = Sieve(scheduler=scheduler)
    through(first)
    sieve = replace(first, names=Names())
    through(sieve)
    sieve.names.decide(replace=rename)
    return through(sieve)
