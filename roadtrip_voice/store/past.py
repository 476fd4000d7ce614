"""Reading finished games and films back for the rules."""

import sqlite3

from roadtrip_voice.games.core.past import Past, PastFilm, PastGame
from roadtrip_voice.store.database import Database
from roadtrip_voice.store.rows import parse


def of(database: Database) -> Past:
    return Past(lambda: database.read(games), lambda: database.read(films))


def games(connection: sqlite3.Connection) -> list[PastGame]:
    """Releases before 0.2.0 saved everyone as a winner of a game in which nobody scored."""
    query = "SELECT number, trip, game, points, winners FROM finished_games ORDER BY move, number"
    found = []
    for number, trip, game, stored, winners in connection.execute(query):
        points = {int(player): value for player, value in parse(stored).items()}
        found.append(
            PastGame(number, trip, game, points, [each for each in parse(winners) if points.get(each)])
        )
    return found


def films(connection: sqlite3.Connection) -> list[PastFilm]:
    made = connection.execute("SELECT title, producer FROM movies ORDER BY title")
    found = {title: PastFilm(title, producer, {}) for title, producer in made}
    for note, title, asset in connection.execute("SELECT note, movie, asset FROM movie_assets"):
        if title in found:
            found[title].assets[asset] = note
    return list(found.values())
