"""A scene is a scenario's last step on the reference. Tests then falsify it, and ask a judge."""

from dataclasses import dataclass, replace
from pathlib import Path

import pytest
import yaml

from placecheck.kube.objects import Objects, merged
from placecheck.model.build import Build
from placecheck.model.findings import Transition
from placecheck.model.observation import Observation, State
from placecheck.model.registry import system_named
from placecheck.model.steps import Settings
from placecheck.runner.step_judge import apply_rules
from placecheck.scenario.plan import make_plan
from placecheck.targets.reference import Simulation

# Those scenarios are input for the tests.
collect_ignore = ["faulty"]


@dataclass(frozen=True)
class Scene:
    """Every change gives a new scene. A subject is `job`, which means its last pod set, or `job/podset`."""

    transition: Transition

    @property
    def after(self):
        return self.transition.after

    def findings(self, rule=None):
        return [each for each in apply_rules(system_named("kueue"), self.transition) if rule in (None, each.check)]

    def weights(self, rule=None):
        return [each.weight.value for each in self.findings(rule)]

    def pod_set(self, subject):
        job, _, name = subject.partition("/")
        gang = self.after.gang(job)
        return gang.pod_set(name) if name else gang.pod_sets[-1]

    def but(self, **changes):
        return Scene(replace(self.transition, **changes))

    def with_after(self, **changes):
        return self.but(after=replace(self.after, **changes))

    def as_dump(self):
        return self.but(before=Observation(), step=None)

    def with_gang(self, job, **changes):
        gang = self.after.gang(job)
        return self.with_after(gangs={**self.after.gangs, gang.key: replace(gang, **changes)})

    def with_pod_set(self, subject, **changes):
        job, old = subject.partition("/")[0], self.pod_set(subject)
        pod_sets = tuple(replace(each, **changes) if each is old else each for each in self.after.gang(job).pod_sets)
        return self.with_gang(job, pod_sets=pod_sets)

    def with_pod(self, subject, index, **changes):
        pods = list(self.pod_set(subject).pods)
        pods[index] = replace(pods[index], **changes)
        return self.with_pod_set(subject, pods=tuple(pods))

    def with_node(self, name, **changes):
        return self.with_after(nodes={**self.after.nodes, name: replace(self.after.nodes[name], **changes)})

    def without_node(self, name):
        return self.with_after(nodes={other: node for other, node in self.after.nodes.items() if other != name})

    def moved(self, subject, **counts):
        """The placement is now these leaves, in this order."""
        domains = tuple(((leaf,), count) for leaf, count in counts.items())
        return self.with_pod_set(subject, placement=replace(self.pod_set(subject).placement, domains=domains))

    def sent(self, subject, hosts):
        """Its pods, in the order of their ranks, are now on these hosts."""
        own = self.pod_set(subject)
        pods = zip(sorted(own.pods, key=lambda pod: pod.rank or 0), hosts, strict=True)
        sent = (replace(pod, selector={own.placement.levels[-1]: host}, node=host) for pod, host in pods)
        return self.with_pod_set(subject, pods=tuple(sent))

    def refused(self, job):
        scene = self.with_gang(job, state=State.PENDING)
        for each in self.after.gang(job).pod_sets:
            scene = scene.with_pod_set(f"{job}/{each.name}", placement=None, stored=None, pods=())
        return scene

    def patched(self, kind, patch, name=""):
        """The objects of a kind whose names hold `name` are patched, in both moments, and observed afresh."""

        def again(observation):
            objects = Objects(
                merged(obj, patch) if obj["kind"] == kind and name in obj["metadata"]["name"] else obj
                for obj in observation.objects
            )
            return system_named("kueue").observer(Settings())(objects, ())

        return self.but(before=again(self.transition.before), after=again(self.after))


@pytest.fixture(scope="session")
def play():
    """By default there are two racks of 1-CPU nodes: r1 has a and b, and r2 has c and d."""

    def scene(*steps, nodes="{r1/a: {}, r1/b: {}, r2/c: {}, r2/d: {}}", levels="[rack, host]", kueue="{}"):
        data = {
            "name": "a scene",
            "cluster": {"levels": yaml.safe_load(levels), "node": {"cpu": 1}, "nodes": yaml.safe_load(nodes)},
            "kueue": yaml.safe_load(kueue),
            "steps": [yaml.safe_load(step) for step in steps],
        }
        system, plan = system_named("kueue"), make_plan(data, "scene", Path())
        build = Build(system.name, system.newest.version, plan.settings, system.all_features)
        simulation = Simulation(system, plan, build)
        before, after = [simulation.apply(step) for step in plan.steps][-2:]
        return Scene(Transition(after, before, plan.steps[-1], system.terms(build)))

    return scene
