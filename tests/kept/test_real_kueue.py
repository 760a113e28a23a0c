"""Runs on a kept control plane with a real Kueue. The tests share it, and each begins with `up`."""

import json
import re
import shutil
import time
from pathlib import Path

import psutil
import pytest

NODES, JOBS = "/api/v1/nodes", "/apis/batch/v1/jobs"
INTRUDER = {"metadata": {"name": "intruder"}}
# Longer than every limit but that of settling, which it would use up by half.
HOLD = 60


@pytest.fixture
def build(kueue_flags):
    return kueue_flags[2:]


@pytest.fixture
def before(desk, build):
    """What runs once the control plane is up."""
    desk.do("up", *build)
    return desk.programs()


@pytest.fixture
def run(desk, kueue_flags):
    """Starts one of the scenarios. A later option overrides an earlier one."""
    return lambda name, *options: desk.start("run", f"{name}.scenario.yaml", *kueue_flags, *options)


def restarted(desk, before):
    return {name for name, process in desk.programs().items() if before.get(name) != process}


def names_in(desk, path):
    return {each["metadata"]["name"] for each in desk.kubectl("GET", path)["items"]}


def has_job(desk):
    return "marathon" in names_in(desk, JOBS)


def test_only_new_settings_or_a_new_binary_restart_the_scheduler(desk, before, run, build):
    def restarts(*arguments):
        running = desk.programs()
        run(*arguments).end()
        return restarted(desk, running)

    assert restarts("passes") == set()
    assert desk.has_logged("marathon")
    assert restarts("gated") == {"kueue"}
    assert restarts("gated") == set()
    assert restarts("gated", "--log-level=5") == {"kueue"}
    assert desk.has_logged("Level(-5)")
    manager = Path(shutil.copy2(build[1], desk.folder / "manager"))
    assert restarts("passes", "--kueue-bin=manager") == {"kueue"}
    # Another file with the same name, size and time of modification.
    manager.unlink()
    shutil.copy2(build[1], manager)
    assert restarts("passes", "--kueue-bin=manager") == {"kueue"}
    # What a script starts may have changed, although the script has not.
    (desk.folder / "script").write_text(f'#!/bin/sh\nexec {manager} "$@"\n')
    (desk.folder / "script").chmod(0o755)
    assert [restarts("passes", "--kueue-bin=script") for _ in range(2)] == [{"kueue"}] * 2


def test_a_build_that_has_broken_gets_no_verdict_from_the_one_before(desk, before, run, build):
    link = desk.folder / "current"
    link.symlink_to(build[1])
    run("passes", "--kueue-bin=current").end()
    link.unlink()
    link.symlink_to(shutil.which("false"))
    assert "kueue exited with status 1" in run("passes", "--kueue-bin=current").end(3)


def test_changed_manifests_are_installed(desk, before, run):
    name = "localqueues.kueue.x-k8s.io"
    edit = {"metadata": {"name": name, "labels": {"edited": "yes"}}}
    crd = {"apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition"} | edit
    (desk.folder / "edit.json").write_text(json.dumps(crd))
    assert "the manifests of kueue have changed" in run("passes", "--kueue-manifests=edit.json").end()
    served = desk.kubectl("GET", f"/apis/apiextensions.k8s.io/v1/customresourcedefinitions/{name}")
    assert served["metadata"]["labels"]["edited"] == "yes"


def test_a_failure_is_left_standing_and_looking_at_it_costs_nothing(desk, before, run):
    output = run("fails", "passes.scenario.yaml", "--leave-standing").end(1)
    assert f"export KUBECONFIG={desk.slot}/kubeconfig" in output
    assert "1 passed" not in output
    desk.do("up")
    assert has_job(desk)
    desk.kubectl("POST", f"{NODES}?dryRun=All", INTRUDER)
    run("passes").end()
    assert restarted(desk, before) == set()


def test_what_the_user_writes_before_a_run_is_removed_with_a_word(desk, before, run):
    quota = {"metadata": {"name": "none"}, "spec": {"hard": {"pods": "0"}}}
    desk.kubectl("POST", "/api/v1/namespaces/default/resourcequotas", quota)
    assert "written to from outside (create resourcequotas" in run("passes").end()
    assert names_in(desk, "/api/v1/resourcequotas") == set()


def test_what_the_user_writes_during_a_scenario_voids_it(desk, before, run):
    started = run("leisurely")
    started.await_that(lambda: has_job(desk))
    desk.kubectl("POST", NODES, INTRUDER)
    assert "written to from outside during the scenario (create nodes" in started.end(3)


def test_a_second_run_has_a_control_plane_of_its_own_and_down_spares_the_first(desk, before, run):
    first = run("endless")
    first.await_that(lambda: has_job(desk))
    run("passes").end()
    assert "a run is using" in desk.do("down", expected=3)
    assert (first.process.poll(), restarted(desk, before), has_job(desk)) == (None, set(), True)
    assert "Ended 1 control plane" in desk.do("down", "--force")
    assert "has ended during the run" in first.end(3)
    assert desk.leftovers() == []


def test_the_sides_of_a_diff_do_not_share_one(desk, before, build):
    started = desk.start("diff", "passes.scenario.yaml", *build, "--new-feature-gates=TASBalancedPlacement=true")
    started.await_that(lambda: len(desk.leftovers()) == 2)
    started.end()
    assert restarted(desk, before) == set()
    assert desk.has_logged("marathon")


@pytest.mark.parametrize("scenario", ["endless", "proxied", "restless"])
def test_a_run_that_is_killed_leaves_nothing_behind(desk, before, run, scenario):
    started = run(scenario)
    started.await_that(lambda: has_job(desk))
    if scenario == "proxied":
        started.await_that(lambda: desk.has_logged("marathon") and len(names_in(desk, "/api/v1/pods")) >= 2)
    if scenario == "restless":
        started.await_that(lambda: not before["kueue"].is_running())
    running = desk.keeper().children()
    started.kill()
    run("passes").end()
    assert not any(each.is_running() for each in running)
    assert (desk.programs().keys(), len(desk.leftovers())) == (before.keys(), 1)
    assert [each for each in desk.keeper().net_connections() if each.status == psutil.CONN_LISTEN] == []


def hold(process, started):
    process.suspend()
    time.sleep(HOLD)
    assert started.process.poll() is None, started.output
    process.resume()


def test_without_time_limits_a_debugger_may_hold_the_scheduler(desk, before, run):
    started = run("leisurely", "--time-scale=off", "-v")
    started.await_that(lambda: has_job(desk))
    hold(before["kueue"], started)
    assert "kueue was held for" in started.end()
    assert restarted(desk, before) == set()


def test_the_user_starts_holds_and_restarts_their_own_manager(desk, before, run, until):
    version = re.search(r"local, kueue \S+:", run("passes").end())[0]
    until(lambda: not has_job(desk))
    started = run("leisurely", "--own-manager", "-v")
    words = started.await_command()
    manager = desk.spawn(*words)
    started.await_that(lambda: has_job(desk))
    hold(manager.process, started)
    assert "kueue was held for" in started.end()
    assert "kueue" not in desk.programs()

    # As after an edit. The command and its configuration are still good.
    manager.kill()
    manager = desk.spawn(*words)
    assert re.search(r"local, kueue \S+:", run("passes", "--own-manager").end())[0] == version

    started = run("gated", "--own-manager")
    assert started.await_command() == words
    manager.kill()
    manager = desk.spawn(*words)
    started.end()
    assert '"TASBalancedPlacement":true' in manager.output.replace(" ", "")

    started = run("restarts", "--own-manager", "--feature-gates=TASBalancedPlacement=true")
    started.await_that(lambda: "stop your kueue now" in started.output)
    manager.kill()
    desk.spawn(*started.await_command())
    started.end()
    assert restarted(desk, before) == set()
