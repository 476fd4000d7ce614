import pytest

from roadtrip_voice.language import templates
from roadtrip_voice.language.examples import example
from roadtrip_voice.language.grammar import Grammar, Meaning, parse
from roadtrip_voice.language.vocabulary import Vocabulary
from roadtrip_voice.text.likeness import sounds_like, sounds_same

NAMES = ("Maya", "Zoë-Ann", "O'Neil", "Uncle James", "Uncle", "(a|b) {c}")
MOODS = (("spooky", "spooky"), ("scary", "spooky"))
GRAMMAR = Grammar()


def understand(text, game="bedfellows"):
    terms = (("thing", "cow", "cow"), ("thing", "cows", "cow"), ("deed", "swore", "swore"))
    terms += (("event", "we go underground", "we go underground"), ("counter", "gold", "gold"))
    return parse(text, GRAMMAR.commands(Vocabulary(NAMES, MOODS, terms, 120, game)))


def test_every_template_means_its_own_intent():
    for block in templates.built_in().blocks:
        for template in block.data.sentence_texts:
            text = example(template).replace("{player}", "Maya")
            if block.is_answer:
                meaning = parse(
                    text,
                    GRAMMAR.answers(Vocabulary(NAMES, MOODS, options=(("second one", 2),)), (block.intent,)),
                )
            else:
                meaning = understand(text, block.game)
            assert meaning and meaning.intent == block.intent, text


@pytest.mark.parametrize(
    "wordings",
    [
        [
            "point to Maya",
            "Give Maya a point, please!",
            "could you please give one point to MAYA",
            "1 point for Maya",
        ],
        ["two points to Maya", "give Maya 2 points", "Maya gets two points, thanks"],
        ["point to Zoë-Ann", "point to zoe ann", "point to Zoe\u0308-Ann"],
        ["raise O'Neil's reputation", "raise O\u2019Neil\u2019s reputation"],
        ["raise Uncle James's reputation", "raise Uncle James' reputation"],
        ["what's the score", "whats the score", "What is the score?"],
        ["play something scary", "play some spooky music please"],
        ["read house rule 121", "read house rule one hundred and twenty-one"],
        ["cow for Maya", "cows for Maya"],
    ],
)
def test_the_same_meaning_gives_the_same_intent_and_slots(wordings):
    first, *others = map(understand, wordings)
    assert first and all(other == first for other in others)


def test_a_name_is_only_text():
    assert understand("point to a b c") == Meaning("Award", {"player": "(a|b) {c}"})
    assert understand("point to a") is None


@pytest.mark.parametrize(
    ("text", "slots"),
    [
        ("play Knolls, by D. Kaufman, please", {"title": "Knolls, by D. Kaufman"}),
        ("I pick up tent pegs", {"thing": "tent pegs"}),
        ("I pick up ten pegs", {"count": 10, "thing": "pegs"}),
    ],
)
def test_free_words_are_whole_and_as_written(text, slots):
    assert understand(text).slots == slots


@pytest.mark.parametrize("text", ["", "play", "playground", "point to Bob", "a point to Maya is overdue"])
def test_near_misses_mean_nothing(text):
    assert understand(text) is None


@pytest.mark.parametrize(
    ("one", "other", "same", "alike"),
    [
        ("Jon", "John", True, True),
        ("Sophie", "Sofy", True, True),
        ("Tim", "Tom", False, True),
        ("Ben", "Ken", False, True),
        ("Dad", "Ted", False, False),
        ("Max", "Maya", False, False),
    ],
)
def test_likeness(one, other, same, alike):
    assert (sounds_same(one, other), sounds_like(one, other)) == (same, alike)
