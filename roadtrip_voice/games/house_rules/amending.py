""" "Make it five", said of a rule that is open to objections."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace

from roadtrip_voice.games.core.events import Heard
from roadtrip_voice.games.core.reading import resolver
from roadtrip_voice.games.core.step import Refusal, Step
from roadtrip_voice.games.house_rules.wording.composing import Clause
from roadtrip_voice.games.house_rules.wording.mechanisms import Rule
from roadtrip_voice.games.table.reading.phrases import phrase
from roadtrip_voice.language.grammar import Meaning
from roadtrip_voice.text.inflection import one_or_many, same_thing
from roadtrip_voice.text.numbers import number, numbers_in
from roadtrip_voice.understanding.reading import Reading

DIE = "d"
_AMENDMENT = re.compile(
    r"(?:(?:no|nah|wait) )?(?:make (?:it|that)|(?:how|what) about|change (?:it|that) to|it should be)"
    r"(?: every| worth| first to)?"
    r" (?:an? )?(?P<die>d)?(?P<amount>\d+)(?: (?!instead)(?P<unit>[a-z]+))?(?: instead)?"
)
_AMOUNT = re.compile(r"(?P<die>\bd)?(?P<amount>\d+)(?: (?P<unit>[a-z]+))?\D*$")
_ONE_OR_A_DIE = re.compile(r"\ban?\b(?= \w)|(?<=\b[dD])\d+", re.IGNORECASE)
_COUNTED = ("point", "token", "life", "minute", "second", "hour", "coin", "star", "strike")


def amendment_in(text: str) -> Meaning | None:
    found = _AMENDMENT.fullmatch(phrase(text, ()).text)
    return _amendment(found) if found else None


def _amendment(found: re.Match[str]) -> Meaning:
    unit = found["die"] or found["unit"]
    return Meaning("Amend", {"amount": int(found["amount"])} | ({"unit": unit} if unit else {}))


@resolver
def with_its_unit(step: Step, reading: Reading) -> Reading:
    """The classifier finds only the number, and "twenty minutes" must not become twenty gold."""
    if [each.intent for each in reading.meanings] != ["Amend"]:
        return reading
    found = _AMOUNT.search(phrase(reading.line.text, ()).text)
    return replace(reading, meanings=(_amendment(found),), missing="") if found else reading


def amended(text: str, heard: Heard, meaning: Callable[[str], tuple[Clause, ...]]) -> str:
    """Of several numbers, it changes the one with the same unit, or else the first among the effects."""
    amount, unit, was = heard.slots["amount"], heard.slots.get("unit"), meaning(text)
    places = list(_places(text))
    fitting = [each for each in places if unit and same_thing(each[2], unit)]
    fitting = fitting or [each for each in places if (each[2] == DIE) == (unit == DIE)] or places
    wordings = [_with(text, start, end, amount) for start, end, _ in fitting]
    if not was:
        wordings = [
            each
            for each, (start, end, _) in zip(wordings, fitting, strict=True)
            if text[start:end].lower() not in ("a", "an")
        ]
        if len(wordings) == 1:
            return wordings[0]
    changed = [each for each in wordings if _kinds(meaning(each)) == _kinds(was) and meaning(each) != was]
    if not changed:
        raise Refusal("I can't see what that would change, so cancel and say the rule again")
    return min(changed, key=lambda each: _triggers(meaning(each)) != _triggers(was))


def _places(text: str) -> Iterator[tuple[int, int, str]]:
    """Where each number starts and ends, and what it counts."""
    spans = [
        *((each.start, each.end) for each in numbers_in(text)),
        *(m.span() for m in _ONE_OR_A_DIE.finditer(text)),
    ]
    for start, end in sorted(spans):
        after = re.match(r" ([a-z]+)", text[end:].lower())
        yield start, end, DIE if re.search(r"\b[dD][ -]?$", text[:start]) else after[1] if after else ""


def _with(text: str, start: int, end: int, amount: int) -> str:
    rest = text[end:]
    noun = re.match(r" ([a-z]+)", rest)
    if noun and (one := next((each for each in _COUNTED if same_thing(each, noun[1])), None)):
        rest = f" {one if amount == 1 else one_or_many(one)[1]}{rest[noun.end() :]}"
    return f"{text[:start]}{amount if text[start:end].isdigit() else number(amount)}{rest}"


def _triggers(clauses: tuple[Clause, ...]) -> list[object]:
    return [clause.trigger for clause in clauses if isinstance(clause, Rule)]


def _kinds(clauses: tuple[Clause, ...]) -> list[type]:
    return [type(each) for each in (*clauses, *_triggers(clauses))]
