"""Rule 18: twelve slots, where slot N holds exactly N of a thing. A changed count moves the group."""

from dataclasses import dataclass
from typing import ClassVar

from rapidfuzz import fuzz

from roadtrip_voice.games.bedfellows.sheet import Sheet
from roadtrip_voice.games.bedfellows.table import Bedfellows, SheetQuestion, mechanic, sheet_owner
from roadtrip_voice.games.core.events import DICTATION, Heard
from roadtrip_voice.games.core.step import Refusal, Step
from roadtrip_voice.ports import PlayerId
from roadtrip_voice.text.inflection import one_or_many, same_thing
from roadtrip_voice.text.numbers import numbers_in
from roadtrip_voice.text.words import after_words, listed, number, plain, sentence

SLOTS = 12
LONGEST_THING = 60
_FILLERS = ("the", "my", "her", "his", "their", "some", "more", "of", "all", "another")


def group(count: int, thing: str) -> str:
    return f"{number(count)} {thing}"


def _recounted(thing: str, had: int, count: int) -> str:
    """One egg and two eggs. Any other name stays as it was given."""
    singular, plural = sorted(one_or_many(thing)[:2], key=len)
    if " of " in thing or not had or not count or (had == 1) == (count == 1):
        return thing
    return singular if count == 1 else plural


def _what(heard: Heard) -> tuple[int | None, str]:
    """The count and the thing in "two more eggs", "a dozen eggs" or "one of my eggs"."""
    text, count = heard.slots.get("thing") or heard.slots["text"], heard.slots.get("count")
    while len(words := plain(text).split()) > 1:
        first = next((each for each in numbers_in(text) if each.start == 0), None)
        if first and (first.whole or 0) > 0 and (rest := text[first.end :]).startswith(" "):
            count, text = first.whole, rest.strip()
        elif words[0] in ("a", "an", *_FILLERS):
            count, text = 1 if words[0] in ("a", "an") else count, after_words(text, 1)
        else:
            break
    thing = text.rstrip("!?. ")
    if len(thing) > LONGEST_THING:
        raise Refusal("That needs a shorter name")
    return count, thing


def _slot_of(inventory: dict[int, str], thing: str, *, roughly: bool = False) -> int | None:
    """Roughly, "eggs" finds the golden eggs, and so does a mistranscribed "golden exe"."""
    exact = [slot for slot, held in inventory.items() if same_thing(held, thing)]
    close = [
        slot
        for slot, held in inventory.items()
        if same_thing(held.split()[-1], thing) or fuzz.ratio(plain(held), plain(thing)) >= 75
    ]
    return next(iter(exact + close if roughly else exact), None)


def _held(play: Bedfellows, player: PlayerId, thing: str) -> int:
    slot = _slot_of(play.peek(player).inventory, thing, roughly=True)
    if slot is None:
        raise Refusal(f"You aren't carrying any {thing}")
    return slot


@mechanic("18", "PickUp")
def pick_up(step: Step, heard: Heard, play: Bedfellows) -> None:
    player, (count, thing) = sheet_owner(step, heard, play), _what(heard)
    inventory = play.peek(player).inventory
    had = _slot_of(inventory, thing) or 0
    total = had + (1 if count is None else count)
    if not had < total <= SLOTS:
        raise Refusal("You can carry from one to twelve of a thing")
    _move(
        step,
        Clash(player=player, game_number=play.number, had=had, count=total, thing=inventory.get(had, thing)),
    )


@mechanic("18", "UseItem")
def use_item(step: Step, heard: Heard, play: Bedfellows) -> None:
    player, (count, thing) = sheet_owner(step, heard, play), _what(heard)
    had = _held(play, player, thing)
    thing, left = play.peek(player).inventory[had], had - (count or 1)
    if left < 0:
        raise Refusal(f"You have only {group(had, thing)}")
    _move(step, Clash(player=player, game_number=play.number, had=had, count=left, thing=thing))


@mechanic("18", "DropItems")
def drop_items(step: Step, heard: Heard, play: Bedfellows) -> None:
    player, (count, thing) = sheet_owner(step, heard, play), _what(heard)
    if count is not None:
        use_item(step, heard)
        return
    slot = _held(play, player, thing)
    step.say(f"Dropped: {group(slot, play.sheet(player).inventory.pop(slot))}.")


@mechanic("18", "Inventory")
def inventory(step: Step, heard: Heard, play: Bedfellows) -> None:
    player = step.player(heard)
    step.say(f"{step.name(player)} carries {carried(play.peek(player))}.")


def carried(sheet: Sheet) -> str:
    return listed(group(*slot) for slot in sorted(sheet.inventory.items(), reverse=True)) or "nothing"


def _move(step: Step, change: "Clash") -> None:
    if change.count != change.had and change.count in change.inventory(step):
        step.ask(change)
    else:
        change.fill_slot(step, change.count, change.thing)


@dataclass(kw_only=True)
class Clash(SheetQuestion, tag="slot-clash"):
    """A group that is moving into a taken slot. Nothing changes until the player has chosen."""

    had: int  # the slot it leaves, or 0 if it is new
    count: int
    thing: str

    asks_for: ClassVar = "clash"
    answers: ClassVar[tuple[str, ...]] = ("DropGroup", "DiscardExtras", "Regroup", "Cancel")
    choices: ClassVar = "drop something, discard the extras, or regroup"

    def inventory(self, step: Step) -> dict[int, str]:
        return step.playing(Bedfellows).peek(self.player or 0).inventory

    def fill_slot(self, step: Step, count: int, thing: str, *, emptying: int = 0) -> None:
        assert self.player is not None
        slots = step.playing(Bedfellows).sheet(self.player).inventory
        slots.pop(self.had, None)
        slots.pop(emptying, None)
        thing = thing if emptying else _recounted(thing, self.had, count)
        if count:
            slots[count] = thing
        step.say(f"{step.name(self.player)}, {group(count, thing)}." if count else f"No more {thing}.")

    def moot(self, step: Step) -> bool:
        if super().moot(step):
            return True
        slots = self.inventory(step)
        return self.count not in slots or slots.get(self.had, self.thing) != self.thing

    def prompt(self, step: Step) -> None:
        step.say(sentence(f"slot {number(self.count)} already holds {group(self.count, self._rival(step))}"))
        step.say("Drop a group, discard extras, or regroup?")

    def _rival(self, step: Step) -> str:
        return self.inventory(step)[self.count]

    def answered(self, step: Step, heard: Heard) -> None:
        slots = self.inventory(step)
        if heard.intent == "DropGroup":
            self._drop(step, _what(heard)[1])
        elif heard.intent == "DiscardExtras":
            free = [slot for slot in range(self.count) if slot not in slots or slot == self.had]
            self.fill_slot(step, free[-1], self.thing)
        elif (merged := self.count * 2) > SLOTS or (merged in slots and merged != self.had):
            raise Refusal(f"There's no free slot for {number(merged)}, so drop or discard")
        elif heard.slots:
            self.fill_slot(step, merged, _what(heard)[1], emptying=self.count)
        else:
            step.ask(GroupName(**vars(self)))

    def _drop(self, step: Step, thing: str) -> None:
        dropped = _slot_of({1: self._rival(step), 2: self.thing}, thing, roughly=True)
        if dropped is None:
            raise Refusal(f"Say drop the {self._rival(step)}, or drop the {self.thing}")
        self.fill_slot(step, self.count if dropped == 1 else 0, self.thing)

    def silence(self, step: Step) -> None:
        step.say("No change.")


@dataclass(kw_only=True)
class GroupName(Clash, tag="group-name"):
    answers: ClassVar = ("Cancel",)
    dictation: ClassVar = True

    def prompt(self, step: Step) -> None:
        step.say("What do you call them all?")

    def answered(self, step: Step, heard: Heard) -> None:
        assert heard.intent == DICTATION
        super().answered(step, heard)
