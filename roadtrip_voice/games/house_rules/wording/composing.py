"""Reads a house rule of any kind, and says which part is lacking when only one is."""

import functools
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import TypeAlias

from roadtrip_voice.games.house_rules.wording import scoring, tables
from roadtrip_voice.games.house_rules.wording.clauses import Grant, Scoring, Tuning, WinningScore
from roadtrip_voice.games.house_rules.wording.draft import Cast, prepared, spelt_out
from roadtrip_voice.games.house_rules.wording.effects import counter_of, effects_in
from roadtrip_voice.games.house_rules.wording.mechanisms import (
    DOER,
    Effect,
    Event,
    Every,
    Line,
    Order,
    Points,
    Reaching,
    Row,
    Rule,
    Start,
    Table,
    Trigger,
)
from roadtrip_voice.games.house_rules.wording.reading import read_rule
from roadtrip_voice.games.house_rules.wording.triggers import IF, WHOEVER, is_self_evident, triggers_in
from roadtrip_voice.games.house_rules.wording.tunings import tunings_in
from roadtrip_voice.games.table.counters import POINTS
from roadtrip_voice.games.table.dice import HEADS, USUAL_DICE, Dice
from roadtrip_voice.games.table.reading import counting
from roadtrip_voice.games.table.reading.phrases import Names
from roadtrip_voice.games.table.reading.throws import dice_in
from roadtrip_voice.language.vocabulary import ME

Clause: TypeAlias = Rule | Grant | WinningScore | Tuning
MOST_WORDS = 45  # of a trigger and its effects. A table of results may follow
MOST_SENTENCES = 4
_SHORT_TRIGGER_WORDS = 6  # a longer one may well hold an effect that is not for the Referee
_OPENS_A_TRIGGER = rf"(?:{IF}|{WHOEVER}|every|each|on the hour|at the (?:start|beginning))\b"
_TITLE = re.compile(
    rf"^(?!{_OPENS_A_TRIGGER})(?:(?:it's called|this is) )?(?:the )?(?:[a-z]+ ){{1,5}},"
    rf" (?={_OPENS_A_TRIGGER})"
)
_THROWING = re.compile(r"\b(?:roll|flip|toss|throw)\w* (?:\S+ ){0,3}?(?:d\d+|die|dice|coin|table)\b")
_NAMED_TABLE = re.compile(
    r"(?:(?:there's|there is|we have|make|add) )?(?:(?:the|an?|our) )?(?P<name>(?:[a-z]+ ){1,2}(?:table|die)"
    r"|(?:die|table) of \w+(?: \w+)?)(?: ,)?(?: (?:is|has|goes|with|uses|on))?"
    r"(?: (?:roll )?(?P<dice>(?:an? |\d+ )?d\d+))?(?: ,| with| where)?(?: (?P<rows>.+))?"
)
_ON_A_TABLE = re.compile(
    r"\b(roll\w*)(?: ((?:an? |\d+ )?(?:d\d+|die|dice)))? on (?:the|a|our|this) ((?:\w+ ){0,2})table\b"
)
_AGAINST = re.compile(r" (?:against|versus) (?:your|their|his|her|the|our) (\w+)$")
_CALLS_FOR_RESULTS = re.compile(
    r"\btable\b|d\d+ (?:to (?:see|decide|determine|pick) (?:what|which|the)|for (?:the|a) )"
)
_SOME = re.compile(r"\b((?:lose|gain|get|earn)s?) (?:some )?(?=[a-z]+(?: |$))")
_PRICED = re.compile(
    rf"(?!the |{IF} )(?P<thing>.+?) (?:(?P<costs>costs?(?: you)?|loses you)|(?P<adds>adds?)|"
    r"(?:gives?|gets?|earns?) you"
    r"|earns|(?:is|are) worth|(?:is|are)(?= \d+ \w+ each$)) (?P<price>.+?)(?: each)?"
)
_CHOICE = re.compile(
    r"(?:you|players|anyone|a player) (?:can|may) (?:choose to )?(?P<deed>.+?) (?:, )?(?:and|to) "
    r"(?:you )?(?P<reward>(?:take|get|gain|earn) .+)"
)
_MOVES_A_COUNTER = re.compile(
    r"(?P<deed>\w+ing\b.*?) (?P<verb>raise|increase|lower|reduce|decrease)s (?P<counter>.+)"
)
_GAMES = {"strange bedfellows": "bedfellows", "bedfellows": "bedfellows", "the adventure": "adventure"}
_GAMES |= {"b movie": "b-movie", "the quiz": "quiz"}
_SCOPE = re.compile(rf"(?:^| )(?:in|for|during|when we play) (?P<game>{'|'.join(_GAMES)})(?: |$)")
_AND_SO = re.compile(r"(?P<deed>(?!no |don't ).+?) (?:, )?and (?P<outcome>(?:you|everyone|the|\w+ goes) .+)")
_OR_ELSE = re.compile(
    r"(?:no (?P<doing>\w+ing.*?)|(?:don't|never) (?P<deed>.+?)) (?:, )?or(?: else)? (?P<outcome>.+)"
)
_AT_A_LEVEL = re.compile(
    r"(?:(?:at|on|reaching|getting(?: to)?|get to) )?(?P<amount>\d+ (?:hit )?[a-z]+)"
    r" (?:, |and |means )*(?P<outcome>.+)"
)
_MEANS = re.compile(
    r"(?P<thing>(?:\w+ing\b|an? ).*?) (?:(?:means|triggers) (?P<outcome>.+)|(?P<verb>win|heal)s (?P<rest>.+))"
)
_BIGGEST_TO_ASK_FOR = 20  # results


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


@functools.lru_cache(maxsize=1024)
def understand(text: str, names: Names, author: str | None, *, only_scoring: bool = False) -> Understood:
    """`author` is the rule's "I". `only_scoring` is for a wording from before there were other rules."""
    scored = _scoring(text, names, author)
    if only_scoring or any(isinstance(clause, Grant | WinningScore) for clause in scored):
        return Understood(scored)
    cast, words = Cast(names, author), prepared(text)
    if scope := _SCOPE.search(words):
        words = prepared(words[: scope.start()] + words[scope.end() :])
    found = _sentences(words, cast, MOST_SENTENCES) or _sentences(_TITLE.sub("", words), cast, MOST_SENTENCES)
    if found and scope:
        game = _GAMES[scope["game"]]
        clauses = (replace(each, game=game) if isinstance(each, Rule) else each for each in found.clauses)
        gap = found.gap and replace(found.gap, words=f"in {scope['game']} , {found.gap.words}")
        return Understood(tuple(clauses), gap)
    if found and any(_takes_in_the_scorer(clause) for clause in scored):
        return found
    if scored and not (found and any(map(_is_more_than_scoring, found.clauses))):
        return Understood(scored)
    return found or Understood(gap=_gap(words, cast))


def _takes_in_the_scorer(clause: Clause) -> bool:
    """As reading "when we reach the bridge give Maya a point" as a point for a deed would."""
    return isinstance(clause, Rule) and clause.scoring is not None and " give " in clause.scoring.thing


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


def _sentences(text: str, cast: Cast, most: int) -> Understood | None:
    """A second trigger begins a second sentence, unless it is a row of a table."""
    whole = _sentence(text, cast)
    if most == 1 or (whole and any(isinstance(each, Table) for each in _effects_of(whole.clauses))):
        return whole
    joint = rf" (?:, )?(?:(?:and|but) )?(?={_OPENS_A_TRIGGER})" + (
        "" if whole else "| (?:, )?(?:and|but) | , "
    )
    for found in re.finditer(joint, " ".join(text.split()[:MOST_WORDS])):
        first = _sentence(text[: found.start()], cast)
        after = cast.counting(counter_of(_effects_of(first.clauses))) if first else cast
        if first and not first.gap and (rest := _what_follows(text[found.end() :], after, most - 1)):
            gap = rest.gap and replace(rest.gap, words=f"{text[: found.end()]}{rest.gap.words}")
            return Understood(first.clauses + rest.clauses, gap)
    return whole


def _what_follows(text: str, cast: Cast, most: int) -> Understood | None:
    """It may lack its subject, as in "doom starts at zero and goes up every minute"."""
    subjects = ("", "it ", "you ") if cast.counter and re.match(r"\w+s ", text) else ("",)
    return next(filter(None, (_sentences(subject + text, cast, most) for subject in subjects)), None)


def _effects_of(clauses: tuple[Clause, ...]) -> tuple[Effect, ...]:
    return tuple(effect for clause in clauses if isinstance(clause, Rule) for effect in clause.effects)


@functools.lru_cache(maxsize=256)
def _sentence(text: str, cast: Cast) -> Understood | None:
    if tunings := tunings_in(text):
        return Understood(tuple(tunings))
    if with_table := _named_table(text, cast) or _with_table(text, cast):
        return with_table
    if rules := _rules(text, cast):
        dice = _dice_of(rules[0].effects[-1])
        wants_results = dice and _CALLS_FOR_RESULTS.search(text) and len(dice.totals) <= _BIGGEST_TO_ASK_FOR
        return Understood(
            rules, Gap(Part.RESULT, text + " , {}", totals=dice.totals) if dice and wants_results else None
        )
    scored = _scoring(spelt_out(text), cast.names, cast.author) if len(text.split()) <= MOST_WORDS else ()
    return Understood(scored) if scored else None


def _rules(text: str, cast: Cast) -> tuple[Rule, ...]:
    if len(text.split()) > MOST_WORDS:
        return ()
    text = _ON_A_TABLE.sub(lambda found: f"{found[1]} {found[2] or 'a d6'} for the {found[3]}table", text)
    second_best: tuple[Rule, ...] = ()
    for cause, outcome in _partings(text):
        if not (triggers := triggers_in(cause, cast)) or _is_for_someone_else(cause, outcome, cast):
            continue
        counter = triggers[0].counter if isinstance(triggers[0], Reaching) else ""
        here = replace(
            cast.counting(counter), you_is_a_player=bool(re.search(rf"\b(?:you|your|{WHOEVER})\b", cause))
        )
        if re.match(WHOEVER, cause):
            outcome_of_doer = f"they {outcome}"
        else:  # in "everyone loses a life when they scream", only the screamer does
            outcome_of_doer = (
                re.sub("^(?:everyone|players)", "they", outcome)
                if re.match(rf"{IF} they ", cause)
                else outcome
            )
        if effects := effects_in(outcome_of_doer, here):
            if effects[1:] and _sets_up(effects[0]) and text.startswith(outcome) and triggers != [Start()]:
                continue  # the first is a sentence of its own
            effects = tuple(map(_afresh, effects)) if triggers == [Start()] else effects
            second_best = tuple(Rule(_bare(trigger), effects) for trigger in triggers)
            if not (" " in (name := counter_of(effects[:1])) and outcome.startswith(name)):
                return second_best  # in "a bad word doom goes up", the counter is not "word doom"
        elif (
            isinstance(triggers[0], Every | Reaching) and text.startswith(cause) and len(outcome.split()) > 1
        ):
            second_best = (Rule(triggers[0], (Line(spelt_out(outcome.removeprefix("then "), cast)),)),)
    effects = effects_in(text, cast)
    return (Rule(Start(), effects),) if effects and all(map(_sets_up, effects)) else second_best


def _bare(trigger: Trigger) -> Trigger:
    return trigger.act if isinstance(trigger, Scoring) else trigger


def _afresh(effect: Effect) -> Effect:
    """Counters outlast a game, so "everyone gets five gold" at its start must not add to the last game's."""
    if isinstance(effect, Order) and effect.intent == "ChangeCounter" and "way" not in dict(effect.slots):
        return Order("SetCounter", tuple(({"amount": 1} | dict(effect.slots)).items()))
    return effect


def _sets_up(effect: Effect) -> bool:
    """As "everyone starts with three lives" does, which needs no trigger."""
    is_a_start = isinstance(effect, Order) and effect.intent == "SetCounter"
    return is_a_start or (isinstance(effect, Points) and effect.is_total and effect.whom != DOER)


def _partings(text: str) -> Iterator[tuple[str, str]]:
    """Each way of cutting it into a trigger and its effects. A pause is the likeliest place."""
    words = text.split()
    cuts = sorted(range(1, len(words)), key=lambda at: words[at - 1] not in (",", "then"))
    for start, end in ((" ".join(words[:at]), " ".join(words[at:])) for at in cuts if words[at] != ","):
        if re.match(f"{_OPENS_A_TRIGGER}|for ", start):
            yield re.sub(r"(?: ,| then)+$", "", start), end
        if re.match(rf"{_OPENS_A_TRIGGER}|for |per ", end) and not re.match(WHOEVER, end):
            yield end, start
    if (order := _AND_SO.fullmatch(text)) and scoring.is_an_order(order["deed"], {}):
        yield f"if you {order['deed']}", order["outcome"]
    if ban := _OR_ELSE.fullmatch(text):
        yield f"for {ban['doing']}" if ban["doing"] else f"if you {ban['deed']}", ban["outcome"]
    if level := _AT_A_LEVEL.fullmatch(text):
        outcome = re.sub("^wins", "you win", level["outcome"])
        yield f"when you have {level['amount']}", outcome
    if means := _MEANS.fullmatch(text):
        outcome = means["outcome"] or f"you {means['verb']} {means['rest']}"
        yield f"for {means['thing']}", outcome
    if choice := _CHOICE.fullmatch(text):
        yield f"if you {choice['deed']}", f"you {choice['reward']}"
    if moving := _MOVES_A_COUNTER.fullmatch(text):
        yield f"for {moving['deed']}", f"{moving['verb']} {moving['counter']}"
    if (priced := _PRICED.fullmatch(text)) and "point" not in priced["price"]:
        thing = (
            priced["thing"]
            if re.match("[a-z]+ing|an? |every |each ", priced["thing"])
            else f"every {priced['thing']}"
        )
        yield (
            f"for {thing}",
            f"{'lose' if priced['costs'] else 'add' if priced['adds'] else 'gain'} {priced['price']}",
        )


def _is_for_someone_else(cause: str, outcome: str, cast: Cast) -> bool:
    """In "if you hit someone they get a life", the life is not for whoever hits."""
    others = re.search(r" (?:@\d|someone)|^you\b", cast.phrase(re.sub(f"^{IF} ", "", cause)).text)
    return bool(others and re.match("(?:he|she|they) ", outcome))


def _dice_of(effect: Effect) -> Dice | None:
    if not isinstance(effect, Order):
        return None
    if effect.intent == "FlipCoin" and "count" not in dict(effect.slots):
        return Dice(((1, HEADS),))
    dice = Dice.of(dict(effect.slots).get("dice", USUAL_DICE)) if effect.intent == "Roll" else None
    return None if dice is None or dice.objection else dice


def _with_table(text: str, cast: Cast) -> Understood | None:
    """The results follow the trigger and the roll, from the first place where they could."""
    if not (throwing := _THROWING.search(text)):
        return None
    if (against := _AGAINST.search(text)) and (rules := _rules(text[: against.start()], cast)):
        beaten = (Line(f"That beats your {against[1]}"),), (Line(f"Your {against[1]} holds"),)
        rows = tables.rows_in(f"over your {against[1]} x , otherwise x", Dice(((1, HEADS),)), cast)
        assert rows is not None
        both = tuple(replace(row, effects=effects) for row, effects in zip(rows.rows, beaten, strict=True))
        return Understood(_tabled(rules, both)) if _dice_of(rules[0].effects[-1]) else None
    spaces = [each.start() for each in re.finditer(" ", text) if each.start() >= throwing.end()][:MOST_WORDS]
    for at in sorted(spaces, key=lambda at: not (text[at + 1] == "," or tables.begins_a_row(text[at + 1 :]))):
        start, rest = text[:at], text[at + 1 :]
        rules = () if start.endswith(",") else _rules(_AGAINST.sub("", start), cast)
        dice = _dice_of(rules[0].effects[-1]) if rules else None
        if dice and (rows := tables.rows_in(rest, dice, replace(cast, you_is_a_player=False))):
            is_marked = rest[0] == "," or tables.begins_a_row(rest)
            if is_marked or rows.lacks is None:
                gap = rows.lacks and Gap(
                    Part.RESULT, text + " , {}", totals=range(rows.lacks, dice.totals.stop)
                )
                return Understood(_tabled(rules, rows.rows), gap or None)
    return None


def _tabled(rules: tuple[Rule, ...], rows: tuple[Row, ...]) -> tuple[Rule, ...]:
    *others, roll = rules[0].effects
    dice = _dice_of(roll)
    assert dice is not None and isinstance(roll, Order)
    whom = tuple(slot for slot in roll.slots if slot[0] in ("player", "group"))
    return tuple(replace(rule, effects=(*others, Table(dice, rows, whom))) for rule in rules)


def _named_table(text: str, cast: Cast) -> Understood | None:
    """As in "the weather table is rain, sun or snow", which is rolled on when it is asked for."""
    named = _NAMED_TABLE.fullmatch(text)
    if named is None or re.match(_OPENS_A_TRIGGER, named["rows"] or ""):
        return None
    dice = dice_in(named["dice"] or "")
    rows = tables.rows_in(named["rows"] or "", dice or Dice(((1, _BIGGEST_TO_ASK_FOR + 1),)), cast)
    if dice is None and rows and rows.lacks and rows.lacks > HEADS:
        dice, rows = Dice(((1, rows.lacks - 1),)), replace(rows, lacks=None)
    if dice is None or dice.objection or (rows is None and named["rows"]):
        return None
    lacks = rows.lacks if rows else dice.totals[0]
    effect = Table(dice, rows.rows) if rows else Order("Roll", (("dice", str(dice)),))
    gap = Gap(Part.RESULT, text + " , {}", totals=range(lacks, dice.totals.stop)) if lacks else None
    return Understood((Rule(Event(f"we roll on the {named['name']}"), (effect,)),), gap)


def _gap(text: str, cast: Cast) -> Gap | None:
    """Only for what is plainly meant for the Referee. Any other rule is simply up to the car."""
    if len(text.split()) > MOST_WORDS and not _THROWING.search(text):
        return None
    for some in _SOME.finditer(text):
        words = f"{text[: some.start()]}{some[1]} {{}} {text[some.end() :]}"
        name = counting.name_of(text[some.end() :].split()[0]) or ""
        if counting.is_usual(name) and _sentences(words.format(2), cast, 1):
            return Gap(Part.AMOUNT, words, name)
    found = _sentence(f"when it happens , {text}", cast)
    if found and isinstance(_effects_of(found.clauses)[0], Points | Order | Table):
        return Gap(Part.TRIGGER, "{} , " + text)
    cause = re.sub(r"(?: ,| then)* (?:something|stuff|a thing|the thing)(?: \w+)? happens$", "", text)
    triggers = triggers_in(cause, cast) if re.match(rf"{IF}|every", cause) else []
    has_an_effect = re.search(
        r"^(?:\S+ ){3,}(?:you|we|they|he|she|everyone|i|must|ha(?:ve|s) to|should) ", cause
    )
    if triggers and (
        cause != text
        or not (
            has_an_effect
            or re.search(r"\b(?:say|shout)\b", cause)
            or len(cause.split()) > _SHORT_TRIGGER_WORDS
        )
    ):
        return Gap(Part.EFFECT, cause + " , {}", triggers[0].in_words)
    return None
