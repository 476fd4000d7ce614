import pytest

from roadtrip_voice.text.inflection import stem
from roadtrip_voice.text.lexicon import is_hesitation
from roadtrip_voice.text.likeness import sounds_like, sounds_same


@pytest.mark.parametrize("forms", ["goose geese goose's", "dance dances danced dancing", "pony ponies"])
def test_nouns_and_verbs_share_one_stemmer(forms):
    assert len(set(map(stem, forms.split()))) == 1


def test_a_hesitation_may_be_drawn_out():
    assert [word for word in ["um", "ummm", "erm", "hmm", "hum", "her"] if not is_hesitation(word)] == [
        "hum",
        "her",
    ]


def test_names_are_compared_by_sound_and_not_by_spelling():
    assert sounds_same("Sean", "Shaun") and sounds_same("Stephen", "Steven")
    assert not sounds_like("Kai", "cow")


def test_names_in_another_script_are_not_all_alike():
    assert not sounds_like("李", "王")
