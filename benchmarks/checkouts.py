"""Running the placecheck of a given checkout, with the interpreter and the dependencies that are installed here."""

import os
import sys
import tomllib
from pathlib import Path
from tempfile import TemporaryDirectory


class Checkout:
    """A source tree of placecheck. Its packages and entry points hide those of the installed one."""

    def __init__(self, root: Path) -> None:
        self.root = root.resolve()
        settings = tomllib.loads((self.root / "pyproject.toml").read_text())
        packages = settings["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]
        self._metadata = TemporaryDirectory(prefix="placecheck-checkout-")
        _write_metadata(Path(self._metadata.name), settings["project"])
        self.sources = [str((self.root / package).parent) for package in packages]

    def python(self, *arguments: str) -> list[str]:
        """The command line of a Python that imports this checkout. So do the processes that it starts."""
        path = os.pathsep.join([self._metadata.name, *self.sources])
        return ["env", f"PYTHONPATH={path}", sys.executable, *arguments]

    def placecheck(self, *arguments: str) -> list[str]:
        """The command line of this checkout's `placecheck`."""
        return self.python("-m", "placecheck", *arguments)


def _write_metadata(folder: Path, project: dict) -> None:
    """What installing the project would leave for `importlib.metadata`."""
    info = folder / f"{project['name']}-{project['version']}.dist-info"
    info.mkdir()
    (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {project['name']}\nVersion: {project['version']}\n")
    lines = []
    for group, entries in project["entry-points"].items():
        lines += [f"[{group}]", *(f"{name} = {value}" for name, value in entries.items())]
    (info / "entry_points.txt").write_text("\n".join(lines) + "\n")


THIS = Checkout(Path(__file__).parents[1])
