"""Lines that propose a rule, or that speak of one by what it says: "the tavern rule"."""

import functools
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from roadtrip_voice.games.core.reading import reader, resolver
from roadtrip_voice.games.core.step import Step
from roadtrip_voice.games.house_rules import rulings
from roadtrip_voice.games.house_rules.claiming.happenings import is_a_report, key
from roadtrip_voice.games.house_rules.wording.mechanisms import Reaching, Rule, Throw
from roadtrip_voice.games.house_rules.wording.triggers import is_self_evident
from roadtrip_voice.games.table import notes
from roadtrip_voice.games.table.reading.phrases import figured, names_of, phrase
from roadtrip_voice.language.grammar import Meaning
from roadtrip_voice.language.vocabulary import ME
from roadtrip_voice.text.numbers import numbers_in
from roadtrip_voice.text.patterns import compiled
from roadtrip_voice.text.words import plain
from roadtrip_voice.understanding.reading import LIKELY, SURE, WORTH_ASKING, Line, Reading

_LIKE_A_RULE = compiled(
    r"^(?:if|when(?! you are ready| you (?:can|get a) | do)|whoever|anyone who|can we say|let's say) |\b"
    r"(?:from now on|whenever|(?:every|each"
    r"|any) time|every (?:\d|hour"
    r"|minute))"
)
_PROPOSING = compiled(
    r"(?i)(?!.*?\b(?:what|which|why|don't|no|not|is there|broke\w*|change|repeal)\b.*?\brule\b)(?:\S+ ){0,9}?"
    r"(?:rule(?: idea)?\b(?: that says| that| where| which is| saying| is| should be)?|from now on)\W+"
    r"(?P<text>\S+ \S+ .+)"
)
_ASKING = compiled(
    r"\b(?:what happens|what do (?:you|i|we) (?:get|lose|do)|how (?:does|do)|remind (?:me|us)|what's "
    r"(?:on|in) the"
    r"|what (?:was|is|are|were)|what's|enforc\w+)\b"
)
_OF_ASKING = key(
    "happens enforcing rule remind tell lose work thing table enforce run results deal someone house"
    " exactly decide"
)
_OF_RULES = compiled(r"\b(?:what happens|work|table|rule|enforc\w+)\b")
_WHAT_WE_SAID = compiled(r"(?:what did we \w+|(?:was|is) there (?:some|any)thing) (?:about|on) (.+)")
_BREAKING = compiled(r"\b(?:break|brok|violat|breach|ignor|against|disobey|busted)")


@reader
def proposals(step: Step, line: Line) -> Iterator[Reading]:
    """A rule that can be run needs only some word for "new rule", or none if it could be nothing else."""
    if not line.addressed or step.question:
        return
    announced = _PROPOSING.fullmatch(line.text)
    if not (announced or _LIKE_A_RULE.search(figured(line.text))):
        return
    text = announced["text"] if announced else re.sub(r"(?i)^can we say (?:that )?", "", line.text)
    found = rulings.understood(step, text, None)
    rules = [each for each in found.clauses if isinstance(each, Rule)]
    is_a_threat = plain(text).startswith("if ") and not (rules and is_self_evident(rules[0].trigger))
    is_numbered = (
        announced and re.match(r"(?:number )?\d", figured(text)) and "," not in line.text[: -len(text)]
    )
    if (found.clauses and not is_numbered) if announced else (rules and not (is_a_threat or found.has_more)):
        has_a_sign = announced or re.search(r"whenever|every|each|from now on", plain(text))
        is_sure = has_a_sign or isinstance(rules[0].trigger, Reaching | Throw)
        yield Reading((Meaning("NewRule", {"text": text}, free=True),), SURE if is_sure else WORTH_ASKING)


@functools.lru_cache(maxsize=2)
def _by_stem(book: rulings.InForce) -> dict[str, set[int]]:
    found = defaultdict(set)
    for rule, text in book.texts:
        for each in key(text):
            found[each].add(rule)
    return found


def rules_about(step: Step, words: str) -> list[int]:
    """Those that have every telling word, the oldest first."""
    index = _by_stem(rulings.whole_book(step))
    found = [index.get(each, set()) for each in key(words) - _OF_ASKING]
    return sorted(set.intersection(*found)) if found else []


@reader
def questions(step: Step, line: Line) -> Iterator[Reading]:
    """A question in a rule's own words is about it, and a report brings one back that is up to the car."""
    if not (line.addressed and step.board.rulebook.rules):
        return
    said = phrase(line.text, names_of(line.vocabulary)).text
    about = re.sub(r"@\d+(?:'s)?", "", said)
    if _ASKING.search(said) and _OF_RULES.search(said) and (rules := rules_about(step, about)):
        how = {"enforced": True} if "enforc" in said else {"in_full": True} if "table" in said else {}
        yield Reading((Meaning("RuleAbout", {"about": about, "number": rules[-1]} | how),), SURE)
    elif (topic := _WHAT_WE_SAID.search(about)) and (rules := rules_about(step, topic[1])):
        if not notes.best_matches(topic[1], notes.texts(step)):
            yield Reading((Meaning("RuleAbout", {"about": topic[1], "number": rules[-1]}),), SURE)
    elif is_a_report(said) and (rules := rules_about(step, about)):
        enforced = {rule for rule, _ in rulings.whole_book(step).clauses}
        for rule in [each for each in rules if each not in enforced][-1:]:
            reminder = Meaning("RuleAbout", {"about": about, "number": rule, "reported": True})
            yield Reading((reminder,), WORTH_ASKING)


@resolver
def under_a_rule(step: Step, reading: Reading) -> Reading:
    """A complaint of what a rule forbids gets the rule."""
    is_a_complaint = [each.intent for each in reading.meanings] in (["Complain"], ["Remark"])
    reminder = next(iter(questions.read(step, reading.line)), None) if is_a_complaint else None
    return replace(reading, meanings=reminder.meanings, missing="") if reminder else reading


@resolver
def which_was_broken(step: Step, reading: Reading) -> Reading:
    """ "The first rule" and "the peeking rule" have numbers too."""
    match reading.meanings:
        case (Meaning("BreakRule", slots),) if "number" not in slots and (rule := _named(step, reading.line)):
            return replace(reading, meanings=(Meaning("BreakRule", {**slots, "number": rule}),))
    return reading


@reader
def breaches(step: Step, line: Line) -> Iterator[Reading]:
    """One player, a word for breaking and a rule, in any order."""
    said = phrase(line.text, names_of(line.vocabulary))
    if not (line.addressed and " rule" in f" {said.text}" and _BREAKING.search(said.text)):
        return
    is_talk = re.search(
        r"n't|\b(?:not|never|if|when\w*|who\w*|anyone|did|new|nearly|almost|would|said|says)\b(?! it)",
        said.text,
    )
    players = set(said.names) or ({ME} if re.search(r"\bi (?:\w+ )?(?:brok|am break)", said.text) else set())
    numbered = re.search(r"\brule (?:number )?(\d+)", said.text)
    rule = int(numbered[1]) if numbered else _named(step, line)
    if len(players) == 1 and rule and not (is_talk or line.text.endswith("?")):
        yield Reading((Meaning("BreakRule", {"number": rule, "player": players.pop()}),), LIKELY)


def _named(step: Step, line: Line) -> int | None:
    found = re.search(r"\b(?:the|our|that) (.+) rule\b|\brule (?:about|against|on) (.+)", plain(line.text))
    words = (found[1] or found[2]).removesuffix(" house") if found else ""
    if ordinals := [each.whole for each in numbers_in(words, ordinals=True) if each.is_ordinal]:
        return ordinals[0]
    return next(iter(rules_about(step, words)), None)
