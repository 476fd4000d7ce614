"""Dice, coins and picking at random, all from the state's seed."""

import re
from dataclasses import dataclass

from roadtrip_voice.games.core.events import Heard, Rolled
from roadtrip_voice.games.core.step import Refusal, Step, command
from roadtrip_voice.games.table import holders
from roadtrip_voice.ports import PlayerId
from roadtrip_voice.text.words import listed, number, sentence

MOST_DICE, MOST_SIDES, BIGGEST_NUMBER = 100, 1000, 1_000_000
MOST_READ_OUT = 8  # faces. Of more dice, only the total is said
HEADS = 2
USUAL_DICE = "d6"


@dataclass(frozen=True)
class Dice:
    """Written as players write it: "2d6+3", "d6+d8", or "2d20kh1" to keep the highest one."""

    groups: tuple[tuple[int, int], ...]  # how many dice, and their sides
    plus: int = 0
    keep: int = 0  # that many of the highest, or if negative of the lowest. 0 keeps all

    @staticmethod
    def of(notation: str) -> "Dice":
        groups = tuple((int(count or 1), int(sides)) for count, sides in re.findall(r"(\d*)d(\d+)", notation))
        plus, keep = re.search(r"[+-]\d+$", notation), re.search(r"k([hl])(\d+)", notation)
        kept = int(keep[2]) * (1 if keep[1] == "h" else -1) if keep else 0
        return Dice(groups, int(plus[0]) if plus else 0, kept)

    def __str__(self) -> str:
        dice = "+".join(f"{'' if count == 1 else count}d{sides}" for count, sides in self.groups)
        keep = f"k{'h' if self.keep > 0 else 'l'}{abs(self.keep)}" if self.keep else ""
        return dice + keep + (f"{self.plus:+}" if self.plus else "")

    @property
    def in_words(self) -> str:
        dice = listed(f"{'a' if n == 1 else number(n)} d {number(sides)}" for n, sides in self.groups)
        keep = f", keeping the {'highest' if self.keep > 0 else 'lowest'}" if self.keep else ""
        return dice + _added(self.plus) + keep

    @property
    def objection(self) -> str | None:
        if not 0 < sum(count for count, _ in self.groups) <= MOST_DICE:
            return f"I roll up to {number(MOST_DICE)} dice at once, and at least one"
        if not all(2 <= sides <= MOST_SIDES for _, sides in self.groups):
            return f"A die has at least two and at most {number(MOST_SIDES)} sides"
        return f"I can add {number(BIGGEST_NUMBER)} at most" if abs(self.plus) > BIGGEST_NUMBER else None

    @property
    def sides(self) -> list[int]:
        return [sides for count, sides in self.groups for _ in range(count)]

    @property
    def totals(self) -> range:
        return range(self.total([1] * len(self.sides)), self.total(self.sides) + 1)

    def total(self, faces: list[int]) -> int:
        return sum(sorted(faces, reverse=self.keep > 0)[: abs(self.keep) or None]) + self.plus

    def throw(self, step: Step, player: PlayerId | None) -> Rolled:
        if self.objection:
            raise Refusal(self.objection)
        return step.throw(self.sides, self.total, player)


def _added(plus: int) -> str:
    return f" {'plus' if plus > 0 else 'minus'} {number(abs(plus))}" if plus else ""


def _throwers(step: Step, heard: Heard) -> list[PlayerId]:
    """Empty when it does not matter who asked, so that an unclear voice can roll too."""
    if holders.is_group(heard):
        return [each for each in holders.members(step, heard) if each in step.seats.awake]
    return [step.player(heard)] if "player" in heard.slots else []


@command("Roll")
def roll(step: Step, heard: Heard) -> None:
    dice, throwers = Dice.of(heard.slots.get("dice", USUAL_DICE)), _throwers(step, heard)
    for player in throwers:
        step.say(f"{step.name(player)}, {number(dice.throw(step, player).total)}.")
    if not throwers:
        thrown = dice.throw(step, heard.speaker)
        is_worked_out = (len(thrown.faces) > 1 or dice.plus) and len(thrown.faces) <= MOST_READ_OUT
        working = f"{listed(map(number, thrown.faces))}{_added(dice.plus)}: " if is_worked_out else ""
        step.say(sentence(working + number(thrown.total)))


@command("FlipCoin")
def flip_coin(step: Step, heard: Heard) -> None:
    count, throwers = heard.slots.get("count", 1), _throwers(step, heard)
    if not 0 < count <= MOST_DICE:
        raise Refusal(f"I flip up to {number(MOST_DICE)} coins at once, and at least one")
    for player in throwers:
        step.say(f"{step.name(player)}, {_flip(step, count, player)}.")
    if not throwers:
        step.say(sentence(_flip(step, count, heard.speaker)))


def _flip(step: Step, count: int, player: PlayerId | None) -> str:
    faces = step.throw([2] * count, player=player).faces
    if count > MOST_READ_OUT:
        return f"{number(faces.count(HEADS))} heads and {number(count - faces.count(HEADS))} tails"
    return ", ".join("heads" if face == HEADS else "tails" for face in faces)


@command("PickNumber")
def pick_number(step: Step, heard: Heard) -> None:
    least, most = sorted((heard.slots.get("least", 1), heard.slots.get("most", 10)))
    if max(most, -least) > BIGGEST_NUMBER:
        raise Refusal(f"I pick numbers up to {number(BIGGEST_NUMBER)}")
    if least == most:
        raise Refusal("I need two different numbers to pick between")
    thrown = step.throw([most - least + 1], lambda faces: faces[0] + least - 1, heard.speaker)
    step.say(sentence(("" if "most" in heard.slots else "From one to ten: ") + number(thrown.total)))


@command("PickPlayer")
def pick_player(step: Step, heard: Heard) -> None:
    left_out = step.known_player(heard, "except") if "except" in heard.slots else None
    choice = [each for each in holders.members(step, heard) if each in step.seats.awake and each != left_out]
    if not choice:
        raise Refusal("There's nobody awake to pick")
    step.say(sentence(step.name(step.pick(choice))))


@command("PickOption")
def pick_option(step: Step, heard: Heard) -> None:
    said = heard.slots["options"]
    between = r",|\bor\b" if re.search(r"\bor\b", said) else r",|\band\b"  # "fish and chips or pizza"
    options = [option for part in re.split(between, said) if (option := part.strip(" .?!"))]
    if len(options) < 2:
        raise Refusal("Give me at least two things to pick from")
    picked = step.pick(options)
    step.say(
        sentence(step.name(heard.speaker) if picked.lower() in ("me", "i") and heard.speaker else picked)
    )
