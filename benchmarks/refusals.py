"""What refusing bad input costs. Each case goes to each reader, in a process of its own."""

import gzip
import json
import os
import random
import subprocess
from collections.abc import Iterator
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

from checkouts import Checkout
from inputs import nodes
from measuring import Bench, Cost, Row, beside, once

SCENARIO = "name: A\ncluster: {levels: {host: 1}}\nsteps: [{submit: {job: a}}]\n"
HEADER = b'{"format":"placecheck-trace","version":1,"scenario":"a","digest":"d"}\n'
BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [{f'*a{n - 1}, ' * 10}]\n" for n in range(1, 20))
MIB = 2**20


def bad_files() -> Iterator[tuple[str, list[bytes]]]:
    yield "alias bomb", [BOMB.encode()]
    yield "aliases of a long text", [b"a: &a ", b"x" * MIB, b"\nb: [", b"*a, " * MIB, b"]"]
    yield "deep JSON", [b"[" * MIB] * 60
    yield "deep YAML", [b"- " * MIB] * 30
    yield "one endless value", [b"y\n" * MIB] * 30
    yield "binary", [random.Random(0).randbytes(MIB)] * 60


def bad_traces() -> Iterator[tuple[str, list[bytes]]]:
    step = json.dumps({"changed": list(nodes(3000)), "deleted": [], "rejected": []}).encode() + b"\n"
    yield "gzip bomb", [HEADER, *[bytes(MIB)] * 1024]
    yield "line breaks", [HEADER, *[b"\n" * MIB] * 255]
    yield "empty lists", [HEADER, b"[", *[b"[]," * MIB] * 20, b'[]]\n{"end":1}\n']
    yield "no end", [HEADER, *[step] * 250]
    yield "newer", [HEADER.replace(b":1", b":2"), *[step] * 250, b'{"end":250}\n']


_READERS = (
    *((command, "bad.yaml") for command in ("place", "audit", "decode", "report", "run")),
    ("place", "-", "--kueue-config", "bad.yaml"),
    ("run", "a.scenario.yaml", "--known-issues", "bad.yaml"),
    ("run", "b.scenario.yaml"),
    ("fuzz", "--cases=1", "--out=out"),
)
_REPLAY = "run", "a.scenario.yaml", "--target=trace", "--traces=."


def _attempts(checkout: Checkout) -> Iterator[tuple[str, tuple[int, Cost, str]]]:
    def tried(case: str, *commands: tuple[str, ...]) -> Iterator[tuple[str, tuple[int, Cost, str]]]:
        return ((f"{case} to `{' '.join(words)}`", once(checkout.placecheck(*words))) for words in commands)

    Path("a.scenario.yaml").write_text(SCENARIO)
    Path("b.scenario.yaml").write_text(f"{SCENARIO}manifests: bad.yaml\n")
    Path("out/state").mkdir(parents=True)
    Path("out/state/stream-1.json").symlink_to("../../bad.yaml")
    for case, pieces in bad_files():
        with Path("bad.yaml").open("wb") as file:
            file.writelines(pieces)
        yield from tried(case, *_READERS)
    os.truncate("bad.yaml", 2**33 + 1)
    yield from tried("too large a file", *_READERS)
    with subprocess.Popen(["yes"], stdout=subprocess.PIPE) as endless:
        yield "an endless pipe", once(checkout.placecheck("place", "-"), stdin=endless.stdout)
    trace = Path("a.trace.jsonl.gz")
    for case, pieces in bad_traces():
        with gzip.open(trace, "wb", compresslevel=1) as packed:
            packed.writelines(pieces)
        yield from tried(f"a trace ({case})", _REPLAY)
    os.truncate(trace, trace.stat().st_size - 100)
    yield from tried("a trace that is cut short", _REPLAY)


def rows(bench: Bench) -> Iterator[Row]:
    tried = []
    for checkout in bench.checkouts:
        with TemporaryDirectory(dir=bench.folder) as folder, chdir(folder):
            tried.append(dict(_attempts(checkout)))
    attempts = tried[0]
    worst = [Cost(*map(max, zip(*(cost for _, cost, _ in own.values()), strict=True))) for own in tried]
    missed = [
        case
        for case, (status, cost, errors) in attempts.items()
        if status != 2 or "Traceback" in errors or cost.cpu > 5 or cost.megabytes > 500
    ]
    measured = f"{worst[0]} at most" + f"; not as it should be: {', '.join(missed)}" * bool(missed)
    earlier = beside([cost.cpu for cost in worst])
    yield Row(f"Refusing bad input, {len(attempts)} cases", measured, "5 s, 500 MB", not missed, earlier)
