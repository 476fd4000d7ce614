"""`player add`, `player list` and `player forget`. They work while the Referee is running."""

import json
import sys
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from roadtrip_voice.cli.options import Json, with_settings
from roadtrip_voice.errors import RefereeError
from roadtrip_voice.settings import Settings

if TYPE_CHECKING:
    from roadtrip_voice.referee.books import Books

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
) -> None:
    """Add a player. Without recordings, they have no voice yet."""
    from roadtrip_voice.games.core.events import PlayerAdded
    from roadtrip_voice.referee.books import Books

    clips = []
    if audio:
        from roadtrip_voice.hearing.enrolment import read_enrolment

        clips = read_enrolment(settings, audio)
    with Books(settings, listening=settings.recognizer == "vosk") as books:
        books.apply(PlayerAdded(name, seat and seat.value, len(clips)), clips)
        _check_saved(books)
        player = max(books.state.people)
        role, voice = books.state.board.seats.role(player), "" if clips else ", with no voice yet"
        print(f"Added {books.state.people[player].name} as {role}{voice}.")


@app.command("list")
@with_settings
def list_players(settings: Settings, as_json: Json = False) -> None:
    """List the players, clockwise from the Driver, and then those who are not aboard."""
    from roadtrip_voice.referee.books import Books

    with Books(settings) as books:
        _print_notices(books)
        people, seats = books.state.people, books.state.board.seats
    width = max((len(person.name) for person in people.values()), default=0)
    for player in dict.fromkeys([*seats.aboard, *people]):
        person, role = people[player], seats.role(player) if player in seats.aboard else None
        if as_json:
            print(json.dumps({"name": person.name, "role": role, "voice": bool(person.voice)}))
        else:
            voice = "voice known" if person.voice else "no voice yet"
            print(f"{person.name:<{width}}  {role or 'away':<9}  {voice}")
    if not (people or as_json):
        print("No players yet. Add one with `player add NAME`.")


@app.command()
@with_settings
def forget(settings: Settings, name: Name) -> None:
    """Erase a player's voice and recordings. This cannot be undone, and it clears the undo history."""
    from roadtrip_voice.games.core.events import PlayerForgotten
    from roadtrip_voice.language.words import plain, tidy
    from roadtrip_voice.referee.books import Books

    with Books(settings) as books:
        people = books.state.people
        player = next((player for player in people if plain(people[player].name) == plain(name)), None)
        if player is None:
            raise RefereeError(f"There is no player called {tidy(name)}. See `player list`.")
        books.apply(PlayerForgotten(player))
        _check_saved(books)
    print(f"Forgot {people[player].name}.")


def _check_saved(books: "Books") -> None:
    _print_notices(books)
    if failure := books.store.failure:
        path = books.store.database.path
        raise RefereeError(f"{path} cannot be written ({failure}). Free some space or fix its permissions.")


def _print_notices(books: "Books") -> None:
    for notice in books.store.database.notices:
        print(f"roadtrip-voice: {notice}", file=sys.stderr)
