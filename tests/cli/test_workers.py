"""A run on the local target chooses its number of workers."""

import json
import os

import pytest

from placecheck.cli import machine, main, workers
from placecheck.cli.workers import choose_workers

GIB = 2**30


@pytest.mark.parametrize(
    ("scenarios", "cores", "memory", "choice"),
    [
        (500, 2, 16, (5, "2 cores")),
        (500, 0.25, 16, (1, "0.25 cores")),
        (500, 4, 7, (4, "7.0 GiB of free memory")),
        (500, 4, 0, (1, "0.0 GiB of free memory")),
        (11, 8, 64, (1, "11 scenarios")),
        (12, 8, 64, (2, "12 scenarios")),
        (500, 64, 256, (16, "one machine")),
    ],
)
def test_the_scarcest_decides(scenarios, cores, memory, choice):
    assert choose_workers(scenarios, cores, memory * GIB) == choice


V2 = {"proc/self/cgroup": "0::/jobs/mine\n", "sys/fs/cgroup/jobs/mine/cpu.max": "max 100000\n"}
V1 = {"proc/self/cgroup": "4:memory:/docker/a\n2:cpu,cpuacct:/docker/a\n", "sys/fs/cgroup/cpu/cpu.cfs_period_us": "100"}


@pytest.mark.parametrize(
    ("files", "cores", "memory"),
    [
        ({}, 8, 16),
        (V2 | {"sys/fs/cgroup/jobs/mine/memory.max": "max\n"}, 8, 16),
        (V2 | {"sys/fs/cgroup/jobs/cpu.max": "150000 100000\n", "sys/fs/cgroup/cpu.max": "300000 100000\n"}, 1.5, 16),
        (V2 | {"sys/fs/cgroup/memory.max": f"{4 * GIB}\n", "sys/fs/cgroup/memory.stat": f"anon {GIB}\nfile 9\n"}, 8, 3),
        (V1 | {"sys/fs/cgroup/cpu/cpu.cfs_quota_us": "-1", "sys/fs/cgroup/memory/memory.limit_in_bytes": 2**63}, 8, 16),
        (V1 | {"sys/fs/cgroup/cpu/cpu.cfs_quota_us": 200, "sys/fs/cgroup/memory/memory.limit_in_bytes": GIB}, 2, 1),
        (V2 | {"sys/fs/cgroup/cpu.max": "1 0", "sys/fs/cgroup/memory.max": "\N{SUPERSCRIPT TWO}"}, 8, 16),
    ],
)
def test_a_cgroups_limits_count(tmp_path, monkeypatch, files, cores, memory):
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(8), raising=False)
    for name, text in (files | {"proc/meminfo": f"MemFree: 1 kB\nMemAvailable:   {16 * 2**20} kB\n"}).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(str(text))
    assert (machine.usable_cores(tmp_path), machine.free_memory(tmp_path)) == (cores, memory * GIB)


# In every process of the run, the reference stands in for the local target.
CONFTEST = """
from placecheck.runner import runner
from placecheck.targets.reference import ReferenceTarget

def pytest_addoption():
    runner.new_target = ReferenceTarget
"""


@pytest.fixture
def run(pytester, monkeypatch, capsys):
    """Runs twelve scenarios on a large machine. Gives the exit code and what was printed."""
    from placecheck.runner import runner

    monkeypatch.setattr(runner, "new_target", runner.new_target)
    monkeypatch.setattr(workers, "usable_cores", lambda: 8)
    monkeypatch.setattr(workers, "free_memory", lambda: 64 * GIB)
    pytester.makeconftest(CONFTEST)
    for number in range(12):
        scenario = {"name": "A", "cluster": {"levels": {"host": 1}}, "steps": [{"submit": {"job": "a"}}]}
        (pytester.path / f"s{number}.scenario.yaml").write_text(json.dumps(scenario))

    def run(*arguments, target="local"):
        with pytest.raises(SystemExit) as stop:
            main(["run", ".", "--target", target, *arguments])
        return stop.value.code, "".join(capsys.readouterr())

    return run


def test_many_scenarios_are_run_once_by_workers(run, pytester):
    code, said = run("--report=run.json", "--junitxml=junit.xml")
    assert "placecheck: 2 workers, for 12 scenarios; -n sets another number" in said
    assert "2 workers [12 items]" in said
    assert (code, said.count("== placecheck: "), "no tests ran" in said) == (0, 1, False)
    assert json.loads((pytester.path / "run.json").read_text())["summary"]["passed"] == 12
    assert 'tests="12"' in (pytester.path / "junit.xml").read_text()


@pytest.mark.parametrize(
    ("arguments", "way"), [("-v", "WorkStealing"), ("-v -n2", "WorkStealing"), ("-v -n2 --dist=load", "Load")]
)
def test_idle_workers_take_over_unless_another_way_is_asked_for(run, arguments, way):
    assert f"scheduling tests via {way}Scheduling" in run(*arguments.split())[1]


@pytest.mark.parametrize(
    "arguments", ["-n0", "-s", "--pdb", "--stepwise", "--maxprocesses=1", "-p no:xdist", "--deselect s0.scenario.yaml"]
)
def test_these_keep_one_process(run, arguments):
    code, said = run(*arguments.split())
    assert (code, "workers" in said, "== placecheck: passed" in said) == (0, False, True)


def test_so_do_another_target_a_python_test_and_a_file_that_cannot_be_read(run, pytester):
    assert "workers" not in run(target="reference")[1]
    test = pytester.makepyfile(test_mine="def test_mine(): pass")
    assert "workers" not in run()[1]
    test.unlink()
    (pytester.path / "bad.scenario.yaml").write_text("[")
    code, said = run()
    assert (code, "workers" in said) == (2, False)
