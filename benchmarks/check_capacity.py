"""How long a real Cluster Autoscaler takes to clear a backlog of check-capacity requests, with batching and without.

etcd, kube-apiserver and kube-scheduler are looked for on PATH.
"""

import statistics
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import click

from placecheck.errors import InputError, TargetError
from placecheck.jobs.provisioning import KIND
from placecheck.kube.objects import condition
from placecheck.model.options import Supplied
from placecheck.model.steps import Apply, Submit
from placecheck.scenario.plan import make_plan
from placecheck.systems.autoscaler.inputs import SCHEMAS
from placecheck.systems.autoscaler.launch import LocalAutoscaler
from placecheck.targets.live.api import ClusterApi
from placecheck.targets.live.cleanup import clean
from placecheck.targets.live.control_plane import ControlPlane
from placecheck.targets.live.crds import job_crds

PATIENCE = 600


@contextmanager
def cluster(supplied: Supplied) -> Iterator[tuple[ClusterApi, LocalAutoscaler]]:
    install, plane = LocalAutoscaler.installer(supplied), ControlPlane()
    try:
        plane.start()
        plane.install(job_crds(()))
        autoscaler = install(plane)
        api = ClusterApi(plane.client, SCHEMAS, plane.check_alive)
        with closing(api.cache):
            yield api, autoscaler
    finally:
        plane.stop()


def clear(
    api: ClusterApi, autoscaler: LocalAutoscaler, nodes: int, requests: int, switches: object
) -> tuple[float, int]:
    """The seconds from the start of the first loop to the last verdict, and the loops that gave verdicts."""
    scenario = {
        "name": "A backlog",
        "cluster": {"levels": {"host": nodes}},
        "autoscaler": switches,
        "steps": [{"submit": {"backlog": "b", "requests": requests, "pods": 8}}],
    }
    plan = make_plan(scenario, "backlog", Path())
    for action in (each for step in plan.steps for each in step.actions if isinstance(each, Apply | Submit)):
        for obj in action.objects:
            api.create(obj)
    before = autoscaler.log.begun
    autoscaler.start(plan.settings)
    while autoscaler.log.begun == before:
        api.wait(lambda: False, 0.002)
        autoscaler.log.read()
    started = time.monotonic()
    if not api.wait(lambda: all(condition(obj, "Provisioned") for obj in api.objects().of(KIND)), PATIENCE):
        raise TargetError(f"the backlog is not cleared after {PATIENCE} s")
    seconds = time.monotonic() - started
    # The last loop counts once the next has begun.
    api.wait(lambda: False, 1)
    autoscaler.stop()
    clean(api, list(SCHEMAS))
    return seconds, sum(bool(loop.checked) for loop in autoscaler.log.take())


@click.command(help=__doc__)
@click.option("--autoscaler-bin", type=click.Path(exists=True, path_type=Path), required=True)
@click.option("--autoscaler-manifests", type=click.Path(exists=True, path_type=Path), required=True)
@click.option("--nodes", type=click.IntRange(1), default=100, show_default=True)
@click.option("--requests", type=click.IntRange(1), default=100, show_default=True)
@click.option("--runs", type=click.IntRange(1), default=3, show_default=True)
def main(autoscaler_bin: Path, autoscaler_manifests: Path, nodes: int, requests: int, runs: int) -> None:
    click.echo("| Batch size | Rate limit | Loops | Seconds, median | Least to most |\n|---|--:|--:|--:|--:|")
    try:
        with cluster(Supplied(autoscaler_bin, (autoscaler_manifests,))) as (api, autoscaler):
            for qps, size in ((qps, size) for qps in (5, 1000) for size in (1, 10)):
                switches = {"batching": size > 1, "batchSize": size, "qps": qps}
                seconds, loops = zip(
                    *(clear(api, autoscaler, nodes, requests, switches) for _ in range(runs)), strict=True
                )
                click.echo(
                    f"| {size if size > 1 else 'No batching'} | {qps} a second | {max(loops)} "
                    f"| {statistics.median(seconds):.1f} | {min(seconds):.1f} to {max(seconds):.1f} |"
                )
    except (InputError, TargetError) as error:
        raise click.ClickException(str(error)) from None


if __name__ == "__main__":
    main()
