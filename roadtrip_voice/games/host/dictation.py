"""Takes down a player's own words, but not what a recogniser makes of laughter, a cough or a pause."""

import re
from collections.abc import Iterator

from roadtrip_voice.games.core.events import DICTATION
from roadtrip_voice.games.core.question import Question
from roadtrip_voice.games.core.reading import reader
from roadtrip_voice.games.core.step import Step
from roadtrip_voice.language.grammar import Meaning
from roadtrip_voice.text.words import plain
from roadtrip_voice.understanding.reading import LIKELY, SURE, Line, Reading

_SOUND = (
    r"(?:a|b[uw]a|m[uw]a|te+)?(?:h+[aeiou]+){2,}h*|a?h+(?:a+|e+|o+|u+|ee|eh)h*|lol|tee ?hee"  # laughter
    r"|a+h+e+m+|hem|a+t?(?:ch|tish)o+|u+g+h+|a+r+g+h*|p+f+t*|phew|s+h+|tsk|hic|a+c+k"
    r"|u+[mh]+|e+r+m*|e+h+|h+m+|m+h*m+|a+h+|o+h+|o{2,}|a+w+|wo+w|who+a|woo+|oops"  # hesitation
    r"|laugh(?:s|ing|ter)|cough(?:s|ing)?|giggl(?:es|ing)|chuckles|sighs?|clears throat|inaudible|blank audio"
)
# Stalling, and what recognisers write for a recording with no words in it.
_EMPTY = (
    r"thank you(?: (?:very|so) much)?(?: for (?:watching|listening))?|thanks(?: for (?:watching|listening))?"
    r"|(?:please |like and )?subscribe|see you(?: next time| later| soon)?|(?:good ?)?bye"
    r"|the end of the video"
    r"|(?:oh )?my (?:god|gosh|goodness)|(?:i'm )?sorry|excuse me|pardon(?: me)?|bless you|that's "
    r"(?:so )?funny"
    r"|(?:hang|hold) on|wait|(?:just |wait )?(?:a|one) (?:sec|second|minute|moment)|let me (?:think|see)"
    r"|let's see"
    r"|i(?:'m thinking| don't know| dunno| forgot| forget| mean)|(?:the|my) (?:rule|name|deal) is|what was it"
    r"|ok|okay|yeah|yes|no(?! [a-z]*(?:ing|s)\b)|so|well|like|right|all right|alright|and|but|you|i|a|the"
    r"|it|it's|is|that|what|hey"
)
_NOTHING_SAID = re.compile(rf"(?:(?>(?:{_EMPTY}|{_SOUND})\b(?!')) ?)*")
_DECLINING = re.compile(r"(?:(?:no|nope|nah|stop|stop it|forget it|go away|no thanks|no thank you)\b ?)+")
_DESCRIBED = re.compile(r"\[[^\]]*\]|\([^)]*\)|\*[^*]*\*")  # "[Music]", "(coughs)"
_REPEATED = re.compile(r"(\S+(?: \S+){0,3})(?: \1\b){2,}")
_DOUBLED = re.compile(r"(\S+) \1")
# So that a clear command or way out is still obeyed, and a likely one if the words are no use as an answer.
_DICTATED, _BADLY_DICTATED = 0.9, 0.65
_LONGEST = 600  # characters. More than that is for the question to turn down
_SHORT = ("name", "asset")  # Jo Jo, and a tom tom
_ANY_SOUND = ("line",)  # only the voice is wanted


@reader
def own_words(step: Step, line: Line) -> Iterator[Reading]:
    """An answer in words of the player's own, to a question that takes one."""
    question = None if step.cabin.quiet else step.question
    if question and question.dictation:
        chance = _DICTATED if question.could_take_down(line.text) else _BADLY_DICTATED
        chance = SURE if is_noise(line.text, question.asks_for) and not line.addressed else chance
        yield Reading((Meaning(DICTATION, {"text": line.text}),), chance, is_answer=True)
    elif question and (meaning := question.free_answer(line.text)):
        yield Reading((meaning,), LIKELY, is_answer=True)


def is_noise(text: str, asks_for: str) -> bool:
    if asks_for in _ANY_SOUND or len(text) > _LONGEST:
        return False
    words = plain(_DESCRIBED.sub(" ", text))
    doubled = asks_for not in _SHORT and _DOUBLED.fullmatch(words)
    return bool(doubled or _NOTHING_SAID.fullmatch(words) or _REPEATED.fullmatch(words))


def declines(text: str) -> bool:
    """A "no" is never a name, a rule or an idea. It is told from the words, since "Noah" sounds like it."""
    return bool(_DECLINING.fullmatch(plain(text))) and not _REPEATED.fullmatch(plain(text))


def ask_once_more(step: Step, question: Question) -> None:
    """Only once, so that a fit of giggles or a noisy road cannot keep a question open for ever."""
    if not step.moment.asked_again:
        step.moment.asked_again = True
        step.say("I missed that.")
        question.prompt(step)
        step.wait_for(question)
