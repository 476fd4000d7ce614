"""Changing one thing about the last command: "make that three", "no, I meant Oliver", "other way round"."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from roadtrip_voice.games.core.conversation import Exchange
from roadtrip_voice.games.core.events import Heard, Speech
from roadtrip_voice.games.core.reading import reader, resolver
from roadtrip_voice.games.core.step import Refusal, Step, command
from roadtrip_voice.games.host import record, undo
from roadtrip_voice.games.table.reading.durations import seconds_in
from roadtrip_voice.language import follow_ups, templates
from roadtrip_voice.language.grammar import Meaning
from roadtrip_voice.language.templates import WILDCARD
from roadtrip_voice.language.vocabulary import ME
from roadtrip_voice.text.lexicon import ARTICLES, GRAMMATICAL
from roadtrip_voice.text.words import plain
from roadtrip_voice.understanding.entities import Kind, corrects
from roadtrip_voice.understanding.reading import LIKELY, WORTH_ASKING, Line, Reading

TURNED = "turned"  # the slot of a `Mend` that says "the other way round"
INSTEAD = "instead"  # the slot that names the opposite command, as in "I meant take"
SECONDS = "seconds"  # the slot of any length of time
_NEW_WORDS = re.compile(
    r"(?P<no>(?:(?:no|sorry|wait|oops|actually|on second thoughts?)\W+)*)"
    r"(?P<meant>(?:i (?:meant?|said)|make (?:it|that)|change (?:it|that) to) )?"
    r"(?P<words>\S+(?: \S+){0,3}?)(?: instead)?",
    re.IGNORECASE,
)
_UNITS_S = (3600, 60, 1)


@command("Mend")
def mend(step: Step, heard: Heard) -> None:
    """Takes the command back, and gives it again as changed, in the voice of whoever changes it."""
    found = find(step, heard)
    if found is None:
        raise Refusal("I'm not sure what to change, so say the whole thing again")
    exchange, mended = found
    assert exchange.command is not None
    since = [move for move in step.history if move.number > exchange.move_before]
    if len(since) > 1 or (since and since[0].intent != exchange.command.intent):
        raise Refusal("Ask me to undo that, and then say the whole thing again")
    undone = step.board
    if since:
        undo.check_may_undo_move(step, heard, since[0])
        step.take_back_last_move()
    step.cabin.questions = [each for each in step.cabin.questions if not each.is_about(exchange.command)]
    said = len(step.reply)
    step.intent, step.mending, step.carried_out = mended.intent, True, mended
    left = undo.scores_changed(step, undone) if since else []
    for each in mended.breath:
        step.perform(replace(each, speaker=heard.speaker, likeliest=heard.likeliest))
    step.reply[said:said] = [tally for name, tally in left if not _names(step.reply[said:], name)]


def _names(reply: list[Speech], name: str) -> bool:
    return any(isinstance(part, str) and part.startswith(f"{name},") for part in reply)


def find(step: Step, heard: Heard) -> tuple[Exchange, Heard] | None:
    """The latest command that the change fits, and that command as changed.

    It looks no further back than anything else that the change may have been about: another action with a
    name or a number, an undo, or a guess at the speaker's words.
    """
    for exchange in step.exchanges:
        if exchange.command is None:
            if exchange.guess and exchange.guess.speaker in (None, heard.speaker):
                return None
        elif exchange.command.intent == "Undo":
            return None
        elif not exchange.command.is_answer and (mended := as_mended(step, exchange.command, heard)):
            return exchange, mended
        elif exchange.command.slots and step.context.stakes.get(exchange.command.intent) != "none":
            return None
    return None


def as_mended(step: Step, last: Heard, heard: Heard) -> Heard | None:
    """None when the change does not fit that command."""
    if last.intent == "Mend":
        return None
    last = _about_its_speaker(step, last, heard)
    if TURNED in heard.slots:
        changed = _turned(last.breath)
    elif INSTEAD in heard.slots:
        changed = [each for each in _opposites(last.breath) if _direction(each) == heard.slots[INSTEAD]]
    elif last.then and (heard.slots.keys() != {"points"} or len({each.intent for each in last.breath}) > 1):
        changed = []
    else:
        changed = [each for one in last.breath if (each := _changed(step, one, heard))]
    if not changed:
        return None
    return replace(heard, intent=changed[0].intent, slots=changed[0].slots, then=changed[1:])


def _about_its_speaker(step: Step, last: Heard, heard: Heard) -> Heard:
    """When someone else puts right a child's "I'm seven", it is still the child's age."""
    may_name = "player" in {*last.slots, *follow_ups.slots_of(last.intent, last.slots)}
    is_their_own = last.slots.get("player", ME) == ME and last.intent not in follow_ups.declared().one_player
    if may_name and is_their_own and last.speaker is not None and heard.speaker not in (None, last.speaker):
        return replace(last, slots=last.slots | {"player": step.name(last.speaker)})
    return last


def _changed(step: Step, last: Heard, heard: Heard) -> Heard | None:
    """A mere reply is changed only in what it was asked about."""
    number = follow_ups.number_slot(last.intent, last.slots)
    changes = {number if slot == "points" else slot: value for slot, value in heard.slots.items()}
    open_slots = {*last.slots, number} - {None}
    if step.context.stakes.get(last.intent) != "none":
        open_slots |= follow_ups.slots_of(last.intent, last.slots).keys()
    if not changes.keys() <= open_slots:
        return None
    kept = {} if "game" in changes else last.slots  # one game's settings mean nothing in another
    slots = kept | {str(slot): value for slot, value in changes.items() if slot != number}
    return replace(
        last,
        slots=follow_ups.with_number(slots, number, changes[number])
        if number in changes and number
        else slots,
    )


@partial(resolver, order=-1)
def lengths_of_time(step: Step, reading: Reading) -> Reading:
    """After a timer of ten minutes, "make that five" is five minutes."""
    match reading.meanings:
        case (Meaning("Mend", {"points": int(count)}) as said,):
            found = find(step, Heard("Mend", dict(said.slots)))
            if found and (last := found[0].command) and (had := last.slots.get(SECONDS)):
                unit = next(unit for unit in _UNITS_S if had % unit == 0)
                seconds = seconds_in(reading.line.text) or count * unit
                return replace(reading, meanings=(Meaning("Mend", {"points": seconds}),))
    return reading


@reader
def after_a_no(step: Step, line: Line) -> Iterator[Reading]:
    """The classifier sees no commas, and would take "no, point to Oliver" for "no point to Oliver"."""
    no, comma, rest = line.text.partition(",")
    if comma and plain(no) == "no" and line.addressed and line.read and (last := just_done(step)):
        found = line.read(rest.strip())
        yield from [found] * ([each.intent for each in found.meanings] == [last.intent])


@reader
def other_words(step: Step, line: Line) -> Iterator[Reading]:
    """After a topic or a title, "no, make it animals" is the same command with those words."""
    last = next((each.command for each in step.exchanges[:1] if not each.refusal), None)
    found = _NEW_WORDS.fullmatch(line.text.strip(" .!"))
    if not (last and found and line.addressed and not last.is_answer and any(found.group("no", "meant"))):
        return
    first = plain(found["words"]).partition(" ")[0]
    free = [slot for slot, name in follow_ups.slots_of(last.intent, last.slots).items() if name == WILDCARD]
    is_a_thing = (first in ARTICLES or first not in GRAMMATICAL) and not any(
        word.kind in (Kind.NAME, Kind.NUMBER) for word in line.words
    )
    if is_a_thing and (slot := next((each for each in free if each in last.slots and each != "text"), None)):
        chance = LIKELY if found["meant"] else WORTH_ASKING
        yield Reading((Meaning("Mend", {slot: found["words"]}, free=True),), chance)


def just_done(step: Step) -> Heard | None:
    """The very last line, if it changed the game."""
    return next((e.command for e in step.exchanges[:1] if record.last_move(step) > e.move_before), None)


@partial(resolver, order=2)  # once a pronoun or a follow-up has been placed
def restated(step: Step, reading: Reading) -> Reading:
    """ "No, a point to Oliver" is instead of the last command, and not as well."""
    last = just_done(step)
    if not last or last.then or last.is_answer or len(reading.meanings) != 1 or reading.missing:
        return reading
    (said,), defaults = reading.meanings, templates.built_in().defaults.get(last.intent, {})
    changes = {**defaults, **said.slots}
    is_changed = said.intent == last.intent and said.slots and changes != {**defaults, **last.slots}
    if (
        is_changed
        and not said.free
        and corrects(reading.line.words)
        and as_mended(step, last, Heard("Mend", changes))
    ):
        return replace(reading, meanings=(Meaning("Mend", changes),))
    return reading


def _turned(commands: list[Heard]) -> list[Heard]:
    """Two people change places, or else one command becomes its opposite."""
    players = [each.slots.get("player") for each in commands]
    if len(commands) == 2 and None not in players and players[0] != players[1]:
        swapped = zip(commands, reversed(players), strict=True)
        return [replace(each, slots=each.slots | {"player": player}) for each, player in swapped]
    return _opposites(commands)


def _opposites(commands: list[Heard]) -> list[Heard]:
    opposites, signed = follow_ups.declared().opposites, follow_ups.declared().signed
    if all(each.intent in opposites for each in commands):
        return [replace(each, intent=opposites[each.intent]) for each in commands]
    if len(commands) == 1 and (slot := signed.get(commands[0].intent)) in commands[0].slots and slot:
        return [replace(commands[0], slots=commands[0].slots | {slot: -commands[0].slots[slot]})]
    return []


def _direction(heard: Heard) -> str:
    """ "I meant give" turns anything up, and "I meant take" down."""
    if slot := follow_ups.declared().signed.get(heard.intent):
        return "Award" if heard.slots[slot] > 0 else "Deduct"
    return heard.intent


@resolver
def about_someone_else(step: Step, reading: Reading) -> Reading:
    """In "a point to Rosa, no, make it two", the two is hers, and not for whoever had the last points."""
    match reading.meanings:
        case (Meaning("Mend", slots),) if slots.keys() == {"points"}:
            named = {name for word in reading.line.words if word.kind is Kind.NAME for name in word.values}
            earlier = (each.command.breath for each in step.exchanges if each.command)
            if named - {heard.slots.get("player") for breath in earlier for heard in breath}:
                return replace(reading, chance=min(reading.chance, WORTH_ASKING))
    return reading
