"""A hangup interrupts as Ctrl-C does, but only once, and not under nohup."""

import os
import signal
import subprocess
import sys
import time
from functools import partial

import pytest

from placecheck.signals import ended_like_ctrl_c


@pytest.fixture
def hangups():
    """Those that reach the handler which was there before."""
    heard = []
    before = signal.signal(signal.SIGHUP, lambda *_: heard.append(True))
    yield heard
    signal.signal(signal.SIGHUP, before)


def test_a_second_hangup_does_not_cut_the_cleaning_up_short(hangups):
    with ended_like_ctrl_c():
        with pytest.raises(KeyboardInterrupt):
            signal.raise_signal(signal.SIGHUP)
        signal.raise_signal(signal.SIGHUP)
    signal.raise_signal(signal.SIGHUP)
    assert hangups == []


def test_without_a_hangup_the_handler_is_given_back(hangups):
    with ended_like_ctrl_c():
        pass
    signal.raise_signal(signal.SIGHUP)
    assert hangups == [True]


def test_nohup_still_protects(hangups):
    signal.signal(signal.SIGHUP, signal.SIG_IGN)
    with ended_like_ctrl_c():
        assert signal.getsignal(signal.SIGHUP) is signal.SIG_IGN


WAITING = """
import pathlib, time

def test_waits():
    try:
        pathlib.Path("began").touch()
        time.sleep(600)
    finally:
        pathlib.Path("cleaned").touch()
"""


def test_a_hangup_lets_the_workers_of_a_live_run_clean_up(tmp_path, kueue_flags):
    (tmp_path / "test_waits.py").write_text(WAITING)
    command = [sys.executable, "-m", "placecheck", "run", "test_waits.py", "-n", "1", *kueue_flags]
    heed = partial(signal.signal, signal.SIGHUP, signal.SIG_DFL)
    with subprocess.Popen(command, cwd=tmp_path, start_new_session=True, preexec_fn=heed) as process:
        while process.poll() is None and not (tmp_path / "began").exists():
            time.sleep(0.1)
        os.killpg(process.pid, signal.SIGHUP)
    assert (process.returncode, (tmp_path / "cleaned").exists()) == (130, True)
