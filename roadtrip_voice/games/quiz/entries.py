"""A question as its file wrote it, and which of its choices the writer meant to be right."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from roadtrip_voice.games.quiz.cards import OPPOSITES, Card
from roadtrip_voice.language.rows import without_list_mark

LABEL = re.compile(r"\(?([a-hA-H])(?:\)\s*|[.:]\s+)")
_LETTERS = "abcdefgh"
_TICK = re.compile(r"^[*✓✔✅]+\s*|\s*(?:[*✓✔✅]+|[(\[](?:correct|right)(?: answer)?[)\]])$", re.IGNORECASE)
_ENCODED = re.compile(r"\S*%20\S*|[A-Za-z0-9+/]{20,}=*")  # as a URL, or in Base64
_OPPOSITE = {one: other for pair in OPPOSITES for one, other in (pair, pair[::-1])}


class Keys(Enum):
    """How a sheet says which choice is right."""

    WORDS = auto()  # it repeats the choice
    PLACES = auto()  # by its letter or number
    APART = auto()  # the right answer stands by itself, and all the others are wrong


@dataclass(frozen=True)
class Entry:
    line: int
    question: str
    choices: tuple[str, ...] = ()
    key: str | None = None
    key_is_apart: bool = False  # the headings say so
    is_in_order: bool = False  # nothing names its cells
    topic: str | None = None
    level: str = ""
    fault: str = ""


def keys_are(entries: Sequence[Entry], by_number: bool) -> Keys:
    """By the whole sheet, since one row cannot show whether "3" is an answer or the third choice.

    Programs count from nought or from one, so a number in their files is no place.
    """
    keyed = [each for each in map(_with_last_as_key, entries) if each.key and not each.key_is_apart]
    fits = {
        Keys.WORDS: sum(_by_words(each) is not None for each in keyed),
        Keys.PLACES: sum(_by_place(each, by_number) is not None for each in keyed),
    }
    best = max(fits, key=fits.__getitem__)
    is_numbered = not by_number and all(str(each.key).isdigit() for each in keyed)
    return best if 2 * fits[best] > len(keyed) else Keys.WORDS if is_numbered else Keys.APART


def as_card(entry: Entry, keys: Keys) -> Card:
    """Raises ValueError, with what to do about it."""
    if entry.fault:
        raise ValueError(entry.fault)
    question = without_list_mark(entry.question.replace("**", "").strip())
    if _ENCODED.fullmatch(question):
        raise ValueError("it is encoded. Download it again with the default encoding.")
    if entry.choices and re.fullmatch(r"[A-Za-z]*", question):  # a lone word is a cell out of its place
        raise ValueError("it has no question. Write one, or remove it.")
    if entry.is_in_order and _has_a_key(keyed := _with_last_as_key(entry), keys):
        entry = keyed
    choices = _choices(entry)
    ticked = [place for place, text in enumerate(entry.choices) if _TICK.search(text)]
    if entry.key is not None:
        right = _keyed(entry, keys)
    elif len(ticked) == 1 or (entry.is_in_order and not ticked):
        right = choices[ticked[0] if ticked else 0]
    elif choices:
        raise ValueError("nothing says which answer is right. Put * after it, or add a column headed Answer.")
    else:
        raise ValueError("it has no answers. Write: question | right answer | wrong answer | wrong answer")
    if right in choices:
        choices.remove(right)
    if not choices and right.lower() in _OPPOSITE:
        choices = [_OPPOSITE[right.lower()].capitalize()]
    return Card(question, right, tuple(choices))


def _with_last_as_key(entry: Entry) -> Entry:
    if not entry.is_in_order or len(entry.choices) < 3:
        return entry
    return replace(entry, choices=entry.choices[:-1], key=entry.choices[-1], is_in_order=False)


def _has_a_key(entry: Entry, keys: Keys) -> bool:
    """Whether a row with no headings ends in one. Among other letters or numbers, "B" or "2" is a choice."""
    if entry.key is None:
        return False
    if keys is Keys.WORDS:
        return _by_words(entry) is not None and (len(entry.choices) > 2 or _by_words(entry) == 1)
    are_alike = any(len(each) == 1 or each[:1].isdigit() or each[:1] == "-" for each in entry.choices)
    return _by_place(entry, by_number=True) is not None and (not are_alike or _is_lettered_apart(entry))


def _is_lettered_apart(entry: Entry) -> bool:
    return str(entry.key).isalpha() and not any(len(each) == 1 and each.isalpha() for each in entry.choices)


def _keyed(entry: Entry, keys: Keys) -> str:
    assert entry.key is not None
    by_words, by_place = _by_words(entry), _by_place(entry, by_number=keys is Keys.PLACES)
    if entry.key_is_apart:
        return (
            _bare(re.sub(r"^\(?[aA]\)\s*", "", entry.key)) if by_words is None else _choices(entry)[by_words]
        )
    places = [by_place, by_words] if keys is Keys.PLACES else [by_words, by_place]
    if (place := next((each for each in places if each is not None), None)) is not None:
        return _choices(entry)[place]
    are_labelled = any(LABEL.match(each) for each in entry.choices)
    if entry.choices and (
        keys is not Keys.APART or are_labelled or (len(entry.key) == 1 and entry.key.isalpha())
    ):
        raise ValueError(
            f'the answer "{entry.key}" is not one of the choices. Spell it as the choice is spelt.'
        )
    return _bare(entry.key)


def _choices(entry: Entry) -> list[str]:
    """Letters are taken off only when they run in order, so that C. S. Lewis keeps his."""
    texts = [_TICK.sub("", text) for text in entry.choices]
    labels = [re.match(rf"{LABEL.pattern}|\(?([1-9])[.)]\s+", text) for text in texts]
    run = "".join((label[1] or label[2]).lower() if label else "?" for label in labels)
    if run in _LETTERS or run in "123456789":
        is_a_run = len(run) > 1 or ")" in "".join(texts)
        texts = [
            text[label.end() :] if label and is_a_run else text
            for text, label in zip(texts, labels, strict=True)
        ]
    return [_bare(re.sub(r"^\(?[a-h]\)\s*|^[•·▪●]\s*", "", text)) for text in texts]


def _bare(text: str) -> str:
    text = text.rstrip(".,;")
    return text.capitalize() if text.lower() in _OPPOSITE and text.isupper() else text


def _by_words(entry: Entry) -> int | None:
    key, choices = _bare(entry.key or "").casefold(), [each.casefold() for each in _choices(entry)]
    ways = (key, LABEL.sub("", key, count=1)) if LABEL.match(key) else (key,)
    return next((choices.index(way) for way in ways if way in choices), None)


def _by_place(entry: Entry, by_number: bool) -> int | None:
    found = re.fullmatch(
        r"(?:(?:option|answer|choice) ?)?\(?(?:([a-h])|([1-8]))[.)]*", (entry.key or "").lower()
    )
    if not found or (found[2] and not by_number):
        return None
    place = _LETTERS.index(found[1]) if found[1] else int(found[2]) - 1
    return place if place < len(entry.choices) else None
