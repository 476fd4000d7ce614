"""The quiz's cards: how one is written, and which is dealt next."""

import functools
import itertools
import zlib
from dataclasses import dataclass, field

from roadtrip_voice.games.core.play import Memory
from roadtrip_voice.games.core.step import Step
from roadtrip_voice.language.options import spoken, without_article
from roadtrip_voice.ports import PlayerId
from roadtrip_voice.text.likeness import sounds_same

CHILDREN, ADULTS = "children", "adults"
LEVEL_DECKS = {CHILDREN: "quiz-children", ADULTS: "quiz-adults"}
FAMILY_DECK = "quiz"  # for players of either level
MOST_CHOICE_WORDS = 8


@dataclass(frozen=True)
class Card:
    question: str
    right: str
    wrong: tuple[str, str]


def read_card(line: str) -> Card:
    """Raises ValueError, with what to do about it."""
    question, *choices = (part.strip() for part in line.strip("| ").split("|"))
    choices = [choice.rstrip(".,;") for choice in choices]
    if len(choices) != 3 or not all(map(spoken, [question, *choices])):
        raise ValueError("it needs four parts. Write: question | right answer | wrong answer | wrong answer")
    if any(len(spoken(choice).split()) > MOST_CHOICE_WORDS for choice in choices):
        raise ValueError(f"an answer has more than {MOST_CHOICE_WORDS} words. Shorten it.")
    for pair in itertools.combinations(choices, 2):
        if sounds_same(*(without_article(spoken(choice)) for choice in pair)):
            raise ValueError(f'"{pair[0]}" and "{pair[1]}" sound the same. Change one of them.')
    return Card(question, choices[0], (choices[1], choices[2]))


@dataclass(kw_only=True)
class QuizMemory(Memory, tag="quiz-memory"):
    asked: list[int] = field(default_factory=list)  # fingerprints, the newest last
    levels: dict[PlayerId, str] = field(default_factory=dict)  # those that players have asked for


def level(step: Step, player: PlayerId) -> str:
    grown_up = player in (step.seats.driver, *step.grown_ups)
    return step.memory(QuizMemory).levels.get(player, ADULTS if grown_up else CHILDREN)


@functools.cache
def _fingerprint(line: str) -> int:
    """Of the question alone, so that editing or reordering a file does not bring old ones round again."""
    return zlib.crc32(spoken(line.strip("| ").partition("|")[0]).encode())


def deal(step: Step, player: PlayerId) -> Card:
    """None comes twice until its level has run out. One in two is the family's own, while those last."""
    memory, decks = step.memory(QuizMemory), step.context.decks
    own = decks[FAMILY_DECK]
    cards = {_fingerprint(line): line for line in (*decks[LEVEL_DECKS[level(step, player)]], *own)}
    fresh = cards.keys() - memory.asked
    if not fresh:
        fresh = cards.keys() - memory.asked[-1:]
        memory.asked = [each for each in memory.asked if each not in cards]
    fresh_own = fresh.intersection(map(_fingerprint, own))
    pile = sorted(fresh_own if fresh_own and step.roll(2) == 1 else fresh)
    memory.asked.append(pile[step.roll(len(pile)) - 1])
    return read_card(cards[memory.asked[-1]])


def shuffled_choices(step: Step, card: Card) -> list[str]:
    orders = list(itertools.permutations([card.right, *card.wrong]))
    return list(orders[step.roll(len(orders)) - 1])
