"""Reads a house rule of any kind, and says which part is lacking when only one is."""

import functools
import re
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import TypeAlias

from roadtrip_voice.games.house_rules.wording import sentences, tables
from roadtrip_voice.games.house_rules.wording.clauses import Act, Grant, Scoring, Tuning, WinningScore
from roadtrip_voice.games.house_rules.wording.draft import Cast, prepared, spelt_out
from roadtrip_voice.games.house_rules.wording.effects import after
from roadtrip_voice.games.house_rules.wording.mechanisms import (
    Effect,
    Event,
    Line,
    Order,
    Points,
    Reaching,
    Rule,
    Start,
    Table,
)
from roadtrip_voice.games.house_rules.wording.reading import read_rule
from roadtrip_voice.games.house_rules.wording.sentences import MOST_WORDS
from roadtrip_voice.games.house_rules.wording.triggers import IF, OPENER, is_self_evident, triggers_in
from roadtrip_voice.games.house_rules.wording.tunings import tunings_in
from roadtrip_voice.games.table.counters import POINTS
from roadtrip_voice.games.table.reading.parts import is_usual, name_of, names_in
from roadtrip_voice.games.table.reading.phrases import Names
from roadtrip_voice.language.vocabulary import ME
from roadtrip_voice.text.patterns import compiled
from roadtrip_voice.text.words import plain

Clause: TypeAlias = Rule | Grant | WinningScore | Tuning
MOST_SENTENCES = 4
_SPARE_WORDS = 3  # in an effect, when no reading accounts for every word
_SHORT_TRIGGER_WORDS = 6  # a longer one may well hold an effect that is not for the Referee
_JOINT = compiled(rf" (?:, )?(?:and|but|so|that|which) | , | (?={OPENER}|because )")
_SOME = compiled(
    r"\b(?:((?:lose|gain|get|earn|cost|worth|with)s? (?:you )?)(?:some |a few )?|some |a few )"
    r"(?=[a-z]+(?: |$))"
)
_ITS_OWN_EFFECT = compiled(
    r"^(?:\S+ ){3,}(?:you|we|they|s?he|everyone|i|must|ha(?:ve|s) to|should) |\b(?:say|shout)\b"
)
_GAMES = {"strange bedfellows": "bedfellows", "bedfellows": "bedfellows", "the adventure": "adventure"}
_GAMES |= {"b movie": "b-movie", "the quiz": "quiz"}
_SCOPE = compiled(
    r"(?:(?P<starts>(?:start|begin|start of|beginning of) )|\b(?:in|for|during|when we play|"
    r"(?=new \w+ char)new) |\b(?=.*(?:start|begin)))"
    rf"(?P<game>{'|'.join(_GAMES)})\b(?P<begins> (?:starts|begins))?"
)
_EXCEPTION = (
    r"unless|except|but|apart|(?<!s )only|until|instead|otherwise|double|twice|0\.5|provided|as long as"
)
_CONDITION = compiled(
    rf"^(?:at|on|in|during|before|while|no)\b|\b(?:{_EXCEPTION}|{OPENER}|\w+n't|not|never|nobody|\d+)\b"
)
# What a word costs when it is only kept as words. The reading of a rule that costs least is taken.
_IN_A_ROW, _IN_A_TRIGGER, _IN_A_LINE, _PASSED_OVER = 0.5, 1, 1.5, 2.5
_A_SENTENCE, _SPARING = 1, 5  # for each sentence, and more for one with spare words


class Part(Enum):
    TRIGGER = auto()
    EFFECT = auto()
    AMOUNT = auto()
    RESULT = auto()


@dataclass(frozen=True)
class Gap:
    """The one part that a rule lacks. Its words, with that part in place of {}, make a whole rule."""

    part: Part
    words: str
    about: str = ""  # the trigger whose effect is lacking, or the counter whose amount is
    totals: range = range(0)  # that have no result yet


@dataclass(frozen=True)
class Understood:
    clauses: tuple[Clause, ...] = ()
    gap: Gap | None = None
    has_more: bool = False  # words at its end are up to the car
    cost: float = field(default=0, compare=False)


@functools.lru_cache(maxsize=1024)
def understand(text: str, names: Names, author: str | None, *, only_scoring: bool = False) -> Understood:
    """`author` is the rule's "I". `only_scoring` is for a wording from before there were other rules."""
    scored = _scoring(text, names, author)
    if only_scoring or any(isinstance(clause, Grant | WinningScore) for clause in scored):
        return Understood(scored)
    cast, words = Cast(names, author), prepared(text)
    if scope := _SCOPE.search(words):
        stands_in = f"{scope['starts'] or ''}the game{scope['begins'] or ''}" * bool(
            scope["starts"] or scope["begins"]
        )
        words = prepared(words[: scope.start()] + stands_in + words[scope.end() :])
    found = _sentences(words, cast, MOST_SENTENCES)
    if found and scope:
        game = _GAMES[scope["game"]]
        clauses = (replace(each, game=game) if isinstance(each, Rule) else each for each in found.clauses)
        gap = found.gap and replace(found.gap, words=f"in {scope['game']} , {found.gap.words}")
        return replace(found, clauses=tuple(clauses), gap=gap)
    if found and any(_is_no_deed(clause) for clause in scored):
        return found
    if scored and not (found and any(map(_is_more_than_scoring, found.clauses))):
        return Understood(scored)
    return found or Understood(gap=_gap(words, cast))


def _is_no_deed(clause: Clause) -> bool:
    """As "when we reach the bridge give Maya a point" and "clock a van" would be, if taken for deeds."""
    scoring = clause.scoring if isinstance(clause, Rule) else None
    return bool(
        scoring and re.search(" give |^(?:clock|glimps)ing | (?:knock|take|dock|set)s$", scoring.thing)
    )


def _is_more_than_scoring(clause: Clause) -> bool:
    if not isinstance(clause, Rule):
        return isinstance(clause, Tuning)
    if isinstance(clause.trigger, Reaching) and clause.trigger.counter == POINTS:
        return False  # "first to five wins" is a winning score
    return is_self_evident(clause.trigger) or not all(isinstance(each, Points) for each in clause.effects)


def _scoring(text: str, names: Names, author: str | None) -> tuple[Clause, ...]:
    """A rule that says "I" means nothing if its author is not known."""
    found: list[Clause] = []
    for clause in read_rule(text, names):
        if isinstance(clause, Scoring):
            who = author if clause.who == ME else clause.who
            found += [Rule.of(replace(clause, who=who))] if who else []
        elif isinstance(clause, Grant) and ME in clause.who:
            found += (
                [replace(clause, who=tuple(author if w == ME else w for w in clause.who))] if author else []
            )
        else:
            found.append(clause)
    return tuple(found)


@functools.lru_cache(maxsize=256)
def _sentences(text: str, cast: Cast, most: int) -> Understood | None:
    """Of all the ways to part it into sentences and remarks, the one that makes sense of most words."""
    found = [whole := _sentence(text, cast)]
    is_a_table = whole and any(isinstance(each, Table) and each.rows for each in _effects_of(whole.clauses))
    for joint in _JOINT.finditer(" ".join(text.split()[:MOST_WORDS])) if most > 1 else ():
        start, end = text[: joint.start()], text[joint.end() :]
        is_a_row = is_a_table and re.search(r"\bd\d|die|coin|table", start) and not re.match(OPENER, end)
        if is_a_row or (is_a_table and tables.begins_a_row(end)):
            continue
        first = _sentence(start, cast)
        if first and not first.gap:
            rest = _sentences(end, after(_effects_of(first.clauses), cast), most - 1)
            rest = rest or _left_to_the_car(start, joint[0], end, first)
        elif not (first or _CONDITION.search(start) or joint[0] == " that "):
            first = Understood(cost=_PASSED_OVER * len(start.split()))
            named = cast.phrase(start).names
            end = re.sub(r"^(?:he|she)\b", plain(named[0]), end) if len(named) == 1 else end
            rest = _sentences(end, replace(cast, counter=[cast.counter, *names_in(start)][-1]), most - 1)
            rest = rest if "," in joint[0] or re.match(OPENER, end) else None
        else:
            continue
        if rest and first.clauses + rest.clauses:
            gap = rest.gap and replace(rest.gap, words=f"{text[: joint.end()]}{rest.gap.words}")
            found.append(Understood(first.clauses + rest.clauses, gap, rest.has_more, first.cost + rest.cost))
    return min(filter(None, found), key=lambda each: each.cost, default=None)


def _left_to_the_car(start: str, joint: str, end: str, first: Understood) -> Understood | None:
    """Words that add to a rule may be left out, but not words that could narrow it."""
    is_a_setting_up = all(isinstance(each, Rule) and each.trigger == Start() for each in first.clauses)
    if is_a_setting_up:
        narrows = bool(re.match(rf"(?:{_EXCEPTION}|not)\b", end) or (joint == " " and re.match(OPENER, end)))
    else:
        goes_on = "," not in joint and (re.search(rf" (?:{OPENER}|for )", start) or joint != " and ")
        narrows = bool(goes_on or "but" in joint or _CONDITION.search(end.removeprefix("no ")))
        narrows = narrows and "so" not in joint and not end.startswith("because")
    return None if narrows else Understood(has_more=True, cost=_PASSED_OVER * len(end.split()))


def _effects_of(clauses: tuple[Clause, ...]) -> tuple[Effect, ...]:
    return tuple(effect for clause in clauses if isinstance(clause, Rule) for effect in clause.effects)


@functools.lru_cache(maxsize=1024)
def _sentence(text: str, cast: Cast) -> Understood | None:
    rules, lacking = sentences.tabled(text, cast) or ((), range(0))
    is_of_points = re.search(r"\b(?:points?|wins?|worth)\b", text) and len(text.split()) <= MOST_WORDS
    clauses: tuple[Clause, ...] = (
        rules
        or tunings_in(text)
        or sentences.rules_in(text, cast)
        or (_scoring(spelt_out(text), cast.names, cast.author) if is_of_points else ())
        or tunings_in(re.sub(r"\bwhen\b", "for", text))
    )
    doubt = 0 if clauses else _SPARING
    clauses = clauses or sentences.rules_in(text, replace(cast, spare_words=_SPARE_WORDS))
    gap = Gap(Part.RESULT, text + " , {}", totals=lacking) if lacking else None
    return Understood(clauses, gap, cost=_A_SENTENCE + doubt + _cost(clauses[0], text)) if clauses else None


def _cost(clause: Clause, text: str) -> float:
    if not isinstance(clause, Rule):
        return _IN_A_TRIGGER * len(text.split())
    trigger = clause.trigger
    words = trigger.thing if isinstance(trigger, Act) else trigger.words if isinstance(trigger, Event) else ""
    lines = [each for each in clause.every_effect if isinstance(each, Line)]
    costs = ((_IN_A_LINE if each in clause.effects else _IN_A_ROW) * len(each.text.split()) for each in lines)
    is_a_table = any(isinstance(each, Table) for each in clause.effects)
    head = re.split(r"\bd\d|die|coin|table", text)[0] if is_a_table else ""  # which may hold another sentence
    return (
        _IN_A_TRIGGER * len(words.split()) + sum(costs) + _PASSED_OVER * len(re.findall(r"\d+|start", head))
    )


def _gap(text: str, cast: Cast) -> Gap | None:
    """Only for what is plainly meant for the Referee. Any other rule is simply up to the car."""
    if len(text.split()) > MOST_WORDS and not re.search(r"\bd\d", text):
        return None
    for some in _SOME.finditer(text):
        words = f"{text[: some.start()]}{some[1] or ''}{{}} {re.sub(' , .*how m.*', '', text[some.end() :])}"
        name = name_of(text[some.end() :].split()[0]) or ""
        if is_usual(name) and _sentences(words.format(2), cast, 2):
            return Gap(Part.AMOUNT, words, name)
    whole = f"when it happens , {text}"
    rules, _ = sentences.tabled(whole, cast) or (sentences.rules_in(whole, cast), None)
    if rules and isinstance(rules[0].effects[0], Points | Order | Table):
        return Gap(Part.TRIGGER, "{} , " + text)
    cause = re.sub(r"(?: ,| then)* (?:something|stuff|a thing|the thing)(?: \w+)? happens$", "", text)
    triggers = triggers_in(cause, cast) if re.match(rf"{IF}|every", cause) else []
    has_an_effect = _ITS_OWN_EFFECT.search(cause) or len(cause.split()) > _SHORT_TRIGGER_WORDS
    if triggers and (cause != text or not has_an_effect):
        return Gap(Part.EFFECT, cause + " , {}", triggers[0].in_words)
    return None
