"""Bad pages in the database and in its backup at once, at every place, and commands that only read."""

import random
import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
import soundfile
from typer.testing import CliRunner

from roadtrip_voice.cli.app import app
from roadtrip_voice.ports import RATE
from roadtrip_voice.settings import Settings
from roadtrip_voice.store import chronicle
from roadtrip_voice.store.repair import PIECED
from roadtrip_voice.store.store import Store
from roadtrip_voice.tools.doctor.disk import check_saved_data
from tests.support.car import FAMILY, Car, seat

PAGE = 4096
FILES = ("referee.db", "backups/referee.bak")
SCORE = {"Maya": 4, "Oliver": 2}


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    """Four voices, a finished game, a house rule, and an Adventure whose last move gave Maya a point."""
    home = tmp_path_factory.mktemp("saved") / "home"
    voices = dict(zip(FAMILY, np.random.default_rng(0).uniform(-0.5, 0.5, (4, RATE // 2)), strict=True))
    seat(home, FAMILY, lambda name: [voices[name].astype(np.float32)])
    car = Car(home, names=[])
    car("Sam: referee, point to Dad", "Sam: referee, end the game", "Sam: yes")
    car("Sam: referee, new rule, no humming", "wait 9")
    car.do("Sam", "start an adventure", *["point to Oliver", "point to Maya"] * 2, *["point to Maya"] * 2)
    assert car.points == SCORE
    car.stop()
    return home


@pytest.fixture
def home(original, tmp_path):
    return Path(shutil.copytree(original, tmp_path / "home"))


def pages(home, *tables, kind="%"):
    with closing(sqlite3.connect(home / FILES[0])) as database:
        query = "SELECT pageno FROM dbstat WHERE name = ? AND pagetype LIKE ? ORDER BY path"
        return [page for table in tables for (page,) in database.execute(query, (table, kind))]


def spoil(path, *numbers, fill=b"\xff"):
    with path.open("r+b") as file:
        for number in numbers:
            file.seek((number - 1) * PAGE)
            file.write((fill * PAGE)[:PAGE])


def spoil_both(home, *numbers):
    for name in FILES:
        spoil(home / name, *numbers)


def everything(home):
    """The state but for its counter of ids, with every text and clip, and the record of the trip."""
    with Store(home) as store:
        state = store.load()
        notes = {note: (store.text(note), np.sum(store.clip(note))) for note in state.notes()}
        told = " ".join(store.database.notices)
    state = replace(state, cabin=replace(state.cabin, last_id=0))
    return (state, notes, chronicle.read_trip(home, 1)), told


def contents(home):
    return {path: path.read_bytes() for path in home.rglob("*") if path.is_file()}


def test_a_bad_page_anywhere_in_one_file_and_another_in_the_other_lose_nothing(original, home):
    whole, dice = everything(original)[0], random.Random(1)
    numbers = range(1, (home / FILES[0]).stat().st_size // PAGE + 1)
    assert len(numbers) > 25
    for number in numbers:
        # A clip has several pages, and is whole only if all of them are in one file.
        own_table = next((p for t in ("clips", "history") if number in (p := pages(original, t))), [number])
        shutil.copytree(original, home, dirs_exist_ok=True)
        spoil(home / FILES[0], number, fill=dice.choice([b"\0", b"\xff", dice.randbytes(PAGE)]))
        spoil(home / FILES[1], dice.choice([other for other in numbers if other not in own_table]))
        assert everything(home)[0] == whole, number


def test_the_same_bad_page_in_both_loses_only_what_it_says_and_the_game_goes_on(original, tmp_path):
    whole = everything(original)[0]
    for number in range(1, (original / FILES[0]).stat().st_size // PAGE + 1):
        home = Path(shutil.copytree(original, tmp_path / str(number)))
        spoil_both(home, number)
        with Store(home, exclusive=True) as store:
            store.load()
            told = " ".join(store.database.take_notices())
        (state, *_), still_damaged = found = everything(home)
        assert not still_damaged and len(state.people) == 4 and state.board.game == "adventure", number
        unseen = not told and number in pages(original, "clips", kind="overflow")  # until the clip is played
        assert found[0] == whole or "I've lost" in told or unseen, number


@pytest.mark.parametrize(
    ("tables", "lost", "points", "rules"),
    [
        (["sqlite_schema"], "", SCORE, 1),
        (["state"], "the last move", SCORE | {"Maya": 3}, 1),
        (["history"], "some of what undo could take back", SCORE, 1),
        (["state", "history"], "the game in play, the seats and the house rules", {}, 0),
        (["notes"], "one house rule", SCORE, 0),
        (["clips"], "four voices", SCORE, 1),
        (["moves"], "perhaps part of the record of past games", SCORE, 1),
    ],
)
def test_the_car_is_told_once_what_was_lost_and_keeps_the_rest(home, tables, lost, points, rules):
    spoil_both(home, *pages(home, *tables))
    car = Car(home, names=[])
    assert PIECED in car.said and (f"I've lost {lost}." in car.said if lost else "lost" not in car.said)
    assert (car.order, car.points, len(car.state["house_rules"])) == (list(FAMILY), points, rules)
    assert [player["voice"] for player in car.state["players"].values()] == [tables != ["clips"]] * 4
    assert len(list(home.glob("referee.db.damaged-?"))) == 2
    car.do("Sam", "point to Dad")
    assert "damaged" not in car.restart() and car.points == points | {"Dad": 1}
    car.do("Sam", "undo that")
    assert car.points == points
    car.stop()


def test_a_damaged_backup_is_not_replaced_while_it_holds_the_only_good_copy_of_a_clip(original, home):
    spoil(home / FILES[0], pages(home, "clips", kind="overflow")[-1])  # which SQLite's check cannot see
    spoil(home / FILES[1], 1)
    with Store(home, exclusive=True) as store:
        assert store.database.take_notices() == [PIECED]
    assert everything(home) == (everything(original)[0], "")


def test_undo_stops_at_a_gap_in_the_history(home):
    first, *_, last = pages(home, "history", kind="leaf")
    spoil_both(home, first)
    car = Car(home, names=[])
    assert "undo" in car.said and first != last
    car.do("Sam", "undo that")
    assert car.points == SCORE | {"Maya": 3}
    car.stop()


def test_a_lost_voice_is_named(home):
    spoil_both(home, pages(home, "clips", kind="leaf")[-1])
    car = Car(home, names=[])
    assert "Oliver's voice." in car.said and car.state["players"]["Dad"]["voice"]
    car.stop()


def test_players_whose_names_are_lost_keep_their_seats_points_and_voices(home):
    spoil_both(home, *pages(home, "players"))
    car = Car(home, names=[])
    assert "your names" in car.said and car.points == {"Number Three": 4, "Number Four": 2}
    assert all(player["voice"] for player in car.state["players"].values())
    car("Number Three: referee, call me Maya", "Number Three: yes")
    assert car.points["Maya"] == 4
    car.stop()


@pytest.mark.parametrize("fate", ["missing", "emptied"])
def test_a_damaged_backup_is_salvaged_when_it_is_all_there_is(home, fate):
    spoil(home / FILES[1], *pages(home, "movies"))
    (home / FILES[0]).unlink() if fate == "missing" else (home / FILES[0]).write_bytes(b"")
    car = Car(home, names=[])
    assert PIECED in car.said and car.points == SCORE
    car.stop()


def test_a_backup_that_is_behind_gives_way_to_the_newer_history(home):
    behind = (home / FILES[1]).read_bytes()
    car = Car(home, names=[])
    car.do("Sam", *["point to Dad"] * 3)
    car.stop()
    (home / FILES[1]).write_bytes(behind)
    spoil(home / FILES[0], *pages(home, "state"))
    assert "I've lost the last move." in car.start() and car.points == SCORE | {"Dad": 2}
    car.stop()


def test_the_logs_that_a_power_cut_left_are_salvaged_too(home, tmp_path):
    untouched = pages(home, "movies"), pages(home, "movie_assets")
    car = Car(home, names=[])
    car.do("Sam", "point to Dad")
    cut = Path(shutil.copytree(home, tmp_path / "cut"))
    car.stop()
    for name, numbers in zip(FILES, untouched, strict=True):
        spoil(cut / name, *numbers)
    car = Car(cut, names=[])
    assert PIECED in car.said and "lost" not in car.said and car.points == SCORE | {"Dad": 1}
    car.stop()


@pytest.mark.parametrize("renames", range(4))
def test_a_power_cut_during_the_repair_loses_nothing_more(original, home, monkeypatch, renames):
    spoil(home / FILES[1], *pages(home, "players"))
    spoil(home / FILES[0], *pages(home, "state"))
    rename, left = Path.rename, [renames]

    def cut_off(source, target):
        left[0] -= source.exists()
        if left[0] < 0:
            raise KeyboardInterrupt
        return rename(source, target)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Path, "rename", cut_off)
        with Store(home, exclusive=True):
            raise KeyboardInterrupt  # repaired, but before a word was said
    with Store(home, exclusive=True) as store:
        assert store.database.take_notices() == [PIECED]
    assert everything(home) == (everything(original)[0], "")


def command(home, *arguments):
    return CliRunner().invoke(app, [*map(str, arguments), "--home", str(home)], catch_exceptions=False)


@pytest.mark.parametrize("fate", ["sound", "cut off", "damaged", "damaged and cut off"])
def test_a_command_that_only_reads_changes_nothing(home, tmp_path, fate):
    idle = pages(home, "movies")
    if "cut off" in fate:
        car = Car(home, names=[])
        car.do("Sam", "point to Dad")
        home = Path(shutil.copytree(home, tmp_path / "cut"))
        car.stop()
    if "damaged" in fate:
        spoil_both(home, *idle)
    before = contents(home)
    for words in (
        ["status"],
        ["player", "list"],
        ["rules", "list"],
        ["recap", "--out", tmp_path / "trip.html"],
    ):
        done = command(home, *words)
        assert done.exit_code == 0 and ("is damaged" in done.stderr) == ("damaged" in fate), words
        assert contents(home) == before, words
    assert command(home, "music", "list").exit_code == 0
    assert "Players known: 4" in list(check_saved_data(Settings(home, home)))[-1].detail
    assert contents(home) == before
    car = Car(home, names=[])
    assert (PIECED in car.said) == ("damaged" in fate) and car.points["Maya"] == 4
    car.stop()


def test_identifying_a_voice_changes_nothing(home, tmp_path):
    soundfile.write(tmp_path / "road.wav", np.zeros(RATE), RATE)
    before = contents(home)
    assert command(home, "player", "identify", tmp_path / "road.wav").exit_code == 0
    assert contents(home) == before


def test_after_a_command_has_repaired_it_the_car_is_still_told(home):
    spoil_both(home, *pages(home, "notes"))
    assert "one house rule" in command(home, "player", "add", "Wei").stderr
    car = Car(home, names=[])
    assert "one house rule" in car.said and "Wei" in car.order
    assert "damaged" not in car.restart()
    car.stop()


def test_forgetting_after_a_repair_leaves_the_name_in_no_file(home):
    spoil_both(home, pages(home, "clips", kind="leaf")[-1])
    assert "Oliver's voice" in command(home, "player", "add", "Wei").stderr
    command(home, "player", "forget", "Oliver")
    assert not any(b"Oliver" in data for data in contents(home).values())
