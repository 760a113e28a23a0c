"""Koordinator's labels and annotations."""

from typing import Literal, get_args

SCHEDULER = "koord-scheduler"

_GANG = "gang.scheduling.koordinator.sh/"
GANG_NAME = _GANG + "name"
MINIMUM = _GANG + "min-available"
TOTAL = _GANG + "total-number"
WAITING_TIME = _GANG + "waiting-time"
MODE = _GANG + "mode"
MATCH_POLICY = _GANG + "match-policy"
GROUP = _GANG + "groups"
TOPOLOGY_SPEC = _GANG + "network-topology-spec"
TOPOLOGY_INDEX = _GANG + "network-topology-index"
RELATED = "scheduling.koordinator.sh/network-topology-selector"
# The scheduler writes it on each of several pods that it binds together.
BOUND_WITH = "scheduling.koordinator.sh/bind-gang-member-count"
# On a node: room that the scheduler takes off what is allocatable.
NODE_RESERVATION = "node.koordinator.sh/reservation"

# The label that names a PodGroup, and older spellings of the above.
POD_GROUP = "pod-group.scheduling.sigs.k8s.io"
OLD_GANG_NAME = POD_GROUP + "/name"
OLD_MINIMUM = POD_GROUP + "/min-available"
OLD_MATCH_POLICY = POD_GROUP + "/match-policy"

OLD_HINT = "scheduling.koordinator.sh/scheduling-hint"
HINT = "internal." + OLD_HINT

MatchPolicy = Literal["once-satisfied", "only-waiting", "waiting-and-running"]
ONCE_SATISFIED, ONLY_WAITING, WAITING_AND_RUNNING = MATCH_POLICIES = get_args(MatchPolicy)

CLUSTER_LAYER = "ClusterTopologyLayer"
NODE_LAYER = "NodeTopologyLayer"

# On a pod that a scenario creates on its node. No scheduler is to blame for where it is.
GIVEN = "placecheck.test/given"

_UNDERSTOOD = {
    *(GANG_NAME, MINIMUM, TOTAL, WAITING_TIME, MODE, MATCH_POLICY, GROUP, TOPOLOGY_SPEC, TOPOLOGY_INDEX, RELATED),
    *(HINT, OLD_HINT),
}


def is_unknown(mark: str) -> bool:
    """Whether a label or annotation is Koordinator's, and may do what placecheck has never heard of."""
    domain, _, name = mark.partition("/")
    return f".{domain}".endswith(".koordinator.sh") and mark not in _UNDERSTOOD and not name.startswith("bind-gang-")
