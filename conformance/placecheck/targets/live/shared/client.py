"""A client that reaches only one tenant's objects, under the names that the scenario gave them."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from placecheck.errors import TargetError
from placecheck.kube.objects import Obj, dig
from placecheck.kube.shapes import Schema
from placecheck.targets.live.client import Client, HttpError
from placecheck.targets.live.shared.guard import FIELD_MANAGER
from placecheck.targets.live.shared.tenant import RUN, Tenant

_PATH = re.compile(
    r"(?P<root>/api/[^/]+|/apis/[^/]+/[^/]+)(?:/namespaces/(?P<namespace>[^/]+)(?=/))?"
    r"/(?P<plural>[^/?]+)(?:/(?P<name>[^/?]+))?(?P<rest>/[^?]+)?(?:\?(?P<query>.*))?"
)
_DENIAL = re.compile(r"""admission webhook "([^"]+)" denied|ValidatingAdmissionPolicy '|violates PodSecurity""")


class TenantClient:
    def __init__(self, client: Client, tenant: Tenant, schemas: Mapping[str, Schema], webhooks: str) -> None:
        """`webhooks` matches the names of those whose denial is an answer, and no obstacle."""
        self._client, self._tenant, self._webhooks = client, tenant, webhooks
        self._schemas = {schema.plural: schema for schema in schemas.values()}

    def _route(self, method: str, path: str) -> tuple[Schema, str]:
        parts, tenant = _PATH.fullmatch(path), self._tenant
        assert parts is not None
        schema, name = self._schemas[parts["plural"]], parts["name"]
        query = [parts["query"]] if parts["query"] else []
        # What the system or an operator makes has no label, except for pods, which get it from their template.
        if method == "GET" and not name and (not schema.namespaced or schema.kind == "Pod"):
            query.append(f"labelSelector={RUN}%3D{tenant.run}")
        if method in ("POST", "PATCH"):
            query.append(f"fieldManager={FIELD_MANAGER}")
        namespace = f"/namespaces/{tenant.named(parts['namespace'])}" if parts["namespace"] else ""
        own = f"/{tenant.named(name) if self._tenant.renames(schema) else name}" if name else ""
        return schema, f"{parts['root']}{namespace}/{schema.plural}{own}{parts['rest'] or ''}?{'&'.join(query)}"

    def request(self, method: str, path: str, body: Obj | None = None) -> Obj:
        tenant, (schema, path) = self._tenant, self._route(method, path)
        try:
            if body is not None and method != "DELETE":
                body = self._outgoing(method, path, schema, body)
            answer = self._client.request(method, path, body)
            if method == "POST" and body is not None:
                answer = self._completed(path, body, answer)
        except HttpError as error:
            denial = _DENIAL.search(str(error))
            if denial and not re.fullmatch(self._webhooks, denial[1] or ""):
                raise TargetError(f"a policy of the cluster refuses a {schema.kind}: {error}") from None
            raise HttpError(error.status, tenant.plain(str(error))) from None
        if "items" in answer:
            answer["items"] = [each for each in answer["items"] if tenant.owns({"kind": schema.kind, **each})]
        plain: Obj = tenant.plain(answer)
        return plain

    def _outgoing(self, method: str, path: str, schema: Schema, body: Obj) -> Obj:
        if method == "POST":
            return self._tenant.new(body, renamed=self._tenant.renames(schema))
        if "kind" not in body:
            return self._tenant.patch(schema.kind, body)
        current = self._tenant.plain(self._client.request("GET", path.partition("?")[0]))
        return self._tenant.replacing(current, body, renamed=self._tenant.renames(schema))

    def _completed(self, path: str, sent: Obj, created: Obj) -> Obj:
        """Do at once what a controller would do to a new object a little later."""
        name, (collection, _, query) = created["metadata"]["name"], path.partition("?")
        if sent["kind"] == "Namespace":
            account = {"metadata": {"name": "default", "labels": {RUN: self._tenant.run}}}
            with suppress(HttpError):
                self._client.request("POST", f"{collection}/{name}/serviceaccounts", account)
        elif sent["kind"] == "Node" and len(dig(created, "spec", "taints")) > len(sent["spec"]["taints"]):
            lifted = {"spec": {"taints": sent["spec"]["taints"]}}
            return self._client.request("PATCH", f"{collection}/{name}?{query}", lifted)
        return created

    def stream(self, path: str) -> Iterator[Any]:
        return self._own_events(self._client.stream(self._route("GET", path)[1]))

    def _own_events(self, events: Iterator[Any]) -> Iterator[Any]:
        for event in events:
            if event.get("type") not in ("ADDED", "MODIFIED", "DELETED"):
                yield event
            elif self._tenant.owns(event["object"]):
                yield self._tenant.plain(event)
