"""Works out how a name sounds from a recording, as a respelling: Niamh is Neeve, and Kwame is Kwahmay.

One respelling serves the recogniser's grammar, the search of transcripts and the Referee's voice alike.
"""

import re
from collections.abc import Callable

import soxr

from roadtrip_voice.hearing.recognise.spelling import spellings
from roadtrip_voice.ports import RATE, Audio, Transcriber
from roadtrip_voice.text.phones import ends_in_a_vowel, phones, respelt
from roadtrip_voice.text.sounds import Transcript
from roadtrip_voice.text.words import plain

_STRETCHES = (0.85, 1.15, 1.3)  # each makes the recogniser spell a strange word a little differently
_SILENT_E_LEAD = 4.0  # in log-probability; an e that really is silent wins by far more
# Most languages that use this alphabet say every vowel, and much as Italian does.
_CONTINENTAL = (
    (r"a[iy](?![aeiou])", "eye"),
    (r"e[iy](?![aeiou])|e$", "ay"),
    (r"au", "ow"),
    (r"ou|oo|u", "oo"),
    (r"ee|i", "ee"),
    (r"a+h?", "ah"),
    (r"e", "eh"),
    (r"o", "oh"),
    (r"qu", "kw"),
    (r"th", "t"),
)
_ANY_RULE = re.compile("|".join(f"({letters})" for letters, _ in _CONTINENTAL))


def continental(name: str) -> str:
    words = (spellings(word)[0] for word in name.split())
    read = (_ANY_RULE.sub(lambda found: _CONTINENTAL[(found.lastindex or 1) - 1][1], word) for word in words)
    return " ".join(filter(None, read)).title()


def sounds(
    transcriber: Transcriber, audio: Audio, text: str, name_in: Callable[[str], str | None]
) -> list[str]:
    """Ways in which the name in a recording may have been said, likeliest first. `text` transcribes it."""
    if (first := name_in(text)) is None:
        return []
    others = (transcriber.transcribe(soxr.resample(audio, RATE, RATE * each)) for each in _STRETCHES)
    heard = [name for name in (first, *map(name_in, others)) if name and phones(name)] or [first]
    best, *rest = sorted(heard, key=lambda name: Transcript(name).distances(heard).sum())
    readings = [best, continental(best)]
    if _says_a_silent_e(transcriber, audio, text, first, best):
        readings.reverse()
    by_sound: dict[tuple[int, ...], str] = {}
    for each in filter(None, (readings[0], first, readings[1], *rest)):
        by_sound.setdefault(phones(each), each)
    return list(by_sound.values())


def _says_a_silent_e(transcriber: Transcriber, audio: Audio, text: str, first: str, name: str) -> bool:
    """The recogniser knows how to spell Kwame, which English would rhyme with "came".

    So it chooses between two spellings that are equally strange to it, and has only the sound to go by.
    """
    if not name.endswith("e") or ends_in_a_vowel(name):
        return False
    before = text.lower().partition(first.lower())[0]
    english, other = transcriber.score(audio, [plain(before + read(name)) for read in (respelt, continental)])
    return other != english and other > english - _SILENT_E_LEAD  # equal when it cannot tell
