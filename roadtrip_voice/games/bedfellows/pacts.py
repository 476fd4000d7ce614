"""Rule 1: a spell is a deal, and breaking it brings a curse that only someone else can lift."""

from dataclasses import dataclass, replace
from typing import ClassVar

from roadtrip_voice.games.bedfellows.table import Bedfellows, SheetQuestion, mechanic, own_sheet, sheet_owner
from roadtrip_voice.games.core.events import Heard, NoteId, Quote
from roadtrip_voice.games.core.state import REFEREE
from roadtrip_voice.games.core.step import Refusal, Step
from roadtrip_voice.games.house_rules.rulebook import LONGEST_RULE, LONGEST_RULE_S
from roadtrip_voice.ports import PlayerId
from roadtrip_voice.text.words import sentence

MOST_PACTS = 12
_FEWEST_WORDS_OF_TERMS = 6  # "with the old oak tree" says who with, but not what for


@mechanic("1", "MakePact")
def make_pact(step: Step, heard: Heard, play: Bedfellows) -> None:
    player = sheet_owner(step, heard, play)
    if len(play.peek(player).pacts) >= MOST_PACTS:
        raise Refusal("No spirit will deal with someone who has twelve pacts already")
    terms = heard.slots.get("terms", "")
    if len(terms.split()) >= _FEWEST_WORDS_OF_TERMS:
        _seal(step, player, step.keep(terms[:LONGEST_RULE], replace(heard, seconds=0.0)))
    else:
        step.ask(Deal(player=player, game_number=play.number))


def _seal(step: Step, player: PlayerId, terms: NoteId) -> None:
    step.playing(Bedfellows).sheet(player).pacts.append(terms)
    step.say("The pact is sealed:", Quote(terms))


@dataclass(kw_only=True)
class Deal(SheetQuestion, tag="deal"):
    asks_for: ClassVar = "pact"
    answers: ClassVar = ("Cancel",)
    dictation: ClassVar = True
    pause_s: ClassVar = 1.5
    limit_s: ClassVar = LONGEST_RULE_S

    def prompt(self, step: Step) -> None:
        step.say(f"{step.name(self.player)}, what's the deal, and who with?")

    def answered(self, step: Step, heard: Heard) -> None:
        assert self.player is not None
        _seal(step, self.player, step.keep(heard.slots["text"][:LONGEST_RULE], heard))


@mechanic("1", "ReadPacts")
def read_pacts(step: Step, heard: Heard, play: Bedfellows) -> None:
    player = step.player(heard)
    if not play.peek(player).pacts:
        raise Refusal(f"{step.name(player)} has no pact")
    for note in play.peek(player).pacts:
        step.say(f"{step.name(player)} swore:", Quote(note))


@mechanic("1", "BreakPact")
def break_pact(step: Step, heard: Heard, play: Bedfellows) -> None:
    """The latest pact is the one broken."""
    player, sheet = own_sheet(step, heard, play)
    if not sheet.pacts:
        raise Refusal(f"{step.name(player)} has no pact to break")
    sheet.pacts.pop()
    sheet.cursed = True
    step.say(f"The pact is broken, and {step.name(player)} is cursed.")
    if play.gm == REFEREE:
        step.say(sentence(step.draw("mishaps")), "I'll lift the curse when you finish a quest.")
    else:
        step.aside("Die Rector, what is the consequence?")


@mechanic("1", "LiftCurse")
def lift_curse(step: Step, heard: Heard, play: Bedfellows) -> None:
    player = step.player(heard)
    if not play.peek(player).cursed:
        raise Refusal(f"{step.name(player)} isn't cursed")
    if step.speaker(heard) == player:
        raise Refusal("Only someone else can lift your curse")
    play.sheet(player).cursed = False
    step.say(f"{step.name(player)}'s curse is lifted.")
