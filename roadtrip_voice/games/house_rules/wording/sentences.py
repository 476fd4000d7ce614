"""One sentence of a rule. Its effects are found first, and the words beside them are what sets them off."""

import functools
import re
from collections.abc import Iterator
from dataclasses import replace

from roadtrip_voice.games.core import groups
from roadtrip_voice.games.house_rules.wording import tables
from roadtrip_voice.games.house_rules.wording.clauses import Scoring
from roadtrip_voice.games.house_rules.wording.draft import Cast, spelt_out
from roadtrip_voice.games.house_rules.wording.effects import effects_in
from roadtrip_voice.games.house_rules.wording.mechanisms import (
    DOER,
    Again,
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
    Throw,
    Trigger,
)
from roadtrip_voice.games.house_rules.wording.triggers import (
    IF,
    OPENER,
    WHOEVER,
    implied_by,
    is_self_evident,
    triggers_in,
)
from roadtrip_voice.games.table.dice import HEADS, USUAL_DICE, Dice
from roadtrip_voice.games.table.reading.parts import VERBS, is_usual, name_of, parts_of
from roadtrip_voice.games.table.reading.phrases import WHO
from roadtrip_voice.games.table.reading.throws import dice_in
from roadtrip_voice.text.patterns import compiled

MOST_WORDS = 45  # of a trigger and its effects. A table of results may follow
BIGGEST_TABLE_TO_ASK_FOR = 20
_NEVER = 5  # the rank of a place where no effect begins
_LINK = compiled(
    r"(?: (?:,|then|and|or(?: else)?|otherwise|means?(?: that)?|triggers?|equals|calls for|will|should"
    r"|now|must"
    r"|(?:has|have|gets?) to))+$"
)
_SUBJECT = compiled(rf"(?:{WHO}|the|it|it's|that's|there's|there|someone|referee) ")
_VERB = compiled(
    r"(?:is|are|do|does|play|put|cue|roll|flip|say|announce|switch|pass|win|set|start|end|stick)(?:s|ing)? "
)
_CAUSES = compiled(r"[a-z]+[^s]s (?:you |us |everyone )?(?:an?|\d+) ")
_ON_A_TABLE = compiled(
    r"\b(roll\w*)(?: ((?:an? |\d+ )?(?:d\d+|die|dice)))? on (?:the|an?|our|this) (?=.*table)"
)
_DIE = compiled(r"\bd\d+\b|\d+ sided(?: die| dice)?|\bcoin\b(?<!damage coin)(?<!danger coin)")
_NAME = compiled(
    r"(?:die|table|chart) of (\w+(?: (?!is|it|with)[a-z]+\b)?)|((?:(?!(?:an?|the|our|this"
    r"|sided) )\b[a-z]+ ){1,2})"
    r"(?:table|chart|die)\b|\b(?:for|to (?:see|decide|determine|pick)) (?:the |an? |our )?([a-z]+)"
)
_AGAINST = compiled(r" (?:against|versus) (?:your|their|his|her|the|our) (\w+)$")


@functools.lru_cache(maxsize=1024)
def rules_in(text: str, cast: Cast) -> tuple[Rule, ...]:
    """There are two for "if you see a cow or a pig"."""
    if len(text.split()) > MOST_WORDS:
        return ()
    text = _ON_A_TABLE.sub(lambda found: f"{found[1]} {found[2] or 'a d6'} for the ", text)
    alone, partings = effects_in(text, cast), list(_partings(text, cast))
    if alone and all(map(_sets_up, alone)) and not any(re.match(OPENER, each[0]) for each in partings):
        return (_rule(Start(), alone),)
    if any(is_self_evident(triggers[0]) and re.match(OPENER, cause) for cause, _, triggers in partings):
        partings = [each for each in partings if is_self_evident(each[2][0])]
    said_aloud: tuple[Rule, ...] = ()
    for cause, outcome, triggers in partings:
        here = replace(cast, you_is_a_player=bool(re.search(rf"\b(?:you|your|{WHOEVER})\b", cause)))
        here = replace(here, counter=triggers[0].counter) if isinstance(triggers[0], Reaching) else here
        effects = effects_in(_with_its_subject(cause, outcome), here)
        if _is_for_someone_else(cause, outcome, cast) or (
            effects and _holds_a_rule(cause, triggers[0], cast)
        ):
            continue
        if effects and _go_together(triggers[0], effects, leads=text.startswith(outcome)):
            return tuple(_rule(trigger, effects) for trigger in triggers)
        is_announced = isinstance(triggers[0], Every | Reaching | Throw) and re.match(OPENER, cause)
        if (
            is_announced
            and cast.spare_words
            and not (effects or said_aloud)
            and re.match(r"(?!no |don't |never )\S+ \S", outcome)
        ):
            said_aloud = (_rule(triggers[0], (Line(spelt_out(outcome, cast)),)),)
    return (_rule(Start(), alone),) if alone and all(map(_sets_up, alone)) else said_aloud


def _holds_a_rule(cause: str, trigger: Trigger, cast: Cast) -> bool:
    return isinstance(trigger, Event) and bool(rules_in(cause, cast))


def _partings(text: str, cast: Cast) -> Iterator[tuple[str, str, list[Trigger]]]:
    """Each cause, outcome and the cause's triggers. An effect likeliest begins at a pause, or its subject."""
    words = text.split()
    cuts = [(" ".join(words[:at]), " ".join(words[at:])) for at in range(1, len(words)) if words[at] != ","]
    by_likelihood = sorted(cuts, key=lambda cut: (_rank(*cut, cast), len(cut[1])))
    by_likelihood = [cut for cut in by_likelihood if _rank(*cut, cast) < _NEVER]
    for start, end in by_likelihood:
        cause, goes_on = _LINK.sub("", start), re.match(r"(?:goes|[a-z]+s) (?:up|down|by|an?|\d)", end)
        lacks_a_subject = re.match(IF, cause) and goes_on and not is_usual(end.split()[0])
        if not (lacks_a_subject or start.endswith((" and", " or"))) and (
            triggers := triggers_in(cause, cast)
        ):
            yield cause, end, triggers
    for start, end in cuts:
        if not re.match(WHOEVER, end) and (triggers := triggers_in(end, cast)):
            yield end, start.removesuffix(" ,"), triggers
    for start, end in by_likelihood:
        cause = re.sub(" (?:is|are)$", "", _LINK.sub("", start))
        if triggers := implied_by(cause, start[len(cause) :].strip(), end, cast):
            yield cause, end, triggers


def _rank(start: str, end: str, cast: Cast) -> int:
    first = end.split()[0]
    if start.endswith((" ,", " then", " means", " mean", "game with", "s with")):
        return 0
    if re.match(r"(?:an? |\d+ )?d\d|\d|(?:up|down|to|on|by|off|with|sided|and|or) ", end):
        return _NEVER  # an amount by itself follows only a pause
    is_a_counter = (first == cast.counter or is_usual(name_of(first))) and not is_usual(start.split()[-1])
    if is_a_counter and first != "points" and not re.search(r"\b(?:\d+|an?|the)$", start):
        return 1
    is_an_object = re.search(r"\b(?:cost|give|get|earn|lose|win)s?$", start) or re.match(
        r"you (?:is|\w+[^s]s) ", end
    )
    if _SUBJECT.match(f"{cast.phrase(end).text} "):
        return 3 if is_an_object else 1
    return (
        2
        if _VERB.match(f"{end} ") or _CAUSES.match(end) or any(part.kind in VERBS for part in parts_of(first))
        else 4
    )


def _with_its_subject(cause: str, outcome: str) -> str:
    """In "everyone loses a life when they scream", only the screamer does."""
    if (
        re.match(WHOEVER, cause)
        and re.match(r"(?:\w+[^s]s|is) ", outcome)
        and not is_usual(outcome.split()[0])
    ):
        return f"they {outcome}"
    return (
        re.sub("^(?:everyone|players|people)", "they", outcome) if re.match(f"{IF} they ", cause) else outcome
    )


def _is_for_someone_else(cause: str, outcome: str, cast: Cast) -> bool:
    """In "if you hit someone they get a life", the life is not for whoever hits."""
    others = re.search(r" (?:@\d|someone)|^you\b", cast.phrase(re.sub(f"^{IF} ", "", cause)).text)
    return bool(others and re.match("(?:he|she|they) ", outcome) and not re.match("for|to|" + WHOEVER, cause))


def _go_together(trigger: Trigger, effects: tuple[Effect, ...], leads: bool) -> bool:
    if Again() in effects and not isinstance(trigger, Throw):
        return False
    return not (
        leads and effects[1:] and _sets_up(effects[0]) and trigger != Start()
    )  # that is a sentence too


def _sets_up(effect: Effect) -> bool:
    """As "everyone starts with three lives" and "everyone gets three wishes" do, which need no trigger."""
    if isinstance(effect, Points):
        return effect.is_total and effect.whom != DOER
    slots = dict(effect.slots) if isinstance(effect, Order) else {}
    is_dealt_out = slots.get("group") == groups.EVERYONE and "counter" in slots and "way" not in slots
    return is_dealt_out or (isinstance(effect, Order) and effect.intent == "SetCounter")


def _rule(trigger: Trigger, effects: tuple[Effect, ...]) -> Rule:
    if trigger == Start():
        effects = tuple(map(_afresh, effects))
    return Rule(trigger.act if isinstance(trigger, Scoring) else trigger, effects)


def _afresh(effect: Effect) -> Effect:
    """Counters outlast a game, so "everyone gets five gold" at its start must not add to the last game's."""
    slots = dict(effect.slots) if isinstance(effect, Order) else {}
    if not isinstance(effect, Order) or "counter" not in slots or "way" in slots:
        return effect
    slots = ({"amount": 1} if effect.intent == "ChangeCounter" and "dice" not in slots else {}) | slots
    if DOER[0] in effect.slots:
        slots = {slot: value for slot, value in slots.items() if slot != "player"} | {
            "group": groups.EVERYONE
        }
    return Order("SetCounter", tuple(slots.items()))


def dice_of(effect: Effect) -> Dice | None:
    if not isinstance(effect, Order):
        return None
    if effect.intent == "FlipCoin" and "count" not in dict(effect.slots):
        return Dice(((1, HEADS),))
    dice = Dice.of(dict(effect.slots).get("dice", USUAL_DICE)) if effect.intent == "Roll" else None
    return None if dice is None or dice.objection else dice


def tabled(text: str, cast: Cast) -> tuple[tuple[Rule, ...], range] | None:
    """The rules of a sentence with a table, and the totals that have no result yet.

    The results follow the die, from the first place where they could.
    """
    die = _DIE.search(text) or re.search(r"\b(?:table|chart|die|dice)\b", text)
    if die is None:
        return None
    if (against := _AGAINST.search(text)) and (rules := rules_in(text[: against.start()], cast)):
        beats = Row(range(1, tables.FAR), (Line(f"That beats your {against[1]}"),), against[1])
        holds = Row(range(-tables.FAR, tables.FAR), (Line(f"Your {against[1]} holds"),))
        return (_with_rows(rules, (beats, holds), ""), range(0)) if dice_of(rules[0].effects[-1]) else None
    spaces = [each.start() for each in re.finditer(" ", text) if each.start() >= die.end()][:MOST_WORDS]
    for at in sorted(spaces, key=lambda at: not tables.begins_a_table(text[at + 1 :])):
        head, rest = _AGAINST.sub("", text[:at]), text[at + 1 :]
        is_marked = tables.begins_a_table(rest)
        rules = () if head.endswith(",") else rules_in(head, cast) or _loosely(head, rest, cast)
        dice = dice_of(rules[0].effects[-1]) if rules else None
        rows = dice and tables.rows_in(rest, dice, replace(cast, you_is_a_player=False))
        if dice and rows and (is_marked or rows.lacks is None):
            return _with_rows(rules, rows.rows, _name(head)), range(
                rows.lacks or 0, dice.totals.stop if rows.lacks else 0
            )
    is_announced = re.match(
        r"(?:there's|there is|we (?:have|need)|let's \w+|make|add) ", text
    ) or _DIE.search(text)
    rules = rules_in(text, cast) or (_loosely(text, "", cast) if is_announced and "table" in text else ())
    dice = dice_of(rules[0].effects[-1]) if rules else None
    asks = re.search(
        r"\btable\b|d\d+ (?:to (?:see|decide|determine|pick) (?:what|which|the)|for (?:the|a) )", text
    )
    if not (dice and asks and len(dice.totals) <= BIGGEST_TABLE_TO_ASK_FOR):
        return None
    return _with_rows(rules, (), _name(text)), dice.totals


def _name(head: str) -> str:
    found = _NAME.search(head)
    return next(filter(None, found.groups())).strip() if found else ""


def _loosely(head: str, rest: str, cast: Cast) -> tuple[Rule, ...]:
    """A die and its results are so plainly a table, that its trigger or its name may stand anywhere."""
    dice = Dice(((1, HEADS),)) if "coin" in head else dice_in(head) if _DIE.search(head) else None
    if dice is None and (dice := tables.die_for(rest, cast) if rest else Dice.of(USUAL_DICE)) is None:
        return ()
    causes = re.findall(
        rf"\b({OPENER}.+?|^\w+ing .+?)(?= ,| (?:we |you |they )?(?:roll|flip|means?)|$)", head
    )
    found = (triggers_in(each, cast) or implied_by(each, "means", "", cast) for each in causes)
    named: list[Trigger] = [Event(f"we roll on the {_name(head)} table")] if _name(head) else []
    is_lost = re.search(rf"\b{IF}\b", head)  # a trigger that could not be read
    triggers = next(filter(None, found), [] if is_lost else named)
    return tuple(_rule(trigger, (Order("Roll", (("dice", str(dice)),)),)) for trigger in triggers)


def _with_rows(rules: tuple[Rule, ...], rows: tuple[Row, ...], name: str) -> tuple[Rule, ...]:
    *others, roll = rules[0].effects
    dice = dice_of(roll)
    assert dice is not None and isinstance(roll, Order)
    whom = tuple(slot for slot in roll.slots if slot[0] in ("player", "group"))
    return tuple(replace(rule, effects=(*others, Table(dice, rows, whom, name))) for rule in rules)
