"""Intents that the classifier takes a line for, though its words show that they are not what was meant."""

import re

from roadtrip_voice.understanding.interpretation import WORTH_ASKING
from roadtrip_voice.understanding.mentions import breaks_off

_RULED_OUT = {
    "PlayTitle": re.compile(r"\bsomething (?!by |from )"),  # "something for a sword fight" is no title
    "Deduct": re.compile(r"\bdown for \w+(?: more)? points?\b"),  # "put Rosa down for a point"
    "ResumeMusic": re.compile(
        r"\b(?:music|tunes?|songs?) for (?:an?|that) (?!bit|while|minute|second|change)"
    ),
}
_NO_MUSIC_NAMED = r"(?!.*\b(?:songs?|tracks?|tunes?|music|play|put|skip|hear)\b)"
_NOT_WORTH_MENTIONING = 0.1
# The most that it can then be believed.
_DOUBTED = {
    "Award": (
        (
            re.compile(r"^(?:that's a )?(?:good|fair) ?point\W+\w+\W*$|^\w+ wants \w+ points?\W*$"),
            WORTH_ASKING,
        ),
    ),
    "NextTrack": (
        (
            re.compile(r"\bprevious\b|\b(?:one|song|track|tune) before\b|\b(?:go|skip) back\b"),
            _NOT_WORTH_MENTIONING,
        ),
        (re.compile(rf"^{_NO_MUSIC_NAMED}.*\b(?:do|have|try) (?:another|one more)\b"), WORTH_ASKING),
    ),
}


def ruled_out(line: str) -> set[str]:
    """Their chance is shared among the other intents."""
    intents = {intent for intent, sign in _RULED_OUT.items() if sign.search(line.lower())}
    # "Two points to" is also what is left when the wake word is taken off.
    return intents | {"AwardReferee"} if breaks_off(line) else intents


def most_chance(line: str, intent: str) -> float:
    return min((most for sign, most in _DOUBTED.get(intent, ()) if sign.search(line.lower())), default=1.0)
