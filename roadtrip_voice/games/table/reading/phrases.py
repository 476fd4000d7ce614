"""A line as the table's patterns see it: plain words, numbers in figures, and @0 or @1 for a name."""

import functools
import re
from dataclasses import dataclass
from typing import Any, TypeAlias

from roadtrip_voice.games.core import groups
from roadtrip_voice.games.table import holders
from roadtrip_voice.language.vocabulary import DRIVER, ME, SHOTGUN, THEM, Vocabulary, ways_to_write
from roadtrip_voice.text.lexicon import HESITATION
from roadtrip_voice.text.numbers import in_figures
from roadtrip_voice.text.words import plain

Names: TypeAlias = tuple[tuple[str, str], ...]  # the plain words that call a player, and their name
Slots: TypeAlias = dict[str, Any]

_BEFORE = (
    (re.compile(r"(?<=\d)(?=d\d)|(?<=\bd)-?(?=\d)|(?<=\dd)(?=\d)", re.IGNORECASE), " "),  # "2d6", "D-20"
    (re.compile(r"\b([dD] ?\d+)'?s\b"), r"\1"),
    (re.compile(r"\b(d|dee)[ -](four|six|eight|ten|twelve|twent)(?:ie|e|y')?'?s\b", re.IGNORECASE), r"d \2"),
    (re.compile(r"\btwent\b"), "twenty"),
    (re.compile(r"(?<=\d)-(?=\d)"), " minus "),
    (re.compile(r"\+"), " plus "),
    (re.compile(r"\b(no|any|every|some) one\b", re.IGNORECASE), r"\1one"),
)
_BEFORE_A_NUMBER = (
    r"(^(?=\w+ d\d)|\b(?:roll (?=\w+ d\d)|(?:(?:lose|gain|spend)s?|starts? with|(?:up|down) by) ))"
)
_AFTER_A_NUMBER = r"(?=$| (?!(?:the|an?|it|that|me|you|much|many|\w+ing|\d+)\b))"
_AFTER = (
    (
        re.compile(
            r"\b(?:an? )?(?:bonus|modifier) of (?:plus )?(\d+)|\ban? (?:plus )?(\d+) (?:bonus|modifier)"
        ),
        r"plus \1\2",
    ),
    (re.compile(rf"(?<!say )(?<!says )(?<!said )(?<!saying )(?<!word )\b{HESITATION}\b ?"), ""),
    (re.compile(r"\bdee\b"), "d"),
    (re.compile(r"\bd (\d+)"), r"d\1"),
    (re.compile(rf"{_BEFORE_A_NUMBER}too?{_AFTER_A_NUMBER}"), r"\g<1>2"),  # as a recogniser may write them
    (re.compile(rf"{_BEFORE_A_NUMBER}fore?{_AFTER_A_NUMBER}"), r"\g<1>4"),
    (re.compile(r"\b(every|any|some)body\b"), r"\1one"),
    (re.compile(r"\b(i|we|you|they)'ve\b"), r"\1 have"),
    (re.compile(r"\b(i|we|you|they|it|that|he|she)'ll\b"), r"\1 will"),
    (re.compile(r"\b(we|you|they)'re\b"), r"\1 are"),
    (re.compile(r"\bi'm\b"), "i am"),
    (re.compile(r"'s got\b"), " has got"),
    (re.compile(r"\b(ha(?:ve|s)) (all|each) got\b"), r"\2 \1 got"),
    (re.compile(r"\b(s?he)'s\b"), r"\1 is"),
)
_LEAD_IN = re.compile(
    r"^(?:(?:ok|okay|so|well|right|alright|oh|ooh|and|also|now|then|hey|yeah|please|just|actually|quick"
    r"|go on|come on|(?:can|could|would|will) you|(?:can|could|shall) we|let's(?: say)?(?! all| each)|i"
    r" (?:want|need) you to"
    r"|go ahead and) )+"
)
_LEAD_OUT = re.compile(r"(?: (?:please|thanks|thank you|for us|then|ok|okay|now|too|as well|again))+$")
_ONE = {ME: "i|me|my|myself", DRIVER: "(?:the )?driver(?:'s)?", SHOTGUN: "(?:the )?shotgun(?:'s)?"}
_ALL_BUT = "everyone but"
_GROUPS = {
    _ALL_BUT: r"everyone (?:except(?: for)?|but|apart from) @\d+",
    groups.OTHERS: r"everyone else(?:'s)?|(?:all )?the others|the other players|the rest of us",
    groups.EVERYONE: r"everyone(?:'s)?|(?:we|you|us|let's) (?:all|each|both)|we (?:are"
    r"|will) (?:all|each)|"
    r"(?:all|each|both) of (?:us|you)"
    r"|(?:every|each) (?:player|person|character)(?:'s)?|(?:all )?(?:the )?players",
    groups.CHILDREN: r"(?:all )?(?:the )?(?:kids|children)",
    groups.GROWN_UPS: r"(?:all )?(?:the )?(?:grown ?ups|adults|parents)",
    groups.BACK: r"(?:all )?(?:the )?passengers|the back seat",
    holders.GM: r"the (?:g ?m|game master|story ?teller|die rector)(?:'s)?",
    holders.WE: r"we|us|our|the (?:whole )?(?:party|team|car|group|crew|ship)(?:'s)?",
}
# Whoever set a house rule off. Said alone, these are for the conversation to resolve.
DOER = r"you|your|they|them|their|he|she|him|his|her|that (?:person|player)(?:'s)?"
_PERSON = rf"@\d+(?:'s)?|{'|'.join(_ONE.values())}"
WHO = (
    rf"(?:{'|'.join(_GROUPS.values())}|(?:{_PERSON})(?:(?: and)? (?:@\d+(?:'s)?|(?<=and )(?:i|me)))*"
    rf"(?: both| each)?|{DOER})"
)


def names_of(vocabulary: Vocabulary) -> Names:
    return tuple((said, name) for each, name in vocabulary.called.items() for said in ways_to_write(each))


def figured(line: str) -> str:
    for pattern, replacement in _BEFORE:
        line = pattern.sub(replacement, line)
    text = plain(re.sub(r"(?<![\w-])-(?=\d)", "minus ", in_figures(line)))
    for pattern, replacement in _AFTER:
        text = pattern.sub(replacement, text)
    return text.strip()


@dataclass(frozen=True)
class Phrase:
    text: str
    names: tuple[str, ...]  # for @0, @1 and so on
    in_rule: bool = False  # "you" is whoever sets it off, which the slots give as the speaker
    author: str | None = None  # of the rule, who is its "I"

    def whom(self, words: str | None) -> list[Slots] | None:
        """The slots for each player or group in words that match WHO. None if they stand for nobody."""
        if not words:
            return [{}]
        if group := next((group for group, said in _GROUPS.items() if re.fullmatch(said, words)), None):
            left_out = [self.spelt(words.split()[-1])]
            return [{"group": groups.without(groups.EVERYONE, left_out) if group == _ALL_BUT else group}]
        if re.fullmatch(DOER, words):
            return [{"player": ME}] if self.in_rule else None if "you" in words else [{"player": THEM}]
        players = [self._player(each) for each in re.findall(rf"(?:{_PERSON})\b", words)]
        return None if None in players else [{"player": player} for player in dict.fromkeys(players)]

    def _player(self, words: str) -> str | None:
        if words.startswith("@"):
            return self.names[int(words[1:].removesuffix("'s"))]
        player = next(player for player, said in _ONE.items() if re.fullmatch(said, words))
        return self.author if player == ME and self.in_rule else player

    def spelt(self, words: str) -> str:
        """With the names put back."""
        return re.sub(r"@(\d+)", lambda mark: self.names[int(mark[1])], words)


@functools.lru_cache(maxsize=256)
def phrase(line: str, names: Names, in_rule: bool = False, author: str | None = None) -> Phrase:
    """Without the politeness around it."""
    text, found = figured(line), list[str]()
    for said, name in sorted(names, key=lambda each: -len(each[0])):
        text, count = re.subn(rf"(?<![\w@']){re.escape(said)}(?='s\b|\s|$)", f"@{len(found)}", text)
        found += [name] * bool(count)
    return Phrase(_LEAD_OUT.sub("", _LEAD_IN.sub("", text)), tuple(found), in_rule, author)
