"""Every mistake of a scenario file. The parser stops at the first, so each is mended or cut out, and it reads again."""

import json
import re
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any

from placecheck.errors import FieldError, InputError, Location, OutOfTurnError, RequiredError, TakenError
from placecheck.scenario.plan import make_plans, read_scenario
from placecheck.scenario.steps import CLAIMS

MAX_ROUNDS = 100
# No cut takes a name away from these.
_FIXED_WORDS = ("field", "expectation", "level", "resource")
# The rest of a scenario means something else without these, so its errors would be none of the author's.
_FOUNDATIONS = (("cluster",), ("cluster", "levels"), ("manifests",), ("steps",), ("system",), ("version",))


class _Draft:
    """A scenario, less the mistakes that have been found in it."""

    def __init__(self, data: Any) -> None:
        # This also parts what aliases share.
        self.data = json.loads(json.dumps(data))
        self._written: dict[Location, str | int] = {}
        self._cut: list[Location] = []
        # Words of the parts that have lost something. What they named may be missing since.
        self._shaken: set[str] = set()
        self._step_is_gone = False

    def as_written(self, location: Location) -> Location:
        return tuple(self._written.get(location[: depth + 1], part) for depth, part in enumerate(location))

    def is_echo(self, error: FieldError) -> bool:
        """Whether the error may come only from what was cut out."""
        location = self._existing(error.location)
        if any(cut[: len(error.location)] == error.location for cut in self._cut):
            return True
        is_beside_a_cut = location != error.location and any(cut[:-1] == location for cut in self._cut)
        if is_beside_a_cut and not isinstance(error, RequiredError):
            return True
        if error.unknown and isinstance(error.unknown.wrong, str):
            name = error.unknown.wrong.lower()
            was_cut = bool({name, name.rpartition("-")[0]} & self._shaken)
            return was_cut and not error.unknown.what.startswith(_FIXED_WORDS)
        return self._step_is_gone and isinstance(error, TakenError | OutOfTurnError)

    def _at(self, location: Location) -> Any:
        value = self.data
        for part in location:
            if not isinstance(value, dict | list):
                raise KeyError(part)
            value = value[part]  # type: ignore[index]
        return value

    def _existing(self, location: Location) -> Location:
        try:
            self._at(location)
        except (LookupError, TypeError):
            return self._existing(location[:-1])
        return location

    def mend(self, error: FieldError) -> bool:
        """Take the spelling that the error suggests."""
        unknown, location = error.unknown, self._existing(error.location)
        if not unknown or not isinstance(unknown.wrong, str) or not unknown.suggested or not location:
            return False
        wrong, meant = unknown.wrong, unknown.suggested
        parent, last = self._at(location[:-1]), location[-1]
        # A key may be a job with its pod set.
        parts = str(last).split("/") if last != wrong else [wrong]
        renamed = "/".join(meant if part == wrong else part for part in parts)
        if isinstance(parent, dict) and renamed not in parent:
            items = [(renamed if name == last else name, value) for name, value in parent.items()]
            parent.clear()
            parent.update(items)
            self._written[(*location[:-1], renamed)] = last
        elif parent[last] == wrong:
            parent[last] = meant
        else:
            return False
        return True

    def cut(self, error: FieldError) -> bool:
        """False if too little would be left."""
        if error.location == ("name",) and isinstance(self.data, dict):
            self.data["name"] = "Unnamed"
            return True
        location = self._existing(error.location)
        in_step = location[:1] == ("steps",) and len(location) > 1
        # Taking an item out of a list would move those after it.
        while location and isinstance(location[-1], int) and not (in_step and len(location) == 2):
            location = location[:-1]
        if not location or location in _FOUNDATIONS or location[:2] == ("cluster", "levels"):
            return False
        is_unknown_field = error.unknown is not None and error.unknown.what == "field"
        if len(location) == 1 and is_unknown_field and isinstance(self._at(location), dict):
            # It may have been meant as any section.
            return False
        if not (in_step and location[2:3] and location[2] in CLAIMS):
            self._shaken |= set(re.findall(r"[\w.-]+", json.dumps(self._at(location[: 3 if in_step else 2])).lower()))
        if in_step and len(location) == 2:
            self.data["steps"][location[1]], self._step_is_gone = {"wait": 0}, True
        else:
            del self._at(location[:-1])[location[-1]]
        self._cut.append(location)
        return True


def mistakes_in(path: Path, systems: Collection[str] = ()) -> Iterator[str]:
    """Each with its file and line, in the order of the lines."""
    try:
        source, document, data, scenario_id = read_scenario(path)
        draft = _Draft(data)
    except InputError as error:
        yield str(error)
        return
    except RecursionError:
        yield f"{path}:1: nested too deeply"
        return
    found: list[FieldError] = []
    whole = False
    for _ in range(MAX_ROUNDS):
        try:
            make_plans(draft.data, scenario_id, path.parent, systems)
        except FieldError as error:
            echo = draft.is_echo(error)
            if not echo:
                found.append(FieldError(draft.as_written(error.location), error.problem))
            if (echo or not draft.mend(error)) and not draft.cut(error):
                break
        except RecursionError:
            found.append(FieldError((), "nested too deeply"))
            break
        else:
            whole = True
            break
    lines = {str(error): source.line_of(document, error.location) for error in found}
    for number, problem in enumerate(sorted(lines, key=lines.__getitem__), start=1):
        rest = "" if whole or number < len(lines) else " (the rest of the file was not checked)"
        yield f"{path}:{lines[problem]}: {problem}{rest}"
