"""Pods that their operator has asked for, and that do not arrive before a step says so."""

from collections.abc import Sequence

from placecheck.errors import InputError
from placecheck.kube.objects import Api, Key, Obj, key_of
from placecheck.model.steps import Pods
from placecheck.targets.chosen_pods import among, spell_pods


class Unmade:
    def __init__(self, api: Api) -> None:
        self._api = api
        self._chosen: dict[Key, Sequence[Pods]] = {}
        # By job, as each was last asked for.
        self._waiting: dict[Key, dict[Key, Obj]] = {}
        self._made: dict[Key, set[Key]] = {}

    def leave(self, job: Key, chosen: Sequence[Pods]) -> None:
        """Nothing remains of an earlier job of the same name."""
        self._chosen[job], self._waiting[job], self._made[job] = chosen, {}, set()

    def others(self, job: Key, pods: Sequence[Obj]) -> list[Obj]:
        """Of pods that are about to be created, those that may be. The rest wait."""
        chosen = (pod for each in self._chosen.get(job, ()) for pod in among(pods, each, self._api.objects()))
        late = {key_of(pod): pod for pod in chosen if key_of(pod) not in self._made[job]}
        if late:
            self._waiting[job] |= late
        return [pod for pod in pods if key_of(pod) not in late]

    def make(self, chosen: Pods) -> None:
        """They come as they were asked for, even if their job has been stopped since."""
        waiting = self._waiting.get(chosen.job, {})
        pods = among(list(waiting.values()), chosen, self._api.objects())
        if not pods:
            raise InputError(f"{spell_pods(chosen)} names no `unmade` pod that is due at this step")
        for pod in pods:
            self._api.create(waiting.pop(key_of(pod)))
            self._made[chosen.job].add(key_of(pod))
