"""Kinds that no scheduler sees, one module for each controller."""

from placecheck.jobs.makers import argo, knative, tekton, templated
from placecheck.kube.making import Maker

POD_MAKERS: dict[tuple[str, str], Maker] = {
    ("agents.x-k8s.io/v1alpha1", "Sandbox"): templated.pod_of_sandbox,
    (argo.API_VERSION, "Workflow"): argo.first_pods,
    (tekton.API_VERSION, "PipelineRun"): tekton.first_pods,
    (tekton.API_VERSION, "TaskRun"): tekton.pod_of_task_run,
}
DEPLOYMENT_MAKERS: dict[tuple[str, str], Maker] = {("serving.knative.dev/v1", "Service"): knative.deployment_of}
