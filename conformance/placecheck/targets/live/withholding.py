"""Keeping what a manifest tells its programs inside this process.

Environment values, commands and arguments bear on no placement, and often hold credentials. They are replaced before an
object is sent to an API server, so that no object, event, log or refusal can repeat them.
"""

import json
from contextlib import suppress
from dataclasses import replace
from typing import Any

from placecheck.model.steps import Action, Apply, Edit, Refused, Submit

_WORDS = ("command", "args")
# Lists of names and values.
_PAIRS = ("env", "httpHeaders")
# What holds those fields. Anywhere else, a lone text of such a name is a label or the like, as in `env: prod`.
_PROGRAMS = ("containers", "initContainers", "ephemeralContainers", "trainer", "exec", "dataset", "model")
# KubeRay's: a command line, documents in YAML that hold variables and arguments, and what opens its Redis.
_RAY_TEXTS = ("entrypoint", "redisAddress", "redis-password", "redis-username")
_RAY_DOCUMENTS = ("runtimeEnvYAML", "serveConfigV2")
_RAY_PAIRS = ("redisPassword", "redisUsername")
# In annotations in which kubectl, kapp, Rancher and others keep a copy of the whole manifest, some of them packed.
_COPIES = ("last-applied", "kapp.k14s.io/original", "cattle.io/applied")


class Withholder:
    """For one scenario. Only equal values get the same placeholder, as a system may compare templates.

    A placeholder is a running number. A hash would give away any value that can be guessed.
    """

    def __init__(self) -> None:
        self._placeholders: dict[str, str] = {}

    def __call__(self, action: Action) -> Action:
        """The action, with its manifests as they may be sent."""
        if isinstance(action, Refused):
            return Refused(self(action.update))
        if isinstance(action, Edit):
            return replace(action, patch=self._searched(action.patch, ""))
        if not isinstance(action, Apply | Submit):
            return action
        return replace(action, objects=tuple(self._searched(obj, "") for obj in action.objects))

    def _searched(self, value: Any, name: str) -> Any:
        """The value of the field `name`, without what is to be withheld at any depth. Untouched parts are shared."""
        found: Any = value
        if isinstance(value, list):
            found = [self._searched(each, name) for each in value]
        elif isinstance(value, dict):
            found = {field: self._field(name, field, inner) for field, inner in value.items()}
        return value if found == value else found

    def _field(self, holder: str, name: str, value: Any) -> Any:
        if holder == "annotations" and isinstance(value, str):
            return self._annotation(name, value)
        if holder in ("spec", "rayStartParams", "gcsFaultToleranceOptions") and isinstance(value, str) and value:
            if name in _RAY_DOCUMENTS:
                return f"# {self._replaced(value)}"
            return self._replaced(value) if name in _RAY_TEXTS else value
        if name in _RAY_PAIRS:
            return self._pair(value)
        if holder not in _PROGRAMS and not isinstance(value, list | dict):
            return value
        if name in _PAIRS and isinstance(value, list):
            return [self._pair(each) for each in value]
        if name in _WORDS or name in _PAIRS:
            return self._replaced(value)
        return self._searched(value, name)

    def _pair(self, pair: Any) -> Any:
        """A variable keeps its name, and its reference to a Secret or a field."""
        if not isinstance(pair, dict):
            return self._replaced(pair)
        return {field: each if field in ("name", "valueFrom") else self._replaced(each) for field, each in pair.items()}

    def _annotation(self, name: str, text: str) -> Any:
        if any(mark in name for mark in _COPIES):
            return self._replaced(text)
        with suppress(ValueError, RecursionError):
            held = json.loads(text)
            if (sendable := self._searched(held, "")) is not held:
                return json.dumps(sendable)
        return text

    def _replaced(self, value: Any) -> Any:
        """Something of the same form and types, so that what the API server would refuse is still refused."""
        if isinstance(value, list):
            return [self._replaced(each) for each in value]
        if isinstance(value, dict):
            return {field: self._replaced(each) for field, each in value.items()}
        if isinstance(value, str) and value:
            return self._placeholders.setdefault(value, f"withheld-{len(self._placeholders) + 1}")
        return value and type(value)()
