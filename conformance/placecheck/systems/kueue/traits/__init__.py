"""The shapes of input that only Kueue's objects show."""

from placecheck.model.issues import words_of
from placecheck.systems.kueue.traits import elastic, flavors, history, pod_sets, requests, sharing, simulator, waiting

TRAITS = words_of(elastic, flavors, history, pod_sets, requests, sharing, simulator, waiting)
