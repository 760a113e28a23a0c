"""When a running Kueue has done all that it is going to do.

What Kueue owes is read off the objects. What it only batches leaves no mark until it happens, so those delays are
waited out, and only while some workload is pending that they could affect.
"""

import re
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext, suppress
from functools import partial

from placecheck.errors import TargetError, UnsupportedError
from placecheck.jobs import GATED_KINDS, KINDS
from placecheck.jobs.podgroup import group_name
from placecheck.kube.devices import DEVICE_KINDS
from placecheck.kube.objects import (
    Obj,
    Objects,
    annotations_of,
    condition,
    dig,
    holds,
    key_of,
    seconds_of,
)
from placecheck.kube.pods import has_ended, is_ready, is_terminating, node_of, read_needs
from placecheck.model.observation import Observation, State
from placecheck.model.protocols import Installation, LiveApi, PendingWork, Settler
from placecheck.model.races import first_race
from placecheck.model.steps import Action, Apply, Plan, Settings, Submit, actions_in, objects_in
from placecheck.systems.kueue import names
from placecheck.systems.kueue.catalog import Catalog
from placecheck.systems.kueue.demands import held_back, manages_all_jobs, pods_turn_ready
from placecheck.systems.kueue.excuses import awaiting_pods, has_verdict, holds_quota, quota_by_queue
from placecheck.systems.kueue.expectations import reserved_by
from placecheck.systems.kueue.observe import Observer
from placecheck.systems.kueue.one_cycle import in_one_cycle
from placecheck.systems.kueue.owed import (
    BATCH,
    CLASS_DELAY,
    FOREIGN_POD_BATCH,
    LONG_BATCH,
    MARGIN,
    NODE_BATCH,
    OWED,
    SECOND_PASS_BACKOFF,
    awaits_fresh_verdict,
    is_pending,
    owed_to_claims,
    owed_to_drained_queues,
    owed_to_job,
    owed_to_pod_sets,
    owed_to_pods,
    patience_with_preemption,
    waits_for_its_pods,
)
from placecheck.systems.kueue.probe import BlockedError, Probe
from placecheck.systems.kueue.rules.quota_returned import overstated
from placecheck.systems.kueue.settings import SIMULATOR, blocks_admission
from placecheck.systems.kueue.timeouts import deadline_of, end_of_execution
from placecheck.systems.kueue.workloads import gang_behind, job_behind
from placecheck.targets.live.clock import clock
from placecheck.targets.live.launcher import Launcher
from placecheck.targets.live.probes import PATIENCE

# For the verdict on a Workload that exists. This only spares probes: that there is none is then proved by them.
VERDICT = 0.7
# For a controller that leaves no mark when it finds nothing to do, and for a cache that nothing can be asked of.
GLANCE = 0.3
# An edit to one of these has workloads tried again, and nothing shows that Kueue has seen it.
_RETRY_WHEN_EDITED = ("Namespace", "LimitRange", "RuntimeClass", "WorkloadPriorityClass")
_NOT_FOUND = re.compile(r"""([\w.-]+)["']? not found""")


def _standing(obj: Obj) -> object:
    """What makes Kueue retry a workload's queue when it changes."""
    spec = [each.get("count") for each in obj["spec"]["podSets"]], obj["spec"].get("priority")
    return holds(obj, "Finished"), dig(obj, "status", "schedulingStats"), dig(obj, "status", "reclaimablePods"), spec


def _only_arrivals(plan: Plan) -> bool:
    """Whether the steps only submit jobs, and add runtimes and classes for them. Editing one may let a job in."""
    if first_race(plan.steps):
        # A job that has lost to another in one cycle gets a verdict, and is still tried again in the next.
        return False
    applied = {key_of(obj): obj for obj in objects_in(plan.steps[:1], Apply)}
    for action in actions_in(plan.steps[1:]):
        if not isinstance(action, Submit | Apply):
            return False
        for obj in action.objects if isinstance(action, Apply) else ():
            is_edit = applied.setdefault(key_of(obj), obj) != obj
            is_for_the_job = obj["kind"].endswith(("Runtime", "PriorityClass", "RuntimeClass", "ClaimTemplate"))
            if is_edit or not is_for_the_job:
                return False
    return True


class KueueSettler(Settler):
    def __init__(self, api: LiveApi, settings: Settings, own: Installation | None = None) -> None:
        self._api, self._settings, self._observe = api, settings, Observer(settings)
        self._own = own
        self._probe = Probe(api, lambda: bool(self._blockers()))
        # Only our own webhooks can be told to leave the probe's pod alone.
        self._may_probe_pods = own is not None or not manages_all_jobs(settings)
        self._pods_turn_ready = self._asks_for_usage = False
        self._holds_back: Callable[[Objects], str | None] = lambda objects: None
        self._batch = LONG_BATCH if settings.gates.get("SchedulerLongRequeueInterval") else BATCH
        self._written: set[str] = {"Node", "Pod"}
        self._pod_left = self._order_matters = False
        self._retry_at = self._own_retry_at = self._glance_until = self._settled_at = 0.0
        # When an object of each name was last created.
        self._created_at: dict[str, float] = {}
        self._workloads: dict[str, tuple[object, bool]] = {}
        self._second_pass_since: dict[str, float] = {}
        self._drained_at = self._devices_at = 0.0
        self._latest = Observation()
        self._tried: set[str] = set()
        self._at_rest: dict[str, str] = {}
        self._last_settled = Objects()
        self._simulates = settings.gates.get(SIMULATOR, False)
        self._port_holders: set[str] = set()

    def begin(self, plan: Plan) -> None:
        """The order of workloads, and a retry that is still due, matter if room can be freed or a queue is strict."""
        queues = [obj for obj in objects_in(plan.steps, Apply) if obj["kind"] == "ClusterQueue"]
        policies = {
            dig(queue, "spec", "preemption", name, default="Never")
            for queue in queues
            for name in ("withinClusterQueue", "reclaimWithinCohort")
        }
        strict = any(dig(queue, "spec", "queueingStrategy") == "StrictFIFO" for queue in queues)
        self._order_matters = strict or policies != {"Never"} or not _only_arrivals(plan)
        self._workloads, self._second_pass_since, self._created_at = {}, {}, {}
        self._pods_turn_ready = pods_turn_ready(plan, self._settings)
        self._holds_back = partial(held_back, plan, self._settings)
        self._asks_for_usage = any(each.what == "usage" for step in plan.steps for each in step.expectations)

    def _blockers(self) -> list[Obj]:
        """The Workloads until whose pods are ready Kueue admits nothing, not even a probe."""
        return awaiting_pods(self._api.objects()) if blocks_admission(self._settings) else []

    def _observed(self, objects: Objects) -> Observation:
        if self._latest.objects is not objects:
            self._latest = self._observe(objects)
        return self._latest

    def _await(self, what: str, done: Callable[[], bool]) -> None:
        if not self._api.wait(done, clock.limit(PATIENCE)):
            raise TargetError(f"Kueue has not noticed {what} in {clock.real(PATIENCE):.0f} s")

    def _flavors_seen(self) -> bool:
        objects = self._api.objects()
        return all(
            obj["metadata"].get("finalizers") or is_terminating(obj)
            for kind in ("Topology", "ResourceFlavor")
            for obj in objects.of(kind)
        )

    def _queues_seen(self, *kinds: str) -> bool:
        objects = self._api.objects()
        catalog = Catalog(objects)
        for obj in (obj for kind in kinds for obj in objects.of(kind) if not is_terminating(obj)):
            key, active = key_of(obj), condition(obj, "Active")
            queue = (
                catalog.queues[key.name] if key.kind == "ClusterQueue" else catalog.queue_for(key.namespace, key.name)
            )
            should_be = (
                queue is not None and not queue.inactive and dig(obj, "spec", "stopPolicy", default="None") == "None"
            )
            if active.get("observedGeneration") != obj["metadata"].get("generation") or (
                should_be and active.get("status") != "True"
            ):
                return False
        return True

    def ready_for(self, obj: Obj) -> None:
        """A queue that overtakes its flavor starts out inactive, and takes a second to recover."""
        if obj["kind"] == "ClusterQueue":
            self._await("a flavor or topology", self._flavors_seen)
        elif obj["kind"] == "LocalQueue":
            self._await("a ClusterQueue", lambda: self._queues_seen("ClusterQueue"))

    def wrote(self, old: Obj | None, new: Obj | None) -> None:
        obj = new or old or {}
        if obj["kind"] == "Pod":
            if old and new and is_ready(new) and not is_ready(old):
                return
            if names.TOPOLOGY_MARKS & annotations_of(obj).keys():
                self._glance_until = max(self._glance_until, clock.now() + (GLANCE if old else 0))
                return
            self._pod_left = self._pod_left or bool(old and node_of(old) and not has_ended(old))
            if not node_of(obj):
                return
        if obj["kind"] in DEVICE_KINDS:
            self._devices_at = self._api.now()
        if "extendedResourceName" in {*dig(old, "spec", default={}), *dig(new, "spec", default={})}:
            self._retry_in(CLASS_DELAY)
        if old is None:
            self._created_at[key_of(obj).name] = clock.now()
        if old and obj["kind"] in _RETRY_WHEN_EDITED:
            self._retry_in(0)
        self._written.add(obj["kind"])

    def held_up(self, actions: Sequence[Action]) -> AbstractContextManager[None]:
        """Only an API server of our own can be made to stall."""
        if not isinstance(self._own, Launcher):
            return nullcontext()
        return in_one_cycle(actions, self._api, self._own.host, self._probe, self._observed)

    def is_transient(self, refusal: str) -> bool:
        """A webhook looks for a runtime or an owner in a cache, which may not have one that is new."""
        missing = (self._created_at.get(name) for name in _NOT_FOUND.findall(refusal))
        return any(since is not None and clock.now() < since + OWED / 2 for since in missing)

    def _retry_in(self, seconds: float) -> None:
        self._own_retry_at = max(self._own_retry_at, clock.now() + seconds + self._batch + MARGIN)

    def _prove_seen(self, kind: str) -> None:
        """Wait until Kueue has seen every node, or every pod. Where no probe can show that, it is given time."""
        with suppress(BlockedError):
            if kind == "Node":
                self._probe.await_nodes()
                return
            if self._may_probe_pods:
                self._probe.await_pods()
                return
        self._api.wait(lambda: False, MARGIN)

    def catch_up(self) -> None:
        written, self._written = self._written, set()
        if written & {"Topology", "ResourceFlavor", "AdmissionCheck", "Cohort", "ClusterQueue", "LocalQueue"}:
            self._await("a flavor or topology", self._flavors_seen)
            self._await("a queue", lambda: self._queues_seen("ClusterQueue", "LocalQueue"))
            self._retry_in(BATCH)
        if "Node" in written:
            self._prove_seen("Node")
            self._retry_in(NODE_BATCH)
        if "Pod" in written:
            self._prove_seen("Pod")
        if self._pod_left:
            self._retry_in(FOREIGN_POD_BATCH)
            self._pod_left = False
        unprovable = written & {"Namespace", "LimitRange", "RuntimeClass", "PriorityClass", "Cohort", *DEVICE_KINDS}
        if unprovable or (
            written - {"Workload"}
            and any(map(holds_quota, self._api.objects().of("Workload")))
            and not written <= {*KINDS, "WorkloadPriorityClass", "ClusterTrainingRuntime"}
        ):
            self._glance_until = clock.now() + GLANCE
        if "Workload" in written:
            # This only spares working out what is owed just before the verdict comes.
            self._api.wait(self._new_have_status, GLANCE)

    def _new_have_status(self) -> bool:
        workloads = self._api.objects().of("Workload")
        return all("status" in obj or obj["metadata"]["uid"] in self._workloads for obj in workloads)

    def pending_work(self, changed_at: float, *, last: bool) -> list[PendingWork]:
        objects = self._api.objects()
        workloads = objects.of("Workload")
        standing = {obj["metadata"]["uid"]: (_standing(obj), holds_quota(obj)) for obj in workloads}
        if any(
            uid not in standing or standing[uid][0] != was or (held and not standing[uid][1])
            for uid, (was, held) in self._workloads.items()
        ):
            self._retry_in(0)
        self._workloads = standing
        pending_work = [PendingWork(what, changed_at + patience) for what, patience in self._owed(objects)]
        pending_work += self._timeouts(workloads)
        pending_work.append(PendingWork("a look at what has changed", self._glance_until))
        if any(map(is_pending, workloads)):
            # A retry that an earlier step asked for would hide that a later step fails to ask for one.
            earlier = self._retry_at if self._order_matters and not last else 0
            pending_work.append(PendingWork("a retry of pending workloads", max(self._own_retry_at, earlier)))
        return pending_work

    def _timeouts(self, workloads: Sequence[Obj]) -> Iterator[PendingWork]:
        """An eviction is owed from the moment at which pods have had their time to turn ready, or to run."""
        for obj in workloads:
            for deadline in filter(None, (deadline_of(obj, self._settings), end_of_execution(obj))):
                if (late := self._api.now() - deadline) > 0:
                    yield PendingWork(f"the timeout of {key_of(obj)}", clock.now() + OWED - late)

    def _owed(self, objects: Objects) -> Iterator[tuple[str, float]]:
        for obj in objects.of("Workload"):
            yield from self._owed_to_workload(obj, objects)
        yield from owed_to_drained_queues(objects)
        for obj in self._blockers():
            is_due = self._pods_turn_ready and holds(obj, "Admitted")
            yield f"the pods of {key_of(obj)} to count as ready", OWED if is_due else OWED / 4
        observed = self._observed(objects)
        queued = {gang_behind(obj) for obj in objects.of("Workload")}
        for gang in observed.gangs.values():
            if gang.state is State.UNANSWERED:
                yield f"a verdict on {gang.key}", VERDICT if gang.key in queued else OWED
            yield from owed_to_pod_sets(gang)
        for _, pod_set, placement in observed.placed():
            # Kueue looks a node up by its hostname label, a while after a pod has been sent to it or has left it.
            if pod_set.pods and placement.by_host:
                for leaf, _ in placement.domains:
                    node = observed.nodes.get(leaf[-1])
                    if node is None or not node.ready or pod_set.needs.obstacle(node):
                        yield f"a look at node {leaf[-1]}", NODE_BATCH + MARGIN
        for pod in objects.of("Pod"):
            if is_terminating(pod) and not dig(pod, "metadata", "deletionGracePeriodSeconds") and not group_name(pod):
                yield f"letting go of {key_of(pod)}", OWED

    def _owed_to_workload(self, obj: Obj, objects: Objects) -> Iterator[tuple[str, float]]:
        key, job_key = key_of(obj), job_behind(obj)[0]
        job, kind = objects.get(job_key), KINDS.get(job_key.kind)
        if is_terminating(obj):
            yield f"letting go of {key}", OWED
        if holds(obj, "Finished"):
            return
        answers = {each["state"] for each in dig(obj, "status", "admissionChecks", default=())}
        if holds_quota(obj) and (
            holds(obj, "Evicted") or answers & {"Retry", "Rejected"} or not obj["spec"].get("active", True)
        ):
            yield f"the eviction of {key}", BATCH + MARGIN if waits_for_its_pods(obj, objects) else OWED
        is_active, requeued = obj["spec"].get("active", True), condition(obj, "Requeued")
        if not is_active and not holds(obj, "Evicted"):
            yield f"the deactivation of {key}", OWED
        if is_active and (requeued.get("status"), requeued.get("reason")) == ("False", "Deactivated"):
            yield f"the reactivation of {key}", OWED
        yield from owed_to_claims(obj, objects, self._settings, self._devices_at)
        if self._awaits_fresh_verdict(obj):
            yield f"a verdict on the edit of {key}", OWED / 4
        if holds_quota(obj) and not answers and not holds(obj, "Admitted"):
            yield f"the admission checks of {key}", OWED
        if "Pending the preemption" in condition(obj, "QuotaReserved").get("message", ""):
            yield f"preemption for {key}", patience_with_preemption(objects)
        if dig(obj, "status", "unhealthyNodes") or (
            answers == {"Ready"} and holds_quota(obj) and not holds(obj, "Admitted")
        ):
            yield f"a second pass for {key}", self._backoff_of_second_pass(obj) + 2 * BATCH + MARGIN
        else:
            self._second_pass_since.pop(obj["metadata"]["uid"], None)
        if job_key.kind in GATED_KINDS:
            yield from owed_to_pods(obj, objects)
        elif job and kind and job is not obj:
            yield from owed_to_job(obj, job, objects)

    def _backoff_of_second_pass(self, obj: Obj) -> float:
        """Each failed pass doubles the wait for the next, which is thus never longer than all before it.

        A Kueue that has just started fails such passes until it has read its queues.
        """
        since = self._second_pass_since.setdefault(obj["metadata"]["uid"], clock.now())
        return min(max(0, self._settled_at - since), SECOND_PASS_BACKOFF) if self._settled_at else OWED

    def _awaits_fresh_verdict(self, obj: Obj) -> bool:
        return awaits_fresh_verdict(obj, self._last_settled.get(key_of(obj)))

    def _await_port_holders(self, objects: Objects) -> None:
        """The simulator also follows Kueue's own pods, which are bound by no write of ours."""
        bound = (pod for pod in objects.of("Pod") if node_of(pod) and not has_ended(pod))
        holders = {pod["metadata"]["uid"] for pod in bound if read_needs(pod["spec"]).ports}
        if holders != self._port_holders:
            self._port_holders = holders
            self._prove_seen("Pod")

    def confirm(self, *, last: bool) -> None:
        if self._asks_for_usage:
            # Kueue batches the status of queues. Only a scenario that reads it pays for that.
            self._api.wait(lambda: _queues_are_up_to_date(self._api.objects()), OWED)
        objects = self._api.objects()
        if self._simulates:
            self._await_port_holders(objects)
        workloads = objects.of("Workload")
        # A workload takes one cycle for each flavor that it tries, and a queue tries one workload in each cycle.
        pending = {obj["metadata"]["uid"]: obj for obj in workloads if is_pending(obj)}
        groups = (group for queue in Catalog(objects).queues.values() for group in queue.groups)
        flavors = max((len(group.flavors) for group in groups), default=1)
        unanswered = any(gang.state is State.UNANSWERED for gang in self._observed(objects).gangs.values())
        unanswered = unanswered or any(map(self._awaits_fresh_verdict, pending.values()))
        # While jobs only arrive, a refusal stands, and only a new workload has cycles to come. A verdict proves one,
        # but an admission in the last needs another to show: it may be written after that of the probe beside it.
        new = [obj for uid, obj in pending.items() if uid not in self._tried]
        cycles = sum(flavors if flavors > 1 else not has_verdict(obj) for obj in new)
        # After a retry, the older ones may stand in line before it.
        crowded = cycles and self._drained_at < max(self._retry_at, self._own_retry_at)
        if crowded and len(pending) > 2:
            # Waiting for the retry once costs less than probing past all of them after each refusal until then.
            self._api.wait(lambda: False, max(self._retry_at, self._own_retry_at) - clock.now())
        # A retry that comes late shows in the older ones, whose messages change as they go through their flavors.
        stirred = flavors > 1 and any(self._at_rest.get(uid, now) != now for uid, now in self._versions().items())
        if drains := self._order_matters or unanswered or crowded or stirred:
            cycles, self._drained_at = len(pending) * flavors + 2 * unanswered, clock.now()
        with suppress(BlockedError):
            # The last cycle shows that Kueue has outlived the scenario.
            self._probe.await_cycles(max(cycles, 1) if last else cycles)
        self._tried = set(pending)
        if drains:
            self._at_rest = {uid: now for uid, now in self._versions().items() if uid in self._at_rest}
        self._await_counters()
        if self._order_matters and not last and workloads:
            # Kueue orders workloads by timestamps that count whole seconds, and breaks a tie by chance.
            stamps = [obj["metadata"]["creationTimestamp"] for obj in workloads]
            stamps += [
                condition(obj, name).get("lastTransitionTime")
                for obj in workloads
                for name in ("QuotaReserved", "Evicted")
            ]
            time.sleep(min(1, max(0, max(map(seconds_of, stamps)) + 1 - self._api.now())))

    def _await_counters(self) -> None:
        """A queue's status follows its Workloads a batch later. Its changes do not count as the cluster's."""
        if any(overstated(self._api.objects())):
            self._api.wait(lambda: not any(overstated(self._api.objects())), self._batch + OWED)

    def _versions(self) -> dict[str, str]:
        pending = (obj["metadata"] for obj in self._api.objects().of("Workload") if is_pending(obj))
        return {each["uid"]: each["resourceVersion"] for each in pending}

    def settled(self) -> None:
        if why := self._holds_back(self._api.objects()):
            raise UnsupportedError(why)
        self._at_rest, self._last_settled = self._versions(), self._api.objects()
        self._retry_at, self._own_retry_at = max(self._retry_at, self._own_retry_at), 0.0
        self._settled_at = clock.now()


def _queues_are_up_to_date(objects: Objects) -> bool:
    """Whether the status of each ClusterQueue adds up to what its Workloads hold."""
    held = quota_by_queue(objects, less_spare=True)
    return all(reserved_by(queue) == held[key_of(queue).name] for queue in objects.of("ClusterQueue"))
