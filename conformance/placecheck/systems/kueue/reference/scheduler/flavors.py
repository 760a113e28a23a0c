"""Choosing flavors by quota. Room is looked at only afterwards, in the flavor that was chosen.

If that fails, the next attempt carries on with the next flavor.

Source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/concepts/cluster_queue.md#flavorfungibility
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum

from placecheck.errors import UnsupportedError
from placecheck.kube.nodes import level_name
from placecheck.kube.objects import dig
from placecheck.kube.quantity import Resources, add, spell
from placecheck.kube.selectors import meets, spell_taint, untolerated
from placecheck.model.observation import Cause, Reason
from placecheck.systems.kueue.catalog import Flavor, FlavorResource, Queue, ResourceGroup
from placecheck.systems.kueue.reference.scheduler.entry import Assignment, Entry, PodSetAssignment
from placecheck.systems.kueue.reference.scheduler.fair_preemption import preemption_of
from placecheck.systems.kueue.reference.state import State
from placecheck.systems.kueue.workloads import PodSetSpec


class Outlook(IntEnum):
    """How a request for quota could be met, from worst to best."""

    NEVER = 0
    NO_VICTIMS = 1
    BY_PREEMPTING = 2
    BY_RECLAIMING = 3
    NOW = 4


@dataclass(frozen=True)
class Prospect:
    outlook: Outlook
    borrowing: int = 0


@dataclass
class FlavorChoice:
    """One pass over the pod sets of a workload."""

    state: State
    entry: Entry
    queue: Queue
    # When a workload is placed again within one cycle, it keeps its flavors.
    pinned: Mapping[str, PodSetAssignment] | None = None

    assignment: Assignment = field(default_factory=Assignment)
    _promised: Counter[FlavorResource] = field(default_factory=Counter)

    def choose(self, counts: Mapping[str, int]) -> bool:
        """False if some pod set has no flavor. The pod sets of a group get theirs together.

        Source: `assignFlavors`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/scheduler/flavorassigner/flavorassigner.go#L707
        Source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/keps/2724-topology-aware-scheduling/README.md#ensure-leader-and-workers-end-up-on-the-same-flavor
        """
        units: dict[str | int, list[PodSetSpec]] = {}
        for position, pod_set in enumerate(self.entry.workload.pod_sets):
            units.setdefault(pod_set.request.group or position, []).append(pod_set)
        return all(self._choose_for(pod_sets, counts) for pod_sets in units.values())

    def _charge(self, pod_set: PodSetSpec) -> Resources:
        return self.entry.demands[pod_set.name].charge | ({"pods": 1} if self.queue.group_of("pods") else {})

    def _choose_for(self, pod_sets: Sequence[PodSetSpec], counts: Mapping[str, int]) -> bool:
        """All resources of one resource group come from one flavor. False if some resource has none.

        A resource that the queue does not cover keeps the workload out, unless the configuration says to ignore it.

        Source: https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/site/content/en/docs/concepts/cluster_queue.md#resource-groups
        """
        wanted: Resources = {}
        for pod_set in pod_sets:
            add(wanted, self._charge(pod_set), self.entry.added(pod_set.name, counts[pod_set.name]))
        chosen: dict[str, str] = {}
        resume: dict[str, int] = {}
        start = {} if self.pinned else self.entry.scan
        for resource in sorted(wanted, key=_fnv1a):
            group = self.queue.group_of(resource)
            if group is None and wanted[resource] and not self._ignores_undeclared:
                self._refuse(Cause.QUOTA, pod_sets[0], f"ClusterQueue {self.queue.name} has no quota for {resource}")
                return False
            if group is not None and resource not in chosen:
                share = {name: value for name, value in wanted.items() if name in group.resources}
                # Known issue kueue-stuck-head: a group's scan resumes by its first pod set, which remembers only its
                # own resources. If it lacks this one, the scan starts over for ever.
                found = self._best_flavor(pod_sets, group, share, start.get((pod_sets[0].name, resource), 0))
                if found is None:
                    return False
                chosen |= dict.fromkeys(share, found[0])
                resume |= dict.fromkeys(share, found[1])
        for pod_set in pod_sets:
            self._assign_pod_set(pod_set, counts[pod_set.name], chosen, resume)
        self._promised.update({FlavorResource(flavor, name): wanted[name] for name, flavor in chosen.items()})
        return True

    @property
    def _ignores_undeclared(self) -> bool:
        strategy = dig(self.state.settings.config, "resources", "quotaCheckStrategy")
        return strategy == "IgnoreUndeclared" and self.state.on("QuotaCheckStrategy")

    def _assign_pod_set(
        self, pod_set: PodSetSpec, count: int, chosen: Mapping[str, str], resume: Mapping[str, int]
    ) -> None:
        """A grouped pod set that requests nothing goes with its group's topology flavor.

        Source: `resolvePodSetFlavors`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/scheduler/flavorassigner/flavorassigner.go#L913
        """
        charge, known = self._charge(pod_set), self.state.catalog.flavors
        flavors = {
            name: flavor for name, flavor in chosen.items() if (name in charge if charge else known[flavor].pool)
        }
        if charge and not flavors:
            raise UnsupportedError(
                f"pod set {pod_set.name} of {self.entry.job}, which requests nothing that its queue covers"
            )
        self.assignment.pod_set_assignments[pod_set.name] = PodSetAssignment(count, flavors, charge)
        self.assignment.scan |= {(pod_set.name, name): resume[name] for name in flavors if resume[name]}

    def _refuse(self, cause: Cause, pod_set: PodSetSpec, message: str, **facts: object) -> None:
        self.assignment.reasons.append(Reason(message, cause, pod_set.name, facts))

    def _best_flavor(
        self, pod_sets: Sequence[PodSetSpec], group: ResourceGroup, wanted: Resources, first: int
    ) -> tuple[str, int] | None:
        """The flavor for one resource group, and the position from which the next attempt goes on.

        Flavors are tried in the queue's order, and each is as good as its worst resource. The first that is good enough
        wins. If none is, the best does, and of equals the earliest.

        Source: `findFlavorForPodSets`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/scheduler/flavorassigner/flavorassigner.go#L1061
        """
        fungible = self.state.on("FlavorFungibility")
        best: tuple[str, Prospect, dict[str, Prospect]] | None = None
        position = len(group.flavors)
        for position in range(first, len(group.flavors)):
            flavor = self.state.catalog.flavors[group.flavors[position]]
            if not all(self._suits(flavor, pod_set, group) for pod_set in pod_sets):
                continue
            prospects = {
                name: self._prospect(pod_sets[0], FlavorResource(flavor.name, name), value)
                for name, value in wanted.items()
            }
            worst = min(prospects.values(), key=self._merit)
            if worst.outlook is Outlook.NEVER:
                continue
            if fungible:
                good_enough = self._stops_search(worst)
                better = best is None or self._merit(worst) > self._merit(best[1])
            else:
                good_enough = worst.outlook is Outlook.NOW
                better = best is None or worst.outlook > best[1].outlook
            if good_enough or better:
                best = flavor.name, worst, prospects
            # Known issue kueue-10824: quota alone ends the search, so a flavor without room hides a later one in which
            # the workload could preempt.
            if good_enough:
                break
        if best is None:
            return None
        name, _, prospects = best
        for resource, prospect in prospects.items():
            self.assignment.borrowing = max(self.assignment.borrowing, prospect.borrowing)
            if prospect.outlook is not Outlook.NOW:
                self.assignment.contested.add(FlavorResource(name, resource))
        resume_at = (position + 1) % len(group.flavors) if fungible else 0
        return name, resume_at

    def _merit(self, prospect: Prospect) -> tuple[int, int, int]:
        """What can never fit comes last, and just before it what lacks victims.

        Among the others, the queue says whether not preempting or not borrowing matters more.

        Source: `isPreferred`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/scheduler/flavorassigner/flavorassigner.go#L535
        """
        hope = min(prospect.outlook, Outlook.BY_PREEMPTING)
        if dig(self.queue.spec, "flavorFungibility", "preference") == "PreemptionOverBorrowing":
            return hope, -prospect.borrowing, prospect.outlook
        return hope, prospect.outlook, -prospect.borrowing

    def _stops_search(self, prospect: Prospect) -> bool:
        """By default a flavor that must borrow ends the search, and one that must preempt does not.

        Source: `shouldTryNextFlavor`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/scheduler/flavorassigner/flavorassigner.go#L1259
        """
        policy = self.queue.spec.get("flavorFungibility", {})
        shuns_borrowing = policy.get("whenCanBorrow") == "TryNextFlavor"
        if prospect.outlook is Outlook.NO_VICTIMS or (prospect.borrowing and shuns_borrowing):
            return False
        return prospect.outlook is Outlook.NOW or policy.get("whenCanPreempt", "TryNextFlavor") != "TryNextFlavor"

    def _prospect(self, pod_set: PodSetSpec, flavor_resource: FlavorResource, more: int) -> Prospect:
        """How the queue could come by `more` of this quota, beyond what earlier pod sets were promised.

        It can have it now if that much is available. Otherwise it may preempt, provided that the amount is within its
        reach at all, and that it is entitled to it or may preempt in order to borrow.

        Source: `fitsResourceQuota`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/scheduler/flavorassigner/flavorassigner.go#L1330
        Source: `SimulatePreemption`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/scheduler/preemption/preemption_oracle.go#L43
        """
        ledger, queue, wanted = self.state.ledger, self.queue, self._promised[flavor_resource] + more
        available, ceiling = max(0, ledger.available(queue, flavor_resource)), ledger.ceiling(queue, flavor_resource)
        if wanted <= min(available, ceiling):
            return Prospect(Outlook.NOW, ledger.borrowing(queue, flavor_resource, wanted))
        flavor, resource = flavor_resource
        needed, left = spell(resource, wanted), spell(resource, available)
        message = (
            f"it needs {needed} {resource} in flavor {flavor}, and ClusterQueue {queue.name} has quota for {left} more"
        )
        self._refuse(
            Cause.QUOTA, pod_set, message, flavor=flavor, resource=resource, wanted=wanted, available=available
        )
        lender = ledger.lender(queue, flavor_resource, wanted)
        within_nominal = wanted <= queue.quota(flavor_resource).nominal
        lent_below_root = lender is not None and lender.parent is not None
        entitled = within_nominal or lent_below_root
        # Whom it would take to free this quota, leaving room aside.
        trial = preemption_of(self.state)(self.state, self.entry, queue, {flavor_resource: wanted}, {flavor_resource})
        if wanted > ceiling or not (entitled or trial.may_borrow):
            return Prospect(Outlook.NEVER)
        victims = trial.victims()
        with ledger.without(victim.claim for victim in victims if victim.claim):
            borrowing = ledger.borrowing(queue, flavor_resource, wanted)
        if not victims:
            return Prospect(Outlook.NO_VICTIMS, borrowing)
        at_home = any(victim.queue == queue.name for victim in victims)
        return Prospect(Outlook.BY_PREEMPTING if at_home else Outlook.BY_RECLAIMING, borrowing)

    def _suits(self, flavor: Flavor, pod_set: PodSetSpec, group: ResourceGroup) -> bool:
        """Whether the pod set may use the flavor, quota aside. One whose flavors are fixed may use no other.

        Source: `checkFlavorForPodSets`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/scheduler/flavorassigner/flavorassigner.go#L1208
        """
        fixed = self.pinned or (self.entry.replaces.pod_set_assignments if self.entry.replaces else None)
        if fixed and fixed[pod_set.name].flavors and flavor.name not in fixed[pod_set.name].flavors.values():
            return False
        objection = self._topology_objection(flavor, pod_set, group) or self._label_objection(flavor, pod_set)
        if objection:
            self._refuse(Cause.FLAVOR, pod_set, f"flavor {flavor.name} {objection}", flavor=flavor.name)
        return objection is None

    def _topology_objection(self, flavor: Flavor, pod_set: PodSetSpec, group: ResourceGroup) -> str | None:
        """A pod set that asks for a topology needs a flavor that has every level that it names.

        A flavor without a topology may serve it only for resources that its pods do not request. A pod set that asks
        for none gets a topology flavor only in a queue that has no other kind.

        Source: `checkPodSetAndFlavorMatchForTAS`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/scheduler/flavorassigner/tas_flavorassigner.go#L166
        """
        request = pod_set.request
        if not request.explicit:
            is_reserved = flavor.pool and not self.queue.topology_only
            return "takes only pod sets that ask for a topology" if is_reserved else None
        if flavor.pool is None:
            requested = self.entry.demands[pod_set.name].needs.requests.keys()
            return "has no topology" if group.resources & requested else None
        levels = (request.required or request.preferred, *(each.level for each in request.layers))
        named = [level for level in levels if level]
        # Known issue kueue-15262: `unconstrained: false` counts as a request, which no flavor can serve.
        if not named and not request.unconstrained:
            return "cannot serve a request that is neither unconstrained nor names a level"
        return next((f"has no level {level_name(level)}" for level in named if level not in flavor.pool.levels), None)

    def _label_objection(self, flavor: Flavor, pod_set: PodSetSpec) -> str | None:
        """The pod must tolerate the flavor's taints, and must not contradict its labels.

        Of the pod's selector and affinity, only what is said about the flavor's own labels counts here.

        Source: `checkFlavorForPodSets`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/scheduler/flavorassigner/flavorassigner.go#L1208
        Source: `flavorSelector`, https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/scheduler/flavorassigner/flavorassigner.go#L1278
        """
        needs, labels = self.entry.demands[pod_set.name].needs, flavor.labels
        if taint := untolerated(flavor.taints, [*needs.tolerations, *flavor.tolerations]):
            return f"has the untolerated taint {spell_taint(taint)}"
        terms = [
            [each for each in term.get("matchExpressions", ()) if each["key"] in labels] for term in needs.terms or ()
        ]
        selected = all(labels.get(name, value) == value for name, value in needs.selector.items())
        if not selected or (terms and not any(all(meets(labels, each) for each in term) for term in terms)):
            return "does not match the node selector or affinity"
        return None


def _fnv1a(name: str) -> int:
    """Kueue goes through resources in the order of this hash. The first of a group decides where a scan resumes."""
    value = 0xCBF29CE484222325
    for byte in name.encode():
        value = (value ^ byte) * 0x100000001B3 % 2**64
    return value
