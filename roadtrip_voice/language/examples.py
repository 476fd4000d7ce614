"""A plain example of each template, for spoken help and the reference page."""

import functools
from collections.abc import Mapping

from hassil import TextSlotList, parse_sentence
from hassil.expression import Alternative, Expression, Group, ListReference, RuleReference, TextChunk

from roadtrip_voice.language import templates

_STAND_INS = {
    **dict.fromkeys(("player", "name", "subject"), "{player}"),
    "owner": "my",
    "owner:host": "{player}'s",
    "player_is": "{player} is",
    "mood": "spooky",
    "thing": "cow",
    "points": "two",
    "count": "three",
    "rule_number": "two",
    "words:name": "Max",
    "words:text": "no singing",
    "words:title": "Moon River",
    "words:idea": "a rubber chicken",
    "words:thing": "eggs",
}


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
