"""Changes in Kueue's terms: a looser level, more quota, a queue that runs again, and who is in the way."""

from collections.abc import Iterator, Mapping, Sequence

from placecheck.jobs import podgroup
from placecheck.kube.objects import Key, Obj, Objects, dig, everywhere, key_of, merged
from placecheck.kube.quantity import Resources, add, amount, spell
from placecheck.model.advice import Advisor, Amounts, Change
from placecheck.model.observation import Cause, Gang, Observation
from placecheck.model.steps import Apply
from placecheck.systems.kueue import names
from placecheck.systems.kueue.catalog import Catalog, FlavorResource
from placecheck.systems.kueue.caveats import pod_caveats
from placecheck.systems.kueue.devices.caveats import device_caveats
from placecheck.systems.kueue.excuses import holds_quota, quota_held
from placecheck.systems.kueue.workloads import gang_behind, job_behind


def _queues(gang: Gang, objects: Objects) -> tuple[Obj | None, Obj | None]:
    """Its LocalQueue and its ClusterQueue."""
    own = [obj for obj in objects.of("Workload") if gang_behind(obj) == gang.key]
    local = objects.named("LocalQueue", dig(own, -1, "spec", "queueName", default=""), gang.key.namespace)
    return local, objects.named("ClusterQueue", dig(local, "spec", "clusterQueue", default=""))


def _shortfalls(gang: Gang) -> dict[str, dict[str, int]]:
    """By flavor, and then by resource."""
    short: dict[str, dict[str, int]] = {}
    for facts in (reason.facts for reason in gang.reasons if reason.cause is Cause.QUOTA):
        wanted, available = facts.get("wanted"), facts.get("available")
        if isinstance(wanted, int) and isinstance(available, int):
            short.setdefault(str(facts["flavor"]), {})[str(facts["resource"])] = wanted - available
    return short


def _raised(queue: Obj, flavor: str, more: Mapping[str, int]) -> Obj:
    def raise_quota(quota: Obj) -> Obj:
        name = quota["name"]
        total = amount(name, quota["nominalQuota"]) + more.get(name, 0)
        return quota | {"nominalQuota": spell(name, total)} if name in more else quota

    def edit(part: Obj) -> Obj:
        is_it = part.get("name") == flavor and "resources" in part
        return part | {"resources": [raise_quota(each) for each in part["resources"]]} if is_it else part

    return queue | {"spec": everywhere(queue["spec"], edit)}


def _more_quota(queue: Obj, flavor: str, more: Mapping[str, int]) -> Change:
    def remake(amounts: Amounts) -> Change:
        return _more_quota(queue, flavor, {name: amounts[flavor, name] for name in more if (flavor, name) in amounts})

    spelt = {name: spell(name, value) for name, value in sorted(more.items())}
    what = " and ".join(f"{value} more {name}" for name, value in spelt.items())
    return Change(
        "quota",
        f"give {key_of(queue)} {what} in flavor {flavor}",
        (Apply((_raised(queue, flavor, more),)),),
        facts={"clusterQueue": key_of(queue).name, "flavor": flavor, "more": spelt},
        amounts={(flavor, name): value for name, value in more.items()},
        remake=remake,
    )


def _covering(gang: Gang, queue: Obj) -> Iterator[Change]:
    """Resources that the queue has never heard of join its first group."""
    groups, wanted = dig(queue, "spec", "resourceGroups", default=[]), Resources()
    for pod_set in gang.pod_sets:
        add(wanted, pod_set.needs.requests, pod_set.count)
    covered = {name for group in groups for name in group["coveredResources"]}
    more = {name: spell(name, value) for name, value in sorted(wanted.items()) if value and name not in covered}
    if groups and more and any(reason.cause is Cause.QUOTA and not reason.facts for reason in gang.reasons):
        quotas = [{"name": name, "nominalQuota": value} for name, value in more.items()]
        first = {
            "coveredResources": [*groups[0]["coveredResources"], *more],
            "flavors": [each | {"resources": [*each["resources"], *quotas]} for each in groups[0]["flavors"]],
        }
        what = " and ".join(f"{value} {name}" for name, value in more.items())
        yield Change(
            "quota",
            f"let {key_of(queue)} cover {what}",
            (Apply((merged(queue, {"spec": {"resourceGroups": [first, *groups[1:]]}}),)),),
            facts={"clusterQueue": key_of(queue).name, "more": more},
        )


class KueueAdvisor(Advisor):
    on_silence = "it would get no answer at all, because no valid Workload can be made for it"
    on_idle_feature = "only those of Kueue's simulator do, and need --feature-gates SchedulerLibraryIntegration=true"

    def caveats(self, observation: Observation) -> Mapping[Key, Sequence[str]]:
        of_pods, of_devices = pod_caveats(observation), device_caveats(observation)
        return {gang: [*of_pods.get(gang, ()), *of_devices.get(gang, ())] for gang in of_pods | of_devices}

    def shrunk(self, obj: Obj, total: int, had: int, fewer: int) -> Obj:
        size = {podgroup.GROUP_SIZE: str(total - fewer)}
        return merged(obj, {"metadata": {"annotations": size}}) if podgroup.group_name(obj) else obj

    def loosened(self, obj: Obj, objects: Objects, level: str, looser: str | None) -> Obj:
        def edit(part: Obj) -> Obj:
            for required, preferred in ((names.REQUIRED, names.PREFERRED), ("required", "preferred")):
                if part.get(required) == level:
                    return merged(part, {required: looser} | ({} if looser else {preferred: level}))
            return part

        edited: Obj = everywhere(obj, edit)
        return edited

    def grants(self, gang: Gang, observation: Observation) -> Iterator[Change]:
        local, queue = _queues(gang, observation.objects)
        for obj in filter(None, (local, queue)):
            if dig(obj, "spec", "stopPolicy", default="None") != "None":
                resumed = Apply((merged(obj, {"spec": {"stopPolicy": "None"}}),))
                yield Change("resume", f"set the stopPolicy of {key_of(obj)} to None", (resumed,))
        if queue is None:
            return
        yield from _covering(gang, queue)
        for flavor, more in _shortfalls(gang).items():
            yield _more_quota(queue, flavor, more)

    def rivals(self, gang: Gang, observation: Observation) -> list[Key]:
        objects = observation.objects
        ahead = {reason.message.partition(" is ahead")[0] for reason in gang.reasons if reason.cause is Cause.ORDER}
        found = [other.job for other in observation.gangs.values() if str(other.job) in ahead]
        lacking = [FlavorResource(flavor, name) for flavor, more in _shortfalls(gang).items() for name in more]
        own = _queues(gang, objects)[1]
        if lacking and own:
            related = {each.name for each in Catalog(objects).queues[key_of(own).name].root.queues()}
            held = {
                job_behind(obj)[0]: [quota_held(obj, less_spare=True)[flavor_resource] for flavor_resource in lacking]
                for obj in objects.of("Workload")
                if holds_quota(obj) and obj["status"]["admission"]["clusterQueue"] in related
            }
            found += sorted((job for job in held if any(held[job])), key=held.__getitem__, reverse=True)
        return [job for job in found if job != gang.job]
