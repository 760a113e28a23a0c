"""Every shipped entry excuses its own fault, and not another wrong answer to the same input.

The answers are a real build's, but for the two entries that only the reference has shown. A race cannot be recorded at
will, so there the fault itself is written into a real trace.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

import pytest

from placecheck.kube.nodes import HOSTNAME
from placecheck.kube.objects import Objects, merged
from placecheck.model.findings import Weight
from placecheck.model.observation import Cause, Placement, Reason, State
from placecheck.model.registry import system_named
from placecheck.model.steps import Settings
from placecheck.runner.excusing import shipped_issues

HERE = Path(__file__).parent
ISSUES = {issue.id: issue for issue in shipped_issues()}

PINNED = {"target": "trace"}
OLD = {"target": "trace", "traces": HERE / "v0.15.2"}
V0_15_7 = {"target": "trace", "traces": HERE / "v0.15.7"}
V0_19_0 = {"target": "trace", "traces": HERE / "v0.19.0"}
V0_18 = {"target": "trace", "kueue_version": "v0.18.6"}
OWN = {"target": "trace", "traces": HERE / "v0.19.2"}
MAIN = {"target": "trace", "traces": HERE / "main"}
PORTS = {"target": "trace", "traces": HERE.parent / "simulator" / "main"}
REFERENCE = {"target": "reference"}


def of_gang(name, change):
    def falsify(seen):
        gang = seen.gang(name)
        return replace(seen, gangs={**seen.gangs, gang.key: change(gang)})

    return falsify


def of_pod_set(subject, change):
    """The subject is `gang/pod set`, or a gang with one pod set."""
    name, _, part = subject.partition("/")

    def changed(gang):
        return replace(
            gang, pod_sets=tuple(change(each) if part in ("", each.name) else each for each in gang.pod_sets)
        )

    return of_gang(name, changed)


def turned(name, state, *reasons):
    def changed(gang):
        pod_sets = tuple(replace(each, placement=None, stored=None, pods=()) for each in gang.pod_sets)
        return replace(gang, state=state, reasons=reasons, pod_sets=pod_sets)

    return of_gang(name, changed)


def unanswered(name):
    return turned(name, State.UNANSWERED)


def refused_for_quota(name):
    return turned(name, State.PENDING, Reason("insufficient quota", Cause.QUOTA))


def refused_for_room(name):
    return turned(name, State.PENDING, Reason("no room", Cause.ROOM))


def charged_no_devices(seen):
    (workload,) = seen.objects.of("Workload")
    (pod_set,) = workload["status"]["admission"]["podSetAssignments"]
    admission = {"podSetAssignments": [pod_set | {"resourceUsage": {"cpu": "1"}}]}
    objects = seen.objects.copy()
    objects.put(merged(workload, {"status": {"admission": admission, "resourceRequests": None}}))
    return replace(seen, objects=objects)


def placed(subject, hosts):
    """It has these places, or none at all, and no pods."""
    placement = Placement((HOSTNAME,), tuple(((host,), count) for host, count in hosts.items())) if hosts else None
    return of_pod_set(subject, lambda each: replace(each, placement=placement, stored=None, pods=()))


def with_pods(subject, change):
    """`change` is given a pod, and all pods by rank."""

    def changed(pod_set):
        ranked = sorted(pod_set.pods, key=lambda pod: pod.rank)
        return replace(pod_set, pods=tuple(change(pod, ranked) for pod in pod_set.pods))

    return of_pod_set(subject, changed)


def sent(pod, host):
    return replace(pod, gated=False, selector={HOSTNAME: host}, node=host)


def piled_on(subject, host):
    return with_pods(subject, lambda pod, ranked: sent(pod, host))


def swapped(subject, one, other):
    def changed(pod, ranked):
        partner = {ranked[one].key: ranked[other], ranked[other].key: ranked[one]}.get(pod.key, pod)
        return sent(pod, partner.node)

    return with_pods(subject, changed)


def none_bound(subject):
    return with_pods(subject, lambda pod, ranked: replace(pod, node=None))


def last_gated(subject, later_by=0):
    def changed(pod, ranked):
        gated = replace(pod, gated=True, selector={}, node=None, created=pod.created + later_by)
        return gated if pod is ranked[-1] else pod

    return with_pods(subject, changed)


def in_workloads(patch):
    """Every Workload is patched, and what has been read from them stays."""

    def falsify(seen):
        objects = seen.objects.copy()
        for obj in seen.objects.of("Workload"):
            objects.put(merged(obj, patch))
        return replace(seen, objects=objects)

    return falsify


def evicted_too(name):
    """The preemptor and its victim take turns, which is another loop."""
    patch = {"status": {"schedulingStats": {"evictions": [{"reason": "Preempted", "count": 13}]}}}

    def falsify(seen):
        names = [obj["metadata"]["name"] for obj in seen.objects.of("Workload")]
        return rewritten("kueue", patch, *(each for each in names if each.startswith(f"job-{name}")))(seen)

    return falsify


def rewritten(system, patch, *names):
    """These objects are patched, and all is observed afresh."""

    def falsify(seen):
        objects = seen.objects.copy()
        for obj in [each for each in objects if each["metadata"]["name"] in names]:
            objects.put(merged(obj, patch))
        observe = system_named(system).observer(Settings())
        # An observer that has not seen the cluster start takes it for a dump.
        observe(Objects(), ())
        return observe(objects, ())

    return falsify


def request_says(name, kind, status, reason):
    earlier = {"type": "Provisioned", "status": "False", "reason": "CapacityIsNotFound"}
    conditions = {each["type"]: each for each in (earlier, {"type": kind, "status": status, "reason": reason})}
    return rewritten("autoscaler", {"status": {"conditions": list(conditions.values())}}, name)


def request_failed(name):
    return request_says(name, "Failed", "True", "InternalError")


def verdict_lost(name):
    """The old refusal stands, and the autoscaler's log has no word of another verdict."""

    def falsify(seen):
        objects = Objects(each for each in seen.objects if each["kind"] != "LoopLog")
        return request_says(name, "Provisioned", "False", "CapacityIsNotFound")(replace(seen, objects=objects))

    return falsify


def unbound(*pods, message="0/2 nodes are available: 2 Insufficient cpu."):
    status = {"conditions": [{"type": "PodScheduled", "status": "False", "message": message}]}
    return rewritten("koordinator", {"spec": {"nodeName": None}, "status": status}, *pods)


@dataclass(frozen=True)
class Case:
    scenario: str
    source: dict
    # Another wrong answer in the step that shows the fault.
    other: Callable
    # The fault itself, if the source does not have it, and in how many steps at the end it stands.
    own: Callable | None = None
    lasts: int = 1


# For a pod and a node alike: the pod waits for b, which is tainted and is none of its job's hosts.
STUCK_ON_B = {
    "spec": {"nodeSelector": {"kubernetes.io/hostname": "b"}, "taints": [{"key": "x", "effect": "NoSchedule"}]},
    "status": {"phase": "Pending"},
}
CASES = {
    "kueue-14393": Case("device-limit-counts-as-a-request", PINNED, charged_no_devices),
    "kueue-14154": Case("devices-of-a-sidecar-add-up", PINNED, charged_no_devices),
    "kueue-8471": Case("mpijob-launcher-as-worker-ranks", OLD, piled_on("pi/worker", "b1-r1-h2")),
    "kueue-8685": Case("lws-with-leader-template-ranks", OLD, piled_on("serve-0/worker", "r1-h02")),
    "kueue-9210": Case("replaced-pod-gets-the-free-node", OLD, last_gated("train")),
    "kueue-7446": Case("leader-leaves-workers-their-node", OLD, refused_for_quota("train")),
    "kueue-10783": Case("full-node-does-not-flatter-a-rack", OLD, refused_for_room("pair")),
    "kueue-11293": Case("pod-slots-carry-between-pod-sets", OLD, placed("pi/worker", {"r1-h1": 3})),
    "kueue-8865": Case("excluded-resource-limits-a-job", OLD, placed("train", {"r1-h1": 100})),
    "kueue-12006": Case("excluded-resource-limits-the-next-job", OLD, placed("second", {"r1-h1": 100})),
    "kueue-8963": Case("plain-flavor-beside-a-topology", OLD, refused_for_quota("train")),
    "kueue-8945": Case("two-topology-flavors-for-one-pod-set", OLD, placed("train", {"r1-h1": 2})),
    "kueue-12055": Case("launcher-without-requests", OLD, placed("pi/launcher", {"r1-h1": 2})),
    "kueue-10478": Case("pod-set-of-no-pods", OLD, refused_for_room("train")),
    "kueue-14292": Case("replacement-tells-r1-from-r10", OLD, placed("train", {"a": 1, "b": 1})),
    "kueue-13223": Case("whole-slices-are-ungated", OLD, piled_on("train", "r1-h1")),
    "kueue-swapped-pod-sets": Case("ray-group-beside-another-keeps-its-pods", PINNED, placed("lab/near", {"small": 1})),
    "kueue-evicted-while-growing": Case(
        "evicted-job-that-waits-to-grow", OWN, rewritten("kueue", {"spec": {"suspend": True}}, "train")
    ),
    "kueue-14437": Case("pod-sets-add-up-in-one-cycle", PINNED, placed("pair/workers", {"a": 2})),
    "kueue-14572": Case("replacement-meets-an-arrival", V0_19_0, placed("other", {"b": 1})),
    "kueue-13956": Case("skipped-job-reaches-its-next-flavor", V0_19_0, refused_for_quota("late")),
    "kueue-15504": Case("second-pass-meets-an-edit", PINNED, placed("train", {"r1-h2": 1})),
    "kueue-8709": Case("retry-when-an-unmanaged-pod-leaves", OLD, refused_for_quota("train")),
    "kueue-13764": Case("retry-when-an-unmanaged-pod-shrinks", OLD, refused_for_quota("train")),
    "kueue-13734": Case("retry-when-a-flavor-is-edited", OLD, refused_for_quota("a")),
    "kueue-8442": Case("priority-class-changes-its-value", OLD, unanswered("member")),
    "kueue-11136": Case("balanced-on-uneven-hosts", OLD, refused_for_room("third")),
    "kueue-12449": Case("flavor-by-labels-and-taints", OLD, refused_for_quota("sets")),
    "kueue-13914": Case(
        "evicted-elastic-job-starts-no-pod",
        V0_19_0,
        with_pods("low", lambda pod, ranked: replace(pod, key=pod.key._replace(name="low-1"), terminating=False)),
    ),
    "kueue-failed-replacement": Case("failed-replacement-is-tried-again", PINNED, placed("train", {"b": 1, "c": 1})),
    "kueue-13921": Case("lws-grows-beside-a-failing-update", V0_19_0, refused_for_quota("serve-1")),
    "kueue-14143": Case("lws-queue-and-gate-change-together", V0_19_0, in_workloads({"spec": {"queueName": "third"}})),
    "kueue-13857": Case("collector-outlasts-the-owner", V0_19_0, lambda seen: replace(seen, refusal="it is immutable")),
    "kueue-admitted-without-replicas": Case(
        "statefulset-scaled-down-while-it-waits", PINNED, rewritten("kueue", {"spec": {"replicas": 2}}, "db")
    ),
    "kueue-13785": Case(
        "chain-passing-error-leaves-no-message",
        V0_19_0,
        in_workloads({"status": {"admissionChecks": [{"name": "capacity", "state": "Pending", "message": "other"}]}}),
    ),
    "kueue-14233": Case("host-named-like-its-rack", OLD, refused_for_quota("train")),
    "kueue-10949": Case("overfilled-node-is-not-negative", OLD, refused_for_quota("train")),
    "kueue-13528": Case("huge-node-does-not-overflow", OLD, refused_for_quota("train")),
    "kueue-11210": Case("flavors-see-each-others-pods", OLD, placed("second", {"r1-h1": 2})),
    "kueue-10193": Case("preemption-for-room-of-another-resource", OLD, unanswered("high")),
    "kueue-10158": Case("second-pass-after-a-restart", V0_15_7, refused_for_room("train")),
    "kueue-limits-forgotten": Case("limits-take-room-after-a-restart", PINNED, placed("new", {"r1-h1": 2})),
    "kueue-node-deleted-while-stopped": Case("node-deleted-without-pods", REFERENCE, placed("train", {"r1-h2": 1})),
    "kueue-11005": Case("second-pass-with-two-resources", OLD, refused_for_room("train")),
    "kueue-9615": Case("not-ready-node-waits-for-its-pods", OLD, none_bound("train/node")),
    "kueue-13043": Case("not-ready-node-waits-for-its-pods", V0_18, placed("train/node", {"b": 1, "c": 1})),
    "kueue-12980": Case("lone-pod-keeps-its-assignment", V0_18, placed("solo", {"r1-h2": 2})),
    "kueue-15373": Case("leader-follows-its-own-selector", PINNED, placed("train/workers", {"a": 1, "b": 1})),
    "kueue-15277": Case("slice-remainder-is-placed-or-refused", PINNED, placed("train", {"r1-h1": 2})),
    "kueue-15277-rest": Case("rest-of-a-slice-comes-back", PINNED, turned("train", State.REJECTED)),
    "kueue-14304": Case("failure-of-a-node-with-another-hostname", PINNED, placed("train", {"b": 2})),
    "kueue-15262": Case("unconstrained-false-is-rejected", PINNED, refused_for_room("train")),
    "kueue-15219": Case("finished-pod-set-frees-its-room", PINNED, refused_for_quota("second")),
    "kueue-14438": Case("partial-admission-keeps-its-preference", PINNED, placed("train", {"b": 1})),
    "kueue-10824": Case("preemptable-flavor-is-not-hidden", PINNED, unanswered("high")),
    "kueue-6957": Case("replacement-keeps-a-group-together", PINNED, placed("pair", {"d": 1})),
    "kueue-6957-one-host": Case("group-leaves-its-host-together", PINNED, placed("pair/leader", {"b": 2})),
    "kueue-6868": Case("pod-must-fit-one-node-of-a-rack", PINNED, placed("train", {})),
    "kueue-3658": Case("taints-count-without-a-host-level", PINNED, placed("train", {})),
    "kueue-10076": Case("terminating-pods-take-room", PINNED, placed("second", {"r1-h1": 2})),
    "kueue-15020": Case("own-limit-comes-before-a-default-request", PINNED, placed("train", {"r1-h1": 3})),
    "kueue-8471-trainjob": Case("trainjob-launcher-as-node-ranks", PINNED, last_gated("train/node")),
    "kueue-8769": Case("surge-replica-is-admitted", OLD, unanswered("serve-1")),
    "kueue-9529": Case("surge-replica-outlasts-the-old-ones", PINNED, unanswered("serve-1")),
    "kueue-14609": Case(
        "restarted-jobset-is-charged-again",
        PINNED,
        of_pod_set("train/early", lambda each: replace(each, pods=each.pods * 2)),
    ),
    "kueue-16132": Case(
        "running-pods-keep-their-quota",
        PINNED,
        rewritten("kueue", {"spec": {"parallelism": 4}, "status": {"succeeded": 0}}, "train"),
    ),
    "kueue-16132-next": Case(
        "next-job-waits-for-running-pods", OWN, rewritten("kueue", {"status": {"succeeded": 0}}, "first")
    ),
    "kueue-14917": Case("new-pod-avoids-a-tainted-host", PINNED, rewritten("kueue", STUCK_ON_B, "train-main-1", "b")),
    "kueue-15365": Case(
        "neighbour-does-not-delay-a-replacement",
        PINNED,
        rewritten("kueue", {"status": {"phase": "Succeeded"}}, "neighbour-0"),
    ),
    "kueue-15579": Case(
        "elastic-job-fills-its-node", PINNED, rewritten("kueue", {"status": {"allocatable": {"cpu": "5"}}}, "r1-h1")
    ),
    "kueue-16273": Case("split-group-preempts-for-quota", PINNED, unanswered("high")),
    "kueue-15277-victim": Case("short-slice-holds-up-its-victim", OWN, turned("high", State.REJECTED)),
    "kueue-16273-victim": Case("split-group-evicts-its-victim", OWN, unanswered("high")),
    "kueue-replacement-splits-a-layer": Case(
        "replacement-keeps-the-middle-layer", PINNED, placed("train", {"a": 2, "c": 1})
    ),
    "kueue-16321": Case("replacement-stays-in-its-block", PINNED, placed("train", {"b": 1, "c": 1, "far": 2})),
    "kueue-15455": Case("simulator-heeds-flavor-tolerations", PINNED, refused_for_quota("train")),
    "kueue-15630": Case("simulator-takes-any-scheduler-name", PINNED, refused_for_room("train")),
    "kueue-14203": Case("simulator-and-a-host-that-is-not-ready", OWN, placed("train", {"a": 1, "b": 1})),
    "kueue-15436": Case("bound-port-of-a-victim", PORTS, unanswered("high")),
    "kueue-13709": Case("own-pods-do-not-share-a-port", PORTS, none_bound("train")),
    "kueue-15373-ports": Case("bound-port-of-a-leader", PORTS, placed("pi/launcher", {})),
    "kueue-host-network": Case("bound-port-and-host-network", PORTS, placed("train", {})),
    "kueue-15720-mixed": Case("virtual-pods-of-a-mixed-workload", REFERENCE, unanswered("like-the-launcher")),
    "kueue-15720-reclaimable": Case("virtual-pod-of-a-finished-pod", REFERENCE, refused_for_quota("second")),
    "kueue-grouped-ranks": Case("mpijob-grouped-ranks", PINNED, last_gated("pi/worker")),
    "kueue-requests-nothing": Case("group-leader-without-requests", PINNED, refused_for_quota("pi")),
    "kueue-stuck-head": Case("refused-group-lets-others-pass", PINNED, refused_for_room("small")),
    "kueue-skipped-head": Case("skipped-borrower-lets-others-pass", PINNED, refused_for_quota("small")),
    "kueue-gated-elastic-job": Case("elastic-job-loses-its-admission-gate", PINNED, refused_for_quota("gated")),
    "kueue-silent-twin": Case("twin", OWN, unanswered("j0")),
    "kueue-scans-out-of-step": Case("refused-pod-sets-let-others-pass", PINNED, refused_for_room("small")),
    "kueue-no-retry-across-queues": Case("retry-in-a-queue-that-shares-the-nodes", PINNED, refused_for_quota("second")),
    "kueue-no-retry-from-stopped-queue": Case(
        "retry-when-a-local-queue-is-drained", PINNED, refused_for_quota("second")
    ),
    "kueue-no-retry-after-priority": Case("retry-when-a-priority-is-lowered", PINNED, unanswered("second")),
    "kueue-never-reactivated": Case("rejected-job-is-reactivated", PINNED, turned("train", State.REJECTED)),
    "kueue-replacement-after-reclaim": Case("replacement-after-a-pod-has-succeeded", PINNED, placed("train", {"b": 2})),
    "kueue-13662": Case("victims-do-not-overtake", PINNED, evicted_too("whole")),
    "kueue-preemption-ring": Case(
        "priorities-and-shares-come-to-rest",
        PINNED,
        rewritten("kueue", {"spec": {"preemption": None}}, "light", "heavy"),
    ),
    "kueue-overtaken-by-usage": Case("victim-of-less-usage-stays-out", PINNED, evicted_too("high")),
    "kueue-13476": Case("order-follows-a-weight", PINNED, turned("b1", State.REJECTED)),
    "kueue-room-held-in-vain": Case("retry-beside-a-job-that-cannot-fit", PINNED, refused_for_quota("small")),
    "kueue-room-held-on-arrival": Case(
        "arrival-beside-a-job-that-cannot-fit", OWN, refused_for_quota("small"), own=refused_for_room("small")
    ),
    "kueue-slices-alone": Case(
        "replacement-of-slices-alone", PINNED, of_gang("train", lambda gang: replace(gang, evictions={"Preempted": 1}))
    ),
    "kueue-pod-of-a-removed-node": Case(
        "pod-follows-a-removed-host", PINNED, with_pods("train", lambda pod, _: replace(pod, selector={HOSTNAME: "b"}))
    ),
    "kueue-annotated-pod": Case("annotated-pod-of-another-takes-room", PINNED, placed("train", {"r1-h1": 2})),
    "kueue-partial-slice": Case("partial-admission-keeps-whole-slices", PINNED, turned("train", State.REJECTED)),
    "kueue-several-leaders": Case("every-leader-of-a-group-is-placed", PINNED, placed("train/workers", {"r1-h1": 1})),
    "kueue-balanced-layers": Case("balanced-layers-place-every-pod", PINNED, placed("train", {})),
    "kueue-pod-group-ranks": Case("podgroup-of-two-roles-ranks", PINNED, piled_on("train/workers", "r1-h02")),
    "kueue-replaced-by-itself": Case("simulator-leaves-a-failed-host", PINNED, placed("train", {"a": 1, "b": 1})),
    "kueue-late-elastic-pod": Case(
        "elastic-job-grows-with-pods", OWN, last_gated("train", later_by=-60), own=last_gated("train", later_by=60)
    ),
    "kueue-contested-elastic-pod": Case("fuzzed-growth-leaves-pods-gated", OWN, piled_on("j0", "n4")),
    "kueue-growth-from-scratch": Case("growth-beside-a-cordoned-host", OWN, placed("train", {"c": 2})),
    "kueue-sent-by-the-first-slice": Case("elastic-job-loses-its-first-node", OWN, piled_on("train", "b")),
    "kueue-later-elastic-pod": Case("elastic-pod-replaced-after-growth", OWN, piled_on("train", "h1")),
    "kueue-empty-reason": Case("two-topology-flavors-for-one-pod-set", MAIN, refused_for_quota("train")),
    "kueue-refusal-overwritten": Case(
        "defaults-and-bounds-of-every-container", MAIN, refused_for_quota("main-over-its-limit")
    ),
    "kueue-empty-reason-elastic": Case("raycluster-grows-one-group", MAIN, turned("close", State.FINISHED)),
    "kueue-empty-reason-pod-sets": Case("later-pod-set-could-never-fit", MAIN, refused_for_quota("train")),
    "autoscaler-9805": Case("running-pods-replace-their-booking", PINNED, request_failed("b")),
    "autoscaler-batched-backoff": Case("batched-retry-after-the-first-backoff", PINNED, request_failed("a")),
    "autoscaler-lost-retry": Case("retry-backoff-doubles", PINNED, request_failed("a"), own=verdict_lost("a"), lasts=2),
    "autoscaler-dropped-booking": Case("booking-that-still-fits-is-kept", PINNED, request_failed("b")),
    "koordinator-ranks-by-name": Case("eleventh-pod-keeps-its-place", PINNED, swapped("worker", 0, 5)),
    "koordinator-merged-domains": Case("racks-of-one-name-stay-apart", PINNED, unanswered("g")),
    "koordinator-stranded-pods": Case("pods-beyond-the-minimum-follow", PINNED, unbound("a-0")),
    "koordinator-room-mid-round": Case(
        "gang-by-deprecated-labels", PINNED, unbound("a-0", "a-1", message="quota is exceeded"), own=unbound("a-0")
    ),
}


def in_steps(numbers, falsify):
    return falsify and (lambda number, answer: falsify(answer) if number in numbers else answer)


def test_no_entry_lacks_a_case():
    assert CASES.keys() == ISSUES.keys()


@pytest.mark.parametrize("name", CASES)
def test_it_excuses_its_own_fault_and_no_other(name, plan_named, falsified):
    case = CASES[name]
    plan = plan_named(case.scenario)

    last_steps = range(len(plan.steps))[-case.lasts :]
    own = falsified(plan, in_steps(last_steps, case.own), **case.source)
    assert (own.outcome, name in own.known_issues) == ("known issue", True), own.problem or own.findings
    assert (name in own.races) is ISSUES[name].is_race

    step = next(each.step for each in own.findings if each.known_issue == name)
    other = falsified(plan, in_steps(last_steps if case.own else [step], case.other), **case.source)
    unexcused = {each.check for each in other.weighing(Weight.BROKEN) if each.step == step and not each.known_issue}
    assert other.outcome == "failed"
    # It must fail a check that the entry names. Any other would fail whatever the entry's symptoms were.
    assert unexcused & {check for sign in ISSUES[name].shows for check in sign.breaks}, other.findings
