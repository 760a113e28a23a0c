"""Access to a cluster by a kubeconfig.

The `kubernetes` client reads the files, runs credential plugins, and sets up TLS and proxies. This module adds only
what kubectl does and that client does not.
See https://kubernetes.io/docs/reference/config-api/kubeconfig.v1/
"""

import ipaddress
import math
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import quote, urlsplit

import urllib3
from pydantic import TypeAdapter

from placecheck.errors import InputError, TargetError, unknown
from placecheck.kube.objects import Obj

# Each watch holds a connection.
_CONNECTIONS = 64
# The ways to get a credential from another program.
_PLUGINS = ("exec", "auth-provider")
_NAMES = TypeAdapter(list[str])


@dataclass(frozen=True, repr=False)
class Access:
    """What a request needs, for as long as one credential lasts."""

    server: str
    pool: urllib3.PoolManager
    headers: urllib3.HTTPHeaderDict
    # In seconds since the epoch.
    expires_at: float


def _is_loopback(url: str) -> bool:
    host = urlsplit(url).hostname or ""
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _choose_proxy(configuration: Any, stated: str | None) -> None:
    """A `proxy-url` always applies. The environment's proxy does not to loopback, nor to what NO_PROXY names."""
    if stated:
        configuration.no_proxy = None
    elif _is_loopback(configuration.host):
        configuration.proxy = None
    if configuration.proxy:
        # To kubectl, socks5 lets the proxy look up the server's name. urllib3 calls that socks5h.
        configuration.proxy = configuration.proxy.replace("socks5://", "socks5h://", 1)


def _impersonation(user: Obj) -> list[tuple[str, str]]:
    """See https://kubernetes.io/docs/reference/access-authn-authz/authentication/#user-impersonation"""
    headers = [("Impersonate-User", user.get("as")), ("Impersonate-Uid", user.get("as-uid"))]
    headers += [("Impersonate-Group", group) for group in _NAMES.validate_python(user.get("as-groups") or [])]
    for name, values in (user.get("as-user-extra") or {}).items():
        headers += [(f"Impersonate-Extra-{quote(name, safe='')}", value) for value in _NAMES.validate_python(values)]
    return [(name, str(value)) for name, value in headers if value]


class Kubeconfig:
    """One context of a kubeconfig. The files are read once, so that a run never moves to another cluster."""

    def __init__(self, path: Path | None, context: str | None) -> None:
        # Importing the client takes longer than all of pytest, so only a live run pays for it.
        from kubernetes.config.kube_config import KubeConfigMerger

        if path and not path.is_file():
            raise InputError(f"{path}: no such file")
        self._files = str(path or os.environ.get("KUBECONFIG") or Path.home() / ".kube" / "config")
        try:
            self._content = KubeConfigMerger(self._files).config
            contexts = [each["name"] for each in self._content["contexts"]]
            self._context = context or self._content["current-context"]
        except Exception as error:
            raise self._unusable(error) from None
        if self._context not in contexts:
            raise InputError(f"{self._files}: {unknown('context', self._context, contexts)}")

    def _unusable(self, error: Exception) -> InputError:
        """The error may quote the file, and with it a credential, so only its type or line is told."""
        mark = getattr(error, "problem_mark", None)
        cause = f"no valid YAML at line {mark.line + 1}" if mark else type(error).__name__
        return InputError(f"{self._files}: not a usable kubeconfig ({cause}); does kubectl accept it?")

    def _user(self) -> Obj:
        name = self._content["contexts"].get_with_name(self._context)["context"].safe_get("user")
        entry = self._content["users"].get_with_name(name, safe=True)
        user: Obj = (entry and entry.safe_get("user")) or {}
        return user

    def access(self) -> Access:
        """Gets a credential, for which a plugin may run."""
        from kubernetes.client import ApiClient, Configuration
        from kubernetes.config.kube_config import KubeConfigLoader

        configuration = Configuration()
        configuration.connection_pool_maxsize = _CONNECTIONS
        try:
            loader = KubeConfigLoader(self._content, self._context, config_base_path=None)
            loader.load_and_set(configuration)
            _choose_proxy(configuration, getattr(loader, "proxy", None))
            pool = ApiClient(configuration).rest_client.pool_manager
            user = self._user()
            headers = urllib3.HTTPHeaderDict(_impersonation(user))
        except Exception as error:
            raise self._unusable(error) from None
        # The hook would run the plugin again for each request in the last five minutes of a token.
        configuration.refresh_api_key_hook = None
        credentials = {each["key"]: each["value"] for each in configuration.auth_settings().values()}
        # The client only logs that a plugin has failed, and would go on as nobody.
        if not credentials and not configuration.cert_file and (plugin := next(filter(user.get, _PLUGINS), None)):
            raise TargetError(f"the {plugin} plugin of the context {self._context} gave no credential; log in again")
        headers.update(credentials)
        expiry = getattr(loader, "expiry", None)
        return Access(configuration.host, pool, headers, expiry.timestamp() if expiry else math.inf)
