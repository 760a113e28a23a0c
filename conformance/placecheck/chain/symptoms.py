"""The symptoms of both systems, as they show in Kueue's jobs."""

from dataclasses import replace
from functools import wraps

from placecheck.chain.links import gang_of
from placecheck.jobs.provisioning import KIND
from placecheck.kube.objects import key_of
from placecheck.model.symptoms import Case, Symptom
from placecheck.systems.autoscaler.symptoms import AUTOSCALER_SYMPTOMS
from placecheck.systems.kueue.symptoms import KUEUE_SYMPTOMS


def _of_requests(symptom: Symptom) -> Symptom:
    """What a symptom of the autoscaler asks of a request, it asks of the job's."""

    @wraps(symptom)
    def shows(case: Case) -> bool:
        objects = case.after.objects
        own = [key for key in map(key_of, objects.of(KIND)) if gang_of(key, objects) == case.gang.key]
        return any(symptom(replace(case, gang=replace(case.gang, key=key))) for key in own or [case.gang.key])

    return shows


CHAIN_SYMPTOMS = KUEUE_SYMPTOMS | {name: _of_requests(symptom) for name, symptom in AUTOSCALER_SYMPTOMS.items()}
