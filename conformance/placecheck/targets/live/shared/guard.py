"""An admission policy that keeps one run and the rest of the cluster apart, whatever the system under test does.

A taint does not stop a DaemonSet that tolerates everything, and nothing else stops a faulty scheduler from using a real
node. The policy also leaves the state of the run's nodes and pods to the scenario: the controller manager and KWOK
would change it at a time of their own choosing, and a cloud's node controller deletes a node that is not ready and has
no machine.
"""

import time

from placecheck.errors import TargetError
from placecheck.kube.objects import Obj
from placecheck.targets.live.api import LINGER_SECONDS
from placecheck.targets.live.client import Client, HttpError
from placecheck.targets.live.clock import clock
from placecheck.targets.live.shared.tenant import RUN, prefix_of

FIELD_MANAGER = "placecheck"
POLICIES = "/apis/admissionregistration.k8s.io/v1/validatingadmissionpolicies"
BINDINGS = "/apis/admissionregistration.k8s.io/v1/validatingadmissionpolicybindings"
PATIENCE = 30.0


def _policy(prefix: str) -> Obj:
    def rule(operation: str, *resources: str) -> Obj:
        return {"apiGroups": [""], "apiVersions": ["v1"], "operations": [operation], "resources": list(resources)}

    terms = "object.spec.?affinity.?nodeAffinity.?requiredDuringSchedulingIgnoredDuringExecution.?nodeSelectorTerms"
    variables = {
        "inside": f"request.?namespace.orValue('').startsWith('{prefix}')",
        "node": "request.kind.kind == 'Binding' ? object.target.name : object.spec.?nodeName.orValue('')",
        "aimed": f"request.kind.kind == 'Pod' && {terms}.orValue([]).exists(t, t.?matchFields.orValue([])"
        f".exists(f, f.?values.orValue([]).exists(v, v.startsWith('{prefix}'))))",
        # A deletion names no field manager. That of a kubelet, of KWOK or of a cloud's node controller has no
        # propagation policy, unlike ours or kubectl's.
        "unasked": "request.operation == 'DELETE' && !has(request.options.propagationPolicy)",
        "foreign": f"request.operation == 'UPDATE' && request.options.?fieldManager.orValue('') != '{FIELD_MANAGER}'",
    }
    forbidden = {
        "placecheck's pods and the cluster's keep to their own nodes": "request.operation == 'CREATE' && ("
        f"variables.node != '' ? variables.node.startsWith('{prefix}') != variables.inside"
        " : variables.aimed && !variables.inside)",
        "only placecheck changes its nodes": "variables.foreign && request.kind.kind == 'Node' && "
        f"request.name.startsWith('{prefix}') && (object.spec != oldObject.spec || object.status != oldObject.status)",
        # A scheduler may fail a pod that it has sent to a lost node, and that is not bound.
        "only placecheck starts and ends its pods": "variables.foreign && request.kind.kind == 'Pod' && "
        "variables.inside && object.status.phase != oldObject.status.phase && "
        "(variables.node != '' || object.status.phase != 'Failed')",
        "a pod that lingers stays": "variables.unasked && variables.inside && "
        f"oldObject.metadata.?deletionGracePeriodSeconds.orValue(0) == {LINGER_SECONDS}",
        "only placecheck deletes its nodes": "variables.unasked && request.kind.kind == 'Node' && "
        f"oldObject.metadata.name.startsWith('{prefix}')",
    }
    rules = [
        rule("CREATE", "pods", "pods/binding", "bindings"),
        rule("UPDATE", "nodes", "nodes/status", "pods/status"),
        rule("DELETE", "nodes", "pods"),
    ]
    return {
        # A mistake in the policy must not stop the cluster's own pods.
        "failurePolicy": "Ignore",
        "matchConstraints": {"resourceRules": rules},
        "variables": [{"name": name, "expression": each} for name, each in variables.items()],
        "validations": [{"message": message, "expression": f"!({each})"} for message, each in forbidden.items()],
    }


def raise_guard(client: Client, run: str) -> None:
    """Returns once the policy is seen to work."""
    name = f"placecheck-{run}"
    metadata = {"name": name, "labels": {RUN: run}}
    try:
        client.request("POST", POLICIES, {"metadata": metadata, "spec": _policy(prefix_of(run))})
    except HttpError as error:
        if error.status == 404:
            raise TargetError("the cluster has no admission policies; it needs Kubernetes 1.30 or later") from None
        raise
    client.request(
        "POST", BINDINGS, {"metadata": metadata, "spec": {"policyName": name, "validationActions": ["Deny"]}}
    )
    # A dry run that binds no pod: without the policy, the answer is that there is no such pod.
    trial = {"metadata": {"name": name}, "target": {"kind": "Node", "name": f"{prefix_of(run)}trial"}}
    deadline = clock.deadline(PATIENCE)
    while clock.now() < deadline:
        try:
            client.request("POST", f"/api/v1/namespaces/default/pods/{name}/binding?dryRun=All", trial)
        except HttpError as error:
            if f"ValidatingAdmissionPolicy '{name}'" in str(error):
                return
        time.sleep(0.1)
    raise TargetError(f"the cluster does not enforce the admission policy {name}")
