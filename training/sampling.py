"""Turns one wording into a sentence, remembering which words fill its slots."""

import functools
import random
import tomllib
import zlib
from dataclasses import replace

from hassil import RangeSlotList, parse_sentence
from hassil.expression import Alternative, Expression, Group, ListReference, RuleReference, TextChunk

from roadtrip_voice.language import decks, templates
from roadtrip_voice.language.vocabulary import GROUP, NUMBERS, PEOPLE, Vocabulary
from roadtrip_voice.music.moods import LOOSE_MEANINGS, MEANINGS
from roadtrip_voice.text.words import number, plain
from roadtrip_voice.understanding import entities
from roadtrip_voice.understanding.entities import Word
from training.wordings import VARIATIONS

# A sentence is text with each slot's words between these marks.
OPEN, CLOSE = "\u27e6", "\u27e7"
PHRASES = tomllib.loads(VARIATIONS.read_text(encoding="utf-8"))
PLAYERS = ("xan", "yolo", "zib")  # the classifier sees one name for all
_PRONOUNS = "i i'm i've i'll i'd me my mine myself her him his she he she's he's them they their".split()  # noqa: SIM905
_MOODS = [*MEANINGS, *MEANINGS.values(), *LOOSE_MEANINGS, *PHRASES["moods"].split()]
_DECKS = {
    name: [plain(card) for card in cards if len(card.split()) <= 10]
    for name, cards in decks.built_in().items()
}
_TERMS = templates.built_in().terms
_VOCABULARY = Vocabulary(
    PLAYERS,
    tuple((mood, mood) for mood in _MOODS),
    tuple((name, said, said) for name, samples in _TERMS.items() for said in samples),
)
# A car that has no rule about cows takes "cow" for an ordinary word.
_WITHOUT_TERMS = replace(_VOCABULARY, terms=())


@functools.cache
def _parsed(template: str) -> Expression:
    return parse_sentence(template).expression


def sample(template: str, dice: random.Random, free_words: list[str] | None = None) -> str:
    return " ".join(_expand(_parsed(template), dice, free_words or []).split()).replace(" '", "'")


def phrase(kind: str, dice: random.Random) -> str:
    return sample(dice.choice(PHRASES[kind]), dice)


def unmarked(sentence: str) -> str:
    return sentence.replace(OPEN, "").replace(CLOSE, "")


def _expand(part: Expression, dice: random.Random, free_words: list[str]) -> str:
    match part:
        case TextChunk():
            return part.text
        case Alternative():
            return _expand(dice.choice(part.items), dice, free_words)
        case Group():
            return "".join(_expand(item, dice, free_words) for item in part.items)
        case RuleReference():
            return _expand(
                templates.built_in().shared.expansion_rules[part.rule_name].expression, dice, free_words
            )
    assert isinstance(part, ListReference)
    if part.list_name == "someone":
        return dice.choice(PLAYERS)
    if part.list_name in _DECKS and part.list_name not in templates.built_in().shared.slot_lists:
        return dice.choice(_DECKS[part.list_name])
    return OPEN + _value(part.list_name.lower(), dice, free_words) + CLOSE


def _value(name: str, dice: random.Random, free_words: list[str]) -> str:
    if name in _PRONOUNS:
        return name
    if name in PEOPLE:
        person = dice.choices(
            [*PLAYERS, "the driver", "shotgun", "xan and zib", "?", _value(GROUP, dice, [])],
            [26, 26, 26, 4, 2, 5, 6, 5],
        )[0]
        person = dice.choice(PHRASES["strangers"].split()) if person == "?" else person
        return person + {"owner": "'s", "player_is": dice.choice(["'s", " is"])}.get(name, "")
    if name in NUMBERS:
        rare = (
            ["a couple of", "a hundred", "a million", "twenty", "half"]
            if name == "points"
            else ["eleven", "twelve"]
        )
        return (
            dice.choice(rare)
            if dice.random() < 0.1
            else number(dice.choice([*range(1, 11), 2, 2, 2, 3, 3, 5]))
        )
    if isinstance(span := templates.built_in().shared.slot_lists.get(name), RangeSlotList):
        return number(dice.randint(span.start, dice.choice([span.stop, min(span.stop, span.start + 12)])))
    values = {"mood": _MOODS, **_TERMS, templates.WILDCARD: free_words}.get(name)
    if not (values := values or list(templates.phrases(name))):
        raise SystemExit(f"A wording uses {{{name}}}, which is no list, or has no `words:` line.")
    return dice.choice(values)


def words_and_marks(sentence: str) -> tuple[list[Word], list[bool]]:
    """The words as the parser would prepare them, and which of them fill a slot."""
    inside, marked = False, []
    for character in sentence:
        if character in (OPEN, CLOSE):
            inside = character == OPEN
        else:
            marked.append(inside)
    spelt = entities.words_in(unmarked(sentence))
    words = entities.marked(spelt, _VOCABULARY)
    fills_a_slot = any(word.kind is entities.Kind.TERM and marked[word.start] for word in words)
    if not fills_a_slot and zlib.crc32(sentence.encode()) % 2:
        words = entities.marked(spelt, _WITHOUT_TERMS)
    words = entities.grouped(words)
    fillers = ("the", "a", "is")  # of "the driver", "a couple of" and "Maya is"
    marks = [any(marked[word.start : word.end]) for word in words]
    for at, word in enumerate(words):
        beside = [each for each in (at - 1, at + 1) if 0 <= each < len(words) and marks[each]]
        if word.text in fillers and any(words[i].kind or words[i].text == "driver" for i in beside):
            marks[at] &= len(beside) > 1
    return words, marks
