"""A plan as plain manifests, for kubectl."""

import json
from collections.abc import Iterator, Sequence

from placecheck.kube.objects import Obj, key_of
from placecheck.kube.writing import yaml_stream
from placecheck.model.registry import system_named
from placecheck.model.steps import Apply, Plan, Step, Submit
from placecheck.report.text import one_line
from placecheck.targets.actions import declared


def _objects(step: Step, kinds: Sequence[str]) -> Iterator[Obj]:
    """In the order in which a target creates them."""
    for action in step.actions:
        if isinstance(action, Apply):
            yield from sorted(action.objects, key=lambda obj: kinds.index(obj["kind"]))
        elif isinstance(action, Submit):
            yield from action.objects


def _heading(plan: Plan) -> Iterator[str]:
    yield plan.name
    if plan.settings.gates:
        gates = ",".join(f"{name}={str(on).lower()}" for name, on in plan.settings.gates.items())
        yield f"Start {plan.system} with the feature gates {gates}"
    if plan.settings.config:
        yield f"Configure {plan.system} with {json.dumps(plan.settings.config)}"


def manifests_text(plan: Plan, numbers: Sequence[int]) -> str:
    """The objects of these steps. What a manifest cannot say stands in comments."""
    kinds, namespaces = list(system_named(plan.system).schemas), {"", "default"}
    parts = [f"# {one_line(line)}\n" for line in _heading(plan)]
    for number in numbers:
        step = plan.steps[number]
        by_hand = not all(isinstance(each, Apply | Submit) for each in step.actions)
        remark = ". Do this by hand." if by_hand else ""
        parts.append(f"# Step {number}: {one_line(step.title)}{remark}\n")
        objects = []
        for obj in _objects(step, kinds):
            key = key_of(obj)
            if key.namespace not in namespaces:
                objects.append({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": key.namespace}})
            namespaces.add(key.name if key.kind == "Namespace" else key.namespace)
            objects.append(declared(obj, with_status=key.kind == "Node"))
            if key.kind == "AdmissionCheck":
                parts.append(f"# Set the condition Active in the status of {one_line(str(key))} by hand.\n")
        parts.append(yaml_stream(objects))
    return "".join(parts)
