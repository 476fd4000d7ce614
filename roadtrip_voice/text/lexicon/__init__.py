"""The one lexicon: lists of plain words by the part that they play in talk."""

import re
from pathlib import Path


def word_list(name: str) -> frozenset[str]:
    lines = Path(__file__).with_name(f"{name}.txt").read_text(encoding="utf-8").splitlines()
    return frozenset(word for line in lines if not line.startswith("#") for word in line.split())


GRAMMATICAL, COMMON = word_list("grammatical"), word_list("common")
ARTICLES = ("a", "an", "the")
PRONOUNS = frozenset({"he", "she", "they", "him", "her", "them", "his", "their"})

# Patterns, each of one word or phrase. Each takes in the one before it.
HESITATION = r"(?:u+[mh]+s?|e+r+m*|h+m+|mm+|ahm)"
FILLER = rf"(?:{HESITATION}|o+h|ah|ok|okay|well|so|right|alright|all right|now|and)"
MUSING = rf"(?:{FILLER}|then|first|maybe|i think|i guess|i know)"  # before an answer
CALL = (  # before the wake word
    rf"(?:{FILLER}|hey|hi|hello|oi|oy|yo|please|but|no|yes|yeah|wait|hang on|sorry|excuse me|listen|look"
    r"|quick|come on|actually|also|dear|mr|mister|mrs|miss)"
)


def is_hesitation(word: str) -> bool:
    return bool(re.fullmatch(HESITATION, word))
