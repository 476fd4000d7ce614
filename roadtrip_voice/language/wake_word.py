"""Telling words said to the Referee from talk about a referee."""

import re
from dataclasses import dataclass

from roadtrip_voice.text.lexicon import CALL
from roadtrip_voice.text.words import located_words, plain, tidy

_MOST_WORDS_BEFORE = 3
_CALLS = re.compile(rf"(?:(?:{CALL})(?: |$))*")
_DETERMINER = r"(?:^| )(?:an?|the|my|your|his|her|our|their|some|any|every|another|which|to|as|be|\w+'s)"
_NOUN_FOLLOWS = re.compile(rf"{_DETERMINER}$|(?:^| )(?:this|that|said|says?|word|called|like)$")
# "A terrible referee", but also "what's the score referee", since transcripts often have no comma.
_NOUN_MAY_FOLLOW = re.compile(rf"{_DETERMINER} \w+$")
_MARKS = " ,.:;!?-\u2013\u2014\u2026"


@dataclass(frozen=True)
class Address:
    text: str  # without the wake word
    certain: bool  # otherwise the Referee acts only on a clear command, and stays silent on anything else


def address_in(text: str, wake_word: str) -> Address | None:
    """None for talk that does not call the Referee, first or last."""
    text, wake = tidy(text), plain(wake_word).split()
    located = located_words(text)
    words = [word for word, _, _ in located]
    places = [at for at in range(len(words)) if words[at : at + len(wake)] == wake]
    if not places:
        return None
    first, last = places[0], places[-1]
    before = " ".join(words[:first])
    set_apart = first > 0 and bool(text[located[first - 1][2] : located[first][1]].strip())
    called = set_apart or bool(_CALLS.fullmatch(before))
    ends_it = words[last + len(wake) :] in ([], ["please"], ["thanks"])
    if not called and (_NOUN_FOLLOWS.search(before) or (_NOUN_MAY_FOLLOW.search(before) and not ends_it)):
        return None
    if first == last and ends_it and not _CALLS.fullmatch(before):
        return Address(text[: located[last][1]].strip(_MARKS), called)
    if first > _MOST_WORDS_BEFORE and not called:
        return None
    rest = text[located[first + len(wake) - 1][2] :].lstrip(_MARKS).rstrip(" ,.;:")
    again = address_in(rest, wake_word)
    if again and again.certain:
        return again
    return Address(rest, bool(_CALLS.fullmatch(before)) or (called and first <= _MOST_WORDS_BEFORE))
