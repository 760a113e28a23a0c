"""Wrong answers that only this system gives."""

from placecheck.model.symptoms import Symptom

AUTOSCALER_SYMPTOMS: dict[str, Symptom] = {}
