"""What is shown of a scheduler's log and of the Events, and what is not."""

import json
import pickle
import sys
from datetime import UTC, datetime
from pathlib import Path
from types import SimpleNamespace

import pytest

from placecheck.kube.objects import Key, Objects
from placecheck.model.scheduler_side import SchedulerOutput
from placecheck.report.scheduler_side import describe_side, sides_as_json
from placecheck.runner.result import Outcome
from placecheck.runner.sides.remarks import MAX_ERRORS, MAX_EVENTS, Window, side_of
from placecheck.runner.sides.subjects import Subjects
from placecheck.targets.live.deaths import without_jobs
from placecheck.targets.live.scheduler_output import local_output

START = datetime(2026, 3, 4, 12, tzinfo=UTC).timestamp()
TRAIN = Key("Job", "team", "train")
WORKLOAD = "job-train-0a1b2"
INVALID = f'Workload.kueue.x-k8s.io "{WORKLOAD}" is invalid: status.conditions[0].reason: Required value'
CONFLICT = f'Operation cannot be fulfilled on workloads.kueue.x-k8s.io "{WORKLOAD}": the object has been modified'


def made(kind, name, owner=None):
    owners = {"ownerReferences": [{"kind": "Job", "name": owner}]} if owner else {}
    return {"kind": kind, "metadata": {"name": name, "namespace": "team", **owners}}


OBJECTS = [
    *(made("Job", "train"), made("Workload", WORKLOAD, "train")),
    *(made("Pod", f"train-{index}", "train") for index in range(3)),
    *(made("Job", "other"), made("Workload", "job-other-3c4d5", "other"), made("Workload", "bare")),
]


def ref(name, namespace="team"):
    return {"name": name, "namespace": namespace}


def zap(message, at=1.0, level="error", **fields):
    return json.dumps({"level": level, "ts": START + at, "caller": "pkg/x.go:7", "msg": message, **fields})


def event(reason, subject, message="so", at=1.0, **fields):
    """As the older of Kubernetes's two recorders writes it, with whole seconds."""
    kind, name = subject.split("/")
    stamp = datetime.fromtimestamp(int(START + at), UTC).isoformat()
    metadata = {"name": f"{name}.{int((START + at) * 1e9):x}"}
    said = {"type": "Normal", "reason": reason, "message": message, "firstTimestamp": stamp, "lastTimestamp": stamp}
    return {"metadata": metadata, "involvedObject": {"kind": kind, **ref(name)}} | said | fields


def side(*lines, events=(), prefix="", jobs=(TRAIN,)):
    """Of a step that lasts from half a second after START to ten seconds after."""
    output = SchedulerOutput({"it": "\n".join(lines)}, events, Objects(OBJECTS), prefix=prefix)
    return side_of(output, Window(START + 0.5, START + 10), Subjects(OBJECTS, prefix), jobs)


def told(*lines, **more):
    return [(each.reason, each.about, each.count) for each in side(*lines, **more).remarks]


@pytest.mark.parametrize(
    ("error", "kind", "reason"),
    [
        (INVALID, "refused write", "invalid"),
        (CONFLICT, "refused write", "conflict"),
        ("Apply failed with 1 conflict: with another", "refused write", "conflict"),
        ('pods "train-0" already exists', "refused write", "conflict"),
        (f'admission webhook "v.kb.io" denied the request: {INVALID}', "refused write", "denied by a webhook"),
        ('failed calling webhook "v.kb.io": EOF', "refused write", "a webhook failed"),
        ('pods "train-0" is forbidden: exceeded quota', "refused write", "forbidden"),
        ("the scenario has failWrites on Pod", "refused write", "by a step's fault"),
        ('pods is forbidden: User "it" cannot list resource "pods"', "error", ""),
        ("no such flavor", "error", ""),
    ],
)
def test_a_refused_write_is_told_from_another_error_at_any_level(error, kind, reason):
    [remark] = side(zap("Writing", level="Level(-3)", error=error)).remarks
    assert (remark.kind, remark.reason, remark.error, remark.source) == (kind, reason, error, "it pkg/x.go:7")


def test_klog_is_read_with_and_without_fields():
    assert told(
        'E0304 12:00:01.000000 1 bind.go:3] "Binding" err="pods \\"train-1\\" is forbidden: no" pod="team/train-1"',
        f"W0304 12:00:02.000000 1 loop.go:4] cannot mark team/{WORKLOAD}: {CONFLICT}",
        "I0304 12:00:03.000000 1 loop.go:5] Pod team/train-1 is fine",
        "E0304 12:00:04.000000 1 loop.go:4] cannot mark placecheck-probe/probe-3: gone",
    ) == [("forbidden", "Pod train-1", 1), ("conflict", f"Workload {WORKLOAD}", 1)]


def test_only_the_step_counts():
    lines = [zap(word, at) for word, at in (("before", 0.4), ("within", 0.6), ("after", 10.1))]
    events = [event(word, "Job/train", at=at) for word, at in (("Before", 0.4), ("Within", 0.6), ("After", 10.1))]
    again = event("Again", "Job/train", at=-5, count=9, lastTimestamp="2026-03-04T12:00:03Z")
    remarks = side(*lines, events=[*events, again]).remarks
    assert [(each.reason or each.message, each.count) for each in remarks] == [
        *(("within", 1), ("Normal Within", 1), ("Normal Again", 1))
    ]


def test_repeats_are_counted_and_another_field_is_another_error():
    tries = [zap("Admitting", 1 + index / 1000, error=INVALID, cycle=index) for index in range(200)]
    pods = [zap("Ungating", 2 + index, error="no", pod=ref(f"train-{index}"), reconcileID="r") for index in range(3)]
    returned = zap("Reconciler error", 6, error="ungating: no", reconcileID="r", **ref(WORKLOAD))
    assert told(*tries, *pods, returned, zap("Admitting", 7, error=INVALID.replace("reason", "type"))) == [
        ("invalid", f"Workload {WORKLOAD}", 200),
        ("", "Pod train-2 and 2 more", 3),
        ("invalid", f"Workload {WORKLOAD}", 1),
    ]


def test_probes_and_what_is_left_of_an_earlier_scenario_are_left_out():
    assert not told(
        zap("Admitting", error="no", workload=ref("probe-7", "placecheck-probe")),
        zap("Updating", error='Workload.kueue.x-k8s.io "probe-7" is invalid: no'),
        zap("Reconciler error", error="no", name="placecheck-probe-quiet", namespace=""),
        zap("Queue placecheck-probe is inactive"),
        zap("Reconciler error", error="gone", **ref("of-before")),
        zap("Server rejected event (will not retry!)", error="the server could not find the requested resource"),
        zap("Fine", level="info", workload=ref(WORKLOAD)),
    )


def test_the_jobs_errors_come_first_conflicts_last_and_the_rest_is_counted():
    others = [zap(f"Failure {word}", 2, workload=ref("job-other-3c4d5")) for word in "abcde"]
    lines = [zap("Updating", 1, error=CONFLICT), *others, zap("Admitting", 3, error=INVALID)]
    assert [each.reason for each in side(*lines[:2], lines[-1]).remarks] == ["invalid", "", "conflict"]
    found = side(*lines)
    assert (len(found.remarks), found.remarks[0].reason, found.left_out) == (MAX_ERRORS, "invalid", 2)


def test_events_are_those_of_the_job_and_of_what_it_owns_each_once():
    as_new = {"object": ref(WORKLOAD), "kind": "Workload", "type": "Normal", "reason": "Admitted", "note": "so"}
    as_old = {"logger": "events", "object": {"kind": "Job", **ref("train")}, "type": "Warning", "reason": "Stopped"}
    lines = zap("Event occurred", 1, "debug", **as_new), zap("Evicted by hand", 2, "debug", **as_old)
    events = [
        event("Admitted", f"Workload/{WORKLOAD}"),
        event("Started", "Job/other"),
        *(event("Scheduled", f"Pod/train-{each}", f"team/train-{each} is on n{each}", 3 + each) for each in range(3)),
    ]
    assert told(*lines, events=events) == [
        ("Normal Admitted", f"Workload {WORKLOAD}", 1),
        ("Warning Stopped", "Job train", 1),
        ("Normal Scheduled", "Pod train-2 and 2 more", 3),
    ]
    assert ("Normal Started", "Job other", 1) in told(events=events, jobs=())


def test_of_many_events_a_warning_stays():
    events = [event(word, "Job/train", at=2 + index) for index, word in enumerate("abcdefg")]
    found = side(events=[event("Odd", "Job/train", type="Warning"), *events])
    assert [each.reason[-1] for each in found.remarks] == list("dcdefg")
    assert (len(found.remarks), found.left_out, found.has_log) == (MAX_EVENTS, 2, False)


def test_no_path_token_or_part_of_a_template_is_kept():
    error = 'read /tmp/plane/tls.key as Bearer abcdefgh12: Invalid value: {"env":"hunter2"}: no\n-  Value: "hunter2"'
    [remark] = side(zap("x" * 1000, error=error, caller="/home/ann/kueue/pkg/x.go:7", stacktrace="/home/ann")).remarks
    assert remark.error == "read <path> as <withheld>: Invalid value: {...}: no"
    assert (len(remark.message), remark.source) == (400, "it pkg/x.go:7")


def test_the_manuals_example_is_what_such_a_log_gives():
    workload = "job-train-d3d08"
    error = (
        f'Workload.kueue.x-k8s.io "{workload}" is invalid: status.conditions[0].reason: Invalid value: "": '
        "conditions[0].reason in body should be at least 1 chars long"
    )
    lines = [
        zap("Could not update Workload status", at, error=error, caller="scheduler/scheduler.go:1199") for at in (2, 3)
    ]
    created = event("CreatedWorkload", "Job/train", f"Created Workload: default/{workload}")
    objects = [made("Job", "train"), made("Workload", workload, "train")]
    output = SchedulerOutput({"kueue": "\n".join(lines)}, [created], Objects())
    found = side_of(output, Window(START, START + 9), Subjects(objects, ""), [TRAIN])
    [stored] = sides_as_json(SimpleNamespace(outcome=Outcome.FAILED, scheduler_sides={1: found}))
    manual = (Path(__file__).parents[2] / "docs/guides/running.md").read_text(encoding="utf-8")
    assert "\n".join(["```text", *describe_side(stored), "```"]) in manual


def test_a_uid_gives_way_to_its_name():
    known, unknown = (f"{digit * 8}-0000-0000-0000-000000000000" for digit in "ab")
    subjects = Subjects([{"kind": "Job", "metadata": {"name": "urgent", "uid": known}}], "")
    output = SchedulerOutput({"it": zap(f"for (UID: {unknown}, JobUID: {known})")}, [], Objects())
    assert (
        side_of(output, Window(START, START + 9), subjects, ()).remarks[0].message
        == "for (UID: <uid>, JobUID: <urgent>)"
    )


def test_on_a_shared_cluster_nothing_of_others_shows():
    lines = [
        zap("Theirs", error="no", workload=ref(WORKLOAD)),
        zap("Theirs", error="no", workload=ref(WORKLOAD, "pc999999-team")),
        zap("Theirs, by a name like ours", error='Workload.kueue.x-k8s.io "bare" is invalid: secret'),
        zap("Anybody's", error="secret-project is too large"),
        zap("Both", error="cannot evict payroll/secret", workload=ref(WORKLOAD, "pc123456-team")),
        zap("Ours", error='pods "secret" not found for pc123456-team/bare', workload=ref("bare", "pc123456-team")),
        zap("Ours by its hash", error=INVALID),
    ]
    preempted = event("Preempted", "Pod/train-0", "team/train-0 gave way to team/secret")
    found = side(*lines, events=[preempted], prefix="pc123456-")
    assert [(each.message, each.error) for each in found.remarks] == [
        ("Ours by its hash", INVALID),
        ("Ours", "pods <another's> not found for team/bare"),
        ("team/train-0 gave way to <another's>", ""),
    ]


def test_a_death_on_a_shared_cluster_quotes_no_line_about_a_job():
    kept = [zap("Lost the lease"), "panic: oh", "\tmain.go:3"]
    log = [zap("Admitted", level="info"), zap("Failed", workload=ref("secret")), *kept]
    assert without_jobs("\n".join(log)).splitlines() == kept


def test_a_local_plane_gives_every_life_of_the_scheduler_once_and_no_server():
    first, second = zap("First life"), zap("Second life", 2)
    client = SimpleNamespace(request=lambda *_: {"items": []})
    logs = {"etcd": zap("Slow"), "kube-apiserver": zap("Busy"), "kueue": second}
    output = pickle.loads(pickle.dumps(local_output(client, Objects(), logs, "kueue", [first, second])))
    found = side_of(output, Window(START, START + 10), Subjects([], ""), ())
    assert [(each.message, each.count) for each in found.remarks] == [("First life", 1), ("Second life", 1)]


def test_a_real_kueue_shows_its_refused_write(pytester, kueue_flags):
    steps = [
        {"failWrites": {"kind": "Workload", "makes": {"status": {"admission": {}}}, "times": 1}},
        {"submit": {"job": "early"}},
        {"conflictWrites": {"kind": "Workload", "makes": {"status": {"admission": {}}}, "times": 2}},
        {"submit": {"job": "train"}, "expect": {"train": "pending"}},
    ]
    path = pytester.path / "a.scenario.yaml"
    path.write_text(json.dumps({"name": "A", "cluster": {"levels": {"host": 2}}, "steps": steps}))
    assert pytester.run(sys.executable, "-m", "placecheck", "run", path, *kueue_flags, "--report=run.json").ret == 1
    [found] = json.loads((pytester.path / "run.json").read_text())["results"][0]["schedulerSide"]
    first = found["remarks"][0]
    assert (found["step"], first["kind"], first["count"]) == (4, "refused write", 2)
    assert {"Normal Admitted", "Normal Scheduled"} <= {each.get("reason") for each in found["remarks"]}
    assert not any(word in json.dumps(found) for word in ("early", "probe"))
