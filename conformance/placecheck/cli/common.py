"""What the commands share: their options, and how errors become exit codes."""

import io
import json
import sys
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

import click

from placecheck.cli.streams import guarded
from placecheck.errors import InputError, TargetError, UnsupportedError
from placecheck.formats import refuse_pattern_as_output
from placecheck.kube import collector
from placecheck.signals import ended_like_ctrl_c
from pytest_placecheck.flags import FLAGS

F = TypeVar("F", bound=Callable[..., Any])

JUDGED_WRONG = 1
BAD_INPUT = 2
TARGET_FAILED = 3
INTERRUPTED = 130
# Between two lines of progress, where they cannot overwrite each other.
_LOG_SECONDS = 30


def _status_after(error: Exception) -> int:
    """Say what went wrong. Whatever it is, the status is never that of a verdict."""
    from placecheck.report.text import printable

    if isinstance(error, InputError | UnsupportedError):
        warn(str(error))
        return BAD_INPUT
    if isinstance(error, TargetError):
        # Only a target's failure has several lines, from its log. In any other, a name has brought the break.
        click.echo(f"placecheck: {printable(str(error))}", err=True)
    elif isinstance(error, MemoryError):
        warn("this machine ran out of memory")
    elif isinstance(error, OSError):
        warn(": ".join(str(part) for part in (error.filename, error.strerror or error) if part))
    else:
        click.echo(printable("".join(traceback.format_exception(error))), err=True, nl=False)
        warn("this is a fault of placecheck's own; please report it")
    return TARGET_FAILED


class Commands(click.Group):
    def main(self, *args: Any, **kwargs: Any) -> Any:
        """Output that was lost makes the command fail, unless it has been interrupted."""
        with guarded("stderr"):
            if sys.stdout is None:
                warn("cannot write to standard output: it is closed")
                sys.exit(BAD_INPUT)
            try:
                with guarded("stdout") as failures:
                    return super().main(*args, **kwargs)
            except SystemExit as end:
                if not failures or end.code == INTERRUPTED:
                    raise
                warn(f"cannot write to standard output: {failures[0].strerror}")
                sys.exit(TARGET_FAILED if end.code == TARGET_FAILED else BAD_INPUT)

    def resolve_command(self, ctx: click.Context, args: list[str]) -> Any:
        if not ctx.resilient_parsing:
            refuse_pattern_as_output(args)
        return super().resolve_command(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        if isinstance(sys.stdout, io.TextIOWrapper):
            # A name in the input may have letters that the locale's encoding lacks.
            sys.stdout.reconfigure(errors="backslashreplace")
        try:
            with collector.collecting(collector.SELDOM), ended_like_ctrl_c():
                return super().invoke(ctx)
        except (click.ClickException, click.Abort, click.exceptions.Exit):
            raise
        except KeyboardInterrupt:
            ctx.exit(INTERRUPTED)
        except Exception as error:
            # The frames may hold the memory that has run out.
            traceback.clear_frames(error.__traceback__)
            ctx.exit(_status_after(error))


def flags(*names: str, side: str = "") -> Callable[[F], F]:
    """Give a command these shared options, or all of them. Those for a `side` of `diff` start with its name."""

    def decorate(command: F) -> F:
        for flag in reversed([each for each in FLAGS if not names or each.name in names]):
            name, words = f"--{flag.name}", flag.help
            if side:
                name, words = f"--{side}-{flag.name}", f"{name} for the {side} side."
            option = click.option(
                name, metavar=flag.value, is_flag=flag.value is None, multiple=flag.repeats, help=words
            )
            command = option(command)
        return command

    return decorate


output_option = click.option(
    "-o", "--output", type=click.Choice(["text", "json"]), default="text", help="Text for people, or JSON."
)
cluster_option = click.option(
    "--cluster",
    metavar="SIZES|FILE",
    help="Generate the nodes, as in block=2,rack=4,host=8,nvidia.com/gpu=8,label:pool=a,taint:gpu:NoSchedule, "
    "or from a file with a `cluster` section.",
)
checks_option = click.option(
    "--assume-checks-pass", is_flag=True, help="Take every admission check to be active, and to answer Ready at once."
)
files_argument = click.argument("files", nargs=-1, required=True, metavar="FILE...")


def warn(line: str) -> None:
    from placecheck.report.text import one_line

    click.echo(f"placecheck: {one_line(line)}", err=True)


@contextmanager
def progress() -> Iterator[Callable[[str], None]]:
    """Gives a function that shows a line of progress: in one place on a terminal, and now and then in a log."""
    shown = time.monotonic()

    def tell(line: str) -> None:
        nonlocal shown
        if sys.stderr.isatty():
            click.echo(f"\r\x1b[K{line}", err=True, nl=False)
        elif line and time.monotonic() > shown + _LOG_SECONDS:
            click.echo(line, err=True)
            shown = time.monotonic()

    try:
        yield tell
    finally:
        tell("")


def echo_json(data: object) -> None:
    """Indented for a terminal. A program reads it as well without, and gets it several times sooner."""
    click.echo(json.dumps(data, indent=2 if sys.stdout.isatty() else None))
