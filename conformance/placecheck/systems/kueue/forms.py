"""For the JSON Schema: the forms of the fields that Kueue's dialect takes as they come, and reads later."""

from typing import Literal

from placecheck.authoring.forms import Step, section_of
from placecheck.model.fields import Name, Quantities
from placecheck.model.protocols import Forms
from placecheck.systems.kueue.dialect import FlavorSection, KueueSection, QueueSection, QuotaSection
from placecheck.systems.kueue.settings import CONFIG_FIELDS

FORMS: Forms = {
    (Step, "editQueue"): dict[str, QueueSection],
    (KueueSection, "queues"): dict[Name, QueueSection] | None,
    (KueueSection, "config"): section_of("Configuration", CONFIG_FIELDS, {}),
    (FlavorSection, "topology"): list[str] | Literal[False] | None,
    **{(QuotaSection, name): Quantities | dict[str, Quantities] for name in ("quota", "borrow", "lend")},
}
