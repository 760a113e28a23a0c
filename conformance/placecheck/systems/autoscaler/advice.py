"""Changes in the autoscaler's terms. It knows no topology, and its bookings are on no node."""

from collections.abc import Sequence

from placecheck.kube.nodes import HOSTNAME
from placecheck.kube.objects import Key, Obj, Objects, key_of
from placecheck.model.advice import Advisor
from placecheck.model.observation import Gang, Observation, Pool, State


class AutoscalerAdvisor(Advisor):
    default_pool = Pool("before any booking", (HOSTNAME,), noun="the cluster,")

    def belongings(self, job: Sequence[Obj], objects: Objects) -> list[Obj]:
        used = {each["podTemplateRef"]["name"] for request in job for each in request["spec"]["podSets"]}
        found = (objects.named("PodTemplate", name, key_of(job[0]).namespace) for name in sorted(used))
        return [obj for obj in found if obj]

    def rivals(self, gang: Gang, observation: Observation) -> list[Key]:
        booked = [other for other in observation.gangs.values() if other.state is State.ADMITTED]
        booked.sort(key=lambda other: -sum(each.count for each in other.pod_sets))
        return list(dict.fromkeys(other.job for other in booked if other.job != gang.job))
