"""A label without a value, as a chart renders one that was left unset. `kubectl apply` leaves it out."""

from typing import Any

from placecheck.errors import FieldError
from placecheck.kube.objects import Obj, dig

_MAPS_OF_TEXT = ("labels", "annotations", "nodeSelector", "matchLabels", "nodeLabels")


def _drop(data: Any) -> None:
    """At any depth."""
    if isinstance(data, list):
        for item in data:
            _drop(item)
    elif isinstance(data, dict):
        for field, value in data.items():
            if field not in _MAPS_OF_TEXT or not isinstance(value, dict):
                _drop(value)
            elif None in value.values():
                data[field] = {key: text for key, text in value.items() if text is not None}


def drop_blanks(obj: Obj) -> None:
    """Not among the object's own annotations, of which kubectl 1.34 would then apply none."""
    annotations = dig(obj, "metadata", "annotations")
    for key in annotations if isinstance(annotations, dict) else ():
        if annotations[key] is None:
            problem = 'has no value, so `kubectl apply` would lose every annotation; write ""'
            raise FieldError(("metadata", "annotations", key), problem)
    _drop(obj)
