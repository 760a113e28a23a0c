"""What the API server, Kueue and kube-scheduler's framework each make of a pod."""

import pytest

REQUIRED = "requiredDuringSchedulingIgnoredDuringExecution"
CLASS = "{apiVersion: node.k8s.io/v1, kind: RuntimeClass, metadata: {name: box}, handler: box, scheduling: %s}"
SELECTING = CLASS % "{nodeSelector: {sandbox: 'yes'}}"
BOXED = "{runtimeClassName: box}"
LIMITED = "{resources: {limits: {cpu: 4}}}"
QUOTA = "{apiVersion: scheduling.sigs.k8s.io/v1alpha1, kind: ElasticQuota, metadata: %s, spec: {max: {cpu: 1}}}"
AUTOSCALER = """{apiVersion: apps/v1, kind: Deployment, metadata: {name: ca},
 spec: {template: {spec: {containers: [{name: main, image: cluster-autoscaler, args: [%s]}]}}}}"""


def affinity(kind, app="train"):
    term = f"{{topologyKey: kubernetes.io/hostname, labelSelector: {{matchLabels: {{app: {app}}}}}}}"
    return f"affinity: {{{kind}: {{{REQUIRED}: [{term}]}}}}"


def running(cpu, status="{}", more="", node="a", ports="[]"):
    container = f"{{name: main, image: pause, ports: {ports}, resources: {{requests: {{cpu: {cpu}}}}}}}"
    spec = f"{{nodeName: {node}, containers: [{container}], {more}}}"
    return f"{{apiVersion: v1, kind: Pod, metadata: {{name: on-{node}}}, spec: {spec}, status: {status}}}"


def resizing(asked, held, conditions="[]"):
    sizes = f"allocatedResources: {{cpu: {held}}}, resources: {{requests: {{cpu: {held}}}}}"
    return running(asked, f"{{conditions: {conditions}, containerStatuses: [{{name: main, {sizes}}}]}}")


class TestPodLevelLimit:
    def test_it_is_a_templates_request_to_kueue(self, place):
        assert place(LIMITED, pods=2).hosts == {"a": 1, "b": 1}
        assert place(LIMITED, pods=3).state == "pending"

    def test_a_pod_requests_what_its_containers_do_by_the_time_that_kueue_sees_it(self, place):
        assert place(LIMITED, running(3), running(3, node="b"), kind="Pod").state == "admitted"

    @pytest.mark.parametrize("system", ["koordinator", "autoscaler"])
    def test_to_the_others_the_containers_requests_come_first(self, place, system):
        assert place(LIMITED, running(3), running(3, node="b"), system=system).state == "admitted"

    def test_a_running_pod_takes_what_its_containers_request(self, place):
        assert place("{}", running(1, more=LIMITED[1:-1]), running(4, node="b")).hosts == {"a": 1}


class TestRuntimeClass:
    @pytest.mark.parametrize("system", ["kueue", "koordinator"])
    def test_a_pod_has_its_selector(self, place, system):
        answer = place(BOXED, SELECTING, kind="Pod", system=system)
        assert (answer.hosts, answer.warnings) == ({"b": 1}, "")

    def test_kueue_does_not_see_the_selector_in_a_template(self, place):
        answer = place(BOXED, SELECTING)
        assert answer.hosts == {"a": 1}
        assert "ignores the nodeSelector of its RuntimeClass box, which a does not match" in answer.warnings

    def test_nothing_is_said_where_the_hosts_match(self, place):
        answer = place(BOXED, SELECTING, running(4))
        assert (answer.hosts, answer.warnings) == ({"b": 1}, "")

    @pytest.mark.parametrize(("kind", "state"), [("Pod", "admitted"), ("Job", "pending")])
    def test_its_tolerations_help_only_a_pod(self, place, kind, state):
        tainted = """{apiVersion: v1, kind: Node, metadata: {name: c, labels: {kubernetes.io/hostname: c, pool: main}},
          spec: {taints: [{key: box, effect: NoSchedule}]},
          status: {allocatable: {cpu: 8, pods: 9}, conditions: [{type: Ready, status: "True"}]}}"""
        answer = place(BOXED, tainted, CLASS % "{tolerations: [{key: box, operator: Exists}]}", cpu=8, kind=kind)
        assert answer.state == state
        assert ("ignores the tolerations of its RuntimeClass box" in answer.warnings) == (kind == "Job")

    def test_a_pod_that_contradicts_it_is_refused(self, place):
        answer = place("{runtimeClassName: box, nodeSelector: {sandbox: 'no'}}", SELECTING, kind="Pod")
        assert answer.code == 2
        assert "that of RuntimeClass box differ in sandbox" in answer.warnings


class TestCaveats:
    @pytest.mark.parametrize(
        ("spec", "others", "words"),
        [
            (affinity("podAntiAffinity"), [], "its required pod anti-affinity"),
            (affinity("podAffinity"), [], "its required pod affinity"),
            ("topologySpreadConstraints: [{whenUnsatisfiable: DoNotSchedule}]", [], "its topology spread constraints"),
            ("volumes: [{name: v, persistentVolumeClaim: {claimName: c}}]", [], "its persistent volumes"),
            ("", [running(1, more=affinity("podAntiAffinity"))], "the required pod anti-affinity of Pod"),
            ("", [resizing(1, 4)], "holds on a until its resize is over"),
        ],
    )
    def test_what_only_kube_scheduler_checks_is_named(self, place, spec, others, words):
        answer = place(f"{{{spec}}}", *others, pods=2)
        assert answer.hosts == {"a": 2}
        assert "main: kube-scheduler may still refuse its pods: Kueue ignores" in answer.warnings
        assert words in answer.warnings

    @pytest.mark.parametrize(
        ("spec", "others"),
        [
            ("affinity: {podAntiAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [{weight: 1}]}}", []),
            ("topologySpreadConstraints: [{whenUnsatisfiable: ScheduleAnyway}]", []),
            ("hostNetwork: true, volumes: [{name: v, emptyDir: {}}]", []),
            ("", [running(1, more=affinity("podAntiAffinity", app="other"))]),
            ("", [resizing(1, "1000m")]),
        ],
    )
    def test_what_cannot_keep_a_pod_from_its_node_is_not(self, place, spec, others):
        answer = place(f"{{{spec}}}", *others, pods=2)
        assert (answer.state, answer.warnings) == ("admitted", "")

    @pytest.mark.parametrize(
        ("pods", "others", "clashes"),
        [(1, [], False), (2, [], True), (1, [running(1, ports="[{containerPort: 1, hostPort: 22}]")], True)],
    )
    def test_a_host_port_is_named_if_two_pods_on_a_host_want_it(self, place, pods, others, clashes):
        container = "{name: main, image: pause, resources: {requests: {cpu: 1}}, ports: [{containerPort: 22}]}"
        answer = place(f"{{hostNetwork: true, containers: [{container}]}}", *others, pods=pods)
        assert ("its host port 22/TCP, which 2 pods on a want" in answer.warnings) == clashes


@pytest.mark.parametrize("system", ["koordinator", "autoscaler"])
@pytest.mark.parametrize(
    ("pod", "state"),
    [
        pytest.param(resizing(1, 4), "pending", id="shrinking"),
        pytest.param(resizing(4, 1), "pending", id="growing"),
        pytest.param(resizing(1, 1), "admitted", id="at rest"),
        pytest.param(resizing(4, 1, "[{type: PodResizePending, status: 'True', reason: Deferred}]"), "pending"),
        pytest.param(resizing(9, 1, "[{type: PodResizePending, status: 'True', reason: Infeasible}]"), "admitted"),
        pytest.param(
            running(1, "{resources: {requests: {cpu: 4}}}", "resources: {requests: {cpu: 1}}"), "pending", id="as one"
        ),
    ],
)
def test_a_pod_that_is_being_resized_holds_the_larger_size(place, system, pod, state):
    assert place("{}", pod, running(4, node="b"), cpu=2, system=system).state == state


@pytest.mark.parametrize(("policy", "state"), [("restartPolicy: Always", "pending"), ("", "admitted")])
def test_of_the_init_containers_only_a_sidecar_holds_its_old_size(place, policy, state):
    more = f"initContainers: [{{name: first, image: pause, resources: {{requests: {{cpu: 1}}}}, {policy}}}]"
    pod = running(1, "{initContainerStatuses: [{name: first, resources: {requests: {cpu: 3}}}]}", more)
    assert place("{}", pod, running(4, node="b"), cpu=2, system="autoscaler").state == state


class TestAutoscalersFlags:
    @pytest.mark.parametrize(("cutoff", "state"), [(1, "admitted"), (0, "pending"), (-20, "pending")])
    def test_pods_below_the_cutoff_take_no_room(self, place, cutoff, state):
        deployment = AUTOSCALER % f"--expendable-pods-priority-cutoff={cutoff}"
        assert place("{}", running(4), running(4, node="b"), deployment, system="autoscaler").state == state

    @pytest.mark.parametrize(
        "flag", ["--scheduler-config-file=f", "--enable-proactive-scaleup", "--capacity-buffer-pod-injection-enabled"]
    )
    def test_another_that_changes_what_fits_is_refused(self, place, flag):
        answer = place("{}", AUTOSCALER % flag, system="autoscaler")
        assert answer.code == 2
        assert f"{flag.partition('=')[0]} may change what fits" in answer.warnings


@pytest.mark.parametrize(
    ("metadata", "governs"),
    [
        ("{name: default}", True),
        ("""{name: q, namespace: x, annotations: {quota.scheduling.koordinator.sh/namespaces: '["default"]'}}""", True),
        ("{name: q, annotations: {quota.scheduling.koordinator.sh/namespaces: default}}", False),
        ("{name: default, namespace: x}", False),
        ("{name: x, namespace: x}", False),
    ],
)
def test_an_elastic_quota_is_refused_if_it_governs_a_job(place, metadata, governs):
    answer = place("{}", QUOTA % metadata, system="koordinator")
    assert (answer.code, "limits the pods of namespace default" in answer.warnings) == (2 if governs else 0, governs)
