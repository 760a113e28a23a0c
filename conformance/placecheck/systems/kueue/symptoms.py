"""Wrong answers that only this system gives."""

from placecheck.model.symptoms import Symptom

KUEUE_SYMPTOMS: dict[str, Symptom] = {}
