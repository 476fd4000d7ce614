import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from roadtrip_voice.sound.clauses import clauses
from roadtrip_voice.text.saying import MOST_WAYS, as_said, ways_to_say


@pytest.mark.parametrize(
    ("written", "said"),
    [
        ("Edward VII had a dog", "Edward the seventh had a dog"),
        ("Elizabeth I was queen", "Elizabeth the first was queen"),
        ("Rocky IV", "Rocky four"),
        ("It was 1969", "It was nineteen sixty-nine"),
        ("You have 1250 points", "You have one thousand two hundred and fifty points"),
        ("the 1980s", "the nineteen eighties"),
        ("It cost $500", "It cost five hundred dollars"),
        ("It cost £2.50", "It cost two pounds fifty"),
        ("Add 3/4 of a cup", "Add three quarters of a cup"),
        ("It is -5°C", "It is minus five degrees Celsius"),
        ("at 7:05", "at seven oh five"),
        ("Well done 🎉👍🏽 Zoë", "Well done Zoë"),
        ("Playing 月亮代表我的心 by Teresa", "Playing by Teresa"),
    ],
)
def test_the_voice_makes_the_sounds_that_a_person_would(written, said):
    espeak = pytest.importorskip("piper.phonemize_espeak").EspeakPhonemizer()
    assert espeak.phonemize("en-us", " ".join(clauses(written))) == espeak.phonemize("en-us", said)


@pytest.mark.parametrize("text", ["Sorry George I can't", "Malcolm X had an X-ray.", "Am I in? I'm in."])
def test_a_letter_is_not_always_a_numeral(text):
    assert as_said(text) == text


def test_a_numeral_that_is_asked_for_is_not_given_away():
    assert as_said("What number is XIV?") == "What number is X I V?"


@pytest.mark.parametrize(
    ("written", "ways"),
    [
        ("2014", ["twenty fourteen", "two thousand and fourteen", "two thousand fourteen"]),
        ("1905", ["nineteen oh five", "nineteen hundred and five"]),
        ("-12", ["minus twelve", "negative twelve"]),
        ("0.25", ["nought point two five", "point two five", "a quarter"]),
        ("2/3", ["two thirds", "two over three"]),
        ("150", ["a hundred and fifty", "one hundred fifty"]),
        ("Louis XIV", ["louis the fourteenth", "louis fourteen"]),
        ("World War I", ["world war one", "the first world war"]),
        ("€1.20", ["one euro twenty", "a euro and twenty cents"]),
    ],
)
def test_every_usual_way_is_given(written, ways):
    assert set(ways) <= set(ways_to_say(written))


def test_a_sign_is_not_lost():
    assert not set(ways_to_say("-12")) & set(ways_to_say("12"))


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.text("0129 ,./:-$%°½IVXsmp李😀", max_size=40))
def test_no_figure_or_unreadable_character_is_left(text):
    assert as_said(text).isascii()
    assert len(ways := ways_to_say(text)) <= MOST_WAYS
    assert not any(map(str.isdigit, as_said(text) + "".join(ways)))
