"""What the house rules mean today: which run, who may award, and the winning score.

Only a rule's words are stored, and they are read afresh. Where two rules disagree, the later wording holds.
"""

import functools
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import TypeVar

from roadtrip_voice.games.core.events import Keep, NoteId
from roadtrip_voice.games.core.state import Player, Rulebook
from roadtrip_voice.games.core.step import Step
from roadtrip_voice.games.host import lobby
from roadtrip_voice.games.house_rules.wording import clauses
from roadtrip_voice.games.house_rules.wording.clauses import (
    Act,
    Change,
    Grant,
    Number,
    Power,
    Scoring,
    Tuning,
    WinningScore,
)
from roadtrip_voice.games.house_rules.wording.composing import Clause, Understood, understand
from roadtrip_voice.games.house_rules.wording.mechanisms import Every, Order, Points, Rule, Start, Table
from roadtrip_voice.games.table.counters import called
from roadtrip_voice.games.table.dice import Dice
from roadtrip_voice.games.table.reading.durations import in_words
from roadtrip_voice.games.table.reading.phrases import Names
from roadtrip_voice.games.table.timers import LONGEST_S
from roadtrip_voice.language.vocabulary import DRIVER, SHOTGUN, ways_to_write
from roadtrip_voice.ports import PlayerId
from roadtrip_voice.text.inflection import same_thing, stem
from roadtrip_voice.text.words import number

MOST_POINTS = 5
SHORTEST_INTERVAL_S = 30
ClauseT = TypeVar("ClauseT", bound=Clause)


@dataclass(frozen=True, eq=False)
class InForce:
    """Each clause with the number of its rule, the oldest wording first.

    The same rulebook gives the same object, so what is worked out from it can be cached.
    """

    clauses: tuple[tuple[int, Clause], ...]
    texts: tuple[tuple[int, str], ...] = ()  # of every rule, by its number

    def of_kind(self, kind: type[ClauseT]) -> list[tuple[int, ClauseT]]:
        return [(rule, clause) for rule, clause in self.clauses if isinstance(clause, kind)]

    @functools.cached_property
    def rules(self) -> list[tuple[int, Rule]]:
        return self.of_kind(Rule)

    @functools.cached_property
    def scorings(self) -> list[tuple[int, Scoring]]:
        """What can be claimed or reported, whatever its effects."""
        return [(number, scoring) for number, rule in self.rules if (scoring := rule.scoring)]


def _names(people: Mapping[PlayerId, Player]) -> Names:
    called = ((name, person.name) for person in people.values() for name in person.names)
    return tuple((said, name) for each, name in called for said in ways_to_write(each) if said)


def understood(step: Step, text: str, proposer: PlayerId | None) -> Understood:
    """Of a rule that is proposed today."""
    return understand(text, _names(step.people), step.name(proposer) if proposer in step.people else None)


def read(book: Rulebook, text: Callable[[NoteId], str], people: Mapping[PlayerId, Player]) -> InForce:
    """It is asked several times for every line, so all but fetching the texts is cached."""
    wordings = tuple(zip(book.rules.values(), book.rules, map(text, book.rules.values()), strict=True))
    authors = tuple((player, person.name) for player, person in people.items())
    return _read(wordings, tuple(book.proposers.items()), book.triggers_since, authors, _names(people))


@functools.lru_cache(maxsize=8)
def _read(
    wordings: tuple[tuple[NoteId, int, str], ...],
    proposers: tuple[tuple[int, PlayerId], ...],
    triggers_since: NoteId | None,
    authors: tuple[tuple[PlayerId, str], ...],
    names: Names,
) -> InForce:
    author = {rule: dict(authors).get(proposer) for rule, proposer in proposers}
    found: list[tuple[int, Clause]] = []
    for note, rule, text in sorted(wordings):
        is_old = triggers_since is None or note < triggers_since
        clauses = understand(text, names, author.get(rule), only_scoring=is_old).clauses
        found += [(rule, clause) for clause in clauses if not beyond_limits(clause)]
    return InForce(tuple(found), tuple((rule, text) for _, rule, text in wordings))


def whole_book(step: Step) -> InForce:
    """With the rules that are only for other games."""
    has_new_texts = any(isinstance(effect, Keep) for effect in step.effects)
    return read(step.board.rulebook, step.text if has_new_texts else step.context.note_text, step.people)


def in_force(step: Step) -> InForce:
    return _during(whole_book(step), step.board.game)


@functools.lru_cache(maxsize=8)
def _during(book: InForce, game: str | None) -> InForce:
    held = tuple(
        each for each in book.clauses if not isinstance(each[1], Rule) or each[1].game in (None, game)
    )
    return book if len(held) == len(book.clauses) else InForce(held)


def rule_that_needs(step: Step, player: PlayerId, name: str) -> int | None:
    """The first rule that would stop working if the player no longer answered to one of their names."""
    person = step.people[player]
    others = [known for known in person.names if known != name] or [""]
    without = {**step.people, player: replace(person, name=others[0], nicknames=others[1:])}
    now, then = (
        [(rule, type(getattr(clause, "trigger", clause))) for rule, clause in each.clauses]
        for each in (read(step.board.rulebook, step.text, people) for people in (step.people, without))
    )
    return next((each[0] for each in now if then.count(each) < now.count(each)), None)


def beyond_limits(clause: Clause) -> str | None:
    """Why the Referee will not run a clause that it understands."""
    if isinstance(clause, Tuning) and clause.value not in (values := clause.which.value[1]):
        even = "even, and " * (values.step > 1)
        return f"That number has to be {even}from {number(values[0])} to {number(values[-1])}"
    if not isinstance(clause, Rule):
        return None
    if isinstance(clause.trigger, Every) and not SHORTEST_INTERVAL_S <= clause.trigger.seconds <= LONGEST_S:
        return f"I repeat things every {in_words(SHORTEST_INTERVAL_S)} to {in_words(LONGEST_S)}"
    for effect in clause.every_effect:
        if isinstance(effect, Points) and not effect.is_total and abs(effect.points) > MOST_POINTS:
            return f"I only score up to {number(MOST_POINTS)}"
        notation = dict(effect.slots).get("dice") if isinstance(effect, Order) else None
        dice = effect.dice if isinstance(effect, Table) else Dice.of(notation) if notation else None
        if dice and dice.objection:
            return dice.objection
    return None


def scorings(step: Step) -> list[tuple[int, Scoring]]:
    return in_force(step).scorings


def table_called(step: Step, name: str) -> Table | None:
    effects = (each for _, rule in reversed(in_force(step).rules) for each in rule.effects)
    tables = (each for each in effects if isinstance(each, Table) and each.rows)
    return next((table for table in tables if name and same_thing(table.name, name)), None)


def tuned(step: Step, which: Number, usual: int) -> int:
    values = [clause.value for _, clause in in_force(step).of_kind(Tuning) if clause.which is which]
    return values[-1] if values else usual


def starting(step: Step, counter: str, usual: int) -> int:
    """What a rule has everyone start with, of one of the game's own counters."""
    effects = (each for _, rule in in_force(step).rules if rule.trigger == Start() for each in rule.effects)
    settings = [
        dict(each.slots) for each in effects if isinstance(each, Order) and each.intent == "SetCounter"
    ]
    amounts = [
        each["amount"]
        for each in settings
        if "amount" in each and "player" not in each and called(each["counter"], [counter])
    ]
    return amounts[-1] if amounts else usual


@functools.lru_cache(maxsize=4096)
def about_the_same(one: Act, other: Act) -> bool:
    """A cow and cows, or a burp and burping."""
    (a, _, rest_a), (b, _, rest_b) = one.thing.partition(" "), other.thing.partition(" ")
    deed = one.is_deed or other.is_deed
    return same_thing(one.thing, other.thing) or (deed and stem(a) == stem(b) and rest_a == rest_b)


def covers(step: Step, who: str, player: PlayerId) -> bool:
    groups = {
        clauses.ANYONE: True,
        DRIVER: player == step.seats.driver,
        SHOTGUN: player == step.shotgun,
        clauses.PASSENGERS: player in step.seats.passengers,
        clauses.GROWN_UPS: player in step.grown_ups,
        clauses.CHILDREN: player not in step.grown_ups,
        clauses.GM: step.board.play is not None and player == step.board.play.gm,
    }
    return groups.get(who, who == step.name(player))


def holders(step: Step, power: Power, usual: list[PlayerId]) -> list[PlayerId]:
    """Who has a power that the game itself gives to `usual`. Those come first."""
    found = usual
    for grant in grants(step, power):
        named = [p for p in step.seats.aboard if any(covers(step, who, p) for who in grant.who)]
        if grant.change is Change.NOT:
            found = [player for player in found if player not in named]
        elif grant.change is Change.ALSO:
            found = list(dict.fromkeys([*found, *named]))
        elif set(named) & set(step.seats.awake):  # or else they sleep or have got out, and the game goes on
            found = named
    return found


def grants(step: Step, power: Power) -> list[Grant]:
    return [clause for _, clause in in_force(step).of_kind(Grant) if power in clause.powers]


def winning_score(step: Step) -> tuple[int, WinningScore] | None:
    scores = in_force(step).of_kind(WinningScore)
    return scores[-1] if scores else None


def end_if_won(step: Step, *, just_set: bool = False) -> None:
    """A game is judged when a point is gained, the winning score is set, or it comes off the shelf.

    An undo is none of those, so it can bring back a game that has been won.
    """
    play = step.board.play
    if play is None or not play.scored:
        return
    was = step.before.play
    before = was.points if was and was.number == play.number and not just_set else {}
    best = max(
        (points for player, points in play.points.items() if points > before.get(player, 0)), default=0
    )
    if best and (winning := winning_score(step)) and best >= winning[1].points:
        step.say(f"It's first to {number(winning[1].points)}.")
        play.bank()
        lobby.finish(step, play)
