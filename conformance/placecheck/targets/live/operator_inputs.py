"""The operators that the user brings for the local target: their binaries, CRDs and webhook configurations."""

import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from placecheck.errors import InputError, said_of, unknown
from placecheck.jobs import JOB_SCHEMAS, KINDS, generations_below
from placecheck.jobs.base import Program
from placecheck.kube import shapes
from placecheck.kube.manifests import Manifests
from placecheck.kube.objects import Obj, dig
from placecheck.targets.live.crds import CRD
from placecheck.targets.live.webhooks import WEBHOOK_KINDS

_WEBHOOKS = {"webhooks": [{"rules": [{"apiGroups": [str]}], "clientConfig": {"service": {"path": str}}}]}
# By the kind of job. Each comes after the one that runs its children.
PROGRAMS = {kind.schema.kind: kind.program for kind in sorted(KINDS.values(), key=generations_below) if kind.program}
# The kinds, by the name that --operator takes.
_NAMED = {kind.lower(): kind for kind in PROGRAMS}


@dataclass(frozen=True)
class Operator:
    kind: str
    program: Program
    binary: Path
    crds: Sequence[Obj]
    webhooks: Sequence[Obj]


def read_operators(binaries: Mapping[str, Path], manifests: Sequence[Path]) -> list[Operator]:
    """In the order in which they can be started. Raises InputError for what cannot work."""
    if manifests and not binaries:
        raise InputError("--operator-manifests needs --operator; for CRDs without an operator, use --job-crds")
    for name, binary in binaries.items():
        _check_binary(name, binary, binaries)
    objects = Manifests({}).read(_files(manifests)).others
    return [_operator(name, binaries[name], objects) for name in _NAMED if name in binaries]


def _check_binary(name: str, binary: Path, binaries: Mapping[str, Path]) -> None:
    if name not in _NAMED:
        raise InputError(f"--operator: {unknown('operator', name, _NAMED)}")
    if not binary.is_file():
        raise InputError(f"--operator {name}: {binary}: no such file")
    if not os.access(binary, os.X_OK):
        raise InputError(f"--operator {name}: {binary} is not executable")
    child = KINDS[_NAMED[name]].child_kind
    if child and child.lower() not in binaries:
        raise InputError(
            f"--operator {name} makes {child}s, which need their own operator: "
            f"add --operator {child.lower()}=FILE, the binary of {PROGRAMS[child].name}"
        )


def _files(paths: Sequence[Path]) -> Iterator[Path]:
    """A release's manifests as they are, and of a checkout only the parts that are needed."""
    for path in paths:
        layouts = ([path / part for part in program.in_checkout] for program in PROGRAMS.values())
        yield from next((parts for parts in layouts if parts and all(map(os.path.exists, parts))), [path])


def _groups(configuration: Obj) -> set[str]:
    """The API groups that its webhooks guard, besides the core group."""
    with said_of(f"--operator-manifests: a {configuration['kind']}"):
        shapes.check(configuration, _WEBHOOKS)
    rules = (rule for hook in dig(configuration, "webhooks", default=()) for rule in dig(hook, "rules", default=()))
    return {group for rule in rules for group in dig(rule, "apiGroups", default=()) if group}


def _operator(name: str, binary: Path, objects: Sequence[Obj]) -> Operator:
    program, version = PROGRAMS[_NAMED[name]], KINDS[_NAMED[name]].schema.api_versions[0]
    group = version.partition("/")[0]
    # Kubernetes' own groups have no dot, and no CRDs.
    own = [f"{schema.plural}.{group}" for schema in JOB_SCHEMAS if schema.api_versions[0] == version and "." in group]
    crds = {dig(obj, "metadata", "name"): obj for obj in objects if obj["kind"] == CRD}
    webhooks = {obj["kind"]: obj for obj in objects if obj["kind"] in WEBHOOK_KINDS and _groups(obj) == {group}}
    wanted = WEBHOOK_KINDS if program.configuration else ()
    missing = [f"the CRD {each}" for each in own if not dig(crds, each, "spec", "versions")]
    if missing := missing + [f"its {kind}" for kind in wanted if kind not in webhooks]:
        raise InputError(
            f"--operator {name} needs {', '.join(missing)}: "
            f"give the release manifests or a checkout of {program.name} to --operator-manifests"
        )
    return Operator(_NAMED[name], program, binary, [crds[each] for each in own], [webhooks[kind] for kind in wanted])
