"""Writing YAML that kubectl, placecheck and other parsers all read back the same. Nothing else may call yaml.dump."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

import yaml

# PyYAML quotes what it would misread itself. kubectl also takes `y`, `n`, `08`, `0o7` and `1e3` for other than text.
_NOT_TEXT = re.compile(r"[yYnN]|[-+.\d][-+.\d_eE]*|[-+_]*0_*[xXoObB][-+\da-fA-F_]*", re.ASCII)


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True


def _text(dumper: _Dumper, text: str) -> yaml.ScalarNode:
    # Inside single quotes, a line break would be written as it is, and could end a Markdown fence or a comment.
    quoted = _NOT_TEXT.fullmatch(text) or not text.isprintable() or "?" in text
    return dumper.represent_scalar("tag:yaml.org,2002:str", text, '"' if quoted else None)


_Dumper.add_representer(str, _text)


def yaml_stream(documents: Iterable[Any]) -> str:
    """Manifests: block style, each after its own `---`."""
    return yaml.dump_all(documents, Dumper=_Dumper, sort_keys=False, explicit_start=True)


def yaml_document(data: Any) -> str:
    """A scenario or a part of one: the innermost lists and mappings stand on one line."""
    return yaml.dump(data, Dumper=_Dumper, sort_keys=False, default_flow_style=None, width=110).removesuffix("...\n")


def yaml_lines(data: Any) -> str:
    """Block style, and never folded: a changed value is then one changed line."""
    return yaml.dump(data, Dumper=_Dumper, sort_keys=False, width=2**30)


def yaml_line(data: Any) -> str:
    """Any value on one line, without a line break. It is `_dumped`, but each word is spelled only once."""
    if type(data) is dict and all(type(key) is str for key in data):
        return "{" + ", ".join(_key(key) + yaml_line(value) for key, value in data.items()) + "}"
    if type(data) is list:
        return "[" + ", ".join(map(yaml_line, data)) + "]"
    return _word(data) if type(data) in (str, int) else _dumped(data)


@lru_cache(maxsize=4096)
def _word(word: str | int) -> str:
    return _dumped(word)


@lru_cache(maxsize=4096)
def _key(key: str) -> str:
    """With all that stands between it and its value."""
    return _dumped({key: 0}).removeprefix("{").removesuffix("0}")


def _dumped(data: Any) -> str:
    return yaml.dump([data], Dumper=_Dumper, sort_keys=False, default_flow_style=True, width=2**30)[1:-2]
