"""Who is meant by "everyone", "the kids" and the like. A group may stand wherever a player can."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from roadtrip_voice.games.core.events import Heard
from roadtrip_voice.language import follow_ups
from roadtrip_voice.ports import PlayerId
from roadtrip_voice.text.words import plain

if TYPE_CHECKING:
    from roadtrip_voice.games.core.step import Step

EVERYONE, OTHERS, CHILDREN = "everyone", "everyone else", "the kids"
GROWN_UPS, BACK, FRONT = "the grown-ups", "the back seat", "the front seats"
GROUPS = (EVERYONE, OTHERS, CHILDREN, GROWN_UPS, BACK, FRONT)
WOMEN = frozenset("mum mom mummy mommy mam mama mother gran granny grandma nan nana auntie aunt".split())  # noqa: SIM905
MEN = frozenset("dad daddy papa father grandad granddad grandpa gramps uncle".split())  # noqa: SIM905
_BUT, _AND = " but ", " and "


def is_group(value: object) -> bool:
    return isinstance(value, str) and value.partition(_BUT)[0] in GROUPS


def without(group: str, names: Sequence[str]) -> str:
    """As in "everyone but Dad and Maya"."""
    return f"{group}{_BUT}{_AND.join(names)}"


def members(step: Step, heard: Heard) -> list[PlayerId]:
    """Those of the command's group who are aboard, clockwise."""
    group, _, left_out = heard.slots["player"].partition(_BUT)
    seats, children = step.seats, _children(step)
    found = {
        EVERYONE: seats.aboard,
        OTHERS: [player for player in seats.aboard if not _singled_out(step, heard, player)],
        CHILDREN: [player for player in children if player != heard.speaker],
        GROWN_UPS: [player for player in seats.aboard if player not in children],
        BACK: seats.passengers,
        FRONT: [player for player in seats.aboard if player not in seats.passengers],
    }[group]
    if step.board.play and heard.intent in follow_ups.game_intents():
        found = [player for player in found if player in step.board.play.party(step)]
    excepted = [
        step.known_player(replace(heard, slots={"player": name})) for name in left_out.split(_AND) if name
    ]
    return [player for player in found if player not in excepted]


def _singled_out(step: Step, heard: Heard, player: PlayerId) -> bool:
    """ "Everyone else" leaves out whoever was just named, and otherwise the speaker."""
    named = step.mentioned
    return step.name(player) in named if named else player == heard.speaker


def _children(step: Step) -> list[PlayerId]:
    """Few families say who their grown-ups are, so a name such as Mum counts, as does a front seat."""
    young = [
        player
        for player in step.seats.aboard
        if player not in (step.seats.driver, *step.grown_ups) and not titles(step, player)
    ]
    return [player for player in young if player in step.seats.passengers] or young


def titles(step: Step, player: PlayerId) -> frozenset[str]:
    """The words such as "mum" and "uncle" among a player's names."""
    return (WOMEN | MEN) & set(plain(" ".join(step.people[player].names)).split())
