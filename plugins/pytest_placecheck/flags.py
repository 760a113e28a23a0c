"""The options of a run. pytest has each as `--placecheck-NAME`, and the command line as `--NAME`."""

from typing import NamedTuple


class Flag(NamedTuple):
    name: str
    # What stands for its value in the help, or None for a switch.
    value: str | None
    help: str
    repeats: bool = False

    @property
    def word(self) -> str:
        return self.name.replace("-", "_")


FLAGS = (
    Flag("target", "NAME", "Where to run: reference (the default), local, kind, cluster or trace."),
    Flag("system", "NAME", "kueue (the default), koordinator, autoscaler or kueue+autoscaler."),
    Flag("kueue-bin", "FILE", "Your Kueue binary, for the local target."),
    Flag("kueue-image", "IMAGE", "Your image of Kueue, for the kind target. Default: the one in its manifests."),
    Flag("kueue-manifests", "PATH", "Its manifests: a release's manifests.yaml, or a checkout.", repeats=True),
    Flag("kueue-version", "VERSION", "The version of a build that does not know its own, such as v0.19.2."),
    Flag("kueue-config", "FILE", "Kueue's Configuration. It reaches both the reference and the build."),
    Flag("koordinator-bin", "FILE", "Your koord-scheduler binary, for the local target."),
    Flag("koordinator-image", "IMAGE", "Your image of koord-scheduler, for the kind target."),
    Flag("koordinator-manifests", "PATH", "Its manifests: a checkout, or its rendered Helm chart.", repeats=True),
    Flag("koordinator-version", "VERSION", "Its release, such as v1.8.0. A binary does not know its own."),
    Flag("koordinator-config", "FILE", "Its KubeSchedulerConfiguration. It reaches both the reference and the build."),
    Flag("autoscaler-bin", "FILE", "Your cluster-autoscaler binary, with the kwok provider, for the local target."),
    Flag("autoscaler-manifests", "PATH", "The CRD of ProvisioningRequest, or a checkout.", repeats=True),
    Flag("autoscaler-version", "VERSION", "Its release, such as 1.36.1, if the binary does not know it."),
    Flag("autoscaler-config", "FILE", "Its switches, or its Deployment. They reach both the reference and the build."),
    Flag(
        "feature-gates", "A=true,B=false", "Feature gates. They reach both the reference and the build.", repeats=True
    ),
    Flag("job-crds", "PATH", "Real CRDs of job kinds, in place of placecheck's minimal ones.", repeats=True),
    Flag("operator", "NAME=FILE", "A real operator's binary, for the local target to start.", repeats=True),
    Flag("operator-manifests", "PATH", "An operator's manifests: a release's file, or a checkout.", repeats=True),
    Flag("context", "NAME", "The context of the cluster target. The current one is never used."),
    Flag("kubeconfig", "FILE", "The file that has that context. Default: kubectl's."),
    Flag("kind-cluster", "NAME", "A kind cluster to reuse, or to create under this name."),
    Flag("kind-node-image", "IMAGE", "The node image of a new kind cluster."),
    Flag("kind-config", "FILE", "The configuration of a new kind cluster."),
    Flag("kind-keep", None, "Do not delete the new kind cluster at the end."),
    Flag("with-feature", "NAME", "Take the build to have this feature, whatever was detected.", repeats=True),
    Flag("without-feature", "NAME", "Take the build to lack this feature, whatever was detected.", repeats=True),
    Flag("known-issues", "FILE", "Your own known issues, besides the shipped ones.", repeats=True),
    Flag("no-shipped-issues", None, "Leave out the shipped known issues."),
    Flag("strict", None, "Known issues and unsupported scenarios fail."),
    Flag("exact", None, "Changed placements fail, on any build."),
    Flag("baseline", "FILE", "Only the changes, known issues and unsupported scenarios that this file lists may show."),
    Flag("update-baseline", None, "Accept what the selected scenarios show, and write it into the baseline."),
    Flag("fill", None, "Write what the target does into the scenario files that pass, as heuristics."),
    Flag("record", "DIR", "Write a trace of each scenario of a live run."),
    Flag("traces", "DIR", "The traces to replay. Default: those shipped with the suite."),
    Flag("report", "FILE", "Write the results as JSON."),
    Flag(
        "artifacts", "DIR", "For the objects, events and logs of failed live scenarios. Default: placecheck-artifacts."
    ),
    Flag("shard", "I/N", "Run only the I-th of N parts of the tests."),
)
