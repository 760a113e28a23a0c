"""Creating or reusing a kind cluster through pytest-kind, and deleting it only if it was created here."""

import json
import os
import secrets
import shutil
import subprocess
import sys
import tempfile
from contextlib import chdir, suppress
from importlib.util import find_spec
from pathlib import Path

from placecheck.errors import TargetError
from placecheck.model.options import KindOptions

_PATIENCE = 900


def _run(*command: str | Path) -> str:
    words = " ".join([Path(command[0]).name, *map(str, command[1:3])])
    try:
        done = subprocess.run(command, capture_output=True, text=True, stdin=subprocess.DEVNULL, timeout=_PATIENCE)
    except (OSError, subprocess.TimeoutExpired) as error:
        raise TargetError(f"`{words}` failed: {error}") from None
    if done.returncode:
        raise TargetError(f"`{words}` failed: {done.stderr.strip()[-2000:]}")
    return done.stdout


def _program(name: str) -> Path:
    """pytest-kind would download an old release of its own."""
    if (found := shutil.which(name)) is None:
        raise TargetError(f"the kind target needs `{name}` on PATH; install it, or use --target local")
    return Path(found).absolute()


def _uses_podman() -> bool:
    """kind takes the engine that this variable names, or else Docker if it is there. `docker` may be Podman's alias."""
    if named := os.environ.get("KIND_EXPERIMENTAL_PROVIDER"):
        return named == "podman"
    with suppress(TargetError):
        if _run("docker", "-v").startswith("Docker version"):
            return False
    return shutil.which("podman") is not None


def _name_in_podman(image: str) -> str:
    """Podman keeps an image that it has built under `localhost/`, where a kubelet would not look for the short name."""
    try:
        names: list[str] = json.loads(_run("podman", "image", "inspect", "--format={{json .RepoTags}}", image)) or []
    except (TargetError, ValueError) as error:
        raise TargetError(f"Podman does not have the image {image}; build or pull it first ({error})") from None
    return next((name for name in names if f"/{name}".endswith((f"/{image}", f"/{image}:latest"))), image)


class KindCluster:
    def __init__(self, options: KindOptions) -> None:
        self._kind, self._kubectl = _program("kind"), _program("kubectl")
        if find_spec("pytest_kind") is None:
            raise TargetError("the kind target needs pytest-kind: install placecheck with its extra, `.[kind]`")
        from pytest_kind.cluster import KindCluster as Cluster

        self._options, self._created, self._on_podman = options, False, _uses_podman()
        self.name = options.cluster or f"placecheck-{secrets.token_hex(3)}"
        self._scratch = tempfile.TemporaryDirectory(prefix="placecheck-", ignore_cleanup_errors=True)
        self.directory = Path(self._scratch.name)
        self.kubeconfig = self.directory / "kubeconfig"
        # pytest-kind makes a folder wherever it is started.
        with chdir(self.directory):
            self._cluster = Cluster(self.name, self.kubeconfig, options.node_image, self._kind, self._kubectl)

    def start(self) -> None:
        try:
            clusters = _run(self._kind, "get", "clusters").splitlines()
        except TargetError as error:
            raise TargetError(
                "the kind target needs a running container engine: install and start Docker or Podman, "
                f"or use --target local, which needs none ({error})"
            ) from None
        if self.name in clusters:
            _run(self._kind, "export", "kubeconfig", f"--name={self.name}", f"--kubeconfig={self.kubeconfig}")
            return
        # A name that the user chose may be taken by somebody else meanwhile, which only success rules out.
        self._created = self._options.cluster is None
        try:
            self._cluster.create(self._options.config)
        except Exception as error:
            raise TargetError(f"kind could not create the cluster {self.name}; its output says why ({error})") from None
        self._created = True

    def full_name(self, image: str) -> str:
        """The name under which the nodes will have the image."""
        return _name_in_podman(image) if self._on_podman else image

    def load(self, image: str) -> None:
        if self._on_podman:
            # `kind load docker-image` calls `docker`, whichever engine runs the cluster.
            archive = self.directory / "image.tar"
            _run("podman", "save", f"--output={archive}", image)
            _run(self._kind, "load", "image-archive", f"--name={self.name}", archive)
            archive.unlink()
            return
        try:
            self._cluster.load_docker_image(image)
        except subprocess.CalledProcessError:
            raise TargetError(f"kind could not load the image {image}; build or pull it first") from None

    def kubectl(self, *arguments: str | Path) -> str:
        return _run(self._kubectl, *arguments, f"--kubeconfig={self.kubeconfig}", f"--cache-dir={self.directory}")

    @property
    def stays(self) -> bool:
        return self._options.keep or not self._created

    def stop(self) -> None:
        try:
            if self._created and self._options.keep:
                print(
                    f"\nplacecheck: kept the cluster; reach it with `kind export kubeconfig --name {self.name}`, "
                    f"and remove it with `kind delete cluster --name {self.name}`",
                    file=sys.stderr,
                )
            elif self._created:
                _run(self._kind, "delete", "cluster", f"--name={self.name}", f"--kubeconfig={self.kubeconfig}")
        finally:
            self._created = False
            self._scratch.cleanup()
