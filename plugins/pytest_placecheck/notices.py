"""Showing at once what a live target has to tell the user, such as that it waits for them."""

from contextlib import ExitStack, nullcontext

import pytest

from placecheck.notices import heard_by
from placecheck.report.text import printable


def show_notices(config: pytest.Config) -> None:
    """Until pytest ends, they bypass its capturing."""

    def show(notice: str) -> None:
        terminal, capture = map(config.pluginmanager.get_plugin, ("terminalreporter", "capturemanager"))
        if terminal is not None:
            with capture.global_and_fixture_disabled() if capture else nullcontext():
                terminal.ensure_newline()
                terminal.write_line(printable(f"placecheck: {notice}"), yellow=True)
                terminal.flush()

    stack = ExitStack()
    stack.enter_context(heard_by(show))
    config.add_cleanup(stack.close)
