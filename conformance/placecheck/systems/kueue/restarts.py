"""The settings with which a step may start Kueue."""

from collections.abc import Mapping

from placecheck.errors import FieldError
from placecheck.kube.objects import Obj, dig
from placecheck.model.fields import only
from placecheck.model.steps import Settings
from placecheck.systems.kueue.settings import CONFIG_FIELDS, settings_of

# placecheck suits a scenario's namespaces, pods and stand-ins to these as it sets the cluster up.
_FIXED_FIELDS = (
    ("apiVersion",),
    ("manageJobsWithoutQueueName",),
    ("managedJobsNamespaceSelector",),
    ("objectRetentionPolicies",),
    ("waitForPodsReady", "blockAdmission"),
    ("waitForPodsReady", "enable"),
)


def restart_settings(config: Obj, gates: Mapping[str, bool]) -> Settings:
    only(config, CONFIG_FIELDS)
    settings = settings_of(config, gates)
    for path in _FIXED_FIELDS:
        if path[-1] in dig(config, *path[:-1], default={}):
            raise FieldError(path, "a step cannot change this; set it under `kueue.config`")
    return settings
