"""The annotations that hold JSON are read as Go reads them."""

import pytest

from placecheck.systems.koordinator import names
from placecheck.systems.koordinator.annotations import Gathering, Hint, hint_of, partners_of, spec_of


@pytest.mark.parametrize(
    ("text", "hint"),
    [
        ('{"nodeNames": ["a"], "preferredNodeNames": ["c", "b"]}', Hint(("a",), ("c", "b"))),
        ('{"NODENAMES": ["a"]}', Hint(("a",))),
        ('{"nodeNames": ["a"], "nodenames": ["b"]}', Hint(("b",))),
        ('{"nodeNames": [null]}', Hint(("",))),
        ('{"nodeNames": null, "other": 1, "extensions": {"x": [1]}}', Hint()),
        ("null", Hint()),
        ("", Hint()),
    ],
)
def test_a_hint(text, hint):
    assert hint_of({names.HINT: text}) == hint


@pytest.mark.parametrize(
    "text",
    [
        "{",
        " ",
        "[]",
        "{} {}",
        '{"nodeNames": "a"}',
        '{"nodeNames": [1]}',
        '{"extensions": []}',
        '{"x": NaN}',
        "[" * 9999,
    ],
    ids=lambda text: text[:20],
)
def test_a_malformed_hint(text):
    assert hint_of({names.HINT: text}) == Hint(malformed=True)


@pytest.mark.parametrize(("new", "hint"), [("", Hint(("old",))), ("{}", Hint()), ("{", Hint(malformed=True))])
def test_the_deprecated_key_counts_only_beside_an_empty_one(new, hint):
    assert hint_of({names.HINT: new, names.OLD_HINT: '{"nodeNames": ["old"]}'}) == hint


@pytest.mark.parametrize(
    ("entry", "read"),
    [
        ('"strategy": "MustGather", "podCountMultiple": 4', (Gathering("rack", True, 4),)),
        ('"strategy": "PreferGather"', (Gathering("rack", False, 1),)),
        ('"strategy": "mustGather", "podCountMultiple": -2', (Gathering("rack", False, 1),)),
        ('"podCountMultiple": "2"', None),
        ('"podCountMultiple": 2.0', None),
        ('"podCountMultiple": true', None),
        (f'"podCountMultiple": {2**63}', None),
    ],
)
def test_an_entry_of_a_spec(entry, read):
    assert spec_of({names.TOPOLOGY_SPEC: f'{{"gatherStrategy": [{{"layer": "rack", {entry}}}]}}'}) == read


def test_an_empty_spec_is_still_a_spec():
    assert [spec_of({names.TOPOLOGY_SPEC: text}) for text in ("{}", "null", "", "{")] == [(), (), None, None]


@pytest.mark.parametrize(("text", "gangs"), [('["n/b", "n/a"]', ("n/a", "n/b")), ("n/a", ()), ('["n/a", 1]', ())])
def test_a_group(text, gangs):
    assert partners_of({names.GROUP: text}) == gangs
