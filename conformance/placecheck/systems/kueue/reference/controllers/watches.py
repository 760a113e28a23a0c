"""What Kueue makes of a change to an API object, and what it leaves to be looked at later."""

from placecheck.jobs import KINDS, helped_job, job_of
from placecheck.kube.devices import DEVICE_KINDS
from placecheck.kube.nodes import HOSTNAME, Node, read_node
from placecheck.kube.objects import Key, Obj, annotations_of, dig, key_of
from placecheck.kube.pods import has_ended, has_succeeded, is_terminating, node_of, read_needs
from placecheck.kube.quantity import add
from placecheck.systems.kueue import names
from placecheck.systems.kueue.catalog import CATALOG_KINDS, Catalog
from placecheck.systems.kueue.reference.controllers import (
    devices,
    edits,
    holding,
    intake,
)
from placecheck.systems.kueue.reference.controllers.lifecycle import Lifecycle, Tracked
from placecheck.systems.kueue.reference.controllers.refusals import refuse_unmodelled
from placecheck.systems.kueue.reference.controllers.restoring import restore
from placecheck.systems.kueue.reference.scheduler.entry import Entry
from placecheck.systems.kueue.reference.state import State
from placecheck.systems.kueue.sharing import configuration_lacking
from placecheck.systems.kueue.workloads import job_behind

# Seconds until inadmissible workloads are tried again, after a node has changed and after a foreign pod has left.
_AFTER_NODE = 2
_AFTER_FOREIGN_POD = 11


class Watches:
    def __init__(self, state: State, lifecycle: Lifecycle) -> None:
        self._state = state
        self._lifecycle = lifecycle
        self.jobs: dict[Key, Tracked] = {}
        # What has yet to be looked at. Dictionaries serve as ordered sets.
        self.stale_jobs: dict[Key, None] = {}
        self.stale_pods: dict[Key, None] = {}
        self.suspect_nodes: dict[str, None] = {}
        self._stale_catalog: list[Key] = []
        # The Topologies that have been deleted by force. Kueue holds on to any other while it is in use.
        self._forced_out: set[str] = set()

    def list_anew(self) -> None:
        """After a restart, every node, job and pod is looked at again."""
        # Known issue kueue-node-deleted-while-stopped: only a pod can draw its eye to a node that is gone.
        self.suspect_nodes = dict.fromkeys(self._state.ledger.nodes)
        for job in self.jobs:
            self._touch(job)
        for pod in self._state.api.objects().of("Pod"):
            self._pod_changed(pod, pod, pod)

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
                refuse_unmodelled(list(edits.unmodelled_in_job_edit(old, new, tracked.entries, self._state)))
                tracked.relabelled |= edits.is_relabelled(old, new)
                tracked.edited = True
        elif key.kind in CATALOG_KINDS:
            self._stale_catalog.append(key)
            self._state.consumption.notice(old, new)
            self._state.doubt(*configuration_lacking(obj, self._state.settings))
            if key.kind == "Topology" and new is None and obj["metadata"].get("finalizers") == []:
                self._forced_out.add(key.name)
        elif key.kind == "WorkloadPriorityClass" and new:
            self.stale_jobs |= dict.fromkeys(job for job, tracked in self.jobs.items() if not tracked.entries)
            edits.follow_priority_class(self._state, new)
        elif key.kind in ("LimitRange", "RuntimeClass"):
            self._requests_changed(key)
        elif key.kind in DEVICE_KINDS:
            refuse_unmodelled(list(devices.follow(self._state, old, new)))
        elif self._state.entries and old:
            refuse_unmodelled([f"a change to {key} while workloads exist"])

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
                refuse_unmodelled([f"what a change to {cause} does to {entry.job}"])

    def _touch(self, job: Key) -> Tracked:
        self.stale_jobs[job] = self.stale_pods[job] = None
        return self.jobs.setdefault(job, Tracked(job))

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
            self.suspect_nodes[name] = None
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
            self.suspect_nodes |= dict.fromkeys(filter(None, (sent_to, left)))

    def _workload_changed(self, old: Obj | None, new: Obj | None, obj: Obj) -> None:
        tracked = self._touch(job_behind(obj)[0])
        if old is None:
            self._lifecycle.adopt(tracked, obj)
        elif new is None:
            entry = self._state.entries.pop(key_of(obj))
            refuse_unmodelled(list(edits.unmodelled_in_deletion(obj, entry, tracked.pods_of(entry), self._state)))
            self._state.finish(entry)
            tracked.entries.remove(entry)
            if tracked.key.kind == "Pod":
                tracked.pods = {key: pod for key, pod in tracked.pods.items() if self._state.api.objects().get(key)}
            if (namesake := key_of(obj)._replace(kind="Pod")) in self.jobs:
                self._touch(namesake)
        elif old["spec"] is not new["spec"] or old["metadata"] is not new["metadata"]:
            entry, job = self._state.entries[key_of(obj)], self._state.api.objects().get(tracked.key)
            refuse_unmodelled(list(edits.unmodelled_in_workload_edit(old, new, entry, job)))
            edits.follow_workload(self._state, entry, new)
        elif dig(obj, "status", "admission") and not (entry := self._state.entries[key_of(obj)]).answered:
            restore(self._state, entry, obj)

    def refresh_catalog(self) -> None:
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
                refuse_unmodelled([f"removing a queue, flavor or topology that {entry.job} is using"])
            if entry.queue and queue:
                holding.follow_queue(state, entry, queue)

    def _can_keep(self, entry: Entry, flavor: str) -> bool:
        """A place on hosts outlives a Topology that is deleted by force, and counts in a new one that has hosts."""
        known = self._state.catalog.flavors.get(flavor)
        if known is None or known.topology not in self._forced_out:
            return known is not None and (not known.topology or known.pool is not None)
        places = [each.placement for each in entry.pod_set_assignments.values() if each.pool == flavor]
        return all(each and each.by_host for each in places) and (not known.pool or known.pool.levels[-1] == HOSTNAME)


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
