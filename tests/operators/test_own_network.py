"""A program in a network of its own. The one that stands for it here listens nowhere."""

import shutil
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from placecheck.targets.live import own_network

# Only a hang takes this long.
PATIENCE = 600
CALLS_OUT = """
import os, socket, sys
print(os.readlink("/proc/self/ns/net"))
relayed, other = (("127.0.0.1", int(port)) for port in sys.argv[1:])
print(socket.socket().connect_ex(other) != 0, flush=True)
with socket.create_connection(relayed) as connection:
    connection.sendall(b"ping")
    print(connection.recv(4).decode(), flush=True)
    connection.recv(1)
"""


@pytest.fixture(autouse=True)
def namespaces():
    if not shutil.which("unshare") or subprocess.run(["unshare", "-Urn", "true"], capture_output=True).returncode:
        pytest.skip("needs Linux's unshare, and leave to make user and network namespaces")


def test_it_reaches_only_the_one_port_and_takes_its_relay_with_it():
    with socket.create_server(("127.0.0.1", 0)) as relayed, socket.create_server(("127.0.0.1", 0)) as other:
        ports = [each.getsockname()[1] for each in (relayed, other)]
        command = own_network.command(ports[0], [sys.executable, "-c", CALLS_OUT, *map(str, ports)])
        relayed.settimeout(PATIENCE)
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as program, relayed.accept()[0] as connection:
            asked = connection.recv(4)
            connection.sendall(b"pong")
            network, is_cut_off, answer = (program.stdout.readline().strip() for _ in range(3))
            program.kill()
            # The relay has the same output, which thus ends only when it has gone too.
            rest, _ = program.communicate(timeout=PATIENCE)
    assert (asked, answer, is_cut_off, rest) == (b"ping", "pong", "True", "")
    assert network != str(Path("/proc/self/ns/net").readlink())


def test_without_a_namespace_the_program_is_not_run(tmp_path):
    # A user who has no ID in its own user namespace can make no further ones.
    command = ["unshare", "--user", *own_network.command(1, [shutil.which("touch"), str(tmp_path / "ran")])]
    done = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE)
    assert (done.returncode, list(tmp_path.iterdir())) == (1, [])
    assert "runs only in a network namespace of its own, and none can be made here" in done.stderr
