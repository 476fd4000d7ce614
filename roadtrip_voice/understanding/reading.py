"""What passes along the route: a line, and the readings that readers offer for it."""

import functools
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import TypeAlias

from roadtrip_voice.language.grammar import Meaning
from roadtrip_voice.language.vocabulary import Vocabulary
from roadtrip_voice.understanding import entities

# Chances, for a reader that has no model to give it one.
SURE = 0.97  # the classifier is not even asked
LIKELY = 0.86  # obeyed, unless another reader is surer of something else
WORTH_ASKING = 0.5


@dataclass(frozen=True)
class Line:
    """A typed line, a transcript or a constrained hypothesis: tidy, and without the wake word."""

    text: str = ""
    vocabulary: Vocabulary = field(default_factory=Vocabulary)
    addressed: bool = True  # otherwise it can only be an answer
    spoken: bool = False  # so its spelling is a recogniser's
    # The likeliest reading of a part of it, as a command. For a line that is about another.
    read: "Callable[[str], Reading] | None" = field(default=None, compare=False)

    @functools.cached_property
    def words(self) -> list[entities.Word]:
        """With every name, number and term that is spelt out in it marked."""
        return entities.marked(entities.words_in(self.text), self.vocabulary)


@dataclass(frozen=True)
class Reading:
    """One way of taking a line. With no meanings, it says that the line asks for nothing."""

    meanings: tuple[Meaning, ...] = ()
    chance: float = 0.0
    missing: str = ""  # a slot of its one meaning, which must be asked for
    choices: tuple[str, ...] = ()  # for that slot, when two names were heard about equally
    is_answer: bool = False  # to the open question
    unfinished: float = 0.0  # the chance that more words are to come
    only_talk: bool = False  # it is plainly a negation, a report or a question
    idle: float = 0.0  # the classifier's chance that the line asks for nothing
    fluency: float = 1.0  # the share of the line's pairs of words that training met
    line: Line = field(default_factory=Line)  # filled in by the parser

    @property
    def gist(self) -> str:
        """Equal for readings that would do the same thing."""
        meanings = [(each.intent, sorted(each.slots.items())) for each in self.meanings]
        return repr((meanings, self.missing, self.is_answer)).lower()


Reader: TypeAlias = Callable[[Line], Iterable[Reading]]
Resolver: TypeAlias = Callable[[Reading], Reading]  # completes a reading from what has happened in the car
Prior: TypeAlias = Callable[[Reading], float]  # how many times likelier the conversation makes a reading
