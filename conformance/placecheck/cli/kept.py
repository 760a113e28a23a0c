"""`placecheck up` and `placecheck down`."""

import shlex
from contextlib import closing
from dataclasses import replace
from typing import Any

import click

from placecheck.cli.common import flags, warn
from placecheck.errors import InputError, TargetError
from pytest_placecheck.flags import of_each_system

_OF_A_BUILD = (*of_each_system("bin", "manifests", "version", "config"), "system", "feature-gates", "log-level")
_OF_A_PLANE = ("job-crds", "operator", "operator-manifests", "time-scale")
_WEEK = 7 * 24 * 60


@click.command()
@flags(*_OF_A_BUILD, *_OF_A_PLANE)
@click.option("--planes", type=click.IntRange(1, 16), default=1, help="One for each worker, or side of a diff.")
@click.option(
    "--idle-minutes",
    type=click.FloatRange(0, _WEEK, min_open=True),
    default=60,
    help="It ends when no run has used it for so long. Default: 60.",
)
def up(planes: int, idle_minutes: float, **words: Any) -> None:
    """Keep a local control plane for later runs, and print its kubeconfig.

    With a binary and its manifests, the scheduler is started too. Each run still names its own.
    """
    from placecheck.runner.options import one_system, options_from
    from placecheck.targets.live.control_plane import find_servers
    from placecheck.targets.live.kept.loan import Loan, ensure_keeper
    from placecheck.targets.live.kept.slots import make_slot
    from placecheck.targets.live.local import LocalTarget

    if not idle_minutes > 0:
        raise InputError("--idle-minutes must be a number")
    options = options_from(one_system(words) | {"target": "local"})
    if not any(words[name.replace("-", "_")] for name in _OF_A_BUILD):
        options = replace(options, supplied={})
    # Options that cannot work are refused before anything starts.
    installers = LocalTarget(options).reusable_installers()
    find_servers()
    slots = [make_slot(number) for number in range(1, planes + 1)]
    for slot in slots:
        if not (lease := slot.lease()):
            warn(f"a run is using the control plane in {slot.folder}, which is left as it is")
            continue
        ensure_keeper(slot, idle_minutes * 60)
        with closing(Loan(slot, lease, options, installers)) as loan:
            loan.call("warm_up", idle_minutes * 60, bool(options.supplied))
    click.echo(f"export KUBECONFIG={shlex.quote(str(slots[0].kubeconfig))}")
    click.echo(f"Kept until `placecheck down`, or until no run has come for {idle_minutes:g} minutes.", err=True)


@click.command()
@click.option("--force", is_flag=True, help="Also end one that a run is using.")
def down(force: bool) -> None:
    """End the kept control planes, and remove their files."""
    from placecheck.judge.wording import plural
    from placecheck.targets.live.kept.loan import end_keeper
    from placecheck.targets.live.kept.slots import existing_slots

    ended, busy = 0, []
    for slot in existing_slots():
        if (lease := slot.lease()) or force:
            ended += end_keeper(slot)
        else:
            busy.append(slot)
        if lease:
            lease.release()
    if ended or not busy:
        click.echo(f"Ended {plural(ended, 'control plane')}." if ended else "No control plane is kept.")
    if busy:
        raise TargetError(f"a run is using the control plane in {busy[0].folder}; --force ends it all the same")
