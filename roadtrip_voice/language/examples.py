"""Plain sentences made from the templates: examples for help and the reference, and a meaning said back."""

import functools
from collections.abc import Mapping
from typing import Any

from hassil import TextSlotList, parse_sentence
from hassil.expression import Alternative, Expression, Group, ListReference, RuleReference, TextChunk

from roadtrip_voice.language import templates
from roadtrip_voice.language.vocabulary import ME
from roadtrip_voice.text.inflection import one_or_many
from roadtrip_voice.text.words import number

_STAND_INS = {
    **dict.fromkeys(("player", "name", "subject"), "{player}"),
    "owner": "my",
    "owner:host": "{player}'s",
    "player_is": "{player} is",
    "mood": "spooky",
    "counter": "gold",
    "thing": "cow",
    "deed": "swore",
    "event": "we go underground",
    "option": "second one",
    "points": "two",
    "count": "three",
    "words:terms": "with the oak, to make me tall if I water it",
    "rule_number": "two",
    "words:name": "Max",
    "words:about": "the goose",
    "words:options": "left or right",
    "words:text": "no singing",
    "words:title": "Moon River",
    "words:idea": "a rubber chicken",
    "words:change": "dinosaur a shark",
    "words:deed": "climb the tower",
    "words:topic": "animals",
    "count:age": "six",
    "words:thing": "eggs",
}
_TURNED = {
    **{"i": "you", "me": "you", "us": "you", "we": "you", "my": "your", "our": "your", "myself": "yourself"},
    **{
        "i'm": "you're",
        "i'll": "you'll",
        "i've": "you've",
        "we're": "you're",
        "we've": "you've",
        "am": "are",
    },
    **{"you": "I", "you're": "I'm", "your": "my", "yourself": "myself"},
}
_CAPITALS = {"i": "I", "i'm": "I'm", "i'll": "I'll", "i've": "I've", "b": "B"}


def example(template: str) -> str:
    """Takes every first choice and leaves out the options. `{player}` stands for a name."""
    return " ".join(_first(parse_sentence(template).expression).split())


def _first(expression: Expression) -> str:
    shared = templates.built_in().shared
    match expression:
        case TextChunk():
            return expression.text
        case Alternative():
            return "" if expression.is_optional else _first(expression.items[0])
        case Group():
            return "".join(map(_first, expression.items))
        case RuleReference():
            return _first(shared.expansion_rules[expression.rule_name].expression)
    assert isinstance(expression, ListReference)
    if isinstance(values := shared.slot_lists.get(expression.list_name), TextSlotList):
        return _first(values.values[0].text_in)
    return (
        _STAND_INS.get(f"{expression.list_name}:{expression.slot_name}") or _STAND_INS[expression.list_name]
    )


@functools.cache
def command_examples() -> Mapping[str, str]:
    """By intent, with the game added for those that name one: "Start b-movie"."""
    examples: dict[str, str] = {}
    for block in templates.built_in().blocks:
        if not block.is_answer:
            key = f"{block.intent} {block.data.slots.get('game', '')}".strip()
            examples.setdefault(key, example(block.data.sentence_texts[0]))
    return examples


def said_back(intent: str, slots: Mapping[str, Any], game: str | None, *, turned: bool = True) -> str:
    """A command as it is read aloud. When `turned`, the speaker's "I" and "me" become "you"."""
    defaults = templates.built_in().defaults.get(intent, {})
    slots = {slot: value for slot, value in slots.items() if defaults.get(slot) != value}
    kept = {slot: f"{{{slot}}}" for slot, value in slots.items() if _is_free(intent, slot)}
    words = plain_sentence(intent, {**slots, **kept}, game).replace("{player}", "someone").split()
    spoken = " ".join(
        (_TURNED if turned else {}).get(word.lower(), _CAPITALS.get(word, word)) for word in words
    )
    for slot, mark in kept.items():
        spoken = spoken.replace(mark, str(slots[slot]))
    return spoken


def _is_free(intent: str, slot: str) -> bool:
    blocks = (block for block in templates.built_in().blocks if block.intent == intent)
    return any(f"{{{templates.WILDCARD}:{slot}}}" in text for b in blocks for text in b.data.sentence_texts)


def plain_sentence(intent: str, slots: Mapping[str, Any], game: str | None = None) -> str:
    """The first command of the templates that means this, or else the one that says most of it.

    A sentence for every game comes before one for `game`, and that before one for another game.
    """
    found: list[tuple[int, str]] = []
    for block in sorted(templates.built_in().blocks, key=lambda each: (bool(each.game), each.game != game)):
        fixed = block.data.slots
        if block.intent == intent and not block.is_answer and fixed.items() <= slots.items():
            for text in block.data.sentence_texts:
                said = _saying(parse_sentence(text).expression, slots)
                found += [(len(used | fixed.keys()), " ".join(words.split())) for used, words in said.items()]
    return max(found, key=lambda each: each[0], default=(0, command_examples().get(intent, "")))[1]


def _saying(expression: Expression, slots: Mapping[str, Any]) -> dict[frozenset[str], str]:
    """The first wording for each set of slots that the expression can say."""
    found: dict[frozenset[str], str] = {}
    match expression:
        case TextChunk():
            return {frozenset(): expression.text}
        case RuleReference():
            return _saying(
                templates.built_in().shared.expansion_rules[expression.rule_name].expression, slots
            )
        case ListReference():
            words = _value(expression.list_name, slots.get(expression.slot_name))
            if words and expression.list_name == "thing":
                words = (max if slots.get("count", 1) > 1 else min)(one_or_many(words), key=len)
            return {frozenset([expression.slot_name]): words} if words else {}
        case Alternative():
            for item in expression.items:
                found = _saying(item, slots) | found
            return found | ({frozenset(): ""} if expression.is_optional else {})
    assert isinstance(expression, Group)
    found = {frozenset(): ""}
    for item in expression.items:
        found = {a | b: start + end for a, start in found.items() for b, end in _saying(item, slots).items()}
    return found


def _value(list_name: str, value: Any) -> str | None:
    if value is None:
        return None
    if isinstance(values := templates.built_in().shared.slot_lists.get(list_name), TextSlotList):
        return next((_first(each.text_in) for each in values.values if each.value_out == value), None)
    if value == ME:
        return {"player": "me", "subject": "I", "owner": "my", "player_is": "I'm"}.get(list_name)
    ending = {"owner": "'s", "player_is": " is"}.get(list_name, "")
    return number(value) if isinstance(value, int) else f"{value}{ending}"
