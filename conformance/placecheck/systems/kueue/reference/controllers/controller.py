"""The reference as one controller: it hears of every change to the API objects, and acts one step at a time."""

from collections.abc import Sequence

from placecheck.errors import RefusedStartError, UnsupportedError
from placecheck.jobs import GATED_KINDS, KINDS, helped_job
from placecheck.kube.objects import Api, Obj
from placecheck.model.observation import Observation
from placecheck.model.steps import Pace, Settings
from placecheck.systems.kueue.catalog import Catalog, Queue
from placecheck.systems.kueue.gates import is_on
from placecheck.systems.kueue.reference.controllers import (
    admitting,
    explaining,
    health,
    holding,
    pods,
    readiness,
    restarting,
)
from placecheck.systems.kueue.reference.controllers.lifecycle import Lifecycle
from placecheck.systems.kueue.reference.controllers.refusals import refuse_unmodelled
from placecheck.systems.kueue.reference.controllers.status import status_of
from placecheck.systems.kueue.reference.controllers.watches import Watches
from placecheck.systems.kueue.reference.scheduler.consumption import Consumption
from placecheck.systems.kueue.reference.scheduler.entry import Entry
from placecheck.systems.kueue.reference.scheduler.ledger import Ledger
from placecheck.systems.kueue.reference.scheduler.scheduler import Scheduler
from placecheck.systems.kueue.reference.state import State
from placecheck.systems.kueue.settings import SIMULATOR
from placecheck.systems.kueue.sharing import sampling_of
from placecheck.systems.kueue.startup import objections_to_start


class KueueReference:
    def __init__(self, api: Api, settings: Settings) -> None:
        if objections := list(objections_to_start(settings)):
            raise UnsupportedError(f"Kueue does not start with these settings: {'; '.join(objections)}")
        shares_hosts = is_on(settings, "TASHandleOverlappingFlavors")
        ledger = Ledger(Catalog(api.objects()), shares_hosts, simulated=is_on(settings, SIMULATOR))
        self._state = State(api, settings, ledger, consumption=Consumption(sampling_of(settings)))
        self._lifecycle = Lifecycle(self._state)
        self._scheduler = Scheduler(self._state)
        self._watches = Watches(self._state, self._lifecycle)
        self._incomplete: set[Entry] = set()
        self._passed: set[Entry] = set()
        self._clock = api.now()
        self._pace: Pace | None = None

    def restart(self, settings: Settings) -> None:
        """Kueue hears of every object as if it were new, and never of one that went while it was stopped."""
        state = self._state
        if unmet := list(objections_to_start(settings)):
            raise RefusedStartError("; ".join(unmet))
        refuse_unmodelled(list(restarting.unmodelled_changes(state, settings)))
        restarting.read_anew(state, settings)
        self._scheduler = Scheduler(state)
        self._watches.list_anew()

    def race(self, pace: Pace | None) -> None:
        """A scheduler that has been held up meets the second passes and the heads of the queues in one cycle."""
        was_held, self._pace = self._is_held, pace
        if was_held:
            self._second_pass(beside=self._scheduler.queues.heads())

    @property
    def _is_held(self) -> bool:
        return self._pace is Pace.IN_ONE_CYCLE

    def admit(self, obj: Obj) -> Obj:
        if obj["kind"] == "Node" or ((helped := helped_job(obj)) and self._state.api.objects().get(helped)):
            return obj
        if obj["kind"] in KINDS:
            self._watches.refresh_catalog()
        return admitting.admitted(self._state, obj)

    def notice(self, old: Obj | None, new: Obj | None) -> None:
        self._watches.notice(old, new)

    # Acting. What Kueue does at once comes first, and then what it batches, in the order of the delays.

    def act(self) -> bool:
        self._watches.refresh_catalog()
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
            unready = (name for name, node in state.ledger.nodes.items() if not node.ready)
            self._watches.suspect_nodes |= dict.fromkeys(unready)
        for entry in list(state.entries.values()):
            if entry.evicting and entry.queue and entry.job.kind in GATED_KINDS:
                refuse_unmodelled([f"time that passes while pods of {entry.job} linger, as Kueue gives up on them"])
            readiness.evict_if_overdue(state, entry)
            holding.deactivate_if_time_is_up(state, entry)
            if since < entry.not_before <= now:
                state.doubt(f"{entry.job} comes back from its backoff at a time that has a random part")
        return True

    def _sync_jobs(self) -> bool:
        stale, self._watches.stale_jobs = self._watches.stale_jobs, {}
        for job in stale:
            tracked = self._watches.jobs[job]
            self._lifecycle.sync(tracked)
            for entry in tracked.entries:
                if job.kind == "Pod" and not entry.finished:
                    pods.drop_excess(self._state, entry, tracked.pods_of(entry))
        return bool(stale)

    def _examine_nodes(self) -> bool:
        suspects, self._watches.suspect_nodes = self._watches.suspect_nodes, {}
        if not suspects or not self._state.on("TASFailedNodeReplacement"):
            return False
        for entry in [each for each in self._state.entries.values() if each.is_admitted and not each.evicting]:
            health.examine(self._state, entry, suspects, self._watches.jobs[entry.job].pods_of(entry))
        return True

    def _schedule(self) -> bool:
        return (not self._is_held and self._scheduler.run()) or bool(self._state.changed)

    def _send_pods(self) -> bool:
        stale, self._watches.stale_pods = self._watches.stale_pods, {}
        for job in stale:
            for entry in self._watches.jobs[job].entries:
                if entry.is_admitted:
                    pods.mark(self._state, entry, self._watches.jobs[job].pods_of(entry))
                    pods.ungate(self._state, entry, self._watches.jobs[job].pods_of(entry))
                    readiness.follow_pods(self._state, entry, self._watches.jobs[job].pods_of(entry))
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
                refuse_unmodelled([f"replacing a node of {entry.job} while its Topology is gone"])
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
            self._scheduler.queues.wake(retries.pop(min(retries)))
            self._passed.clear()
            return True
        return False

    # Explaining.

    def follow(self, witness: Observation | None) -> None:
        """Pods that Kueue sends by chance go where they went. Whatever else chance decides is named as a doubt."""
        self._state.witness = witness

    def explain(self, observation: Observation) -> Observation:
        return explaining.explained(self._state, self._watches.jobs.values(), observation)
