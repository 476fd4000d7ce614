"""Other names that a player answers to. Each works wherever their name does."""

import re
from dataclasses import replace

from roadtrip_voice.games.car import names
from roadtrip_voice.games.core.events import Heard
from roadtrip_voice.games.core.step import Refusal, Step, command
from roadtrip_voice.games.house_rules import rulings
from roadtrip_voice.ports import PlayerId
from roadtrip_voice.text.inflection import same_thing
from roadtrip_voice.text.likeness import same_name, sounds_like
from roadtrip_voice.text.words import listed, number

MOST_NICKNAMES = 4
_BETWEEN_NAMES = re.compile(r",|\b(?:and|or)\b(?: to\b)?", re.IGNORECASE)
_AFTERTHOUGHT = re.compile(r"[ ,]+(?:too|as well|for short|sometimes)\W*$", re.IGNORECASE)


@command("Nickname")
def add(step: Step, heard: Heard) -> None:
    player, said = step.known_player(heard), _names_in(heard.slots["name"])
    for name in said:
        _check(step, player, name)
    new = list(dict.fromkeys(name for name in said if names.find(step, name) is None))
    nicknames = [*step.people[player].nicknames, *new]
    if len(nicknames) > MOST_NICKNAMES:
        raise Refusal(f"{number(MOST_NICKNAMES)} nicknames is the most, so ask me to drop one first")
    if not new:
        raise Refusal(f"{step.name(player)} already answers to {listed(said)}")
    if _may(step, heard, player, f"does {step.name(player)} answer to {listed(new)}?"):
        step.people[player] = replace(step.people[player], nicknames=nicknames)
        step.say(f"{step.name(player)} also answers to {listed(new)}.")


def _names_in(text: str) -> list[str]:
    """As in "Mom, Mummy and Sarah too"."""
    parts = [part for part in _BETWEEN_NAMES.split(_AFTERTHOUGHT.sub("", text)) if part.strip()]
    found = [name for part in parts if (name := names.name_in(part))]
    if not found or len(found) < len(parts):
        raise Refusal("A nickname is one to three words")
    return found


def _check(step: Step, player: PlayerId, name: str) -> None:
    if objection := names.objection(step, name, own=player):
        raise Refusal(objection)
    for rule, scoring in rulings.scorings(step):
        if sounds_like(scoring.thing, name) or same_thing(scoring.thing, name):
            raise Refusal(f"{name} sounds like what house rule {number(rule)} scores")


def _may(step: Step, heard: Heard, player: PlayerId, question: str) -> bool:
    """The player, a grown-up or the Shotgun. Anyone else needs a yes from one of them."""
    deciders = [player, *step.grown_ups, step.shotgun]
    return step.speaker(heard) in deciders or step.agreed(heard, "nickname", deciders, question)


@command("DropNickname")
def drop(step: Step, heard: Heard) -> None:
    said = _names_in(heard.slots["name"])[0]
    player = names.find(step, said)
    if player is None:
        raise Refusal(f"Nobody answers to {said}")
    person = step.people[player]
    if same_name(person.name, said):
        raise Refusal(f"{person.name} is their name, and not a nickname")
    nickname = next(known for known in person.nicknames if same_name(known, said))
    if rule := rulings.rule_that_needs(step, player, nickname):
        raise Refusal(f"House rule {number(rule)} uses the name {nickname}, so change that first")
    if _may(step, heard, player, f"do I drop the nickname {said}?"):
        step.people[player] = replace(person, nicknames=names.without(person.nicknames, said))
        step.say(f"{person.name} no longer answers to {said}.")
