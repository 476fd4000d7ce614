"""What a house rule can mean to the Referee. One rule may have several clauses."""

import re
from dataclasses import KW_ONLY, dataclass
from enum import Enum
from typing import TypeAlias

from roadtrip_voice.text import inflection
from roadtrip_voice.text.words import counted, listed, number

# Who a clause can be about, besides a player's name and the stand-ins of the vocabulary.
ANYONE, GROWN_UPS, CHILDREN, PASSENGERS, GM = "anyone", "grown-ups", "children", "passengers", "the gm"


@dataclass(frozen=True)
class Act:
    """Someone sees or does something, and it is claimed or reported."""

    thing: str  # "yellow car", or for a deed "kicking the seat"
    _: KW_ONLY
    is_deed: bool = False
    once: bool = False  # a game, as for the first to see the sea
    who: str = ANYONE

    @property
    def is_plural(self) -> bool:
        head = re.split(" (?:in|on|with|of) ", self.thing)[0]
        return not self.is_deed and bool(re.search("[^su']s$", head))

    @property
    def subject(self) -> str:
        """With its article: "a cow", "cows", "the sea"."""
        if self.is_deed or (self.is_plural and not self.once):
            return self.thing
        article = "the" if self.once else "an" if re.match("[aeio]|u(?!ni|fo)", self.thing) else "a"
        return f"{article} {self.thing}"

    @property
    def in_words(self) -> str:
        who = "" if self.who == ANYONE else f" by {self.who}"
        subject = re.sub(r"\bi\b", "I", self.subject)
        return f"for {subject}{who}" + ", once a game" * self.once

    def worth(self, points: int) -> "Scoring":
        return Scoring(self.thing, points, is_deed=self.is_deed, once=self.once, who=self.who)

    @property
    def reported(self) -> str:
        """A deed as it follows a name: "kicked the seat", "didn't say please"."""
        verb, *rest = self.thing.removeprefix("not ").split()
        if not self.thing.startswith("not "):
            return " ".join([inflection.past_of_gerund(verb), *rest])
        return " ".join(["wasn't" if verb == "being" else f"didn't {inflection.base_of_gerund(verb)}", *rest])

    def ways_to_report(self) -> list[str]:
        if not self.is_deed:
            return []
        ways = [self.reported, f"is {self.thing}", f"keeps {self.thing}"]
        owners = ("his", "her", "my") if " your " in self.thing else ("your",)
        return [way.replace(" your ", f" {owner} ") for way in ways for owner in owners]


@dataclass(frozen=True)
class Scoring(Act):
    """An act, with the points that it earns whoever does it."""

    points: int  # negative for a cost

    @property
    def act(self) -> Act:
        return Act(self.thing, is_deed=self.is_deed, once=self.once, who=self.who)

    @property
    def in_words(self) -> str:
        verb = ("score" if self.points > 0 else "cost") + "s" * (not self.is_plural)
        who = "" if self.who == ANYONE else f", for {self.who} only"
        return (
            f"{self.subject} {verb} {counted(abs(self.points), 'point')}{who}" + ", once a game" * self.once
        )


class Power(Enum):
    GIVE = "give points"
    TAKE = "take points away"
    BAD_FORM = "call Bad Form"


class Change(Enum):
    ALSO = "also"
    ONLY = "only"
    NOT = "not"


@dataclass(frozen=True)
class Grant:
    """It changes who has some of the Shotgun's powers."""

    who: tuple[str, ...]
    powers: tuple[Power, ...]
    change: Change = Change.ALSO

    @property
    def in_words(self) -> str:
        who, what = listed(self.who), listed(power.value for power in self.powers)
        if self.change is Change.ALSO:
            return f"anyone can {what}" if who == ANYONE else f"{who} can {what} too"
        return f"only {who} can {what}" if self.change is Change.ONLY else f"{who} can't {what}"


@dataclass(frozen=True)
class WinningScore:
    points: int

    @property
    def in_words(self) -> str:
        return f"the first to {counted(self.points, 'point')} wins"


class Number(Enum):
    """One that a game uses, with its words and the values that it can have."""

    THIEVERY_DIE = "thievery rolls a d {}", range(6, 101)
    STRANGER_DIE = "a stranger rolls a d {}", range(2, 101)
    FATAL_WOUNDS = "a foe dies of wound number {}", range(1, 101)
    SLEEPING_BAG_DIE = "a sleeping bag rolls a d {}", range(2, 101)
    TWIN_DIE = "a rickety twin rolls a d {}", range(2, 101)
    QUEEN_DIE = "a queen bed rolls a d {}", range(2, 101)
    WEALTH_DIE = "wealth starts at a d {}", range(4, 13, 2)
    HEIGHT = "a character starts {} feet tall", range(1, 101)
    BAD_FORM = "Bad Form costs {}", range(1, 6)


@dataclass(frozen=True)
class Tuning:
    which: Number
    value: int

    @property
    def in_words(self) -> str:
        return self.which.value[0].format(number(self.value))


ScoringClause: TypeAlias = Scoring | Grant | WinningScore
