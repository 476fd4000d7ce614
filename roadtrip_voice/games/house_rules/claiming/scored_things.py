"""Finds what the house rules score among a line's words, whatever its number, tense or owner."""

import functools
import itertools
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence

from roadtrip_voice.games.house_rules.wording.clauses import Scoring
from roadtrip_voice.text import inflection
from roadtrip_voice.text.inflection import same_thing
from roadtrip_voice.text.lexicon import word_list
from roadtrip_voice.text.words import plain
from roadtrip_voice.understanding.entities import Kind, Word

_ANY_WORD = ""
_DETERMINERS = {"a", "an", "the", "your", "my", "his", "her", "their", "our", "some", "another"}
_EMPHASIS = {"really", "very", "so", "good", "big", "funny", "terrible"}
_SOMEBODY = re.compile(
    r"someone|somebody|anyone|anybody|people|others|everyone|everybody|person|player|brother|sister|siblings?"
    r"|me|us|him|them|@.+"
)
_DENIAL = re.compile(r"(?:didn't|did not|never|forgot to|wasn't|isn't|not|hasn't) ")
_WHERE_OR_WHEN = re.compile(r" (?:in|on|at|during|before|after|while|when|with|to) .+")
_BAD_WORDS = [
    f"{verb} a {kind} word" for verb in ("saying", "using") for kind in ("bad", "rude", "swear", "naughty")
]
_SAME_DEED = (("swearing", *_BAD_WORDS), ("farting", "trumping", "tooting", "passing gas", "breaking wind"))
_SAME_WORD = [
    *(group.split("/") for group in word_list("kindred")),
    ["said", "asked"],
    ["i'm", "he's", "she's"],
]


class Index:
    """The scorings by the stems that they could begin with, so that a long rulebook is no slower."""

    def __init__(self, scorings: Iterable[Scoring]) -> None:
        self._by_stem: dict[str, dict[Scoring, int]] = defaultdict(dict)
        for place, scoring in enumerate(scorings):
            for (first, *_), _, _ in _phrases(scoring):
                forms = (form for word in _kin(first) for form in inflection.one_or_many(word))
                begins_any_way = first == "not" or _SOMEBODY.fullmatch(first)
                for key in {_ANY_WORD} if begins_any_way else {key for form in forms for key in _stems(form)}:
                    self._by_stem[key][scoring] = place

    def __bool__(self) -> bool:
        return bool(self._by_stem)

    def beginning_with(self, text: str) -> list[Scoring]:
        """The oldest first."""
        keys = (_ANY_WORD, *_stems(text.removeprefix("@")))
        found = {scoring: place for key in keys for scoring, place in self._by_stem.get(key, {}).items()}
        return sorted(found, key=found.__getitem__)


@functools.lru_cache(maxsize=4096)
def _stems(word: str) -> frozenset[str]:
    return frozenset({inflection.stem(word), inflection.stem(word.replace("'", ""))})


def starting(words: Sequence[Word], index: Index) -> tuple[int, Scoring, bool] | None:
    """The longest that these words begin with: its length, its rule, and whether it was said as a deed."""
    texts = [_text(word) for word in words]
    found: dict[tuple[int, bool], dict[str, Scoring]] = {}
    for scoring in index.beginning_with(texts[0]):
        for (phrase, own, verb), loosely in itertools.product(_phrases(scoring), (False, True)):
            if size := _length(texts, phrase, verb, loosely):
                found.setdefault((size, own and not loosely), {})[scoring.thing] = scoring
    if not found:
        return None
    size, exact = max(found)
    *rivals, scoring = found[size, exact].values()
    inflected = scoring.points < 0 and (inflection.is_past(texts[0]) or inflection.is_gerund(texts[0]))
    as_deed = scoring.is_deed or (inflected and texts[0] != scoring.thing.split()[0])
    return None if rivals and not exact else (size, scoring, as_deed)


def _text(word: Word) -> str:
    """A name keeps its letters, since a thing may be a Dad joke."""
    if word.kind is not Kind.NAME:
        return word.text
    return f"@{plain(str(word.values[0]))}" + "'s" * word.text.endswith("'s")


@functools.lru_cache(maxsize=2048)
def _phrases(scoring: Scoring) -> list[tuple[list[str], bool, bool]]:
    """Its words; whether they are the rule's own; and whether the first may be a verb."""
    thing = scoring.thing
    others = [each for same in _SAME_DEED for each in same if any(_is(thing, one) for one in same)]
    if scoring.is_deed and not thing.startswith(("saying", "asking")):
        others.append(_WHERE_OR_WHEN.sub("", thing))
    elif not scoring.is_deed and " " in thing:
        others.append(thing.replace(" ", ""))
    verb = scoring.is_deed or (scoring.points < 0 and " " not in thing)  # "a burp" is also "burped"
    return [(_bare(each.split()), each == thing, verb) for each in dict.fromkeys([thing, *others])]


def _is(thing: str, deed: str) -> bool:
    one, other = _bare(thing.split()), _bare(deed.split())
    return len(one) == len(other) == _length(one, other, verb=True, loosely=False)


def _bare(words: list[str]) -> list[str]:
    return words[:1] + [word for word in words[1:] if word not in _DETERMINERS]


def _length(texts: list[str], phrase: list[str], verb: bool, loosely: bool) -> int:
    """How many of the words say the phrase, or 0."""
    at = 0
    if verb and phrase[0] == "not":
        if not (denial := _DENIAL.match(" ".join(texts[:3]))):
            return 0
        at, phrase = len(denial[0].split()), phrase[1:]
        if phrase[0] == "being" and texts[at : at + 1] != ["being"]:
            phrase, verb = phrase[1:], False
    for place, wanted in enumerate(phrase):
        while place and at < len(texts) and _is_padding(texts, at, wanted):
            at += 1
        if at == len(texts) or not _alike(texts[at], wanted, verb and place == 0, loosely):
            return 0
        at += 1
    return at


def _is_padding(texts: list[str], at: int, wanted: str) -> bool:
    if texts[at] == "her" and _SOMEBODY.fullmatch(wanted):
        return bool(_SOMEBODY.fullmatch("".join(texts[at + 1 : at + 2])))  # "hit her", or "hit her brother"
    owner = texts[at].startswith("@") and texts[at].endswith("'s") and texts[at][1:] != wanted
    return (
        owner
        or (texts[at] in _EMPHASIS and texts[at] != wanted)
        or texts[at] in _DETERMINERS
        or texts[at - 1 : at + 1] == ["the", "word"] != ["the", wanted]
    )


@functools.lru_cache(maxsize=8192)
def _alike(said: str, wanted: str, verb: bool, loosely: bool) -> bool:
    def same(one: str, other: str) -> bool:
        if verb:
            return inflection.stem(one) == inflection.stem(other)
        return one.replace("'", "") == other.replace("'", "") or (
            one[0] == other[0] and same_thing(one, other)
        )

    if same(said.removeprefix("@"), wanted) or not loosely:
        return same(said.removeprefix("@"), wanted)
    if _SOMEBODY.fullmatch(wanted) and (said == "her" or _SOMEBODY.fullmatch(said)):
        return True
    return any(same(said, word) for word in _kin(wanted))


@functools.lru_cache(maxsize=1024)
def _kin(word: str) -> list[str]:
    return [word, *next((words for words in _SAME_WORD if any(_stems(word) & _stems(w) for w in words)), ())]
