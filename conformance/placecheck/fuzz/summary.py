"""What a folder of fuzzing holds, added up for people and as JSON."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from importlib.metadata import version

from placecheck.files import Output
from placecheck.fuzz.store import Failure, Status, Store, Tally
from placecheck.fuzz.writeup import PRIVATELY
from placecheck.kube.objects import Obj, dig
from placecheck.model.options import Options
from placecheck.report.text import one_line

FORMAT = "placecheck-fuzz"
FORMAT_VERSION = 1


class Summary:
    def __init__(self, store: Store, streams: Sequence[str] | None = None) -> None:
        """Of the given streams, or of all."""
        self._store = store
        self.tallies = [each for each in store.tallies() if streams is None or each.stream in streams]
        self.cases, self.decisions, self.compared = (
            sum(getattr(each, name) for each in self.tallies) for name in ("cases", "decisions", "compared")
        )
        self.met, self.known, self.notes = (
            sum((getattr(each, name) for each in self.tallies), Counter[str]()) for name in ("met", "known", "notes")
        )
        self.seconds = max((each.seconds for each in self.tallies), default=0)
        own = tuple(f"stream {each.stream}," for each in self.tallies)
        failures = [each for each in store.failures() if self.met[each.id] or each.origin.startswith(own)]
        self.findings = [each for each in failures if each.status in (Status.SHRINKING, Status.SHRUNK)]
        self.unconfirmed = [each for each in failures if each.status in (Status.SAVED, Status.FLAKY)]

    def line(self) -> str:
        return (
            f"{self.cases:,} cases, {self.decisions:,} decisions ({self.decisions / max(self.seconds, 1):.1f}/s); "
            f"findings: {len(self.findings)}, flaky or unconfirmed: {len(self.unconfirmed)}, "
            f"known issues met: {len(self.known)}"
        )

    def lines(self) -> Iterator[str]:
        return map(one_line, self._lines())

    def _lines(self) -> Iterator[str]:
        for failure in (*self.findings, *self.unconfirmed):
            nodes, steps = _size(failure)
            shape = ", ".join(sorted(failure.symptom.traits)) or "any input"
            yield f"{failure.status}: {failure.symptom.check} on {shape}"
            yield f"  nodes: {nodes}, steps: {steps}, cases: {max(1, self.met[failure.id])}"
            yield f"  {self._store.folder(failure)}"
            if failure.symptom.check == "crash":
                yield f"  {PRIVATELY}"
        if self.known:
            yield "Known issues: " + ", ".join(f"{name} ({count})" for name, count in self.known.most_common())
        yield self.line()

    def write(self, output: Output, options: Options) -> None:
        report = {
            "format": FORMAT,
            "version": FORMAT_VERSION,
            "placecheck": version("placecheck"),
            "shippedKnownIssues": options.shipped_known_issues,
            "gates": {name: dict(each.settings.gates) for name, each in options.supplied.items()},
            "streams": [_stream(each) for each in self.tallies],
            "cases": self.cases,
            "decisions": self.decisions,
            "comparedWithReference": self.compared,
            "knownIssues": dict(self.known.most_common()),
            "notes": dict(self.notes.most_common()),
            "findings": [self._failure(each) for each in (*self.findings, *self.unconfirmed)],
        }
        output.write((json.dumps(report, indent=2) + "\n").encode())

    def _failure(self, failure: Failure) -> Obj:
        nodes, steps = _size(failure)
        described = failure.model_dump(mode="json", include={"id", "build", "origin", "status", "symptom", "repeats"})
        if failure.symptom.check == "crash":
            # A report gets published, and must not lead to the input.
            described |= {"origin": None, "symptom": {"check": "crash", "traits": []}}
        return described | {"cases": max(1, self.met[failure.id]), "nodes": nodes, "steps": steps}


def _stream(tally: Tally) -> Obj:
    return tally.model_dump(include={"stream", "build", "cases", "decisions"}) | {"seconds": round(tally.seconds)}


def _size(failure: Failure) -> tuple[int, int]:
    scenario = failure.progress.scenario
    added = sum(len(step.get("addNode", ())) for step in scenario["steps"])
    return len(dig(scenario, "cluster", "nodes", default=())) + added, len(scenario["steps"])
