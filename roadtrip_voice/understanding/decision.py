"""The one place that decides to obey, to ask or to miss: whichever is expected to cost the car least."""

from dataclasses import dataclass, replace
from enum import Enum, auto

from roadtrip_voice.language import templates
from roadtrip_voice.language.options import CHOOSE
from roadtrip_voice.ports import Clarity
from roadtrip_voice.understanding.reading import Reading

# What each kind of mistake costs, counted in needless questions.
_QUESTION, _MISS = 1.0, 4.0
_WRONG = {"none": 2.5, "ordinary": 4.5, "high": 6.5}  # by the stakes in the sentence files
_INTERRUPTED_STORY = 50.0  # by talk that was taken for an answer
_WRONG_ANSWER = 7.0  # the question is asked again after a miss, so no guess is ever put to anyone

_TO_MENTION = 0.15  # after a miss, the nearest command is offered if it is this likely
BEYOND_DOUBT = 0.92  # hearing need not wait for another decoding pass
_SOUNDS_UNFINISHED = 0.5


class Outcome(Enum):
    OBEY = auto()
    ASK = auto()  # whether it was meant, or for the slot that is missing
    MISS = auto()


@dataclass(frozen=True)
class Parse:
    outcome: Outcome
    reading: Reading  # after a miss, the nearest command if any is near
    clarity: Clarity
    situation: object = None  # that it was made in, and holds for


def decide(found: Reading, *, amid_story: bool = False, plain: bool = False) -> Parse:
    """`plain` is for a sentence of the templates that its transcript agrees with."""
    costs = _costs(found, amid_story)
    outcome = min(costs, key=costs.__getitem__)
    clarity = _clarity(found, outcome, plain)
    if outcome is Outcome.MISS and not _worth_mentioning(found):
        found = replace(found, meanings=())
    return Parse(outcome, found, clarity)


def _stakes(found: Reading) -> list[str]:
    return [templates.built_in().stakes.get(meaning.intent, "ordinary") for meaning in found.meanings]


def _costs(found: Reading, amid_story: bool) -> dict[Outcome, float]:
    """Of each outcome that is open."""
    costs = {Outcome.MISS: found.chance * _MISS}
    if not found.meanings:
        return costs
    wrong = max(_WRONG[each] for each in _stakes(found))
    unasked = templates.built_in().never_asked.issuperset(each.intent for each in found.meanings)
    if found.is_answer:
        wrong = _INTERRUPTED_STORY if amid_story else _WRONG_ANSWER * wrong / _WRONG["ordinary"]
    elif set(_stakes(found)) != {"none"} and not unasked:
        costs[Outcome.ASK] = _QUESTION
    elif found.missing == "player" and not unasked:
        costs[Outcome.ASK] = _WRONG["none"]  # as galling as a wrong reply, if no reply was wanted
    if not found.missing:
        costs[Outcome.OBEY] = (1 - found.chance) * wrong
    return costs


def _worth_mentioning(found: Reading) -> bool:
    """A command that would act, or an option that the question can check."""
    if found.is_answer:
        fits = all(meaning.intent == CHOOSE for meaning in found.meanings)
    else:
        fits = set(_stakes(found)) != {"none"}
    return fits and found.chance >= _TO_MENTION


def _clarity(found: Reading, outcome: Outcome, plain: bool) -> Clarity:
    unfinished = found.unfinished > _SOUNDS_UNFINISHED
    if outcome is not Outcome.OBEY:
        lacks_words = found.missing and not found.choices
        return Clarity.UNFINISHED if unfinished or lacks_words else Clarity.UNCLEAR
    if found.meanings[-1].free:
        return Clarity.FREE_WORDS
    if unfinished and not found.is_answer:
        return Clarity.OPEN
    if found.chance <= BEYOND_DOUBT:
        return Clarity.LIKELY
    return Clarity.PLAIN if plain else Clarity.CLEAR
