"""The stand-in for a garbage collector that deletes in the foreground, and so has a finalizer to take off again."""

from collections.abc import Sequence

from placecheck.kube.objects import Api, Key, Obj, RefusedError, key_of

# The API server would drop `foregroundDeletion` from an object that is then deleted in the background.
_FINALIZER = "placecheck.test/foreground-deletion"


class ForegroundCollector:
    def __init__(self, api: Api) -> None:
        self._api = api
        self._held: list[Key] = []

    def hold(self, objects: Sequence[Obj]) -> None:
        """Once these are deleted, they stay until `let_go`."""
        for obj in objects:
            self._api.patch(key_of(obj), {"metadata": {"finalizers": [_FINALIZER]}})
            self._held.append(key_of(obj))

    @property
    def holds_any(self) -> bool:
        return bool(self._held)

    def let_go(self) -> str | None:
        """The words in which a webhook refuses that, if one does."""
        held, self._held, refusal = self._held, [], None
        for key in held:
            try:
                self._api.patch(key, {"metadata": {"finalizers": None}})
            except RefusedError as error:
                refusal = f"{key} stays Terminating: {error}"
                # So that the run can go on and be cleaned up.
                self._api.patch(key, {"metadata": {"finalizers": None, "ownerReferences": None}})
        return refusal
