"""What the house rules mean today: what scores, who may award, and the winning score.

Only a rule's words are stored, and they are read afresh. Where two rules disagree, the later wording holds.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace

from roadtrip_voice.games.core.events import NoteId
from roadtrip_voice.games.core.state import Player, Rulebook
from roadtrip_voice.games.core.step import Step
from roadtrip_voice.games.host import lobby
from roadtrip_voice.games.house_rules.wording import clauses
from roadtrip_voice.games.house_rules.wording.clauses import (
    Change,
    Clause,
    Grant,
    Power,
    Scoring,
    WinningScore,
)
from roadtrip_voice.games.house_rules.wording.reading import read_rule
from roadtrip_voice.language.vocabulary import DRIVER, ME, SHOTGUN, ways_to_write
from roadtrip_voice.ports import PlayerId
from roadtrip_voice.text.likeness import same_thing
from roadtrip_voice.text.verbs import stem
from roadtrip_voice.text.words import number

MOST_POINTS = 5


def meaning_of(text: str, people: Mapping[PlayerId, Player], proposer: PlayerId | None) -> list[Clause]:
    """A rule that says "I" is about its proposer, and means nothing if they are not known."""
    names = tuple(
        (said, person.name)
        for person in people.values()
        for name in person.names
        for said in ways_to_write(name)
    )
    me = people[proposer].name if proposer is not None and proposer in people else None
    found: list[Clause] = []
    for clause in read_rule(text, names):
        if isinstance(clause, Scoring) and clause.who == ME:
            found += [replace(clause, who=me)] if me else []
        elif isinstance(clause, Grant) and ME in clause.who:
            found += (
                [replace(clause, who=tuple(me if who == ME else who for who in clause.who))] if me else []
            )
        else:
            found.append(clause)
    return found


def in_force(
    book: Rulebook, text: Callable[[NoteId], str], people: Mapping[PlayerId, Player]
) -> Iterator[tuple[int, Clause]]:
    """Each clause with the number of its rule, the oldest wording first."""
    for rule in sorted(book.rules, key=book.rules.__getitem__):
        for clause in meaning_of(text(book.rules[rule]), people, book.proposers.get(rule)):
            if is_enforced(clause):
                yield rule, clause


def rule_that_needs(step: Step, player: PlayerId, name: str) -> int | None:
    """The first rule that would stop working if the player no longer answered to one of their names."""
    book, person = step.board.rulebook, step.people[player]
    others = [known for known in person.names if known != name] or [""]
    without = {**step.people, player: replace(person, name=others[0], nicknames=others[1:])}
    for rule, note in book.rules.items():
        now, then = (meaning_of(step.text(note), p, book.proposers.get(rule)) for p in (step.people, without))
        if len(then) < len(now):
            return rule
    return None


def is_enforced(clause: Clause) -> bool:
    return not isinstance(clause, Scoring) or abs(clause.points) <= MOST_POINTS


def scoring_rules(
    book: Rulebook, text: Callable[[NoteId], str], people: Mapping[PlayerId, Player]
) -> list[tuple[int, Scoring]]:
    return [(rule, clause) for rule, clause in in_force(book, text, people) if isinstance(clause, Scoring)]


def scorings(step: Step) -> list[tuple[int, Scoring]]:
    return scoring_rules(step.board.rulebook, step.text, step.people)


def about_the_same(one: Scoring, other: Scoring) -> bool:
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
    found = in_force(step.board.rulebook, step.text, step.people)
    return [clause for _, clause in found if isinstance(clause, Grant) and power in clause.powers]


def winning_score(step: Step) -> tuple[int, WinningScore] | None:
    found = in_force(step.board.rulebook, step.text, step.people)
    scores = [(rule, clause) for rule, clause in found if isinstance(clause, WinningScore)]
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
