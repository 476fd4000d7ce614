"""The one guard: a line that negates, reports, puts off or asks about a command is never obeyed."""

import re
from collections.abc import Sequence

from roadtrip_voice.text.words import plain
from roadtrip_voice.understanding.entities import ANYONE, Word

_VERB = (
    r"(?:give|award|add|take|deduct|stop|skip|turn|pause|end|undo|start|pass|play|change|call|put|forget"
    r"|seize|appeal|resume)"
)
_NEGATED = re.compile(
    r"\b(?:don't|do not|didn't|won't|never|not|shouldn't|no need to)"
    rf"(?: you| ever| dare| really| want| wanna| need| going| gonna| mean| to)* {_VERB}\b"
    r"|\blet's not\b"
)
_REPORTED = re.compile(
    rf"\b(?:{ANYONE}|he|she|they|someone)(?: just| already)? (?:gave|awarded|said|told|asked)\b"
)
_OPENERS = r"(?:(?:so|hey|okay|but|and|wait|no|well|i think) )*"
_ASKED = re.compile(
    rf"{_OPENERS}(?:should|did|does|has(?! the| a)|was|is {ANYONE}|what if"
    r"|when(?! this(?: one| song| track)?(?:'s| is)? (?:ends|finishes|over|done))"
    r"|what does \w+ \w* ?mean|how come|how (?:do|can|would) (?:i|we)|what do (?:i|we) say"
    r"|why(?! don't| not)|do you (?:think|reckon)(?! you| we| i)|i wonder(?! if (?:you|we) c)|is it too"
    r"|would it be(?! possible| ok| all| too much| any)|if(?! you (?:could|would|can|don't mind|please)))\b"
)
_DENIED = re.compile(rf"{_OPENERS}{ANYONE}(?: \w+n't|'s not| \w+ not)(?: \S+){{1,4}}$(?<!more)(?<!now)")
_PLANNED = re.compile(
    rf"{_OPENERS}(?:{ANYONE}|he|she|i|we)(?: will|'ll|(?: is|'s|'m|'re) going to| might) .*"
    r"\b(?:later|tomorrow|tonight|next time|after (?!all)\w+|on the way (?:back|home))\b"
)
# Small words that turn a command into something else, and that a constrained decoding drops at little cost.
_TURNS = (
    re.compile(r"n't\b|\b(?:not|never|nobody|no one|minus)\b"),
    re.compile(r"^(?:did|didn't|have you|should|why|who(?! is|'s| has| am))\b"),
    re.compile(r"\b(?:i|you|we|he|she)(?: just| already)? (?:was|gave|took|awarded|passed|turned|stopped)\b"),
)
_FORGET_TO = re.compile(r"don't forget to")


def only_talk(line: str, words: Sequence[Word]) -> bool:
    """A negation, a report or a question, with no order after it."""
    after_a_question = [word for word in words if word.start > line.rstrip("?").rfind("?")]
    if after_a_question and re.fullmatch(_VERB, after_a_question[0].text):
        words = after_a_question
    return is_talk(" ".join(word.text for word in words))


def is_talk(plain_words: str) -> bool:
    text = _FORGET_TO.sub("", plain_words)
    if _ASKED.match(text) or _DENIED.match(text) or _PLANNED.match(text):
        return True
    first_order = re.search(rf"\b{_VERB}\b", text)
    for sign in (*_NEGATED.finditer(text), *_REPORTED.finditer(text)):
        ordered_before = first_order is not None and first_order.start() < sign.start()
        if sign.re is _NEGATED and not ordered_before and not re.search(rf"\b{_VERB}\b", text[sign.end() :]):
            return True
        if sign.re is _REPORTED and sign.start() == 0 and not re.search(rf"(?<!to)(?<!said) {_VERB}\b", text):
            return True
    return False


def turns(transcript: str, sentence: str) -> bool:
    """Whether the transcript negates, reports or asks about what the sentence simply says."""
    return any(sign.search(plain(transcript)) and not sign.search(plain(sentence)) for sign in _TURNS)
