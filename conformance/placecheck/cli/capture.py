"""`placecheck capture`."""

import math
import os.path
import re
import shlex
import signal
from dataclasses import replace
from pathlib import Path
from threading import Event
from typing import TYPE_CHECKING, Any

import click

from placecheck.cli.common import TARGET_FAILED, flags, warn
from placecheck.errors import InputError
from placecheck.signals import heeds_hangup
from pytest_placecheck.flags import of_each_system

if TYPE_CHECKING:
    from placecheck.capture.capture import Capture
    from placecheck.capture.watch import Watch
    from placecheck.model.protocols import System

# Longer than a scheduler takes to hear of freed room and to try again.
QUIET = 15.0
_SECONDS = click.FloatRange(min=0, min_open=True)


def _check_source(files: tuple[str, ...], context: str | None, of_a_watch: dict[str, object]) -> None:
    if bool(files) == bool(context):
        raise InputError("give either the files of a dump, or --context NAME to watch; the current one is never used")
    for option in (name for name, value in of_a_watch.items() if value is not None and files):
        raise InputError(f"--{option} is for a watch, and has no effect on files")


def _watch(watch: "Watch", system: "System", scheduler: str, journal: Path) -> str | None:
    """A signal ends the watch, and not the command."""
    from placecheck.capture.capture import cast_for
    from placecheck.capture.watch import follow

    stop, handlers = Event(), {}

    def started() -> None:
        for number in (signal.SIGINT, signal.SIGTERM, *([signal.SIGHUP] if heeds_hangup() else [])):
            handlers[number] = signal.signal(number, lambda *_: stop.set())
        click.echo(f"Watching {watch.context}. Ctrl-C ends the watch, and keeps what it has seen.", err=True)

    try:
        return follow(watch, system, cast_for(system).kinds, scheduler, journal, stop, started)
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)


def _summary(made: "Capture", path: Path) -> list[str]:
    from placecheck.judge.wording import plural
    from placecheck.model.findings import Weight
    from placecheck.model.options import Options
    from placecheck.report.text import headline
    from placecheck.runner.runner import Runner

    lines = [f"Wrote {path} with {plural(len(made.plan.steps) - 1, 'step')}, and its trace."]
    if made.given:
        lines.append(
            f"{plural(len(made.given), 'job')} ran at the start where the reference would not put them now. "
            "The scenario gives them their places."
        )
    result = Runner(Options()).run(made.plan)
    misses = [each for each in result.findings if each.weight is Weight.BROKEN and each.check.startswith("expect.")]
    if result.problem:
        lines.append(f"The reference cannot run it: {result.problem}")
    elif misses:
        lines.append("The reference does not do what the cluster did:")
        lines += [f"  step {each.step}: {headline(each)}" for each in misses[:10]]
    else:
        lines.append("The reference does what the cluster did.")
    if doubts := result.observations and result.observations[-1].doubts:
        lines.append(f"From where chance decides, the scenario does not say where pods go: {doubts[0]}")
    replay = ["placecheck", "run", str(path), "--target", "trace", "--traces", str(path.parent)]
    return [*lines, f"To judge the cluster by the rules: {shlex.join(replay)}"]


@click.command()
@click.argument("files", nargs=-1, metavar="[FILE]...")
@click.option("--context", metavar="NAME", help="Watch this context, with GET requests only.")
@click.option("--kubeconfig", metavar="FILE", help="The file that has that context. Default: kubectl's.")
@click.option("--seconds", type=_SECONDS, metavar="N", help="End the watch after this long. Default: at Ctrl-C.")
@click.option(
    "--quiet", type=_SECONDS, metavar="N", help=f"Seconds without change that count as rest. Default: {QUIET:.0f}."
)
@click.option("--replace-names", is_flag=True, help="Replace names, and keep their order.")
@click.option("--name", default="captured", help="What to call the files. Default: captured.")
@click.option("--out", default=".", metavar="DIR", help="Where to write them. Default: here.")
@click.option("--force", is_flag=True, help="Overwrite an earlier capture of that name.")
@flags("system", *of_each_system("version", "config"), "feature-gates")
@click.pass_context
def capture(
    ctx: click.Context,
    /,
    files: tuple[str, ...],
    context: str | None,
    kubeconfig: str | None,
    seconds: float | None,
    quiet: float | None,
    replace_names: bool,
    name: str,
    out: str,
    force: bool,
    **words: Any,
) -> None:
    """Turn a dump, or a watch of a cluster, into a scenario and its trace.

    Only what bears on placement is kept. A dump is what `placecheck audit` takes.
    """
    from placecheck.capture import capture as capturing
    from placecheck.capture.frames import Frame
    from placecheck.capture.journal import SUFFIX as JOURNAL
    from placecheck.capture.journal import read_journal
    from placecheck.capture.watch import Watch
    from placecheck.kube.objects import Objects
    from placecheck.kube.references import unknown_overheads
    from placecheck.model.registry import system_named
    from placecheck.model.steps import Settings
    from placecheck.report.text import printable
    from placecheck.runner.audit import read_dump
    from placecheck.runner.options import one_system, options_from

    _check_source(files, context, {"kubeconfig": kubeconfig, "seconds": seconds, "quiet": quiet})
    if not re.fullmatch(r"\w[\w-]{0,99}", name, re.ASCII):
        raise InputError(f"--name takes letters, digits, - and _, not {name!r}; the folder goes in --out")
    words, folder = one_system(words), Path(out)
    system = system_named(words["system"])
    cast, supplied = capturing.cast_for(system), options_from(words).of(system.name)
    for output in capturing.outputs_of(folder, name):
        output.check()
        if os.path.lexists(output.path) and not force:
            raise InputError(f"{output.path} exists; give another --name, or --force")
    scheduler, schemas = cast.scheduler(supplied.settings), {kind: system.schemas[kind] for kind in cast.kinds}
    journal, cut_short = next((Path(each) for each in files if each.endswith(JOURNAL)), None), None
    if journal and len(files) > 1:
        raise InputError(f"{journal} is a watch, and is given alone")
    if context:
        journal = folder / f"{name}{JOURNAL}"
        watch = Watch(context, Path(kubeconfig) if kubeconfig else None, quiet or QUIET, seconds or math.inf)
        cut_short = _watch(watch, system, scheduler, journal)
    if cut_short:
        click.echo(printable(f"placecheck: the watch ended early: {cut_short}"), err=True)
    if journal:
        # A journal calls the scheduler by its usual name.
        frames, scheduler = read_journal(journal, system.name, schemas), cast.scheduler(Settings())
    else:
        dump = read_dump(schemas, files)
        supplied = replace(supplied, settings=system.settings_among(dump, supplied.settings))
        frames, scheduler = [Frame(Objects(dump.objects))], cast.scheduler(supplied.settings)
    for line in unknown_overheads(frames[-1].objects, system.dump.kind) if frames else ():
        warn(line)
    try:
        made = capturing.capture(system, frames, supplied, name, rename=replace_names, scheduler=scheduler)
        path = made.write(folder)
    except InputError as error:
        raise InputError(f"{error}. What the watch saw is in {journal}" if context else str(error)) from None
    if context and journal:
        journal.unlink()
    click.echo(printable("\n".join(_summary(made, path))))
    ctx.exit(TARGET_FAILED if cut_short else 0)
