"""Finding a name that the recogniser misspelt, by scoring the library's likeliest against the recording."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from roadtrip_voice.music import names
from roadtrip_voice.ports import Audio, Repertoire, Transcriber
from roadtrip_voice.text.phones import phones
from roadtrip_voice.text.sounds import Transcript
from roadtrip_voice.text.words import plain

_MANNERS = r"(?:(?:please|can|could|would|will|you|we|i|i'd|want|like|to|let's|now|after|this|song) )*"
_REQUEST = re.compile(rf"({_MANNERS}(?:play|[pb]ut on|stick on|hear|listen to|queue))(?:s|ed|ing)? (.+)")
_RUN_TOGETHER = re.compile(r"^[pc]lay(?!ing|ers?\b|list|ful)(?=[a-z]{3})")
_ASKINGS = ("play", "put on", "can we hear", "can we have", "can you play")
_LIKE_AN_ASKING = 0.36  # the cost of its slips, for each sound
_MOST_SCORED = 6
# A name's log-odds against a song that the car lacks: a logistic fit to the tuning rows of songs.tsv, spoken.
_A_PERFECT_FIT = 5.3
_FOR_ITS_SCORE = 0.25  # for each unit of log-probability by which it trails the transcript
_FOR_ITS_SOUNDS = 11.4  # for the cost of the slips between the two, as a share of its sounds
_MOST_AHEAD = 5.0  # a name that leads by more shows only that the transcript is poor
_BEHIND_A_COMMAND = 3.0  # the most by which it may trail a command that was understood already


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
    chance: float


def request_in(sentence: str) -> tuple[str, str] | None:
    """The asking, and what is asked for. Noise makes "but I'm" of "put on", so the asking may go by sound."""
    said = _RUN_TOGETHER.sub("play ", plain(sentence))
    if found := _REQUEST.fullmatch(said):
        return found[1], found[2]
    words = said.split()
    partings = [
        (Transcript(" ".join(words[:size])).distance(asking.split()) / len(phones(asking)), asking, size)
        for asking in _ASKINGS
        if len(words) > (size := len(asking.split()))
    ]
    unlikeness, asking, size = min(partings, default=(1.0, "", 0))
    return (asking, " ".join(words[size:])) if unlikeness < _LIKE_AN_ASKING else None


def meant(repertoire: Repertoire, transcriber: Transcriber, hearing: Hearing) -> Request | None:
    """The likeliest, however unlikely. None if no name is near, or the recogniser cannot tell."""
    heard = [request for request in map(request_in, hearing.transcripts) if request]
    found = {each.said: (asking, each) for asking, words in heard for each in repertoire.likeliest(words)}
    if not found:
        return None
    distances = [Transcript(words).distances([*found]) for _, words in heard]
    slips = {said: (min(own) + fmean(own)) / 2 for said, *own in zip(found, *distances, strict=True)}
    nearest = sorted(found, key=slips.__getitem__)[:_MOST_SCORED]
    rival = names.key(hearing.command or hearing.transcripts[0])
    texts = (rival, *(f"{found[said][0]} {said}" for said in nearest))
    to_beat, *scores = transcriber.score(
        hearing.audio, [f"{hearing.wake_word} {text}".strip() for text in texts]
    )
    if set(scores) == {to_beat}:
        return None
    odds = {}
    for said, score in zip(nearest, scores, strict=True):
        selection, behind = found[said][1].selection, max(to_beat - score, -_MOST_AHEAD)
        sounds = len(phones(f"{selection.name} {selection.artist}")) or 1
        if not hearing.command or behind < _BEHIND_A_COMMAND:
            odds[said] = math.exp(
                _A_PERFECT_FIT - _FOR_ITS_SCORE * behind - _FOR_ITS_SOUNDS * slips[said] / sounds
            )
    best = max(odds, key=odds.__getitem__, default=None)
    return Request(found[best][0], best, odds[best] / (1 + sum(odds.values()))) if best else None
