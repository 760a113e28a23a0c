"""Runs laid side by side: a column for each build, and a row for each scenario. Markdown and the page show this."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from placecheck.judge.wording import plural
from placecheck.kube.go_flags import spell_gates
from placecheck.kube.objects import Obj, stated
from placecheck.report.merging import missing_shards
from placecheck.report.profiles import CORE, EXTENDED, NOT_RUN, STANDINGS, tally_by
from placecheck.report.results import entries_of
from placecheck.report.verdict import CHANGED, Verdict, mark_of, spell_marks, verdict_of
from placecheck.runner.result import Outcome

FROM_WORST = (Outcome.FAILED, Outcome.ERROR, Outcome.KNOWN_ISSUE, CHANGED, Outcome.UNSUPPORTED, Outcome.PASSED, NOT_RUN)


def _switches(switches: dict[str, bool]) -> str:
    return ", ".join(spell_gates(dict(sorted(switches.items()))))


def _problems(runs: Sequence[Obj]) -> list[str]:
    problems = [problem for run in runs for problem in run.get("problems", ())]
    return problems + [f"shard {shard} is missing" for run in runs for shard in missing_shards(run)]


def _verdict_of(runs: Sequence[Obj]) -> Verdict:
    results = [each for run in runs for each in run["results"]]
    other_failures = sum(run.get("otherFailures", 0) for run in runs)
    return verdict_of(results, other_failures=other_failures, problems=_problems(runs))


@dataclass
class Column:
    """One system in one run."""

    run: Obj
    system: str
    # Tells it from a column that would have the same title.
    number: int | None = None

    @cached_property
    def entries(self) -> list[Obj]:
        return entries_of(self.system, self.run["results"], self.run["notRun"])

    @property
    def build(self) -> str:
        return " ".join([self.system, *self.run["systems"][self.system]["versions"]])

    @property
    def place(self) -> str:
        return f"on {self.run['target']}" + (f" ({self.number})" if self.number else "")

    @property
    def title(self) -> str:
        return f"{self.build} {self.place}"

    @property
    def profiles(self) -> Obj:
        return self.run["systems"][self.system].get("profiles") or {}

    @property
    def total(self) -> str:
        return spell_marks(self.entries)

    @cached_property
    def verdict(self) -> Verdict:
        """That of its whole run, as the run's exit code is."""
        return _verdict_of([self.run])

    def facts(self) -> dict[str, str]:
        """What it was run with. A replay has its gates from the traces, and a core scenario adds none to them."""
        run, given = self.run, self.run["systems"][self.system]
        core = (each.get("gates", {}) for each in self.entries if each.get("profile") == CORE)
        suite = run.get("suite")
        facts = {
            "Suite": f"placecheck {run['placecheck']}" + (f", {suite['digest']}" if suite else ""),
            "Gates": _switches(given["gates"] | {name: on for gates in core for name, on in gates.items()}),
            "Configured": ", ".join(sorted(given["config"])),
            "Feature overrides": _switches(given["featureOverrides"]),
            "Real operators": ", ".join(run["operators"]),
            "Options": " ".join(f"--{name}" for name in ("strict", "exact", "baseline", "quick") if run.get(name)),
            "Missing shards": ", ".join(missing_shards(run)),
        }
        return stated(facts)


@dataclass
class Row:
    """One scenario, with its entry in each column that has one."""

    id: str
    portable: bool
    entries: list[Obj | None]

    @property
    def name(self) -> str:
        return next((each["name"] for each in self.entries if each and "name" in each), "")

    @property
    def worst(self) -> str:
        return min((mark_of(each) for each in self.entries if each), key=FROM_WORST.index)


def counts_of(counted: Obj) -> Iterator[tuple[str, int]]:
    return ((each, counted[each]) for each in STANDINGS if counted[each])


def subject_in(finding: Obj) -> str:
    return "/".join(filter(None, (finding.get("job", {}).get("name"), finding.get("podSet"))))


class Comparison:
    def __init__(self, runs: Sequence[Obj]) -> None:
        columns = [Column(run, system) for run in runs for system in sorted(run["systems"])]
        self.columns = [each for each in columns if each.entries]
        self.verdict, self.problems = _verdict_of(runs), _problems(runs)
        if other_failures := sum(run.get("otherFailures", 0) for run in runs):
            self.problems.append(f"{plural(other_failures, 'test')} failed outside a scenario")
        titles = Counter(each.title for each in self.columns)
        for number, column in enumerate(self.columns, start=1):
            column.number = number if titles[column.title] > 1 else None

    @cached_property
    def rows(self) -> list[Row]:
        """The worst come first. Only a portable scenario has one row for several systems."""
        rows: dict[tuple[str, str | None, int], Row] = {}
        for index, column in enumerate(self.columns):
            # Files in different folders may give their scenarios the same id.
            seen: Counter[tuple[str, str | None]] = Counter()
            for entry in column.entries:
                portable = "portable" in entry
                name, system = (entry["portable"], None) if portable else (entry["scenario"], entry.get("system"))
                seen[name, system] += 1
                key = name, system, seen[name, system]
                if key not in rows:
                    rows[key] = Row(name, portable, [None] * len(self.columns))
                rows[key].entries[index] = entry
        return sorted(rows.values(), key=lambda row: (FROM_WORST.index(row.worst), row.id))

    @property
    def portable(self) -> list[Row]:
        """Empty unless there are systems to compare."""
        several = len({each.system for each in self.columns}) > 1
        return [row for row in self.rows if several and row.portable and row.worst != NOT_RUN]

    @property
    def headline(self) -> str:
        """The gate's verdict, and then the counts that bear on it."""
        counts = Counter(mark_of(entry) for column in self.columns for entry in column.entries)
        if not counts.keys() - {NOT_RUN, Outcome.UNSUPPORTED}:
            return f"{self.verdict} (nothing was judged)"
        facts = [f"{counts[each]} {each}" for each in (Outcome.FAILED, Outcome.ERROR) if counts[each]]
        facts.append(f"{counts[CHANGED]} {CHANGED}")
        if any(each.run.get("quick") for each in self.columns):
            facts.append("a quick run")
        if any(each.run["partial"] and each.run.keys() & {"suite", "shards"} for each in self.columns):
            facts.append("a partial result")
        return f"{self.verdict} ({', '.join(facts)})"

    def facts(self) -> dict[str, list[str | None]]:
        facts = [each.facts() for each in self.columns]
        return {name: [each.get(name) for each in facts] for one in facts for name in one}

    def core(self) -> list[Obj | None]:
        return [each.profiles.get(CORE) for each in self.columns]

    def features(self) -> dict[str, list[Obj | None]]:
        return _matrix([each.profiles.get(EXTENDED, {}) for each in self.columns])

    def behaviours(self) -> dict[str, list[Obj | None]]:
        return _matrix([tally_by("covers", each.entries) for each in self.columns])


def _matrix(columns: Sequence[dict[str, Obj]]) -> dict[str, list[Obj | None]]:
    return {name: [each.get(name) for each in columns] for column in columns for name in column}
