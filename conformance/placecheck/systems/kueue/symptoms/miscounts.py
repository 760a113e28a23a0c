"""Ways in which Kueue miscounts pods and their devices."""

from placecheck.kube.objects import dig
from placecheck.kube.quantity import Resources, amounts
from placecheck.model.findings import Case
from placecheck.model.observation import Cause
from placecheck.systems.kueue.devices.charges import backed_resources, shows_devices
from placecheck.systems.kueue.devices.mappings import quota_name
from placecheck.systems.kueue.rules.devices_charged import devices_of
from placecheck.systems.kueue.rules.pods_charged import templates_of
from placecheck.systems.kueue.shortage import pod_set_specs_of, workloads_of
from placecheck.systems.kueue.workloads import admission_order, read_workload


def _usage(case: Case) -> Resources:
    """The quota that the pod set holds."""
    admissions = (dig(obj, "status", "admission", default={}) for obj in workloads_of(case.after, case.gang))
    pod_sets = (each for admission in admissions for each in admission.get("podSetAssignments", ()))
    return next((amounts(each.get("resourceUsage", {})) for each in pod_sets if each["name"] == case.pod_set.name), {})


def charged_as_no_device(case: Case) -> bool:
    """Its Workload requests no device, and it holds or lacks quota under a name that is mapped to another."""
    objects, settings = case.after.objects, case.transition.terms.settings
    if any(shows_devices(read_workload(obj), objects, settings) for obj in workloads_of(case.after, case.gang)):
        return False
    backed = backed_resources(objects, settings)
    mapped = [name for name in backed if quota_name(settings, backed[name]) not in (None, name)]
    refusals = [reason.message for reason in case.gang.reasons if reason.cause is Cause.QUOTA]
    return any(name in _usage(case) or any(name in each for each in refusals) for name in mapped)


def sidecars_devices_uncharged(case: Case) -> bool:
    """It is charged for devices just as if its sidecars ended before its containers start, which is less."""
    usage, namespace = _usage(case), case.gang.key.namespace
    for spec in (each.pod_spec for each in pod_set_specs_of(case.after, case.gang, case.pod_set)):
        ending = [each | {"restartPolicy": None} for each in spec.get("initContainers", ())]
        miscounted = devices_of(case.transition, spec | {"initContainers": ending}, namespace)
        is_charged_so = all(usage.get(name) == each * case.pod_set.count for name, each in miscounted.items())
        if is_charged_so and miscounted != devices_of(case.transition, spec, namespace):
            return True
    return False


def has_anothers_pods(case: Case) -> bool:
    """Its pods are all those of another pod set: the one that stands in the job where it stands in the admission."""
    groups = {each.name: each.locality.group for each in case.gang.pod_sets}
    other = list(groups)[admission_order(groups).index(case.pod_set.name)]
    return other != case.pod_set.name and templates_of(case.after, case.gang, case.pod_set) == {other}
