"""A plan as plain manifests, for kubectl."""

import json
from collections.abc import Iterator, Sequence

from placecheck.kube.go_flags import spell_gates
from placecheck.kube.objects import Obj, dig, key_of, new_namespace
from placecheck.kube.writing import yaml_stream
from placecheck.model.protocols import System
from placecheck.model.registry import system_named
from placecheck.model.steps import Apply, Plan, Step, Submit
from placecheck.report.text import one_line
from placecheck.targets.actions import declared, in_order_of_creation


def _objects(step: Step, system: System) -> Iterator[Obj]:
    """In the order in which a target creates them."""
    for action in step.actions:
        if isinstance(action, Apply):
            yield from in_order_of_creation(action.objects, system)
        elif isinstance(action, Submit):
            yield from action.objects


def _heading(plan: Plan) -> Iterator[str]:
    yield plan.name
    if plan.settings.gates:
        yield f"Start {plan.system} with the feature gates {','.join(spell_gates(plan.settings.gates))}"
    if plan.settings.config:
        yield f"Configure {plan.system} with {json.dumps(plan.settings.config)}"


def manifests_text(plan: Plan, numbers: Sequence[int]) -> str:
    """The objects of these steps. What a manifest cannot say stands in comments."""
    system, namespaces = system_named(plan.system), {"", "default"}
    parts = [f"# {one_line(line)}\n" for line in _heading(plan)]
    for number in numbers:
        step = plan.steps[number]
        by_hand = not all(isinstance(each, Apply | Submit) for each in step.actions)
        remark = ". Do this by hand." if by_hand else ""
        parts.append(f"# Step {number}: {one_line(step.title)}{remark}\n")
        objects = []
        for obj in _objects(step, system):
            key = key_of(obj)
            if key.namespace not in namespaces:
                objects.append(new_namespace(key.namespace))
            namespaces.add(key.name if key.kind == "Namespace" else key.namespace)
            objects.append(declared(obj, with_status=key.kind == "Node"))
            if system.schemas[key.kind].status_is_stated:
                for each in dig(obj, "status", "conditions", default=()):
                    advice = f"Set the condition {each['type']} in the status of {key} by hand."
                    parts.append(f"# {one_line(advice)}\n")
        parts.append(yaml_stream(objects))
    return "".join(parts)
