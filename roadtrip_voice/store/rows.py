"""How the state and the rules' effects map to rows."""

import json
import secrets
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, TypeAlias

from roadtrip_voice.games.core.events import (
    Effect,
    Erase,
    GameFinished,
    Highlight,
    Moved,
    MovieMade,
    NoteId,
    Undone,
)
from roadtrip_voice.games.core.state import Board, Cabin, Move, Player, State
from roadtrip_voice.store import files
from roadtrip_voice.store.codec import decode, encode

Statement: TypeAlias = tuple[str, Sequence[Any]]


def parse(text: str) -> Any:
    """No release writes anything but JSON here, so anything else is damage."""
    try:
        return json.loads(text)
    except (ValueError, TypeError) as error:
        raise files.Damaged from error


def load(connection: sqlite3.Connection) -> tuple[int, State]:
    revision = files.revision(connection)
    if revision == 0:
        return 0, State(Board(seed=secrets.randbits(52)))
    board, cabin = connection.execute("SELECT board, cabin FROM state").fetchone()
    players = connection.execute("SELECT * FROM players ORDER BY id")
    players.row_factory = sqlite3.Row
    history = connection.execute("SELECT move FROM history ORDER BY number")
    return revision, State(
        decode(Board, parse(board), "board"),
        decode(Cabin, parse(cabin), "cabin"),
        {row["id"]: person_of(dict(row)) for row in players},
        tuple(decode(Move, parse(move), "history") for (move,) in history),
    )


def person_of(row: dict[str, Any]) -> Player:
    return Player(
        row["name"],
        decode(list[int], parse(row["voice"]), "voice"),
        nicknames=decode(list[str], parse(row["nicknames"]), "nicknames"),
        grown_up=bool(row["grown_up"]),
        sounds_like=row["sounds_like"],
    )


def changes(saved: State, state: State) -> Iterator[Statement]:
    if (saved.board, saved.board.drawn, saved.cabin) != (state.board, state.board.drawn, state.cabin):
        yield "UPDATE state SET board = ?, cabin = ?", (encode(state.board), encode(state.cabin))
    for player in saved.people.keys() - state.people.keys():
        yield "DELETE FROM players WHERE id = ?", (player,)
        yield "DELETE FROM learnt_voices WHERE player = ?", (player,)
        yield "DELETE FROM places WHERE player = ?", (player,)
    for player, person in state.people.items():
        if saved.people.get(player) != person:
            row = (player, person.name, encode(person.voice), encode(person.nicknames), person.grown_up)
            yield "REPLACE INTO players VALUES (?, ?, ?, ?, ?, ?)", (*row, person.sounds_like)
    old, new = ({move.number: move for move in each.history} for each in (saved, state))
    for number in old.keys() - new.keys():
        yield "DELETE FROM history WHERE number = ?", (number,)
    for number, move in new.items():
        if old.get(number) is not move:
            yield "REPLACE INTO history VALUES (?, ?)", (number, encode(move))


def forget_notes(notes: Iterable[NoteId]) -> Iterator[Statement]:
    """Notes that the rules no longer need go, unless they are part of a finished movie."""
    unused = "?1 NOT IN (SELECT note FROM movie_assets) AND ?1 NOT IN (SELECT title FROM movies)"
    for note in notes:
        yield f"DELETE FROM clips WHERE note = ?1 AND {unused}", (note,)
        yield f"DELETE FROM notes WHERE id = ?1 AND {unused}", (note,)


def chronicle(state: State, effects: Iterable[Effect]) -> Iterator[Statement]:
    trip, move = state.board.trip, state.history[-1].number if state.history else 0
    for effect in effects:
        match effect:
            case Moved():
                yield _log_row(
                    state,
                    [each for each in effects if isinstance(each, GameFinished) and not each.filed_trip],
                )
            case GameFinished(number, game, points, winners, filed_trip):
                row = (number, filed_trip or trip, move, game, encode(points), encode(winners))
                yield "REPLACE INTO finished_games VALUES (?, ?, ?, ?, ?, ?)", row
            case MovieMade(game_number, title, producer, assets, earned):
                movie = (title, trip, move, game_number, producer, earned)
                yield "REPLACE INTO movies VALUES (?, ?, ?, ?, ?, ?)", movie
                for asset, note in assets.items():
                    yield "REPLACE INTO movie_assets VALUES (?, ?, ?)", (note, title, asset)
            case Highlight(game_number, text):
                yield "REPLACE INTO highlights VALUES (?, ?, ?)", (move, game_number, text)
            case Undone(undone):
                yield "DELETE FROM highlights WHERE move = ?", (undone,)
                yield "DELETE FROM moves WHERE number = ?", (undone,)
                yield "DELETE FROM finished_games WHERE move = ?", (undone,)
                yield (
                    "DELETE FROM movie_assets WHERE movie IN (SELECT title FROM movies WHERE move = ?)",
                    (undone,),
                )
                yield "DELETE FROM movies WHERE move = ?", (undone,)
            case Erase(player):
                yield "DELETE FROM clips WHERE note IN (SELECT id FROM notes WHERE author = ?)", (player,)
                yield "UPDATE notes SET author = NULL WHERE author = ?", (player,)


def _log_row(state: State, finished: list[GameFinished]) -> Statement:
    board, move = state.board, state.history[-1]
    source = finished[0] if finished else board.play
    points = {player: source.points.get(player, 0) if source else 0 for player in board.seats.aboard}
    game = (source.number, source.game) if source else (None, None)
    row = (move.number, board.trip, move.maker, move.intent, *game, encode(points))
    return "REPLACE INTO moves VALUES (?, ?, ?, ?, ?, ?, ?)", row
