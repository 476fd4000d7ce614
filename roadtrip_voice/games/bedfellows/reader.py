"""Completes what the classifier makes of a line, from the state of the game and the line's own words."""

import re
from collections.abc import Iterator
from dataclasses import replace

from roadtrip_voice.games.bedfellows import deeds
from roadtrip_voice.games.bedfellows.rector import Deed
from roadtrip_voice.games.bedfellows.table import Bedfellows
from roadtrip_voice.games.core.reading import reader, resolver
from roadtrip_voice.games.core.state import REFEREE
from roadtrip_voice.games.core.step import Step
from roadtrip_voice.games.table.counters import called
from roadtrip_voice.games.table.reading import counting
from roadtrip_voice.games.table.reading.phrases import names_of, phrase
from roadtrip_voice.language.grammar import Meaning
from roadtrip_voice.understanding.entities import Kind
from roadtrip_voice.understanding.reading import SURE, Line, Reading

_ALSO_DEEDS = ("Wound", "FatalWound", "Thievery", "Lie", "Craft", "UseItem", "PickUp", "SpendToken")
_ON_THE_SHEET = ("wounds", "potions", "drinks", "pints")
_IN_RETURN = re.compile(r"\b(?:if|in (?:return|exchange)|and I(?: will|'ll))\b", re.IGNORECASE)
_BEFORE_TERMS = re.compile(r".*?\b(?:pact|deal|bargain|contract)\b(?: is\b)?[\s,:;.]*", re.IGNORECASE)
_PLAIN_DEED = 0.7  # enough to be taken, unless it is surely something else, as "I give up" is
_BESIDE_A_DEED = 0.8  # what is left of such a command's chance, so that the story's own outcome comes first


@reader
def on_a_sheet(step: Step, line: Line) -> Iterator[Reading]:
    """The game's own commands give one token or one reputation at a time. Any other change is a counter's."""
    is_in_play = line.addressed and isinstance(step.board.play, Bedfellows)
    found = is_in_play and counting.read(phrase(line.text, names_of(line.vocabulary)), Bedfellows.counters)
    if not found or not (name := called(found.name, Bedfellows.counters)):
        return
    intent, slots = found.meanings[0].intent, found.meanings[0].slots
    is_one = slots.get("amount", 1) == 1 and "dice" not in slots
    is_its_own = {"damage": "way" not in slots, "reputation": is_one, "tokens": is_one or "pays" in slots}
    if (intent == "SetCounter" and "amount" in slots) or (
        intent == "ChangeCounter" and not is_its_own.get(name)
    ):
        yield Reading(found.meanings, SURE)


@resolver
def deed_in_own_words(step: Step, reading: Reading) -> Reading:
    """An `Act` carries the whole line, which may spend a token as well. A token is no item."""
    text, is_a_turn = reading.line.text, isinstance(step.question, Deed)
    match reading.meanings:
        case (Meaning("Act", slots),):
            approach = deeds.approach_of(text, slots.get("approach", ""))
            act = Meaning("Act", {"approach": approach, "deed": text}, free=True)
            least = _PLAIN_DEED if deeds.is_plainly_one(text) else 0
            return replace(reading, meanings=(act,), chance=max(reading.chance, least))
        case (Meaning("UseItem", slots),) if deeds.spends_a_token(text):
            payer = {slot: value for slot, value in slots.items() if slot == "player"}
            reading = replace(reading, meanings=(Meaning("SpendToken", payer, free=True),), missing="")
    match reading.meanings:
        case (Meaning(intent, slots, free),) if is_a_turn and intent in _ALSO_DEEDS and not reading.is_answer:
            is_loosely_worded = free or reading.chance < 1
            if is_loosely_worded and not slots.keys() & {"count", "tokens"}:
                return replace(reading, chance=reading.chance * _BESIDE_A_DEED)
    return reading


@resolver
def in_this_games_terms(step: Step, reading: Reading) -> Reading:
    """A pact's terms run to the end of the line, a wound is no counter, and "carry on" means the quest."""
    play, text = step.board.play, reading.line.text
    if not isinstance(play, Bedfellows):
        return reading
    match reading.meanings:
        case (Meaning("MakePact", slots),) if "terms" in slots or _IN_RETURN.search(text):
            terms = _BEFORE_TERMS.sub("", text, count=1).rstrip(".")
            return replace(reading, meanings=(Meaning("MakePact", {**slots, "terms": terms}, free=True),))
        case (Meaning("ChangeCounter", {"counter": counter}),):
            if counter in _ON_THE_SHEET and counter not in step.board.counters:
                return replace(reading, chance=0)
        case (Meaning("Wound", slots),) if not slots and _is_a_players_wound(reading.line):
            return replace(
                reading, meanings=(Meaning("Damage", {"player": reading.line.words[0].values[0]}),)
            )
        case (Meaning("CarryOn"),) if play.gm == REFEREE and not (step.question or step.cabin.quiet):
            if step.able_players():
                return replace(reading, meanings=(Meaning("NextScene"),))
    return reading


def _is_a_players_wound(line: Line) -> bool:
    """A foe takes wounds, and a player damage."""
    who, *rest = line.words
    return who.kind is Kind.NAME and bool(rest) and rest[0].text in ("takes", "took", "suffers", "gets")
