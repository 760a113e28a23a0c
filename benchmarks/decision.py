"""One decision of Kueue's reference, from parsed objects to the placement, with all that it builds on the way."""

import gc
import statistics
import time
from collections.abc import Iterator

import click
from inputs import Size, manifests, workload
from measuring import Row

from placecheck.kube import collector
from placecheck.kube.nodes import read_node
from placecheck.kube.objects import key_of
from placecheck.model.steps import Settings
from placecheck.systems.kueue.catalog import Catalog
from placecheck.systems.kueue.reference.controllers.lifecycle import Lifecycle, Tracked
from placecheck.systems.kueue.reference.scheduler.ledger import Ledger
from placecheck.systems.kueue.reference.scheduler.scheduler import Scheduler
from placecheck.systems.kueue.reference.state import State
from placecheck.targets.memory import MemoryApi


def seconds(nodes: int, pods: int) -> float:
    api, wanted = MemoryApi(), workload("big", pods, "preferred", {})
    for obj in manifests(Size(nodes, 0, 0)):
        api.create(obj)
    gc.collect()
    started = time.perf_counter()
    ledger = Ledger(Catalog(api.objects()), shares_hosts=True, simulated=False)
    ledger.nodes = {node.name: node for node in map(read_node, api.objects().of("Node"))}
    state = State(api, Settings(), ledger)
    Lifecycle(state).adopt(Tracked(key_of(wanted)), wanted)
    entry = state.entries[key_of(wanted)]
    Scheduler(state).run()
    spent = time.perf_counter() - started
    placement = entry.pod_set_assignments["main"].placement if entry.is_admitted else None
    if placement is None or len(placement.domains) != pods:
        raise click.ClickException(f"the gang was not placed: {entry.reasons}")
    return spent


def rows(nodes: int, runs: int, kueue_seconds: float | None) -> Iterator[Row]:
    pods = nodes * 6 // 10
    # As in every command.
    with collector.collecting(collector.SELDOM):
        ours = statistics.median(seconds(nodes, pods) for _ in range(runs))
    work = f"One decision: {nodes:,} nodes, {pods:,} pods"
    if kueue_seconds is None:
        yield Row(work, f"{ours:.2f} s", "half of Kueue's time, which --kueue-seconds gives")
    else:
        measured = f"{ours:.2f} s, which is {ours / kueue_seconds:.2f} of Kueue's {kueue_seconds:.2f} s"
        yield Row(work, measured, "0.5", ours <= kueue_seconds / 2)
