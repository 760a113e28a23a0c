"""Outputs. Each has a format and replaces nothing of another, and a reader sees the old content or the new."""

import errno
import os
import secrets
import stat
import sys
import tempfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

from placecheck.errors import InputError

# Linux follows no more in one path.
_MAX_LINKS = 40


class OutputError(InputError):
    """An output cannot be written, or would replace what is not ours to replace."""


@dataclass(frozen=True)
class Format:
    # As it reads after "is not": "a run's report".
    name: str
    # Whether a plain file that is not empty is of this format.
    recognises: Callable[[Path], bool]


class Output:
    """One file that a command writes. Links are followed, and pipes and devices are written to and never replaced."""

    def __init__(self, path: Path, format: Format) -> None:
        self.path = path
        self.format = format
        # A test may change the working directory between the check and the writing.
        self._absolute = path.absolute()
        # Of the file that was last seen there, which its successor inherits.
        self._mode: int | None = None

    def check(self) -> None:
        """Raise OutputError now if `write` would refuse later. Nothing is changed."""
        with writing(self.path):
            if plain := self._replaceable_file():
                _try_folder(plain.parent)

    def discard(self) -> None:
        """Check, and remove what an earlier run left, so that it cannot pass for this run's."""
        self.check()
        with writing(self.path):
            if plain := self._replaceable_file():
                plain.unlink(missing_ok=True)

    def write(self, content: bytes) -> None:
        """Write the whole of it. If that fails, a plain file is left as it was."""
        write_together({self: content})

    @contextmanager
    def staged(self, content: bytes) -> Iterator[Callable[[], object]]:
        """Do all that a full disk could stop. Yields the last step, without which nothing has changed."""
        with writing(self.path):
            plain = self._replaceable_file()
            if plain is None:
                yield lambda: _send(self._absolute, content)
                return
            plain.parent.mkdir(parents=True, exist_ok=True)
            scratch = plain.with_name(f".placecheck-{secrets.token_hex(8)}.part")
            try:
                _fill(scratch, content, self._mode)
                yield lambda: scratch.replace(plain)
            finally:
                scratch.unlink(missing_ok=True)

    def _replaceable_file(self) -> Path | None:
        """The plain file behind the path, which need not exist. None for a pipe, a device or an open descriptor."""
        if (descriptor := _descriptor_named_by(self._absolute)) is not None:
            os.write(descriptor, b"")
            return None
        try:
            found = self._absolute.stat()
        except FileNotFoundError:
            return self._absolute.resolve()
        if stat.S_ISDIR(found.st_mode):
            raise OutputError(f"cannot write {self.path}: it is a directory")
        if not os.access(self._absolute, os.W_OK):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
        if not stat.S_ISREG(found.st_mode):
            return None
        if found.st_size and not self.format.recognises(self._absolute):
            raise OutputError(
                f"will not overwrite {self.path}, which is not {self.format.name}; remove it, or write elsewhere"
            )
        self._mode = stat.S_IMODE(found.st_mode)
        return self._absolute.resolve()


def check_folder(folder: Path) -> None:
    """Raise OutputError unless files can be made in this folder, which need not exist yet and is not made."""
    with writing(folder):
        _try_folder(folder.absolute())


def write_together(outputs: Mapping[Output, bytes]) -> None:
    """Write files that belong together. If one of them is refused, or finds no room, none is written."""
    with ExitStack() as stack:
        last_steps = {output: stack.enter_context(output.staged(content)) for output, content in outputs.items()}
        for output, finish in last_steps.items():
            with writing(output.path):
                finish()


@contextmanager
def writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise OutputError(f"cannot write {path}: {error.strerror}") from None


def _try_folder(folder: Path) -> None:
    """Make a file in the folder or its nearest ancestor. Permissions alone say nothing of root, or of a mount."""
    nearest = next(each for each in (folder, *folder.parents) if os.path.lexists(each))
    tempfile.TemporaryFile(dir=nearest).close()


def _descriptor_named_by(path: Path) -> int | None:
    """1 for /dev/stdout. The shell may have opened a plain file there, to append to it, and that file must stay."""
    for _ in range(_MAX_LINKS):
        if path.name.isdecimal() and os.path.realpath(path.parent) == os.path.realpath("/dev/fd"):
            return int(path.name)
        if not path.is_symlink():
            break
        path = path.parent / path.readlink()
    return None


def _send(path: Path, content: bytes) -> None:
    """Write to a pipe, a device or an open descriptor, after all that has been printed."""
    sys.stdout.flush()
    descriptor = _descriptor_named_by(path)
    with path.open("wb") if descriptor is None else os.fdopen(descriptor, "wb", closefd=False) as stream:
        stream.write(content)


def _fill(scratch: Path, content: bytes, mode: int | None) -> None:
    with scratch.open("xb") as file:
        if mode is not None:
            os.fchmod(file.fileno(), mode)
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
