"""A workload is charged for the devices that its pods claim, or request as an extended resource.

Kueue documents that these count in a queue's quota under the name that their DeviceClass is mapped to:
https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/concepts/dynamic_resource_allocation.md#quota-accounting

It is judged in the step that reserves quota, and only for what the queue covers. Kueue measures counters and capacities
when a workload arrives, so those are judged only if it has not waited. A dump does not show the classes and templates
of that moment, which makes it a note.
"""

from collections.abc import Iterator
from contextlib import suppress

from placecheck.errors import UnsupportedError
from placecheck.kube.objects import Obj
from placecheck.kube.pods import as_created
from placecheck.kube.quantity import Resources, amounts, spell
from placecheck.model.findings import Finding, Rule, Transition, Weight
from placecheck.model.observation import State
from placecheck.systems.kueue.catalog import Catalog, Queue
from placecheck.systems.kueue.devices.charges import charge_of
from placecheck.systems.kueue.devices.mappings import sources_of
from placecheck.systems.kueue.excuses import quota_holders
from placecheck.systems.kueue.workloads import gang_behind, read_workload


def devices_of(transition: Transition, pod_spec: Obj, namespace: str) -> Resources:
    """What one pod is to be charged for devices, as far as that can be told."""
    objects, settings = transition.after.objects, transition.terms.settings
    with suppress(UnsupportedError):
        return charge_of(as_created(pod_spec, objects, namespace), namespace, objects, settings).devices
    return {}


def _shortfalls(transition: Transition, obj: Obj, queue: Queue, *, has_waited: bool) -> Iterator[Finding]:
    workload = read_workload(obj)
    admissions = {each.get("name", "main"): each for each in obj["status"]["admission"]["podSetAssignments"]}
    measured_earlier = {each.resource for each in sources_of(transition.terms.settings) if has_waited}
    for pod_set in (each for each in workload.pod_sets if each.name in admissions):
        admission = admissions[pod_set.name]
        usage = amounts(admission.get("resourceUsage", {}))
        for resource, for_each in devices_of(transition, pod_set.pod_spec, workload.key.namespace).items():
            due, charged = for_each * admission.get("count", pod_set.count), usage.get(resource, 0)
            if charged < due and queue.group_of(resource) and resource not in measured_earlier:
                yield Finding(
                    f"its devices count for more {resource} than it is charged",
                    gang_behind(obj),
                    pod_set.name,
                    wanted=spell(resource, due),
                    observed=spell(resource, charged),
                    weight=Weight.NOTE if transition.is_dump else Weight.BROKEN,
                )


def judge(transition: Transition) -> Iterator[Finding]:
    objects = transition.after.objects
    if not (objects.of("DeviceClass") or objects.of("ResourceClaimTemplate")):
        return
    queues = Catalog(objects).queues
    for obj, name in quota_holders(objects):
        was, now = (each.gangs.get(gang_behind(obj)) for each in (transition.before, transition.after))
        held_before = was and now and was.state in (State.RESERVED, State.ADMITTED)
        if now and name in queues and not held_before:
            yield from _shortfalls(transition, obj, queues[name], has_waited=transition.is_dump or was is not None)


RULE = Rule("devices-charged", judge, of_decisions=True)
