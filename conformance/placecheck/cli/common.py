"""What the commands share: their options, and how errors become exit codes."""

import io
import json
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

import click

from placecheck.errors import InputError, TargetError, UnsupportedError
from placecheck.kube import collector
from pytest_placecheck.flags import FLAGS

F = TypeVar("F", bound=Callable[..., Any])

JUDGED_WRONG = 1
BAD_INPUT = 2
TARGET_FAILED = 3
INTERRUPTED = 130


@contextmanager
def _ended_like_ctrl_c() -> Iterator[None]:
    """CI and `timeout` end a command with SIGTERM, which would leave its objects in the cluster."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, before)


class Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        if isinstance(sys.stdout, io.TextIOWrapper):
            # A name in the input may have letters that the locale's encoding lacks.
            sys.stdout.reconfigure(errors="backslashreplace")
        try:
            with collector.seldom(), _ended_like_ctrl_c():
                return super().invoke(ctx)
        except (InputError, UnsupportedError, TargetError) as error:
            from placecheck.report.text import one_line, printable

            # Only a target's failure has several lines, from its log. In any other, a name has brought the break.
            shown = printable if isinstance(error, TargetError) else one_line
            click.echo(f"placecheck: {shown(str(error))}", err=True)
            ctx.exit(TARGET_FAILED if isinstance(error, TargetError) else BAD_INPUT)
        except KeyboardInterrupt:
            ctx.exit(INTERRUPTED)


def flags(*names: str) -> Callable[[F], F]:
    """Give a command these shared options, or all of them."""

    def decorate(command: F) -> F:
        for flag in reversed([each for each in FLAGS if not names or each.name in names]):
            option = click.option(
                f"--{flag.name}", metavar=flag.value, is_flag=flag.value is None, multiple=flag.repeats, help=flag.help
            )
            command = option(command)
        return command

    return decorate


output_option = click.option(
    "-o", "--output", type=click.Choice(["text", "json"]), default="text", help="Text for people, or JSON."
)
files_argument = click.argument("files", nargs=-1, required=True, metavar="FILE...")


def warn(line: str) -> None:
    from placecheck.report.text import one_line

    click.echo(f"placecheck: {one_line(line)}", err=True)


def echo_json(data: object) -> None:
    """Indented for a terminal. A program reads it as well without, and gets it several times sooner."""
    click.echo(json.dumps(data, indent=2 if sys.stdout.isatty() else None))
