"""Making one sound save out of what is left of the database and its backup, and saying what was lost.

Each row comes from the newest file in which it is whole. Then whatever refers to a lost row is mended, so
that the rules never meet a player, a house rule or a recording that is not there.
"""

import secrets
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from typing import Any

from roadtrip_voice.games.core.seats import DRIVER, MOST_ABOARD, PASSENGER, SHOTGUN
from roadtrip_voice.games.core.state import REFEREE, UNDO_DEPTH, Board, Cabin, Move, Player, State
from roadtrip_voice.store import files, rows
from roadtrip_voice.store.codec import decode
from roadtrip_voice.store.files import Unreadable
from roadtrip_voice.store.remains import Remains, Row, Tables
from roadtrip_voice.text.words import counted, listed, number

LOST_WORDS = "something that I've lost"  # in place of a note's text
_THE_GAME = "the game in play"
_RECORD = ("moves", "finished_games", "movies", "movie_assets", "highlights")
_IN_THE_STATE = ("state", "players", "history")
_MOST_NAMED = 3
_SPARE_IDS = 1000  # skipped, since the lost rows may have used them


@dataclass(frozen=True)
class Salvage:
    database: sqlite3.Connection  # in memory
    losses: list[str]  # each follows "I've lost"
    nameless: bool = False  # some players go by a number now


def salvage(sources: Sequence[Remains]) -> Salvage | None:
    """None if there is nothing to go on from. Of two files that are equally new, the first is preferred."""
    sources = [source for source in sources if source.revision != 0]
    wreck = _Wreck(sources)
    if not any(wreck.tables[table] for table in (*_IN_THE_STATE, "notes", "moves")):
        return None
    state = wreck.mended_state()
    revision = max(source.revision or 0 for source in sources) + 1
    return Salvage(_database(wreck.tables, state, revision), wreck.losses, wreck.nameless)


def _stored(row: Row) -> tuple[Board, Cabin]:
    return decode(Board, rows.parse(row["board"]), "board"), decode(Cabin, rows.parse(row["cabin"]), "cabin")


def _move(row: Row) -> Move:
    return decode(Move, rows.parse(row["move"]), "history")


def _clip(row: Row) -> None:
    from roadtrip_voice.store.clips import from_flac

    if from_flac(row["flac"]) is None:
        raise Unreadable("it is not FLAC")


# SQLite keeps no checksums, so a row is whole only if it loads.
_LOADERS: dict[str, Callable[[Row], Any]] = {
    "state": _stored,
    "history": _move,
    "players": rows.person_of,
    "clips": _clip,
}


def _loads(table: str, row: Row) -> bool:
    try:
        _LOADERS.get(table, id)(row)
    except Unreadable:
        return False
    return True


class _Wreck:
    def __init__(self, sources: Sequence[Remains]) -> None:
        self._behind = [source for source in sources if any(map(source.is_behind, sources))]
        sources = sorted(sources, key=self._behind.__contains__)
        self.tables: Tables = {}
        self.losses: list[str] = []
        self.nameless = False
        self._whole: set[str] = set()
        self._unreadable: dict[str, set[int]] = {}  # the keys that no file could answer for
        with closing(files.empty()) as new:
            for (table,) in new.execute("SELECT name FROM sqlite_schema WHERE type = 'table'"):
                self._merge(table, sources)

    def _merge(self, table: str, sources: Sequence[Remains]) -> None:
        """It stops at a file whose table is whole, so an older one cannot bring back what was deleted."""
        merged: dict[int, Row] = {}
        unreadable = []
        for source in sources:
            new = {key: row for key, row in source.tables[table].items() if key not in merged}
            good = {key: row for key, row in new.items() if _loads(table, row)}
            merged |= good
            unreadable.append(source.unreadable[table] | (new.keys() - good.keys()))
            if table in source.whole and good == new:
                self._whole |= set() if source in self._behind else {table}
                break
        self.tables[table] = dict(sorted(merged.items()))
        self._unreadable[table] = set.intersection(*unreadable) - merged.keys() if unreadable else set()

    def mended_state(self) -> State:
        history = [_move(row) for row in self.tables["history"].values()]
        people = {player: rows.person_of(row) for player, row in self.tables["players"].items()}
        stored = next(map(_stored, self.tables["state"].values()), None)
        board, cabin = stored or (None, Cabin())
        highest_id = max((key for table in self.tables.values() for key in table), default=0)
        if history and history[-1].number > cabin.last_id:  # the state is lost, or is an older file's
            move = history.pop()
            board, cabin.questions = move.before, []
            self._lose_moves_from(move.number)
        elif board is None:
            board = self._new_board(people)
        elif max(self.tables["moves"], default=0) > cabin.last_id:
            self._lose_moves_from(cabin.last_id + 1)
        cabin.last_id = max(cabin.last_id, highest_id) + _SPARE_IDS
        state = State(board, cabin, people, self._unbroken(history))
        self._stand_in_for_players(state)
        self._mend_voices(state)
        self._mend_notes(state)
        if any(self._unreadable[table] for table in _RECORD):
            self.losses.append("perhaps part of the record of past games")
        return state

    def _new_board(self, people: dict[int, Player]) -> Board:
        """It seats everyone, and numbers its games after those on record."""
        self.losses += [_THE_GAME, "the seats", "the house rules"]
        past = [*self.tables["moves"].values(), *self.tables["finished_games"].values()]
        games = [
            *(row["game_number"] or 0 for row in self.tables["moves"].values()),
            *self.tables["finished_games"],
        ]
        board = Board(
            seed=secrets.randbits(52),
            trip=max((row["trip"] for row in past), default=1),
            games_started=max(games, default=0),
        )
        for player, seat in zip(people, (DRIVER, SHOTGUN, *[PASSENGER] * (MOST_ABOARD - 2)), strict=False):
            board.seats.join(player, seat)
        return board

    def _lose_moves_from(self, first: int) -> None:
        count = sum(move >= first for move in self.tables["moves"])
        self.losses.append(f"the last {counted(count, 'move') if count > 1 else 'move'}")
        for table, column in (
            ("moves", "number"),
            ("finished_games", "move"),
            ("highlights", "move"),
            ("movies", "move"),
        ):
            self.tables[table] = {key: row for key, row in self.tables[table].items() if row[column] < first}
        assets = self.tables["movie_assets"].items()
        self.tables["movie_assets"] = {
            key: row for key, row in assets if row["movie"] in self.tables["movies"]
        }

    def _unbroken(self, history: list[Move]) -> tuple[Move, ...]:
        """Undo must stop at a gap, or it would take back several moves as if they were one."""
        if "history" in self._whole:
            return tuple(history)
        recent = list(self.tables["moves"])[-UNDO_DEPTH:]
        gaps = {*recent} - {move.number for move in history} if recent else self._unreadable["history"]
        if gaps and _THE_GAME not in self.losses:
            self.losses.append("some of what undo could take back")
        return tuple(move for move in history if move.number > max(gaps, default=0))

    def _stand_in_for_players(self, state: State) -> None:
        """A player whose row is lost keeps their seat, their points and their voice, under a number."""
        if "players" in self._whole:
            return
        authors = {note: row["author"] for note, row in self.tables["notes"].items()}
        other_notes = state.notes() | self.tables["movie_assets"].keys()
        for player in dict.fromkeys([*_mentioned(state), *authors.values()]):
            if player not in (None, REFEREE, *state.people):
                voice = [
                    note for note, author in authors.items() if author == player and note not in other_notes
                ]
                name = f"Number {number(len(state.people) + 1).title()}"
                state.people[player] = Player(name, voice, grown_up=player == state.board.seats.driver)
                self.nameless = True
        if self.nameless:
            self.losses.append("your names")

    def _mend_voices(self, state: State) -> None:
        clips, voiceless = self.tables["clips"], []
        for player, person in state.people.items():
            voice = [note for note in person.voice if note in clips]
            state.people[player] = replace(person, voice=voice)
            for note in voice:  # its author is how "forget" finds a recording
                self.tables["notes"].setdefault(note, {"id": note, "text": "", "author": player})
            if person.voice and not voice:
                voiceless.append(person.name)
        if len(voiceless) > _MOST_NAMED:
            self.losses.append(counted(len(voiceless), "voice"))
        elif voiceless:
            self.losses += [f"{name}'s voice" for name in voiceless]
        elif self._unreadable["clips"] & self.tables["notes"].keys():
            self.losses.append("some recordings")

    def _mend_notes(self, state: State) -> None:
        notes = self.tables["notes"]
        if rules := [rule for rule, note in state.board.rulebook.rules.items() if note not in notes]:
            self.losses.append(counted(len(rules), "house rule"))
        for board in _boards(state):
            book = board.rulebook
            book.rules = {rule: note for rule, note in book.rules.items() if note in notes}
            book.proposers = {rule: player for rule, player in book.proposers.items() if rule in book.rules}
        self.tables["clips"] = {note: row for note, row in self.tables["clips"].items() if note in notes}
        in_movies = {*self.tables["movies"], *self.tables["movie_assets"]}
        if "notes" not in self._whole and (lost := (state.notes() | in_movies) - notes.keys()):
            notes |= {note: {"id": note, "text": LOST_WORDS, "author": None} for note in lost}
            self.losses.append("some of your words")


def _boards(state: State) -> list[Board]:
    return [state.board, *(move.before for move in state.history)]


def _mentioned(state: State) -> Iterator[int]:
    """Those aboard come first, clockwise from the Driver."""
    for board in _boards(state):
        yield from (*board.seats.aboard, *board.standings, *(board.result.points if board.result else ()))
        for play in board.plays.values():
            yield from play.points
    for move in state.history:
        yield from move.profiles


def _database(tables: Tables, state: State, revision: int) -> sqlite3.Connection:
    database = files.empty()
    for table in tables.keys() - set(_IN_THE_STATE):
        for row in tables[table].values():
            if "player" in row and row["player"] not in state.people:
                continue  # nobody could have it forgotten
            names, marks = ", ".join(row), ", ".join("?" * len(row))
            database.execute(f"INSERT INTO {table} ({names}) VALUES ({marks})", [*row.values()])
    for sql, parameters in rows.changes(State(), state):
        database.execute(sql, parameters)
    database.execute("UPDATE state SET revision = ?", [revision])
    return database


def report(salvaged: Salvage) -> list[str]:
    """What to tell the car about the losses."""
    lines = [f"I've lost {listed(salvaged.losses)}."] if salvaged.losses else []
    if salvaged.nameless:
        lines.append("For now you're numbers, counting from the Driver. Tell me what to call you.")
    return lines
