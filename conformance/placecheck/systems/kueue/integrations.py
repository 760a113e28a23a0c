"""Which jobs Kueue takes for its own, as its configuration says.

Source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/reference/kueue-config.v1beta2.md
"""

from placecheck.kube.objects import Obj, dig

NAMESPACE_NAME = "kubernetes.io/metadata.name"
# For each kind that Kueue can manage, its name in `integrations.frameworks`.
FRAMEWORKS = {
    "Job": "batch/job",
    "MPIJob": "kubeflow.org/mpijob",
    "PyTorchJob": "kubeflow.org/pytorchjob",
    "TFJob": "kubeflow.org/tfjob",
    "XGBoostJob": "kubeflow.org/xgboostjob",
    "PaddleJob": "kubeflow.org/paddlejob",
    "JAXJob": "kubeflow.org/jaxjob",
    "JobSet": "jobset.x-k8s.io/jobset",
    "TrainJob": "trainer.kubeflow.org/trainjob",
    "RayCluster": "ray.io/raycluster",
    "RayJob": "ray.io/rayjob",
    "RayService": "ray.io/rayservice",
    "AppWrapper": "workload.codeflare.dev/appwrapper",
    "SparkApplication": "sparkoperator.k8s.io/sparkapplication",
    "LeaderWorkerSet": "leaderworkerset.x-k8s.io/leaderworkerset",
    "Deployment": "deployment",
    "StatefulSet": "statefulset",
    "Pod": "pod",
}
# Kueue manages these through their pods, so each brings the integration of pods with it.
_THROUGH_PODS = ("LeaderWorkerSet", "Deployment", "StatefulSet")


def is_enabled(kind: str, config: Obj) -> bool:
    """Where a configuration lists no frameworks, placecheck switches on all of them."""
    listed = dig(config, "integrations", "frameworks")
    if listed is None or kind not in FRAMEWORKS:
        return True
    bringing = (kind, *_THROUGH_PODS) if kind == "Pod" else (kind,)
    # Kueue takes an empty list for its own default.
    return any(FRAMEWORKS[each] in (listed or [FRAMEWORKS["Job"]]) for each in bringing)


def system_namespaces(config: Obj) -> list[str]:
    """Those whose jobs Kueue never manages."""
    return ["kube-system", config.get("namespace", "kueue-system")]


def managed_namespaces(config: Obj) -> Obj:
    """The selector of the namespaces whose jobs Kueue manages."""
    spared = {"key": NAMESPACE_NAME, "operator": "NotIn", "values": system_namespaces(config)}
    selector: Obj = config.get("managedJobsNamespaceSelector", {"matchExpressions": [spared]})
    return selector


def why_left_alone(job: Obj, config: Obj) -> str | None:
    """Why Kueue makes no Workload for a job, whatever queue it names."""
    kind = job["kind"]
    if not is_enabled(kind, config):
        return f"integrations.frameworks lacks {FRAMEWORKS[kind]}"
    external = dig(config, "integrations", "externalFrameworks", default=())
    for owner in dig(job, "metadata", "ownerReferences", default=()):
        group, _, version = str(owner.get("apiVersion")).rpartition("/")
        if owner.get("controller") and kind != "Workload" and f"{owner['kind']}.{version}.{group}" in external:
            return f"it belongs to {owner['kind']} {owner['name']}, whose kind is in integrations.externalFrameworks"
    return None
