"""`player add`, `player list` and `player forget`. They work while the Referee is running."""

import json
import sys
from contextlib import suppress
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from roadtrip_voice.cli.options import Json, print_notices, with_settings
from roadtrip_voice.errors import RefereeError
from roadtrip_voice.settings import Settings

if TYPE_CHECKING:
    from roadtrip_voice.ports import Audio
    from roadtrip_voice.referee.saved_game import SavedGame

app = typer.Typer(help="Add, list and forget players.", no_args_is_help=True)
Name = Annotated[str, typer.Argument(help="The player's name, as it will be spoken.", show_default=False)]


class Seat(StrEnum):
    DRIVER = "driver"
    SHOTGUN = "shotgun"
    PASSENGER = "passenger"


@app.command()
@with_settings
def add(
    settings: Settings,
    name: Name,
    audio: Annotated[list[Path] | None, typer.Argument(help="Recordings of them talking alone.")] = None,
    seat: Annotated[
        Seat | None, typer.Option(help="By default, the first that is free.", case_sensitive=False)
    ] = None,
    sounds_like: Annotated[
        str | None,
        typer.Option(help='The name spelt as it is said, such as "Neeve". Alone, it changes a known player.'),
    ] = None,
) -> None:
    """Add a player. Without recordings, they have no voice yet."""
    from roadtrip_voice.games.core.events import PlayerAdded
    from roadtrip_voice.referee.saved_game import SavedGame
    from roadtrip_voice.store.database import Stale
    from roadtrip_voice.text.likeness import names_alike, same_name
    from roadtrip_voice.text.words import tidy

    clips: list[Audio] = []
    place = None
    if audio:
        from roadtrip_voice.hearing.speakers.enrolment import read_enrolment

        clips, place = read_enrolment(settings, audio)
    with SavedGame(settings, listening=settings.recognizer == "vosk") as saved:
        others = list(saved.state.people.values())
        saved.apply(PlayerAdded(name, seat and seat.value, len(clips), sounds_like), clips)
        _check_saved(saved)
        if len(saved.state.people) == len(others):
            person = next(p for p in saved.state.people.values() if any(same_name(name, n) for n in p.names))
            print(f"{person.name} is now said as {person.sounds_like or 'it is written'}.")
            return
        player = max(saved.state.people)
        if place:
            saved.store.keep_place(player, place.packed())
            with suppress(Stale):  # a Referee that has just saved will learn the place by itself
                saved.store.save(saved.state, [])
        role, voice = saved.state.board.seats.role(player), "" if clips else ", with no voice yet"
        print(f"Added {saved.state.people[player].name} as {role}{voice}.")
    for other in others:
        if names_alike(sounds_like or name, other.sounds_like or other.name):
            advice = f'For a nickname, say "{settings.wake_word}, call me Ziggy".'
            print(f"roadtrip-voice: {tidy(name)} may be misheard as {other.name}. {advice}", file=sys.stderr)


@app.command("list")
@with_settings
def list_players(settings: Settings, as_json: Json = False) -> None:
    """List the players, clockwise from the Driver, and then those who are not aboard."""
    from roadtrip_voice.referee.saved_game import SavedGame

    with SavedGame(settings) as saved:
        print_notices(saved.store.database.notices)
        people, seats = saved.state.people, saved.state.board.seats
    width = max((len(person.name) for person in people.values()), default=0)
    for player in dict.fromkeys([*seats.aboard, *people]):
        person, role = people[player], seats.role(player) if player in seats.aboard else None
        if as_json:
            sound = {"sounds_like": person.sounds_like} if person.sounds_like else {}
            print(json.dumps({"name": person.name, "role": role, "voice": bool(person.voice), **sound}))
        else:
            voice = "voice known" if person.voice else "no voice yet"
            voice += f", said as {person.sounds_like}" if person.sounds_like else ""
            print(f"{person.name:<{width}}  {role or 'away':<9}  {voice}")
    if not (people or as_json):
        print("No players yet. Add one with `player add NAME`.")


@app.command()
@with_settings
def forget(settings: Settings, name: Name) -> None:
    """Erase a player's voice and recordings. This cannot be undone, and it clears the undo history."""
    from roadtrip_voice.games.core.events import Erase, PlayerForgotten
    from roadtrip_voice.referee.saved_game import SavedGame

    with SavedGame(settings) as saved:
        people = saved.state.people
        effects = saved.apply(PlayerForgotten(name))
        _check_saved(saved)
    for effect in effects:
        if isinstance(effect, Erase):
            print(f"Forgot {people[effect.player].name}.")


def _check_saved(saved: "SavedGame") -> None:
    print_notices(saved.store.database.notices)
    if failure := saved.store.failure:
        path = saved.store.database.path
        raise RefereeError(f"{path} cannot be written ({failure}). Free some space or fix its permissions.")
