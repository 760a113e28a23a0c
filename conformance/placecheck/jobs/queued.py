"""Telling a job from the many objects of its kind that are no business of a queue's."""

from collections.abc import Container, Iterable
from typing import Any

from placecheck.jobs.podgroup import QUEUE_NAME
from placecheck.kube.objects import Key, dig, outermost


def names_a_queue(holder: Any) -> bool:
    """Of an object or a template whose shape nobody need have checked."""
    return bool(dig(holder, "metadata", "labels", QUEUE_NAME))


def mentions_a_queue(data: Any) -> bool:
    """Whether the queue's label is set at any depth, under `labels`, `podLabels` or the like, but not in a selector."""

    def sets_it(part: Any) -> bool:
        fields = part.items() if isinstance(part, dict) else ()
        return any(name != "matchLabels" and dig(value, QUEUE_NAME) is not None for name, value in fields)

    return any(outermost(data, sets_it))


def is_queued(holders: Iterable[Any], namespace: str | None, earlier: Container[object]) -> bool:
    """Whether one of these names a queue, or the `earlier` objects give their namespace a default one."""
    return any(map(names_a_queue, holders)) or Key("LocalQueue", namespace or "default", "default") in earlier
