"""The real command line on real files that are damaged, too new, shared, or on a disk that takes no more."""

import json
import os
import resource
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager

import pytest

from roadtrip_voice.store.files import FORMAT
from roadtrip_voice.store.repair import LOST, RESTORED
from tests.support.car import Car
from tests.support.program import refusal, run

AWARD = "Sam: referee, point to Maya"


@pytest.fixture
def car(tmp_path):
    """Maya has three points, and the Referee is off."""
    car = Car(tmp_path / "home")
    car(*[AWARD] * 3)
    car.stop()
    yield car
    car.stop()


def said(output):
    return [event["text"] for event in map(json.loads, output.splitlines()) if event["type"] == "said"]


def overwrite(path, offset, data):
    with path.open("r+b") as file:
        file.seek(offset)
        file.write(data)


def spoil_json(path):
    data = path.read_bytes()
    path.write_bytes(data.replace(b'"quiet":false', b'"quiet":"no!"'))


DAMAGE = {
    "header": lambda path: overwrite(path, 0, b"garbage " * 20),
    "pages": lambda path: overwrite(path, 4096, b"\xff" * 20_000),
    "cut short": lambda path: os.truncate(path, 6000),
    "emptied": lambda path: os.truncate(path, 0),
    "contents": spoil_json,
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_database_is_kept_and_restored_with_no_move_lost(car, damage):
    database = car.home / "referee.db"
    DAMAGE[damage](database)
    damaged = database.read_bytes()
    assert RESTORED in car.start()
    assert damage == "emptied" or (car.home / "referee.db.damaged-1").read_bytes() == damaged
    assert car.points == {"Maya": 3}
    car.do("Sam", "undo that")
    assert RESTORED not in car.restart() and car.points == {"Maya": 2}


def test_a_damaged_backup_is_replaced(car):
    DAMAGE["pages"](car.home / "backups/referee.bak")
    car.start()
    car.stop()
    DAMAGE["header"](car.home / "referee.db")
    assert RESTORED in car.start() and car.points == {"Maya": 3}


def test_with_nothing_left_of_either_it_keeps_both_and_starts_afresh(car):
    for name in ("referee.db", "backups/referee.bak"):
        overwrite(car.home / name, 0, b"garbage " * (car.home / name).stat().st_size)
    assert LOST in car.start() and "are gone" in LOST and car.order == []
    assert len(list(car.home.glob("referee.db.damaged-?"))) == 2


def test_damage_during_a_game_loses_nothing(car):
    car.start()
    car(AWARD)
    run(car.home, "player", "add", "Wei")
    with closing(sqlite3.connect(car.home / "referee.db")) as other:
        other.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    DAMAGE["pages"](car.home / "referee.db")
    assert RESTORED in car(AWARD)
    car.restart()
    assert car.points == {"Maya": 5} and "Wei" in car.order


def test_status_shows_what_the_repair_will_give_and_leaves_it_to_the_referee(car):
    DAMAGE["header"](car.home / "referee.db")
    done = run(car.home, "status", "--json")
    assert "is damaged" in done.stderr and json.loads(done.stdout)["players"]["Maya"]["points"] == 3
    assert not list(car.home.glob("*damaged*")) and RESTORED in car.start()


@pytest.mark.parametrize("command", [["type"], ["player", "add", "Wei"]])
def test_a_newer_format_is_refused_untouched(car, command):
    with closing(sqlite3.connect(car.home / "referee.db")) as database:
        database.execute(f"PRAGMA user_version = {FORMAT + 1}")
    before = {path: path.read_bytes() for path in car.home.rglob("*") if path.is_file()}
    assert "newer" in refusal(car.home, *command)
    assert {path: path.read_bytes() for path in car.home.rglob("*") if path.is_file()} == before


def test_a_second_copy_is_refused_but_other_commands_work_alongside(car):
    car.start()
    assert "already running" in refusal(car.home, "type")
    run(car.home, "player", "add", "Wei")
    car("Sam: referee, point to Wei", "Sam: referee, new rule, no humming", "wait 8")
    assert json.loads(run(car.home, "status", "--json").stdout) == car.state
    assert run(car.home, "rules", "list").stdout == "1. no humming (Sam)\n"
    run(car.home, "player", "forget", "Maya")
    car("wait 1")
    assert car.points == {"Wei": 1} and "Maya" not in car.order


@contextmanager
def typing(home):
    """Gives a function that types lines and returns the replies, and one that fills or frees the disk."""
    command = [sys.executable, "-m", "roadtrip_voice", "type", "--json", "--home", home]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:

        def send(*lines):
            output = ""
            for line in lines:
                print(line, file=process.stdin, flush=True)
                while '"type": "state"' not in (event := process.stdout.readline()):
                    assert event
                    output += event
            return said(output)

        def disk(*, full):
            unlimited = resource.RLIM_INFINITY
            resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (0 if full else unlimited, unlimited))

        try:
            yield send, disk
        finally:
            process.kill()


def test_it_says_forgotten_only_when_that_is_so_and_needs_no_move_to_try_again(car):
    with typing(car.home) as (send, disk):
        send(AWARD)
        disk(full=True)
        replies = " ".join(send("Dad: referee, forget Maya", "Dad: yes", "Dad: referee, say again", "wait 9"))
        assert replies.count("can't erase") == 2 and "forgotten" not in replies
        assert "Maya" in run(car.home, "player", "list").stdout
        disk(full=False)
        assert send("wait 5") == ["The score is being saved again.", "I've forgotten them."]
    assert "saved again, after" in (car.home / "errors.log").read_text()
    assert not any(b"Maya" in path.read_bytes() for path in car.home.rglob("referee.*"))


def test_it_plays_on_when_writes_fail_says_so_once_and_saves_all_when_they_work_again(car):
    with typing(car.home) as (send, disk):
        send(AWARD)
        disk(full=True)
        replies = send(
            AWARD, "Sam: referee, new rule, no humming", "wait 8", AWARD, AWARD, "Sam: referee, undo"
        )
        assert sum("not being saved" in reply for reply in replies) == 1 and "Maya, six." in replies[-1]
        disk(full=False)
        assert "saved again" in send(AWARD)[-1]
    car.start()
    assert (car.points, car.state["house_rules"]) == ({"Maya": 7}, [{"number": 1, "text": "no humming"}])


def can_mount():
    command = ["unshare", "-rm", "mount", "-t", "tmpfs", "tmpfs", "/tmp"]
    return shutil.which("unshare") and subprocess.run(command, capture_output=True).returncode == 0


@pytest.mark.skipif(not can_mount(), reason="needs a private mount namespace")
@pytest.mark.parametrize("cut", [False, True], ids=["closed", "after a power cut"])
@pytest.mark.parametrize(
    "spoil", ['mount -o remount,ro "$1"', 'cat /dev/zero > "$1/filler" 2>&-'], ids=["ro", "full"]
)
def test_starting_on_a_disk_that_takes_no_writes(car, tmp_path, spoil, cut):
    if cut:
        car.start()
        car(AWARD)
    disk = tmp_path / "disk"
    disk.mkdir()
    script = f'mount -t tmpfs -o size=2m tmpfs "$1" && cp -r "$2" "$1/home"; rm -f "$1"/home/*-shm; {spoil}'
    prefix = ["unshare", "-rm", "sh", "-c", f'{script}; shift 2; exec "$@"', "sh", disk, car.home]
    replies = said(run(disk / "home", "type", "--json", prefix=prefix, input=f"{AWARD}\n" * 2).stdout)
    assert sum("not being saved" in reply for reply in replies) == 1
    assert replies[-1] == ("Maya, six." if cut else "Maya, five.")
    assert "cannot be written" in refusal(disk / "home", "player", "add", "Wei", prefix=prefix)


def test_a_jumping_date_does_not_matter(car):
    files = [car.home / "referee.db", car.home / "backups/referee.bak"]
    for times in ((0, 4e9), (4e9, 0)):
        for file, time in zip(files, times, strict=True):
            os.utime(file, (time, time))
        assert RESTORED not in car.start()
        car(AWARD)
        car.stop()
    car.start()
    assert car.points == {"Maya": 5}
