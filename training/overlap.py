"""Which lines of a benchmark the classifier was trained on, word for word."""

import re
from collections.abc import Iterable, Iterator

from roadtrip_voice.language import templates
from roadtrip_voice.language.vocabulary import Vocabulary
from roadtrip_voice.text.numbers import number
from roadtrip_voice.text.words import plain
from roadtrip_voice.understanding.reading import Line
from training import wordings

_ANY = "slot"  # stands for any name, number or mood
_COUNTS = "|".join(map(number, range(13)))
_PRONOUN = re.compile(r"\{((?:i|i'\w+|me|my|myself|her|him|his|s?he|s?he's|them|they))\}", re.IGNORECASE)
_INNERMOST = re.compile(r"\(([^()\[\]]*)\)|\[([^()\[\]]*)\]")


def trained_on(lines: Iterable[str], vocabulary: Vocabulary) -> list[str]:
    """Whatever names, numbers and moods they have."""
    shapes = {text: _shape(text, vocabulary) for text in lines}
    words = {word for shape in shapes.values() for word in shape.split()}
    trained = {
        said for section in wordings.read() for each in section.lines for said in _sayings(each, words)
    }
    return [text for text, shape in shapes.items() if shape in trained]


def _shape(text: str, vocabulary: Vocabulary) -> str:
    words = Line(text, vocabulary).words
    return " ".join(_ANY + "'s" * word.text.endswith("'s") if word.kind else word.text for word in words)


def _sayings(wording: str, words: set[str]) -> Iterator[str]:
    """Every way of saying it that keeps to these words."""
    rules = templates.built_in().shared.expansion_rules
    while (expanded := re.sub(r"<(\w+)>", lambda rule: f"({rules[rule[1]].text})", wording)) != wording:
        wording = expanded
    wording = re.sub(r"\{owner[^}]*\}", f"{_ANY}'s", _PRONOUN.sub(r"\1", wording))
    waiting = {re.sub(rf"\{{[^}}]*\}}|\b(?:{_COUNTS})\b", _ANY, wording)}
    while waiting:
        text = waiting.pop()
        if not words.issuperset(plain(re.split(r"\S*[(\[]", text)[0]).split()):
            continue
        if group := _INNERMOST.search(text):
            choices = group[1].split("|") if group[1] is not None else [*group[2].split("|"), ""]
            waiting |= {text[: group.start()] + each + text[group.end() :] for each in choices}
        else:
            yield plain(text)
