import codecs

import pytest

from placecheck.errors import InputError
from placecheck.kube.documents import Source, kubectl_scalar, plain_scalar, read_source


def read(text):
    return Source("f", text).documents(kubectl_scalar)


@pytest.mark.parametrize(
    ("text", "by_kubectl", "in_a_scenario"),
    [
        ("y", True, "y"),
        ("no", False, "no"),
        ("Off", False, "Off"),
        ("True", True, True),
        ("~", None, None),
        ("010", 8, "010"),
        ("08", 8, "08"),
        ("0x1f", 31, "0x1f"),
        ("-1_000", -1000, "-1_000"),
        ("1e3", 1000, "1e3"),
        ("2.0", 2, 2.0),
        (".5", 0.5, 0.5),
        ("1:30", "1:30", "1:30"),
        ("2026-01-01", "2026-01-01", "2026-01-01"),
        ("500m", "500m", "500m"),
        ("'12'", "12", "12"),
        ("!!str 12", "12", "12"),
    ],
)
def test_scalars(text, by_kubectl, in_a_scenario):
    for scalars, wanted in ((kubectl_scalar, by_kubectl), (plain_scalar, in_a_scenario)):
        (document,) = Source("f", f"a: {text}").documents(scalars)
        assert repr(document["a"]) == repr(wanted)


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("on: 1\n2: 3", [{"true": 1, "2": 3}]),
        ("---\n# nothing\n---\na: 1\n", [None, {"a": 1}]),
        ('{"a": 1}\n{"b": 2}', [{"a": 1}, {"b": 2}]),
        ('{"a": 1}\n---\n{b: 2}', [{"a": 1}, {"b": 2}]),
        ("- &a {x: 1}\n- *a", [[{"x": 1}, {"x": 1}]]),
        ("{<<: [{a: 1, b: 1}, {b: 2, c: 2}], a: 0}", [{"a": 0, "b": 1, "c": 2}]),
    ],
)
def test_documents(text, wanted):
    assert read(text) == wanted


BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [{f'*a{n - 1}, ' * 10}]\n" for n in range(1, 9))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a: 1\na: 2", "f:2: the key 'a' appears twice"),
        ('{"a": 1,\n "a": 2}', "f:2: the key 'a' appears twice"),
        ("a:\n\tb: 1", "f:2: not valid YAML or JSON: .*spaces, not tabs"),
        ("a:\xa01\nb: 2", "non-breaking spaces"),
        ("```yaml\na: 1\n```", "f:1: .*Markdown fence"),
        ("a: 1\n---\n\ufeffb: 1\nc: 2", "remove the byte order mark"),
        ('// exported\n{\n  "a": 1\n}', "remove the comment"),
        ("a: *b", "f:1: an alias has no anchor"),
        ("a: &b [*b]", "f:1: an alias has no anchor"),
        ("a: {{ .Values.a }}", "f:1: .* unrendered template"),
        ("a: {<<: 1}", "f:1: '<<' takes a mapping"),
        pytest.param("[" * 50_000, "f:1: .*nest", id="very deep"),
        pytest.param("a: " + "[" * 200 + "]" * 200, "f:1: nested deeper than the limit", id="deep"),
        pytest.param(BOMB, "f:7: aliases add more than the limit", id="bomb"),
    ],
)
def test_a_fault_has_its_line(text, message):
    with pytest.raises(InputError, match=message):
        read(text)


@pytest.mark.parametrize("value", ["*hunter2", "*hunter2!x", "*hunter2 x", "[*hunter2]", "&hunter2!x"])
def test_a_password_that_lacks_its_quotes_is_not_shown(value):
    with pytest.raises(InputError, match=r"f:2: .*in quotes") as raised:
        read(f"user: a\npassword: {value}\n")
    assert "hunter2" not in str(raised.value)


@pytest.mark.parametrize("text", ["a: 1\n---\nb:\n  - c: 1", '{"a": 1}\n{\n"b": [\n{"c": 1}]}'], ids=["yaml", "json"])
def test_the_line_of_a_field_in_a_later_document(text):
    assert Source("f", text).line_of(1, ("b", 0, "c", "missing")) == 4


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_files_as_windows_saves_them(tmp_path, encoding):
    (tmp_path / "f").write_bytes("a: é\r\nb: 1\r\n".encode(encoding))
    assert read_source(tmp_path / "f").documents(plain_scalar) == [{"a": "é", "b": 1}]


@pytest.mark.parametrize("content", [b"a: 1\nb: \xe9", codecs.BOM_UTF16_LE + b"a", b"\x89PNG\r\n\x1a\n\x00"])
def test_other_encodings_are_refused(tmp_path, content):
    (tmp_path / "f").write_bytes(content)
    with pytest.raises(InputError, match="save it as UTF-8"):
        read_source(tmp_path / "f")


def test_a_file_may_be_too_large(tmp_path):
    (tmp_path / "f").write_text("a: 1")
    with pytest.raises(InputError, match="larger than the limit"):
        read_source(tmp_path / "f", 3)
