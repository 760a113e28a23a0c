"""A quick way to tell that many values have one shape: field by field, so that each distinct value is tried once.

`shapes.check` and `validity.to_metadata` are the definitions, and word the errors. This is tested against them.
"""

import re
from itertools import chain, filterfalse, repeat
from typing import Any

from placecheck.kube.objects import Obj
from placecheck.kube.selectors import is_label_name, is_label_value, is_object_name
from placecheck.kube.shapes import Shape, slip_among

# Such a text is valid both as a name and as a label's value.
_ORDINARY = re.compile(r"[a-z0-9][-a-z0-9]{0,62}(?<!-)")


def all_fit(values: list[Any], shape: Shape) -> bool:
    """Whether `shapes.check(value, shape, spelling=True)` would pass for each. It too removes null fields."""
    if not values:
        return True
    types = set(map(type, values))
    if isinstance(shape, type):
        return types == {shape}
    if isinstance(shape, set):
        return types == {str} and shape.issuperset(values)
    if isinstance(shape, list):
        return types == {list} and all_fit(list(chain.from_iterable(values)), shape[0])
    if isinstance(shape, dict):
        return types == {dict} and _fields_fit(values, shape)
    distinct = set(values) if types in ({str}, {int}, {str, int}) else values
    try:
        for value in distinct:
            shape(value)
    except ValueError:
        return False
    return True


def all_are_well_named(nodes: list[Obj]) -> bool:
    """Whether `validity.to_metadata` would object to none of these Nodes, which have their shape."""
    metadata = [obj["metadata"] for obj in nodes]
    labels = [each.get("labels") or {} for each in metadata]
    annotations = set(chain.from_iterable(each.get("annotations") or () for each in metadata))
    names, values = {each["name"] for each in metadata}, set(chain.from_iterable(map(dict.values, labels)))
    unusual = set(filterfalse(_ORDINARY.fullmatch, names | values))
    return (
        not any("namespace" in each for each in metadata)
        and all(map(is_object_name, unusual & names))
        and all(map(is_label_name, set(chain.from_iterable(labels))))
        and all(map(is_label_value, unusual & values))
        and all(is_label_name(key.lower()) for key in annotations)
    )


def _fields_fit(mappings: list[dict[str, Any]], shape: dict[str, Shape]) -> bool:
    if "*" in shape:
        return all_fit(list(chain.from_iterable(map(dict.values, mappings))), shape["*"])
    layouts = set(map(tuple, mappings))
    if any(slip_among(layout, tuple(shape)) for layout in layouts):
        return False
    written = set(chain.from_iterable(layouts))
    for field, inner in shape.items():
        name = field.rstrip("!")
        values = list(map(dict.get, mappings, repeat(name))) if name in written else [None]
        if None in values:
            if name != field:
                return False
            values = [value for value in values if value is not None]
            if name in written:
                for mapping in mappings:
                    if name in mapping and mapping[name] is None:
                        del mapping[name]
        if not all_fit(values, inner):
            return False
    return True
