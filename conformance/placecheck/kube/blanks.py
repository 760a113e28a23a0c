"""A label without a value, as a chart renders one that was left unset. kubectl takes it."""

from typing import Any

from placecheck.kube.objects import Obj, is_custom

_MAPS_OF_TEXT = ("labels", "annotations", "nodeSelector", "matchLabels", "nodeLabels")


def _fill(data: Any, *, keeps_blanks: bool) -> None:
    if isinstance(data, list):
        for item in data:
            _fill(item, keeps_blanks=keeps_blanks)
    elif isinstance(data, dict):
        for field, value in data.items():
            if field not in _MAPS_OF_TEXT or not isinstance(value, dict):
                _fill(value, keeps_blanks=keeps_blanks)
            elif None in value.values():
                kept = (key for key, text in value.items() if keeps_blanks or text is not None)
                data[field] = {key: "" if value[key] is None else value[key] for key in kept}


def fill_blanks(obj: Obj) -> None:
    """The API server reads it as empty text. In the body of a custom object it drops it instead."""
    _fill(obj.get("metadata"), keeps_blanks=True)
    _fill(obj.get("spec"), keeps_blanks=not is_custom(obj))
