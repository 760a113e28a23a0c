"""When a running koord-scheduler has done all that it is going to do."""

from itertools import takewhile

from placecheck.errors import TargetError, UnsupportedError
from placecheck.kube.objects import Obj, Objects, condition, dig, key_of, labels_of
from placecheck.kube.pods import waiting_for
from placecheck.model.protocols import Installation, LiveApi, PendingWork, Settler
from placecheck.model.steps import Plan, Settings, jobs_in, objects_in
from placecheck.systems.koordinator.excuses import holders
from placecheck.systems.koordinator.gangs import gang_id, gaps, group_of, read_gang_infos
from placecheck.systems.koordinator.inputs import uses_the_tree
from placecheck.systems.koordinator.network import NETWORK_KEY, read_network
from placecheck.systems.koordinator.probe import Probe
from placecheck.systems.koordinator.schemas import NETWORK
from placecheck.systems.koordinator.settings import configuration_of
from placecheck.targets.live.clock import clock
from placecheck.targets.live.probes import PATIENCE

# The scheduler builds its tree of the network this often, and not when something changes.
TREE_PERIOD = 10.0
# It looks this often for pods whose backoff is over.
BACKOFF_TICK = 1.0
# For a timer to fire late and for its effect to show, on a busy machine.
MARGIN = 0.8
# For something that the scheduler does at once. Only a fault makes anybody wait this long.
OWED = 5.0
# For pods to be bound or evicted, which happens after the scheduler has gone on to others.
GLANCE = 1.0


def _brings_a_network(plan: Plan) -> bool:
    before_jobs = takewhile(lambda step: not jobs_in([step]), plan.steps)
    return read_network(Objects(objects_in(before_jobs))) is not None


class KoordinatorSettler(Settler):
    def __init__(self, api: LiveApi, settings: Settings, own: Installation | None = None) -> None:
        self._api, self._own, self._settings, self._configuration = api, own, settings, configuration_of(settings)
        self._probe = Probe(api, self._configuration.scheduler)
        self._uses_tree = self._tree_is_stale = self._nodes_changed = self._is_new = self._may_fit = False
        self._retry = self._configuration.pod_max_backoff_seconds + BACKOFF_TICK + MARGIN
        self._retry_until = 0.0

    def begin(self, plan: Plan) -> None:
        self._uses_tree = self._configuration.topology_manager and uses_the_tree(plan.steps)
        self._is_new, self._retry_until = True, 0.0
        if self._uses_tree and not self._own and not _brings_a_network(plan):
            raise UnsupportedError(
                f"it has no valid {NETWORK} by its first job, and a scheduler that is not restarted keeps an older one"
            )

    def wrote(self, old: Obj | None, new: Obj | None) -> None:
        kind = (new or old or {})["kind"]
        self._nodes_changed |= kind == "Node"
        # A node that has gone offers no slot, whether or not it is still in the tree.
        moved = new is not None and (old is None or labels_of(old) != labels_of(new))
        self._tree_is_stale |= kind == NETWORK or (kind == "Node" and moved)
        self._may_fit |= kind in ("Node", NETWORK) or (kind in ("Pod", "PodGroup") and old is not None)

    def catch_up(self) -> None:
        if self._is_new and self._uses_tree and self._own:
            # It builds its tree as it starts, which is sooner than waiting, and forgets that of the scenario before.
            self._own.start(self._settings)
            self._tree_is_stale = False
        if self._nodes_changed:
            self._probe.await_nodes()
        if self._uses_tree and self._tree_is_stale and read_network(self._api.objects()):
            self._await_tree()
        if self._may_fit:
            self._retry_until = clock.now() + self._retry
        self._is_new = self._nodes_changed = self._tree_is_stale = self._may_fit = False

    def _await_tree(self) -> None:
        """The status is wiped, so that one which looks the same as before still proves a new tree."""
        self._api.patch_status(NETWORK_KEY, {"detailStatus": None})
        seconds = TREE_PERIOD + PATIENCE
        limit = clock.limit(seconds)
        if not self._api.wait(lambda: dig(self._api.objects().get(NETWORK_KEY), "status", "detailStatus"), limit):
            raise TargetError(f"koord-scheduler has not built its network topology in {clock.real(seconds):.0f} s")
        # It writes the status a moment before it uses the tree.
        self._probe.await_queue()

    def pending_work(self, changed_at: float, *, last: bool) -> list[PendingWork]:
        gang_infos, pending_work = read_gang_infos(self._api.objects()), []
        holding = holders(self._api.objects(), gang_infos)
        for pod in waiting_for(self._configuration.scheduler, self._api.objects()):
            gang_info = gang_infos.get(gang_id(pod) or "")
            group = group_of(gang_info, gang_infos) if gang_info else []
            started = any(each.bound for each in group)
            if gang_info and not started and any(gaps(gang_info, gang_infos)):
                continue
            # One member may answer for a gang that does not fit.
            speakers = [pod] if started or not gang_info else [each for member in group for each in member.pods]
            answered = any(condition(each, "PodScheduled") for each in speakers)
            pending_work.append(PendingWork(f"a verdict on {key_of(pod)}", changed_at + (0 if answered else OWED)))
            # It may have been refused only because another gang had the room at that moment.
            crossed = holding.keys() - {key_of(each) for each in speakers}
            retry = max(self._retry_until, changed_at + self._retry) if crossed else self._retry_until
            pending_work.append(PendingWork(f"another try of {key_of(pod)}", retry))
            if started or (not gang_info and key_of(pod) in holding):
                pending_work.append(PendingWork(f"binding {key_of(pod)}, or preempting for it", changed_at + GLANCE))
        return pending_work

    def confirm(self, *, last: bool) -> None:
        self._probe.await_queue()
