"""Where kept control planes are found. Whoever can write there can run code as the user, so nobody else may."""

import hashlib
import os
import shutil
import stat
import sys
import warnings
from contextlib import suppress
from dataclasses import dataclass
from importlib.metadata import entry_points
from importlib.util import find_spec
from pathlib import Path
from typing import Literal

import platformdirs
from filelock import BaseFileLock, FileLock, Timeout
from pydantic import BaseModel, PositiveInt, ValidationError

from placecheck.errors import InputError

VARIABLE = "PLACECHECK_KEPT_DIR"
MAX_PLANES = 16
# Of the path of a Unix socket, on any system.
_LONGEST_ADDRESS = 103


def home() -> Path:
    """The folder of all slots. It need not exist."""
    if given := os.environ.get(VARIABLE):
        path = Path(given).absolute()
    else:
        # It warns where no XDG_RUNTIME_DIR is set, as in most containers. What it takes then is checked like any other.
        with warnings.catch_warnings(action="ignore"):
            path = platformdirs.user_runtime_path("placecheck")
    return path.parent.resolve() / path.name


def _exposure(folder: Path) -> str | None:
    """Why others could read the folder, or put another in its place."""
    own = folder.lstat()
    if not stat.S_ISDIR(own.st_mode):
        return "it is a symbolic link" if stat.S_ISLNK(own.st_mode) else "it is not a directory"
    if own.st_uid != os.getuid():
        return "it belongs to another user"
    if own.st_mode & 0o077:
        return f"its mode is {stat.S_IMODE(own.st_mode):o}, and must be 700"
    for parent in folder.parents:
        above = parent.stat()
        is_open = above.st_mode & stat.S_IWOTH and not above.st_mode & stat.S_ISVTX
        if is_open or above.st_uid not in (0, os.getuid()):
            return f"another user can write to {parent}"
    return None


def require_private(folder: Path) -> None:
    if why := _exposure(folder):
        raise InputError(f"{folder} cannot hold a kept control plane: {why}. {VARIABLE} names another folder")


def code_stamp() -> str:
    """Changes with the interpreter, and with any file of placecheck or of a package that adds a system to it."""
    packages = {entry.module.partition(".")[0] for entry in entry_points(group="placecheck.systems")}
    files = []
    for spec in filter(None, map(find_spec, sorted(packages))):
        files += [spec.origin] if spec.origin else []
        for root in spec.submodule_search_locations or ():
            for folder, inner, names in os.walk(root):
                inner[:] = [name for name in inner if name != "__pycache__"]
                files += (f"{folder}/{name}" for name in names if name.endswith((".py", ".yaml")))
    stamps = sorted((name, os.lstat(name).st_mtime_ns) for name in files)
    return hashlib.sha256(repr((sys.prefix, sys.version, stamps)).encode()).hexdigest()


class Record(BaseModel):
    """What a keeper says of itself."""

    version: Literal[1] = 1
    pid: PositiveInt
    code: str


def _taken(path: Path, seconds: float) -> BaseFileLock | None:
    """The kernel frees a lock when its process ends, however that comes about."""
    lock = FileLock(path, thread_local=False)
    try:
        lock.acquire(timeout=seconds)
    except Timeout:
        return None
    return lock


@dataclass(frozen=True)
class Slot:
    folder: Path

    @property
    def address(self) -> Path:
        return self.folder / "socket"

    @property
    def kubeconfig(self) -> Path:
        """The user's. Writes that are made with it are noticed."""
        return self.folder / "kubeconfig"

    @property
    def plane(self) -> Path:
        """A link to the directory of the control plane that runs now."""
        return self.folder / "plane"

    @property
    def log(self) -> Path:
        return self.folder / "keeper.log"

    @property
    def _record(self) -> Path:
        return self.folder / "keeper.json"

    def lease(self, seconds: float = 0) -> BaseFileLock | None:
        """The right to use the control plane, or to start or end it. None if another has that."""
        return _taken(self.folder / "lease.lock", seconds)

    def occupy(self, seconds: float = 0) -> BaseFileLock | None:
        """A keeper holds this for as long as it lives."""
        return _taken(self.folder / "keeper.lock", seconds)

    def has_keeper(self) -> bool:
        if lock := self.occupy():
            lock.release()
        return lock is None

    def record(self) -> Record | None:
        with suppress(OSError, ValidationError):
            return Record.model_validate_json(self._record.read_bytes())
        return None

    def write_record(self, code: str) -> None:
        self._record.write_text(Record(pid=os.getpid(), code=code).model_dump_json())

    def sweep(self) -> None:
        """Remove what a keeper has left, even one that was killed. The locks stay, as others may wait for them."""
        with suppress(OSError):
            left = self.plane.readlink()
            if left.name.startswith("placecheck-") and not left.is_symlink() and left.stat().st_uid == os.getuid():
                shutil.rmtree(left, ignore_errors=True)
        for path in (self._record, self.address, self.kubeconfig, self.plane):
            path.unlink(missing_ok=True)


def make_slot(number: int) -> Slot:
    slot = Slot(home() / str(number))
    if len(os.fsencode(slot.address)) > _LONGEST_ADDRESS:
        raise InputError(f"{slot.folder} is too long a path for a socket; {VARIABLE} names another folder")
    for folder in (slot.folder.parent, slot.folder):
        try:
            folder.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with suppress(FileExistsError):
                folder.mkdir(mode=0o700)
        except OSError as error:
            raise InputError(f"cannot make {folder}: {error.strerror}. {VARIABLE} names another folder") from None
        require_private(folder)
    return slot


def existing_slots() -> list[Slot]:
    """Raises InputError if they are not private."""
    root = home()
    if not os.path.lexists(root):
        return []
    require_private(root)
    folders = [folder for number in range(1, MAX_PLANES + 1) if os.path.lexists(folder := root / str(number))]
    for folder in folders:
        require_private(folder)
    return list(map(Slot, folders))
