"""The words with which known issues are written."""

import pytest

from placecheck.judge import symptoms, traits
from placecheck.model.issues import words_of
from placecheck.model.registry import all_systems


@pytest.mark.parametrize("system", all_systems(), ids=lambda system: system.name)
def test_no_word_of_a_system_hides_a_shared_one(system):
    assert not system.traits.keys() & words_of(traits).keys()
    assert not system.symptoms.keys() & words_of(symptoms).keys()
