"""`placecheck audit`."""

from typing import Any

import click

from placecheck.cli.common import JUDGED_WRONG, echo_json, files_argument, flags, output_option
from pytest_placecheck.flags import of_each_system


@click.command()
@files_argument
@output_option
@flags("system", *of_each_system("version", "config"), "feature-gates", "known-issues")
@click.pass_context
def audit(ctx: click.Context, /, files: tuple[str, ...], output: str, **words: Any) -> None:
    """Judge a dump of a cluster by the rules.

    \b
    kubectl get -A -o yaml nodes,pods,namespaces,limitranges,runtimeclasses,workloads,topologies,\\
    resourceflavors,clusterqueues,localqueues,cohorts,admissionchecks | placecheck audit -

    \b
    kubectl get -A -o yaml nodes,pods,podgroups.scheduling.sigs.k8s.io,clusternetworktopologies,reservations \\
    | placecheck audit --system koordinator -
    """
    from placecheck.judge.wording import plural
    from placecheck.model.findings import Finding, Weight
    from placecheck.model.registry import system_named
    from placecheck.report.results import finding_as_json
    from placecheck.report.text import describe_finding, headline, one_line, subject_of
    from placecheck.runner import audit as auditing
    from placecheck.runner.options import one_system, options_from

    def as_json(finding: Finding) -> dict[str, Any]:
        """Its message names the job, for those who read nothing else."""
        message = ": ".join(filter(None, (subject_of(finding), finding.message)))
        link = {"link": result.links[finding.known_issue]} if finding.known_issue else {}
        return finding_as_json(finding) | {"message": message} | link

    words = one_system(words)
    result = auditing.audit(system_named(words["system"]), files, options_from(words))
    broken, notes, unjudged = (
        [each for each in result.findings if each.weight is weight]
        for weight in (Weight.BROKEN, Weight.NOTE, Weight.NOT_JUDGED)
    )
    if output == "json":
        lists = {"violations": broken, "notes": notes, "notJudged": unjudged}
        echo_json({title: list(map(as_json, findings)) for title, findings in lists.items()})
    else:
        lines = [line for finding in broken for line in (*describe_finding(finding, result.links), "")]
        lines += [f"Note: {headline(each)}" for each in notes] + [f"Not judged: {headline(each)}" for each in unjudged]
        lines.append(
            f"{plural(len(broken), 'violation')} in {plural(len(result.observation.gangs), 'job')} "
            f"on {plural(len(result.observation.nodes), 'node')}."
        )
        click.echo("\n".join(map(one_line, lines)))
    ctx.exit(JUDGED_WRONG if broken else 0)
