"""A hangup interrupts as Ctrl-C does, but only once, and not under nohup."""

import signal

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
