"""A stand-in for the controller that makes a ResourceClaim of each template that a pod names.

kube-scheduler sets such a pod aside until that controller has spoken. The stand-in says that no claim is needed, as the
API allows. The pod is then bound by all else that it asks for, as if every node had its devices: no driver runs here,
and a system that does not look at devices is not to be blamed for them.

Source: `PodResourceClaimStatus`, https://kubernetes.io/docs/reference/kubernetes-api/workload-resources/pod-v1/#PodStatus
"""

from placecheck.kube.objects import Api, dig, key_of
from placecheck.kube.pods import is_live, node_of


def waive_claims(api: Api) -> bool:
    """False if no pod was waiting for that."""
    acted = False
    for pod in api.objects().of("Pod"):
        claims = pod["spec"].get("resourceClaims", ())
        unmade = [{"name": claim["name"]} for claim in claims if claim.get("resourceClaimTemplateName")]
        if unmade and is_live(pod) and not node_of(pod) and not dig(pod, "status", "resourceClaimStatuses"):
            api.patch_status(key_of(pod), {"resourceClaimStatuses": unmade})
            acted = True
    return acted
