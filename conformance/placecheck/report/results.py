"""The JSON report of a run."""

import hashlib
import json
from collections import Counter
from collections.abc import Iterable, Sequence
from importlib.metadata import version

from placecheck.kube.objects import Obj, merged, stated
from placecheck.kube.redaction import redacted
from placecheck.model.findings import Finding
from placecheck.model.options import Options
from placecheck.model.steps import Plan
from placecheck.report.profiles import CORE, EXTENDED, by_promises, features_of, has_whole_core, profiles_of
from placecheck.report.scheduler_side import sides_as_json
from placecheck.report.text import unfamiliar_gates
from placecheck.runner.result import Outcome, Result

FORMAT = "placecheck-report"
FORMAT_VERSION = 1


def finding_as_json(finding: Finding) -> Obj:
    optional = {
        "job": finding.gang and finding.gang._asdict(),
        "podSet": finding.pod_set,
        "wanted": finding.wanted or None,
        "observed": finding.observed or None,
        "knownIssue": finding.known_issue,
        "shift": finding.shift or None,
        "accepted": finding.accepted or None,
    }
    return merged({"rule": finding.check, "message": finding.message}, optional)


def plan_as_json(plan: Plan) -> Obj:
    features = features_of(plan)
    return {
        "scenario": plan.id,
        "name": plan.name,
        "system": plan.system,
        "profile": EXTENDED if features else CORE,
        **stated({"features": features, "covers": list(plan.covers), "portable": plan.portable}),
    }


def _is_of_target(result: Result) -> bool:
    return result.target not in ("reference", "trace") and not (result.bad_input or result.unsupported)


def result_as_json(result: Result, *, strict: bool = False) -> Obj:
    build, promises = result.build, by_promises(result, strict=strict)
    optional = {
        "promises": promises is not result.outcome and promises.value,
        "source": result.plan.source,
        "version": build and build.version,
        "gates": build and dict(build.settings.gates),
        "config": build and build.settings.config,
        "featureOverrides": build and build.overrides,
        # The error of a live target quotes a log.
        "problem": redacted(result.problem) if result.problem and _is_of_target(result) else result.problem,
        "badInput": result.bad_input,
        "breakdown": result.breakdown,
        "findings": [
            {"step": each.step, "weight": each.weight.value, **finding_as_json(each)}
            | ({} if each.promise else {"promise": False})
            for each in result.findings
        ],
        "schedulerSide": sides_as_json(result),
        "caveats": result.caveats,
        "unfamiliarGates": unfamiliar_gates(result),
        "knownIssues": result.known_issues,
        "fixedIssues": result.fixed_issues,
    }
    outcome = {"result": result.outcome.value, "seconds": round(result.seconds, 2)}
    return plan_as_json(result.plan) | outcome | stated(optional)


def digest_of(parts: Iterable[str]) -> str:
    return hashlib.sha256(json.dumps(sorted(parts)).encode()).hexdigest()[:12]


def fingerprint(plan: Plan) -> str:
    """Of all that decides a scenario's result. Its prose and its file's place do not count."""
    asked = [plan.id, plan.system, plan.digest, features_of(plan), [step.expectations for step in plan.steps]]
    return digest_of([ascii(asked)])


def heading(options: Options, *, baseline: bool = False, quick: bool = False) -> Obj:
    """What the reports of all shards of a run have in common."""
    return {
        "format": FORMAT,
        "version": FORMAT_VERSION,
        "placecheck": version("placecheck"),
        "target": options.target,
        "strict": options.strict,
        "exact": options.exact,
        "baseline": baseline,
        "quick": quick,
        "featureOverrides": dict(options.feature_overrides),
        "operators": sorted(options.operators),
        "systems": {
            name: {"gates": dict(supplied.settings.gates), "config": supplied.settings.config}
            for name, supplied in options.supplied.items()
        },
    }


def entries_of(system: str, results: Sequence[Obj], not_run: Sequence[Obj]) -> list[Obj]:
    """What was not run and names no system may have been for any."""
    return [each for each in (*results, *not_run) if each.get("system", system) == system]


def summed_up(head: Obj, results: Sequence[Obj], not_run: Sequence[Obj]) -> Obj:
    """The whole report. Without a `suite` nobody knows what was left out, so there are no profiles."""
    systems = {}
    for name, given in head["systems"].items():
        entries = entries_of(name, results, not_run)
        overrides = {feature: on for each in entries for feature, on in each.get("featureOverrides", {}).items()}
        systems[name] = {
            "versions": sorted({each["version"] for each in entries if "version" in each}),
            "gates": given["gates"],
            "config": given["config"],
            "featureOverrides": head["featureOverrides"] | overrides,
        } | ({"profiles": profiles_of(entries)} if entries and "suite" in head else {})
    counts = Counter(each["result"] for each in results)
    profiled = [name for name, system in systems.items() if "profiles" in system]
    whole = profiled and all(has_whole_core(entries_of(name, results, not_run)) for name in profiled)
    return {name: value for name, value in head.items() if name not in ("notRun", "results")} | {
        "systems": systems,
        "partial": not whole,
        "summary": {outcome.value: counts[outcome.value] for outcome in Outcome},
        "notRun": sorted(not_run, key=lambda each: each["test"]),
        "results": sorted(results, key=lambda each: (each["system"], each["scenario"])),
    }


def report_text(report: Obj) -> str:
    """Each scenario is one line, which keeps the file small and lets diff and grep work on it."""

    def spelled(name: str, value: object) -> str:
        if name in ("notRun", "results") and isinstance(value, list) and value:
            return "[\n" + ",\n".join(f"    {json.dumps(each, separators=(',', ':'))}" for each in value) + "\n  ]"
        return json.dumps(value, indent=2).replace("\n", "\n  ")

    fields = ",\n".join(f"  {json.dumps(name)}: {spelled(name, value)}" for name, value in report.items())
    return f"{{\n{fields}\n}}\n"
