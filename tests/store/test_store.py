import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest

from roadtrip_voice.ports import RATE
from roadtrip_voice.store import chronicle, clips
from tests.support.car import FAMILY, SUGGESTIONS, Car, hum, seat
from tests.support.program import run

HERE = Path(__file__).parent


@pytest.fixture
def car(tmp_path):
    car = Car(tmp_path / "home")
    yield car
    car.stop()


def everything(home):
    return b"".join(path.read_bytes() for path in home.rglob("*") if path.is_file())


def count(home, table):
    with closing(sqlite3.connect(home / "referee.db")) as database:
        return database.execute(f"SELECT count(*) FROM {table}").fetchone()[0]


def test_outside_the_tests_every_transaction_is_synced(tmp_path):
    script = (
        "import pathlib, sys; from roadtrip_voice.store import files;"
        "print(files.open_for_writing(pathlib.Path(sys.argv[1])).execute('PRAGMA synchronous').fetchone())"
    )
    assert subprocess.check_output([sys.executable, "-c", script, tmp_path / "a.db"], text=True) == "(2,)\n"


def test_only_the_owner_can_read_it(car):
    car.do("Sam", "point to Maya")
    paths = [car.home, *car.home.rglob("*")]
    assert len(paths) > 5 and [path for path in paths if path.stat().st_mode & 0o077] == []


@pytest.mark.parametrize("by_voice", [True, False])
def test_forgetting_leaves_no_trace_of_a_voice_in_any_file(tmp_path, by_voice):
    noise = np.random.default_rng(0).uniform(-0.5, 0.5, (4, RATE)).astype(np.float32)
    voices = dict(zip(FAMILY, noise, strict=True))
    seat(tmp_path, FAMILY, lambda name: [voices[name]])
    (tmp_path / "referee.db.damaged-1").write_bytes((tmp_path / "referee.db").read_bytes())
    (tmp_path / "voiceprints.json").write_text("derived")

    def traces(name):
        flac, stored = clips.to_flac(voices[name]), everything(tmp_path)
        return sum(flac[start : start + 32] in stored for start in range(200, len(flac) - 32, 500))

    car = Car(tmp_path, names=[])
    car.do("Sam", "point to Maya")
    assert traces("Maya") > 40
    if by_voice:
        car.do("Dad", "forget Maya", "yes")
    else:
        run(tmp_path, "player", "forget", "maya")
    assert traces("Maya") == 0 and traces("Oliver") > 40
    assert b"Maya" not in everything(tmp_path) and b"derived" not in everything(tmp_path)
    assert count(tmp_path, "history") == 0
    car.stop()


def test_talk_queries_and_rejected_proposals_are_not_kept(car):
    car.do("Sam", "point to Maya")
    before = everything(car.home)
    car(
        "Dad: my secret is cheese",
        "Dad: referee, what's the score",
        "Maya: referee, point to Maya",
        "wait 99",
    )
    assert everything(car.home) == before
    car("Maya: referee, new rule", "Maya: ban Dad", "Dad: I object", "Sam: no", "Oliver: no")
    assert count(car.home, "notes") == 0


def test_a_note_from_practice_never_lands_on_a_real_enrolment(tmp_path):
    car = Car(tmp_path, ["Sam"])
    car.do("Sam", "let's practise", *(f"new rule, no {word}" for word in ("humming", "drumming")))
    car("wait 30")
    assert car.state["practice"] and len(car.state["house_rules"]) == 2
    seat(tmp_path, ["Wei"], lambda name: [hum(500, 0.1)] * 20)  # enough to take every id that practice used
    car.do("Sam", "start an adventure")
    car.stop()
    assert (count(tmp_path, "notes"), count(tmp_path, "clips")) == (20, 20)
    assert b"humming" not in everything(tmp_path)


def test_adding_a_name_that_rhymes_works_with_a_warning(tmp_path):
    assert run(tmp_path, "player", "add", "Bella").stderr == ""
    assert "misheard as Bella" in run(tmp_path, "player", "add", "Ella").stderr


def test_it_grows_by_one_row_a_move(car):
    car.do("Sam", *["point to Maya"] * 110)
    moves = count(car.home, "moves")
    car.do("Sam", *["point to Maya"] * 20, "undo that")
    assert (count(car.home, "moves") - moves, count(car.home, "history")) == (19, 99)


def test_the_chronicle_follows_the_games_and_undo(car):
    car.do("Sam", "point to Maya", "point to Dad", "undo that", "point to Maya", "end the game", "yes")
    car.do("Sam", "start B Movie")
    car.play_round()
    car.do("Sam", "undo that")
    assert chronicle.read_trip(car.home, 1).games[1].movies == []
    car.play_round()
    car.do("Sam", "new trip", "yes", "same as before", "point to Dad")
    adventure, b_movie = chronicle.read_trip(car.home, 1).games
    assert chronicle.trip_numbers(car.home) == [1, 2]
    assert (adventure.winners, [points["Maya"] for points in adventure.scores]) == (["Maya"], [1, 2, 2])
    (movie,) = b_movie.movies
    assert (b_movie.finished, movie.producer, movie.points) == (False, "Sam", 3)
    assert {asset: words.text for asset, words in movie.assets.items()} == SUGGESTIONS


def test_clips_are_trimmed_and_levelled():
    silence = np.zeros(RATE, np.float32)
    soft, loud = (
        clips.from_flac(clips.to_flac(np.concatenate([silence, gain * hum(200, 1), silence])))
        for gain in (0.05, 3)
    )
    assert 1 <= len(soft) / RATE <= 1.5
    assert np.abs(soft).max() == pytest.approx(np.abs(loud).max(), rel=0.02)


def test_a_format_1_save_still_opens_and_plays_on(tmp_path):
    """The dump was written by the first release. Never edit it: add a migration instead."""
    with closing(sqlite3.connect(tmp_path / "referee.db")) as database:
        database.executescript((HERE / "format-1.sql").read_text())
    car = Car(tmp_path, names=[])
    assert (car.state["game"], car.asking, car.state["shelved"]) == (
        "b-movie",
        "vote",
        ["adventure", "bedfellows"],
    )
    car("Dad: yes", "Oliver: yes")
    assert [rule["text"] for rule in car.state["house_rules"]] == ["a cow is worth two points", "no humming"]
    assert (car.asking, car.state["movie"]["assets"]) == ("asset", {"prop": "a fork"})
    car.do("Sam", "back to Strange Bedfellows")
    assert car.state["sheets"]["Maya"]["inventory"] == {"eggs": 3}
    car.do("Sam", "back to the adventure", "cow for Maya")
    assert car.points == {"Maya": 3}
    car.do("Sam", *["undo that"] * 9)
    assert "Undone" in car.said and chronicle.read_trip(tmp_path, 1).games[0].winners == ["Oliver"]
    car.stop()
