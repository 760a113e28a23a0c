"""Reading files of known issues. Version 1 says only which input triggers a fault; version 2 also how it shows."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator, Field

from placecheck.errors import FieldError, InputError
from placecheck.judge import symptoms, traits
from placecheck.judge.expectations import EXPECTATIONS
from placecheck.judge.rules import SHARED_RULES
from placecheck.kube.documents import plain_scalar, read_source
from placecheck.model.fields import OneOrMore, Section, Text, Texts, at, chosen, parse
from placecheck.model.issues import KnownIssue, Sign, Vocabulary, command_for, words_of
from placecheck.model.protocols import System
from placecheck.model.registry import of_all_systems, system_named
from placecheck.model.versions import version_of
from placecheck_scenarios import SUFFIX, SUFFIXES, SUITE

FORMAT_VERSION = 2
_SHARED = Vocabulary(words_of(traits), words_of(symptoms))


def vocabulary_of(system: System) -> Vocabulary:
    return Vocabulary({**_SHARED.traits, **system.traits}, {**_SHARED.symptoms, **system.symptoms})


def _release(version: str) -> str:
    if not version_of(version).is_release:
        raise ValueError(f"{version!r} is not a release such as v0.19.2")
    return version


ReleaseText = Annotated[str, AfterValidator(_release)]
Releases = OneOrMore[ReleaseText]
SomeTexts = Annotated[Texts, Field(min_length=1)]


class _Entry(Section):
    """The fields that both versions have."""

    id: Text
    title: str
    system: str = "kueue"
    since: ReleaseText | None = None
    fixed_in: Releases = Field(default_factory=list)
    confirmed_on: Releases = Field(default_factory=list)
    reproducer: Texts = Field(default_factory=list)
    when: Texts = Field(default_factory=list)
    kind: Texts = Field(default_factory=list)

    def checked_system(self) -> System:
        """Its system, which must know its traits and kinds."""
        with at("system"):
            system = system_named(self.system)
        _require("when", "trait", self.when, vocabulary_of(system).traits)
        _require("kind", "kind", self.kind, system.schemas)
        return system

    def issue(self, **rest: Any) -> KnownIssue:
        shared = {name: getattr(self, name) for name in _Entry.model_fields if name != "reproducer"}
        return KnownIssue(**shared, **rest)


class _FirstEntry(_Entry):
    link: str
    breaks: SomeTexts
    scenario: Texts = Field(default_factory=list)


class _Sign(Section):
    symptoms: SomeTexts
    breaks: SomeTexts
    when: Texts = Field(default_factory=list)


class _Race(Section):
    seen_on: Annotated[Releases, Field(min_length=1)]


class _SecondEntry(_Entry):
    link: str = ""
    explanation: str = ""
    gates: dict[str, bool] = Field(default_factory=dict)
    race: _Race | None = None
    panics_in: OneOrMore[Annotated[str, Field(min_length=1)]] = Field(default_factory=list)
    shows: Annotated[OneOrMore[_Sign], Field(min_length=1)]


class _File(Section):
    version: int
    issues: list[Any] = Field(default_factory=list)
    retire: Texts = Field(default_factory=list)


@dataclass(frozen=True)
class IssueFile:
    issues: Sequence[KnownIssue]
    # The ids of the shipped issues that are to excuse nothing.
    retired: Sequence[str]


def _require(field: str, what: str, names: Iterable[str], known: Collection[str]) -> None:
    for name in names:
        chosen(what, name, known, field)


def _checks_of(system: System, own_expectations: Iterable[str]) -> list[str]:
    rules = [rule.name for rule in (*SHARED_RULES, *system.rules)]
    return [*rules, "agreement", *(f"expect.{each}" for each in (*EXPECTATIONS, *own_expectations))]


def _of_version_1(given: Any) -> KnownIssue:
    entry: _FirstEntry = parse(_FirstEntry, given)
    # In this version an entry may name the expectations of another system.
    _require("breaks", "check", entry.breaks, _checks_of(entry.checked_system(), of_all_systems("expectations")))
    if not (entry.when or entry.kind or entry.scenario):
        raise FieldError((), "say which input triggers it, with `when`, `kind` or `scenario`")
    return entry.issue(
        link=entry.link,
        shows=[Sign((), entry.breaks)],
        reproducers=dict.fromkeys(entry.reproducer),
        scenario=entry.scenario,
    )


@cache
def shipped_files() -> dict[str, Path]:
    return {path.name.removesuffix(SUFFIX): path for path in SUITE.rglob(f"*{SUFFIX}")}


def _reproducer(name: str, folder: Path) -> tuple[str, Path]:
    """The id and the file of a scenario that is given by its path, or else by its id in the shipped suite."""
    if not name.endswith(SUFFIXES):
        _require("reproducer", "shipped scenario", [name], shipped_files())
        return name, shipped_files()[name]
    if not (folder / name).is_file():
        raise FieldError(("reproducer",), f"there is no file {folder / name}")
    return Path(name).stem.removesuffix(".scenario"), folder / name


def _of_version_2(given: Any, folder: Path) -> KnownIssue:
    for field, advice in (("breaks", "move it into `shows`"), ("scenario", "describe the input with `when`")):
        if isinstance(given, dict) and field in given:
            raise FieldError((field,), f"only version 1 has this field; {advice}")
    entry: _SecondEntry = parse(_SecondEntry, given)
    system = entry.checked_system()
    words = vocabulary_of(system)
    for index, sign in enumerate(entry.shows):
        with at("shows", index):
            _require("symptoms", "symptom", sign.symptoms, words.symptoms)
            _require("breaks", "check", sign.breaks, _checks_of(system, system.expectations))
            _require("when", "trait", sign.when, words.traits)
    if not (entry.when or entry.kind):
        raise FieldError((), "say which input triggers it, with `when` or `kind`")
    if not (entry.link or entry.explanation):
        raise FieldError((), "give a `link` or an `explanation`")
    if entry.race and (entry.reproducer or entry.confirmed_on):
        raise FieldError(("race",), "a race need not show, so it has neither `reproducer` nor `confirmedOn`")
    return entry.issue(
        link=entry.link or command_for(entry.id),
        explanation=entry.explanation,
        gates=entry.gates,
        panics_in=entry.panics_in,
        race_seen_on=entry.race.seen_on if entry.race else (),
        shows=[Sign(each.symptoms, each.breaks, each.when) for each in entry.shows],
        reproducers=dict(_reproducer(name, folder) for name in entry.reproducer),
    )


def _content(document: Any, folder: Path, shipped: Collection[str]) -> IssueFile:
    content: _File = parse(_File, document)
    if not 1 <= content.version <= FORMAT_VERSION:
        raise FieldError(("version",), f"this placecheck reads known issues up to version {FORMAT_VERSION}; upgrade it")
    if content.retire and content.version == 1:
        raise FieldError(("retire",), "this needs `version: 2`")
    if "issues" not in document and not content.retire:
        raise FieldError(("issues",), "this field is required")
    _require("retire", "shipped known issue", content.retire, shipped)
    issues: dict[str, KnownIssue] = {}
    for index, given in enumerate(content.issues):
        with at("issues", index):
            issue = _of_version_1(given) if content.version == 1 else _of_version_2(given, folder)
            if issues.setdefault(issue.id, issue) is not issue:
                raise FieldError(("id",), f"{issue.id!r} is used twice")
    return IssueFile(list(issues.values()), content.retire)


def read_issue_file(path: Path, shipped: Collection[str] = ()) -> IssueFile:
    """`shipped` are the ids that it may retire. The file of a system has none."""
    source = read_source(path)
    documents = [(index, each) for index, each in enumerate(source.documents(plain_scalar)) if each is not None]
    if len(documents) != 1:
        raise InputError(f"{path}: a file of known issues holds exactly one YAML document, not {len(documents)}")
    ((index, document),) = documents
    with source.blamed(index):
        return _content(document, path.parent, shipped)
