"""The folder of a fuzzing run. Several processes may share it, and every file is replaced whole."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar

from filelock import FileLock, Timeout
from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_serializer, field_validator
from pydantic.alias_generators import to_camel

from placecheck.errors import InputError, dotted
from placecheck.files import Output
from placecheck.formats import FUZZ_STATE
from placecheck.fuzz.edits import EDITS
from placecheck.fuzz.shrink import Progress
from placecheck.fuzz.symptoms import Symptom
from placecheck.kube import shapes
from placecheck.kube.documents import plain_scalar, read_source
from placecheck.kube.objects import Obj, dig

# It becomes part of a path.
FileName = Annotated[str, Field(pattern=r"^\w[\w.-]*$", max_length=100)]


def _several(value: Any) -> None:
    if not isinstance(value, list | dict):
        shapes.check(value, list)


# What is read of a saved scenario before it is spelled out.
_SCENARIO = {"steps!": [{"addNode": _several}], "cluster": {"nodes": _several}}


class Status(StrEnum):
    # It has failed once.
    SAVED = "saved"
    FLAKY = "flaky"
    SHRINKING = "shrinking"
    SHRUNK = "shrunk"
    # It has the symptom of a finding that is shrunk already.
    DUPLICATE = "duplicate"


class Stored(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, populate_by_name=True, extra="forbid")
    version: Literal[1] = 1


class Failure(Stored):
    id: FileName
    # The target, system and version, and then the stream, round and case.
    build: str
    origin: str
    status: Status = Status.SAVED
    symptom: Symptom
    duplicate_of: FileName | None = None
    # How often it failed when it was last repeated, and in how many runs.
    repeats: tuple[int, int] = (1, 1)
    original: Obj
    progress: Progress

    @field_validator("progress")
    @classmethod
    def _can_go_on(cls, progress: Progress) -> Progress:
        shapes.check({"scenario": progress.scenario}, {"scenario": _SCENARIO})
        if not 0 <= progress.edit < len(EDITS) or not 0 <= progress.turned_down < 2**31:
            raise ValueError("there is no such edit")
        return progress

    @field_serializer("symptom")
    def _sorted(self, symptom: Symptom) -> Obj:
        return {"check": symptom.check, "traits": sorted(symptom.traits)}


class Tally(Stored):
    """How far one stream of cases has got."""

    stream: FileName
    build: str = ""
    round: int = Field(default=0, ge=0)
    case: int = Field(default=0, ge=0)
    seconds: float = Field(default=0, ge=0, allow_inf_nan=False)
    cases: int = 0
    decisions: int = 0
    # Those of the decisions that were also compared with the reference's.
    compared: int = 0
    # Cases by their known issue, by the finding that they showed, and by what else kept them from a full verdict.
    known: Counter[str] = Field(default_factory=Counter)
    met: Counter[str] = Field(default_factory=Counter)
    notes: Counter[str] = Field(default_factory=Counter)


S = TypeVar("S", bound=Stored)


def _read(path: Path, model: type[S]) -> S:
    documents = read_source(path).documents(plain_scalar)
    try:
        return model.model_validate(dig(documents, 0))
    except ValidationError as error:
        first = error.errors()[0]
        newer = first["loc"] == ("version",) and isinstance(first["input"], int) and first["input"] > 1
        problem = "written by a newer placecheck; upgrade it" if newer else first["msg"].removeprefix("Value error, ")
        raise InputError(f"{path}: {': '.join(filter(None, (dotted(first['loc']), problem)))}") from None


class Store:
    def __init__(self, root: Path) -> None:
        self.root = root
        self._state = root / "state"
        self._failures: dict[Path, tuple[int, Failure]] = {}
        try:
            (self._state / "locks").mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(f"cannot create {root}: {error.strerror}") from None

    @contextmanager
    def claim(self, name: str) -> Iterator[bool]:
        """False if another process is at it. A claim ends with its process, however that ends."""
        try:
            held = FileLock(self._state / "locks" / name, timeout=0).acquire()
        except Timeout:
            yield False
        else:
            with held:
                yield True

    def failures(self) -> list[Failure]:
        for path in self._state.glob("failure-*.json"):
            written = path.stat().st_ino ^ path.stat().st_mtime_ns
            if path not in self._failures or self._failures[path][0] != written:
                self._failures[path] = written, _read(path, Failure)
        return [failure for _, (_, failure) in sorted(self._failures.items())]

    def tallies(self) -> list[Tally]:
        return [_read(path, Tally) for path in sorted(self._state.glob("stream-*.json"))]

    def tally(self, stream: str) -> Tally:
        return next((each for each in self.tallies() if each.stream == stream), Tally(stream=stream))

    def save(self, item: Failure | Tally) -> None:
        name = f"failure-{item.id}" if isinstance(item, Failure) else f"stream-{item.stream}"
        Output(self._state / f"{name}.json", FUZZ_STATE).write(item.model_dump_json(by_alias=True).encode())

    def folder(self, failure: Failure) -> Path:
        """Where people look for it."""
        if failure.status is Status.DUPLICATE:
            return self.root / "duplicates" / str(failure.duplicate_of) / failure.id
        return self.root / ("flaky" if failure.status is Status.FLAKY else "findings") / failure.id
