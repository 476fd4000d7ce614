"""A rule that the Referee runs: a trigger, and its effects. Any trigger goes with any effect."""

import re
from dataclasses import dataclass
from typing import Any, TypeAlias

from roadtrip_voice.games.house_rules.wording.clauses import ANYONE, Act, Scoring
from roadtrip_voice.games.table import saying
from roadtrip_voice.games.table.counters import for_count
from roadtrip_voice.games.table.dice import HEADS, Dice
from roadtrip_voice.games.table.reading.durations import in_words
from roadtrip_voice.language.examples import plain_sentence
from roadtrip_voice.language.vocabulary import ME
from roadtrip_voice.text.words import counted, listed, number

Slots: TypeAlias = tuple[tuple[str, Any], ...]
DOER: Slots = (("player", ME),)  # whoever set the rule off, or everyone if nobody did


# Triggers, besides an `Act`


@dataclass(frozen=True)
class Event:
    """Something in the story, which a player reports."""

    words: str  # "we go underground"

    @property
    def in_words(self) -> str:
        return f"when {self.words}"


@dataclass(frozen=True)
class Start:
    in_words = "when a game starts"


@dataclass(frozen=True)
class Every:
    seconds: int

    @property
    def in_words(self) -> str:
        return f"every {in_words(self.seconds)}".replace("every one ", "every ")


@dataclass(frozen=True)
class Reaching:
    counter: str
    value: int
    way: int = 0  # 1 if only on the way up, and -1 on the way down
    who: str = ANYONE

    @property
    def in_words(self) -> str:
        owner = "" if self.who == ANYONE else f"{self.who}'s "
        verb = "reach" if for_count(self.counter, 1) != self.counter else "reaches"
        return f"when {owner}{self.counter} {verb} {number(self.value)}"

    def is_crossed(self, before: int, now: int, start: int) -> bool:
        """Only away from where the counter starts, so that putting it back sets nothing off."""
        way = self.way or self.value - start
        return (before < self.value <= now and way >= 0) or (before > self.value >= now and way <= 0)


@dataclass(frozen=True)
class Throw:
    words: str  # "a twenty"
    faces: range
    sides: int = 0  # any die but a coin, unless given
    doubles: bool = False

    @property
    def in_words(self) -> str:
        return f"when someone throws {self.words}"

    def is_met(self, sides: list[int], faces: list[int], total: int) -> bool:
        if not all(each == self.sides if self.sides else each != HEADS for each in sides):
            return False
        if self.doubles:
            return len(faces) > 1 and len(set(faces)) == 1 and faces[0] in self.faces
        return (faces[0] if len(faces) == 1 else total) in self.faces


# Effects


@dataclass(frozen=True)
class Points:
    points: int  # negative for a cost
    whom: Slots = DOER
    is_total: bool = False  # the score is set, and not added to

    @property
    def in_words(self) -> str:
        verb = "have" if self.is_total else "get" if self.points > 0 else "lose"
        return f"{saying.doing(dict(self.whom), verb)} {counted(abs(self.points), 'point')}"


@dataclass(frozen=True)
class Order:
    """An ordinary command, which the rule gives."""

    intent: str
    slots: Slots = ()

    @property
    def in_words(self) -> str:
        slots = dict(self.slots)
        if words := saying.in_words(self.intent, slots):
            return words
        if self.intent in ("Sting", "PlayTitle"):
            return f"I play {slots.get('title') or 'a ' + slots['sting']}"
        said = plain_sentence(self.intent, slots).replace("give us", "give you").replace("tell us", "tell")
        return "I " + re.sub(r"\bme\b", "you", said) if re.match("p[al]|give|tell|stop", said) else said


@dataclass(frozen=True)
class Line:
    text: str

    @property
    def in_words(self) -> str:
        return f"I say: {self.text}"


@dataclass(frozen=True)
class Again:
    """The table that it is a result of, or else the throw that set the rule off."""

    in_words = "I roll again"


@dataclass(frozen=True)
class Win:
    whom: Slots | None  # None ends the game as it stands, and nobody wins if it is empty

    @property
    def in_words(self) -> str:
        return (
            "the game ends"
            if self.whom is None
            else saying.doing(dict(self.whom), "win")
            if self.whom
            else "everyone loses"
        )


@dataclass(frozen=True)
class Row:
    totals: range
    effects: tuple["Effect", ...]
    above: str = ""  # a counter, whose value is taken from the total first


@dataclass(frozen=True)
class Table:
    """A roll, and what each total means. The first row that fits is used.

    With no rows, it stands for the table of the same name in another rule.
    """

    dice: Dice
    rows: tuple[Row, ...]
    whom: Slots = ()
    name: str = ""  # by which it can be asked for: "roll for weather"

    @property
    def in_words(self) -> str:
        throw = ("FlipCoin", {}) if self.is_coin else ("Roll", {"dice": str(self.dice)})
        thrown = saying.in_words(throw[0], throw[1] | dict(self.whom))
        if not self.rows:
            return f"I roll on the {self.name} table" if self.name else str(thrown)
        if counter := next((row.above for row in self.rows if row.above), ""):
            return f"{thrown} against {counter}"
        first, last = (row.effects[0] for row in (self.rows[0], self.rows[-1]))
        if len(self.rows) > 1:
            ends = [each.text for each in (first, last) if isinstance(each, Line) and " " not in each.text]
            span = f", {ends[0]} to {ends[1]}" if len(ends) == 2 else ""
            return f"{thrown} for {counted(len(self.rows), 'result')}{span}"
        totals = [total for total in self.dice.totals if total in self.rows[0].totals]
        on = " to ".join(dict.fromkeys(self.face(total) for total in totals[:1] + totals[-1:]))
        return f"{thrown}, and on {on} {listed(each.in_words for each in self.rows[0].effects)}"

    @property
    def is_coin(self) -> bool:
        return self.dice.sides == [HEADS]

    def face(self, total: int) -> str:
        return ("heads" if total == HEADS else "tails") if self.is_coin else number(total)


Trigger: TypeAlias = Act | Event | Start | Every | Reaching | Throw
Effect: TypeAlias = Points | Order | Line | Again | Win | Table


@dataclass(frozen=True)
class Rule:
    trigger: Trigger
    effects: tuple[Effect, ...]
    game: str | None = None  # the only one that it holds in

    @staticmethod
    def of(scoring: Scoring) -> "Rule":
        return Rule(scoring.act, (Points(scoring.points),))

    @property
    def points(self) -> int:
        """For whoever sets it off."""
        own = (each for each in self.effects if isinstance(each, Points) and each.whom == DOER)
        return sum(each.points for each in own if not each.is_total)

    @property
    def scoring(self) -> Scoring | None:
        """What is claimed, with the points that it is worth."""
        return self.trigger.worth(self.points) if isinstance(self.trigger, Act) else None

    @property
    def only_scores(self) -> bool:
        return isinstance(self.trigger, Act) and self.effects == (Points(self.points),)

    @property
    def every_effect(self) -> list[Effect]:
        """With those in the rows of its tables."""
        tables = (each for each in self.effects if isinstance(each, Table))
        return [*self.effects, *(each for table in tables for row in table.rows for each in row.effects)]

    @property
    def in_words(self) -> str:
        if self.only_scores and self.scoring:
            return self.scoring.in_words
        return f"{self.trigger.in_words}, {listed(each.in_words for each in self.effects)}"
