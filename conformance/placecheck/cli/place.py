"""`placecheck place`."""

from typing import Any

import click

from placecheck.cli.common import checks_option, cluster_option, echo_json, files_argument, flags, output_option, warn
from placecheck.kube import collector
from pytest_placecheck.flags import of_each_system

# Without a name, more explanations would not be read.
MAX_EXPLAINED = 10


def _job_name(context: click.Context, parameter: click.Parameter, value: str | None) -> str | None:
    if value and (value == "-" or value.endswith((".yaml", ".yml", ".json"))):
        raise click.BadParameter(f"{value!r} was taken for the name of a job; put --explain after the files")
    return value


@click.command()
@files_argument
@output_option
@click.option(
    "--explain",
    metavar="[JOB]",
    is_flag=False,
    flag_value="",
    callback=_job_name,
    help="Show the room in each domain, the nodes left out, and what would admit a job that waits.",
)
@cluster_option
@checks_option
@flags("system", *of_each_system("version", "config", "manifests"), "job-crds", "feature-gates", "with-feature")
def place(
    files: tuple[str, ...],
    output: str,
    explain: str | None,
    cluster: str | None,
    assume_checks_pass: bool,
    **words: Any,
) -> None:
    """Predict where the jobs in plain manifests go, and say why.

    FILE is YAML or JSON, a directory of such files, or - for standard input. Everything that is not a job exists
    first, the Workloads of a dump included. Then the jobs are submitted one at a time, in input order.
    A later file may override an object of a dump.
    """
    from placecheck.model.registry import system_named
    from placecheck.report.placements import prediction_as_json, print_prediction
    from placecheck.runner.options import one_system, options_from
    from placecheck.runner.place import place as predict

    words = one_system(words)
    system = system_named(words["system"])
    prediction = predict(system, files, options_from(words), warn, cluster, assume_checks=assume_checks_pass)
    shown = prediction.named(explain) if explain else prediction.news()
    explanations = {}
    if explain is not None:
        from placecheck.explain.explanation import explain_prediction

        if len(shown) > MAX_EXPLAINED:
            warn(f"only {MAX_EXPLAINED} of {len(shown)} jobs are explained, those that wait first; name another")
        chosen = sorted(shown, key=lambda gang: gang.state == "admitted")[:MAX_EXPLAINED]
        found = explain_prediction(system, prediction.plan, prediction.build, prediction.observation, chosen)
        explanations = {each.gang.key: each for each in found}
    if output == "json":
        echo_json(prediction_as_json(prediction, explanations))
    else:
        print_prediction(prediction, shown, explanations)
    if len(prediction.observation.nodes) > collector.MANY:
        collector.abandon(prediction)
