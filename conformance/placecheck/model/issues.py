"""A known issue: one fault, by the builds that have it, the input that triggers it and what is then observed."""

import inspect
import shlex
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from pathlib import Path
from types import ModuleType
from typing import Any

from placecheck.kube.pods import Needs
from placecheck.model.build import Build
from placecheck.model.findings import Case, Finding, Symptom, Trait, Transition
from placecheck.model.observation import PodSet
from placecheck.model.versions import version_of


def command_for(issue_id: str) -> str:
    """What prints an issue's explanation."""
    return f"placecheck issues {shlex.quote(issue_id)}"


def words_of(*modules: ModuleType) -> dict[str, Any]:
    """The traits or symptoms that these modules define: each public function, under its name with dashes."""
    return {
        name.replace("_", "-"): test
        for module in modules
        for name, test in vars(module).items()
        if inspect.isfunction(test) and test.__module__ == module.__name__ and not name.startswith("_")
    }


@dataclass(frozen=True)
class Vocabulary:
    """The words that the known issues of one system may use."""

    traits: Mapping[str, Trait]
    symptoms: Mapping[str, Symptom]


@dataclass(frozen=True)
class Sign:
    """One way in which a fault shows, and the checks that then complain."""

    symptoms: Sequence[str]
    breaks: Sequence[str]
    # What the input needs for it, besides the traits of the issue.
    when: Sequence[str] = ()


@dataclass(frozen=True)
class KnownIssue:
    id: str
    title: str
    # Where to read about it: an address, or the command that prints its explanation.
    link: str
    system: str
    shows: Sequence[Sign]
    explanation: str = ""
    since: str | None = None
    # The first fixed release of each line that got the fix. Later lines are fixed, and earlier ones are not.
    fixed_in: Sequence[str] = ()
    # Releases on which the reproducers have been seen to fail, and so must.
    confirmed_on: Sequence[str] = ()
    # The releases on which it has been seen, if it is a race.
    race_seen_on: Sequence[str] = ()
    gates: Mapping[str, bool] = field(default_factory=dict)
    # Functions in which it panics, and recovers. What that leaves undone is judged like any other answer.
    panics_in: Sequence[str] = ()
    # The id of each scenario that shows it, with its file. A file of version 1 gives only the id.
    reproducers: Mapping[str, Path | None] = field(default_factory=dict)
    # The shape of input. All that is given must match.
    when: Sequence[str] = ()
    kind: Sequence[str] = ()
    # Patterns for a scenario's id, which only a file of version 1 can give.
    scenario: Sequence[str] = ()

    @property
    def is_race(self) -> bool:
        return bool(self.race_seen_on)

    def affects(self, build: Build) -> bool:
        """Whether the build may have it. One that does not know its version may be any release that is not fixed."""
        if build.part(self.system).system != self.system:
            return False
        version, fixes = build.version_of(self.system), sorted(map(version_of, self.fixed_in))
        is_fixed = any(version >= fix and (fix.line == version.line or fix == fixes[-1]) for fix in fixes)
        is_too_old = self.since is not None and version < version_of(self.since)
        seen_on = [version_of(each) for each in self.race_seen_on]
        # A development build keeps the races of the releases that it comes of, however it is stamped.
        is_unseen = self.is_race and (version not in seen_on if version.is_release else version < min(seen_on))
        has_gates = self.gates.items() <= build.gates.items()
        return has_gates and not (is_fixed or is_too_old or is_unseen)

    def is_confirmed_on(self, build: Build) -> bool:
        return any(build.version_of(self.system).is_exactly(version_of(each)) for each in self.confirmed_on)

    def excuses(self, finding: Finding, transition: Transition, scenario: str, words: Vocabulary) -> bool:
        """Whether the finding is this fault. If it is about a whole gang, one pod set must have all that is asked."""
        signs = [sign for sign in self.shows if finding.check in sign.breaks]
        if not signs or (self.scenario and not any(fnmatchcase(scenario, each) for each in self.scenario)):
            return False
        gang = transition.after.gangs.get(finding.gang) if finding.gang else None
        if gang is None and finding.gang and finding.check == "expect.refused":
            # What is refused in deleting a job is about the job as it was.
            gang = transition.before.gangs.get(finding.gang)
        if gang is None:
            return not self.when and not self.kind
        if self.kind and gang.key.kind not in self.kind:
            return False
        pod_sets = [each for each in gang.pod_sets if finding.pod_set in (None, each.name)]
        return any(
            all(words.traits[name](transition, gang, pod_set) for name in (*self.when, *sign.when))
            and all(words.symptoms[name](Case(finding, transition, gang, pod_set)) for name in sign.symptoms)
            for sign in signs
            for pod_set in pod_sets or [PodSet("", 0, Needs({}))]
        )
