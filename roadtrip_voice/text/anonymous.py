"""Taking a forgotten player's names out of words that others have said."""

import re
from collections.abc import Sequence

from roadtrip_voice.text.lexicon import COMMON, GRAMMATICAL

ANON = "Anon"  # reads as a name that is nobody's, whereas a house rule would take "someone" for anyone


def without_names(text: str, names: Sequence[str]) -> str:
    """Only where they have a capital, so that forgetting a Bear spares the bear in a story."""
    longest_first = sorted(names, key=len, reverse=True)
    written = "|".join(re.escape(name[:1].upper() + name[1:]) for name in longest_first)
    return re.sub(rf"(?<!\w)(?:{written})(?!\w)", ANON, text) if names else text


def without_spoken_names(text: str, names: Sequence[str]) -> str:
    """A transcript may have no capitals. Then a name still goes, unless it is plainly an ordinary word."""
    text = without_names(text, names)
    for name in names:
        if name.lower() not in COMMON | GRAMMATICAL:
            unlike_a_noun = r"(?<!\ba )(?<!\ban )(?<!\bthe )"
            text = re.sub(rf"{unlike_a_noun}(?<!\w){re.escape(name)}(?!\w)", ANON, text, flags=re.IGNORECASE)
    return text
