"""Bringing an old save up to this release's format.

A migration knows two formats and none of the games' classes, so it never changes once it is released.
"""

import json
import math
import sqlite3
from collections.abc import Callable
from contextlib import closing
from typing import Any

from roadtrip_voice.store import files, rows
from roadtrip_voice.store.files import FORMAT, Unreadable


def migrate(connection: sqlite3.Connection) -> None:
    """One transaction, which is committed only if the result loads. The revision stays as it is."""
    connection.execute("BEGIN IMMEDIATE")
    try:
        rewrite(connection, files.format_of(connection))
        files.check_columns(connection)
        rows.load(connection)
        connection.execute("COMMIT")
    finally:
        connection.rollback()


def rewrite(connection: sqlite3.Connection, start: int) -> None:
    """Takes the tables through every format from that one."""
    for old in range(start, FORMAT):
        try:
            MIGRATIONS[old](connection)
        except (LookupError, TypeError, AttributeError) as error:
            raise Unreadable(f"it is not laid out as format {old}, at {error}") from error
    connection.execute(f"PRAGMA user_version = {FORMAT}")


def up_to_date(connection: sqlite3.Connection) -> sqlite3.Connection:
    """Takes a connection over. An old save is migrated in memory, and its file is left as it is."""
    if files.format_of(connection) == FORMAT:
        return connection
    copy = files.in_memory()
    with closing(connection):
        connection.backup(copy)
    migrate(copy)
    return copy


def _rewrite(connection: sqlite3.Connection, table: str, column: str, change: Callable[[Any], None]) -> None:
    for row, text in connection.execute(f"SELECT rowid, {column} FROM {table}").fetchall():
        value = rows.parse(text)
        change(value)
        changed = json.dumps(value, separators=(",", ":"))
        connection.execute(f"UPDATE {table} SET {column} = ? WHERE rowid = ?", (changed, row))


TAGS_OF_FORMAT_1_CLASSES = {
    "Adoption": "adopt-rule",
    "Adventure": "adventure",
    "AnyoneElse": "anyone-else",
    "Appeal": "appeal",
    "BMovie": "b-movie",
    "Bedfellows": "bedfellows",
    "BedfellowsMotion": "amend-bedfellows",
    "CarryOnOrStartAgain": "carry-on-or-restart",
    "Clash": "slot-clash",
    "Confirm": "confirm",
    "Deal": "deal",
    "FirstLines": "first-lines",
    "GameOffer": "game-offer",
    "GiveUpSeat": "give-up-seat",
    "GroupName": "group-name",
    "Idea": "idea",
    "MoodOffer": "mood-offer",
    "Name": "newcomer-name",
    "Objections": "objections",
    "Ratings": "ratings",
    "RelearnLines": "relearn-lines",
    "RelearnOffer": "relearn-offer",
    "Repeal": "repeal-rule",
    "SayBack": "confirm-name",
    "Seat": "newcomer-seat",
    "Seizure": "seizure",
    "Story": "story",
    "Suggestion": "suggestion",
    "Throws": "throws",
    "Vote": "vote",
    "Vouching": "vouching",
    "WasThatYou": "was-that-you",
    "WhoElse": "who-else",
    "WhoSits": "who-sits",
    "Wording": "rule-wording",
}


def _from_format_1(connection: sqlite3.Connection) -> None:
    """Class names become tags, and `stirred` becomes `woke_by_speaking`."""

    def retag(value: Any) -> None:
        value["kind"] = TAGS_OF_FORMAT_1_CLASSES[value["kind"]]
        for inner in filter(None, (value.get("question"), value.get("motion"))):
            retag(inner)

    def board(value: Any) -> None:
        for play in value.get("plays", {}).values():
            retag(play)

    def cabin(value: Any) -> None:
        for question in value.get("questions", []):
            retag(question)
        value["woke_by_speaking"] = value.pop("stirred", [])

    _rewrite(connection, "state", "board", board)
    _rewrite(connection, "state", "cabin", cabin)
    _rewrite(connection, "history", "move", lambda move: board(move["before"]))
    _add_grown_ups(connection)
    _add_standings(connection)
    connection.execute("ALTER TABLE players ADD COLUMN sounds_like TEXT NOT NULL DEFAULT ''")
    connection.execute("CREATE TABLE learnt_voices (player INTEGER PRIMARY KEY, embeddings BLOB NOT NULL)")


def _add_grown_ups(connection: sqlite3.Connection) -> None:
    """Players gain nicknames, and the Driver is a grown-up."""
    connection.execute("ALTER TABLE players ADD COLUMN nicknames TEXT NOT NULL DEFAULT '[]'")
    connection.execute("ALTER TABLE players ADD COLUMN grown_up INTEGER NOT NULL DEFAULT 0")
    for (board,) in connection.execute("SELECT board FROM state").fetchall():
        driver = rows.parse(board).get("seats", {}).get("driver")
        connection.execute("UPDATE players SET grown_up = 1 WHERE id = ?", (driver,))


def _add_standings(connection: sqlite3.Connection) -> None:
    """Each board counts the games that had been won by its time."""
    known = {player for (player,) in connection.execute("SELECT id FROM players")}
    finished = connection.execute(
        "SELECT trip, move, game, points, winners FROM finished_games ORDER BY move"
    )
    games = [(trip, move, game, rows.parse(a), rows.parse(b)) for trip, move, game, a, b in finished]

    def count(board: Any, before_move: float) -> None:
        last_won: dict[str, Any] = {}
        trips: dict[int, dict[int, tuple[int, int]]] = {}
        for trip, move, game, points, winners in games:
            if move < before_move and any(points[str(winner)] for winner in winners):
                last_won.pop(game, None)
                last_won[game] = {"game": game, "points": points, "winners": winners}
                table = trips.setdefault(trip, {})
                for player in sorted(known & set(map(int, points))):
                    wins, total = table.get(player, (0, 0))
                    table[player] = (wins + (player in winners), total + points[str(player)])
        now = trips.pop(board.get("trip", 1), {})
        last = trips[max(trips)] if trips else {}
        board["last_won"] = list(last_won.values())
        board["standings"] = {
            player: {"wins": wins, "points": total} for player, (wins, total) in now.items()
        }
        board["last_trip_winners"] = [p for p, each in last.items() if each[0] and each == max(last.values())]

    _rewrite(connection, "state", "board", lambda board: count(board, math.inf))
    _rewrite(connection, "history", "move", lambda move: count(move["before"], move["number"]))


def _from_format_2(connection: sqlite3.Connection) -> None:
    """All else that format 3 adds is kinds, and fields with defaults."""
    connection.execute("CREATE TABLE places (player INTEGER PRIMARY KEY, place BLOB NOT NULL)")
    connection.execute(
        "CREATE TABLE highlights (move INTEGER PRIMARY KEY, game_number INTEGER NOT NULL, text TEXT NOT NULL)"
    )
    _add_quiz_rungs(connection)


def _add_quiz_rungs(connection: sqlite3.Connection) -> None:
    """The two levels become rungs that undo restores, and a quiz counts right answers apart from points."""
    rungs: dict[str, int] = {}

    def cabin(value: Any) -> None:
        for memory in value.get("memories", []):
            for player, level in memory.pop("levels", {}).items():
                rungs[player] = {"children": 9, "adults": 15}[level]

    def board(value: Any) -> None:
        value["quiz_rungs"] = rungs
        if quiz := value.get("plays", {}).get("quiz"):
            points = quiz.get("points", {})
            quiz["right"] = {each: min(had, points.get(each, 0)) for each, had in quiz.get("had", {}).items()}

    _rewrite(connection, "state", "cabin", cabin)
    _rewrite(connection, "state", "board", board)
    _rewrite(connection, "history", "move", lambda move: board(move["before"]))


MIGRATIONS = {1: _from_format_1, 2: _from_format_2}  # by the format that each one starts from
