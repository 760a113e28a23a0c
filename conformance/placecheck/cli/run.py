"""`placecheck run`."""

import atexit
import gc
from collections.abc import Sequence
from contextlib import suppress
from importlib.util import find_spec
from itertools import pairwise
from pathlib import Path
from typing import Any, NoReturn

import click

from placecheck.cli.common import BAD_INPUT, INTERRUPTED, TARGET_FAILED, flags
from placecheck.errors import InputError, nearest
from placecheck.files import Output, OutputError
from placecheck.formats import REPORT
from pytest_placecheck.flags import FLAGS


class _PassesOn(click.Command):
    """Has no short option, because click would look for one inside pytest's: it finds `-h` in `-khost`."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        return super().parse_args(ctx, ["--help" if each == "-h" else each for each in args])


@click.command(cls=_PassesOn, context_settings={"ignore_unknown_options": True, "help_option_names": ["--help"]})
@flags()
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED, metavar="[PATH]... [PYTEST OPTION]...")
@click.pass_context
def run(ctx: click.Context, /, arguments: tuple[str, ...], **words: Any) -> None:
    """Run scenarios through pytest: those in PATH, or the shipped suite.

    Other options, such as -k, -x, -n and --junitxml, go to pytest. Without -n, the local target gets as many workers
    as suit the machine and the number of scenarios.
    """
    import pytest

    from placecheck.cli.workers import WorkerChooser, WorkSharer

    own = ["--placecheck-command", *(each for flag in FLAGS for each in flag.spelled("--placecheck-", words))]
    # The shipped suite may sit in a virtual environment inside a project, whose settings are not meant for it.
    suite = _shipped_suite()
    isolated = ["-c", str(suite / "pytest.ini"), f"--rootdir={suite}", f"--confcutdir={suite}"]
    has_paths = _names_paths(arguments, isolated)
    if has_paths is None:
        _refuse(ctx, arguments, words["report"])
    if not has_paths:
        if words["fill"]:
            raise InputError("--fill rewrites scenario files; name them, or their directory")
        own += [*isolated, str(suite)]
    watcher, chooser = _Watcher(), WorkerChooser(words, suite)
    plugins = [watcher, WorkSharer()] if words["target"] == "local" else [watcher]
    try:
        status = pytest.main([*own, *arguments], plugins=[*plugins, chooser])
        if chooser.workers > 1 and not watcher.interrupted:
            status = pytest.main([f"-n{chooser.workers}", *own, *arguments], plugins=plugins)
    except TypeError as error:
        # pytest fails to show an interrupt that came at an instruction without a line number.
        if isinstance(error.__context__, KeyboardInterrupt):
            ctx.exit(INTERRUPTED)
        raise
    gc.unfreeze()
    # Python ends with one more.
    atexit.register(gc.freeze)
    if status == pytest.ExitCode.USAGE_ERROR:
        _refuse(ctx, arguments, words["report"])
    ctx.exit(INTERRUPTED if watcher.interrupted else int(status) if status <= TARGET_FAILED else BAD_INPUT)


class _Watcher:
    """pytest has one exit code for Ctrl-C and for a file that it cannot collect."""

    interrupted = False

    def pytest_keyboard_interrupt(self, excinfo: Any) -> None:
        self.interrupted = excinfo.type is KeyboardInterrupt

    def pytest_sessionfinish(self) -> None:
        """pytest ends with several full collections, which take as long as twenty scenarios do."""
        gc.freeze()


def _shipped_suite() -> Path:
    """Found without an import, of which pytest would warn when it marks the installed packages for rewriting."""
    spec = find_spec("placecheck_scenarios")
    if spec is None or spec.origin is None:
        raise InputError("the shipped suite is missing; install placecheck again")
    return Path(spec.origin).parent


def _names_paths(arguments: Sequence[str], isolated: Sequence[str]) -> bool | None:
    """Only pytest knows which of its options take a value, so it is started as far as reading them.

    None if it refuses one.
    """
    import pytest

    class Answer(Exception):
        pass

    class Asker:
        @pytest.hookimpl(tryfirst=True)
        def pytest_load_initial_conftests(self, early_config: pytest.Config) -> None:
            raise Answer(early_config.known_args_namespace.file_or_dir)

    if all(each.startswith("-") or before in ("-k", "-n") for before, each in pairwise(["", *arguments])):
        return False
    try:
        pytest.main([*isolated, *arguments], plugins=[Asker()])
    except Answer as answer:
        return bool(answer.args[0])
    return None


def _refuse(ctx: click.Context, arguments: Sequence[str], report: str | None) -> NoReturn:
    """pytest has refused the command line, and said why. An earlier report must not pass for this run's."""
    if report:
        with suppress(OutputError):
            Output(Path(report), REPORT).discard()
    for option in (each.partition("=")[0] for each in arguments if each.startswith("--")):
        if meant := nearest(option, [f"--{flag.name}" for flag in FLAGS], likeness=0.8):
            click.echo(f"placecheck: by {option}, did you mean {meant}?", err=True)
    ctx.exit(BAD_INPUT)
