"""Reading past trips and the rulebook, for people rather than for the rules. Works while a Referee runs."""

import json
import sqlite3
from dataclasses import dataclass, field
from pathlib import Path

from roadtrip_voice.games.b_movie.movie import ASSETS
from roadtrip_voice.games.car.standings import leaders
from roadtrip_voice.games.core.past import PastGame
from roadtrip_voice.games.core.state import Board, Result, State
from roadtrip_voice.games.host import records
from roadtrip_voice.games.house_rules import rulings
from roadtrip_voice.games.house_rules.wording.clauses import Scoring
from roadtrip_voice.games.registry import GAMES
from roadtrip_voice.store import past, rows
from roadtrip_voice.store.store import Store

FORGOTTEN = "Someone"


@dataclass(frozen=True)
class Words:
    text: str
    author: str | None  # None for a card from the deck, or a forgotten player
    flac: bytes | None  # 16 kHz mono


@dataclass(frozen=True)
class Movie:
    title: str
    producer: str
    points: int
    assets: dict[str, Words]


@dataclass
class Game:
    game: str
    title: str
    scored: bool
    finished: bool = False
    winners: list[str] = field(default_factory=list)
    points: dict[str, int] = field(default_factory=dict)  # the final ones, or the latest
    scores: list[dict[str, int]] = field(default_factory=list)  # of those aboard, after each move
    movies: list[Movie] = field(default_factory=list)
    highlights: list[str] = field(default_factory=list)
    new_bests: list[str] = field(default_factory=list)  # who beat their own best score in it


@dataclass(frozen=True)
class HouseRule:
    number: int
    words: Words
    scoring: Scoring | None  # its first, if it scores several things


@dataclass(frozen=True)
class Record:
    """A player's, over this trip and those before it."""

    name: str
    wins: int
    bests: dict[str, int]  # by the game's title


@dataclass(frozen=True)
class Trip:
    number: int
    players: list[str]
    games: list[Game]
    house_rules: list[HouseRule]  # as they stand today
    is_over: bool = False  # it has arrived, or been filed
    champions: list[str] = field(default_factory=list)  # as the Referee would name them
    most_wins: int = 0
    records: list[Record] = field(default_factory=list)  # most wins first
    notes: list[Words] = field(default_factory=list)  # as they stand today
    counters: dict[str, dict[str, int]] = field(default_factory=dict)  # by player; a new trip clears them


def damage(home: Path) -> list[str]:
    """Sentences about any damage to the save, which the rest of this module reads around."""
    with Store(home) as store:
        return store.database.notices


def trip_numbers(home: Path) -> list[int]:
    """Oldest first. Empty if nothing has been played."""
    query = "SELECT DISTINCT trip FROM moves WHERE game IS NOT NULL ORDER BY trip"
    with Store(home) as store:
        return store.database.read(lambda connection: [trip for (trip,) in connection.execute(query)])


def read_trip(home: Path, number: int) -> Trip:
    with Store(home) as store:
        return store.database.read(lambda connection: _Reader(connection).trip(number))


def read_house_rules(home: Path) -> list[HouseRule]:
    with Store(home) as store:
        return store.database.read(lambda connection: _Reader(connection).house_rules())


class _Reader:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._query = connection.execute
        self._finished = past.games(connection)
        self._state: State = rows.load(connection)[1]

    def _name(self, player: int) -> str:
        person = self._state.people.get(player)
        return person.name if person else FORGOTTEN

    def _points(self, stored: str) -> dict[str, int]:
        return self._by_name(_by_id(stored))

    def _by_name(self, points: dict[int, int]) -> dict[str, int]:
        return {self._name(player): value for player, value in points.items() if player in self._state.people}

    def _words(self, note: int) -> Words:
        query = "SELECT text, author, flac FROM notes LEFT JOIN clips ON note = id WHERE id = ?"
        text, author, flac = self._query(query, [note]).fetchone() or ("", None, None)
        return Words(text, None if author is None else self._name(author), flac)

    def house_rules(self) -> list[HouseRule]:
        book = self._state.board.rulebook
        words = {note: self._words(note) for note in book.rules.values()}
        in_force = rulings.read(book, lambda note: words[note].text, self._state.people)
        scoring = {number: each for number, each in reversed(in_force.scorings) if each.points}
        return [HouseRule(number, words[note], scoring.get(number)) for number, note in book.rules.items()]

    def trip(self, trip: int) -> Trip:
        played: dict[int, Game] = {}
        players: dict[str, int] = {}
        moves = "SELECT game_number, game, points FROM moves WHERE trip = ? AND game NOT NULL ORDER BY number"
        latest: dict[int, dict[int, int]] = {}
        for number, kind, stored in self._query(moves, [trip]):
            latest[number] = latest.get(number, {}) | _by_id(stored)
            game = played.setdefault(number, _game(kind))
            game.points = self._points(stored)
            game.scores.append(game.points)
            players |= game.points
        is_filed, finished, tally = trip < self._state.board.trip, list(self._finished), Board()
        for number in latest.keys() - {each.number for each in finished} if is_filed else ():
            if (stood := _as_it_stood(number, trip, played[number].game, latest[number])).winners:
                finished.append(stood)
        for place, result in enumerate(finished):
            if result.trip == trip:
                game = played.setdefault(result.number, _game(result.game))
                game.finished, game.points = True, self._by_name(result.points)
                game.winners = [self._name(winner) for winner in result.winners]
                earlier = [each for each in finished[:place] if each.trip <= trip]
                beat = records.new_bests(earlier, result.game, result.points) * GAMES[result.game].offered
                game.new_bests = [self._name(player) for player in beat if player in self._state.people]
                tally.count(Result(result.game, result.points, result.winners))
        for number, text in self._query("SELECT game_number, text FROM highlights ORDER BY move"):
            if number in played:
                played[number].highlights.append(text)
        movies = "SELECT game_number, title, producer, points FROM movies WHERE trip = ? ORDER BY title"
        for number, title, producer, points in self._query(movies, [trip]):
            movie = Movie(self._words(title).text, self._name(producer), points, self._assets(title))
            played.setdefault(number, _game("b-movie")).movies.append(movie)
        standings = {player: each for player, each in tally.standings.items() if player in self._state.people}
        champions = leaders(standings)
        return Trip(
            trip,
            list(players),
            list(played.values()),
            self.house_rules(),
            is_over=is_filed or self._state.board.arrived,
            champions=[self._name(player) for player in champions],
            most_wins=standings[champions[0]].wins if champions else 0,
            records=self._records([each for each in finished if each.trip <= trip]),
            notes=[self._words(note) for note in self._state.board.jottings],
            counters={} if is_filed else self._counters(),
        )

    def _counters(self) -> dict[str, dict[str, int]]:
        people = self._state.people
        return {
            name: {
                people[each].name if each in people else "The car": n for each, n in counter.values.items()
            }
            for name, counter in self._state.board.counters.items()
            if counter.values
        }

    def _records(self, games: list[PastGame]) -> list[Record]:
        bests = {_game(kind).title: records.bests(games, kind) for kind in GAMES if GAMES[kind].offered}
        found = [
            Record(
                person.name,
                sum(player in each.winners for each in games),
                {title: scores[player] for title, scores in bests.items() if player in scores},
            )
            for player, person in self._state.people.items()
        ]
        return sorted((each for each in found if each.bests or each.wins), key=lambda each: -each.wins)

    def _assets(self, movie: int) -> dict[str, Words]:
        notes = dict(self._query("SELECT asset, note FROM movie_assets WHERE movie = ?", [movie]))
        return {asset: self._words(notes[asset]) for asset in ASSETS if asset in notes}


def _by_id(stored: str) -> dict[int, int]:
    return {int(player): value for player, value in json.loads(stored).items()}


def _as_it_stood(number: int, trip: int, game: str, points: dict[int, int]) -> PastGame:
    """Releases before 0.2.0 counted a game that a new trip cut short, but saved no result for it."""
    counted = GAMES[game](number=number, points=points).final_points() or {}
    best = max(counted.values(), default=0)
    return PastGame(number, trip, game, counted, [each for each in counted if 0 < counted[each] == best])


def _game(kind: str) -> Game:
    title = GAMES[kind].title
    return Game(kind, title[0].upper() + title[1:], GAMES[kind].scored)
