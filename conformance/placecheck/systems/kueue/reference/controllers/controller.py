"""The reference as one controller: it hears of every change to the API objects, and acts one step at a time."""

from collections.abc import Sequence
from dataclasses import replace

from placecheck.errors import RefusedStartError, UnsupportedError
from placecheck.jobs import GATED_KINDS, KINDS, helped_job, job_of, podgroup
from placecheck.jobs.base import MissingReferenceError
from placecheck.kube.devices import DEVICE_KINDS
from placecheck.kube.nodes import HOSTNAME, Node, read_node
from placecheck.kube.objects import Api, Key, Obj, RefusedError, annotations_of, dig, key_of, merged, owner_of
from placecheck.kube.pods import as_created, gates_of, has_ended, has_succeeded, is_terminating, node_of, read_needs
from placecheck.kube.quantity import add
from placecheck.model.findings import Sight
from placecheck.model.observation import Gang, Observation
from placecheck.model.observation import State as Standing
from placecheck.model.steps import Pace, Settings
from placecheck.systems.kueue import names
from placecheck.systems.kueue.catalog import CATALOG_KINDS, Catalog, Queue
from placecheck.systems.kueue.gates import is_on
from placecheck.systems.kueue.reference import limits
from placecheck.systems.kueue.reference.controllers import (
    devices,
    edits,
    health,
    holding,
    intake,
    pods,
    readiness,
    restarting,
    serving,
    webhook,
)
from placecheck.systems.kueue.reference.controllers.lifecycle import Lifecycle, Tracked
from placecheck.systems.kueue.reference.controllers.restoring import restore
from placecheck.systems.kueue.reference.controllers.role_hash import role_hash
from placecheck.systems.kueue.reference.controllers.status import status_of, with_usage
from placecheck.systems.kueue.reference.scheduler.consumption import Consumption
from placecheck.systems.kueue.reference.scheduler.entry import Entry
from placecheck.systems.kueue.reference.scheduler.ledger import Ledger
from placecheck.systems.kueue.reference.scheduler.scheduler import Scheduler
from placecheck.systems.kueue.reference.state import State
from placecheck.systems.kueue.reference.tas.simulator import virtual_pods
from placecheck.systems.kueue.settings import SIMULATOR, sight_of
from placecheck.systems.kueue.sharing import configuration_lacking, sampling_of
from placecheck.systems.kueue.startup import objections_to_start
from placecheck.systems.kueue.workloads import gang_key, job_behind

# Seconds until inadmissible workloads are tried again, after a node has changed and after a foreign pod has left.
_AFTER_NODE = 2
_AFTER_FOREIGN_POD = 11


class KueueReference:
    def __init__(self, api: Api, settings: Settings) -> None:
        if objections := list(objections_to_start(settings)):
            raise UnsupportedError(f"Kueue does not start with these settings: {'; '.join(objections)}")
        shares_hosts = is_on(settings, "TASHandleOverlappingFlavors")
        ledger = Ledger(Catalog(api.objects()), shares_hosts, simulated=is_on(settings, SIMULATOR))
        self._state = State(api, settings, ledger, consumption=Consumption(sampling_of(settings)))
        self._lifecycle = Lifecycle(self._state)
        self._scheduler = Scheduler(self._state)
        self._jobs: dict[Key, Tracked] = {}
        # What has yet to be looked at. Dictionaries serve as ordered sets.
        self._stale_jobs: dict[Key, None] = {}
        self._stale_pods: dict[Key, None] = {}
        self._suspect_nodes: dict[str, None] = {}
        self._stale_catalog: list[Key] = []
        # The Topologies that have been deleted by force. Kueue holds on to any other while it is in use.
        self._forced_out: set[str] = set()
        self._incomplete: set[Entry] = set()
        self._passed: set[Entry] = set()
        self._clock = api.now()
        self._pace: Pace | None = None

    def restart(self, settings: Settings) -> None:
        """Kueue hears of every object as if it were new, and never of one that went while it was stopped."""
        state = self._state
        if unmet := list(objections_to_start(settings)):
            raise RefusedStartError("; ".join(unmet))
        _refuse_unmodelled(list(restarting.unmodelled_changes(state, settings)))
        restarting.read_anew(state, settings)
        self._scheduler = Scheduler(state, self._scheduler.leader)
        # Known issue kueue-node-deleted-while-stopped: only a pod can draw its eye to a node that is gone.
        self._suspect_nodes = dict.fromkeys(state.ledger.nodes)
        for job in self._jobs:
            self._touch(job)
        for pod in state.api.objects().of("Pod"):
            self._pod_changed(pod, pod, pod)

    def race(self, pace: Pace | None) -> None:
        """A scheduler that has been held up meets the second passes and the heads of the queues in one cycle."""
        was_held, self._pace = self._is_held, pace
        if was_held:
            self._second_pass(beside=self._scheduler.heads())

    @property
    def _is_held(self) -> bool:
        return self._pace is Pace.IN_ONE_CYCLE

    # Webhooks.

    def admit(self, obj: Obj) -> Obj:
        """What the webhooks make of a new object: a job is checked and suspended, and a pod of one is gated."""
        state, kind = self._state, obj["kind"]
        if kind == "Node" or ((helped := helped_job(obj)) and state.api.objects().get(helped)):
            return obj
        if kind in KINDS:
            self._refresh_catalog()
        _refuse_unmodelled(list(limits.unmodelled_in(obj, state.settings, state.catalog)))
        if kind == "ClusterQueue":
            return merged(obj, {"metadata": {"finalizers": [holding.IN_USE]}})
        if kind == "Workload":
            _reject(list(webhook.objections_to_workload(obj, state.settings)))
        elif kind in KINDS:
            try:
                roles = KINDS[kind].roles(obj, state.api.objects())
            except MissingReferenceError as error:
                raise RefusedError(str(error), by_webhook=True) from None
            _reject(list(webhook.objections_to_job(obj, roles, state.settings)))
            _refuse_unmodelled(list(webhook.unmodelled_templates(obj, roles, state.settings)))
            if kind == "Deployment":
                return serving.with_queued_pods(obj)
            return merged(obj, KINDS[kind].suspended(True)) if KINDS[kind].suspend_path else obj
        elif kind == "Pod" and (job := job_of(obj)) and job.kind != "Workload" and not node_of(obj):
            return self._gated(obj, job)
        return obj

    def _gated(self, pod: Obj, job: Key) -> Obj:
        """Kueue marks a job's templates when it starts it. Here each pod is held and marked, to the same end."""
        objects = self._state.api.objects()
        if job.kind in ("Pod", "Deployment"):
            if (owner := owner_of(pod)) and owner.kind in KINDS and objects.get(owner) is None:
                _refuse_unmodelled([f"a pod whose owner, {owner}, does not exist"])
            _reject(list(webhook.objections_to_job(pod, podgroup.group_roles([pod]), self._state.settings)))
            pod = {**pod, "spec": as_created(pod["spec"], objects, job.namespace)}
            if podgroup.group_name(pod) and podgroup.ROLE_HASH not in annotations_of(pod):
                priority = intake.priority_of(merged(pod, {"metadata": {"labels": None}}), (), objects) or 0
                pod = merged(pod, {"metadata": {"annotations": {podgroup.ROLE_HASH: role_hash(pod["spec"], priority)}}})
        gates = [{"name": name} for name in (*gates_of(pod), names.ADMISSION_GATE)]
        return merged(pod, {"spec": {"schedulingGates": gates}})

    # Watches.

    def notice(self, old: Obj | None, new: Obj | None) -> None:
        obj = new or old
        assert obj is not None
        if obj["kind"] == "Node":
            self._node_changed(obj["metadata"]["name"], old, new)
            return
        key = key_of(obj)
        if key.kind == "Pod":
            self._pod_changed(old, new, obj)
        elif key.kind == "Workload":
            self._workload_changed(old, new, obj)
        elif helped := helped_job(obj):
            self._touch(helped)
        elif key.kind in KINDS:
            tracked = self._touch(key)
            if old and new:
                _refuse_unmodelled(list(edits.unmodelled_in_job_edit(old, new, tracked.entries, self._state)))
                tracked.relabelled |= edits.is_relabelled(old, new)
                tracked.edited = True
        elif key.kind in CATALOG_KINDS:
            self._stale_catalog.append(key)
            self._state.consumption.notice(old, new)
            self._state.doubt(*configuration_lacking(obj, self._state.settings))
            if key.kind == "Topology" and new is None and obj["metadata"].get("finalizers") == []:
                self._forced_out.add(key.name)
        elif key.kind == "WorkloadPriorityClass" and new:
            self._stale_jobs |= dict.fromkeys(job for job, tracked in self._jobs.items() if not tracked.entries)
            edits.follow_priority_class(self._state, new)
        elif key.kind in ("LimitRange", "RuntimeClass"):
            self._requests_changed(key)
        elif key.kind in DEVICE_KINDS:
            _refuse_unmodelled(list(devices.follow(self._state, old, new)))
        elif self._state.entries and old:
            _refuse_unmodelled([f"a change to {key} while workloads exist"])

    def _requests_changed(self, cause: Key) -> None:
        """A waiting workload whose defaults or overhead have changed is queued again at once.

        Source: `queueReconcileForPending`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/controller/core/workload_controller.go#1727
        """
        state = self._state
        for entry in (each for each in state.entries.values() if not each.finished):
            demands, invalid = intake.demands_of(entry.workload, state.api.objects(), state.settings)
            if demands != entry.demands and entry.waits:
                entry.demands, entry.invalid, entry.inadmissible = demands, invalid, False
                state.awake.add(entry)
            elif (demands, invalid) != (entry.demands, entry.invalid):
                _refuse_unmodelled([f"what a change to {cause} does to {entry.job}"])

    def _touch(self, job: Key) -> Tracked:
        self._stale_jobs[job] = self._stale_pods[job] = None
        return self._jobs.setdefault(job, Tracked(job))

    def _flavors_of(self, node: Node) -> set[str]:
        return {name for name, each in self._state.catalog.flavors.items() if each.pool and each.pool.holds(node)}

    def _node_changed(self, name: str, old: Obj | None, new: Obj | None) -> None:
        """A change to a node of a topology flavor has all inadmissible workloads tried again."""
        state = self._state
        if new is None:
            del state.ledger.nodes[name]
        else:
            state.ledger.nodes[name] = read_node(new)
        state.ledger.trees.clear()
        if state.entries:
            self._suspect_nodes[name] = None
            if any(self._flavors_of(read_node(each)) for each in (old, new) if each):
                state.retry(state.catalog.queues.values(), _AFTER_NODE)

    def _pod_changed(self, old: Obj | None, new: Obj | None, pod: Obj) -> None:
        """A foreign pod takes room on its node. When it leaves or shrinks, the queues that use that node try again.

        Source: `Reconcile`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/controller/tas/non_tas_usage_controller.go#L105
        """
        state, node = self._state, node_of(pod)
        before, after = (read_needs(each["spec"]).cost if each and _is_foreign(each) else {} for each in (old, new))
        if before != after and node:
            taken = state.ledger.foreign.setdefault(node, {})
            add(taken, before, -1)
            add(taken, after, 1)
            state.ledger.trees.clear()
            if any(amount > after.get(name, 0) for name, amount in before.items()) and node in state.ledger.nodes:
                flavors, queues = self._flavors_of(state.ledger.nodes[node]), state.catalog.queues.values()
                users = (queue for queue in queues if any(each.flavor in flavors for each in queue.quotas))
                state.retry(users, _AFTER_FOREIGN_POD)
        if (job := job_of(pod)) is None:
            return
        tracked = self._touch(job)
        # Kueue's finalizer keeps a member that has succeeded, so it counts for as long as its group has a Workload.
        is_kept = job.kind == "Pod" and has_succeeded(pod) and any(not each.finished for each in tracked.entries)
        if new is None and not is_kept:
            tracked.pods.pop(key_of(pod), None)
        else:
            tracked.pods[key_of(pod)] = pod
        if names.TOPOLOGY_MARKS & annotations_of(pod).keys():
            # Kueue looks at the node to which a pod has been sent, and at one that a pod has left.
            sent_to = None if node else dig(pod, "spec", "nodeSelector", HOSTNAME)
            left = node if new is None or has_ended(pod) or is_terminating(pod) else None
            self._suspect_nodes |= dict.fromkeys(filter(None, (sent_to, left)))

    def _workload_changed(self, old: Obj | None, new: Obj | None, obj: Obj) -> None:
        tracked = self._touch(job_behind(obj)[0])
        if old is None:
            self._lifecycle.adopt(tracked, obj)
        elif new is None:
            entry = self._state.entries.pop(key_of(obj))
            _refuse_unmodelled(list(edits.unmodelled_in_deletion(obj, entry, tracked.pods_of(entry), self._state)))
            self._state.finish(entry)
            tracked.entries.remove(entry)
            if tracked.key.kind == "Pod":
                tracked.pods = {key: pod for key, pod in tracked.pods.items() if self._state.api.objects().get(key)}
            if (namesake := key_of(obj)._replace(kind="Pod")) in self._jobs:
                self._touch(namesake)
        elif old["spec"] is not new["spec"] or old["metadata"] is not new["metadata"]:
            entry, job = self._state.entries[key_of(obj)], self._state.api.objects().get(tracked.key)
            _refuse_unmodelled(list(edits.unmodelled_in_workload_edit(old, new, entry, job)))
            edits.follow_workload(self._state, entry, new)
        elif dig(obj, "status", "admission") and not (entry := self._state.entries[key_of(obj)]).answered:
            restore(self._state, entry, obj)

    def _refresh_catalog(self) -> None:
        """Take in changed queues, flavors and topologies."""
        state = self._state
        if not self._stale_catalog:
            return
        state.ledger.catalog = Catalog(state.api.objects())
        state.ledger.trees.clear()
        for key in self._stale_catalog:
            if key.kind == "ClusterQueue":
                state.retry([state.catalog.queues.get(key.name)])
            else:
                state.retry(state.catalog.queues.values() if key.kind != "LocalQueue" else ())
        self._stale_catalog.clear()
        for entry in state.entries.values():
            queue = state.queue_of(entry)
            if entry.queue and (queue is None or not all(self._can_keep(entry, name) for name in entry.flavors)):
                _refuse_unmodelled([f"removing a queue, flavor or topology that {entry.job} is using"])
            if entry.queue and queue:
                holding.follow_queue(state, entry, queue)

    def _can_keep(self, entry: Entry, flavor: str) -> bool:
        """A place on hosts outlives a Topology that is deleted by force, and counts in a new one that has hosts."""
        known = self._state.catalog.flavors.get(flavor)
        if known is None or known.topology not in self._forced_out:
            return known is not None and (not known.topology or known.pool is not None)
        places = [each.placement for each in entry.pod_set_assignments.values() if each.pool == flavor]
        return all(each and each.by_host for each in places) and (not known.pool or known.pool.levels[-1] == HOSTNAME)

    # Acting. What Kueue does at once comes first, and then what it batches, in the order of the delays.

    def act(self) -> bool:
        self._refresh_catalog()
        duties = (
            self._publish,
            self._follow_clock,
            self._sync_jobs,
            self._examine_nodes,
            self._schedule,
            self._send_pods,
            self._second_pass,
            self._retry,
            lambda: holding.let_go_of_queues(self._state),
        )
        if any(duty() for duty in duties):
            return True
        if self._pace is None:
            self._state.moment += 1
        self._passed.clear()
        return False

    def _publish(self) -> bool:
        state = self._state
        changed, state.changed = state.changed, {}
        self._incomplete.update(changed)
        for entry in changed:
            state.api.patch_status(entry.key, status_of(entry, state))
        return bool(changed)

    def next_timer(self) -> float | None:
        state, timers = self._state, list[float | None]()
        for entry in state.entries.values():
            timers += [readiness.deadline(state, entry), holding.end_of_time(state, entry), entry.not_before]
        return min((each for each in timers if each is not None and each > state.api.now()), default=None)

    def _follow_clock(self) -> bool:
        """Let the timers fire that have run out: of nodes that are not ready, of pods, and of backoffs."""
        state, now = self._state, self._state.api.now()
        if now == self._clock:
            return False
        since, self._clock = self._clock, now
        state.consumption.let_pass(now - since, state.entries.values())
        # Kueue sets a timer for a node that is not ready only if it does not wait for the pods there to end.
        if not state.on("TASReplaceNodeOnPodTermination"):
            self._suspect_nodes |= dict.fromkeys(name for name, node in state.ledger.nodes.items() if not node.ready)
        for entry in list(state.entries.values()):
            if entry.evicting and entry.queue and entry.job.kind in GATED_KINDS:
                _refuse_unmodelled([f"time that passes while pods of {entry.job} linger, as Kueue gives up on them"])
            readiness.evict_if_overdue(state, entry)
            holding.deactivate_if_time_is_up(state, entry)
            if since < entry.not_before <= now:
                state.doubt(f"{entry.job} comes back from its backoff at a time that has a random part")
        return True

    def _sync_jobs(self) -> bool:
        stale, self._stale_jobs = self._stale_jobs, {}
        for job in stale:
            tracked = self._jobs[job]
            self._lifecycle.sync(tracked)
            for entry in tracked.entries:
                if job.kind == "Pod" and not entry.finished:
                    pods.drop_excess(self._state, entry, tracked.pods_of(entry))
        return bool(stale)

    def _examine_nodes(self) -> bool:
        suspects, self._suspect_nodes = self._suspect_nodes, {}
        if not suspects or not self._state.on("TASFailedNodeReplacement"):
            return False
        for entry in [each for each in self._state.entries.values() if each.is_admitted and not each.evicting]:
            health.examine(self._state, entry, suspects, self._jobs[entry.job].pods_of(entry))
        return True

    def _schedule(self) -> bool:
        return (not self._is_held and self._scheduler.run()) or bool(self._state.changed)

    def _send_pods(self) -> bool:
        stale, self._stale_pods = self._stale_pods, {}
        for job in stale:
            for entry in self._jobs[job].entries:
                if entry.is_admitted:
                    pods.mark(self._state, entry, self._jobs[job].pods_of(entry))
                    pods.ungate(self._state, entry, self._jobs[job].pods_of(entry))
                    readiness.follow_pods(self._state, entry, self._jobs[job].pods_of(entry))
        return bool(stale)

    def _second_pass(self, beside: Sequence[tuple[Entry, Queue]] = ()) -> bool:
        """Place what waited for provisioning, and mend what has lost a node.

        Source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/keps/2724-topology-aware-scheduling/README.md#determining-the-need-for-second-pass
        Source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/keps/2724-topology-aware-scheduling/README.md#workloads-owned-by-a-single-pod
        """
        if self._is_held:
            return False
        state, due = self._state, []
        self._incomplete = {each for each in self._incomplete if each.unhealthy or each.is_delayed}
        for entry in state.in_order(self._incomplete):
            provisioned = entry.is_delayed and set(entry.checks.values()) == {"Ready"}
            is_due = (provisioned or entry.unhealthy) and not entry.evicting and entry not in self._passed
            if not is_due or not (queue := state.queue_of(entry)):
                continue
            if any(each.topology and not each.pool for each in map(state.catalog.flavors.__getitem__, entry.flavors)):
                _refuse_unmodelled([f"replacing a node of {entry.job} while its Topology is gone"])
            is_lone_pod = entry.job.kind == "Deployment" or entry.key.name == f"pod-{entry.job.name}"
            # Known issue kueue-12980: a lone pod cannot move, but only under this gate does its assignment stay.
            if entry.unhealthy and is_lone_pod and state.on("SkipReassignmentForPodOwnedWorkloads"):
                state.reserve(entry, queue, entry.pod_set_assignments)
                return True
            if not state.catalog.turns_away(queue, entry.key.namespace):
                due.append((entry, queue))
        if due and not self._scheduler.cycle([*due, *beside]):
            self._passed.update(entry for entry, _ in due)
        return bool(due)

    def _retry(self) -> bool:
        retries = self._state.retries
        if retries:
            self._scheduler.wake(retries.pop(min(retries)))
            self._passed.clear()
            return True
        return False

    # Explaining.

    def follow(self, witness: Observation | None) -> None:
        """What Kueue leaves to chance does not change a later decision, or else is named as a doubt."""
        self._scheduler.leader = witness if witness and witness.leads else None

    def explain(self, observation: Observation) -> Observation:
        gangs = dict(observation.gangs)
        for tracked in self._jobs.values():
            for entry in reversed([each for each in tracked.entries if not each.finished]):
                key = gang_key(entry.job, entry.replica)
                if key in gangs:
                    gangs[key] = self._explained(gangs[key], entry, tracked)
        objects = with_usage(observation.objects, self._state)
        return replace(observation, gangs=gangs, objects=objects, doubts=tuple(self._state.doubts))

    def _explained(self, gang: Gang, entry: Entry, tracked: Tracked) -> Gang:
        pod_set_specs = {pod_set.name: pod_set for pod_set in entry.workload.pod_sets}

        def by_chance(name: str) -> bool:
            marked = [pod for pod in tracked.pods_of(entry) if names.ADMISSION_GATE not in gates_of(pod)]
            if marked or name not in entry.pod_set_assignments:
                return name in entry.by_chance
            return not pods.would_be_ranked(self._state, entry, pod_set_specs[name], tracked.pods_of(entry))

        pod_sets = tuple(
            replace(each, ranks_by_chance=by_chance(each.name)) if each.placement else each for each in gang.pod_sets
        )
        if entry.claim and sight_of(self._state.settings) is Sight.PLACED_PODS:
            pod_sets = tuple(replace(each, virtual_pods=tuple(virtual_pods(entry, each.name))) for each in pod_sets)
        said = gang.reasons if gang.state is Standing.RESERVED or not entry.reasons else ()
        return replace(gang, pod_sets=pod_sets, reasons=(*said, *entry.reasons))


def _is_foreign(pod: Obj) -> bool:
    """Whether the pod takes room by itself: it is bound, has not ended, and is not one that Kueue places.

    Source: `belongsToNonTASCache`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/controller/tas/non_tas_usage_controller.go#L133
    """
    return (
        bool(node_of(pod))
        and not has_ended(pod)
        # Known issue kueue-annotated-pod: any pod with a topology annotation is taken to be Kueue's own.
        and not names.TOPOLOGY_MARKS & annotations_of(pod).keys()
    )


def _reject(objections: list[str]) -> None:
    if objections:
        raise RefusedError("; ".join(objections), by_webhook=True)


def _refuse_unmodelled(found: list[str]) -> None:
    if found:
        raise UnsupportedError(f"the reference does not model {'; '.join(found)}")
