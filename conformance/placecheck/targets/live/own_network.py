"""Run a program in a network of its own, from which it reaches one port of this machine's loopback and nothing else.

    python own_network.py PORT PROGRAM [ARGUMENT...]

It is for a program that listens on every interface and cannot be told otherwise. This process moves to a new network
namespace, listens there on PORT, and becomes the program. A fork of it stays behind with the listening socket, and
passes each connection on. Run as a script, it needs only the standard library.
"""

import ctypes
import os
import signal
import socket
import struct
import sys
import threading
from collections.abc import Sequence
from contextlib import suppress

_LOOPBACK = "127.0.0.1"
_CLONE_NEWUSER, _CLONE_NEWNET = 0x10000000, 0x40000000
_SIOCSIFFLAGS, _IFF_UP = 0x8914, 1
_PR_SET_PDEATHSIG = 1


def command(port: int, program: Sequence[str]) -> list[str]:
    return [sys.executable, "-I", "-S", __file__, str(port), *program]


def _copy(source: socket.socket, sink: socket.socket) -> None:
    with suppress(OSError):
        while data := source.recv(1 << 16):
            sink.sendall(data)
    with suppress(OSError):
        sink.shutdown(socket.SHUT_WR)


def _pass_on(inside: socket.socket, port: int) -> None:
    with inside, suppress(OSError), socket.create_connection((_LOOPBACK, port)) as outside:
        for end in (inside, outside):
            end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        answers = threading.Thread(target=_copy, args=(outside, inside), daemon=True)
        answers.start()
        _copy(inside, outside)
        answers.join()


def _accept(listener: socket.socket, port: int) -> None:
    while True:
        threading.Thread(target=_pass_on, args=(listener.accept()[0], port), daemon=True).start()


def _relay(lifeline: socket.socket, port: int) -> None:
    """Returns when the program has ended, however it did: it holds the other end of the lifeline."""
    for descriptor in socket.recv_fds(lifeline, 1, 1)[1]:
        threading.Thread(target=_accept, args=(socket.socket(fileno=descriptor), port), daemon=True).start()
    lifeline.recv(1)


def _leave_network() -> None:
    if sys.platform != "linux":
        raise OSError(0, "only Linux has them")
    import fcntl

    libc = ctypes.CDLL(None, use_errno=True)
    # Without privileges, it takes a user namespace as well.
    if libc.unshare(_CLONE_NEWNET) and libc.unshare(_CLONE_NEWUSER | _CLONE_NEWNET):
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    # The kernel may forget this when a process changes its credentials.
    libc.prctl(_PR_SET_PDEATHSIG, int(signal.SIGKILL))
    with socket.socket() as handle:
        fcntl.ioctl(handle, _SIOCSIFFLAGS, struct.pack("16sH22x", b"lo", _IFF_UP))


def main(port: int, program: Sequence[str]) -> None:
    ours, theirs = socket.socketpair()
    if os.fork() == 0:
        ours.close()
        _relay(theirs, port)
        os._exit(0)
    theirs.close()
    try:
        _leave_network()
    except OSError as error:
        sys.exit(
            f"{program[0]} listens on every interface, so it runs only in a network namespace of its own, and none "
            f"can be made here: {error.strerror}. Allow user namespaces, or run it in a cluster."
        )
    with socket.create_server((_LOOPBACK, port)) as listener:
        socket.send_fds(ours, [b"!"], [listener.fileno()])
    ours.set_inheritable(True)
    try:
        os.execv(program[0], list(program))
    except OSError as error:
        sys.exit(f"cannot start {program[0]}: {error.strerror}")


if __name__ == "__main__":
    main(int(sys.argv[1]), sys.argv[2:])
