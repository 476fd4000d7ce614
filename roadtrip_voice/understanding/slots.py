"""Fills an intent's slots from the words that the classifier marked."""

import functools
import re
from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, replace
from typing import Any

from hassil import RangeSlotList

from roadtrip_voice.language import templates
from roadtrip_voice.language.grammar import Meaning
from roadtrip_voice.language.templates import WILDCARD, phrases
from roadtrip_voice.language.vocabulary import DRIVER, GROUP, ME, NUMBERS, PEOPLE, SHOTGUN, THEM
from roadtrip_voice.text.lexicon import ARTICLES
from roadtrip_voice.understanding.entities import Kind, Word, antecedent, is_a_pronoun
from roadtrip_voice.understanding.labels import Label
from roadtrip_voice.understanding.reading import Reading

_STAND_INS = {
    **dict.fromkeys(("i", "me", "my", "mine", "myself"), ME),
    **{"driver": DRIVER, "shotgun": SHOTGUN},
}
_VAGUELY = r"\b(?:some|few|several|of|more|extra|many)"  # before the name of a slot, as in "some points"
LEAVING_OUT = re.compile(r"\b(?:except(?: for)?|but(?: not)?|apart from|other than|besides|not)$")
_LONGEST_PHRASE = 5
_MARKED = 0.5
_FAINTLY_MARKED = 0.03  # enough, when the slot must be filled and nothing else could fill it
_MOST_FOR_A_STRAY = 0.45  # the mark of a number that the intent has no slot for, so that it is asked about
_FILLS_A_NEED = 0.97  # and then it counts as marked this surely


@dataclass(frozen=True)
class _Mention:
    slots: tuple[str, ...]  # that it could fill
    values: tuple[Any, ...]  # empty when it must be asked for
    mark: float
    at: int
    certainty: float = 1.0
    rival: str | None = None


def fill(label: Label, line: str, words: Sequence[Word], marks: Sequence[float]) -> Reading:
    """Its chance is that of the slots being right. It has a meaning for each of "Maya and Oliver"."""
    free_slot = next((slot for slot, lists in label.lists.items() if WILDCARD in lists), None)
    mentions = list(_mentions(label, words, marks))
    free = _free_words(label, words, marks, mentions) if free_slot else range(0)
    mentions = [each for each in mentions if each.at not in free and not _is_left_out(words, each.at)]
    mentions = [replace(each, mark=_shared_mark(each, mentions)) for each in mentions]
    needed = frozenset.intersection(*label.forms)
    found, slots, certainty = Reading(), dict[str, tuple[Any, ...]](), 1.0
    for mention in mentions:
        open_slots = [slot for slot in mention.slots if slot not in slots]
        alone = not any(other.values != mention.values and other.slots == mention.slots for other in mentions)
        is_the_only_one = len(mentions) == 1 and frozenset() not in label.forms and not free
        is_needed = bool(needed & set(open_slots)) or (is_the_only_one and bool(open_slots))
        must = alone and mention.mark > _FAINTLY_MARKED and is_needed
        is_number = words[mention.at].kind is Kind.NUMBER
        if mention.values in slots.values() and mention.values and not (is_number and open_slots):
            continue
        if mention.mark < _MARKED and not must:
            certainty *= 1 if mention.values == (1,) else 1 - mention.mark
        elif not open_slots:
            certainty *= 1 - mention.mark
        else:
            certainty *= mention.certainty * (max(mention.mark, _FILLS_A_NEED) if must else mention.mark)
            _place(mention, open_slots, label, slots, alone=sum(bool(e.slots) for e in mentions) == 1)
            if mention.rival:
                found = Reading(missing=open_slots[0], choices=(mention.values[0], mention.rival))
    if free_slot and free:
        slots[free_slot] = (line[words[free[0]].start : words[free[-1]].end],)
    unheard = [slot for slot in label.lists if not slots.get(slot) and (slot in needed or slot in slots)]
    unheard += _partners(label, slots.keys())
    missing = next(iter([*unheard, *_hinted_at(label, words, marks, slots)]), found.missing)
    if any(label.forms) and frozenset() not in label.forms and not (slots or missing):
        missing = next(iter(label.lists))
    meanings = _meanings(
        label, {slot: values for slot, values in slots.items() if values and slot != missing}
    )
    return replace(found, meanings=meanings, chance=certainty, missing=missing)


def _partners(label: Label, filled: Set[str]) -> list[str]:
    """The people without whom no sentence has these slots, as in "I've swapped with ..."."""
    forms = [form for form in label.forms if form >= filled] if filled else []
    lacking = frozenset.intersection(*forms) - filled if forms else ()
    return [slot for slot in sorted(lacking) if PEOPLE.intersection(label.lists.get(slot, ()))]


def _shared_mark(mention: _Mention, mentions: Sequence[_Mention]) -> float:
    """In "Rosa was great, give her one" the mark may fall on the name, on the pronoun, or half on each."""
    if not (mention.values and isinstance(mention.values[0], str)):
        return mention.mark
    return min(1.0, sum(each.mark for each in mentions if each.values == mention.values))


def _is_left_out(words: Sequence[Word], at: int) -> bool:
    """In "everyone but Rosa" she fills no slot. A resolver takes her out of the group."""
    after_a_group = any(GROUP in word.lists for word in words[:at])
    return (
        words[at].kind is not Kind.NUMBER
        and after_a_group
        and bool(LEAVING_OUT.search(" ".join(word.text for word in words[:at])))
    )


def after(first: Reading, second: Reading) -> Reading:
    """In the second half of a line, a pronoun is whoever the first half was about."""
    named = next((each.slots["player"] for each in first.meanings if "player" in each.slots), THEM)
    meanings = (
        replace(each, slots={slot: named if value == THEM else value for slot, value in each.slots.items()})
        for each in second.meanings
    )
    return replace(second, meanings=tuple(meanings))


def _place(
    mention: _Mention, open_slots: list[str], label: Label, slots: dict[str, tuple[Any, ...]], *, alone: bool
) -> None:
    """A list of names takes a slot each if there are enough of one sort, or nobody else to fill them."""
    alike = [slot for slot in open_slots if alone or label.lists[slot] == label.lists[open_slots[0]]]
    if 1 < len(mention.values) <= len(alike):
        slots |= {slot: (value,) for slot, value in zip(alike, mention.values, strict=False)}
    else:
        slots[open_slots[0]] = mention.values


def _meanings(label: Label, slots: Mapping[str, tuple[Any, ...]]) -> tuple[Meaning, ...]:
    """Leaves out what the plain sentence would: its defaults, and a speaker whom it takes for granted."""
    free = any(WILDCARD in label.lists[slot] for slot in slots)
    found: list[dict[str, Any]] = [dict(label.fixed)]
    for slot, values in slots.items():
        implied = values == (templates.built_in().defaults.get(label.intent, {}).get(slot),) or (
            values == (ME,) and label.lists[slot] == ["name"] and frozenset() in label.forms
        )
        if not implied:
            found = [each | {slot: value} for each in found for value in values]
    return tuple(Meaning(label.intent, dict(sorted(each.items())), free) for each in found)


def _hinted_at(
    label: Label, words: Sequence[Word], marks: Sequence[float], slots: Mapping[str, object]
) -> Iterator[str]:
    """Optional slots that the speaker meant to fill: "some points", or a name that is nobody's."""
    text = " ".join(word.text for word in words)
    yield from (slot for slot in label.lists if slot not in slots and re.search(f"{_VAGUELY} {slot}", text))
    stray = any(mark > _MARKED and word.kind is Kind.OTHER for word, mark in zip(words, marks, strict=True))
    stray |= [word.text for word in words[-2:-1]] == ["to"] and marks[-1] > _FAINTLY_MARKED
    if stray and not slots and label.lists.keys() == {"player"}:
        yield "player"


def _mentions(label: Label, words: Sequence[Word], marks: Sequence[float]) -> Iterator[_Mention]:
    def slots_for(lists: set[str] | frozenset[str]) -> tuple[str, ...]:
        return tuple(slot for slot, own in label.lists.items() if lists & set(own))

    at = 0
    while at < len(words):
        word, bare, size = words[at], words[at].text.partition("'")[0], 1
        people = slots_for({"owner"} if "'s" in word.text or bare == "my" else set()) or slots_for(PEOPLE)
        if phrase := _listed_phrase(label, words[at : at + _LONGEST_PHRASE]):
            size, slot, value = phrase
            yield _Mention((slot,), (value,), max(marks[at : at + size]), at)
        elif word.kind is Kind.NAME and people:
            yield _Mention(people, word.values, marks[at], at, word.certainty, word.rival)
        elif bare in _STAND_INS and people and marks[at] > _MARKED / 2 and not _owns_nothing(words[at:]):
            yield _Mention(people, (_STAND_INS[bare],), marks[at], at)
        elif is_a_pronoun(words, at) and people and (mark := _pronouns_mark(words, marks, at)) > _MARKED / 2:
            yield _Mention(people, antecedent(words[:at]), mark, at)
        elif word.kind is Kind.NUMBER and label.acts and label.lists and not slots_for(number_lists()):
            yield _Mention((), word.values, min(marks[at], _MOST_FOR_A_STRAY), at)
        elif word.kind is Kind.NUMBER and (slots := slots_for(number_lists())):
            is_counted = any(each.text in slots for each in words[at + 1 : at + 3])  # "two more points"
            is_meant = is_counted or not word.values  # nobody says "half" in passing
            yield _Mention(slots, word.values, max(marks[at], _FILLS_A_NEED * is_meant), at)
        else:
            for name, value in zip(word.lists, word.values, strict=False):
                if slots := slots_for({name}) or (people if name == GROUP else ()):
                    yield _Mention(slots, (value,), marks[at], at)
                    break
        at += size


def _owns_nothing(words: Sequence[Word]) -> bool:
    """In "give my a point", that is a name misheard."""
    return words[0].text == "my" and any(word.text in ARTICLES for word in words[1:2])


def _pronouns_mark(words: Sequence[Word], marks: Sequence[float], at: int) -> float:
    """A closing "to her" is who it is for, unless a name already is."""
    closes = at == len(words) - 1 and words[at - 1].text in ("to", "from", "off")
    named = any(word.kind is Kind.NAME and mark > _MARKED for word, mark in zip(words, marks, strict=True))
    return max(marks[at], 0.9 * (closes and not named))


def _listed_phrase(label: Label, words: Sequence[Word]) -> tuple[int, str, Any] | None:
    """The longest phrase from one of the templates' fixed lists, such as a bed or an asset."""
    for size in range(len(words), 0, -1):
        said = " ".join(word.text for word in words[:size])
        for slot, lists in label.lists.items():
            for name in lists:
                if said in phrases(name):
                    return size, slot, phrases(name)[said]
    return None


@functools.cache
def number_lists() -> frozenset[str]:
    fixed = templates.built_in().shared.slot_lists
    return NUMBERS | {name for name, values in fixed.items() if isinstance(values, RangeSlotList)}


def _free_words(
    label: Label, words: Sequence[Word], marks: Sequence[float], mentions: list[_Mention]
) -> range:
    """From the first marked word to the last, less any other slot that comes before them."""
    marked = [at for at, mark in enumerate(marks) if mark > _MARKED]
    used: set[tuple[str, ...]] = set()
    for mention in mentions:
        if marked and mention.at == marked[0] and mention.slots not in used and len(marked) > 1:
            used.add(mention.slots)
            size = (_listed_phrase(label, words[mention.at :][:_LONGEST_PHRASE]) or (1,))[0]
            marked = [at for at in marked if at >= mention.at + size]
    return range(marked[0], marked[-1] + 1) if marked else range(0)
