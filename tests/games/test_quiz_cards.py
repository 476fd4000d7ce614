"""The questions that we ship."""

import itertools
from collections import Counter

import pytest
from rapidfuzz import fuzz

from roadtrip_voice.games.quiz import topics
from roadtrip_voice.games.quiz.cards import DECK, Level, check
from roadtrip_voice.games.quiz.choosing import choose
from roadtrip_voice.games.registry import DECK_READERS
from roadtrip_voice.language import decks
from roadtrip_voice.language.options import Options, spoken, without_article
from roadtrip_voice.text.phones import phones
from roadtrip_voice.text.sounds import Transcript

CARDS = decks.built_in(DECK_READERS)[DECK]
FEWEST_CHANGES, LEAST_SHARE = 1.5, 0.3  # in sounds, and as a share of the longer choice's


def choices(card):
    return [card.right, *card.wrong]


def sound_alike(one, other):
    one, other = (without_article(spoken(text)) for text in (one, other))
    changes = Transcript(one).distance([other])
    return changes < max(FEWEST_CHANGES, LEAST_SHARE * max(len(phones(one)), len(phones(other))))


def test_every_topic_has_plenty_at_every_level():
    counts = Counter((card.topics, card.levels) for card in CARDS)
    assert counts.keys() == {((topic,), (level,)) for topic in topics.OURS for level in Level}
    assert min(counts.values()) >= 24
    assert min(Counter(card.levels for card in CARDS).values()) >= 320


def test_no_question_comes_twice_even_in_other_words():
    assert [
        text for text, count in Counter(spoken(card.question) for card in CARDS).items() if count > 1
    ] == []
    answered = sorted(CARDS, key=lambda card: without_article(spoken(card.right)))
    twins = [
        (one.question, other.question)
        for _, same in itertools.groupby(answered, lambda card: without_article(spoken(card.right)))
        for one, other in itertools.combinations(same, 2)
        if fuzz.token_sort_ratio(spoken(one.question), spoken(other.question)) > 90
    ]
    assert twins == []


@pytest.mark.parametrize(
    "pair", [("Iran", "Iraq"), ("fifteen", "fifty"), ("a cat", "a bat"), ("Austria", "Australia")]
)
def test_the_measure_of_likeness_catches_what_people_mishear(pair):
    assert sound_alike(*pair)


def test_choices_sound_unlike_each_other():
    pairs = (pair for card in CARDS for pair in itertools.combinations(choices(card), 2))
    assert [pair for pair in pairs if sound_alike(*pair)] == []


def test_no_choice_sounds_like_a_pass_or_another_place():
    words = ["pass", "bee", "see", "first", "second", "third"]
    said = {without_article(spoken(choice)) for card in CARDS for choice in choices(card)}
    assert [(text, word) for text in said for word in words if Transcript(text).distance([word]) < 0.5] == []


def test_questions_are_short_and_written_as_they_are_said():
    for card in CARDS:
        check(card)
        assert len(card.choices) == 3
        assert card.question.endswith("?") and len(card.question.split()) <= 18, card
        assert not any(letter.isdigit() for text in (card.question, *choices(card)) for letter in text), card


def test_every_choice_can_be_picked_by_words_letter_and_place():
    missed = []
    for at, card in enumerate(CARDS):
        options = Options(card.question, tuple(choices(card)))
        for place, text in enumerate(options.texts, 1):
            other, ordinal = options.texts[place % 3], ("first", "second", "third")[place - 1]
            lines = (
                text,
                f"um, I think it's {text}",
                f"not {other}, {text}",
                "ABC"[place - 1],
                f"the {ordinal} one",
            )
            for line in lines if place == at % 3 + 1 else lines[:1]:
                found = choose(line, options)
                if not found or found.chance < 0.9 or found.meanings[0].slots != {"choice": place}:
                    missed.append((line, options.texts))
    assert missed == []
