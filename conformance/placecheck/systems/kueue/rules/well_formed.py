"""A stored TopologyAssignment can be read, and names each domain once.

The API's schema promises the limits and the matching lengths, and its comments one count for each domain:
https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/apis/kueue/v1beta2/workload_types.go

Empty `slices` are well-formed.
"""

from collections.abc import Iterator

from placecheck.model.findings import Finding, Rule, Transition


def judge(transition: Transition) -> Iterator[Finding]:
    for gang in transition.after.unfinished:
        for pod_set in gang.pod_sets:
            if pod_set.stored and pod_set.stored.faults:
                faults = "\n".join(pod_set.stored.faults)
                yield Finding("its assignment is malformed", gang.key, pod_set.name, "a well-formed assignment", faults)


RULE = Rule("well-formed", judge)
