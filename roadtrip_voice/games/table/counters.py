"""Counters of the car's own: one for each player, such as sanity, or one that they share, such as doom."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from roadtrip_voice.games.core import groups
from roadtrip_voice.games.core.events import Heard
from roadtrip_voice.games.core.state import CAR, Board, Counter
from roadtrip_voice.games.core.step import Refusal, Step, command
from roadtrip_voice.games.table import holders
from roadtrip_voice.games.table.dice import Dice
from roadtrip_voice.ports import PlayerId
from roadtrip_voice.text.inflection import one_or_many, same_thing
from roadtrip_voice.text.lexicon import word_list
from roadtrip_voice.text.likeness import sounds_same
from roadtrip_voice.text.words import listed, number, sentence

MOST_COUNTERS, HIGHEST = 50, 1_000_000
MOST_READ_OUT = 3  # counters. Of more, only the names are said
POINTS = "points"
USUAL = word_list("counters")  # what games commonly count
SHARED = {"doom", "dread", "threat", "heat", "chaos", "suspicion", "danger", "morale"}  # unless one is named
SHARED |= {"fuel", "oxygen", "supplies", "rations", "treasure", "clues", "tension", "noise", "hull"}
HEALTH = ("health", "hit points", "hp", "hearts", "lives")
_UNIT = re.compile(r"^(?:pieces?|points?) of | (?:points?|coins?|pieces?|tokens?)$")


def called(said: str, names: Iterable[str]) -> str | None:
    """Which counter the words name: "life" is lives, and "gold pieces" are gold."""
    names = list(names)
    for shorten in (str, lambda name: _UNIT.sub("", name)):
        for name in names:
            if same_thing(shorten(said), shorten(name)) or sounds_same(shorten(said), shorten(name)):
                return name
    ends = [name for name in names if " " in name and same_thing(said, name.split()[-1])]
    return ends[0] if len(ends) == 1 and not same_thing(said, POINTS) else None


@dataclass(frozen=True)
class Gauge:
    """A counter on a board. The game in play may keep it itself, as Strange Bedfellows does tokens."""

    board: Board
    name: str

    @staticmethod
    def of(board: Board, said: str) -> "Gauge":
        """One that does not exist yet reads zero, and is made when it is set."""
        own = board.play.counters if board.play else ()
        return Gauge(board, called(said, own) or called(said, board.counters) or said)

    @property
    def is_the_games(self) -> bool:
        return self.board.play is not None and self.name in self.board.play.counters

    @property
    def exists(self) -> bool:
        return self.is_the_games or self.name in self.board.counters

    @property
    def is_shared(self) -> bool:
        return not self.is_the_games and CAR in self.board.counters.get(self.name, Counter()).values

    @property
    def is_for_each(self) -> bool:
        """Of a new one, whether it would be if nobody were named."""
        return not self.is_shared if self.exists else self.name in USUAL - SHARED

    @property
    def start(self) -> int:
        if self.board.play and self.is_the_games:
            return self.read(CAR)  # who has no sheet, and so reads as a newcomer does
        return self.board.counters.get(self.name, Counter()).start or 0

    def read(self, holder: PlayerId) -> int:
        if self.board.play and self.is_the_games:
            return self.board.play.read_counter(self.name, holder)
        counter = self.board.counters.get(self.name, Counter())
        return counter.values.get(holder, counter.start or 0)

    def set(self, holder: PlayerId, value: int) -> None:
        if abs(value) > HIGHEST:
            raise Refusal(f"A counter goes up to {number(HIGHEST)}")
        if self.board.play and self.is_the_games:
            self.board.play.set_counter(self.name, holder, value)
            return
        counter = self.counter()
        counter.values[holder] = max(
            counter.least, value if counter.most is None else min(value, counter.most)
        )

    def counter(self) -> Counter:
        """For changing. It moves to the end, where "Ben loses one" looks for it."""
        counters = self.board.counters
        if self.name not in counters and len(counters) >= MOST_COUNTERS:
            raise Refusal(f"{number(MOST_COUNTERS)} counters is the most, so stop counting one first")
        counters[self.name] = counters.pop(self.name, Counter())
        return counters[self.name]

    def amount(self, value: int) -> str:
        return f"{number(value) if value else 'no'} {for_count(self.name, value)}"


def for_count(name: str, count: int) -> str:
    """One life and two lives. A name that was not given in the plural stays as it is, like gold."""
    return one_or_many(name)[1] if count == 1 and re.search("[^su]s$", name) else name


def _holders(step: Step, heard: Heard, gauge: Gauge) -> list[PlayerId]:
    group, is_named = heard.slots.get("group"), "player" in heard.slots
    is_new_and_shared = not gauge.exists and (group == holders.WE if group else not gauge.is_for_each)
    if gauge.is_shared or (is_new_and_shared and not is_named):
        return [CAR]
    if gauge.is_the_games and step.board.play:
        gm = step.board.play.gm
        step.only(heard, [gm], f"Only the {step.board.play.gm_title} changes {gauge.name} like that")
    return holders.players(step, heard)


def _report(step: Step, gauge: Gauge, owners: list[PlayerId]) -> None:
    values = [gauge.read(owner) for owner in owners]
    if owners == [CAR]:
        step.say(sentence(f"{gauge.name}, {number(values[0])}"))
    elif len(owners) > 1 and owners == step.seats.aboard and len(set(values)) == 1:
        step.say(f"Everyone has {gauge.amount(values[0])}.")
    else:
        first, *others = owners
        step.say(f"{step.name(first)}, {gauge.amount(values[0])}.")
        step.say(*(f"{step.name(other)}, {number(gauge.read(other))}." for other in others))


def _gauge(step: Step, heard: Heard) -> Gauge:
    if "counter" not in heard.slots:
        raise Refusal("Tell me which counter, as in: everyone has three gold")
    return Gauge.of(step.board, heard.slots["counter"])


@command("SetCounter")
def set_counter(step: Step, heard: Heard) -> None:
    """With no amount it goes back to where it started. `least` and `most` bound it from then on."""
    gauge, slots = _gauge(step, heard), heard.slots
    if "fresh" in slots and gauge.exists:
        raise Refusal(f"I'm counting {gauge.name} already")
    if "dice" in slots:
        slots = slots | {"amount": Dice.of(slots["dice"]).throw(step, heard.speaker).total}
    is_bounded = "most" in slots and not gauge.is_the_games
    if "player" not in slots and "group" not in slots and gauge.is_for_each:
        heard = replace(heard, slots={**slots, "group": groups.EVERYONE})
    if slots.get("group") == groups.EVERYONE and gauge.is_shared:
        del gauge.counter().values[CAR]
        gauge.counter().start = 0
    owners = _holders(step, heard, gauge)
    start, is_new = gauge.start, not gauge.exists
    if is_bounded:
        gauge.counter().least, gauge.counter().most = slots.get("least", 0), slots["most"]
    for owner in owners:
        gauge.set(owner, slots.get("amount", gauge.read(owner) if is_bounded else start))
    if not gauge.is_the_games and (owners == step.seats.aboard or (owners == [CAR] and is_new)):
        gauge.counter().start = gauge.read(owners[0])
    _report(step, gauge, owners)
    if is_bounded:
        step.say(f"It stops at {number(slots['most'])}.")


def _as_health(step: Step, heard: Heard) -> Heard:
    """Damage comes off health, in a car that counts only that, by whatever name."""
    gauge, health = _gauge(step, heard), next((each for each in HEALTH if each in step.board.counters), None)
    if gauge.exists or health is None or gauge.name not in ("damage", "health"):
        return heard
    hurts = gauge.name == "damage" and "way" not in heard.slots
    slots = {slot: value for slot, value in heard.slots.items() if gauge.name == "health" or slot != "way"}
    return replace(heard, slots=slots | {"counter": health} | ({"way": "down"} if hurts else {}))


@command("ChangeCounter")
def change_counter(step: Step, heard: Heard) -> None:
    """By `amount` or a roll of `dice`, and up unless `way` is down. Nobody `pays` more than they have."""
    heard = _as_health(step, heard)
    gauge, amount = _gauge(step, heard), heard.slots.get("amount", 1)
    owners = _holders(step, heard, gauge)
    if "dice" in heard.slots:
        amount = max(0, Dice.of(heard.slots["dice"]).throw(step, heard.speaker).total)
    amount *= -1 if heard.slots.get("way") == "down" else 1
    had = [gauge.read(owner) for owner in owners]
    if heard.slots.get("way") == "down" and not heard.by_rule:
        if not gauge.exists:
            raise Refusal(f"I'm not counting {gauge.name} yet, so tell me how much everyone has")
        if ("to" in heard.slots or heard.slots.get("pays")) and min(had) < -amount:
            poorest = owners[had.index(min(had))]
            who = "There's" if poorest == CAR else f"{step.name(poorest)} has"
            raise Refusal(f"{who} {'only ' * bool(min(had))}{gauge.amount(min(had))}")
    for owner, value in zip(owners, had, strict=True):
        gauge.set(owner, value + amount)
    if "to" in heard.slots and not gauge.is_shared:
        given, taker = sum(had) - sum(map(gauge.read, owners)), step.player(heard, "to")
        gauge.set(taker, gauge.read(taker) + given)
        owners = list(dict.fromkeys([*owners, taker]))
    _report(step, gauge, owners)


@command("ReadCounter")
def read_counter(step: Step, heard: Heard) -> None:
    names = list(step.board.counters)
    if "counter" in heard.slots:
        gauges = [_gauge(step, heard)]
        if not gauges[0].exists:
            raise Refusal(f"I'm not counting {gauges[0].name}")
    elif not names:
        raise Refusal("There are no counters yet")
    elif len(names) > (MOST_READ_OUT if "player" in heard.slots else 1):
        step.say(f"I'm counting {listed(names)}.")
        return
    else:
        gauges = [Gauge(step.board, name) for name in names]
    for gauge in gauges:
        named = [step.known_player(heard)] if "player" in heard.slots and not gauge.is_shared else []
        _report(step, gauge, [CAR] if gauge.is_shared else named or holders.members(step, heard))


@command("DropCounter")
def drop_counter(step: Step, heard: Heard) -> None:
    counters = step.board.counters
    names = [_gauge(step, heard).name] if "counter" in heard.slots else list(counters)
    if not names or names[0] not in counters:
        raise Refusal(f"I'm not counting {listed(names) or 'anything'}")
    if len(names) == 1 or step.agreed(heard, "counters", None, "Stop counting everything?"):
        for name in names:
            del counters[name]
        step.say(f"I've stopped counting {names[0] if len(names) == 1 else 'everything'}.")


def view(step: Step) -> dict[str, Any]:
    def values(counter: Counter) -> dict[str, int]:
        if CAR in counter.values:
            return {"car": counter.values[CAR]}
        known = {player: counter.values.get(player, counter.start) for player in step.seats.aboard}
        return {step.name(player): value for player, value in known.items() if value is not None}

    return {name: values(counter) for name, counter in step.board.counters.items()}
