"""Whom a line points at with "her" or "them", and the words for groups of players."""

import re
from collections.abc import Iterator
from dataclasses import replace

from roadtrip_voice.games.core import groups
from roadtrip_voice.games.core.reading import resolver, terms
from roadtrip_voice.games.core.step import Step
from roadtrip_voice.language.grammar import Meaning
from roadtrip_voice.language.vocabulary import DRIVER, GROUP, ME, SHOTGUN, THEM
from roadtrip_voice.text.words import plain
from roadtrip_voice.understanding.entities import Kind
from roadtrip_voice.understanding.reading import Line, Reading
from roadtrip_voice.understanding.slots import LEAVING_OUT

_GROUPS = {
    groups.EVERYONE: "everyone|everybody|all of us|us all|all round|all around|the whole car|the whole party",
    groups.OTHERS: "everyone else|everybody else|the others|the rest of us",
    groups.CHILDREN: "the kids|the children|both kids|all the kids|both the kids|the little ones",
    groups.GROWN_UPS: "the grown ups|the adults|the parents",
    groups.BACK: "the passengers|the back seat|everyone in the back",
    groups.FRONT: "the front seats|everyone in the front",
}
_WHOEVER = r"(?:who(?:ever)?(?:'s| is| has)|the (?:one|person)(?: who's| who is)?)"
_THOSE = r"(?:the two|those two|the ones|those|both|everybody|everyone|you two|you lot|the people|the pair)"
_EACH = r"(?:both|all|each|every)(?: of)?(?: the)?"
_DESCRIPTIONS = {
    DRIVER: rf"{_WHOEVER} (?:driving|(?:at|behind) the wheel)",
    SHOTGUN: rf"{_WHOEVER} (?:riding shotgun|in the passenger seat)",
    groups.BACK: rf"{_THOSE} in (?:the )?back|{_EACH} passengers?|the back row",
    groups.FRONT: rf"{_THOSE} (?:in (?:the )?|up )front|the front row",
    groups.CHILDREN: rf"(?:{_EACH}|my|our) (?:kids?|child(?:ren)?)",
    groups.EVERYONE: rf"{_EACH} players?|(?:each|every one) of us|the lot of us",
    THEM: r"him|her|them",
}
_SEVERAL = {"they", "them", "their", "both"}
_SHE, _HE = {"she", "her"}, {"he", "him", "his"}


@terms(GROUP)
def group_words(step: Step) -> Iterator[tuple[str, str]]:
    for group, phrases in _GROUPS.items():
        yield from ((phrase, group) for phrase in phrases.split("|"))


@resolver
def point(step: Step, reading: Reading) -> Reading:
    """A pronoun means the last person mentioned to the Referee. If that is unclear, the name is asked for."""
    if reading.missing == "player" and not reading.choices and (whom := _described(reading.line)):
        filled = tuple(replace(each, slots={**each.slots, "player": whom}) for each in reading.meanings)
        reading = replace(reading, meanings=filled, missing="")
    meanings: list[Meaning] = []
    for meaning in reading.meanings:
        slot = next((slot for slot in ("player", "other", "host") if meaning.slots.get(slot) == THEM), None)
        if slot is None:
            meanings.append(_less_exceptions(meaning, reading.line))
            continue
        words = {word.text.partition("'")[0] for word in reading.line.words}
        people = [name for name in step.mentioned if _fits(step, name, words)]
        if len(people) != 1 and not (people and words & _SEVERAL):
            return replace(reading, choices=tuple(people))  # the parser asks for a pronoun that is left
        meanings += [replace(meaning, slots={**meaning.slots, slot: name}) for name in people]
    return replace(reading, meanings=tuple(meanings))


def _described(line: Line) -> str | None:
    """Whom a line points at when it names nobody, in words too rare for a place in the grammar."""
    if any(word.kind is Kind.NAME for word in line.words):
        return None
    text = plain(line.text)
    found = [whom for whom, words in _DESCRIPTIONS.items() if re.search(rf"\b(?:{words})\b", text)]
    return found[0] if len(found) == 1 else None


def _fits(step: Step, name: str, words: set[str]) -> bool:
    """Mum is never "him", and the kids are never "her"."""
    if groups.is_group(name):
        return bool(words & _SEVERAL)
    player = next((player for player, person in step.people.items() if person.name == name), None)
    titles = frozenset() if player is None else groups.titles(step, player)
    she, he = bool(words & _SHE), bool(words & _HE)
    return she == he or not titles & (groups.MEN if she else groups.WOMEN)


def _less_exceptions(meaning: Meaning, line: Line) -> Meaning:
    """As in "everyone gets a point except Dad"."""
    group = meaning.slots.get("player")
    if group not in groups.GROUPS:
        return meaning
    words = line.words
    texts = [word.text for word in words]
    start = next((at for at in range(len(words)) if LEAVING_OUT.search(" ".join(texts[:at]))), len(words))
    names = [
        ME if word.text in ("me", "myself") else DRIVER if word.text == "driver" else str(word.values[0])
        for word in words[start:]
        if word.text in ("me", "myself", "driver") or word.kind is Kind.NAME
    ]
    return (
        replace(meaning, slots={**meaning.slots, "player": groups.without(group, names)})
        if names
        else meaning
    )
