"""Scenarios for the autoscaler: requests near the room that is left, alone and in backlogs, while time passes."""

import random
from collections.abc import Sequence

from hypothesis import strategies as st

from placecheck.errors import InputError
from placecheck.kube.objects import Obj
from placecheck.scenario.builders import Scenario
from placecheck.strategies import scenarios, timelines
from placecheck.strategies._clusters import POOLS, RESOURCES, TAINT
from placecheck.strategies._draws import drawn, one_in, pick
from placecheck.strategies._jobs import JOB_KINDS
from placecheck.strategies._scenarios import Shape

_SWITCHES: tuple[Obj, ...] = ({}, {"batching": True}, {"batching": True, "batchSize": 3})


def _asking(draw: st.DrawFn, resource: str, room: int, size: int) -> Obj:
    """Most requests for a resource have pods of one size, because only among those is the verdict certain."""
    size = pick(draw, (1, 2, 3)) if one_in(draw, 5) else size
    pods = max(1, room // size // pick(draw, (4, 2, 3, 1)) + pick(draw, (0, 1, -1)))
    asking: Obj = {"resources": {resource: size}, "pods": min(pods, 30)}
    if one_in(draw, 6):
        asking |= pick(draw, ({"nodeSelector": {"pool": pick(draw, POOLS)}}, {"tolerations": TAINT}))
    if one_in(draw, 6):
        leader = {"resources": {pick(draw, (resource, RESOURCES[0])): pick(draw, (1, 2, 4))}}
        sets = [("leader", leader), ("workers", {"pods": asking.pop("pods")})]
        asking["podSets"] = dict(sets[:: pick(draw, (1, -1))])
    return asking | ({"noRetry": True} if one_in(draw, 3) else {})


def _event(draw: st.DrawFn, nodes: Obj, names: list[str], number: int, resource: str) -> Obj:
    host = pick(draw, list(nodes)).rpartition("/")[2]
    above = next(iter(nodes)).split("/")[:-1]
    events: list[Obj] = [
        {"advance": 300},
        {"advance": 600},
        {"addNode": {"/".join([*above, f"new-{number}"]): {resource: pick(draw, (2, 4, 8))}}},
        {"startPod": {"pod": f"p{number}", "node": host, "resources": {resource: 1}}},
        {pick(draw, ("cordon", "uncordon", "failNode")): host},
        *({"delete": name} for name in names[:2]),
    ]
    event = pick(draw, events)
    if "delete" in event:
        names.remove(event["delete"])
    return event


def shaped(shape: Shape) -> st.SearchStrategy[Scenario]:
    if shape.gates or shape.kinds != JOB_KINDS:
        raise InputError("the autoscaler's scenarios hold only requests, so they take neither `kinds` nor `gates`")
    return _scenarios(shape)


@st.composite
def _scenarios(draw: st.DrawFn, shape: Shape) -> Scenario:
    cluster, switches = draw(shape.clusters), pick(draw, _SWITCHES)
    sizes = {resource: pick(draw, (1, 2, 3)) for resource in RESOURCES[: pick(draw, (3, 1, 5))]}
    steps: list[Obj] = []
    names: list[str] = []
    for number in range(draw(st.integers(*shape.steps))):
        resource = pick(draw, list(sizes))
        room = sum(each for node in cluster["nodes"].values() if isinstance(each := node.get(resource), int))
        if shape.eventful and names and one_in(draw, 2):
            steps.append(_event(draw, cluster["nodes"], names, number, resource))
            continue
        names.append(f"r{number}")
        if one_in(draw, 4):
            sorts = [_asking(draw, resource, room, sizes[resource]) for _ in range(pick(draw, (1, 2, 3)))]
            requests = [each | {"count": pick(draw, (2, 1, 3, 5))} for each in sorts]
            steps.append({"submit": {"backlog": names[-1], "requests": requests}})
        else:
            steps.append({"submit": {"request": names[-1], **_asking(draw, resource, room, sizes[resource])}})
    section = {"autoscaler": dict(switches)} if switches else {}
    return Scenario("Generated", system="autoscaler", cluster=cluster, **section, steps=steps)


def round_of(dice: random.Random, number: int) -> Sequence[Obj]:
    """Small clusters, because the reference tries every packing of unlike pods."""
    cases = [
        *drawn(scenarios(min_nodes=2, max_nodes=6, min_jobs=6, max_jobs=12, system="autoscaler"), 10, dice),
        *drawn(timelines(min_nodes=2, max_nodes=6, min_steps=8, max_steps=14, system="autoscaler"), 10, dice),
    ]
    dice.shuffle(cases)
    return cases
