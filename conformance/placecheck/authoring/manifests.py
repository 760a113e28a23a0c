"""A plan as plain manifests, for kubectl."""

import json
from collections.abc import Iterator, Sequence

from placecheck.kube.go_flags import spell_gates
from placecheck.kube.objects import Obj, dig, key_of, new_namespace
from placecheck.kube.writing import yaml_stream
from placecheck.model.protocols import System
from placecheck.model.registry import system_named
from placecheck.model.steps import Action, Apply, Edit, Plan, Refused, Settings, Start, Step, Submit
from placecheck.report.text import one_line
from placecheck.targets.actions import declared, in_order_of_creation
from placecheck.targets.chosen_pods import spell_pods


def _attempted(step: Step) -> list[Action]:
    return [action.update if isinstance(action, Refused) else action for action in step.actions]


def _objects(step: Step, system: System) -> Iterator[Obj]:
    """In the order in which a target creates them."""
    for action in _attempted(step):
        if isinstance(action, Apply):
            yield from in_order_of_creation(action.objects, system)
        elif isinstance(action, Submit):
            yield from action.objects


def _switches(settings: Settings, program: str) -> Iterator[str]:
    if settings.gates:
        yield f"Start {program} with the feature gates {','.join(spell_gates(settings.gates))}"
    if settings.config:
        yield f"Configure {program} with {json.dumps(settings.config)}"


def _remarks(step: Step) -> Iterator[str]:
    """What a step does that neither its title nor its objects say."""
    if step.race:
        yield "Do these at once, so that they race."
    for action in _attempted(step):
        if isinstance(action, Start):
            yield from _switches(action.settings, "the scheduler")
        elif isinstance(action, Edit):
            yield f"Patch {action.job} with {json.dumps(action.patch)}"
        elif isinstance(action, Submit):
            yield from (f"Do not create the pods of {spell_pods(each)} yet." for each in action.unmade)
    if any(each.what == "refused" for each in step.expectations):
        yield "This is to be refused."


def manifests_text(plan: Plan, numbers: Sequence[int]) -> str:
    """The objects of these steps. What a manifest cannot say stands in comments."""
    system, namespaces = system_named(plan.system), {"", "default"}
    parts = [f"# {one_line(line)}\n" for line in (plan.name, *_switches(plan.settings, plan.system))]
    for number in numbers:
        step = plan.steps[number]
        by_hand = not all(isinstance(each, Apply | Submit) for each in _attempted(step))
        remark = ". Do this by hand." if by_hand else ""
        parts.append(f"# Step {number}: {one_line(step.title)}{remark}\n")
        parts += (f"# {one_line(line)}\n" for line in _remarks(step))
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
