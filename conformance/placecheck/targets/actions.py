"""Carrying a step's actions out as writes to an API server, real or in memory."""

from collections.abc import Callable, Collection, Sequence

from placecheck.errors import InputError, UnsupportedError
from placecheck.jobs import KINDS, OWNED_KINDS, helped_job, podgroup
from placecheck.jobs.base import JobKind
from placecheck.kube.nodes import NOT_READY
from placecheck.kube.objects import (
    Api,
    Key,
    Obj,
    RefusedError,
    dig,
    key_of,
    merged,
    new_condition,
    new_namespace,
    owned_by,
    owner_of,
    replacement,
)
from placecheck.kube.pods import has_ended, is_live, is_slow_to_stop, lingers, node_of
from placecheck.kube.ports import with_protocols
from placecheck.kube.resizes import is_resizing, resize_status
from placecheck.model import steps
from placecheck.model.protocols import Rejection, System
from placecheck.model.settings import Demands
from placecheck.targets.chosen_pods import among, spell_pods
from placecheck.targets.collector import ForegroundCollector
from placecheck.targets.kubelets import Kubelets, fail, kill, slow_down, start
from placecheck.targets.operated import OperatedJobs
from placecheck.targets.operators import Operators

# What a manifest may say of its metadata. The rest is the server's to set, as in the output of `kubectl get`.
_OWN_METADATA = frozenset(("name", "namespace", "labels", "annotations", "ownerReferences"))


def declared(obj: Obj, *, with_status: bool) -> Obj:
    if "." in obj["apiVersion"]:
        # A minimal CRD has no defaults. Kueue would find the job unlike its Workload, and remake that for ever.
        obj = with_protocols(obj)
    if with_status and _OWN_METADATA.issuperset(obj["metadata"]):
        return obj
    metadata = {name: value for name, value in obj["metadata"].items() if name in _OWN_METADATA}
    return {name: value for name, value in obj.items() if with_status or name != "status"} | {"metadata": metadata}


def _restored_job(obj: Obj) -> JobKind | None:
    """For a job that is running already, and for a pod that comes with one, the kind of that job."""
    name = dig(obj, "metadata", "ownerReferences", 0, "kind") if obj["kind"] == "Pod" else obj["kind"]
    return KINDS[name] if name in KINDS and KINDS[name].restored_before else None


def in_order_of_creation(objects: Sequence[Obj], system: System) -> list[Obj]:
    """That of the system's schemas, except for running jobs and then their pods."""
    order: dict[str | None, int] = {kind: position for position, kind in enumerate(system.schemas)}

    def turn(obj: Obj) -> tuple[int, int]:
        if obj["kind"] != "Node" and (kind := _restored_job(obj)):
            return order.get(kind.restored_before, len(order)), -1 if obj["kind"] == "Pod" else -2
        return order[obj["kind"]], 0

    return sorted(objects, key=turn)


def _changed_parts(old: Obj, new: Obj, but: str | None = None) -> Obj:
    """A patch of the fields that differ. The others may have moved on since, as a failed node's conditions have."""
    return {
        name: part for name, part in replacement(old, new).items() if name != but and old.get(name) != new.get(name)
    }


class Performer:
    def __init__(
        self,
        api: Api,
        system: System,
        *,
        make_pods: bool,
        sleep: Callable[[float], None],
        operated: Collection[str] = (),
        demands: Demands | None = None,
    ) -> None:
        """`operated` are the kinds of job whose operator really runs."""
        self._api, self._system, self._sleep = api, system, sleep
        demands = demands or Demands()
        self._prepared, self._namespaces = demands.prepared, demands.namespaces
        self.operated = OperatedJobs(api, operated, make_pods=make_pods, ready_pods=demands.ready_pods)
        self.operators = Operators(api, self._reject, make_pods=make_pods, ready_pods=demands.ready_pods)
        self.rejections: list[Rejection] = []
        self._refusal: str | None = None
        self._collector = ForegroundCollector(api)
        self._kubelets = Kubelets(api, victims_linger=system.binds_pods, ready_pods=demands.ready_pods)
        self._applied: dict[Key, Obj] = {}

    def _reject(self, rejection: Rejection) -> None:
        self.rejections.append(rejection)

    def act(self) -> bool:
        """Let the first stand-in that has something to do do it. False if none has."""
        return self._kubelets.act() or self.operated.act() or self.operators.act()

    @property
    def awaits_rest(self) -> bool:
        """Whether a stand-in has more to do once all has settled."""
        return self._collector.holds_any or any(self.operators.replica_sets.lacking())

    def act_at_rest(self) -> bool:
        """Do the next of that. False if there is none."""
        if not self._collector.holds_any:
            return self.operators.replica_sets.make_next_pod()
        self._refusal = self._collector.let_go()
        return True

    def perform(self, action: steps.Action) -> None:
        api = self._api
        match action:
            case steps.Apply(objects):
                namespaces, self._namespaces = self._namespaces, ()
                for obj in in_order_of_creation((*namespaces, *objects), self._system):
                    self._apply(self._prepared(obj))
            case steps.Submit():
                self._submit(action)
            case steps.Remove(keys, force):
                for key in keys:
                    self._remove(key, force=force)
            case steps.Delete(job, linger, force, foreground):
                if force:
                    self._remove_finalizers(self._belongings(job))
                if foreground:
                    self._require_stand_in(job, "foreground")
                    self._collector.hold([obj for obj in self._belongings(job) if helped_job(obj)])
                self._delete(job, linger=linger)
            case steps.Resize(job, count):
                self._resize(job, count)
            case steps.Edit(job, patch):
                api.patch(job, with_protocols(patch) if "." in self._job(job)["apiVersion"] else patch)
            case steps.Finish(pods, failed=True):
                self._fail_job(pods.job)
            case steps.Finish(pods):
                self._finish(pods)
            case steps.Fail(pods):
                for pod in self._bound(pods):
                    fail(api, pod)
            case steps.TurnReady(pods):
                if pods.job in self.operated.jobs:
                    self.operated.check_readiness(pods.job)
                self.operators.reports_readiness.add(pods.job)
                for pod in self._bound(pods):
                    start(api, pod)
            case steps.Linger(pods):
                self._require_stand_in(pods.job, "lingerPods")
                for pod in self._bound(pods):
                    slow_down(api, pod)
            case steps.MakePods(pods):
                self.operators.unmade.make(pods)
            case steps.RestartJob(job):
                self._require_stand_in(job, "restartJob")
                self._restart(job)
            case steps.Kill(pods, force):
                doomed = self._select(pods)
                if force:
                    self._remove_finalizers(doomed)
                for pod in doomed:
                    kill(api, pod)
            case steps.Drain(nodes):
                for pod in api.objects().of("Pod"):
                    if node_of(pod) in nodes:
                        kill(api, pod)
            case steps.SetReady(nodes, ready, ago):
                for name in nodes:
                    self._set_ready(Key("Node", "", name), ready, ago)
            case steps.StopPod(pod):
                api.patch_status(pod, {"phase": "Succeeded"})
            case steps.Wait(seconds):
                self._sleep(seconds)
            case steps.OwnAction():
                action.perform(api)
            case steps.Refused(update):
                try:
                    self.perform(update)
                except RefusedError as refusal:
                    self._refusal = str(refusal)

    def take_refusal(self) -> str | None:
        """The words of a refusal since the last call, if there was one: of a `refused` step, or to the collector."""
        refusal, self._refusal = self._refusal, None
        return refusal

    def _ensure_namespace(self, obj: Obj) -> None:
        name = key_of(obj).namespace
        if name and self._api.objects().named("Namespace", name) is None:
            self._api.create(new_namespace(name))

    def _apply(self, given: Obj) -> None:
        # A node is created with its status. Other objects get theirs afterwards, if it is the user's to give.
        api, key, obj = self._api, key_of(given), declared(given, with_status=given["kind"] == "Node")
        if key.kind == "Node" and key not in self._applied:
            # There may be a great many, and nothing below applies to them.
            self._system.schemas["Node"].create(api, obj, given)
            self._applied[key] = obj
            return
        self._ensure_namespace(obj)
        if key.kind == "Pod" and _restored_job(obj):
            owner = api.objects().get(owner_of(obj) or key)
            obj = merged(obj, {"metadata": {"ownerReferences": owner and owned_by(owner)}})
        schema, old = self._system.schemas[key.kind], self._applied.get(key)
        if old is None and (key.kind != "Namespace" or api.objects().get(key) is None):
            schema.create(api, obj, given)
            if key.kind != "Pod" and _restored_job(obj):
                self.operators.inherit(key, obj)
        else:
            if changes := _changed_parts(old or {}, obj, but="status"):
                # Naming the object tells a shared cluster's client that this states it anew.
                api.patch(
                    key, {"apiVersion": obj["apiVersion"], "kind": key.kind, "metadata": obj["metadata"]} | changes
                )
            if old and (changes := _changed_parts(old.get("status", {}), obj.get("status", {}))):
                api.patch_status(key, changes)
        if schema.status_is_stated and "status" in given:
            api.patch_status(key, given["status"])
        elif key.kind == "Pod" and has_ended(given):
            api.patch_status(key, {"phase": given["status"]["phase"]})
        elif key.kind == "Pod" and "status" in given and is_resizing(given):
            api.patch_status(key, resize_status(given))
        self._applied[key] = obj

    def _set_ready(self, node: Key, ready: bool, ago: float) -> None:
        """A taint keeps new pods off a node that is not ready. On a ready one it would start a race."""
        taints = dig(self._api.objects().get(node), "spec", "taints", default=())
        others = [each for each in taints if each["key"] != NOT_READY["key"]]
        if ready:
            self._api.patch(node, {"spec": {"taints": others or None}})
        self._api.patch_status(node, {"conditions": [new_condition("Ready", ready, self._api.now() - ago)]})
        if not ready:
            self._api.patch(node, {"spec": {"taints": [*others, NOT_READY]}})

    def _submit(self, action: steps.Submit) -> None:
        objects = [self.operated.prepared(declared(self._prepared(obj), with_status=False)) for obj in action.objects]
        self._ensure_namespace(objects[0])
        self.operators.unmade.leave(action.job, action.unmade)
        # Only of a pod group are the pods themselves submitted.
        due = self.operators.unmade.others(action.job, objects) if action.job.kind == "Pod" else objects
        due_keys = set(map(key_of, due))
        try:
            for obj, given in zip(objects, action.objects, strict=True):
                if key_of(obj) not in due_keys:
                    continue
                self._api.create(obj)
                if nominated := dig(given, "status", "nominatedNodeName"):
                    self._api.patch_status(key_of(obj), {"nominatedNodeName": nominated})
        except RefusedError as refusal:
            if not refusal.by_webhook:
                raise
            self.rejections.append(Rejection(action.job, str(refusal)))
        else:
            if not self.operated.adopt(action.job):
                self.operators.jobs[action.job] = objects
            if action.unmade:
                self._require_stand_in(action.job, "unmade")

    def _require_stand_in(self, job: Key, word: str) -> None:
        if job in self.operated.jobs:
            raise UnsupportedError(f"only the stand-in can do `{word}`, and {job} has a real operator")

    def _resize(self, key: Key, count: int) -> None:
        scaled = KINDS[key.kind].scaled_object(self._job(key), self._api.objects())
        kind = KINDS[scaled["kind"]]
        patch = kind.resized(scaled, count)
        if key in self.operated.jobs:
            kind.check_real_resize(scaled, merged(scaled, patch))
        self._api.patch(key_of(scaled), patch)

    def _restart(self, key: Key) -> None:
        """All its pods go, those that have succeeded too, and the stand-in makes them anew."""
        kind, job = KINDS[key.kind], self._job(key)
        if not kind.is_running(job):
            raise InputError(f"{key} is not running at this step")
        self._api.patch_status(key, kind.restarted(job))
        for pod in self._pods_of(key):
            self._api.delete(key_of(pod), linger=is_slow_to_stop(pod))
        self.operators.start_over(key)

    def _job(self, key: Key) -> Obj:
        job = self._api.objects().get(key)
        if job is None:
            raise InputError(f"{key} does not exist at this step")
        return job

    def _pods_of(self, job: Key) -> list[Obj]:
        return self.operated.pods(job) if job in self.operated.jobs else self.operators.pods_of(job)

    def _belongings(self, job: Key) -> list[Obj]:
        """The job, its pods, and what it or they own."""
        objects, pods = self._api.objects(), self._pods_of(job)
        owners = {job, *map(key_of, pods)}
        owned = [obj for kind in OWNED_KINDS for obj in objects.of(kind) if owner_of(obj) in owners]
        return [*filter(None, [objects.get(job)]), *pods, *owned]

    def _remove_finalizers(self, objects: Sequence[Obj]) -> None:
        for obj in objects:
            if dig(obj, "metadata", "finalizers"):
                self._api.patch(key_of(obj), {"metadata": {"finalizers": None}})

    def _remove(self, key: Key, *, force: bool) -> None:
        self._applied.pop(key, None)
        if force:
            self._api.patch(key, {"metadata": {"finalizers": []}})
        self._api.delete(key)
        # Its controller may have put a finalizer back just before.
        if force and (kept := self._api.objects().get(key)):
            self._remove_finalizers([kept])

    def _fail_job(self, key: Key) -> None:
        """Its operator gives up on it, and stops its pods."""
        kind, job = KINDS[key.kind], self._job(key)
        if key in self.operated.jobs:
            raise UnsupportedError(f"only its real operator can give up on {key}")
        if kind.has_finished(job):
            raise InputError(f"{key} has finished already")
        self._api.patch_status(key, kind.failure(job, self._api.now()))
        for pod in self._pods_of(key):
            if not has_ended(pod):
                kill(self._api, pod)

    def _delete(self, job: Key, *, linger: bool) -> None:
        self.rejections = [each for each in self.rejections if each.job != job]
        if job in self.operated.jobs:
            if linger:
                for pod in self.operated.pods(job):
                    self._kubelets.linger(pod)
            self.operated.delete(job)
            return
        submitted = self.operators.jobs.pop(job, ())
        self.operators.start_over(job)
        for pod in self.operators.pods_of(job):
            if linger:
                self._kubelets.linger(pod)
            elif job.kind == "Pod":
                # Such a pod is the job itself, which is to go and not to fail.
                self._api.delete(key_of(pod))
            else:
                kill(self._api, pod)
        if job.kind != "Pod":
            # A job may be several objects, as a backlog of requests is.
            for key in [key_of(obj) for obj in submitted] or [job]:
                self._api.delete(key)
        elif submitted and podgroup.group_name(submitted[0]):
            # Kueue holds on to the pods of a group until its Workload is deleted.
            self._api.delete(job._replace(kind="Workload"))

    def _select(self, chosen: steps.Pods, *, may_be_none: bool = False) -> list[Obj]:
        pods = [pod for pod in self._pods_of(chosen.job) if not has_ended(pod)]
        selected = among(pods, chosen, self._api.objects())
        if not selected and not may_be_none:
            raise InputError(f"{spell_pods(chosen)} names no running pod at this step")
        return selected

    def _bound(self, chosen: steps.Pods) -> list[Obj]:
        """Only a pod that has a kubelet can run or fail."""
        pods = [pod for pod in self._select(chosen) if node_of(pod) and is_live(pod)]
        if not pods:
            raise InputError(f"none of these pods of {chosen.job.name} is bound to a node at this step")
        return pods

    def _finish(self, chosen: steps.Pods) -> None:
        whole = chosen.pod_set is None and chosen.job.kind in KINDS
        if whole and chosen.job in self.operated.jobs:
            self.operated.finish(chosen.job)
            return
        for pod in self._select(chosen, may_be_none=whole):
            if lingers(pod):
                kill(self._api, pod)
            else:
                self._api.patch_status(key_of(pod), {"phase": "Succeeded"})
        if whole:
            self._api.patch_status(chosen.job, KINDS[chosen.job.kind].success(self._job(chosen.job), self._api.now()))
