"""One decision of Kueue's reference, from parsed objects to the placement, with all that it builds on the way."""

import gc
import statistics
import subprocess
import time
from collections.abc import Iterator

import click
from checkouts import Checkout
from inputs import Size, manifests, workload
from measuring import ENVIRONMENT, Bench, Row, beside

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

# This file reaches into the reference, so each checkout is timed by its own copy. Earlier ones read the wall clock.
_IN_A_CHECKOUT = """
import gc, time, decision
time.perf_counter = time.process_time
gc.set_threshold({threshold})
print(decision.seconds({nodes}, {pods}))
"""


def seconds(nodes: int, pods: int) -> float:
    api, wanted = MemoryApi(), workload("big", pods, "preferred", {})
    for obj in manifests(Size(nodes, 0, 0)):
        api.create(obj)
    gc.collect()
    started = time.process_time()
    ledger = Ledger(Catalog(api.objects()), shares_hosts=True, simulated=False)
    ledger.nodes = {node.name: node for node in map(read_node, api.objects().of("Node"))}
    state = State(api, Settings(), ledger)
    Lifecycle(state).adopt(Tracked(key_of(wanted)), wanted)
    entry = state.entries[key_of(wanted)]
    Scheduler(state).run()
    spent = time.process_time() - started
    placement = entry.pod_set_assignments["main"].placement if entry.is_admitted else None
    if placement is None or len(placement.domains) != pods:
        raise click.ClickException(f"the gang was not placed: {entry.reasons}")
    return spent


def rows(bench: Bench, nodes: int, kueue_seconds: float | None) -> Iterator[Row]:
    pods = nodes * 6 // 10
    # The collector runs as in every command.
    script = _IN_A_CHECKOUT.format(threshold=collector.SELDOM, nodes=nodes, pods=pods)

    def timed(checkout: Checkout) -> float:
        command, folder = checkout.python("-c", script), checkout.root / "benchmarks"
        return float(subprocess.check_output(command, cwd=folder, env=ENVIRONMENT))

    medians = [statistics.median(runs) for runs in bench.in_turns(timed)]
    ours, *earlier = medians
    measured = f"{ours:.2f} s"
    limits = {"no slower than before": earlier[0]} if earlier else {}
    if kueue_seconds:
        measured += f", which is {ours / kueue_seconds:.2f} of Kueue's {kueue_seconds:.2f} s"
        limits["0.5 of Kueue's"] = kueue_seconds / 2
    target = ", and ".join(limits) or "half of Kueue's time, which --kueue-seconds gives"
    met = ours <= min(limits.values()) if limits else None
    yield Row(f"One decision: {nodes:,} nodes, {pods:,} pods", measured, target, met, beside(medians))
