"""`placecheck decode`. The command line loads this module as it starts, so all else is imported when it runs."""

import click

from placecheck.errors import InputError, said_of, shown


@click.command()
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@click.option("-o", "--output", type=click.Choice(["text", "json"]), default="text", help="Text for people, or JSON.")
def decode(files: tuple[str, ...], output: str) -> None:
    """Spell out the TopologyAssignments of Kueue Workloads, v1beta1 or v1beta2.

    \b
    kubectl get workload NAME -o yaml | placecheck decode -
    """
    from placecheck.cli.common import echo_json
    from placecheck.judge.wording import plural
    from placecheck.kube.objects import dig, key_of
    from placecheck.model.fields import at
    from placecheck.report.placements import placement_as_json
    from placecheck.report.text import one_line
    from placecheck.runner.audit import read_dump
    from placecheck.systems.kueue import assignment
    from placecheck.systems.kueue.schemas import SCHEMAS

    decoded, lines = [], []
    for workload in read_dump({"Workload": SCHEMAS["Workload"]}, files).objects:
        for pod_set in dig(workload, "status", "admission", "podSetAssignments", default=()):
            key, name, stored = key_of(workload), pod_set.get("name", "main"), pod_set.get("topologyAssignment")
            if stored is None:
                continue
            with said_of(f"{key}, pod set {shown(name)}"), at("topologyAssignment"):
                placement = assignment.decode(stored)
            size, slices = assignment.size_of(stored), len(stored.get("slices", ()))
            decoded.append(
                {
                    "workload": key.name,
                    "namespace": key.namespace,
                    "podSet": name,
                    "bytes": size,
                    "slices": slices,
                    **placement_as_json(placement),
                }
            )
            form = plural(slices, "slice") if "slices" in stored else "v1beta1"
            lines += [
                f"{key}, pod set {name}: {plural(placement.size, 'pod')} "
                f"in {plural(len(placement.domains), 'domain')} ({form}, {size} bytes)",
                f"  {'slots':>13}  {' / '.join(placement.levels)}",
            ]
            slot = 0
            for values, count in placement.domains:
                lines.append(f"  {slot if count == 1 else f'{slot}-{slot + count - 1}':>13}  {' / '.join(values)}")
                slot += count
    if not decoded:
        raise InputError("there is no Workload with a TopologyAssignment in the input")
    if output == "json":
        echo_json({"assignments": decoded})
    else:
        click.echo("\n".join(map(one_line, lines)))
