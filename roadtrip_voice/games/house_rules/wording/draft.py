"""A rule's words as its parts are read from them: figured, with a comma wherever there was a pause."""

import re
from dataclasses import dataclass

from roadtrip_voice.games.house_rules.wording.phrases import OPENERS
from roadtrip_voice.games.table.reading.phrases import Names, Phrase, figured, phrase
from roadtrip_voice.text.words import number

_PAUSE = re.compile(r"(?:[;:!?\u2013\u2014]|[,.](?!\d)|(?<!\d)[,.]| - )+")
_OPENING = re.compile(rf"^(?:(?:{OPENERS}|,) )+")
_CLOSING = re.compile(
    r"(?: (?:,|ok|okay|please|thanks|from now on|instead|(?:to|(?:which|that) (?:you|they) can)"
    r" (?:spend|use|redeem)(?: it)? later(?: on)?|you can (?:spend|use|redeem) later|for it|"
    r"(?:and )?that's (?:it|the rule)))+$"
)


@dataclass(frozen=True)
class Cast:
    """What the words of one rule may refer to."""

    names: Names
    author: str | None  # its "I"
    counter: str = ""  # that "it" or a bare number would be
    is_losing: bool = False  # that counter, as a bare number would be too
    spare_words: int = 0  # that an effect may have besides its own
    you_is_a_player: bool = False  # once the trigger has said "you". Otherwise "you say" is the Referee

    def phrase(self, words: str) -> Phrase:
        return phrase(words.replace(" ,", ""), self.names, True, self.author)


def prepared(rule: str) -> str:
    parts = (figured(part) for part in _PAUSE.split(rule))
    text = re.sub(r"\b(every|any)time\b", r"\1 time", " , ".join(filter(None, parts)))
    return _CLOSING.sub("", _OPENING.sub("", text))


def spelt_out(words: str, cast: Cast | None = None) -> str:
    """Back from figures, and with a cast, with its capitals."""
    words = re.sub(
        r"(?<!\.)\b\d{1,9}\b(?!\.\d)", lambda found: number(int(found[0])).replace("-", " "), words
    )
    for said, name in (*cast.names, ("i", "I")) if cast else ():
        words = re.sub(rf"\b{re.escape(said)}\b", name.replace("\\", r"\\"), words)
    return words.replace(" ,", ",").strip(", ")
