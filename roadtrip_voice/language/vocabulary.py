"""The words that change with the car: names, moods, the games' own terms and rule numbers."""

import functools
import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from hassil import TextSlotList

from roadtrip_voice.language import templates
from roadtrip_voice.language.options import Options
from roadtrip_voice.text.words import number, plain

ME, DRIVER, SHOTGUN = "me", "the driver", "the shotgun"
THEM = "them"  # a pronoun, until a resolver has placed it
GROUP = "group"  # the list of words, such as "the kids", that may stand wherever a name can
PEOPLE = frozenset({"name", "player", "subject", "owner", "player_is"})  # the lists of players
NUMBERS = frozenset({"points", "count", "rule_number"})
_RARE = "rare"  # in noise, a recogniser would rather hear "me" than a name
_SEATS = (("the driver", DRIVER), ("driver", DRIVER), ("shotgun", SHOTGUN), ("the shotgun", SHOTGUN))


@dataclass(frozen=True)
class Vocabulary:
    names: tuple[str, ...] = ()
    moods: tuple[tuple[str, str], ...] = ()  # a speakable word, and the mood it means
    terms: tuple[tuple[str, str, Any], ...] = ()  # a list's name, plain words, and the value they stand for
    last_rule: int = 0  # the highest number a house rule has had
    game: str | None = None
    options: tuple[tuple[str, int], ...] = ()  # words for one of the open question's options, and its place
    nicknames: tuple[tuple[str, str], ...] = ()  # each with the name that it stands for

    def for_answers(self, options: Options | None) -> "Vocabulary":
        """Less what no answer depends on, so that their grammar is seldom compiled again."""
        said = options.names() if options else ()
        return Vocabulary(self.names, self.moods, self.terms, options=said, nicknames=self.nicknames)

    @property
    def called(self) -> dict[str, str]:
        """Every name and nickname, and the name that it stands for."""
        return {name: name for name in self.names} | dict(self.nicknames)

    def lists(self) -> dict[str, TextSlotList]:
        named = [(said, name) for called, name in self.called.items() for said in ways_to_write(called)]
        named += _SEATS
        groups = [(said, value, _RARE) for said, value in templates.phrases(GROUP).items()]
        possessive = [(f"{said}'s", name) for said, name in named]
        lists: dict[str, Iterable[Any]] = {
            **{name: [t[1:] for t in self.terms if t[0] == name] for name in templates.built_in().terms},
            "name": [*named, *groups],
            "player": [*named, *groups, ("me", ME, _RARE), ("myself", ME, _RARE)],
            "subject": [*named, *groups, ("i", ME)],
            "owner": [("my", ME), *possessive, *(pair for pair in named if pair[0].endswith("s"))],
            "player_is": [
                *((f"{said} is", name) for said, name in named),
                *possessive,
                ("i'm", ME),
                ("i am", ME),
            ],
            "mood": [(plain(word), mood) for word, mood in self.moods],
            "option": self.options,
            "points": _numbers(range(2, 11)),
            "count": _numbers(range(1, 13)),
            "rule_number": _numbers(range(1, self.last_rule + 21)),
        }
        return {name: _slot_list(name, tuple(entries)) for name, entries in lists.items()}


@functools.lru_cache(maxsize=256)
def _slot_list(name: str, entries: tuple[Any, ...]) -> TextSlotList:
    """An entry is words, their value, and any marks. Most lists outlast many a change to the car."""
    values: list[Any] = [
        (said, value, {}, dict.fromkeys(marks, True)) for said, value, *marks in entries if said
    ]
    return TextSlotList.from_tuples(values, allow_template=False, name=name)


def ways_to_write(name: str) -> list[str]:
    """Er-Ling is also Erling, and J.J. is also JJ."""
    joined = plain(re.sub(r"(?<=\w)[-.]+(?=\w)", "", name))
    return list(dict.fromkeys([plain(name), joined]))


@functools.lru_cache(maxsize=16)
def _numbers(values: range) -> list[tuple[str, int]]:
    return [(said, value) for value in values for said in (plain(number(value)), str(value))]
