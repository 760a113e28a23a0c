"""The options for debugging, and what a hold leaves of a verdict."""

import math
from pathlib import Path

import pytest

from placecheck.errors import InputError
from placecheck.model.protocols import Target
from placecheck.runner.holds import weigh_hold
from placecheck.runner.options import options_from
from placecheck.runner.result import Outcome, Result
from placecheck.scenario.plan import make_plan
from placecheck.targets.live.kept.borrowing import LocalOrKept, _Borrowed

LOCAL = {"target": "local"}
SUBMIT = {"submit": {"job": "a", "pods": 1}}


@pytest.mark.parametrize(("given", "scale"), [(None, 1), ("2.5", 2.5), ("off", math.inf)])
def test_a_time_scale_is_read(given, scale):
    options = options_from(LOCAL | {"time_scale": given})
    assert (options.time_scale, options.allows_holds) == (scale, given == "off")


@pytest.mark.parametrize(
    ("words", "message"),
    [
        *(({"time_scale": each}, "from 1 to 1000, or off") for each in ("0", "0.5", "nan", "inf", "2x", "1001")),
        *(({"log_level": each}, "from 2 to 10") for each in ("1", "11", "debug")),
        ({"own_manager": True, "target": None}, "add --target local"),
        ({"own_manager": True, "target": "kind"}, "--own-manager is for --target local"),
        ({"own_manager": True, "system": "kueue+autoscaler"}, "is for one program"),
        ({"own_manager": True, "record": "traces"}, "--own-manager cannot be used with --record"),
        ({"leave_standing": True, "cold": True}, "--leave-standing cannot be used with --cold"),
        ({"time_scale": "off", "record": "traces"}, "which --record would not show"),
    ],
)
def test_what_cannot_work_is_refused(words, message):
    with pytest.raises(InputError, match=message):
        options_from(LOCAL | words)


@pytest.mark.parametrize(
    ("steps", "seconds", "before", "after"),
    [
        ([SUBMIT], 0, Outcome.FAILED, Outcome.FAILED),
        ([SUBMIT], 60, Outcome.PASSED, Outcome.PASSED),
        ([SUBMIT], 60, Outcome.FAILED, Outcome.ERROR),
        ([SUBMIT, {"wait": 5}], 0, Outcome.PASSED, Outcome.PASSED),
        ([SUBMIT, {"wait": 5}], 60, Outcome.PASSED, Outcome.ERROR),
        ([{"together": [SUBMIT, {"submit": {"job": "b", "pods": 1}}]}], 60, Outcome.PASSED, Outcome.ERROR),
    ],
)
def test_a_hold_leaves_only_a_pass_that_does_not_rest_on_timing(steps, seconds, before, after):
    plan = make_plan({"name": "Held", "cluster": {"levels": {"host": 2}}, "steps": steps}, "held", Path())
    weigh_hold(result := Result(plan, "local", before), seconds)
    assert result.outcome is after
    assert any("held for 60 s" in each for each in [result.problem or "", *result.caveats]) == bool(seconds)


def test_all_that_can_be_asked_of_a_target_reaches_a_kept_one():
    questions = {name for name in vars(Target) if not name.startswith("_")}
    assert questions <= vars(LocalOrKept).keys()
    assert questions - {"shared"} <= vars(_Borrowed).keys()
