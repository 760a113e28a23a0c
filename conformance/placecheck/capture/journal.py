"""The file that a watch writes as it goes, so that nothing is lost however it ends.

It is JSON lines: a header, then a line for each change and for each time that the cluster came to rest. Its objects
have passed the allow-lists. They still have their names, whose order can only be kept once all of them are known.
"""

import json
import os
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from placecheck.capture.frames import Frame
from placecheck.errors import FieldError, InputError, described
from placecheck.files import writing
from placecheck.kube import shapes
from placecheck.kube.documents import MAX_MANIFEST_BYTES, read_source
from placecheck.kube.manifests import Manifests
from placecheck.kube.objects import Key, Obj, Objects
from placecheck.kube.shapes import Schema

FORMAT = "placecheck-watch"
FORMAT_VERSION = 1
SUFFIX = ".watch.jsonl"
_LINE = {"milliseconds!": shapes.count, "changed": [dict], "deleted": [[str]], "settled": bool}


class Journal:
    def __init__(self, path: Path, system: str) -> None:
        self._path, self._written = path, Objects()
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            self._file = os.fdopen(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "w", encoding="utf-8")
        except FileExistsError:
            raise InputError(f"{path} holds an earlier watch; give it to `placecheck capture`, or remove it") from None
        except OSError as error:
            raise InputError(f"cannot write {path}: {error.strerror}") from None
        try:
            self._add({"format": FORMAT, "version": FORMAT_VERSION, "system": system})
        except InputError:
            # It holds nothing, and would be in the way of the next watch.
            self.close()
            path.unlink()
            raise

    def _add(self, line: Obj) -> None:
        with writing(self._path):
            self._file.write(json.dumps(line, separators=(",", ":")) + "\n")
            self._file.flush()
            os.fsync(self._file.fileno())

    def note(self, objects: Objects, at: float) -> bool:
        """False if nothing has changed."""
        changed, deleted = objects.changes_since(self._written)
        if changed or deleted:
            self._add({"milliseconds": round(at * 1000), "changed": changed, "deleted": deleted})
        self._written = objects
        return bool(changed or deleted)

    def note_rest(self, at: float) -> None:
        self._add({"milliseconds": round(at * 1000), "settled": True})

    def close(self) -> None:
        # Every line has been flushed, or its failure reported. Closing would only try that line again.
        with suppress(OSError):
            self._file.close()


def _parsed(path: Path, number: int, line: str) -> Any:
    try:
        return json.loads(line)
    except (ValueError, RecursionError):
        raise InputError(f"{path}:{number}: the watch is damaged: this line is not JSON") from None


def read_journal(path: Path, system: str, schemas: Mapping[str, Schema]) -> list[Frame]:
    """A last line without its end was being written when the watch died, and is left out."""
    written = read_source(path, MAX_MANIFEST_BYTES).text.split("\n")[:-1]
    lines = [(number, line) for number, line in enumerate(written, 1) if line.strip()]
    header = _parsed(path, *lines[0]) if lines else None
    if not isinstance(header, dict) or header.get("format") != FORMAT:
        raise InputError(f"{path}: not a watch that placecheck has written")
    if (version := header.get("version")) != FORMAT_VERSION:
        advice = "upgrade placecheck" if type(version) is int and version > FORMAT_VERSION else "it is damaged"
        raise InputError(f"{path}: a watch of version {described(version)}, not {FORMAT_VERSION}; {advice}")
    if header.get("system") != system:
        raise InputError(f"{path} is a watch of {header.get('system')!r}; give that as --system")
    frames: list[Frame] = []
    for number, text in lines[1:]:
        line, manifests = _parsed(path, number, text), Manifests(schemas)
        try:
            shapes.check(line, _LINE)
            manifests.add(line.get("changed"))
            deleted = [Key(*key) for key in line.get("deleted", ())]
        except (FieldError, TypeError) as error:
            raise InputError(f"{path}:{number}: the watch is damaged: {error}") from None
        if line.get("settled") and frames:
            frames[-1] = replace(frames[-1], settled=True)
            continue
        objects = frames[-1].objects.copy() if frames else Objects()
        for obj in manifests.objects:
            objects.put(obj)
        for key in deleted:
            objects.remove(key)
        frames.append(Frame(objects, line["milliseconds"] / 1000))
    return frames
