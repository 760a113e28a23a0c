"""`-k` on the shipped suite reads only the files that it may select, and selects what it would after reading all."""

from types import SimpleNamespace

import pytest

from placecheck_scenarios import SUITE
from pytest_placecheck.keywords import Keywords

PLAIN = SUITE / "kueue" / "placement" / "required-one-rack.scenario.yaml"
PORTABLE = min((SUITE / "portable").rglob("*.scenario.yaml"))


def keywords_for(expression, report=None, root=SUITE):
    options = {"keyword": expression, "placecheck_report": report}
    return Keywords.of(SimpleNamespace(getoption=options.get, rootpath=root))


def is_read(path, expression):
    keywords = keywords_for(expression)
    return not any(map(keywords.pytest_ignore_collect, (path, *path.parents)))


@pytest.mark.parametrize(
    ("path", "expression", "expected"),
    [
        (PLAIN, "[required-one-rack]", True),
        (PLAIN, "One-RACK", True),
        (PLAIN, "placement", True),
        (PLAIN, "placecheck", True),
        (PLAIN, "(mpijob or rack]) and kueue", True),
        (PLAIN, "[required-one]", False),
        (PLAIN, "mpijob or elastic", False),
        (PORTABLE, f"[{PORTABLE.name.partition('.')[0]}.koordinator]", True),
    ],
)
def test_a_file_is_read_if_it_has_any_of_the_words(path, expression, expected):
    assert is_read(path, expression) is expected


def test_all_is_read_where_words_cannot_tell(tmp_path):
    assert keywords_for("rack") is not None
    assert keywords_for("not rack") is keywords_for("") is None
    assert keywords_for("rack", report="report.json") is keywords_for("rack", root=tmp_path) is None
