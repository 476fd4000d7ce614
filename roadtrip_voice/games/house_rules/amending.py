""" "Make it five", said of a rule that is open to objections."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from roadtrip_voice.games.core.events import Heard
from roadtrip_voice.games.core.reading import resolver
from roadtrip_voice.games.core.step import Refusal, Step
from roadtrip_voice.games.house_rules.wording.composing import Clause
from roadtrip_voice.games.house_rules.wording.mechanisms import Rule
from roadtrip_voice.games.table.notes import keywords
from roadtrip_voice.games.table.reading.phrases import figured
from roadtrip_voice.language.grammar import Meaning
from roadtrip_voice.text.inflection import one_or_many, same_thing
from roadtrip_voice.text.numbers import number, numbers_in
from roadtrip_voice.understanding.reading import Reading

DIE, EVERY = "d", "every"
_PROPOSES = re.compile(
    r"\b(?:make (?:it|that)|(?:how|what) about|chang\w+|amend\w*|(?:should|ought to) be(?= worth| every"
    r"| an? d| \d)|use|could (?:it )?be"
    r"|meant?|instead"
    r"|(?:let's|we|i'd) (?:say|do|have|go|prefer)|bump|raise|lower|drop|rather|better|fairer|^no"
    r"(?= \d)|why not"
    r"|only if)\b"
)
_THE_OLD_ONE = re.compile(
    r"\b(?:(?<!why )not|instead of|rather than|from|^only) (?:an? )?d?\d+|\b\w+(?: points?)?(?:'s| is| are) "
    r"(?:\w+ )?too \w+"
)
_BESIDE_A_NUMBER = keywords(
    "nah wait sorry actually like think worth first please maybe go hang amendment propose want"
)
_REWORDINGS = (
    re.compile(
        r"(?:make it|how about|let's (?:say|do|have)|can it be) (?P<new>.+?) (?:instead of|rather than"
        r"|not) (?P<old>.+)"
    ),
    re.compile(r"(?:change|swap|replace) (?!it |that )(?P<old>.+?) (?:to|for|with) (?P<new>.+)"),
)
_AMOUNT = re.compile(
    r"(?P<all>(?P<die>\bd)?(?P<amount>\d+)(?: (?!instead|please|then|is|would)(?P<unit>[a-z]+))?)\D*$"
)
_ONE_OR_A_DIE = re.compile(r"\ban?\b(?= \w)|(?<=\b[dD])\d+", re.IGNORECASE)
_COUNTED = ("point", "token", "life", "minute", "second", "hour", "coin", "star", "strike")


def amendment_in(text: str) -> Meaning | None:
    """One new number, with no other words than those of proposing it; or one word for another."""
    said = figured(text)
    words = _THE_OLD_ONE.sub("", said)
    if _PROPOSES.search(said) and len(re.findall(r"\d+", words)) == 1 and (found := _AMOUNT.search(words)):
        others = keywords(_PROPOSES.sub("", words.replace(found["all"], ""))) - _BESIDE_A_NUMBER
        return None if others else _amendment(found)
    for found in filter(None, (each.search(said) for each in _REWORDINGS)):
        if not re.search(r"\d", found[0]):
            return Meaning("Amend", {end: re.sub("^(?:an?|the) ", "", found[end]) for end in ("new", "old")})
    return None


def _amendment(found: re.Match[str]) -> Meaning:
    unit = found["die"] or found["unit"] or (EVERY if f"{EVERY} {found['amount']}" in found.string else "")
    return Meaning("Amend", {"amount": int(found["amount"])} | ({"unit": unit} if unit else {}))


@partial(resolver, order=-1)  # before a mend is taken for one of the last move
def with_its_unit(step: Step, reading: Reading) -> Reading:
    """The classifier finds only the number, and "twenty minutes" must not become twenty gold."""
    intents = [each.intent for each in reading.meanings]
    is_open = step.question is not None and "Amend" in step.question.answers
    if is_open and intents in (["Amend"], ["Mend"]) and (amendment := amendment_in(reading.line.text)):
        return replace(reading, meanings=(amendment,), missing="", is_answer=True)
    found = _AMOUNT.search(figured(reading.line.text)) if intents == ["Amend"] else None
    return replace(reading, meanings=(_amendment(found),), missing="") if found else reading


def amended(text: str, heard: Heard, meaning: Callable[[str], tuple[Clause, ...]]) -> str:
    """Of several numbers, it changes the one with the same unit, or else the first among the effects."""
    if "old" in heard.slots:
        old = "|".join(re.escape(said) for said in one_or_many(heard.slots["old"]))
        text, count = re.subn(rf"(?i)\b(?:{old})\b", heard.slots["new"], text)
        if not count:
            raise Refusal(f"The rule doesn't say {heard.slots['old']}")
        return text
    amount, unit, was = heard.slots["amount"], heard.slots.get("unit"), meaning(text)
    places = list(_places(text))
    fitting = [each for each in places if unit and same_thing(each[2], unit)]
    fitting += [each for each in places if unit == EVERY and text[: each[0]].lower().endswith(f"{EVERY} ")]
    if unit and not fitting and re.fullmatch(r"(?:second|minute|hour|mile)s?", unit):
        raise Refusal(f"The rule has no {unit} in it")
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
        after = re.match(r" ([a-z]{2,})", text[end:].lower())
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
