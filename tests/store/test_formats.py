"""Saves outlive releases: the shapes are pinned, old formats migrate, and foreign ones are left alone.

Each format-N-saves.json.xz holds scenes as that format's release saved them, with its `status --json`.
"""

import json
import lzma
import os
import re
import resource
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from roadtrip_voice.cli.typed import read_state
from roadtrip_voice.errors import RefereeError
from roadtrip_voice.games.car.relearning import LINES
from roadtrip_voice.games.registry import COMMANDS
from roadtrip_voice.settings import Settings
from roadtrip_voice.store import chronicle, files
from roadtrip_voice.store.files import FORMAT
from roadtrip_voice.store.migrations import MIGRATIONS, TAGS_OF_FORMAT_1_CLASSES
from roadtrip_voice.store.repair import PIECED, RESTORED
from roadtrip_voice.store.store import Store
from tests.store import shapes
from tests.support.car import Car
from tests.support.program import refusal, run
from tests.support.spoken_car import Cabin

HERE = Path(__file__).parent
OLD_FORMATS = range(1, FORMAT)
SAVES = {
    scene: save | {"format": old}
    for old in OLD_FORMATS
    for scene, save in json.loads(
        lzma.decompress((HERE / f"format-{old}-saves.json.xz").read_bytes())
    ).items()
}
TAGS_NEW_IN_FORMAT_2 = {
    *("did-you-mean", "which-player", "how-many", "which-mood", "say-name", "name-like-that", "which-game"),
    *("which-asset", "deed", "quiz-memory", "quiz", "quiz-turn", "quiz-check"),
}
FILES = ("referee.db", "backups/referee.bak")

# Who says what next in each scene, and some words of the reply.
PLAYING_ON = {
    "first-start-name": ("Dad", ["Dad"], "Dad. Is that right?"),
    "first-start-lines": ("Dad", ["Dad", "yes", "driver", *LINES], "Welcome, Dad"),
    "first-start-anyone-else": ("Sam", ["yes"], "your name"),
    "first-start-game-offer": ("Dad", ["yes"], "The adventure begins"),
    "newcomer-said-back": ("Wei", ["yes"], "shotgun or passenger"),
    "newcomer-seat": ("Wei", ["passenger"], "Wei, say after me"),
    "newcomer-taking-a-seat": ("Sam", ["yes"], "Wei, say after me"),
    "newcomer-lines": ("Wei", [*LINES[2:], "referee, who am I"], "You're Wei"),
    "relearning": ("Maya", LINES[1:], "Got it, Maya"),
    "relearning-offered": ("Sam", ["yes"], "learn Sam's voice"),
    "was-that-you": ("Sam", ["yes"], "Maya, two"),
    "vouching": ("Oliver", ["yes"], "Maya, two"),
    "confirming": ("Sam", ["yes"], "Maya"),
    "appeal": ("Oliver", ["referee, whose turn is it"], "Sam"),
    "seizure": ("Dad", ["counter"], "Countered"),
    "late-counter": ("Dad", ["referee, counter"], "Countered"),
    "finished-game": ("Sam", ["referee, undo that"], "Back to the Adventure"),
    "carry-on-or-restart": ("Sam", ["carry on", "referee, point to Maya"], "Maya, two"),
    "who-sits": ("Dad", ["Sam"], "shotgun"),
    "who-else": ("Dad", ["nobody"], "In the back: Maya."),
    "rule-wording": ("Maya", ["no humming"], "no humming"),
    "objections": ("Dad", ["I object"], "We'll vote"),
    "vote": ("Sam", ["yes"], "Oliver, yes or no"),
    "repeal": ("Dad", ["I object"], "Withdrawn"),
    "bedfellows-repeal": ("Dad", ["I object"], "Maya's proposal"),
    "deal": ("Maya", ["Tree, hide me"], "sealed"),
    "slot-clash": ("Maya", ["discard extras"], "one fork"),
    "group-name": ("Maya", ["picnic things"], "four picnic things"),
    "heist": ("Sam", ["referee, undo that"], "Undone"),
    "throws": ("Dad", ["two"], "Sam"),
    "suggestion": ("Sam", ["referee, read the list"], "rubber chicken"),
    "idea": (None, ["a spoon", "referee, read the list"], "a spoon"),
    "story": ("Sam", ["the end"], "Dad"),
    "ratings": ("Maya", ["three"], "Oliver"),
    "shelved-round": ("Sam", ["referee, back to B Movie", "referee, read the list"], "rubber chicken"),
    "mood-offer": ("Sam", ["yes"], "Spooky"),
    # Format 2
    "did-you-mean": ("Sam", ["yes"], "Maya, one"),
    "which-player": ("Sam", ["Maya"], "Maya, two"),
    "how-many": ("Sam", ["three"], "Maya, three"),
    "which-mood": ("Sam", ["spooky"], "Spooky"),
    "say-name": ("Maya", ["my name is Myah"], "Like that"),
    "name-like-that": ("Maya", ["yes"], "Got it"),
    "which-game": ("Sam", ["an adventure"], "The adventure begins"),
    "which-asset": ("Maya", ["the prop", "referee, read the list"], "rubber chicken"),
    "deed": ("Dad", ["I try to haggle with her", "referee, undo that"], "Undone"),
    "quiz": ("Sam", ["a pack"], "Sam, "),
    "quiz-check": ("Sam", ["yes"], "a pack"),
    "second-trip": ("Dad", ["referee, undo that", "referee, back to the quiz"], "quiz"),
}


def old_home(home, scene="vote"):
    (home / "backups").mkdir(parents=True)
    for name in FILES:
        sql(home / name, f"PRAGMA synchronous = OFF; {SAVES[scene]['sql']} PRAGMA journal_mode = WAL")
    return home


def sql(path, script):
    with closing(sqlite3.connect(path)) as database:
        database.executescript(script)


def formats(home):
    found = []
    for name in FILES:
        with closing(sqlite3.connect(home / name)) as database:
            found.append(files.format_of(database))
    return found


def contents(home):
    return {path: path.read_bytes() for path in home.rglob("*") if path.is_file()}


def holds(new, old):
    """New fields are welcome."""
    if isinstance(old, dict) and isinstance(new, dict):
        return all(key in new and holds(new[key], old[key]) for key in old)
    return new == old


def is_whole(home, scene="vote"):
    return holds(read_state(Settings(home, home)), SAVES[scene]["status"])


def test_a_stored_shape_changes_only_with_a_new_format_and_a_migration():
    advice = "See 'Changing what is stored' in docs/storage.md"
    assert shapes.shapes() == shapes.RECORDED.read_text().splitlines(), advice
    assert list(MIGRATIONS) == list(range(1, FORMAT)), advice


@pytest.mark.parametrize("old", OLD_FORMATS)
def test_every_command_that_an_open_question_may_hold_can_still_be_obeyed(old):
    assert set((HERE / f"format-{old}-commands.txt").read_text().split()) <= COMMANDS.keys()


def test_the_old_saves_hold_every_kind_that_their_formats_brought():
    def kinds(old):
        dumps = [save["sql"] for save in SAVES.values() if save["format"] == old]
        return set(re.findall(r'"kind":"([\w-]+)"', "".join(dumps)))

    assert kinds(1) == set(TAGS_OF_FORMAT_1_CLASSES) and kinds(2) >= TAGS_NEW_IN_FORMAT_2
    assert SAVES.keys() == PLAYING_ON.keys()


@pytest.mark.parametrize("scene", SAVES)
def test_an_old_save_opens_whole_and_plays_on(tmp_path, scene):
    assert is_whole(old_home(tmp_path, scene), scene) and formats(tmp_path) == [SAVES[scene]["format"]] * 2
    cabin, (speaker, words, reply) = Cabin(tmp_path), PLAYING_ON[scene]
    cabin.start()
    assert formats(tmp_path) == [FORMAT, FORMAT]
    assert reply in cabin.say(speaker or cabin.state["asking"]["player"], *words)
    cabin.stop()
    assert not list(tmp_path.glob("*damaged*"))


KILLED_AT_A_STATEMENT = """
import os, pathlib, signal, sqlite3, sys
from roadtrip_voice.store.store import Store

def connect(*arguments, real=sqlite3.connect, **options):
    connection = real(*arguments, **options)
    if arguments != (":memory:",):
        connection.set_trace_callback(count_down)
    return connection

def count_down(statement):
    global left
    left -= statement.startswith(("BEGIN I", "UPDATE", "COMMIT", "PRAGMA user_version =", "PRAGMA wal"))
    if left < 0:
        os.kill(os.getpid(), signal.SIGKILL)

sqlite3.connect = connect
for left, home in enumerate(sys.argv[1:]):
    if not os.fork():
        Store(pathlib.Path(home), exclusive=True)
        os._exit(0)
    print(os.waitstatus_to_exitcode(os.wait()[1]), flush=True)
"""


def test_a_kill_at_any_point_of_a_migration_leaves_the_old_save_or_the_new(tmp_path):
    homes = [old_home(tmp_path / str(number)) for number in range(30)]
    ends = subprocess.check_output([sys.executable, "-c", KILLED_AT_A_STATEMENT, *homes], text=True).split()
    assert (ends[0], ends[-1]) == ("-9", "0")
    assert {tuple(formats(home)) for home in homes} == {(1, 1), (FORMAT, 1), (FORMAT, FORMAT)}
    for home in homes:
        assert is_whole(home)
        car = Car(home, names=[])
        assert RESTORED not in car.said and "Undone" in car.do("Sam", "undo that", "undo that")
        car.stop()


def test_on_a_full_disk_an_old_save_is_played_on_and_migrated_later(tmp_path):
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    old_home(tmp_path)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))
    try:
        car = Car(tmp_path, names=[])
        reply = car("Sam: yes")
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert "not being saved" in reply and formats(tmp_path) == [1, 1]
    car("wait 3")
    assert formats(tmp_path) == [FORMAT, FORMAT]
    car.restart()
    car.stop()
    assert car.asked == "Oliver"


def test_a_damaged_old_save_is_restored_from_its_old_backup(tmp_path):
    (old_home(tmp_path) / "referee.db").write_bytes(b"garbage " * 999)
    assert is_whole(tmp_path)
    car = Car(tmp_path, names=[])
    car.stop()
    assert RESTORED in car.said and is_whole(tmp_path) and (tmp_path / "referee.db.damaged-1").exists()


@pytest.mark.parametrize("scene", ["vote", "second-trip"])
def test_an_old_save_with_a_bad_page_in_each_file_is_salvaged_whole(tmp_path, scene):
    old_home(tmp_path, scene)
    for name, table in zip(FILES, ("state", "players"), strict=True):
        with closing(sqlite3.connect(tmp_path / name)) as database:
            (page,) = database.execute(
                "SELECT rootpage FROM sqlite_schema WHERE name = ?", [table]
            ).fetchone()
        with (tmp_path / name).open("r+b") as file:
            file.seek((page - 1) * 4096)
            file.write(bytes(4096))
    car = Car(tmp_path, names=[])
    car.stop()
    assert PIECED in car.said and "lost" not in car.said and is_whole(tmp_path, scene)


def test_a_format_2_save_keeps_its_past_trip_its_clips_and_the_level_of_a_childs_questions(tmp_path):
    trip = chronicle.read_trip(old_home(tmp_path / "trips", "second-trip"), 1)
    assert [len(game.movies) for game in trip.games if game.game == "b-movie"] == [1]
    with Store(old_home(tmp_path / "quiz", "quiz")) as store:
        state = store.load()
        assert all(store.clip(person.voice[0]) is not None for person in state.people.values())
    assert [state.people[player].name for player in state.board.quiz_rungs] == ["Maya"]


def test_a_save_is_not_migrated_under_an_old_referee(tmp_path):
    lock = files.lock(old_home(tmp_path))
    assert "Restart the running Referee" in refusal(tmp_path, "player", "add", "Wei")
    assert is_whole(tmp_path) and formats(tmp_path) == [1, 1]
    os.close(lock)
    run(tmp_path, "player", "add", "Wei")
    assert formats(tmp_path) == [FORMAT, FORMAT]


@pytest.mark.parametrize("migrated", [False, True], ids=["format 1", "today's"])
@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ("UPDATE state SET cabin = json_set(cabin, '$.sunroof', 1)", "sunroof"),
        ("UPDATE state SET cabin = json_set(cabin, '$.questions[0].kind', 'Riddle')", "Riddle"),
        ("UPDATE state SET cabin = json_remove(cabin, '$.questions[0].motion')", "motion"),
        ("UPDATE history SET move = json_set(move, '$.before.trip', 'first')", "history.before.trip"),
        ("ALTER TABLE players RENAME TO people", "players"),
        ("DROP TABLE clips", "clips"),
    ],
)
def test_a_sound_save_that_cannot_be_read_is_refused_untouched(tmp_path, migrated, change, cause):
    old_home(tmp_path)
    if migrated:
        Car(tmp_path, names=[]).stop()
    sql(tmp_path / "referee.db", change)
    before = contents(tmp_path)
    with pytest.raises(RefereeError, match=rf"not damaged.*{cause}"):
        Cabin(tmp_path).start()
    assert contents(tmp_path) == before


def test_somebody_elses_database_is_refused_with_status_1(tmp_path):
    sql(tmp_path / "referee.db", "CREATE TABLE recipes (name)")
    before, done = contents(tmp_path), run(tmp_path, "type", check=False)
    assert done.returncode == 1 and "no format number" in done.stderr and contents(tmp_path) == before


def test_an_old_saves_driver_is_a_grown_up_and_its_wins_count(tmp_path):
    car = Car(old_home(tmp_path, "finished-game"), names=[])
    grown_ups = [player["role"] for player in car.state["players"].values() if player["grown_up"]]
    assert grown_ups == ["driver"] and "Maya won the Adventure" in car.do("Sam", "who won last time")
    assert "Dad and Maya lead the trip" in car.do("Sam", "who's winning the trip")
    assert "Nobody has won" in car.do("Sam", "undo that", "who won last time")
    car.stop()
