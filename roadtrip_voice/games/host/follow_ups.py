"""Turns a follow-up into the command that it stands for, before anything is decided about it.

So it is reported, weighed and refused just as that command would be. One that stands for nothing is left as
it is, and its reply asks for the whole sentence.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import partial

from roadtrip_voice.games.core.events import Heard
from roadtrip_voice.games.core.reading import prior, resolver
from roadtrip_voice.games.core.step import Step, command
from roadtrip_voice.games.host.amending import SECONDS, TURNED, find, just_done
from roadtrip_voice.language import templates
from roadtrip_voice.language.follow_ups import declared, game_intents, number_slot, slots_of, with_number
from roadtrip_voice.language.grammar import Meaning
from roadtrip_voice.understanding.entities import Kind
from roadtrip_voice.understanding.reading import WORTH_ASKING, Reading

_IDLE = (
    "Why",
    "WhatHappened",
    "Repeat",
    "Thanks",
    "Praise",
    "Insult",
    "Remark",
    "Mend",
)  # no follow-up is about these
# How many times likelier than in training: a follow-up that fits the last command, one that does not, and
# that command's own intent.
_FIT_ODDS, _MISFIT_ODDS, _SAME_ODDS = 6.0, 0.5, 2.0
_TWO_OR_TOO = re.compile(r"(?:and )?name (?:is )?two")
# Given the step, the follow-up and an earlier breath of commands: what it stands for, if it fits them.
Pattern = Callable[[Step, Meaning, list[Heard]], Reading | None]


def _surely(*meanings: Meaning) -> Reading:
    return Reading(meanings, 1.0)


def _perhaps(*meanings: Meaning) -> Reading:
    return Reading(meanings, WORTH_ASKING)


def _acts(step: Step, heard: Heard) -> bool:
    return step.context.stakes.get(heard.intent) != "none"


def _repeatable(breath: list[Heard]) -> bool:
    return not any(each.intent in declared().once or each.is_answer for each in breath)


def _is_dial(heard: Heard) -> bool:
    """Such as louder, which goes on step by step."""
    return heard.intent in declared().opposites and "player" not in heard.slots


def _again(step: Step, said: Meaning, breath: list[Heard]) -> Reading | None:
    if "player" in said.slots:
        breath = [each for each in breath if _takes_a_player(each)][-1:]
    if not breath or not _repeatable(breath):
        return None
    meanings = []
    for each in breath:
        slots = dict(each.slots)
        if "player" in said.slots:
            slots.pop("group", None)
            slots["player"] = said.slots["player"]
        if "points" in said.slots:
            if (number := number_slot(each.intent, each.slots)) is None or number == SECONDS:
                return _another(step, said, breath) if said.slots == {"points": 1} else None
            slots = with_number(slots, number, said.slots["points"])
        meanings.append(_plainly(each.intent, slots))
    return _surely(*meanings)


def _takes_a_player(heard: Heard) -> bool:
    slots = {*heard.slots, *slots_of(heard.intent, heard.slots)}
    has_one = "player" in slots or heard.intent in declared().for_a_player
    return has_one and heard.intent not in declared().one_player


def _defaults(intent: str) -> Mapping[str, object]:
    return templates.built_in().defaults.get(intent, {})


def _plainly(intent: str, slots: Mapping[str, object]) -> Meaning:
    """One point goes without saying, as in the plain sentence."""
    return Meaning(
        intent, {slot: value for slot, value in slots.items() if _defaults(intent).get(slot) != value}
    )


def _different(step: Step, said: Meaning, breath: list[Heard]) -> Reading | None:
    last = next((each for each in reversed(breath) if each.intent in declared().another), None)
    if last is None:
        is_a_throw = (
            said.intent == "Different" and breath[-1].intent in game_intents() and _repeatable(breath)
        )
        return _perhaps(Meaning(breath[-1].intent, breath[-1].slots)) if is_a_throw else None
    intent = declared().another[last.intent]
    return _surely(Meaning(intent, last.slots if intent == last.intent else {}))


def _another(step: Step, said: Meaning, breath: list[Heard]) -> Reading | None:
    """After three points, "another one" is one more point, and not three."""
    if of_that_kind := _different(step, said, breath):
        return of_that_kind
    if breath[0].intent != "PlayAgain" and not (_repeatable(breath) and _acts(step, breath[-1])):
        return None
    return _surely(*(_plainly(each.intent, {**each.slots, **_defaults(each.intent)}) for each in breath))


def _more(step: Step, said: Meaning, breath: list[Heard]) -> Reading | None:
    if _is_dial(breath[-1]):
        return _surely(Meaning(breath[-1].intent, breath[-1].slots))
    found = _different(step, said, breath)
    return found or ((same := _another(step, said, breath)) and _perhaps(*same.meanings))


def _less(step: Step, said: Meaning, breath: list[Heard]) -> Reading | None:
    if _is_dial(last := breath[-1]):
        return _surely(Meaning(declared().opposites[last.intent]))
    return replace(_surely(Meaning("Mend")), missing="points") if _number_in(last) else None


def _other_way(step: Step, said: Meaning, breath: list[Heard]) -> Reading | None:
    turned = Meaning("Mend", {TURNED: True})
    if len(breath) == len({each.slots.get("player") for each in breath} - {None}) == 2:
        return _surely(turned)
    if _is_dial(breath[-1]):
        return _less(step, said, breath)
    return _perhaps(turned) if breath[-1].intent in {*declared().opposites, *declared().signed} else None


def _give_back(step: Step, said: Meaning, breath: list[Heard]) -> Reading | None:
    """The points that were just taken, to whoever lost them."""
    change = step.board.score_change
    if change is None or change.points > 0 or not any("player" in each.slots for each in breath):
        return None
    return _surely(_plainly("Award", {"player": step.name(change.player), "points": -change.points}))


def _scaled(step: Step, said: Meaning, breath: list[Heard]) -> Reading | None:
    number = _number_in(breath[-1])
    if number is None:
        return None
    if said.intent == "Halve" and number % 2:
        return replace(_surely(Meaning("Mend")), missing="points")
    return _surely(Meaning("Mend", {"points": number // 2 if said.intent == "Halve" else number * 2}))


def _number_in(heard: Heard) -> int | None:
    slot = number_slot(heard.intent, heard.slots)
    return abs(heard.slots.get(slot, 1)) if slot else None


_PATTERNS: dict[str, Pattern] = {
    "Again": _again,
    "Another": _another,
    "Different": _different,
    "More": _more,
    "Less": _less,
    "OtherWay": _other_way,
    "GiveBack": _give_back,
    "Double": _scaled,
    "Halve": _scaled,
}


@prior
def after_the_last_command(step: Step, reading: Reading) -> float:
    if reading.is_answer or reading.missing or reading.only_talk or len(reading.meanings) != 1:
        return 1.0
    said, last = reading.meanings[0], next(_breaths(step, []), [])
    if _follows_on(step, said):
        return _FIT_ODDS
    if said.intent in _PATTERNS:
        return _MISFIT_ODDS
    return _SAME_ODDS if any(each.intent == said.intent for each in last) else 1.0


@partial(resolver, order=1)  # late, so that no game reads the line again for what it has filled in
def follow_up(step: Step, reading: Reading) -> Reading:
    if reading.is_answer or reading.missing:
        return reading
    reading = _two_or_too(step, _one_of_the_same(step, _nothing_to_cancel(step, reading)))
    meanings: list[Meaning] = []
    chance, missing = reading.chance, ""
    for said in reading.meanings:
        found = _stands_for(step, said, meanings) if said.intent in _PATTERNS else _surely(said)
        meanings += [_rematch(step) if each.intent == "PlayAgain" else each for each in found.meanings]
        chance, missing = chance * found.chance, missing or found.missing
    return replace(reading, meanings=tuple(meanings), chance=chance, missing=missing)


def _nothing_to_cancel(step: Step, reading: Reading) -> Reading:
    """With no question open, "never mind" before a command is idle, and "scratch that" is an undo."""
    refers_back = any(word.text in ("that", "it", "don't") for word in reading.line.words)
    match reading.meanings:
        case (Meaning("Cancel"), *rest) if step.question is None:
            if rest:
                return replace(reading, meanings=tuple(rest))
            if refers_back and (last := just_done(step)) and not last.is_answer:
                return replace(reading, meanings=(Meaning("Undo"),))
    return reading


def _one_of_the_same(step: Step, reading: Reading) -> Reading:
    """Just after a roll, "one for Mum" is a roll and not a point."""
    last = next(_breaths(step, []), [])
    is_a_throw = bool(last) and last[-1].intent in declared().for_a_player | game_intents()
    says_points = any(word.text.startswith("point") for word in reading.line.words)
    match reading.meanings:
        case (Meaning("Award", slots),) if is_a_throw and slots.keys() == {"player"} and not says_points:
            if _acts(step, last[-1]) and _takes_a_player(last[-1]):
                return replace(reading, meanings=(Meaning("Again", slots),))
    return reading


def _two_or_too(step: Step, reading: Reading) -> Reading:
    """Aloud, "Oliver is too" is also his age, and "Oliver too" two points."""
    line, last = reading.line, next(_breaths(step, []), [])
    shape = " ".join("name" if word.kind is Kind.NAME else word.text for word in line.words)
    if not (line.spoken and last and _TWO_OR_TOO.fullmatch(shape) and len(reading.meanings) == 1):
        return reading
    said = reading.meanings[0]
    if "player" not in said.slots or not _again(step, Meaning("Again", {"player": ""}), last):
        return reading
    again = Meaning("Again", {"player": said.slots["player"]})
    most = WORTH_ASKING if shape == "name two" else 1.0
    return replace(reading, meanings=(again,), chance=min(reading.chance, most))


def _follows_on(step: Step, said: Meaning) -> bool:
    """Whether it fits the very last thing that was said."""
    if said.intent == "Mend":
        found = find(step, Heard(said.intent, dict(said.slots)))
        return found is not None and found[0] is step.exchanges[0]
    last = next(_breaths(step, []), [])
    return said.intent in _PATTERNS and bool(last and _PATTERNS[said.intent](step, said, last))


def _stands_for(step: Step, said: Meaning, before: list[Meaning]) -> Reading:
    """`before` came earlier in the same breath. If an action or a missed line came between, it must ask."""
    doubtful = False
    for breath in _breaths(step, before):
        if breath and (found := _PATTERNS[said.intent](step, said, breath)):
            harmless = all(step.context.stakes.get(each.intent) == "none" for each in found.meanings)
            return replace(found, chance=WORTH_ASKING) if doubtful and not harmless else found
        doubtful |= not breath or any(_acts(step, each) for each in breath)
    music = step.cabin.music
    if said.intent in ("Another", "Different") and music.on:
        return _surely(Meaning("NextTrack"))
    if said.intent == "Again" and not said.slots:
        return _surely(Meaning("Repeat"))
    return _surely(said)


def _breaths(step: Step, before: list[Meaning]) -> Iterator[list[Heard]]:
    """The latest first. A line that was not understood is an empty one."""
    if before:
        yield [Heard(before[-1].intent, dict(before[-1].slots))]
    for exchange in step.exchanges:
        if exchange.command is None:
            yield []
        elif exchange.command.intent not in (*_PATTERNS, *_IDLE):
            yield exchange.command.breath


def _rematch(step: Step) -> Meaning:
    board = step.board
    game = board.game or next((result.game for result in reversed(board.results)), None)
    return Meaning("Start", {"game": game}) if game else Meaning("WhatToPlay")


@command("PlayAgain")
def play_again(step: Step, heard: Heard) -> None:
    meaning = _rematch(step)
    step.perform(replace(heard, intent=meaning.intent, slots=dict(meaning.slots)))


@command(*_PATTERNS)
def lost_the_thread(step: Step, heard: Heard) -> None:
    if "player" in heard.slots:
        whom = "you" if heard.slots["player"] == "me" else heard.slots["player"]
        step.say(f"What about {whom}? Tell me the whole thing.")
    elif heard.intent in ("Another", "Different", "More"):
        start = {"Another": "Another what?", "Different": "A different what?", "More": "More of what?"}
        step.say(start[heard.intent], "I have jokes, twists, music and games.")
    else:
        step.say("I'm not sure what to change, so say the whole thing again.")
