"""The rows of admission checks, and of the kinds that configure Kueue's own two controllers for them."""

from placecheck.kube import shapes
from placecheck.systems.kueue import names
from placecheck.systems.kueue.fields.common import CONDITIONS, kind
from placecheck.systems.kueue.fields.rows import V1BETA1, V1BETA2, harmless, refused

_CHECK_SPEC = {
    "controllerName!": refused("MultiKueue", when=lambda name: name == names.MULTIKUEUE),
    "parameters": {"apiGroup": str, "kind": str, "name": str},
    "retryDelayMinutes": harmless("Kueue no longer reads it", int).of(V1BETA1),
}
ADMISSION_CHECK = kind({"spec!": _CHECK_SPEC, "status": {"conditions": CONDITIONS}})

_DELAY = harmless("it times a retry, and the reference stops where one is due", int)
_SELECTOR = [{"key": str, "valueFromProvisioningClassDetail": str}]
_PROVISIONING_SPEC = {
    "provisioningClassName!": str,
    "parameters": shapes.TEXTS,
    "managedResources": [str],
    "retryStrategy": {"backoffLimitCount": int, "backoffBaseSeconds": _DELAY, "backoffMaxSeconds": _DELAY},
    "podSetMergePolicy": refused("the field podSetMergePolicy"),
    "podSetUpdates": refused("the field podSetUpdates", {"nodeSelector": _SELECTOR}),
}
PROVISIONING_REQUEST_CONFIG = kind({"spec!": _PROVISIONING_SPEC})

_UNUSED = "it takes effect only through an AdmissionCheck for MultiKueue, and that is refused"
_KUBECONFIG, _PROFILE = {"location": str, "locationType": str}, {"name": str}
_CLUSTER_SPEC = {
    "kubeConfig": harmless(_UNUSED, _KUBECONFIG).of(V1BETA1),
    "clusterProfileRef": harmless(_UNUSED, _PROFILE).of(V1BETA1),
    "clusterSource": harmless(_UNUSED, {"kubeConfig": _KUBECONFIG, "clusterProfileRef": _PROFILE}).of(V1BETA2),
}
MULTIKUEUE_CLUSTER = kind(
    {"spec": harmless(_UNUSED, _CLUSTER_SPEC), "status": harmless(_UNUSED, {"conditions": CONDITIONS})}
)
MULTIKUEUE_CONFIG = kind(
    {"spec": harmless(_UNUSED, {"clusters": [str], "quotaManagement": harmless(_UNUSED).of(V1BETA2)})}
)
