"""The JSON report of a run."""

import json
from collections import Counter
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path

from placecheck.files import write_atomically
from placecheck.kube.objects import Obj, merged
from placecheck.model.findings import Finding
from placecheck.model.options import Options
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
    }
    return merged({"rule": finding.check, "message": finding.message}, optional)


def result_as_json(result: Result) -> Obj:
    plan, build = result.plan, result.build
    optional = {
        "source": plan.source,
        "portable": plan.portable,
        "version": build and build.version,
        "gates": (build and dict(build.settings.gates)) or None,
        "config": (build and build.settings.config) or None,
        "problem": result.problem,
        "badInput": result.bad_input or None,
        "findings": [
            {"step": each.step, "weight": each.weight.value, **finding_as_json(each)} for each in result.findings
        ]
        or None,
        "caveats": result.caveats or None,
        "knownIssues": result.known_issues or None,
        "fixedIssues": result.fixed_issues or None,
    }
    stated = {name: value for name, value in optional.items() if value is not None}
    return {
        "scenario": plan.id,
        "name": plan.name,
        "system": plan.system,
        "result": result.outcome.value,
        "seconds": round(result.seconds, 2),
        **stated,
    }


def write_report(path: Path, options: Options, results: Sequence[Obj]) -> None:
    tally = Counter(each["result"] for each in results)
    builds = {
        name: {
            "versions": sorted({each["version"] for each in results if each["system"] == name and "version" in each}),
            "gates": dict(supplied.settings.gates),
            "config": supplied.settings.config,
        }
        for name, supplied in options.supplied.items()
    }
    report = {
        "format": FORMAT,
        "version": FORMAT_VERSION,
        "placecheck": version("placecheck"),
        "target": options.target,
        "strict": options.strict,
        "exact": options.exact,
        "featureOverrides": dict(options.feature_overrides),
        "operators": sorted(options.operators),
        "systems": builds,
        "summary": {outcome.value: tally[outcome.value] for outcome in Outcome},
        "results": sorted(results, key=lambda each: (each["system"], each["scenario"])),
    }
    write_atomically(path, (json.dumps(report, indent=2) + "\n").encode())
