"""Placing one pod set, or one group, in one tree: choose the domains at some level, then descend to the leaves."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from placecheck.kube.nodes import Node, level_name
from placecheck.kube.pods import KUBE_SCHEDULER, Needs
from placecheck.kube.quantity import Resources
from placecheck.model.observation import Cause, Placement, Reason, Values
from placecheck.model.steps import Settings
from placecheck.systems.kueue.gates import is_on
from placecheck.systems.kueue.reference.tas.balanced import Balancer
from placecheck.systems.kueue.reference.tas.division import Share, can_hold, divide, leader_first, ranked, tightest
from placecheck.systems.kueue.reference.tas.room import Grain, Room, Survey, children_of, level_of
from placecheck.systems.kueue.reference.tas.tree import Tree
from placecheck.systems.kueue.settings import SIMULATOR
from placecheck.systems.kueue.workloads import Request


@dataclass(frozen=True)
class Ask:
    """A pod set that is to be placed."""

    name: str
    count: int
    needs: Needs
    request: Request
    scheduler: str


class NoPlacementError(Exception):
    def __init__(self, reason: Reason) -> None:
        super().__init__(reason.message)
        self.reason = reason


@dataclass
class Search:
    tree: Tree
    settings: Settings
    workers: Ask
    leader: Ask | None
    obstacle: Callable[[Node], str | None]
    taken: Callable[[Values], Iterable[Resources]]
    within: Values
    reasons: list[Reason]
    doubts: list[str]

    def run(self) -> dict[str, Placement]:
        """The placement of the workers and of their leader, by name. Raises NoPlacementError.

        First count the room of every domain. Then choose domains at one level, and divide the pods level by level down
        to the leaves.

        Source: `findTopologyAssignment`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/cache/scheduler/tas_flavor_snapshot.go#L886
        """
        depth = self._read_request()
        self._survey = Survey(
            self.tree,
            self.workers.needs,
            self.obstacle,
            self.leader.needs if self.leader else None,
            self._grain,
            self.taken,
            scores=is_on(self.settings, "TASRespectNodeAffinityPreferred"),
            within=self.within,
        )
        root = self._survey.measure()
        shares = self._balanced(root, depth)
        if shares is None:
            shares = self._pooled_descent(self._choose(root, depth))
        return self._placements(self._separate_descent(shares))

    def _read_request(self) -> int:
        """Settle the mode, the algorithm and the slices. Returns the depth at which the search starts.

        A pod set with no required or preferred level may go anywhere. Under `TASProfileMixed` it gets
        LeastFreeCapacity. All others get BestFit.

        Source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/keps/2724-topology-aware-scheduling/README.md#selecting-the-algorithm
        """
        request = self.workers.request
        slices_only = bool(request.layers) and not request.required and not request.preferred
        self._anywhere = bool(request.unconstrained) or not request.explicit or slices_only
        self._best_fit = not (self._anywhere and is_on(self.settings, "TASProfileMixed"))
        self._led = self.leader is not None
        depth = self._named_depth(slices_only)
        self._grain = self._read_grain(depth)
        # Known issue kueue-15630: the simulator knows only the default scheduler, and fails on any other.
        if self.workers.scheduler != KUBE_SCHEDULER and self.tree.by_host and is_on(self.settings, SIMULATOR):
            raise self._refuse(Cause.INVALID, f"the simulator has no profile for scheduler {self.workers.scheduler}")
        self._slices = self.workers.count // self._grain.size
        return depth

    def _refuse(self, cause: Cause, message: str, **facts: object) -> NoPlacementError:
        return NoPlacementError(Reason(message, cause, self.workers.name, {"flavor": self.tree.pool.name, **facts}))

    def _explain(self, message: str, **facts: object) -> None:
        self.reasons.append(Reason(message, None, self.workers.name, {"flavor": self.tree.pool.name, **facts}))

    def _depth_of(self, level: str) -> int:
        if level not in self.tree.levels:
            raise self._refuse(Cause.INVALID, f"the topology has no level {level}")
        return self.tree.depth_of(level)

    def _named_depth(self, slices_only: bool) -> int:
        """Where the search starts: at the named level, for slices alone at the top, and otherwise at the leaves.

        Source: `levelKeyWithImpliedFallback`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/cache/scheduler/tas_flavor_snapshot.go#L1212
        """
        request = self.workers.request
        if level := request.required or request.preferred:
            return self._depth_of(level)
        if not self._anywhere:
            raise self._refuse(Cause.INVALID, "it asks for a topology but names no level")
        return 1 if slices_only else len(self.tree.levels)

    def _read_grain(self, named_depth: int) -> Grain:
        """Slices lie at or below the pod set's own level. Without any, each pod is a slice on a leaf.

        Each further layer lies below the one before, and its size divides that one's.

        Source: `buildSliceSizeAtLevel`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/cache/scheduler/tas_flavor_snapshot.go#L1123
        Source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/keps/2724-topology-aware-scheduling/README.md#multi-level-topology-aware-scheduling
        """
        layers = self.workers.request.layers
        if not layers:
            return Grain(1, len(self.tree.levels))
        size, depth = layers[0].size, self._depth_of(layers[0].level)
        if min(layer.size for layer in layers) < 1:
            raise self._refuse(Cause.INVALID, "a slice has no size")
        if depth < named_depth:
            raise self._refuse(Cause.INVALID, f"its slice level, {level_name(layers[0].level)}, is above its own level")
        grain = Grain(size, depth)
        inner: dict[int, int] = {}
        for layer in layers[1:]:
            deeper = self._depth_of(layer.level)
            if deeper <= depth or size % layer.size:
                raise self._refuse(
                    Cause.INVALID, f"its layer at {level_name(layer.level)} does not nest in the one before"
                )
            inner |= dict.fromkeys(range(depth + 1, deeper + 1), layer.size)
            size, depth = layer.size, deeper
        return replace(grain, inner=inner)

    def _balanced(self, root: Room, depth: int) -> list[Share] | None:
        """Balanced placement applies under its gate, to a preferred level only. None leaves the choice to BestFit.

        Source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/concepts/topology_aware_scheduling.md#balanced-placement
        """
        if not is_on(self.settings, "TASBalancedPlacement") or self.workers.request.required or self._anywhere:
            return None
        shares = Balancer(depth, self._grain, self._slices, self._led, self.doubts.append).shares(root)
        if shares:
            least = min(share.pods for share in shares)
            self._explain(f"balanced over {len(shares)} domains, of which the least gets {least}")
        return shares

    def _holds_all(self, room: Room) -> bool:
        return can_hold(room, self._slices, with_leader=self._led)

    def _choose(self, root: Room, depth: int) -> list[Room]:
        """One domain at this level that holds everything. Failing that, whatever the mode allows.

        A required level allows nothing else. A preferred one tries each level above in turn, and at the top spreads
        over several domains. A pod set that may go anywhere spreads at once.

        Source: `findLevelWithFitDomains`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/cache/scheduler/tas_flavor_snapshot.go#L1336
        """
        rooms = ranked(level_of(root, depth), best_fit=self._best_fit, for_leader=True)
        required = bool(self.workers.request.required)
        # With preferred affinity the best-scored domain may be too small. Only a required level looks further.
        looks_further = not self._best_fit or required
        considered = rooms if looks_further else rooms[:1]
        first = next((at for at, room in enumerate(considered) if self._holds_all(room)), None)
        if first is not None:
            room = tightest(rooms, first, self._slices, with_leader=self._led) if self._best_fit else rooms[first]
            self._say_tightest(room)
            return [room]
        if required or not rooms:
            raise self._no_room(rooms, depth if required else None, self._survey.excluded)
        if depth > 1 and not self._anywhere:
            self._say_too_small(depth)
            return self._choose(root, depth - 1)
        spread = self._spread(rooms)
        if spread is None:
            raise self._no_room([root], None, self._survey.excluded)
        self._say_spread(depth)
        return spread

    def _spread(self, rooms: Sequence[Room]) -> list[Room] | None:
        """Several domains of one level. The leader's is chosen first, and the others by their room without it.

        Source: `findLevelWithFitDomains`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/cache/scheduler/tas_flavor_snapshot.go#L1336
        """
        chosen, wanted = [], self._slices
        if self._led:
            rooms = leader_first(rooms, wanted, in_slices=True)
            if not rooms[0].leads:
                return None
            fits = self._best_fit and self._holds_all(rooms[0])
            chosen = [tightest(rooms, 0, wanted, with_leader=True) if fits else rooms[0]]
            wanted, rooms = wanted - chosen[0].slices_beside_leader, rooms[1:]
            if wanted <= 0:
                return chosen
        rest = ranked(rooms, best_fit=self._best_fit)
        shares = divide(rest, wanted, slice_size=1, leader=False, best_fit=self._best_fit)
        return chosen + [share.room for share in shares] if shares else None

    def _level_at(self, depth: int) -> str:
        return level_name(self.tree.levels[depth - 1])

    def _say_tightest(self, room: Room) -> None:
        name, level = "/".join(room.path), self._level_at(len(room.path))
        message = f"{name} is the tightest {level} that holds it, with room for {room.pods}"
        self._explain(message, domain=room.path, room=room.pods)

    def _say_too_small(self, depth: int) -> None:
        self._explain(f"no single {self._level_at(depth)} holds it", level=self.tree.levels[depth - 1])

    def _say_spread(self, depth: int) -> None:
        order = "most" if self._best_fit else "least"
        self._explain(
            f"no single {self._level_at(depth)} holds it, so it spreads, starting where there is {order} room"
        )

    def _no_room(self, rooms: Sequence[Room], depth: int | None, left_out: Mapping[str, int]) -> NoPlacementError:
        size, level = self._grain.size, self._level_at(depth) if depth else None
        best = max(rooms, key=lambda room: room.slices_beside_leader, default=None)
        room = best.slices_beside_leader * size if best else 0
        pods = self._slices * size
        wanted = "1 pod" if pods == 1 else f"{pods} pods"
        if size > 1:
            wanted += f" in slices of {size}"
        where = f"the roomiest {level}, {'/'.join(best.path)}," if level and best else f"flavor {self.tree.pool.name}"
        beside = " beside its leader" if self._led else ""
        excluded = dict(left_out)
        if self.tree.unusable:
            excluded["is not ready or is cordoned"] = len(self.tree.unusable)
        message = f"it needs {wanted}{f' in one {level}' if level else ''}, and {where} has room for {room}{beside}"
        return self._refuse(Cause.ROOM, message, wanted=pods, room=room, excluded=excluded)

    def _pooled_descent(self, rooms: Sequence[Room]) -> list[Share]:
        """Down to the slice level, the children of all chosen domains compete afresh, whoever their parent is.

        Source: `findTopologyAssignment`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/cache/scheduler/tas_flavor_snapshot.go#L886
        """
        pods, size = self.workers.count, self._grain.size
        while True:
            shares = divide(rooms, pods, slice_size=size, leader=self._led, best_fit=self._best_fit)
            if not shares or len(shares[0].room.path) >= self._grain.depth:
                return shares
            rooms = ranked(children_of(share.room for share in shares), best_fit=self._best_fit)

    def _separate_descent(self, shares: list[Share]) -> list[Share]:
        """Below the slice level, and below balanced shares, each domain divides its own share.

        Source: `findTopologyAssignment`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/cache/scheduler/tas_flavor_snapshot.go#L886
        """
        while shares and shares[0].room.children:
            depth = len(shares[0].room.path) + 1
            size = self._grain.size if depth <= self._grain.depth else self._grain.inner.get(depth, 1)
            shares = [inner for share in shares for inner in self._subdivide(share, size)]
        return shares

    def _subdivide(self, share: Share, size: int) -> list[Share]:
        """Divide one domain's share among its children, in units of `size`."""
        rooms = ranked(share.room.children, best_fit=self._best_fit)
        if size > 1:
            # They keep the order that they had before they were counted in slices of this size.
            rooms = [
                replace(r, slices=r.pods // size, slices_beside_leader=r.pods_beside_leader // size) for r in rooms
            ]
        slice_size = size if size > 1 else None
        return divide(rooms, share.pods, slice_size=slice_size, leader=share.leader, best_fit=self._best_fit)

    def _placements(self, shares: list[Share]) -> dict[str, Placement]:
        """Leaves are listed by path, compared as text, so `node-10` comes before `node-2`.

        Source: `buildAssignment`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/cache/scheduler/tas_flavor_snapshot.go#L1701
        """
        shares = sorted(shares, key=lambda share: share.room.path)
        levels = self.tree.address_levels
        of_workers = tuple((share.room.domain.address, share.pods) for share in shares if share.pods)
        placements = {self.workers.name: Placement(levels, of_workers)}
        if self.leader:
            # Known issue kueue-several-leaders: one leader gets a place, however many pods its pod set has.
            of_leader = tuple((share.room.domain.address, 1) for share in shares if share.leader)
            placements[self.leader.name] = Placement(levels, of_leader)
        return placements
