"""Whom a line points at with "her" or "them", and whom it leaves out of a group."""

from dataclasses import replace

from roadtrip_voice.games.core import groups
from roadtrip_voice.games.core.reading import resolver
from roadtrip_voice.games.core.step import Step
from roadtrip_voice.language.grammar import Meaning
from roadtrip_voice.language.vocabulary import DRIVER, ME, THEM
from roadtrip_voice.understanding.entities import Kind
from roadtrip_voice.understanding.reading import Line, Reading
from roadtrip_voice.understanding.slots import LEAVING_OUT

_SEVERAL = {"they", "them", "their", "both"}
_SHE, _HE = {"she", "her"}, {"he", "him", "his"}


@resolver
def point(step: Step, reading: Reading) -> Reading:
    """A pronoun means the last person mentioned to the Referee. If that is unclear, the name is asked for."""
    meanings: list[Meaning] = []
    for meaning in reading.meanings:
        slot = next((slot for slot in ("player", "other", "host") if meaning.slots.get(slot) == THEM), None)
        if slot is None:
            meanings.append(_less_exceptions(meaning, reading.line))
            continue
        words = {word.text.partition("'")[0] for word in reading.line.words}
        people = [name for name in step.mentioned if _fits(step, name, words)]
        if not (step.mentioned or words & _SEVERAL):  # "he" can only be Theo, in a car with just him and Mum
            fitting = [name for name in map(step.name, step.seats.aboard) if _fits(step, name, words)]
            people = fitting if len(fitting) == 1 < len(step.seats.aboard) else []
        if len(people) != 1 and not (people and words & _SEVERAL):
            return replace(reading, choices=tuple(people))  # the parser asks for a pronoun that is left
        meanings += [replace(meaning, slots={**meaning.slots, slot: name}) for name in people]
    return replace(reading, meanings=tuple(meanings))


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
