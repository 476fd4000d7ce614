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
_ADRIFT, _NEVER = 4, 5  # the ranks of places where nothing shows that an effect begins, and where none can
_LINK = compiled(
    r"(?: (?:,|then|and|or(?: else)?|otherwise|means?(?: that)?|triggers?|equals|calls for|lets you"
    r"|will|should"
    r"|now|must"
    r"|(?:has|have|gets?) to))+$"
)
_SUBJECT = compiled(rf"(?:{WHO}|the|it|it's|that's|there's|there|someone|referee) ")
_VERB = compiled(
    r"(?:is|are|do|does|play|put|cue|roll|flip|say|announce|switch|pass|win|set|start|end|stick)(?:s|ing)? "
    r"|[a-z]+[^s]s (?:(?:you |us |everyone |for )?(?:an?|\d+)|your|everyone's) "
)
_GOES_ON = compiled(r"(?:goes|[a-z]+s) (?:up|down|by|an?|\d)")  # a verb that lacks its subject
_PRICED = compiled(
    r"(?:the|there's an?) (?P<price>penalty|punishment|fine|price|cost|reward|prize|bonus) "
    r"(?P<cause>for .+?) (?:is"
    r"|of) (?P<amount>.+)"
)
_ON_A_TABLE = compiled(
    r"\b(roll\w*)(?: ((?:an? |\d+ )?(?:d\d+|die|dice)))? on (?:the|an?|our|this) (?=.*table)"
)
_DIE = compiled(r"\bd\d+\b|\d+ sided(?: die| dice)?|\bcoin\b(?<!damage coin)(?<!danger coin)")
_NAME = compiled(
    r"(?:die|table|chart) (?:of|called|named) (\w+(?: (?!is|it|with)[a-z]+\b)?)|((?:(?!(?:an?|random|the"
    r"|our|this"
    r"|sided) )\b[a-z]+ ){1,2})"
    r"(?:table|chart|die)\b|\b(?:for|to (?:see|decide|determine|pick)) (?:what's in )?(?:the |an? "
    r"|our )?(?!wh|how|the )([a-z]+)"
)
_CALLS_FOR_RESULTS = compiled(
    r"\btable\b|d\d+ (?:to (?:see|decide|determine|pick) (?:what|which|the)|for (?:the|a) )"
)
_CAUSE_OF_A_ROLL = compiled(
    rf"\b({OPENER}.+?|^\w+ing\b.*?)(?= ,|$| (?:\w+s |there's |we |you |they )?(?:an? )?(?:roll|flip|coin"
    r"|d\d|means?))"
)
_AGAINST = compiled(r" (?:against|versus) (?:your|their|his|her|the|our) (\w+)$")


@functools.lru_cache(maxsize=1024)
def rules_in(text: str, cast: Cast) -> tuple[Rule, ...]:
    """There are two for "if you see a cow or a pig"."""
    if len(text.split()) > MOST_WORDS:
        return ()
    text = _ON_A_TABLE.sub(lambda found: f"{found[1]} {found[2] or 'a d6'} for the ", text)
    alone, partings = effects_in(text, cast), list(_partings(text, cast))
    is_a_start = (
        alone
        and all(map(_sets_up, alone))
        and not (cast.spare_words or re.search(r" to take |\bback to|resets", text))
    )
    marked = [triggers[0] for cause, _, triggers in partings if re.match(OPENER, cause)]
    if any(map(is_self_evident, marked)):
        partings = [each for each in partings if is_self_evident(each[2][0])]
    said_aloud: tuple[Rule, ...] = ()
    for cause, outcome, triggers in partings if marked or not is_a_start else ():
        leads = text.startswith(outcome)
        is_adrift = not leads and _rank(text.removesuffix(outcome).strip(), outcome, cast) >= _ADRIFT
        if is_adrift and re.fullmatch(r"an? \w+(?: coin)?", outcome):
            continue  # its verb is one that is not known
        if effects := _effects(
            cause, outcome, triggers[0], replace(cast, spare_words=0) if is_adrift else cast, leads
        ):
            return tuple(_rule(trigger, effects) for trigger in triggers)
        is_a_line = cast.spare_words and re.match(rf"(?!no |don't |never |.*\b{IF} )\S+ \S", outcome)
        if is_a_line and triggers[0] in marked and isinstance(triggers[0], Every | Reaching | Throw):
            said_aloud = said_aloud or (_rule(triggers[0], (Line(spelt_out(outcome, cast)),)),)
    return (_rule(Start(), alone),) if is_a_start else said_aloud


def _effects(cause: str, outcome: str, trigger: Trigger, cast: Cast, leads: bool) -> tuple[Effect, ...]:
    """Of an outcome, as its cause would have it understood."""
    has_others = re.search(r" (?:@\d|someone)|^you\b", cast.phrase(re.sub(f"^{IF} ", "", cause)).text)
    if has_others and re.match("(?:he|she|they) ", outcome) and not re.match("for|to|" + WHOEVER, cause):
        return ()  # in "if you hit someone they get a life", the life is not for whoever hits
    if (
        re.match(WHOEVER, cause)
        and re.match(r"(?:\w+[^s]s|is) ", outcome)
        and not is_usual(outcome.split()[0])
    ):
        outcome = f"they {outcome}"
    elif re.match(
        f"{IF} they ", cause
    ):  # in "everyone loses a life when they scream", only the screamer does
        outcome = re.sub("^(?:everyone|players|people)", "they", outcome)
    here = replace(cast, you_is_a_player=bool(re.search(rf"\b(?:you|your|{WHOEVER})\b", cause)))
    effects = effects_in(
        outcome, replace(here, counter=trigger.counter) if isinstance(trigger, Reaching) else here
    )
    is_two_sentences = leads and effects[1:] and _sets_up(effects[0]) and trigger != Start()
    if is_two_sentences or (Again() in effects and not isinstance(trigger, Throw)):
        return ()
    return () if effects and isinstance(trigger, Event) and rules_in(cause, cast) else effects


def _partings(text: str, cast: Cast) -> Iterator[tuple[str, str, list[Trigger]]]:
    """Each cause, outcome and the cause's triggers: cause first, then last, in the middle, and implied."""
    words = text.split()
    cuts = [(" ".join(words[:at]), " ".join(words[at:])) for at in range(1, len(words)) if words[at] != ","]
    ranked = sorted((_rank(start, end, cast), len(end), start, end) for start, end in cuts)
    likely = [(start, end) for rank, _, start, end in ranked if rank < _NEVER]
    for start, end in likely:
        cause = _LINK.sub("", start)
        goes_on = re.match(IF, cause) and _GOES_ON.match(end) and not is_usual(end.split()[0])
        if not (goes_on or start.endswith((" and", " or"))) and (triggers := triggers_in(cause, cast)):
            yield cause, end, triggers
    for start, end in cuts:
        if not re.match(WHOEVER, end) and (triggers := triggers_in(end, cast)):
            yield (
                end,
                start.removesuffix(" ,") + " to you" * (end.startswith("to ") and "story" in start),
                triggers,
            )
    if (priced := _PRICED.fullmatch(text)) and (triggers := triggers_in(priced["cause"], cast)):
        yield priced["cause"], f"{priced['price']} {priced['amount']}", triggers
    for start, end in likely:
        cause = re.sub(" (?:is|are)$", "", _LINK.sub("", start))
        if triggers := implied_by(cause, start[len(cause) :].strip(), end, cast):
            yield cause, end, triggers


def _rank(start: str, end: str, cast: Cast) -> int:
    """An effect likeliest begins after a pause, then at its subject, and then at its verb."""
    first = end.split()[0]
    if start.endswith((" ,", " then", " means", " mean")) or re.search(
        r"(?:start|begin|open|kick).* with$", start
    ):
        return 0
    if re.match(r"(?:an? |\d+ )?d\d|\d|(?:up|down|to|on|by|off|with|sided|and|or) ", end):
        return _NEVER  # an amount by itself follows only a pause
    is_a_counter = (first == cast.counter or is_usual(name_of(first))) and not is_usual(start.split()[-1])
    if is_a_counter and first != "points" and not re.search(r"\b(?:\d+|an?|the|your|\w+'s)$", start):
        return 1
    if _SUBJECT.match(f"{cast.phrase(end).text} "):
        is_an_object = re.search(r"\b(?:cost|give|get|earn|lose|win|make)s?$", start)
        return 3 if is_an_object or re.match(r"you (?:is|\w+[^s]s) ", end) else 1
    return (
        2
        if _VERB.match(f"{end} ") or any(part.kind in VERBS and not part.after for part in parts_of(end)[:1])
        else _ADRIFT
    )


def _sets_up(effect: Effect) -> bool:
    """As "everyone starts with three lives" and "everyone gets three wishes" do, which need no trigger."""
    if isinstance(effect, Points):
        return effect.is_total and effect.whom != DOER
    slots = dict(effect.slots) if isinstance(effect, Order) else {}
    is_dealt_out = slots.get("group") == groups.EVERYONE and slots.get("amount", 0) > 1 and "way" not in slots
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
        del slots["player"]
        slots["group"] = groups.EVERYONE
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
        dice = dice_of(rules[0].effects[-1])
        return (_with_rows(rules, dice, (beats, holds), ""), range(0)) if dice else None
    spaces = [each.start() for each in re.finditer(" ", text) if each.start() >= die.end()][:MOST_WORDS]
    for at in sorted(spaces, key=lambda at: not tables.begins_a_table(text[at + 1 :])):
        head, rest = _AGAINST.sub("", text[:at]), text[at + 1 :]
        is_marked = tables.begins_a_table(rest)
        rules = () if head.endswith(",") else _rolling(head, rest, cast)
        dice = dice_of(rules[0].effects[-1]) if rules else None
        rows = dice and tables.rows_in(rest, dice, replace(cast, you_is_a_player=False))
        if dice and rows and (is_marked or rows.lacks is None):
            lacking = range(rows.lacks, dice.totals.stop) if rows.lacks else range(0)
            is_of_any_size = (
                rows.lacks and rows.lacks > HEADS and not re.search(r"\bd\d|sided|die|dice", head)
            )
            dice = Dice(((1, lacking.start - 1),)) if is_of_any_size else dice
            return _with_rows(rules, dice, rows.rows, _name(head)), lacking
    if not _CALLS_FOR_RESULTS.search(text):
        return None
    is_new = "table" in text and (
        _DIE.search(text) or re.match(r"there|we (?:have|need)|let's|make|add|i want", text)
    )
    rules = _rolling(text, "", cast) if is_new else rules_in(text, cast)
    dice = dice_of(rules[0].effects[-1]) if rules else None
    is_askable = dice and len(dice.totals) <= BIGGEST_TABLE_TO_ASK_FOR
    return (_with_rows(rules, dice, (), _name(text)), dice.totals) if dice and is_askable else None


def _name(head: str) -> str:
    found = _NAME.search(head)
    return next(filter(None, found.groups())).strip() if found else ""


def _rolling(head: str, rest: str, cast: Cast) -> tuple[Rule, ...]:
    """A die and its results are so plainly a table, that its trigger or its name may stand anywhere."""
    rules = rules_in(head, cast)
    if rules and not re.search(r"\bd\d|coin", rules[0].trigger.in_words):
        return rules
    dice = Dice(((1, HEADS),)) if "coin" in head else dice_in(head) if _DIE.search(head) else None
    if dice is None and (dice := tables.die_for(rest, cast)) is None:
        return ()
    causes = _CAUSE_OF_A_ROLL.findall(head)
    found = (triggers_in(each, cast) or implied_by(each, "means", "", cast) for each in causes)
    named: list[Trigger] = [Event(f"we roll on the {_name(head)} table")] if _name(head) else []
    is_lost = re.search(rf"\b{IF}\b", head)  # a trigger that could not be read
    triggers = next(filter(None, found), [] if is_lost else named)
    return tuple(_rule(trigger, (Order("Roll", (("dice", str(dice)),)),)) for trigger in triggers)


def _with_rows(rules: tuple[Rule, ...], dice: Dice, rows: tuple[Row, ...], name: str) -> tuple[Rule, ...]:
    *others, roll = rules[0].effects
    assert isinstance(roll, Order)
    whom = tuple(slot for slot in roll.slots if slot[0] in ("player", "group"))
    return tuple(replace(rule, effects=(*others, Table(dice, rows, whom, name))) for rule in rules)
