"""Keeping each job and its Workloads in step: create, start, stop, resize and finish."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from placecheck.errors import UnsupportedError
from placecheck.jobs import KINDS, podgroup
from placecheck.jobs.base import Role
from placecheck.jobs.leaderworkerset import (
    GROUP_INDEX,
    is_mostly_updated,
    replicas_of,
    replicas_with_surge,
    strategy_of,
)
from placecheck.kube.go_flags import BOOLEANS
from placecheck.kube.objects import Key, Obj, annotations_of, dig, key_of, labels_of, owned_by
from placecheck.kube.pods import gates_of, has_ended, has_succeeded, is_live, is_slow_to_stop, is_terminating, lingers
from placecheck.systems.kueue import names
from placecheck.systems.kueue.reference.controllers import admission_gates, edits, intake, webhook
from placecheck.systems.kueue.reference.controllers.restoring import resume_growth
from placecheck.systems.kueue.reference.scheduler.entry import Entry
from placecheck.systems.kueue.reference.state import State
from placecheck.systems.kueue.workloads import job_behind, pod_set_updates, read_workload


@dataclass
class Tracked:
    """One job, or one pod group."""

    key: Key
    entries: list[Entry] = field(default_factory=list)
    pods: dict[Key, Obj] = field(default_factory=dict)
    # The pod counts that the job had when Kueue last looked at it or changed it.
    counts: list[int] = field(default_factory=list)
    workloads_made: int = 0
    # Whether its queue or its priority class has changed since Kueue last looked at it.
    relabelled: bool = False
    # The same for any change to its object.
    edited: bool = False

    def pods_of(self, entry: Entry) -> list[Obj]:
        if self.key.kind == "Deployment":
            pod = self.pods.get(Key("Pod", self.key.namespace, entry.key.name.removeprefix("pod-")))
            return [pod] if pod else []
        replica = str(entry.replica)
        return [
            pod for pod in self.pods.values() if entry.replica is None or labels_of(pod).get(GROUP_INDEX) == replica
        ]


def _has_shrunk(entry: Entry, roles: Sequence[Role]) -> bool:
    """Whether no role has more pods than the Workload's pod set."""
    return all(role.count <= pod_set.count for role, pod_set in zip(roles, entry.workload.pod_sets, strict=True))


@dataclass
class Lifecycle:
    state: State

    def adopt(self, tracked: Tracked, obj: Obj) -> None:
        """Take note of a new Workload."""
        state, workload = self.state, read_workload(obj)
        demands, invalid = intake.demands_of(workload, state.api.objects(), state.settings)
        entry = state.entries[workload.key] = Entry(workload, *job_behind(obj), demands, invalid, state.moment)
        tracked.entries.append(entry)
        state.awake.add(entry)
        resume_growth(state, entry, obj)

    def sync(self, tracked: Tracked) -> None:
        job = self.state.api.objects().get(tracked.key)
        if tracked.key.kind == "Pod":
            self._sync_group(tracked)
        elif job is not None and tracked.key.kind == "LeaderWorkerSet":
            self._sync_replicas(tracked, job)
        elif tracked.key.kind == "Deployment":
            self._sync_lone_pods(tracked)
        elif job is not None and tracked.key.kind == "StatefulSet":
            self._sync_stateful_set(tracked, job)
        elif job is not None:
            self._sync_job(tracked, job)
        for entry in tracked.entries:
            # To Kueue, the pods of a Deployment are jobs by themselves.
            for marked in [job] if job and tracked.key.kind != "Deployment" else tracked.pods_of(entry)[:1]:
                admission_gates.hand_down(self.state, entry, marked)
            self._read_checks(entry)

    def _create(self, tracked: Tracked, job: Obj, roles: Sequence[Role], name: str, metadata: Obj) -> None:
        """If the Workload is not valid, or its priority class is missing, the job never gets an answer."""
        state = self.state
        priority = intake.priority_of(job, roles, state.api.objects())
        if priority is None:
            return
        obj = {
            "apiVersion": names.API_VERSION,
            "kind": "Workload",
            "metadata": {"name": name, "namespace": tracked.key.namespace, **metadata},
            "spec": intake.workload_spec(job, roles, priority, state.settings),
        }
        if not any(webhook.objections_to_workload(obj, state.settings)):
            tracked.workloads_made += 1
            tracked.counts = [role.count for role in roles]
            state.api.create(obj)

    def _sync_job(self, tracked: Tracked, job: Obj) -> None:
        """A job runs while its Workload is admitted, and is suspended otherwise.

        An evicted Workload keeps its quota until the job has no active pods. A finished job gives it back.

        Source: `ReconcileGenericJob`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/controller/jobframework/reconciler.go#L297
        """
        state, kind = self.state, KINDS[tracked.key.kind]
        live = [entry for entry in tracked.entries if not entry.finished]
        if kind.is_refused(job):
            for entry in (each for each in live if each.queue is not None):
                state.put_on_hold(entry, f"its operator finds it invalid: {kind.why_invalid(job)}")
            return
        if kind.has_finished(job):
            for entry in live:
                state.finish(entry)
            return
        if len(live) > 1 and live[0].evicting:
            # Known issue kueue-evicted-while-growing: only the larger Workload is kept, and the job is not stopped.
            state.finish(live.pop(0))
            live[0].replaces = None
        if tracked.relabelled:
            tracked.relabelled = False
            edits.follow_labels(state, job, live)
        roles = kind.roles(job, state.api.objects())
        if job["kind"] != "Workload" and (not live or [role.count for role in roles] != tracked.counts):
            self._follow_size(tracked, job, roles, live)
            return
        needed_again = Counter(live[0].spare) - Counter(kind.spare(job, roles))
        if needed_again and live[0].queue and dig(job, "status", "restarts"):
            # Known issue kueue-14609: what was given back cannot be taken again, and Kueue gets no further than trying.
            return
        for entry in live:
            # Known issue kueue-16132: a Job's spare pods are counted from its parallelism, though it may have fewer.
            self._set_spare(entry, kind.spare(job, roles))
        entry = live[0]
        if job["kind"] == "Workload":
            # It has no job to stop. Whoever runs its pods gives the quota back.
            if entry.evicting and not dig(job, "status", "admission"):
                state.release(entry)
        elif entry.evicting:
            self._switch(tracked, job, entry, run=False)
            if not kind.is_active(job):
                state.release(entry)
        elif entry.is_admitted or not webhook.is_elastic(job, state.settings):
            # Only its gates hold back the pods of an elastic job that runs before it is admitted.
            self._switch(tracked, job, entry, run=entry.is_admitted)

    def _switch(self, tracked: Tracked, job: Obj, entry: Entry, *, run: bool) -> None:
        """Resume or suspend the job. One that is partly admitted runs with fewer pods."""
        kind, first = KINDS[tracked.key.kind], entry.workload.pod_sets[0]
        if kind.is_running(job) != run:
            self.state.api.patch(tracked.key, kind.suspended(not run))
            if first.min_count is not None:
                tracked.counts = [entry.pod_set_assignments[first.name].count if run else first.count]
                fields = ["parallelism"]
                if BOOLEANS.get(annotations_of(job).get(names.SYNC_COMPLETIONS, "")):
                    fields.append("completions")
                self.state.api.patch(tracked.key, {"spec": dict.fromkeys(fields, tracked.counts[0])})

    def _follow_size(self, tracked: Tracked, job: Obj, roles: Sequence[Role], live: Sequence[Entry]) -> None:
        """Give the job a Workload of its size. Only an elastic job goes on running meanwhile.

        Source: `ensureOneWorkload`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/controller/jobframework/reconciler.go#L980
        Source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/concepts/elastic_workload.md#lifecycle
        """
        state, kind = self.state, KINDS[tracked.key.kind]
        elastic = webhook.is_elastic(job, state.settings)
        name = f"{tracked.key.kind.lower()}-{tracked.key.name}-{tracked.workloads_made}"
        annotations = {}
        if elastic:
            first = annotations_of(dig(state.api.objects().get(live[0].key)))[names.SLICE_CHAIN] if live else name
            annotations = {names.ELASTIC: "true", names.SLICE_CHAIN: first}
        metadata = {"ownerReferences": owned_by(job), "annotations": annotations}
        latest = live[-1] if live else None
        if latest is None:
            if kind.is_running(job):
                state.api.patch(tracked.key, kind.suspended(True))
            elif not kind.is_active(job):
                self._create(tracked, job, roles, name, metadata)
        elif latest.queue is None or (elastic and _has_shrunk(latest, roles)):
            self._resize_in_place(tracked, latest, intake.workload_spec(job, roles, latest.priority, state.settings))
        elif elastic:
            is_placed = any(each.placement for each in latest.pod_set_assignments.values())
            if is_placed and not state.on("ElasticJobsViaWorkloadSlicesWithTAS"):
                raise UnsupportedError(
                    "growing a placed elastic job without the gate ElasticJobsViaWorkloadSlicesWithTAS"
                )
            self._create(tracked, job, roles, name, metadata)
            tracked.entries[-1].replaces = latest
        else:
            state.api.patch(tracked.key, kind.suspended(True))
            state.api.delete(latest.key)

    def _resize_in_place(self, tracked: Tracked, entry: Entry, spec: Obj) -> None:
        """An elastic job that shrinks gives quota back at once. Its assignment stays as it is."""
        state = self.state
        state.api.patch(entry.key, {"spec": spec})
        entry.inadmissible = False
        tracked.counts = [pod_set.count for pod_set in entry.workload.pod_sets]
        if entry.queue is not None:
            state.retry_beside(entry)
        state.rebook(entry)

    def _set_spare(self, entry: Entry, spare: dict[str, int]) -> None:
        if spare != entry.spare and self.state.on("ReclaimablePods"):
            entry.spare = spare
            self.state.rebook(entry)
            self.state.retry_beside(entry)

    def _sync_replicas(self, tracked: Tracked, job: Obj) -> None:
        """Each replica of a LeaderWorkerSet has a Workload of its own, and is admitted alone."""
        if tracked.relabelled:
            tracked.relabelled = False
            edits.follow_labels(self.state, job, tracked.entries)
        existing = {entry.replica: entry for entry in tracked.entries}
        roles = KINDS[job["kind"]].roles(job, self.state.api.objects())
        replicas = replicas_with_surge(job)
        if replicas > replicas_of(job) and isinstance(strategy_of(job)["maxSurge"], str):
            raise UnsupportedError(f"the reference does not model a maxSurge in percent, as {tracked.key} has")
        # Known issue kueue-9529: extra replicas lose their Workloads while the update still needs them.
        for replica in range(replicas_of(job) if is_mostly_updated(job) else replicas):
            if existing.pop(replica, None) is None:
                name = f"leaderworkerset-{tracked.key.name}-{replica}-0"
                self._create(tracked, job, roles, name, {"ownerReferences": owned_by(job)})
        for surplus in existing.values():
            self.state.api.delete(surplus.key)
            self._delete_started(tracked.pods_of(surplus))
        for entry in tracked.entries:
            self._stop_pods(tracked, entry)

    def _sync_lone_pods(self, tracked: Tracked) -> None:
        """Each pod of a Deployment has a Workload of its own, which ends with it.

        Source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/tasks/run/deployment.md
        """
        existing = {entry.key.name for entry in tracked.entries}
        for key, pod in list(tracked.pods.items()):
            if is_live(pod) and (name := f"pod-{key.name}") not in existing:
                self._create(tracked, pod, podgroup.group_roles([pod]), name, {"ownerReferences": owned_by(pod)})
        for entry in [entry for entry in tracked.entries if not entry.finished]:
            if any(map(has_ended, tracked.pods_of(entry))):
                self.state.finish(entry)
            else:
                self._stop_pods(tracked, entry)

    def _sync_stateful_set(self, tracked: Tracked, job: Obj) -> None:
        """It has one Workload for life, which gives its quota back and is on hold while there are no replicas.

        Source: `reconcileWorkload`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/controller/jobs/statefulset/statefulset_reconciler.go
        """
        state, was_edited, tracked.edited = self.state, tracked.edited, False
        if not tracked.entries and replicas_of(job):
            roles = KINDS[job["kind"]].roles(job, state.api.objects())
            self._create(tracked, job, roles, f"statefulset-{tracked.key.name}-0", {"ownerReferences": owned_by(job)})
        for entry in tracked.entries:
            if replicas_of(job):
                state.api.patch(entry.key, {"spec": {"queueName": labels_of(job)[names.QUEUE_NAME]}})
            if replicas_of(job) and entry.on_hold:
                entry.on_hold, entry.reasons = False, []
                state.rebook(entry)
            # Known issue kueue-admitted-without-replicas: it is put on hold only when its StatefulSet changes.
            elif not replicas_of(job) and entry.queue is not None and was_edited:
                state.put_on_hold(entry, "it has no replicas")
            self._stop_pods(tracked, entry)

    def _sync_group(self, tracked: Tracked) -> None:
        """A pod group gets its Workload once all its pods exist, and finishes when all have succeeded.

        Source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/tasks/run/plain_pods.md#running-a-group-of-pods-to-be-admitted-together
        """
        staying = (pod for pod in tracked.pods.values() if not is_terminating(pod))
        pods = [pod for pod in staying if has_succeeded(pod) or not has_ended(pod)]
        lone = self.state.api.objects().get(tracked.key)
        alone = lone is not None and podgroup.group_name(lone) is None
        size = webhook.integer(annotations_of(pods[0]).get(podgroup.GROUP_SIZE, "1")) if pods else None
        # A group's Workload has the group's name. Kueue does not take over another job's that has it already.
        name_is_taken = not alone and tracked.key._replace(kind="Workload") in self.state.entries
        if not tracked.entries and size is not None and len(pods) >= size and not name_is_taken:
            name = f"pod-{tracked.key.name}" if alone else tracked.key.name
            metadata = (
                {"ownerReferences": owned_by(pods[0])} if alone else {"annotations": {names.GROUP_WORKLOAD: "true"}}
            )
            self._create(tracked, pods[0], podgroup.group_roles(pods[:size]), name, metadata)
        for entry in [entry for entry in tracked.entries if not entry.finished]:
            succeeded = [pod for pod in pods if has_succeeded(pod)]
            if len(succeeded) == size or (alone and lone and has_ended(lone)):
                queue = self.state.queue_of(entry) if entry.waits and len(succeeded) > 1 else None
                if queue and {queue.preempts_within, queue.reclaims} != {"Never"}:
                    self.state.doubt(f"the pods of {entry.job} end one by one, and what is left of it may preempt")
                if not alone:
                    # Its pods own it, so it is collected once the last of them has been deleted.
                    owners = [each | {"controller": False} for pod in succeeded for each in owned_by(pod)]
                    self.state.api.patch(entry.key, {"metadata": {"ownerReferences": owners}})
                self.state.finish(entry)
            else:
                self._set_spare(entry, {role.name: role.count for role in podgroup.group_roles(succeeded)})
                self._stop_pods(tracked, entry)

    def _stop_pods(self, tracked: Tracked, entry: Entry) -> None:
        """Where there is no job to suspend, an eviction deletes the pods that have been let go."""
        if entry.evicting:
            self._delete_started(tracked.pods_of(entry))
            if entry.key in self.state.entries and not any(map(lingers, tracked.pods_of(entry))):
                self.state.release(entry)

    def _delete_started(self, pods: Sequence[Obj]) -> None:
        for pod in pods:
            if names.ADMISSION_GATE not in gates_of(pod) and not has_ended(pod):
                self.state.api.delete(key_of(pod), linger=is_slow_to_stop(pod))

    def _read_checks(self, entry: Entry) -> None:
        """Retry gives the quota back and queues the workload anew. Rejected gives it back for good.

        Source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/concepts/admission_check/_index.md#admitting-workload-with-admissionchecks
        """
        state, obj = self.state, self.state.api.objects().get(entry.key)
        if obj is None or entry.queue is None or not entry.checks or entry.evicting or entry in state.changed:
            return
        entry.checks = {each["name"]: each["state"] for each in obj["status"]["admissionChecks"]}
        entry.updates = {pod_set.name: pod_set_updates(obj, pod_set.name) for pod_set in entry.workload.pod_sets}
        if "Rejected" in entry.checks.values():
            state.deactivate(entry, "AdmissionCheck", "an admission check rejected it")
        elif "Retry" in entry.checks.values():
            entry.sent_back_at = state.moment
            state.evict(entry, "AdmissionCheck", "an admission check asked for a retry")
        else:
            state.admit_if_ready(entry)
