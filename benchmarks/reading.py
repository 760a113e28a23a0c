"""What reading manifests costs beside `json.load`, and what refusing bad input costs. Each case is a process.

python benchmarks/reading.py speed [--nodes N] [--real-sized]
python benchmarks/reading.py refusals
"""

import argparse
import gzip
import hashlib
import json
import os
import random
import subprocess
import sys
import tempfile
import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from placecheck.kube.writing import yaml_stream

LOAD = "import json, os, sys; data = json.load(open(sys.argv[1])); os._exit(0)"
READ = (
    "import os, sys; from placecheck.kube.manifests import Manifests; from placecheck.kube.shapes import CORE_SCHEMAS;"
    "data = Manifests({each.kind: each for each in CORE_SCHEMAS}).read(sys.argv[1:]); os._exit(0)"
)
SCENARIO = "name: A\ncluster: {levels: {host: 1}}\nsteps: [{submit: {job: a}}]\n"
HEADER = b'{"format":"placecheck-trace","version":1,"scenario":"a","digest":"d"}\n'
BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [{f'*a{n - 1}, ' * 10}]\n" for n in range(1, 20))
MIB = 2**20


def measured(*arguments: str, stdin: Any = subprocess.DEVNULL) -> tuple[int, float, int, str]:
    """The exit code, seconds of CPU, peak megabytes and output of a Python process."""
    process = subprocess.Popen(
        [sys.executable, *arguments], stdin=stdin, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    )
    assert process.stdout
    output = process.stdout.read()
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    return process.returncode, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024 // 10**6, output


def node(real_sized: bool) -> dict[str, Any]:
    """NAME, BLOCK and RACK are filled in later. A real-sized one has what a kubelet and a cloud add."""
    labels = {"pool": "tas", "example.com/block": "BLOCK", "example.com/rack": "RACK", "kubernetes.io/hostname": "NAME"}
    metadata: dict[str, Any] = {"name": "NAME", "labels": labels}
    room = {"cpu": "96", "memory": "768Gi", "nvidia.com/gpu": "8", "pods": "110"}
    status: dict[str, Any] = {"allocatable": room, "conditions": [{"type": "Ready", "status": "True"}]}
    if real_sized:
        hashes = [hashlib.sha256(bytes([number])).hexdigest() for number in range(50)]
        times = dict.fromkeys(("lastHeartbeatTime", "lastTransitionTime"), "2026-01-01T00:00:00Z")
        labels |= {f"cloud.example.com/label-{number}": f"some-value-{number}" for number in range(30)}
        metadata["annotations"] = {f"node.example.com/note-{number}": hashes[number] for number in range(8)}
        image = "registry.example.com/team/project/image"
        status |= {
            "capacity": room,
            "addresses": [{"address": "NAME", "type": each} for each in ("InternalIP", "InternalDNS", "Hostname")],
            "conditions": [
                {"type": each, "status": str(each == "Ready"), "reason": each, "message": "kubelet says so", **times}
                for each in ("MemoryPressure", "DiskPressure", "PIDPressure", "NetworkUnavailable", "Ready")
            ],
            "images": [{"names": [f"{image}@sha256:{each}", f"{image}:v1.2.3"], "sizeBytes": 10**8} for each in hashes],
            "nodeInfo": {f"someVersion{number}": hashes[number][:24] for number in range(10)},
        }
    return {"apiVersion": "v1", "kind": "Node", "metadata": metadata, "status": status}


def copies(text: str, count: int, between: str = "") -> Iterator[str]:
    for number in range(count):
        own = text.replace("NAME", f"node-{number:06}").replace("RACK", f"r{number // 16}")
        yield between * bool(number) + own.replace("BLOCK", f"b{number // 256}")


def speed(count: int, real_sized: bool) -> None:
    one = node(real_sized)
    with Path("nodes.json").open("w") as file:
        file.write('{"apiVersion": "v1", "kind": "List", "items": [\n')
        text = textwrap.indent(json.dumps(one, indent=4), " " * 8) if real_sized else json.dumps(one)
        file.writelines(copies(text, count, ",\n"))
        file.write("]}\n")
    with Path("nodes.yaml").open("w") as file:
        file.write("apiVersion: v1\nkind: List\nitems:\n")
        file.writelines(copies(yaml_stream([[one]]).removeprefix("---\n"), count))
    for title, code, name in (("json.load", LOAD, "json"), ("JSON", READ, "json"), ("YAML", READ, "yaml")):
        status, seconds, megabytes, output = measured("-c", code, f"nodes.{name}")
        assert not status, output
        size = Path(f"nodes.{name}").stat().st_size // 10**6
        print(f"{title:10} {size:6} MB file {seconds:7.2f} s {megabytes:6} MB", flush=True)


def bad_files() -> Iterator[tuple[str, list[bytes]]]:
    """Each is a list of pieces, so that this process stays small: a child starts with its parent's peak."""
    yield "alias bomb", [BOMB.encode()]
    yield "aliases of a long text", [b"a: &a ", b"x" * MIB, b"\nb: [", b"*a, " * MIB, b"]"]
    yield "deep JSON", [b"[" * MIB] * 60
    yield "deep YAML", [b"- " * MIB] * 30
    yield "one endless value", [b"y\n" * MIB] * 30
    yield "binary", [random.Random(0).randbytes(MIB)] * 60


def bad_traces() -> Iterator[tuple[str, list[bytes]]]:
    step = json.dumps({"changed": [node(False)] * 3000, "deleted": [], "rejected": []}).encode() + b"\n"
    yield "gzip bomb", [HEADER, *[bytes(MIB)] * 1024]
    yield "line breaks", [HEADER, *[b"\n" * MIB] * 255]
    yield "empty lists", [HEADER, b"[", *[b"[]," * MIB] * 20, b'[]]\n{"end":1}\n']
    yield "no end", [HEADER, *[step] * 250]
    yield "newer", [HEADER.replace(b":1", b":2"), *[step] * 250, b'{"end":250}\n']


def refusals() -> None:
    def refuse(case: str, reader: str, *words: str, stdin: Any = subprocess.DEVNULL) -> None:
        status, seconds, megabytes, output = measured("-m", "placecheck", *words, stdin=stdin)
        fine = status == 2 and "Traceback" not in output and seconds < 5 and megabytes < 500
        print(
            f"{case:24} {reader:13} exit {status} {seconds:5.2f} s {megabytes:4} MB {'' if fine else 'MISSED'}",
            flush=True,
        )
        if not fine:
            print(output[-500:])

    def refuse_everywhere(case: str) -> None:
        for command in ("place", "audit", "decode", "report"):
            refuse(case, command, command, "bad.yaml")
        refuse(case, "configuration", "place", "-", "--kueue-config", "bad.yaml")
        refuse(case, "known issues", "run", "a.scenario.yaml", "--known-issues", "bad.yaml")
        refuse(case, "scenario", "run", "bad.yaml")
        refuse(case, "included", "run", "b.scenario.yaml")
        refuse(case, "fuzz folder", "fuzz", "--cases=1", "--out=out")

    Path("a.scenario.yaml").write_text(SCENARIO)
    Path("b.scenario.yaml").write_text(f"{SCENARIO}manifests: bad.yaml\n")
    Path("out/state").mkdir(parents=True)
    Path("out/state/stream-1.json").symlink_to("../../bad.yaml")
    for case, pieces in bad_files():
        with Path("bad.yaml").open("wb") as file:
            file.writelines(pieces)
        refuse_everywhere(case)
    os.truncate("bad.yaml", 2**33 + 1)
    refuse_everywhere("too large")
    with subprocess.Popen(["yes"], stdout=subprocess.PIPE) as endless:
        refuse("endless pipe", "place", "place", "-", stdin=endless.stdout)
    replay = "run", "a.scenario.yaml", "--target=trace", "--traces=."
    for case, pieces in bad_traces():
        with gzip.open("a.trace.jsonl.gz", "wb", compresslevel=1) as packed:
            packed.writelines(pieces)
        refuse(case, "trace", *replay)
    os.truncate("a.trace.jsonl.gz", Path("a.trace.jsonl.gz").stat().st_size - 100)
    refuse("cut short", "trace", *replay)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["speed", "refusals"])
    parser.add_argument("--nodes", type=int, default=100_000)
    parser.add_argument("--real-sized", action="store_true")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        speed(given.nodes, given.real_sized) if given.what == "speed" else refusals()
