"""A scenario's `needs`: features that a build must have or must lack, and the versions that it may be of."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Annotated, Any

from placecheck.errors import FieldError
from placecheck.model.build import parts_of
from placecheck.model.fields import Section, Text, WrittenAs, at, chosen, parse
from placecheck.model.language import one_of
from placecheck.model.protocols import System
from placecheck.model.registry import all_systems, system_named, system_names
from placecheck.model.steps import Plan
from placecheck.model.versions import VersionRange, stated_version, version_of


def _features_form() -> Any:
    return one_of(sorted({feature for system in all_systems() for feature in system.all_features}))


def _programs_form() -> Any:
    """The systems that are not made of others."""
    return one_of(name for name in system_names() if parts_of(name) == [name])


class WithoutSection(Section):
    without: Annotated[Text, WrittenAs(_features_form)]


class VersionsSection(Section):
    since: Text | None = None
    before: Text | None = None
    system: Annotated[Text | None, WrittenAs(_programs_form)] = None


Need = Annotated[Any, WrittenAs(lambda: _features_form() | WithoutSection | VersionsSection)]


@dataclass
class Needs:
    features: set[str] = field(default_factory=set)
    without: set[str] = field(default_factory=set)
    versions: list[VersionRange] = field(default_factory=list)

    def added_to(self, plan: Plan, system: System) -> Plan:
        """Of a scenario for several systems, each gets what concerns it."""
        features = plan.needs | (system.all_features & self.features)
        without = plan.without | (system.all_features & self.without)
        if both := sorted(features & without):
            raise FieldError(("needs",), f"no build can run this: it needs {both[0]}, and a build without it")
        versions = tuple(each for each in self.versions if each.system in parts_of(system.name))
        return replace(plan, needs=features, without=without, versions=versions)


def _feature(given: Any, systems: Sequence[System]) -> str:
    return chosen("feature", parse(Text, given), {feature for system in systems for feature in system.all_features})


def _release(given: str | None, system: str) -> str | None:
    if given is None:
        return None
    release = stated_version(given, system_named(system).newest.version)
    if not version_of(release).is_release:
        raise FieldError((), f"{given!r} is not a release such as {system_named(system).newest.version}")
    return release


def _range(given: Any, systems: Sequence[System]) -> VersionRange:
    section: VersionsSection = parse(VersionsSection, given)
    names = sorted({name for system in systems for name in parts_of(system.name)})
    if section.system is None and len(names) > 1:
        raise FieldError((), f"say whose versions these are with `system`: {' or '.join(names)}")
    name = section.system or names[0]
    if name not in names:
        raise FieldError(("system",), f"the scenario is for {' and '.join(names)}, and not for {name}")
    with at("since"):
        since = _release(section.since, name)
    with at("before"):
        before = _release(section.before, name)
    if since is None and before is None:
        raise FieldError((), "a range of versions needs `since`, `before` or both")
    if since and before and version_of(since) >= version_of(before):
        raise FieldError((), f"no version is both since {since} and before {before}")
    return VersionRange(name, since, before)


def read_needs(entries: Sequence[Any], systems: Sequence[System]) -> Needs:
    needs = Needs()
    for index, entry in enumerate(entries):
        with at("needs", index):
            if not isinstance(entry, dict):
                needs.features.add(_feature(entry, systems))
            elif "without" in entry:
                needs.without.add(_feature(parse(WithoutSection, entry).without, systems))
            else:
                needs.versions.append(_range(entry, systems))
    return needs
