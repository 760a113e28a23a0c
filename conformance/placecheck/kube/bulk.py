"""A quick way to tell that many values have one shape: field by field, so that each distinct value is tried once.

`shapes.check` is the definition, and words the errors. This is tested against it.
"""

from itertools import chain, repeat
from typing import Any

from placecheck.kube.shapes import Shape, slip_among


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
