"""Which card a player gets next, and the order in which its choices are read."""

import itertools
import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from roadtrip_voice.games.core.play import Memory
from roadtrip_voice.games.core.step import Step
from roadtrip_voice.games.quiz import levels
from roadtrip_voice.games.quiz.cards import DECK, OPPOSITES, Card
from roadtrip_voice.ports import PlayerId

_OF_THE_OTHERS = re.compile(
    r"(all|none|both|neither) of (the above|these|them|those)|both|neither", re.IGNORECASE
)


@dataclass(kw_only=True)
class QuizMemory(Memory, tag="quiz-memory"):
    asked: list[int] = field(default_factory=list)  # fingerprints, the newest last


def deck(step: Step) -> Sequence[Card]:
    return step.context.decks[DECK]


def fresh_on_topic(step: Step, player: PlayerId, topic: str) -> list[Card]:
    """At their level, or failing that the one below or above. A family's own topic may have no nearer."""
    fresh, level = (
        _fresh(step, [card for card in deck(step) if topic in card.topics]),
        levels.level(step, player),
    )
    near = ([card for card in fresh if each in card.levels] for each in (level, level - 1, level + 1))
    return next(filter(None, near), _suitable(step, player, fresh))


def deal(step: Step, player: PlayerId, topic: str | None) -> Card:
    """With no topic, every other card is the family's own while those last. A topic must have one left."""
    if topic:
        pile = fresh_on_topic(step, player, topic)
    else:
        suitable = _suitable(step, player, deck(step))
        pile = _fresh(step, suitable)
        if not pile:
            latest = step.memory(QuizMemory).asked[-1]
            pile = [card for card in suitable if card.fingerprint != latest]
            put_back(step, suitable)
    own = [card for card in pile if not card.is_ours]
    pile = step.pick([own, pile]) if own else pile
    card = step.pick(pile)
    step.memory(QuizMemory).asked.append(card.fingerprint)
    return card


def put_back(step: Step, cards: Sequence[Card]) -> None:
    memory, again = step.memory(QuizMemory), {card.fingerprint for card in cards}
    memory.asked = [each for each in memory.asked if each not in again]


def _suitable(step: Step, player: PlayerId, cards: Sequence[Card]) -> list[Card]:
    """A family wrote theirs for people of an age, however those people are getting on."""
    level, by_age = levels.level(step, player), levels.by_age(step, player)
    return [card for card in cards if level in card.levels or (by_age in card.levels and not card.is_ours)]


def _fresh(step: Step, cards: Sequence[Card]) -> list[Card]:
    asked = set(step.memory(QuizMemory).asked)
    return [card for card in cards if card.fingerprint not in asked]


def in_reading_order(step: Step, card: Card) -> list[str]:
    """Shuffled, but true comes before false, and "none of the above" comes last."""
    for pair in OPPOSITES:
        if {choice.lower() for choice in card.choices} == set(pair):
            return sorted(card.choices, key=lambda choice: pair.index(choice.lower()))
    orders = list(itertools.permutations(card.choices))
    return sorted(step.pick(orders), key=lambda choice: bool(_OF_THE_OTHERS.fullmatch(choice)))
