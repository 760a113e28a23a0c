"""Where jobs went: as the JSON of `placecheck place`, and as a tree of the topology."""

import sys
from collections.abc import Iterator, Mapping, Sequence

from rich.console import Console
from rich.text import Text
from rich.tree import Tree

from placecheck.explain.explanation import Explanation
from placecheck.judge.wording import plural
from placecheck.kube.nodes import level_name
from placecheck.kube.objects import Key, Obj, stated
from placecheck.model.observation import Gang, Observation, Placement, Pod, PodSet, Reason, State, Values
from placecheck.report.explanations import explanation_as_json, outline
from placecheck.report.text import one_line
from placecheck.runner.place import Prediction

# A longer list of leaves is cut, since nobody reads it. The JSON is always whole.
MAX_LEAVES = 200
_STYLES = {State.ADMITTED: "green", State.REJECTED: "red"}


def placement_as_json(placement: Placement) -> Obj:
    return {
        "levels": list(placement.levels),
        "domains": [{"values": list(values), "count": count} for values, count in placement.domains],
    }


def _reason_as_json(reason: Reason) -> Obj:
    optional = {"cause": reason.cause, "podSet": reason.pod_set, "facts": reason.facts}
    return {"message": reason.message, **stated(optional)}


def _virtual_pod_as_json(pod: Pod, pod_set: PodSet) -> Obj:
    ports = [{"hostPort": port.number, "protocol": port.protocol, "hostIP": port.address} for port in pod.ports]
    return {"name": pod.key.name, "podSet": pod_set.name, "node": pod.node, "hostPorts": ports}


def gang_as_json(gang: Gang) -> Obj:
    """Whatever is neither running nor refused at creation is pending; `reasons` tell why."""
    state = gang.state if gang.state in (State.ADMITTED, State.REJECTED) else State.PENDING
    name = gang.name if gang.backlog else gang.job.name
    written: Obj = {"kind": gang.job.kind, "name": name, "namespace": gang.job.namespace, "state": state.value}
    if gang.replica is not None:
        written["replica"] = gang.replica
    if state is State.ADMITTED:
        written["podSets"] = [
            {
                "name": each.name,
                "flavors": dict(each.flavors),
                **(placement_as_json(each.placement) if each.placement else {}),
            }
            for each in gang.pod_sets
        ]
    if virtual := [_virtual_pod_as_json(pod, each) for each in gang.pod_sets for pod in each.virtual_pods]:
        written["virtualPods"] = virtual
    return written | {"reasons": [_reason_as_json(reason) for reason in gang.reasons]}


def _text(words: str, style: str = "") -> Text:
    return Text(one_line(words), style=style)


def _slots(pod_set: PodSet, placement: Placement) -> Iterator[tuple[Values, str]]:
    rank = pod_set.first_rank
    if pod_set.ranks_by_chance:
        yield from ((leaf, f"{pod_set.name}: {plural(count, 'pod')}") for leaf, count in placement.counts().items())
        return
    for leaf, count in placement.domains:
        ranks = f"rank {rank}" if count == 1 else f"ranks {rank}-{rank + count - 1}"
        yield leaf, f"{pod_set.name}: {ranks}"
        rank += count


def _add_topology(tree: Tree, observation: Observation, gang: Gang) -> None:
    """Only the domains that hold some of the gang are drawn."""
    leaves: dict[tuple[Values, Values], list[str]] = {}
    for pod_set in gang.pod_sets:
        pool, placement = observation.pool_of(pod_set), pod_set.placement
        if pool is None or placement is None:
            tree.add(_text(f"{pod_set.name}: {plural(pod_set.count, 'pod')}, not placed by topology"))
            continue
        if placement.size != pod_set.count:
            tree.add(
                _text(f"{pod_set.name}: only {placement.size} of {plural(pod_set.count, 'pod')} get a place", "red")
            )
        if pod_set.ranks_by_chance and len(placement.domains) > 1:
            tree.add(_text(f"{pod_set.name}: which pod goes where is left to chance", "yellow"))
        for leaf, label in _slots(pod_set, placement):
            leaves.setdefault((pool.levels, observation.path(pod_set, leaf) or leaf), []).append(label)
    branches: dict[tuple[Values, Values], Tree] = {}
    for levels, path in sorted(leaves)[:MAX_LEAVES]:
        parent = tree
        for depth in range(1, len(path)):
            if (levels, path[:depth]) not in branches:
                branches[levels, path[:depth]] = parent.add(_text(f"{level_name(levels[depth - 1])} {path[depth - 1]}"))
            parent = branches[levels, path[:depth]]
        parent.add(_text(f"{level_name(levels[-1])} {path[-1]}  ") + _text("; ".join(leaves[levels, path]), "cyan"))
    if len(leaves) > MAX_LEAVES:
        tree.add(_text(f"... and {len(leaves) - MAX_LEAVES} more; -o json lists all", "dim"))


def _add_virtual_pods(tree: Tree, pods: Sequence[Pod]) -> None:
    branch = tree.add(_text("virtual pods"))
    for pod in pods[:MAX_LEAVES]:
        branch.add(_text(", ".join([f"{pod.key.name} on {pod.node}", *(f"holds {port}" for port in pod.ports)])))
    if len(pods) > MAX_LEAVES:
        branch.add(_text(f"... and {len(pods) - MAX_LEAVES} more; -o json lists all", "dim"))


def gang_as_tree(
    observation: Observation, gang: Gang, origin: Key | None = None, explanation: Explanation | None = None
) -> Tree:
    flavors = sorted({name for each in gang.pod_sets for name in each.flavors.values()})
    state = gang.state.value + (f" in flavor {', '.join(flavors)}" if flavors else "")
    title = f"{origin} ({gang.key.kind} {gang.name})" if origin and origin != gang.key else gang.key
    tree = Tree(_text(f"{title}: ", "bold") + _text(state, _STYLES.get(gang.state, "yellow")))
    for reason in gang.reasons:
        branch = tree.add(
            _text(": ".join(filter(None, (reason.pod_set, reason.message))), "" if reason.cause else "dim")
        )
        excluded = None if explanation and explanation.surveys else reason.facts.get("excluded")
        if isinstance(excluded, dict):
            for why, count in excluded.items():
                branch.add(_text(f"left out, {count}: {why}", "dim"))
    if gang.state is State.ADMITTED:
        _add_topology(tree, observation, gang)
    if virtual := [pod for each in gang.pod_sets for pod in each.virtual_pods]:
        _add_virtual_pods(tree, virtual)
    if explanation:
        for heading, lines in outline(explanation):
            branch = tree.add(_text(heading, "bold"))
            for line in lines:
                branch.add(_text(line))
    return tree


def prediction_as_json(prediction: Prediction, explanations: Mapping[Key, Explanation]) -> Obj:
    jobs, caveats = [], prediction.system.advisor.caveats(prediction.observation)
    for gang in prediction.gangs:
        jobs.append(written := gang_as_json(gang))
        if origin := prediction.origin(gang):
            written["standsFor"] = {"kind": origin.kind, "name": origin.name}
        if gang.key in caveats:
            written["caveats"] = list(caveats[gang.key])
        if gang.key in explanations:
            written["explanation"] = explanation_as_json(explanations[gang.key])
    return {"jobs": jobs, "doubts": prediction.observation.doubts}


def print_prediction(prediction: Prediction, shown: Sequence[Gang], explanations: Mapping[Key, Explanation]) -> None:
    # In a file or a pipe, a line is not wrapped.
    console = Console(highlight=False, width=None if sys.stdout.isatty() else 10_000)
    caveats = prediction.system.advisor.caveats(prediction.observation)
    for gang in shown:
        tree = gang_as_tree(prediction.observation, gang, prediction.origin(gang), explanations.get(gang.key))
        for caveat in caveats.get(gang.key, ()):
            tree.add(_text(caveat, "yellow"))
        console.print(tree)
    if hidden := len(prediction.gangs) - len(shown):
        console.print(_text(f"Not shown: {plural(hidden, 'other job')}; -o json lists all.", "dim"))
    for doubt in prediction.observation.doubts:
        console.print(_text(f"A real run may differ: {doubt}."))
