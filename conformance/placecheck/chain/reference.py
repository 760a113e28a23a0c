"""The two references, and between them a model of Kueue's controller for provisioning checks."""

from dataclasses import replace
from functools import partial

from placecheck.chain.links import CONFIG, Link, gang_of, links_in, settings_of, strays_in, unready_checks
from placecheck.errors import UnsupportedError
from placecheck.jobs import job_of, provisioning
from placecheck.kube.objects import Api, Key, Obj, dig, holds, key_of, merged, new_condition, owned_by, owner_of
from placecheck.kube.pods import has_ended, node_of
from placecheck.model.observation import Observation
from placecheck.model.steps import Settings
from placecheck.systems.autoscaler.inputs import parameters_of
from placecheck.systems.autoscaler.reference.controller import AutoscalerReference
from placecheck.systems.autoscaler.requests import CONSUMES
from placecheck.systems.kueue.excuses import holds_quota
from placecheck.systems.kueue.fields.lookup import refused_fields
from placecheck.systems.kueue.gates import is_on
from placecheck.systems.kueue.reference.controllers.controller import KueueReference
from placecheck.systems.kueue.system import Kueue
from placecheck.systems.kueue.workloads import job_behind

_NOT_KUEUES = (provisioning.KIND, "PodTemplate", "LoopLog", CONFIG.kind)


class ChainReference:
    def __init__(self, api: Api, settings: Settings) -> None:
        self._api, self._is_on = api, partial(is_on, settings_of("kueue", settings))
        self._kueue = KueueReference(api, settings_of("kueue", settings))
        self._autoscaler = AutoscalerReference(api, settings_of("autoscaler", settings))
        # Kueue's reference does not keep the condition Evicted for long, so an eviction is noted as it comes.
        self._stale: list[Key] = []
        # Whether, in this step, what a request finds depends on which program is faster.
        self._asked, self._is_a_race = False, False

    def admit(self, obj: Obj) -> Obj:
        """A job's pods name the request that was made for them."""
        if obj["kind"] in _NOT_KUEUES:
            return obj
        if obj["kind"] == "Pod" and (job := job_of(obj)):
            for link in links_in(self._api.objects()):
                if link.request and job_behind(link.workload)[0] == job and link.concerns(obj["spec"]):
                    obj = merged(obj, {"metadata": {"annotations": {CONSUMES[0]: key_of(link.request).name}}})
        return self._kueue.admit(obj)

    def notice(self, old: Obj | None, new: Obj | None) -> None:
        self._autoscaler.notice(old, new)
        evictions = Kueue.dump.evictions
        if old and new and old["kind"] == "Workload" and holds_quota(old) and evictions(new) > evictions(old):
            requests = self._api.objects().of(provisioning.KIND)
            self._stale += [key_of(obj) for obj in requests if owner_of(obj) == key_of(old)]
        if old and (node_of(old) if old["kind"] == "Pod" else old["kind"] == provisioning.KIND):
            self._is_a_race |= new is None or has_ended(new)
        if (new or old or {})["kind"] not in _NOT_KUEUES:
            self._kueue.notice(old, new)

    def follow(self, witness: Observation | None) -> None:
        """A real request has another name, and is known by its job."""
        self._kueue.follow(witness)
        self._asked = self._is_a_race = False
        real = witness.objects.of(provisioning.KIND) if witness else ()
        winners = {gang_of(key_of(obj), witness.objects) for obj in real if witness and holds(obj, "Provisioned")}
        self._autoscaler.has_won = (lambda key: gang_of(key, self._api.objects()) in winners) if witness else None

    def act(self) -> bool:
        if self._stale:
            self._api.delete(self._stale.pop())
            return True
        return self._kueue.act() or self._tend_checks() or self._answer()

    def _answer(self) -> bool:
        """A real check may come before freed room has been seen, or after the pods of another winner are bound."""

        def winners() -> set[Key]:
            return {key_of(obj) for obj in self._api.objects().of(provisioning.KIND) if holds(obj, "Provisioned")}

        earlier, has_acted, has_won = winners(), self._autoscaler.act(), self._autoscaler.has_won
        if self._is_a_race and has_won and not all(map(has_won, winners() - earlier)):
            self._autoscaler.doubts["a request was checked while other pods or bookings came or went"] = None
        return has_acted

    def _tend_checks(self) -> bool:
        api = self._api
        for key in strays_in(api.objects()):
            api.delete(key)
            return True
        for key in unready_checks(api.objects()):
            api.patch_status(key, {"conditions": [new_condition("Active", True, api.now(), "Active")]})
            return True
        for link in links_in(api.objects()):
            if link.request is None and link.due == "Pending":
                self._ask(link)
                self._asked, self._is_a_race = True, self._is_a_race or self._asked
                return True
            if link.due == "Retry":
                raise UnsupportedError("the reference does not model Kueue's retries of a request that has failed")
            if link.due != link.state:
                checks = link.workload["status"]["admissionChecks"]
                answered = [each | {"state": link.due} if each["name"] == link.check else each for each in checks]
                api.patch_status(key_of(link.workload), {"admissionChecks": answered})
                return True
        return False

    def _ask(self, link: Link) -> None:
        """The templates get their flavors' labels and tolerations. Nothing of the topology goes into a request."""
        api, key, spec = self._api, key_of(link.workload), link.config["spec"]
        for what in refused_fields(link.config, self._is_on):
            raise UnsupportedError(f"the reference does not model {what}")
        name, pod_sets = f"{key.name}-{link.check}-1", []
        if sum(key_of(each.workload) == key for each in links_in(api.objects())) > 1:
            raise UnsupportedError("the reference does not model several provisioning checks of one workload")
        granted = {each["name"]: each for each in link.workload["status"]["admission"]["podSetAssignments"]}
        for part in (each for each in link.parts if granted[each["name"]]["count"]):
            template = part["template"]
            for flavor in set(granted[part["name"]]["flavors"].values()):
                own = dig(api.objects().named("ResourceFlavor", flavor), "spec", default={})
                tolerations = [*template["spec"].get("tolerations", ()), *own.get("tolerations", ())]
                added = {"nodeSelector": own.get("nodeLabels", {}), "tolerations": tolerations}
                template = merged(template, {"spec": added})
            pod_sets.append((f"{name}-{part['name']}", granted[part["name"]]["count"]))
            api.delete(Key("PodTemplate", key.namespace, pod_sets[-1][0]))
            api.create(provisioning.new_template(pod_sets[-1][0], key.namespace, template))
        job = api.objects().get(job_behind(link.workload)[0]) or {}
        parameters = spec.get("parameters", {}) | parameters_of(job)
        metadata = {"name": name, "namespace": key.namespace, "ownerReferences": owned_by(link.workload)}
        api.create(provisioning.new_request(metadata, pod_sets, parameters, spec["provisioningClassName"]))

    def explain(self, observation: Observation) -> Observation:
        explained = self._kueue.explain(observation)
        gangs = dict(explained.gangs)
        for request, reasons in self._autoscaler.reasons.items():
            if (key := gang_of(request, observation.objects)) and key in gangs:
                own = (replace(each, message=f"its request: {each.message}") for each in reasons)
                gangs[key] = replace(gangs[key], reasons=(*gangs[key].reasons, *own))
        return replace(explained, gangs=gangs, doubts=(*explained.doubts, *self._autoscaler.doubts))
