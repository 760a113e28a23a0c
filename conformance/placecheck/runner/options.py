"""From the words of a command line, placecheck's or pytest's, to Options."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from placecheck.errors import InputError, said_of
from placecheck.model.build import parts_of
from placecheck.model.options import KindOptions, Options, Supplied
from placecheck.model.registry import system_named, system_names
from placecheck.model.steps import Plan, Settings
from placecheck.model.versions import stated_version
from placecheck.scenario.plan import DEFAULT_SYSTEM, MAX_REPEAT

_MAX_SCALE = 1000


def parse_gates(texts: Iterable[str]) -> dict[str, bool]:
    gates = {}
    for pair in (pair.strip() for text in texts for pair in text.split(",") if pair.strip()):
        name, _, value = (part.strip() for part in pair.partition("="))
        if not name.isalnum() or value.lower() not in ("true", "false"):
            raise InputError(f"--feature-gates: expected Name=true or Name=false, not {pair!r}")
        gates[name] = value.lower() == "true"
    return gates


def _parse_operators(texts: Iterable[str]) -> dict[str, Path]:
    operators = {}
    for text in texts:
        name, _, binary = text.partition("=")
        if not name or not binary:
            raise InputError(f"--operator: expected NAME=FILE, not {text!r}")
        operators[name] = Path(binary).expanduser().absolute()
    return operators


def _parse_repeat(text: str | None) -> int | None:
    if text is not None and not (re.fullmatch("[0-9]{1,9}", text) and 1 <= int(text) <= MAX_REPEAT):
        raise InputError(f"--repeat: expected a number from 1 to {MAX_REPEAT}, not {text!r}")
    return None if text is None else int(text)


def _parse_time_scale(text: str | None) -> float:
    if text == "off":
        return math.inf
    if text is not None and not (re.fullmatch(r"[0-9]{1,4}(\.[0-9]+)?", text) and 1 <= float(text) <= _MAX_SCALE):
        raise InputError(f"--time-scale: expected a number from 1 to {_MAX_SCALE}, or off, not {text!r}")
    return float(text or 1)


def _parse_log_level(text: str | None) -> int | None:
    """Below 2, Kueue does not name its gates."""
    if text is not None and text not in map(str, range(2, 11)):
        raise InputError(f"--log-level: expected a number from 2 to 10, not {text!r}")
    return None if text is None else int(text)


def _check_debugging(words: Mapping[str, Any], programs: Sequence[str]) -> None:
    """What cannot go with the options for debugging."""

    def refuse(first: str, second: str, why: str) -> None:
        if words.get(first) and words.get(second):
            raise InputError(f"--{first} cannot be used with --{second}: {why}".replace("_", "-"))

    for option in ("own_manager", "leave_standing"):
        refuse(option, "cold", "it needs a control plane that outlives the run")
    refuse("own_manager", "upgrade_bin", "placecheck would start that build itself")
    refuse("own_manager", "record", "a debugger may hold the scheduler, and a trace would not show that")
    if words.get("time_scale") == "off" and words.get("record"):
        raise InputError("--time-scale off lets a debugger hold the scheduler, which --record would not show")
    if words.get("own_manager") and len(programs) > 1:
        raise InputError(f"--own-manager is for one program, and this run has {' and '.join(programs)}")


def heeds(target: str, word: str) -> bool:
    """Whether the option of this name has any effect on the target."""
    if word == "traces":
        return target == "trace"
    if word in ("context", "kubeconfig"):
        return target == "cluster"
    if word.startswith("kind_") or word.endswith("_image"):
        return target == "kind"
    if word in ("own_manager", "leave_standing", "log_level", "cold"):
        return target == "local"
    if word == "time_scale":
        return target not in ("reference", "trace")
    if word.endswith("_bin") or word.startswith("operator"):
        return target not in ("reference", "trace", "kind", "cluster")
    if word.endswith("_manifests") or word == "job_crds":
        return target not in ("reference", "trace", "cluster")
    return True


def _check_heeded(words: Mapping[str, Any]) -> None:
    """An option that names a cluster or a build must never be dropped in silence."""
    target = words.get("target") or "reference"
    for word in (word for word, value in words.items() if value and not heeds(target, word)):
        # The options of a local run may stay where a user asks for the reference or a trace instead.
        if target not in ("reference", "trace") or not heeds("local", word):
            needed = " or ".join(each for each in ("local", "kind", "cluster", "trace") if heeds(each, word))
            raise InputError(f"--{word.replace('_', '-')} is for --target {needed}, and the target is {target}")


def _systems(words: Mapping[str, Any]) -> list[str]:
    """The named one, or those for which something is supplied. Else every one, unless it would have to run live."""
    named = words.get("system") and system_named(words["system"]).name
    supplied = {
        name: word for word, value in words.items() if value and (name := word.partition("_")[0]) in system_names()
    }
    if named and (other := next((name for name in supplied if name not in parts_of(named)), None)):
        raise InputError(f"--{supplied[other].replace('_', '-')} has no effect with --system {named}")
    if named or (words.get("target") or "reference") in ("reference", "trace"):
        return [named] if named else system_names()
    return [name for name in system_names() if supplied.keys() >= set(parts_of(name))] or [DEFAULT_SYSTEM]


def one_system(words: Mapping[str, Any]) -> dict[str, Any]:
    """For a command that takes one system: the named one, the one for which something is supplied, or the default."""
    meant = [name for name in system_names() if any(name in word.split("_") and words[word] for word in words)]
    return {**words, "system": words.get("system") or (meant[0] if len(meant) == 1 else DEFAULT_SYSTEM)}


def _gates_for(name: str, systems: Sequence[str], gates: Mapping[str, bool]) -> dict[str, bool]:
    """Where several systems run, a gate reaches those that know it. One that none knows reaches them all."""

    def knows(system: str, gate: str) -> bool:
        plan, own = Plan("", "", system, ()), system_named(system)
        tries = (Settings({gate: on}, release=release) for release in own.releases for on in (True, False))
        return not all(own.unknowns(plan, settings) for settings in tries)

    return {
        gate: on for gate, on in gates.items() if knows(name, gate) or not any(knows(each, gate) for each in systems)
    }


def _version(system: str, given: str | None, prefix: str) -> str | None:
    with said_of(f"--{prefix}-version"):
        return None if given is None else stated_version(given, system_named(system).newest.version)


def _upgrade(words: Mapping[str, Any], system: str) -> Supplied | None:
    """The build to which a step may upgrade, for a system that steps can start."""
    binary, manifests, version = (words.get(f"upgrade_{name}") for name in ("bin", "manifests", "version"))
    if bool(binary) != bool(manifests):
        raise InputError("--upgrade-bin and --upgrade-manifests go together")
    if not (binary or version) or system_named(system).restart_settings is None:
        return None
    paths = tuple(Path(each).absolute() for each in manifests or ())
    return Supplied(Path(binary).absolute() if binary else None, paths, _version(system, version, "upgrade"))


def _together(parts: Mapping[str, Supplied]) -> Supplied:
    """The gates are those of the first."""
    config = {name: each.settings.config for name, each in parts.items() if each.settings.config}
    return Supplied(settings=Settings(next(iter(parts.values())).settings.gates, config), parts=parts)


def options_from(words: Mapping[str, Any]) -> Options:
    """`words` holds each option's value under its name in snake_case. Any may be missing."""

    def path(name: str) -> Path | None:
        return Path(words[name]).absolute() if words.get(name) else None

    def paths(name: str) -> tuple[Path, ...]:
        return tuple(Path(each).absolute() for each in words.get(name) or ())

    def names(option: str) -> list[str]:
        return [name.strip() for text in words.get(option) or () for name in text.split(",")]

    # Otherwise the reference would pass, and the user would take that for a verdict on their build.
    for name in (*system_names(), "upgrade"):
        if words.get(f"{name}_bin") and not words.get("target"):
            raise InputError(f"--{name}-bin needs a live target; add --target local")
    if words.get("own_manager") and not words.get("target"):
        raise InputError("--own-manager needs a live target; add --target local")
    _check_heeded(words)
    if both := sorted({*names("with_feature")} & {*names("without_feature")}):
        raise InputError(f"{both[0]!r} is given to both --with-feature and --without-feature")
    gates, systems = parse_gates(words.get("feature_gates") or ()), _systems(words)
    if words.get("target") in ("kind", "cluster"):
        for system in map(system_named, systems):
            system.require(system.cluster, "cluster")
    singles = sorted({part for name in systems for part in parts_of(name)})
    _check_debugging(words, singles)
    own = {
        name: Supplied(
            path(f"{name}_bin"),
            paths(f"{name}_manifests"),
            _version(name, words.get(f"{name}_version"), name),
            system_named(name).read_settings(path(f"{name}_config"), _gates_for(name, singles, gates)),
            words.get(f"{name}_image"),
            upgrade=_upgrade(words, name),
            log_level=_parse_log_level(words.get("log_level")),
            own_manager=bool(words.get("own_manager")),
        )
        for name in singles
    }
    if (words.get("upgrade_bin") or words.get("upgrade_version")) and not any(each.upgrade for each in own.values()):
        raise InputError(f"no step can upgrade {' or '.join(singles)}, so the --upgrade options have no effect")
    supplied = {name: own.get(name) or _together({part: own[part] for part in parts_of(name)}) for name in systems}
    return Options(
        target=words.get("target") or "reference",
        supplied=supplied,
        job_crds=paths("job_crds"),
        operators=_parse_operators(words.get("operator") or ()),
        operator_manifests=paths("operator_manifests"),
        feature_overrides=dict.fromkeys(names("with_feature"), True) | dict.fromkeys(names("without_feature"), False),
        known_issues=paths("known_issues"),
        shipped_known_issues=not words.get("no_shipped_issues"),
        strict=bool(words.get("strict")),
        exact=bool(words.get("exact")),
        repeat=_parse_repeat(words.get("repeat")),
        record=path("record"),
        traces=path("traces"),
        artifacts=path("artifacts"),
        kubeconfig=path("kubeconfig"),
        context=words.get("context"),
        time_scale=_parse_time_scale(words.get("time_scale")),
        cold=bool(words.get("cold")),
        leave_standing=bool(words.get("leave_standing")),
        kind=KindOptions(
            words.get("kind_cluster"), words.get("kind_node_image"), path("kind_config"), bool(words.get("kind_keep"))
        ),
    )
