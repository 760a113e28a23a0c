"""How Kueue adds up the extended resources that a DeviceClass provides.

Source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/dra/extended_resources.go
"""

from collections.abc import Mapping
from fractions import Fraction

from placecheck.kube.objects import Obj, Objects
from placecheck.model.steps import Settings
from placecheck.systems.kueue.devices.charges import Charge, charge_of, extended_requests, shows_devices
from placecheck.systems.kueue.workloads import Workload


def _with_sidecars_ending(pod_spec: Obj) -> Mapping[str, Fraction]:
    # Known issue kueue-14154: a sidecar counts as if it ended before the other containers start.
    one_by_one = [each | {"restartPolicy": None} for each in pod_spec.get("initContainers", ())]
    return extended_requests(pod_spec | {"initContainers": one_by_one})


def charge_for(pod_spec: Obj, workload: Workload, objects: Objects, settings: Settings) -> Charge:
    """For one of the workload's pods, whose spec has had its defaults."""
    # Known issue kueue-14393: it looks for devices before limits and defaults have become requests.
    requested = _with_sidecars_ending if shows_devices(workload, objects, settings) else lambda _: {}
    return charge_of(pod_spec, workload.key.namespace, objects, settings, requested)
