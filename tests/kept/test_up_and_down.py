"""The life of a kept control plane, without a scheduler."""

import ipaddress
import stat

import psutil
import urllib3

from placecheck.targets.live.control_plane import SERVERS


def have_ended(processes):
    return not any(each.is_running() and each.status() != psutil.STATUS_ZOMBIE for each in processes)


def test_it_is_private_and_down_removes_it_even_after_its_keeper_was_killed(desk, until):
    assert f"export KUBECONFIG={desk.slot}/kubeconfig\n" in desk.do("up")
    assert desk.kubectl("GET", "/api/v1/nodes")["items"] == []
    keeper, programs = desk.keeper(), desk.programs()
    assert programs.keys() == set(SERVERS)
    sockets = [each for process in (keeper, *programs.values()) for each in process.net_connections()]
    addresses = {each.laddr.ip.removeprefix("::ffff:") for each in sockets}
    assert set(map(ipaddress.ip_address, addresses)) == {ipaddress.ip_address("127.0.0.1")}
    (health,) = (each.laddr.port for each in programs["etcd"].net_connections() if each.status == psutil.CONN_LISTEN)
    statuses = [
        urllib3.request("GET", f"http://127.0.0.1:{health}/{path}").status for path in ("health", "v3/kv/range")
    ]
    assert statuses == [200, 404]
    modes = [stat.S_IMODE((desk.slot / name).stat().st_mode) for name in (".", "plane", "kubeconfig")]
    assert modes == [0o700, 0o700, 0o600]
    desk.do("up")
    assert desk.programs() == programs
    keeper.kill()
    until(lambda: have_ended([keeper, *programs.values()]))
    assert desk.leftovers()
    assert "No control plane is kept" in desk.do("down")
    assert desk.leftovers() == []


def test_it_ends_by_itself_when_idle(desk, until):
    desk.do("up", "--idle-minutes=0.01")
    until(lambda: not (desk.slot / "keeper.json").exists() and not desk.leftovers())
    assert not (desk.slot / "kubeconfig").exists()
