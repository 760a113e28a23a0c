"""Making what a program has logged fit to be published."""

import re
from pathlib import Path

_CREDENTIALS = re.compile(
    r"""
      -----BEGIN [\s\S]*?(?:-----END[^-]*-----|\Z)
    | \b(?:Bearer|Basic)\ [\w.~+/=-]{8,}
    | \beyJ[\w-]{8,}(?:\.[\w-]*)*
    | \b[0-9a-f]{32,}\b
    | (?:(?<=[Tt]oken)|(?<=[Pp]assword))"?(?:=|:\ ?(?=")|:(?=\S))(?:"[^"]*"|[^\s&",]+)
    """,
    re.VERBOSE,
)
# The host in a URL, with any user and password, and an address with its port.
_SERVERS = re.compile(r"""(?<=://)[^\s/"']+|\b\d{1,3}(?:\.\d{1,3}){3}:\d+|\[[0-9a-f:]+\]:\d+""")
_PATHS = re.compile(
    r"""
    (?: (?<=file://) | (?<![\w/.<>*)\]-]) )
    (?<!preempt(?:or|ee)\ path:\ )          # Kueue's, through a tree of cohorts
    /(?!(?:apis?|spec|status|metadata)\b)   # of the API, or of a JSON patch
    [\w.@~+-][^\s"',:;()]*
    """,
    re.VERBOSE,
)
_SOURCE_FILE = re.compile(r"[^/]+/[^/]+\.go$")
# An API server quotes a value that it refuses whole, be it a pod's template.
_LONGEST_VALUE = 60
_PROGRAM_FIELDS = re.compile(r'\b(?:env|command|args|value)"?:', re.IGNORECASE)


def _path(found: re.Match[str]) -> str:
    source = _SOURCE_FILE.search(found[0])
    return f"<path>/{source[0]}" if source else "<path>"


def redacted(text: str) -> str:
    """Without credentials, servers' addresses and the machine's paths. Of a Go file, its package and name stay."""
    home = str(Path("~").expanduser())
    # It is the one path that is likely to have a space, after which the rest would pass for words.
    text = text.replace(home, "/home") if " " in home else text
    return _PATHS.sub(_path, _SERVERS.sub("<server>", _CREDENTIALS.sub("<withheld>", text)))


def without_structures(text: str) -> str:
    """With `{...}` for all that stands in braces, unless it is short and says nothing of what a container runs."""
    kept, depth, start = [], 0, 0
    for brace in re.finditer("[{}]", text):
        if brace[0] == "{":
            if depth == 0:
                kept.append(text[start : brace.start()])
                start = brace.start()
            depth += 1
        elif depth:
            depth -= 1
            if depth == 0:
                value, start = text[start : brace.end()], brace.end()
                kept.append("{...}" if len(value) > _LONGEST_VALUE or _PROGRAM_FIELDS.search(value) else value)
    return "".join([*kept, "{..." if depth else text[start:]])
