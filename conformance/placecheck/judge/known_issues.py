"""Faults that are known already. Each excuses one kind of finding, on one shape of input, in certain versions."""

from collections.abc import Mapping, Sequence
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field

from placecheck.errors import FieldError, InputError, unknown
from placecheck.judge.expectations import EXPECTATIONS
from placecheck.judge.rules import SHARED_RULES
from placecheck.judge.traits import SHARED_TRAITS
from placecheck.kube.documents import plain_scalar, read_source
from placecheck.kube.pods import Needs
from placecheck.model.build import Build
from placecheck.model.fields import Section, Text, Texts, at, listed, parse
from placecheck.model.findings import Finding, Transition
from placecheck.model.observation import PodSet
from placecheck.model.protocols import System, Trait
from placecheck.model.registry import system_named
from placecheck.model.versions import version_of

FORMAT_VERSION = 1


def _release(version: str) -> str:
    if not version_of(version).is_release:
        raise ValueError(f"{version!r} is not a release such as v0.19.2")
    return version


ReleaseText = Annotated[str, AfterValidator(_release)]
Releases = Annotated[list[ReleaseText], BeforeValidator(listed)]


class KnownIssue(Section):
    id: Text
    title: str
    link: str
    system: str = "kueue"
    since: ReleaseText | None = None
    # The first fixed release of each line that got the fix. Later lines are fixed, and earlier ones are not.
    fixed_in: Releases = Field(default_factory=list)
    # Releases on which the reproducer has been seen to fail, and so must.
    confirmed_on: Releases = Field(default_factory=list)
    reproducer: Texts = Field(default_factory=list)
    breaks: Annotated[Texts, Field(min_length=1)]
    # The shape of input. All that is given must match.
    when: Texts = Field(default_factory=list)
    kind: Texts = Field(default_factory=list)
    scenario: Texts = Field(default_factory=list)

    def affects(self, build: Build) -> bool:
        if build.part(self.system).system != self.system:
            return False
        version, fixes = build.version_of(self.system), sorted(map(version_of, self.fixed_in))
        fixed = any(version >= fix and (fix.line == version.line or fix == fixes[-1]) for fix in fixes)
        return not fixed and (self.since is None or version >= version_of(self.since))

    def is_confirmed_on(self, build: Build) -> bool:
        return any(build.version_of(self.system).is_exactly(version_of(each)) for each in self.confirmed_on)

    def excuses(self, finding: Finding, transition: Transition, scenario: str, traits: Mapping[str, Trait]) -> bool:
        gang = transition.after.gangs.get(finding.gang) if finding.gang else None
        if finding.check not in self.breaks or (
            self.scenario and not any(fnmatchcase(scenario, each) for each in self.scenario)
        ):
            return False
        if gang is None:
            return not self.when and not self.kind
        pod_sets = [each for each in gang.pod_sets if finding.pod_set in (None, each.name)] or [
            PodSet("", 0, Needs({}))
        ]
        matches = any(all(traits[name](transition, gang, each) for name in self.when) for each in pod_sets)
        return matches and (not self.kind or gang.key.kind in self.kind)


class _File(Section):
    version: int
    issues: list[Any]


def traits_of(system: System) -> dict[str, Trait]:
    return {**SHARED_TRAITS, **system.traits}


def _check_names(issue: KnownIssue) -> None:
    with at("system"):
        system = system_named(issue.system)
    checks = [
        *(rule.name for rule in (*SHARED_RULES, *system.rules)),
        "agreement",
        *(f"expect.{each}" for each in EXPECTATIONS),
    ]
    for field, what, names, known in (
        ("breaks", "check", issue.breaks, checks),
        ("when", "trait", issue.when, list(traits_of(system))),
        ("kind", "kind", issue.kind, list(system.schemas)),
    ):
        for name in names:
            if name not in known:
                raise FieldError((field,), unknown(what, name, known))
    if not (issue.when or issue.kind or issue.scenario):
        raise FieldError((), "say which input triggers it, with `when`, `kind` or `scenario`")


def read_known_issues(path: Path) -> Sequence[KnownIssue]:
    source = read_source(path)
    documents = [(index, each) for index, each in enumerate(source.documents(plain_scalar)) if each is not None]
    if len(documents) != 1:
        raise InputError(f"{path}: a file of known issues holds exactly one YAML document, not {len(documents)}")
    try:
        content: _File = parse(_File, documents[0][1])
        if content.version != FORMAT_VERSION:
            raise FieldError(
                ("version",), f"this placecheck reads known issues of version {FORMAT_VERSION}; upgrade it"
            )
        issues: list[KnownIssue] = []
        for index, given in enumerate(content.issues):
            with at("issues", index):
                issues.append(parse(KnownIssue, given))
                _check_names(issues[-1])
                if any(other.id == issues[-1].id for other in issues[:-1]):
                    raise FieldError(("id",), f"{issues[-1].id!r} is used twice")
    except FieldError as error:
        raise source.blame(error, documents[0][0]) from None
    return issues
