"""A rule's words as its parts are read from them: figured, with a comma wherever there was a pause."""

import functools
import re
from dataclasses import dataclass

from roadtrip_voice.games.house_rules.wording.phrases import OPENERS
from roadtrip_voice.games.table.reading.parts import is_usual
from roadtrip_voice.games.table.reading.phrases import Names, Phrase, figured, phrase
from roadtrip_voice.text.inflection import stem
from roadtrip_voice.text.words import number

_PAUSE = re.compile(r"(?:[;:!?\u2013\u2014]|[,.](?!\d)|(?<!\d)[,.]| - )+")
_OPENING = re.compile(rf"^(?:(?:{OPENERS}|,) )+")
_CLOSING = re.compile(
    r"(?: (?:,|ok|okay|please|thanks|from now on|instead|(?:to|(?:which|that) (?:(?:you|they) can|(?:can"
    r"|may) be))"
    r" (?:spen[dt]|used?|redeem(?:ed)?)(?: it)? later(?: on)?|you can (?:spend|use|redeem) later|for it|"
    r"(?:and )?that's (?:it|the rule)))+$"
)
_PLAINER = {
    r"(\b(?:an?|\d+) \w+) (?:gone|lost|forfeited|down the drain)\b": r"\1 off",
    r"\bmakes? it (?:up )?to(?= \d)": "reaches",
    r"^(?:hitting|reaching|getting to) (\d+ \w+) (?:is worth|(?:gets|earns)(?: you)?)": (
        r"if you reach \1 you get"
    ),
    r"^the winner is (?=whoever|the first)(.+)": r"\1 wins",
    r"\b(?:on|upon) (?:starting|beginning) (?:an?|the|each|every) (?:new )?game": "when the game starts",
    r"^(?:open|start|begin) (?:each|every) game by (say|play|roll)ing": r"when the game starts , \1",
    r"\b(every|any)time\b": r"\1 time",
    r"\bthe (?:moment|second|instant)(?: that)?(?= (?:the|a|we|you|someone|anyone|\w+ \w+s)\b)": "when",
    r"^should (?=(?:\w+ ){1,2}(?:ever|reach|hit|get)|anyone|someone)|\bin the event that": "if ",
    r"\b(?:i|we)(?: want|'d like| need) (you|everyone|the referee|us) to\b|^can (everyone|we all)\b": r"\1\2",
    r"^have (?=the referee )|\bevery so often |^i want something to happen ": "",
    r"(?<=\w) (?:start|begin)(s?) (?:every|each) game (?=with|on)": r" start\1 ",
    r"\bthe game(?:'s| is) (?:yours|theirs)": "you win",
    r"\b(?:i|we) (?:want|need|get) to hear you\b": "the referee will",
    r" to win(?: the game)?$": " and you win",
    r"(?:, )?(?:and|but) if (?:you|they|anyone|someone) do(?:es)?\b(?= , | it's| you| they| that's)": "or",
    r"\brolls? (?:an? )?((?:\d+ )?d\d+) (?:, )?and (\w+) that (?:many|much)": r"\2 \1",
    r"\bafter (?=(?:every|each) [a-z]+$)": "for ",
    r"\b(?:is|are) going to (?=cost|lose|g[ei]|be )": "will ",
    r"(?:whoever|the first (?:1|person) to) (?:spot|see|say|call|shout)s? (?:it|1|them)(?: first)?": "you",
}
_IDLE = """a an the some something we you it it's there there's be will should must have to get for of time
referee i want need us then now immediately instantly automatically just also can please"""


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
    rule = re.sub(r"(?i)\b(one|two|three|four|five|six|seven|eight|nine|ten|\d+)'s\b", r"\1 is", rule)
    rule = re.sub(r"\b(\d+)[-\u2013](?=\d)", r"\1 to ", rule)
    parts = (figured(part) for part in _PAUSE.split(rule))
    text = _OPENING.sub("", " , ".join(filter(None, parts)))
    for words, plainer in _PLAINER.items():
        text = re.sub(words, plainer, text)
    return _CLOSING.sub("", text)


def has_only(text: str, needs: tuple[str, ...], may: str = "", spare: int = 0) -> bool:
    """Whether it holds each pattern, in any order, and otherwise only the words that it `may`."""
    for need in needs:
        text, count = re.subn(rf"(?<!\S)(?:{need})(?:'s)?(?!\S)", "", text, count=1)
        if not count:
            return False
    odd = {word for word in text.split() if stem(word) not in _stems(may)}
    return len(odd) <= spare and not any(word[0] in "@~," or word.isdigit() or is_usual(word) for word in odd)


@functools.cache
def _stems(words: str) -> set[str]:
    return set(map(stem, f"{_IDLE} {words}".split()))


def spelt_out(words: str, cast: Cast | None = None) -> str:
    """Back from figures, and with a cast, with its capitals."""
    words = re.sub(
        r"(?<!\.)\b\d{1,9}\b(?!\.\d)", lambda found: number(int(found[0])).replace("-", " "), words
    )
    for said, name in (*cast.names, ("i", "I")) if cast else ():
        words = re.sub(rf"\b{re.escape(said)}\b", name.replace("\\", r"\\"), words)
    return words.replace(" ,", ",").strip(", ")
