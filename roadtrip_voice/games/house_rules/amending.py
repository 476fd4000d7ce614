""" "Make it five", said of a rule that is open to objections."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from roadtrip_voice.games.core.events import Heard
from roadtrip_voice.games.core.reading import reader, resolver
from roadtrip_voice.games.core.step import Refusal, Step
from roadtrip_voice.games.house_rules.wording.composing import Clause
from roadtrip_voice.games.house_rules.wording.mechanisms import Rule
from roadtrip_voice.games.table.notes import keywords
from roadtrip_voice.games.table.reading.phrases import figured, names_of, phrase
from roadtrip_voice.language.grammar import Meaning
from roadtrip_voice.text.inflection import one_or_many, same_thing
from roadtrip_voice.text.numbers import number, numbers_in
from roadtrip_voice.understanding.reading import SURE, Line, Reading

DIE, EVERY = "d", "every"
_PROPOSES = re.compile(
    r"\b(?:make (?:it|that)|about|chang\w+|amend\w*|be|mean\w*|instead|rather|say|do|go with|prefer|use"
    r"|bump|raise"
    r"|lower|drop|better|fairer|why not|if it's|^no)\b"
)
_BESIDE_A_NUMBER = keywords("nah wait sorry actually like think worth first please maybe hang too many much")
_MOST_OTHER_WORDS = 3  # after the wake word. Without it there may be none
_UNLESS_ANOTHER_COMMAND = 0.94
_REWORDINGS = (
    re.compile(
        r"(?:.*\b(?:it|about|say|do|have|be) )?(?P<new>.+?) (?:instead of|rather than|not) (?P<old>.+)"
    ),
    re.compile(r".*\b(?:change|swap|replace) (?P<old>.+?) (?:to|for|with) (?P<new>.+)"),
)
_AMOUNT = re.compile(
    r"(?P<every>every )?(?P<minus>minus )?(?P<die>\bd)?(?P<amount>\d+)(?: (?!instead|please|then|is|would"
    r"|not)(?P<unit>[a-z]+))?"
)
_ONE_OR_A_DIE = re.compile(r"\ban?\b(?= \w)|(?<=\b[dD])\d+", re.IGNORECASE)
_COUNTED = ("point", "token", "life", "minute", "second", "hour", "coin", "star", "strike")


def _rule_in_question(step: Step) -> str:
    question = step.question
    is_open = question and "Amend" in question.answers and not step.cabin.quiet
    return " ".join(map(step.text, question.notes())) if question and is_open else ""


@reader
def amendments(step: Step, line: Line) -> Iterator[Reading]:
    """One number that the rule has not got, or a word in place of one that it has."""
    if not (rule := figured(_rule_in_question(step))):
        return
    said = phrase(line.text, names_of(line.vocabulary)).text
    amounts = _new_amounts(said, rule)
    others = keywords(_PROPOSES.sub("", _AMOUNT.sub("", said))) - _BESIDE_A_NUMBER
    is_plain = _PROPOSES.search(said) and not others and " there " not in said
    if (
        len(amounts) == 1
        and "@" not in said
        and (is_plain or (line.addressed and len(others) <= _MOST_OTHER_WORDS))
    ):
        yield Reading(
            (_amendment(amounts[0]),), SURE if is_plain else _UNLESS_ANOTHER_COMMAND, is_answer=True
        )
    for found in filter(None, (each.fullmatch(said) for each in _REWORDINGS) if not amounts else ()):
        slots = {end: re.sub("^(?:an?|the) ", "", found[end]) for end in ("new", "old")}
        if keywords(slots["old"]) and keywords(slots["old"]) <= keywords(rule) and "@" not in said:
            yield Reading((Meaning("Amend", slots),), SURE, is_answer=True)


def _new_amounts(said: str, rule: str) -> list[re.Match[str]]:
    own, said = (
        re.findall(r"\d+", rule),
        re.sub(r"\b(?:(?<!why )not|instead of|than) (?:an? )?d?\d+", "", said),
    )
    if len(own) == 1:
        said = re.sub(r"\bdouble(?= it| that)", str(2 * int(own[0])), said)
    found = list(_AMOUNT.finditer(re.sub(rf"\ban? (?={'|'.join(_COUNTED)})", "1 ", said)))
    return [each for each in found if not found[1:] or each["amount"] not in (own or ["1"])]


def _amendment(found: re.Match[str]) -> Meaning:
    unit = found["die"] or found["unit"] or (EVERY if found["every"] else "")
    amount = -int(found["amount"]) if found["minus"] else int(found["amount"])
    return Meaning("Amend", {"amount": amount} | ({"unit": unit} if unit else {}))


@partial(resolver, order=-1)  # before a mend is taken for one of the last move
def with_its_unit(step: Step, reading: Reading) -> Reading:
    """The classifier finds only the number, and "twenty minutes" must not become twenty gold."""
    is_one = [each.intent for each in reading.meanings] in (["Amend"], ["Mend"])
    rule = figured(_rule_in_question(step)) if is_one else ""
    amounts = _new_amounts(figured(reading.line.text), rule) if rule else []
    return (
        replace(reading, meanings=(_amendment(amounts[-1]),), missing="", is_answer=True)
        if amounts
        else reading
    )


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
