"""The cores and the memory that this process may use. In a container they are fewer than the machine has."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path


def _text(path: Path) -> str:
    with suppress(OSError, ValueError):
        return path.read_text()
    return ""


def _numbers(*paths: Path) -> list[int]:
    """No limit is written as `max` or -1, and is left out."""
    return [int(word) for path in paths for word in _text(path).split() if re.fullmatch("[0-9]{1,20}", word)]


def _entry(path: Path, name: str) -> int | None:
    found = re.search(rf"^{name}:? +([0-9]{{1,20}})\b", _text(path), re.MULTILINE)
    return int(found[1]) if found else None


def _cgroups(root: Path, controller: str) -> Iterator[Path]:
    """The folder of this process's cgroup and those above it, in both versions. A container sees its own at the top."""
    for controllers, path in re.findall(r"^\d+:([^:\n]*):/(.*)$", _text(root / "proc/self/cgroup"), re.MULTILINE):
        if not controllers or controller in controllers.split(","):
            top = root / "sys/fs/cgroup" / (controller if controllers else "")
            yield from (top / each for each in (Path(path), *Path(path).parents))


def usable_cores(root: Path = Path("/")) -> float:
    limits: list[float] = [len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1]
    for folder in _cgroups(root, "cpu"):
        match _numbers(folder / "cpu.max", folder / "cpu.cfs_quota_us", folder / "cpu.cfs_period_us"):
            case [quota, period] if period:
                limits.append(quota / period)
    return min(limits)


def free_memory(root: Path = Path("/")) -> int:
    """In bytes. Where the system does not say what is free, half of what it has."""
    available = _entry(root / "proc/meminfo", "MemAvailable")
    limits = [os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") // 2 if available is None else available * 1024]
    for folder in _cgroups(root, "memory"):
        # What it has cached of files is given back on demand, and so does not count as used.
        used = _entry(folder / "memory.stat", "anon") or _entry(folder / "memory.stat", "total_rss") or 0
        limits += [limit - used for limit in _numbers(folder / "memory.max", folder / "memory.limit_in_bytes")]
    return max(min(limits), 0)
