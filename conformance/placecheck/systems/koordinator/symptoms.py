"""Wrong answers that only this system gives."""

from placecheck.model.symptoms import Symptom

KOORDINATOR_SYMPTOMS: dict[str, Symptom] = {}
