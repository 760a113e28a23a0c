"""Placing all pod sets of a workload: one after another, each seeing the earlier ones, and with no way back."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from placecheck.errors import UnsupportedError
from placecheck.kube.nodes import Node
from placecheck.kube.pods import scheduler_of
from placecheck.kube.quantity import Resources
from placecheck.model.observation import Cause, Placement, Reason, Values
from placecheck.model.steps import Settings
from placecheck.systems.kueue.gates import is_on, release_of
from placecheck.systems.kueue.reference.scheduler.entry import Entry, PodSetAssignment
from placecheck.systems.kueue.reference.scheduler.ledger import Ledger, by_leaf
from placecheck.systems.kueue.reference.tas.quick import QuickSearch
from placecheck.systems.kueue.reference.tas.search import Ask, NoPlacementError
from placecheck.systems.kueue.reference.tas.simulator import Snapshot
from placecheck.systems.kueue.reference.tas.tree import Tree


@dataclass
class Placer:
    """One attempt. Raises NoPlacementError at the first pod set that does not fit."""

    ledger: Ledger
    settings: Settings
    entry: Entry
    # The flavors and pod sets of this workload for which nodes have been matched in this cycle.
    matched: set[tuple[str, str]]
    simulator: Snapshot | None
    # Pretend that no workload is placed, to learn whether preempting could help at all.
    on_empty: bool = False
    reasons: list[Reason] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    # What this attempt has placed so far: by space, each placement with the cost of one pod.
    _assumed: dict[str, list[tuple[Placement, Resources]]] = field(default_factory=dict)

    def place(self, pod_set_assignments: Mapping[str, PodSetAssignment]) -> dict[str, PodSetAssignment]:
        """The assignments, with a placement for each one that lacks it, or that has lost a node.

        Source: `FindTopologyAssignmentsForFlavor`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/cache/scheduler/tas_flavor_snapshot.go#L578
        """
        placed = dict(pod_set_assignments)
        for pool, asks in self._units(pod_set_assignments):
            tree = self.ledger.tree(pool)
            found = self._mend(tree, asks, placed) if self.entry.unhealthy else self._place_unit(tree, asks)
            for name, placement in found.items():
                placed[name] = replace(placed[name], placement=placement, delayed=False)
        return placed

    def _units(self, pod_set_assignments: Mapping[str, PodSetAssignment]) -> Iterator[tuple[str, list[Ask]]]:
        """Pod sets alone or in their groups: by the name of their flavor, and then in the order of the spec."""
        units: dict[tuple[str, str | int], list[Ask]] = {}
        for position, pod_set in enumerate(self.entry.workload.pod_sets):
            assigned = pod_set_assignments[pod_set.name]
            waits_for_checks = assigned.delayed and self.entry.queue is None
            lacks_a_place = assigned.placement is None or self._lost(assigned.placement)
            if assigned.pool and lacks_a_place and not waits_for_checks:
                needs, scheduler = self.entry.needs(pod_set.name), scheduler_of({"spec": pod_set.pod_spec})
                ask = Ask(pod_set.name, assigned.count, needs, pod_set.request, scheduler)
                # Known issue kueue-8471-trainjob: without a group, a TrainJob's launcher is placed apart from its
                # nodes, although it is the first of their ranks.
                units.setdefault((assigned.pool, pod_set.request.group or position), []).append(ask)
        if any(len(asks) > 2 for asks in units.values()):
            raise UnsupportedError("the reference models only groups of a leader and its workers")
        return ((pool, asks) for (pool, _), asks in sorted(units.items(), key=lambda unit: unit[0][0]))

    def _filter(self, tree: Tree, workers: Ask) -> Callable[[Node], str | None]:
        """Why a host does not suit the pods: by their selector, affinity and tolerations, and the flavor's tolerations.

        Source: `FindFeasibleNodes`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/cache/scheduler/scheduling_simulator_default.go#L46
        """
        if self.simulator is None:
            return workers.needs.given({}, tree.pool.tolerations).obstacle
        # Known issue kueue-15455: the simulator gets the bare template, without what the flavor and the admission
        # checks add to it.
        # Known issue kueue-host-network: a template on the host's network lacks the host ports that its pods get.
        return partial(self.simulator.obstacle, self.entry.demands[workers.name].needs, on_empty=self.on_empty)

    def _search(self, tree: Tree, workers: Ask, leader: Ask | None = None, within: Values = ()) -> dict[str, Placement]:
        """Place one pod set or group beside other workloads and this one's earlier pod sets, and note what it takes."""
        space = self.ledger.space(tree.pool.name, tree.levels)
        placed = None if self.on_empty else self.ledger.placed(space)
        assumed = by_leaf(self._assumed.get(space, ()), {})
        books = [book for book in (placed, assumed) if book]
        # Known issue kueue-14438: a pod set's nodes are kept for the rest of the cycle, but not their affinity scores.
        is_cached = (tree.pool.name, workers.name) in self.matched and is_on(self.settings, "TASCacheNodeMatchResults")
        loses_scores = is_cached and "kueue-14438" in release_of(self.settings).bugs
        self.matched.add((tree.pool.name, workers.name))
        search = QuickSearch(
            tree,
            self.settings,
            replace(workers, needs=replace(workers.needs, preferences=())) if loses_scores else workers,
            leader,
            # Known issue kueue-15373: the workers' filter decides for their leader too.
            # Known issue kueue-15373-ports: under the simulator, so do the workers' host ports.
            self._filter(tree, workers),
            lambda leaf: [b[leaf] for b in books if leaf in b],
            within,
            self.reasons,
            self.doubts,
        )
        if columns := search.columns():
            needs, moves = workers.needs.given({}, tree.pool.tolerations), self.ledger.moves.get(space, ())
            found = search.run_on(columns, columns.count(needs, placed, moves, assumed))
        else:
            found = search.run()
        for ask in filter(None, (workers, leader)):
            self._assume(tree, ask, found[ask.name])
        return found

    def _assume(self, tree: Tree, ask: Ask, placement: Placement) -> None:
        self._assumed.setdefault(self.ledger.space(tree.pool.name, tree.levels), []).append((placement, ask.needs.cost))

    def _place_unit(self, tree: Tree, asks: Sequence[Ask]) -> dict[str, Placement]:
        """In a group the smaller pod set leads, and counts as one pod. Of two equal ones, the second leads.

        Source: `findLeaderAndWorkers`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/cache/scheduler/tas_flavor_snapshot.go#L668
        Source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/keps/2724-topology-aware-scheduling/README.md#cross-podset-topology-aware-scheduling
        """
        if len(asks) > 1:
            workers, leader = (asks[1], asks[0]) if asks[1].count > asks[0].count else (asks[0], asks[1])
            return self._search(tree, workers, leader)
        earlier = self.entry.replaces.pod_set_assignments.get(asks[0].name) if self.entry.replaces else None
        # Known issue kueue-growth-from-scratch: if one of its hosts is out of use, all its pods get new places.
        if earlier and earlier.placement and all(leaf in tree.leaves for leaf, _ in earlier.placement.domains):
            return {asks[0].name: self._regrown(tree, asks[0], earlier.placement)}
        return self._search(tree, asks[0])

    def _regrown(self, tree: Tree, ask: Ask, earlier: Placement) -> Placement:
        """An elastic job keeps what it has. Only new pods are placed, and a surplus is cut from the end.

        Source: `handleElasticWorkload`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/cache/scheduler/tas_elastic_workloads.go#L37
        """
        kept = _joined(tree, [(leaf, 1) for leaf in earlier.slots()[: ask.count]])
        # Known issue kueue-15579: the Workload that is being replaced still holds this room, so it now counts twice.
        self._assume(tree, ask, kept)
        if ask.count <= earlier.size:
            return kept
        more = self._search(tree, replace(ask, count=ask.count - earlier.size))[ask.name]
        return _joined(tree, [*kept.domains, *more.domains])

    def _lost(self, placement: Placement) -> int:
        return sum(count for leaf, count in placement.domains if leaf[-1] in self.entry.unhealthy)

    def _mend(
        self, tree: Tree, asks: Sequence[Ask], pod_set_assignments: Mapping[str, PodSetAssignment]
    ) -> dict[str, Placement]:
        """Move only the pods of the failed node. All other nodes of the assignment must still be usable.

        Source: `findReplacementAssignment`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/cache/scheduler/tas_flavor_snapshot.go#L686
        """
        mended = {}
        # Known issue kueue-6957: each pod set is mended alone, so a replacement can split a group.
        # Known issue kueue-6957-one-host: so can one after which no pod of the group is left in place.
        for ask in asks:
            old = pod_set_assignments[ask.name].placement
            assert old is not None
            survivors = [(leaf, count) for leaf, count in old.domains if leaf[-1] not in self.entry.unhealthy]
            for leaf, _ in survivors:
                if leaf not in tree.leaves:
                    message = f"another of its nodes, {leaf[-1]}, is no longer usable either"
                    raise NoPlacementError(Reason(message, Cause.ROOM, ask.name))
            lost = self._lost(old)
            within = _home(tree, ask, survivors, lost)
            layers = ask.request.layers
            if within and layers and lost % layers[0].size:
                # Part of a slice is lost. It keeps the finest layer that it still fills, if any.
                # Known issue kueue-replacement-splits-a-layer: a coarser one that it also fills is forgotten.
                # Known issue kueue-slices-alone: if none is left and the pod set names no level, the search refuses it.
                layers = tuple(layer for layer in layers if lost % layer.size == 0)[-1:]
            lost_pods = replace(ask, count=lost, request=replace(ask.request, layers=layers))
            found = self._search(tree, lost_pods, within=within)[ask.name]
            if not found.domains:
                raise NoPlacementError(Reason("the lost pods are less than one slice", Cause.ROOM, ask.name))
            mended[ask.name] = _joined(tree, [*survivors, *found.domains])
        return mended


def _home(tree: Tree, ask: Ask, survivors: Sequence[tuple[Values, int]], lost: int) -> Values:
    """The domain in which lost pods must be replaced: that of their broken slice, or else the required one.

    Source: `requiredReplacementDomain`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/cache/scheduler/tas_flavor_snapshot.go#L759
    Source: `findIncompleteSliceDomain`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/cache/scheduler/tas_flavor_snapshot.go#L842
    """
    layers = ask.request.layers
    if layers and lost % layers[0].size:
        broken = next(layer for layer in reversed(layers) if lost % layer.size)
        held: Counter[Values] = Counter()
        for leaf, count in survivors:
            held[tree.leaves[leaf].path[: tree.depth_of(broken.level)]] += count
        # Known issue kueue-16321: if the lost pods complete no domain's slices, they may go anywhere at all.
        return next((domain for domain, count in held.items() if (count + lost) % broken.size == 0), ())
    if ask.request.required and survivors:
        return tree.leaves[survivors[0][0]].path[: tree.depth_of(ask.request.required)]
    return ()


def _joined(tree: Tree, domains: Sequence[tuple[Values, int]]) -> Placement:
    """Sorted by path again, which can change the slot of every rank.

    Source: `mergeTopologyAssignments`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/cache/scheduler/tas_flavor_snapshot.go#L2072
    """
    counts = Placement(tree.address_levels, tuple(domains)).counts()
    return Placement(tree.address_levels, tuple(sorted(counts.items(), key=lambda item: tree.leaves[item[0]].path)))
