"""What could be meant just now, as the games hand it to the parser."""

from dataclasses import dataclass

from hassil import Intents

from roadtrip_voice.language.grammar import OURS, Grammar
from roadtrip_voice.language.options import Options
from roadtrip_voice.language.vocabulary import Vocabulary
from roadtrip_voice.understanding.reading import Prior, Reader, Resolver


@dataclass(frozen=True, eq=False)
class Situation:
    vocabulary: Vocabulary
    commands: Intents
    answers: Intents | None = None
    dictation: bool = False  # any words at all answer the open question
    amid_story: bool = False  # which a mistaken answer would interrupt
    side_questions: frozenset[str] = frozenset()  # commands that need no wake word, when clearly meant
    readers: tuple[Reader, ...] = ()
    priors: tuple[Prior, ...] = ()
    resolvers: tuple[Resolver, ...] = ()

    @staticmethod
    def of(
        vocabulary: Vocabulary, *answers: str, grammar: Grammar = OURS, options: Options | None = None
    ) -> "Situation":
        """With the intents that answer the open question, if there is one."""
        asked = grammar.answers(vocabulary.for_answers(options), answers) if answers else None
        return Situation(vocabulary, grammar.commands(vocabulary), asked)
