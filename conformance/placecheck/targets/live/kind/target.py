"""One process provides the cluster. It and the processes that it starts then use it as the cluster target does."""

from contextlib import closing, suppress
from dataclasses import replace

from placecheck.errors import InputError, TargetError
from placecheck.model.options import Options
from placecheck.model.registry import system_named
from placecheck.targets.live.client import Client, HttpError
from placecheck.targets.live.crds import job_crds
from placecheck.targets.live.kind.cluster import KindCluster
from placecheck.targets.live.kind.install import install, manifests_of
from placecheck.targets.live.shared.deployment import Deployment
from placecheck.targets.live.shared.target import ClusterTarget


class KindTarget(ClusterTarget):
    _configures = True

    def _check(self) -> None:
        options = self._options
        self._cluster: KindCluster | None = None
        self._failure: TargetError | InputError | None = None
        self._minimal = job_crds(())
        self._real = [crd for crd in job_crds(options.job_crds) if crd not in self._minimal]
        for name, supplied in options.supplied.items():
            if not supplied.manifests:
                raise InputError(f"the kind target installs {name} from its manifests: give --{name}-manifests")
        given = (path for each in options.supplied.values() for path in each.manifests)
        if missing := next((path for path in (*given, options.kind.config) if path and not path.exists()), None):
            raise InputError(f"{missing}: no such file")

    def shared(self) -> Options:
        if self._failure:
            raise self._failure
        if self._options.provided is None:
            try:
                self._cluster = KindCluster(self._options.kind)
                self._provide(self._cluster)
            except (TargetError, InputError) as error:
                self._failure = error
                raise
            self._options = replace(self._options, provided=self._cluster.kubeconfig)
        return self._options

    def _provide(self, cluster: KindCluster) -> None:
        supplied = {
            name: replace(each, image=cluster.full_name(each.image)) if each.image else each
            for name, each in self._options.supplied.items()
        }
        objects = [obj for name, each in supplied.items() for obj in manifests_of(cluster, system_named(name), each)]
        cluster.start()
        for image in (each.image for each in supplied.values() if each.image):
            cluster.load(image)
        install(cluster, objects, self._minimal, self._real)

    def _connect(self) -> Client:
        self._client = self._client or Client(self.shared().provided)
        return self._client

    def _restore_settings(self) -> None:
        """Or whoever uses the cluster next would get the gates of the last scenario."""
        with suppress(TargetError, HttpError), closing(self._connect()) as client:
            for name, supplied in self._options.supplied.items():
                Deployment(client, name, system_named(name).packaging).configure(supplied.settings)

    def close(self) -> None:
        try:
            super().close()
            if self._cluster and self._cluster.stays and self._options.provided:
                self._restore_settings()
        finally:
            if self._cluster:
                self._cluster.stop()
                self._cluster, self._client, self._options = None, None, replace(self._options, provided=None)
