"""Many edits of one text, which are all made at once."""

import random

import pytest
import yaml

from placecheck.authoring.splice import Splicer


def _mapping(draw, depth):
    names = draw.sample("abcde", draw.randint(1, 4))
    return {name: _mapping(draw, depth - 1) if depth and draw.random() < 0.6 else draw.randint(0, 9) for name in names}


def _edited(draw, old):
    new = {}
    for name, value in old.items():
        if isinstance(value, dict) and draw.random() < 0.6:
            new[name] = _edited(draw, value)
        elif draw.random() < 0.6:
            new[name] = draw.choice([value, 10, {"z": [1]}])
    return new | dict.fromkeys(draw.sample("vwx", draw.randint(0 if new else 1, 2)), 11)


@pytest.mark.parametrize("flow", [True, False, None])
def test_the_text_comes_to_hold_the_new_data(flow):
    draw = random.Random(0)
    for _ in range(60):
        old = [{"wait": 1, "heuristic": _mapping(draw, 2)} for _ in range(3)]
        new = [step | {"heuristic": _edited(draw, step["heuristic"])} for step in old]
        splicer = Splicer(yaml.safe_dump({"steps": old}, default_flow_style=flow, sort_keys=False), 0)
        for index in range(3):
            splicer.change(("steps", index), old[index], new[index])
        assert yaml.safe_load(splicer.spliced()) == {"steps": new}
