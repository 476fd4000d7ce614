"""How words sound, from espeak-ng, and how easily one sound is mistaken for another."""

# ruff: noqa: RUF001 (phonetic symbols)

import ctypes
import ctypes.util
import functools
import math
import re
import threading

Phones = tuple[int, ...]

# A vowel's height and backness; a consonant's manner, place and voicing.
_VOWELS = {
    "i": (0, 0), "ɪ": (0.6, 0.3), "e": (1.2, 0), "ɛ": (2, 0.2), "æ": (2.7, 0.3), "a": (3, 1), "ɑ": (3, 1.8),
    "ʌ": (2.2, 1.3), "ə": (1.5, 1), "ɔ": (2.2, 2), "o": (1.3, 2), "ʊ": (0.6, 1.7), "u": (0, 2),
}  # fmt: skip
_CONSONANTS = {
    "p": (0, 0, 0), "b": (0, 0, 1), "t": (0, 1, 0), "d": (0, 1, 1), "k": (0, 3, 0), "ɡ": (0, 3, 1),
    "f": (1, 0, 0), "v": (1, 0, 1), "θ": (1, 0.5, 0), "ð": (1, 0.5, 1), "s": (1, 1, 0), "z": (1, 1, 1),
    "ʃ": (1, 2, 0), "ʒ": (1, 2, 1), "h": (1, 3, 0), "m": (2, 0, 1), "n": (2, 1, 1), "ŋ": (2, 3, 1),
    "w": (3, 0, 1), "l": (3, 1, 1), "ɹ": (3, 1.5, 1), "j": (3, 2, 1),
}  # fmt: skip
_SYMBOLS = [*_VOWELS, *_CONSONANTS]
_PLAINER = str.maketrans({
    "ɚ": "əɹ", "ɜ": "əɹ", "ɐ": "ə", "ᵻ": "ɪ", "ɾ": "t", "ʔ": "t",
    "r": "ɹ", "x": "k", "g": "ɡ", "c": "k", "y": "i",
})  # fmt: skip
_RESPELT = {
    "eɪ": "ay", "aɪ": "y", "oʊ": "oh", "aʊ": "ow", "ɔɪ": "oy", "tʃ": "ch", "dʒ": "j", "i": "ee", "ɪ": "i",
    "ɛ": "e", "æ": "a", "ɑ": "ah", "ʌ": "u", "ə": "uh", "ɔ": "aw", "ʊ": "oo", "u": "oo", "ɡ": "g", "θ": "th",
    "ð": "th", "ʃ": "sh", "ʒ": "zh", "ŋ": "ng", "ɹ": "r", "j": "y",
}  # fmt: skip
_UTF8, _IPA = 1, 2
_LOCK = threading.Lock()  # espeak-ng keeps its state in globals


def _confusion(one: str, other: str) -> float:
    if one == other:
        return 0.0
    if one in _VOWELS and other in _VOWELS:
        return min(0.9, 0.2 + 0.25 * math.dist(_VOWELS[one], _VOWELS[other]))
    if one in _CONSONANTS and other in _CONSONANTS:
        manner, place, voicing = (
            abs(a - b) for a, b in zip(_CONSONANTS[one], _CONSONANTS[other], strict=True)
        )
        return float(0.25 + 0.35 * min(manner, 1) + 0.2 * min(place, 1.5) + 0.15 * voicing)
    return 1.3


SWAP_COSTS = [[_confusion(a, b) for b in _SYMBOLS] for a in _SYMBOLS]
GAP_COST = 0.7


@functools.cache
def _espeak() -> ctypes.CDLL | None:
    """Started without its audio output, which would open the sound server."""
    try:
        library = ctypes.CDLL("libespeak-ng.so.1")
    except OSError:
        if not (name := ctypes.util.find_library("espeak-ng")):
            return None
        library = ctypes.CDLL(name)
    library.espeak_ng_InitializePath(None)
    if library.espeak_ng_Initialize(None) or library.espeak_ng_SetVoiceByName(b"en-us"):
        return None
    library.espeak_TextToPhonemes.restype = ctypes.c_char_p
    return library


@functools.lru_cache(maxsize=8192)
def _word(word: str) -> Phones:
    sounds = word  # without espeak-ng, letters stand in for sounds
    with _LOCK:
        if library := _espeak():
            text = ctypes.c_char_p(word.encode())
            sounds = (library.espeak_TextToPhonemes(ctypes.byref(text), _UTF8, _IPA) or b"").decode()
    sounds = re.sub(r"\(.*?\)", "", sounds)  # its notes of a change of language
    return tuple(_SYMBOLS.index(sound) for sound in sounds.translate(_PLAINER) if sound in _SYMBOLS)


def phones(text: str) -> Phones:
    return tuple(phone for word in re.findall(r"[\w']{1,40}", text.lower()) for phone in _word(word))


def is_vowel(phone: int) -> bool:
    return _SYMBOLS[phone] in _VOWELS


def segments(text: str) -> list[Phones]:
    """Its phones as an ear parts them, with the two halves of "ay" or "ch" as one."""
    symbols = "".join(_SYMBOLS[phone] for phone in phones(text))
    return [tuple(map(_SYMBOLS.index, each)) for each in re.findall("[eaɔ]ɪ|[oa]ʊ|tʃ|dʒ|.", symbols)]


def ends_in_a_vowel(text: str) -> bool:
    return any(map(is_vowel, phones(text)[-1:]))


def respelt(text: str) -> str:
    """As English would read it, sound by sound: "jayk" for Jake."""
    words = ("".join(_SYMBOLS[phone] for phone in phones(word)) for word in text.split())
    return re.sub("|".join(_RESPELT), lambda sound: _RESPELT[sound[0]], " ".join(words))
