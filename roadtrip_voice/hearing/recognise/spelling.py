"""The ways a recogniser might write a word that it heard correctly."""

import re
import unicodedata

from roadtrip_voice.text.numbers import number

_SHORT_FORMS = {"okay": "ok", "ounce": "oz", "doctor": "dr", "mister": "mr"} | {
    number(value): str(value) for value in range(21)
}


def spellings(word: str) -> list[str]:
    """In lower case, with no accents or punctuation."""
    letters = re.sub("[^a-z0-9]", "", unicodedata.normalize("NFKD", word.casefold()))
    return [letters, _SHORT_FORMS[word]] if word in _SHORT_FORMS else [letters]
