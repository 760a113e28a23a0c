"""`placecheck run`."""

from pathlib import Path
from typing import Any

import click

from placecheck.cli.common import BAD_INPUT, INTERRUPTED, flags
from pytest_placecheck.flags import FLAGS


class _PassesOn(click.Command):
    """Keeps pytest's options whole. click would take `-xh` apart, and drop a `--`."""

    ignore_unknown_options = True


@click.command(cls=_PassesOn)
@flags()
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED, metavar="[PATH]... [PYTEST OPTION]...")
@click.pass_context
def run(ctx: click.Context, /, arguments: tuple[str, ...], **words: Any) -> None:
    """Run scenarios through pytest: those in PATH, or the shipped suite.

    Other options, such as -k, -x, -n and --junitxml, go to pytest.
    """
    import pytest

    from placecheck_scenarios import SUITE

    own = ["--placecheck-command"]
    for flag in FLAGS:
        given = words[flag.word]
        for value in filter(None, given if flag.repeats else [given]):
            own.append(f"--placecheck-{flag.name}" + (f"={value}" if flag.value else ""))
    # The shipped suite may sit in a virtual environment inside a project, whose settings are not meant for it.
    if not _names_paths(arguments):
        own += [str(SUITE), "-c", str(SUITE / "pytest.ini"), f"--rootdir={SUITE}", f"--confcutdir={SUITE}"]
    watcher = _Watcher()
    status = int(pytest.main([*own, *arguments], plugins=[watcher]))
    ctx.exit(INTERRUPTED if watcher.interrupted else status if status <= 3 else BAD_INPUT)


class _Watcher:
    """pytest has one exit code for Ctrl-C and for a file that it cannot collect."""

    interrupted = False

    def pytest_keyboard_interrupt(self, excinfo: Any) -> None:
        self.interrupted = excinfo.type is KeyboardInterrupt


def _names_paths(arguments: tuple[str, ...]) -> bool:
    """Only pytest knows which of its options take a value, so it is asked what is left over."""
    import pytest

    found: list[str] = []

    class Peek:
        @pytest.hookimpl(tryfirst=True)
        def pytest_cmdline_main(self, config: pytest.Config) -> int:
            found.extend(config.getoption("file_or_dir") or ())
            return 0

    if all(argument.startswith("-") for argument in arguments):
        return False
    from placecheck_scenarios import SUITE

    status = pytest.main(["-c", str(SUITE / "pytest.ini"), "--noconftest", *arguments], plugins=[Peek()])
    # An option that pytest alone does not know belongs to a project, whose paths must then be among the arguments.
    return bool(found) or (status != 0 and any(Path(argument.partition("::")[0]).exists() for argument in arguments))
