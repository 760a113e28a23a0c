"""`placecheck diff`."""

import json
import math
import sys
from collections.abc import Iterable, Sequence
from contextlib import closing
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from placecheck.cli.common import (
    JUDGED_WRONG,
    TARGET_FAILED,
    checks_option,
    cluster_option,
    echo_json,
    flags,
    output_option,
    progress,
    warn,
)
from placecheck.errors import InputError, TargetError
from pytest_placecheck.flags import of_each_system

if TYPE_CHECKING:
    from placecheck.diff.cases import Case
    from placecheck.diff.compare import Comparison
    from placecheck.diff.manifests import Given
    from placecheck.model.options import Options

_PER_SIDE = (
    *("target", "feature-gates", "traces", "context", "kubeconfig"),
    *of_each_system("bin", "image", "manifests", "version", "config"),
)
_SHRINK_SECONDS = 60


def _cases(
    paths: Sequence[str], generate: int, seed: int, system: str, sides: Sequence["Options"]
) -> tuple[Iterable["Case"], int]:
    from placecheck.diff.cases import generated_cases, read_cases
    from placecheck.model.registry import system_named
    from placecheck_scenarios import SUITE

    written = read_cases(paths if paths or generate else [str(SUITE)], system_named(system), sides[0].supplied)
    if any(side.target == "trace" for side in sides) and (generate or not all(case.path for case in written)):
        raise InputError("only scenario files have traces; compare manifests and generated scenarios on other targets")
    # A live system restarts whenever the settings change.
    written.sort(key=lambda case: json.dumps([case.plan.settings.gates, case.plan.settings.config], sort_keys=True))
    return chain(written, generated_cases(seed, generate, system)), len(written) + generate


def _status(comparisons: Sequence["Comparison"], fail_on: str | None) -> int:
    from placecheck.diff.summary import counts

    counted = counts(comparisons)
    if counted["error"]:
        return TARGET_FAILED
    if counted["unsupported"] == len(comparisons):
        raise InputError("nothing was compared: there is no scenario that both sides can run")
    failing = {None: 0, "changed": counted["changed"], "worse": counted["worse"] + counted["mixed"]}
    return JUDGED_WRONG if failing[fail_on] else 0


def _compare_manifests(given: "Given", words: dict[str, Any], output: str) -> "Comparison":
    from placecheck.diff.effects import effect_as_json, effect_as_text
    from placecheck.diff.manifests import compare_manifests, read_sides
    from placecheck.diff.sides import Side, options_of_sides
    from placecheck.model.registry import system_named
    from placecheck_scenarios import SUFFIXES

    options, system = options_of_sides(words, may_be_alike=bool(given.old or given.new)), system_named(words["system"])
    if any(side.target == "trace" for side in options) or any(path.endswith(SUFFIXES) for path in given.shared):
        raise InputError("--old, --new, --cluster and --assume-checks-pass are for manifests, not scenarios or traces")
    plans, edits = read_sides(given, system, options, warn)
    with closing(Side("old", options[0])) as old, closing(Side("new", options[1])) as new:
        effect = compare_manifests(plans, (old, new), system, generated=given.cluster is not None)
    for line in effect.gaps:
        warn(line)
    if output == "json":
        echo_json(effect_as_json(effect, edits, (old, new)))
    else:
        click.echo(effect_as_text(effect, edits, given, (old, new)))
    return effect.comparison


@click.command()
@click.argument("paths", nargs=-1, metavar="[PATH]...")
@click.option("--old", "old_files", metavar="FILE", multiple=True, help="Manifests before a change. May be repeated.")
@click.option("--new", "new_files", metavar="FILE", multiple=True, help="Manifests after it. May be repeated.")
@cluster_option
@checks_option
@click.option("--generate", metavar="N", type=click.IntRange(1, 10**9), help="Compare on N generated scenarios.")
@click.option("--seed", metavar="S", type=click.IntRange(0), help="Of the generated scenarios. Default: 0.")
@click.option(
    "--shrink-seconds",
    metavar="SECONDS",
    type=click.FloatRange(0),
    help=f"For shrinking the generated scenarios that changed, in all. Default: {_SHRINK_SECONDS}.",
)
@click.option(
    "--out", metavar="DIR", type=click.Path(file_okay=False, path_type=Path), help="Save those as scenario files."
)
@click.option("--fail-on", type=click.Choice(["changed", "worse"]), help="Exit with 1 on any change, or on a loss.")
@output_option
@flags("system", "job-crds", "cold", "time-scale", "kind-node-image", "kind-config", *_PER_SIDE)
@flags(*_PER_SIDE, side="old")
@flags(*_PER_SIDE, side="new")
def diff(
    paths: tuple[str, ...],
    old_files: tuple[str, ...],
    new_files: tuple[str, ...],
    cluster: str | None,
    assume_checks_pass: bool,
    generate: int | None,
    seed: int | None,
    shrink_seconds: float | None,
    out: Path | None,
    fail_on: str | None,
    output: str,
    **words: Any,
) -> None:
    """Show which placements differ between two builds, settings, sets of traces or versions of manifests.

    PATH is a scenario file, a directory of them, or plain manifests. Default: the shipped suite. With --old or --new it
    is what both sides share, such as a dump of the cluster, and the answer is who gains and who loses a place.

    An option that starts with --old- or --new- is for that side, and without the prefix for both. A side with a binary
    runs on the local target, one with traces replays them, and any other is the reference.
    """
    from placecheck.diff.compare import compare
    from placecheck.diff.manifests import Given
    from placecheck.diff.minimize import shrink_all
    from placecheck.diff.sides import Side, options_of_sides
    from placecheck.diff.summary import as_json, check_saving, saved
    from placecheck.diff.text import as_text
    from placecheck.runner.options import one_system

    if not generate and (seed, shrink_seconds, out) != (None, None, None):
        raise InputError("--seed, --shrink-seconds and --out are for generated scenarios; add --generate N")
    if shrink_seconds is not None and math.isnan(shrink_seconds):
        raise InputError("--shrink-seconds must be a number")
    if out:
        check_saving(out, seed or 0)
    words = one_system(words)
    if old_files or new_files or cluster is not None or assume_checks_pass:
        if generate:
            raise InputError("--old, --new, --cluster and --assume-checks-pass are for manifests, not for --generate")
        given = Given(paths, old_files, new_files, cluster, assume_checks_pass)
        sys.exit(_status([_compare_manifests(given, words, output)], fail_on))
    options = options_of_sides(words)
    cases, total = _cases(paths, generate or 0, seed or 0, words["system"], options)
    comparisons: list[Comparison] = []
    stop: BaseException | None = None
    with closing(Side("old", options[0])) as old, closing(Side("new", options[1])) as new, progress() as tell:
        try:
            for case in cases:
                tell(f"Comparing {len(comparisons) + 1} of {total}")
                comparisons.append(compare(case, old, new))
            shrink_all(comparisons, old, new, _SHRINK_SECONDS if shrink_seconds is None else shrink_seconds, tell)
        except (KeyboardInterrupt, InputError, TargetError, MemoryError, OSError) as error:
            if not comparisons:
                raise
            # What has been compared so far may have taken an hour.
            stop = error
    try:
        comparisons = [saved(each, out) for each in comparisons] if out else comparisons
    except InputError as error:
        stop = stop or error
    if output == "json":
        echo_json(as_json(comparisons, old, new, complete=stop is None))
    else:
        click.echo(as_text(comparisons, old, new, complete=stop is None))
    if stop:
        raise stop
    sys.exit(_status(comparisons, fail_on))
