"""The step that only the autoscaler has."""

from dataclasses import dataclass

from placecheck.jobs.provisioning import KIND
from placecheck.kube.objects import Api, dig, holds, key_of, seconds_of, timestamp
from placecheck.model.fields import Seconds
from placecheck.model.language import words
from placecheck.model.steps import Action, OwnAction
from placecheck.scenario.scope import Scope


@dataclass(frozen=True)
class Advance(OwnAction):
    """Make the conditions of the Provisioned requests, or of the others, older. Their timers run from those."""

    seconds: float
    provisioned: bool

    def perform(self, api: Api) -> None:
        for obj in api.objects().of(KIND):
            conditions = [
                each | {"lastTransitionTime": timestamp(seconds_of(each["lastTransitionTime"]) - self.seconds)}
                for each in dig(obj, "status", "conditions", default=())
            ]
            if conditions and holds(obj, "Provisioned") == self.provisioned and not holds(obj, "Failed"):
                api.patch_status(key_of(obj), {"conditions": conditions})


def advance(seconds: Seconds, scope: Scope) -> list[Action]:
    """Dates the conditions of every ProvisioningRequest back by so many seconds."""
    # Bookings end first, so that a request which is then tried again finds their room.
    return [Advance(seconds, provisioned=True), Advance(seconds, provisioned=False)]


VERBS = words(advance)
