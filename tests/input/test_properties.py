"""Seeded properties of our own parsers. PLACECHECK_EXAMPLES asks for more cases."""

import copy
import gzip
import json
import math
import os
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import pytest
import yaml
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from placecheck.errors import FieldError, InputError
from placecheck.kube import shapes
from placecheck.kube.bulk import all_are_well_named, all_fit
from placecheck.kube.documents import Source, kubectl_scalar, plain_scalar
from placecheck.kube.durations import duration
from placecheck.kube.quantity import amount, exact, spell
from placecheck.kube.selectors import is_label_name, meets, selects, spell_taint, term_matches, tolerates, untolerated
from placecheck.kube.validity import to_metadata
from placecheck.kube.writing import _dumped, yaml_document, yaml_line, yaml_stream
from placecheck.model.fields import Taints, Tolerations, parse
from placecheck.model.observation import Placement
from placecheck.systems.kueue import assignment
from placecheck.systems.kueue.schemas import SCHEMAS
from placecheck.targets.trace_file import SUFFIX, Trace, read_trace, write_trace

seeded = settings(
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=int(os.environ.get("PLACECHECK_EXAMPLES", "60")),
    suppress_health_check=list(HealthCheck),
)
CLUSTER = (Path(__file__).parents[1] / "cli/cluster.yaml").read_text()
NODES, *OTHERS = yaml.safe_load_all(CLUSTER)
SYNTAX = [*"{}[],:\"'\\\n\t #&*!|>?%@-01ae.é", "- ", ": ", "---\n", "<<: ", "&a ", "*a", "!!int ", "\\ud800"]

texts = st.text(max_size=6) | st.lists(st.sampled_from(SYNTAX), max_size=6).map("".join)
leaves = st.none() | st.booleans() | st.integers(-(2**63), 2**63) | st.sampled_from([0.5, -1.25]) | texts
data = st.recursive(leaves, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(texts, inner, max_size=3))


def places(value, location=()):
    yield location, value
    parts = value.items() if type(value) is dict else enumerate(value) if type(value) is list else ()
    for part, inner in parts:
        yield from places(inner, (*location, part))


@st.composite
def harmed(draw, originals):
    """A copy with one value replaced or lost, or one field misspelt."""
    root = [json.loads(json.dumps(draw(originals)))]
    found = dict(places(root))
    *outer, last = draw(st.sampled_from(list(found)[1:]))
    holder, harm = found[tuple(outer)], draw(st.sampled_from(["replace", "replace", "lose", "misspell"]))
    if harm == "replace" or type(holder) is list:
        holder[last] = draw(
            st.sampled_from([None, True, 0, 1, -1, 2, 1.0, 10**30, "", "x", "1", [], [1], {}, {"x": 1}])
        )
    elif harm == "lose":
        del holder[last]
    else:
        holder[f"{last}s"] = holder.pop(last)
    return root[0]


@seeded
@given(st.lists(data, min_size=1, max_size=3), st.sampled_from([kubectl_scalar, plain_scalar]))
def test_what_is_written_as_yaml_or_json_is_read_back(documents, scalars):
    listed = [[each] for each in documents]
    for text, wanted in (
        (yaml_stream(documents), documents),
        (yaml_document(documents), [documents]),
        (yaml_line(documents), [documents]),
        (json.dumps(documents, indent=1), [documents]),
        ("\n".join(json.dumps(each, ensure_ascii=False) for each in listed), listed),
    ):
        assert repr(Source("f", text).documents(scalars)) == repr(wanted)


@seeded
@given(data)
def test_a_line_is_what_the_yaml_library_writes_in_one_piece(value):
    value = [value, {"k" * 200: value, "": 1, "a\nb": {1: True}}]
    assert yaml_line(value) == _dumped(value)


@seeded
@given(st.lists(st.sampled_from(SYNTAX), max_size=12).map("".join), st.integers(0, len(CLUSTER)), st.booleans())
def test_any_text_is_read_or_refused_by_name(junk, position, alone):
    source = Source("f", junk if alone else CLUSTER[:position] + junk + CLUSTER[position:])
    try:
        outcome = source.documents(kubectl_scalar)
    except InputError as error:
        assert str(error).startswith("f:")  # noqa: PT017 - either outcome is fine.
        return
    for index, document in enumerate(outcome):
        *_, (location, _) = places(document)
        assert 1 <= source.line_of(index, location) <= source.text.count("\n") + 2


@seeded
@given(
    data, st.sampled_from([lambda each: yaml_stream([{}, each]), lambda each: f"{{}}\n{json.dumps(each, indent=1)}"])
)
def test_the_line_of_a_field_is_the_one_that_holds_it(before, write):
    text = write({"a": before, "b": [before, {"a": before, "here": "MARK"}]})
    assert Source("f", text).line_of(1, ("b", 1, "here")) == text[: text.rindex("MARK")].count("\n") + 1


@settings(seeded, max_examples=seeded.max_examples * 3)
@given(st.data(), st.sampled_from([NODES["items"][0], *OTHERS]))
def test_the_bulk_check_agrees_with_the_plain_one(draws, original):
    shape = {"metadata": shapes.METADATA, **SCHEMAS[original["kind"]].shape}
    values = [copy.deepcopy(original), draws.draw(harmed(st.just(original)))]
    plain, fits = copy.deepcopy(values), False
    with suppress(FieldError):
        shapes.check(plain, [shape], spelling=True)
        fits = True
    assert all_fit(values, shape) == fits
    assert values == plain or not fits


@pytest.mark.parametrize(
    "text", ["a", "A", "", "a_b", "a.b", "-a", "a-", "a\n", "a/b", "A/b", "a/b/c", "a" * 64, "a" * 254]
)
def test_the_bulk_check_of_names_agrees_with_the_plain_one(text):
    fields = [{"name": text}, {"labels": {text: "a"}}, {"labels": {"a": text}}, {"annotations": {text: "-"}}]
    for field in fields:
        nodes = [{"kind": "Node", "metadata": {"name": "n", **own}} for own in ({"labels": {"a": "b"}}, field)]
        assert all_are_well_named(nodes) == (not list(to_metadata(nodes[1])))


POWERS = {"n": -9, "u": -6, "m": -3, "": 0, "k": 3, "M": 6, "G": 9, "T": 12, "P": 15, "E": 18, "e2": 2, "E-4": -4}


@seeded
@given(st.integers(0, 10**12), st.integers(0, 6), st.sampled_from(list(POWERS)), st.integers(1, 6))
def test_a_quantity_is_its_number_times_its_suffix(digits, decimals, suffix, binary):
    number = f"{Decimal(digits).scaleb(-decimals):f}"
    value = Fraction(digits, 10**decimals)
    assert exact(f"{number}{' KMGTPE'[binary]}i") == value * 2 ** (10 * binary)
    assert amount("cpu", number + suffix) == min(math.ceil(value * Fraction(10) ** (POWERS[suffix] + 3)), 2**63 - 1)


@seeded
@given(st.sampled_from(["cpu", "memory", "pods"]), st.integers(0, 2**23), st.sampled_from([1, 1000, 2**10, 2**39]))
def test_an_amount_is_read_as_it_is_spelled(resource, number, unit):
    assert amount(resource, spell(resource, number * unit)) == number * unit


@seeded
@given(st.text("019.+-eEmhsnuKiµ _\u0661", max_size=8), st.sampled_from([exact, duration]))
def test_a_quantity_or_duration_is_a_number_or_refused_in_our_words(text, read):
    try:
        value = read(text)
    except ValueError as error:
        assert str(error).startswith(f"{text!r} is not a ")  # noqa: PT017 - either outcome is fine.
    else:
        assert set(text) & set("019")
        assert value >= 0 or "-" in text


NANOSECONDS = {"ns": 1, "us": 10**3, "µs": 10**3, "ms": 10**6, "s": 10**9, "m": 60 * 10**9, "h": 3600 * 10**9}


@seeded
@given(
    st.lists(st.tuples(st.sampled_from(["0", "7", "1.5", ".25", "3."]), st.sampled_from(list(NANOSECONDS))), min_size=1)
)
def test_a_duration_is_the_sum_of_its_parts(parts):
    wanted = sum(Fraction(number) * NANOSECONDS[unit] for number, unit in parts) / 10**9
    assert duration("".join(map("".join, parts))) == pytest.approx(wanted)


keys, words = (
    st.sampled_from(["a", "example.com/b"]),
    st.sampled_from(["", "x", "1", "02", "-3", "1_0", " 1", "9" * 19]),
)
labels = st.dictionaries(keys, words)


@seeded
@given(labels, labels, keys, st.lists(words, max_size=2))
def test_selectors(have, wanted, key, values):
    def holds(operator):
        return meets(have, {"key": key, "operator": operator, "values": values})

    assert holds("In") == (key in have and have[key] in values) != holds("NotIn")
    assert holds("Exists") == (key in have) != holds("DoesNotExist")
    expressions = [{"key": name, "operator": "In", "values": [value]} for name, value in wanted.items()]
    matches = all(have.get(name) == value for name, value in wanted.items())
    assert selects({"matchLabels": wanted}, have) == selects({"matchExpressions": expressions}, have) == matches
    assert term_matches({"matchExpressions": expressions}, "n", have) == (matches and bool(wanted))


@seeded
@given(words, words)
def test_only_what_go_takes_for_an_integer_is_compared(left, right):
    numbers = {"1": 1, "02": 2, "-3": -3}
    above, below = (meets({"a": left}, {"key": "a", "operator": each, "values": [right]}) for each in ("Gt", "Lt"))
    difference = numbers[left] - numbers[right] if {left, right} <= numbers.keys() else 0
    assert (above, below) == (difference > 0, difference < 0)


effects = st.sampled_from(["NoSchedule", "PreferNoSchedule", "NoExecute"])
taints = st.fixed_dictionaries({"key": keys, "effect": effects}, optional={"value": st.sampled_from(["x", "01"])})


@seeded
@given(taints, taints)
def test_a_taint_is_read_as_it_is_spelled_and_tolerated_by_its_spelling(taint, other):
    assert parse(Taints, spell_taint(taint)) == [taint]
    (toleration,) = parse(Tolerations, spell_taint(taint))
    assert tolerates(toleration, other) == (taint.items() <= other.items())
    assert (untolerated([taint], [toleration]), untolerated([taint], [{"operator": "Exists"}])) == (None, None)
    assert (untolerated([taint], []) is None) == (taint["effect"] == "PreferNoSchedule")


@seeded
@given(st.lists(st.sampled_from([*"a1=:/.- \n", "NoExecute"]), max_size=6).map("".join))
def test_any_text_is_a_valid_taint_or_refused(text):
    with suppress(FieldError):
        (taint,) = parse(Taints, text)
        shapes.check([taint], shapes.TAINTS)
        assert is_label_name(taint["key"])
        assert text.startswith(taint["key"])


objects = st.builds(lambda name, spec: {"kind": "Node", "metadata": {"name": name}, "spec": spec}, texts, data)
steps = st.builds(lambda changed: {"changed": changed, "deleted": [], "rejected": []}, st.lists(objects, max_size=2))
traces = st.builds(Trace, st.just("a"), texts, st.none(), st.lists(steps, max_size=3), stopped=st.none() | texts)


@seeded
@given(traces, st.data())
def test_a_trace_is_read_back_and_no_part_of_it_passes_for_the_whole(tmp_path, trace, draws):
    path = tmp_path / f"a{SUFFIX}"
    path.unlink(missing_ok=True)
    write_trace(tmp_path, trace)
    assert read_trace(path) == trace
    packed = path.read_bytes()
    text, position = gzip.decompress(packed), draws.draw(st.integers(0, len(packed) - 1))
    for part in (packed[:position], gzip.compress(text[: draws.draw(st.integers(0, len(text) - 2))]), packed * 2):
        path.write_bytes(part)
        with pytest.raises(InputError, match=f"a{SUFFIX}: "):
            read_trace(path)
    path.write_bytes(packed[:position] + bytes([packed[position] ^ 4]) + packed[position + 1 :])
    with suppress(InputError):
        assert read_trace(path) == trace


domains = st.lists(st.tuples(st.tuples(*[st.text("ab-", max_size=4)] * 2), st.integers(1, 3)), min_size=1, max_size=4)
encoders = st.sampled_from([assignment.encode_v1beta1, assignment.encode_single, assignment.encode_by_prefix])
assignments = st.builds(
    lambda encode, own: encode(Placement(("rack", "kubernetes.io/hostname"), tuple(own))), encoders, domains
)


@settings(seeded, max_examples=seeded.max_examples * 2)
@given(harmed(assignments))
def test_a_harmed_assignment_is_refused_or_sound(stored):
    with suppress(FieldError):
        placement = assignment.decode(stored)
        assert all(len(values) == len(placement.levels) and count >= 1 for values, count in placement.domains)
        assert assignment.decode(assignment.encode(placement)) == placement
