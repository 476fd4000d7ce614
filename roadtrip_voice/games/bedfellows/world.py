"""Rules 5, 7, 14.75 and 16: underground, travel, foes and crafting; and the Referee's next scene."""

from roadtrip_voice.games.bedfellows import rector
from roadtrip_voice.games.bedfellows.table import (
    Bedfellows,
    drum_out,
    flip,
    how_many,
    mechanic,
    verdict,
    whole_party,
)
from roadtrip_voice.games.core.events import Heard
from roadtrip_voice.games.core.state import REFEREE
from roadtrip_voice.games.core.step import Refusal, Step, command
from roadtrip_voice.games.house_rules import rulings
from roadtrip_voice.games.house_rules.wording.clauses import Number
from roadtrip_voice.text.words import counted, sentence

SUBTERRANEAN_MOODS = ("wet", "creepy", "steamy", "brooding", "old", "haunting")
FATAL_WOUNDS = 3


@mechanic("5", "Underground")
def underground(step: Step, heard: Heard, play: Bedfellows) -> None:
    step.say(f"Down you go. It is... {SUBTERRANEAN_MOODS[step.roll(6) - 1]}.")


@mechanic("7", "Travel")
def travel(step: Step, heard: Heard, play: Bedfellows) -> None:
    """Scenes by day, and random encounters by night."""
    play.journeys += 1
    step.say(sentence(step.draw("day-scenes" if heard.slots["by"] == "day" else "night-encounters")))
    if play.journeys == 1:
        step.aside("The weather is whatever is outside the window.")


@mechanic("7", "Weather")
def weather(step: Step, heard: Heard, play: Bedfellows) -> None:
    step.say("The weather is whatever is outside the window.")


@mechanic("14.75", "Wound")
def wound(step: Step, heard: Heard, play: Bedfellows) -> None:
    play.foe_wounds += how_many(heard)
    step.say(sentence(counted(play.foe_wounds, "wound")))
    if play.foe_wounds >= rulings.tuned(step, Number.FATAL_WOUNDS, FATAL_WOUNDS):
        _kill_foe(step, play)


@mechanic("14.75", "FatalWound")
def fatal_wound(step: Step, heard: Heard, play: Bedfellows) -> None:
    _kill_foe(step, play)


def _kill_foe(step: Step, play: Bedfellows) -> None:
    play.foe_wounds = 0
    step.say("The enemy is dead.")


@mechanic("16", "Craft")
def craft(step: Step, heard: Heard, play: Bedfellows) -> bool:
    return _flip_cup(step, heard, play, none="It breaks.", some="It half works.", every="It works!")


@mechanic("16", "CoffinFlop")
def coffin_flop(step: Step, heard: Heard, play: Bedfellows) -> None:
    if len(play.party(step)) < 2:
        raise Refusal("A coffin flop needs several people")
    _flip_cup(step, heard, play, none="No flop.", some="A flop.", every="A spectacular flop!")


def _flip_cup(step: Step, heard: Heard, play: Bedfellows, *, none: str, some: str, every: str) -> bool:
    """A coin each stands in for the cups."""
    heads = flip(step, len(whole_party(step, play)))
    step.say(drum_out(["heads" if head else "tails" for head in heads]))
    verdict(step, heard, every if all(heads) else some if any(heads) else none)
    return any(heads)


@command("NextScene")
def next_scene(step: Step, heard: Heard) -> None:
    play = step.playing(Bedfellows)
    is_new = "quest" in heard.slots
    if play.gm != REFEREE and is_new:
        step.say(f"Quests are for when I tell the story, so {step.tip('you be the Die Rector')}.")
    elif play.gm != REFEREE:
        step.say(play.opener(step))
    elif not step.able_players():
        raise Refusal("Nobody is free to play")
    elif is_new:
        rector.new_quest(step, heard.slots.get("about", ""))
    else:
        rector.carry_on(step)
