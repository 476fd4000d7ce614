"""How a game takes part in understanding a line: its readers, priors, resolvers and terms.

Each is given a step that it may only read, and may be called from the hearing thread.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

from roadtrip_voice.games.core.events import DICTATION
from roadtrip_voice.games.core.step import Step
from roadtrip_voice.language.grammar import Meaning
from roadtrip_voice.understanding.reading import LIKELY, Line, Reading

# So that a clear command or way out is still obeyed, and a likely one if the words are no use as an answer.
_DICTATED, _BADLY_DICTATED = 0.9, 0.65


@dataclass(frozen=True)
class GameReader:
    """Offers readings of what no classifier can know. It is asked after the templates."""

    read: Callable[[Step, Line], Iterable[Reading]]


@dataclass(frozen=True)
class GamePrior:
    """How many times likelier a reading is just now than its reader thinks."""

    odds: Callable[[Step, Reading], float]


@dataclass(frozen=True)
class GameResolver:
    """Completes, changes or weakens any reader's reading, before the decision. Lower `order`s go first."""

    resolve: Callable[[Step, Reading], Reading]
    order: int = 0


@dataclass(frozen=True)
class Terms:
    """Fills a list that a sentence file declares under `terms`, with pairs of plain words and a value."""

    name: str
    listed: Callable[[Step], Iterable[tuple[str, Any]]]


reader, prior, resolver = GameReader, GamePrior, GameResolver


def terms(name: str) -> Callable[[Callable[[Step], Iterable[tuple[str, Any]]]], Terms]:
    return partial(Terms, name)


@reader
def own_words(step: Step, line: Line) -> Iterator[Reading]:
    """An answer in words of the player's own, to a question that takes one."""
    question = None if step.cabin.quiet else step.question
    if question and question.dictation:
        chance = _DICTATED if question.could_take_down(line.text) else _BADLY_DICTATED
        yield Reading((Meaning(DICTATION, {"text": line.text}),), chance, is_answer=True)
    elif question and (meaning := question.free_answer(line.text)):
        yield Reading((meaning,), LIKELY, is_answer=True)
