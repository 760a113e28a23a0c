"""The options of a run. pytest has each as `--placecheck-NAME`, and the command line as `--NAME`."""

import re
from collections.abc import Mapping
from importlib.metadata import entry_points
from typing import Any, NamedTuple


class Flag(NamedTuple):
    name: str
    # What stands for its value in the help, or None for a switch.
    value: str | None
    help: str
    repeats: bool = False

    @property
    def word(self) -> str:
        return self.name.replace("-", "_")

    def spelled(self, prefix: str, words: Mapping[str, Any]) -> list[str]:
        """The arguments that give it the value which it has among `words`."""
        values = (words[self.word] or ()) if self.repeats else [words[self.word]]
        return [f"{prefix}{self.name}" + (f"={value}" if self.value else "") for value in values if value]


# No system is loaded for this. One with several parts, such as a+b, has the options of each.
_INSTALLED = sorted(entry_points(group="placecheck.systems").names)
_SYSTEMS = [name for name in _INSTALLED if re.fullmatch("[a-z][a-z0-9]*", name)]


def _flags_of(system: str) -> list[Flag]:
    return [
        Flag(f"{system}-bin", "FILE", f"Your binary of {system}, for the local target."),
        Flag(f"{system}-image", "IMAGE", "Your image of it, for the kind target. Default: the one in its manifests."),
        Flag(f"{system}-manifests", "PATH", "Its manifests: a release, a rendered chart or a checkout.", repeats=True),
        Flag(
            f"{system}-version",
            "VERSION",
            "The release to model, or that of a build which does not know it: all three numbers.",
        ),
        Flag(f"{system}-config", "FILE", "Its configuration. It reaches both the reference and the build."),
    ]


def of_each_system(*endings: str) -> list[str]:
    """The names of the systems' options with these endings, such as kueue-bin for bin."""
    return [f"{system}-{ending}" for system in _SYSTEMS for ending in endings]


FLAGS = (
    Flag("target", "NAME", "Where to run: reference (the default), local, kind, cluster or trace."),
    Flag("system", "NAME", f"One of {', '.join(_INSTALLED)}. Default: kueue."),
    *(flag for system in _SYSTEMS for flag in _flags_of(system)),
    Flag(
        "feature-gates", "A=true,B=false", "Feature gates. They reach both the reference and the build.", repeats=True
    ),
    Flag("upgrade-bin", "FILE", "The binary to which a step upgrades the system, for the local target."),
    Flag("upgrade-manifests", "PATH", "That build's manifests.", repeats=True),
    Flag("upgrade-version", "VERSION", "Its release, if it does not know it. Default on the reference: the newest."),
    Flag("job-crds", "PATH", "Real CRDs of job kinds, in place of placecheck's minimal ones.", repeats=True),
    Flag("operator", "NAME=FILE", "A real operator's binary, for the local target to start.", repeats=True),
    Flag("operator-manifests", "PATH", "An operator's manifests: a release's file, or a checkout.", repeats=True),
    Flag("cold", None, "Start a control plane for this run, even if `placecheck up` keeps one."),
    Flag("own-manager", None, "Do not start the scheduler. Print its command, and wait for you to start it."),
    Flag("leave-standing", None, "End the run at its first failure, and leave its last scenario there for kubectl."),
    Flag("time-scale", "N|off", "Wait N times as long for a live target, or lift its time limits."),
    Flag("log-level", "N", "The verbosity of the scheduler's log on the local target, from 2 to 10."),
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
    Flag("repeat", "N", "Run each scenario N times on a live target. It fails if any of those runs does."),
    Flag("baseline", "FILE", "Only the changes, known issues and unsupported scenarios that this file lists may show."),
    Flag("update-baseline", None, "Accept what the selected scenarios show, and write it into the baseline."),
    Flag("fill", None, "Write what the target does into the scenario files that pass, as heuristics."),
    Flag("record", "DIR", "Write a trace of each scenario of a live run."),
    Flag("traces", "DIR", "The traces to replay. Default: those shipped with the suite."),
    Flag("report", "FILE", "Write the results as JSON."),
    Flag(
        "artifacts", "DIR", "For the objects, events and logs of failed live scenarios. Default: placecheck-artifacts."
    ),
    Flag("quick", None, "Of the shipped suite, run only the part that suits every push. Your own scenarios all run."),
    Flag("shard", "I/N", "Run only the I-th of N parts of the tests."),
)
