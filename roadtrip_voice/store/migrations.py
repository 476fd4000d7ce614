"""Bringing an old save up to this release's format.

A migration knows two formats and none of the games' classes, so it never changes once it is released.
"""

import json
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
        for old in range(files.format_of(connection), FORMAT):
            try:
                MIGRATIONS[old](connection)
            except (LookupError, TypeError, AttributeError) as error:
                raise Unreadable(f"it is not laid out as format {old}, at {error}") from error
        connection.execute(f"PRAGMA user_version = {FORMAT}")
        rows.load(connection)
        connection.execute("COMMIT")
    finally:
        connection.rollback()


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


MIGRATIONS = {1: _from_format_1}  # by the format that each one starts from
