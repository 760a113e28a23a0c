"""Fixtures that tests of several folders share."""

import os
import shutil
from pathlib import Path

import pytest

SERVERS = ("etcd", "kube-apiserver", "kube-scheduler")


@pytest.fixture(scope="session", autouse=True)
def _no_kept_plane(tmp_path_factory):
    """No test may use a control plane that the developer keeps."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PLACECHECK_KEPT_DIR", str(tmp_path_factory.getbasetemp() / "none-kept"))
        yield


@pytest.fixture(scope="session")
def servers() -> dict[str, Path]:
    """The path of each server that the local target starts. Skips if one is missing."""
    search = os.pathsep.join(filter(None, (os.environ.get("KUBEBUILDER_ASSETS"), os.environ.get("PATH"))))
    found = {name: shutil.which(name, path=search) for name in SERVERS}
    if missing := [name for name, path in found.items() if path is None]:
        pytest.skip(f"needs {', '.join(missing)} on PATH or in KUBEBUILDER_ASSETS")
    return {name: Path(path) for name, path in found.items()}


@pytest.fixture(scope="session")
def kueue_flags(servers, pytestconfig) -> list[str]:
    """The options with which `placecheck run` judges a real Kueue. Skips if none is given."""
    given = [os.environ.get(name) for name in ("PLACECHECK_KUEUE_BIN", "PLACECHECK_KUEUE_MANIFESTS")]
    if not all(given):
        pytest.skip("needs a Kueue build: set PLACECHECK_KUEUE_BIN and PLACECHECK_KUEUE_MANIFESTS")
    binary, manifests = (str(pytestconfig.invocation_params.dir / path) for path in given)
    return ["--target", "local", "--kueue-bin", binary, "--kueue-manifests", manifests]
