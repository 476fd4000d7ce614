"""One way of taking a line, and what there was to choose from."""

from dataclasses import dataclass

from roadtrip_voice.language.grammar import Meaning
from roadtrip_voice.language.vocabulary import Vocabulary

WORTH_ASKING = 0.5  # the chance of a guess: enough to ask about, and too little to change anything


@dataclass(frozen=True)
class Interpretation:
    """The likeliest thing to do. It has a low `chance` when doing nothing is likelier."""

    meanings: tuple[Meaning, ...] = ()
    chance: float = 0.0
    missing: str = ""  # a slot of its one meaning
    choices: tuple[str, ...] = ()  # for that slot, when two names were heard about equally
    unfinished: float = 0.0  # the chance that more words are to come
    idle: float = 0.0  # the chance that it asks for nothing at all
    fluency: float = 1.0  # the share of its pairs of words that training met, which is low for a garbled line
    only_talk: bool = False  # it is plainly a negation, a report or a question
    text: str = ""
    is_answer: bool = False
    plain: bool = False  # a sentence of the templates, heard beyond doubt


@dataclass(frozen=True)
class Offer:
    """What the classifier may choose from."""

    labels: frozenset[str]
    vocabulary: Vocabulary
    last_named: str | None = None
