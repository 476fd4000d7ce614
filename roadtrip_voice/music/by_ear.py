"""Finding a name that the recogniser misspelt, by scoring the library's likeliest against the recording."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from roadtrip_voice.music import names
from roadtrip_voice.ports import Audio, Repertoire, Transcriber
from roadtrip_voice.text.words import plain

_MANNERS = r"(?:(?:please|can|could|would|will|you|we|i|i'd|want|like|to|let's|now|after|this|song) )*"
_REQUEST = re.compile(rf"({_MANNERS}(?:play|[pb]ut on|stick on|hear|listen to|queue))(?:s|ed|ing)? (.+)")
_MOST_SCORED = 8
# In log-probability, chosen with `benchmarks.music titles --tuning`.
_FOR_EACH_POINT = 0.2  # that a name lacks in closeness to a transcript
_BEHIND_A_TRANSCRIPT = 9.5  # which is the recogniser's own favourite, and so nearly always ahead
_BEHIND_A_COMMAND = 3.0  # that was understood already


@dataclass(frozen=True)
class Hearing:
    audio: Audio
    wake_word: str  # with which it begins, or empty
    transcripts: Sequence[str]
    command: str = ""  # the sentence of some other command that it was taken for


@dataclass(frozen=True)
class Request:
    asking: str
    name: str  # as the library spells it
    fits_closely: bool


def request_in(sentence: str) -> tuple[str, str] | None:
    """The asking, and what is asked for."""
    found = _REQUEST.fullmatch(plain(sentence))
    return (found[1], found[2]) if found else None


def meant(repertoire: Repertoire, transcriber: Transcriber, hearing: Hearing) -> Request | None:
    """None if no name fits the sound."""
    closeness: dict[tuple[str, str], float] = {}
    for asking, words in dict.fromkeys(filter(None, map(request_in, hearing.transcripts))):
        for finding in repertoire.likeliest(words):
            request = asking, finding.said
            closeness[request] = max(finding.closeness, closeness.get(request, 0))
    requests = sorted(closeness, key=lambda each: -closeness[each])[:_MOST_SCORED]
    if not requests:
        return None
    rival = names.key(hearing.command or hearing.transcripts[0])
    texts = [f"{hearing.wake_word} {text}".strip() for text in (rival, *map(" ".join, requests))]
    to_beat, *scores = transcriber.score(hearing.audio, texts)
    if set(scores) == {to_beat}:  # it cannot tell
        return None
    behind = {
        request: to_beat - score + _FOR_EACH_POINT * (100 - closeness[request])
        for request, score in zip(requests, scores, strict=True)
    }
    best = min(requests, key=behind.__getitem__)
    fits = behind[best] < (_BEHIND_A_COMMAND if hearing.command else _BEHIND_A_TRANSCRIPT)
    return Request(*best, behind[best] < _BEHIND_A_COMMAND) if fits else None
