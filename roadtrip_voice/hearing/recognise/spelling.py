"""The ways a recogniser might write a word that it heard correctly."""

import re
import unicodedata

_NUMBERS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen twenty"
)
_SHORT_FORMS = {"okay": "ok", "ounce": "oz", "doctor": "dr", "mister": "mr"} | {
    word: str(number) for number, word in enumerate(_NUMBERS.split())
}


def spellings(word: str) -> list[str]:
    """In lower case, with no accents or punctuation."""
    letters = re.sub("[^a-z0-9]", "", unicodedata.normalize("NFKD", word.casefold()))
    return [letters, _SHORT_FORMS[word]] if word in _SHORT_FORMS else [letters]
