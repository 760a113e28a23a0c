"""The symptoms that only a known issue of Kueue can name."""

from placecheck.model.issues import words_of
from placecheck.systems.kueue.symptoms import answers, misreadings, replacements

KUEUE_SYMPTOMS = words_of(answers, replacements, misreadings)
