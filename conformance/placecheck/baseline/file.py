"""The baseline's file. It is sorted and has one fact a line, so that a pull request shows what is being accepted."""

import fcntl
import os
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any, NamedTuple

from pydantic import AfterValidator, Field

from placecheck.errors import FieldError, InputError
from placecheck.files import Format, Output
from placecheck.kube.documents import plain_scalar, read_source
from placecheck.kube.writing import yaml_lines
from placecheck.model.fields import Section, at, parse

FORMAT = "placecheck-baseline"
FORMAT_VERSION = 1
_PREFACE = "# What this project accepts of its build. `placecheck run --update-baseline` writes it."


class Moment(NamedTuple):
    """One job after one step."""

    step: int
    job: str

    def __str__(self) -> str:
        return f"step {self.step}, {self.job}"

    @classmethod
    def read(cls, text: str) -> "Moment":
        form = re.fullmatch(r"step ([0-9]{1,9}), (.+)", text)
        if form is None:
            raise ValueError(f"expected a step and a job, as in 'step 1, Job train', not {text!r}")
        return cls(int(form[1]), form[2])


class Entry(Section):
    """What is accepted of one scenario. Without an entry, it must pass with the reference's answers."""

    # Why, for the reader. Only that it is unsupported counts.
    unsupported: str | None = None
    known_issues: list[str] = Field(default_factory=list)
    # By moment: each answer that is not the reference's, or of which the reference has nothing to say.
    answers: dict[Annotated[str, AfterValidator(lambda text: str(Moment.read(text)))], str] = Field(
        default_factory=dict
    )
    # The first step whose answer was seen to differ between runs. No answer is pinned from there on.
    varies_from_step: Annotated[int, Field(ge=0)] | None = None
    # Known issues and losses that chance brings in some runs. They may show, and need not.
    sometimes: list[str] = Field(default_factory=list)

    def as_data(self) -> dict[str, Any]:
        return self.model_dump(by_alias=True, exclude_defaults=True)


Entries = Mapping[tuple[str, str], Entry]
"""By system and scenario."""


class _File(Section):
    format: str
    version: int
    scenarios: dict[str, dict[str, Entry]] | None = None


def read_baseline(path: Path) -> Entries:
    source = read_source(path)
    documents = [(index, each) for index, each in enumerate(source.documents(plain_scalar)) if each is not None]
    index, data = documents[0] if len(documents) == 1 else (0, None)
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise InputError(f"{path}: not a baseline; --update-baseline writes one where there is no file yet")
    with source.blamed(index):
        with at("version"):
            if parse(int, data.get("version", FORMAT_VERSION)) != FORMAT_VERSION:
                raise FieldError((), f"this placecheck reads baselines of version {FORMAT_VERSION}; upgrade it")
        content: _File = parse(_File, data)
    systems = content.scenarios or {}
    return {(system, scenario): entry for system, entries in systems.items() for scenario, entry in entries.items()}


def read_if_any(path: Path) -> Entries:
    """For an update, which may be the first."""
    return read_baseline(path) if path.is_file() and path.stat().st_size else {}


def baseline_output(path: Path) -> Output:
    def is_baseline(existing: Path) -> bool:
        """What is wrong with one that is damaged says more than a refusal to overwrite it."""
        read_baseline(existing)
        return True

    return Output(path, Format("a baseline", is_baseline))


def baseline_text(entries: Entries) -> str:
    systems: dict[str, dict[str, Any]] = {}
    for (system, scenario), entry in sorted(entries.items(), key=lambda item: item[0]):
        if data := entry.as_data():
            systems.setdefault(system, {})[scenario] = data
    return f"{_PREFACE}\n" + yaml_lines({"format": FORMAT, "version": FORMAT_VERSION, "scenarios": systems})


@contextmanager
def _alone_in(folder: Path) -> Iterator[None]:
    """The folder is locked, because the file is replaced, and a lock file would be left in the user's repository."""
    folder.mkdir(parents=True, exist_ok=True)
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield
    finally:
        os.close(descriptor)


def update_baseline(path: Path, changed: Entries) -> None:
    """Replace these entries and keep all others, also those that another shard has written meanwhile."""
    with _alone_in(path.resolve().parent):
        baseline_output(path).write(baseline_text({**read_if_any(path), **changed}).encode())
