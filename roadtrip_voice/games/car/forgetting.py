"""Erasing a player from everything that the rules know.

It goes by the types of the stored fields, so whatever a game adds is covered with no code of its own.
"""

import dataclasses
import functools
import typing
from collections.abc import Iterator
from typing import Any

from roadtrip_voice.games.car import consent
from roadtrip_voice.games.core.events import Erase, Heard
from roadtrip_voice.games.core.play import Play
from roadtrip_voice.games.core.question import Question
from roadtrip_voice.games.core.state import Board, Cabin, Moment, Music
from roadtrip_voice.games.core.step import Step, command
from roadtrip_voice.ports import PlayerId, Taste
from roadtrip_voice.text.anonymous import without_names, without_spoken_names

_GONE: Any = object()  # in place of something that was about the player, and so goes with them


@command("Forget")
def forget_by_voice(step: Step, heard: Heard) -> None:
    player = step.known_player(heard)
    if consent.given(step, heard, f"do I forget {step.name(player)} for good?", owner=player):
        forget(step, player)


def forget(step: Step, player: PlayerId) -> None:
    """The history goes too, since any move in it could bring the player back."""
    person = step.people.pop(player)
    names = (*person.names, *filter(None, [person.sounds_like]))
    step.say_once_saved(
        "I've forgotten them.",
        "They're out of the game, but I can't erase them from the disk yet. I'll keep trying.",
    )
    step.seats.leave(player)
    for play in step.board.plays.values():
        play.forget(player)
    eraser = _Eraser(player, names)
    step.cabin.questions = [each for each in step.cabin.questions if not eraser.is_about(step, each)]
    step.board, step.cabin = eraser.erased(step.board, Board), eraser.erased(step.cabin, Cabin)
    step.history, step.moment = (), Moment(dormant=step.moment.dormant)
    step.effects.append(Erase(player, names))


@dataclasses.dataclass(frozen=True)
class _Eraser:
    player: PlayerId
    names: tuple[str, ...]

    def is_about(self, step: Step, question: Question) -> bool:
        """Such a question goes whole: with a gap in it, it would ask something else."""
        named = self._is_named_in([question, *map(step.text, question.notes())])
        return named or self.player in (question.player, question.starter)

    def _is_named_in(self, value: Any) -> bool:
        return any(without_spoken_names(text, self.names) != text for text in _texts(value))

    def _music(self, music: Music) -> Music:
        """A path with a gap in it leads nowhere, so whatever names the player goes whole."""
        if self._is_named_in([music.track, music.mood, music.selection, music.place]):
            return Music(volume=music.volume)
        queue, earlier = (
            [t for t in each if not self._is_named_in(t)] for each in (music.queue, music.earlier)
        )
        return dataclasses.replace(music, queue=queue, earlier=earlier)

    def erased(self, value: Any, kind: Any, *, in_play: bool = False) -> Any:
        """A record that needs the player's id goes from whatever holds it, as a row would in a database.

        Inside a game it stays, for the game to move on from as it does when a player gets out.
        """
        if value is None or isinstance(value, Taste):
            return value
        if isinstance(value, Music):
            return self._music(value)
        if kind == PlayerId:
            return _GONE if value == self.player else value
        if isinstance(value, str):
            return without_names(value, self.names)
        erase = functools.partial(self.erased, in_play=in_play or isinstance(value, Play))
        inner = typing.get_args(kind)
        if type(None) in inner:
            left = erase(value, inner[0])
            return None if left is _GONE else left
        if isinstance(value, list):
            items = (erase(item, inner[0] if inner else Any) for item in value)
            return [item for item in items if item is not _GONE]
        if isinstance(value, dict):
            keys, values = inner or (Any, Any)
            pairs = ((erase(key, keys), erase(item, values)) for key, item in value.items())
            return {key: item for key, item in pairs if key is not _GONE and item is not _GONE}
        if not dataclasses.is_dataclass(value) or isinstance(value, type):
            return value
        fields = {}
        for name, field_kind in field_kinds(type(value)).items():
            had = getattr(value, name)
            if not ((in_play or isinstance(value, Play)) and _is_one_player(field_kind)):
                fields[name] = erase(had, field_kind)
        return _GONE if _GONE in fields.values() else dataclasses.replace(value, **fields)


def _is_one_player(kind: Any) -> bool:
    return bool(kind in (PlayerId, PlayerId | None))


@functools.cache
def field_kinds(record: Any) -> dict[str, Any]:
    """With the mark that tells a player's id from any other number."""
    hints = typing.get_type_hints(record, include_extras=True)
    return {field.name: hints[field.name] for field in dataclasses.fields(record)}


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _texts(item)
    elif dataclasses.is_dataclass(value):
        yield from _texts(vars(value))
