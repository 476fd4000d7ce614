"""A sixty-hour typed trip through the real `type`: memory, CPU per command and the size of the store.

.venv/bin/python benchmarks/typed_soak.py [--hours 60]
"""

import argparse
import json
import random
import sqlite3
import statistics
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

PROGRAM = [sys.executable, "-m", "roadtrip_voice"]
PLAYERS = ("Dad", "Sam", "Maya", "Oliver")
GAP_S = 15  # between lines
PERIODS = 6


class Trip:
    """Every hour: half an hour of the Adventure, a whole B Movie, Strange Bedfellows and a house rule."""

    def __init__(self, process):
        self.process, self.chance = process, random.Random(0)
        self.now_s, self.award_ms = 0, []
        self.state = self.send("wait 0")

    def send(self, line):
        print(line, file=self.process.stdin, flush=True)
        while (event := json.loads(self.process.stdout.readline()))["type"] != "state":
            pass
        return event

    def say(self, *lines):
        for line in lines:
            started_ms = cpu_ms(self.process.pid)
            self.state = self.send(line)
            if "point to" in line:
                self.award_ms.append(cpu_ms(self.process.pid) - started_ms)
        self.now_s += GAP_S
        if not self.state["asking"]:
            self.state = self.send(f"wait {GAP_S}")

    def hour(self):
        end_s = self.now_s + 3600
        self.say("Sam: referee, start an adventure", "Sam: referee, play something epic")
        for _ in range(40):
            self.say(f"Sam: referee, point to {self.chance.choice(['Dad', 'Maya', 'Oliver'])}")
            self.say("Dad: and then the bridge began to sing")
            self.say(f"Sam: referee, {self.chance.choice(['bad form Maya', 'give us a twist', 'undo that'])}")
        self.say("Sam: referee, end the game", "Sam: yes", "Maya: referee, start B Movie")
        while self.state["game"]:
            asking = self.state["asking"] or {"player": "Sam", "for": None}
            answers = {"asset": "pass", "story": "the end", "rating": "two", None: "referee, next round"}
            self.say(f"{asking['player']}: {answers[asking['for']]}")
        change = "change house rule one" if self.state["house_rules"] else "new rule"
        self.say(f"Maya: referee, {change}", f"Maya: no singing before {self.now_s}", "wait 9")
        self.say("Sam: referee, start Strange Bedfellows")
        while self.now_s < end_s:
            command = self.chance.choice(["danger check", "thievery", "any rumours", "we sleep in a queen"])
            self.say(f"Maya: referee, {command}")
        self.say("Sam: referee, end the game", "Sam: yes")


def cpu_ms(pid):
    """Rather than the wall clock, which mostly measures whatever else the machine is doing."""
    return int(Path(f"/proc/{pid}/schedstat").read_text().split()[0]) / 1e6


def resident_mb(pid):
    lines = Path(f"/proc/{pid}/status").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith("VmRSS")) / 1000


def moves_and_kb(home):
    with closing(sqlite3.connect(home / "referee.db")) as database:
        query = (
            "SELECT count(*), page_count * page_size / 1000 FROM moves, pragma_page_count, pragma_page_size"
        )
        return database.execute(query).fetchone()


def soak(home, hours):
    for name in PLAYERS:
        subprocess.run([*PROGRAM, "player", "add", name, "--home", home], check=True, capture_output=True)
    command = [*PROGRAM, "type", "--json", "--seed", "1", "--home", home]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        trip, rows = Trip(process), []
        print("hour   moves  memory MB  CPU ms an award  database kB")
        for period in range(1, PERIODS + 1):
            trip.award_ms.clear()
            for _ in range(hours // PERIODS):
                trip.hour()
            moves, size_kb = moves_and_kb(home)
            memory_mb, award_ms = resident_mb(process.pid), statistics.median(trip.award_ms)
            rows.append((moves, memory_mb, award_ms, size_kb))
            print(
                f"{period * (hours // PERIODS):4} {moves:7} {memory_mb:10.1f} {award_ms:16.1f} {size_kb:12}"
            )
    return rows


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hours", type=int, default=60, help=f"at least {PERIODS}")
    with tempfile.TemporaryDirectory() as home:
        rows = soak(Path(home), max(PERIODS, parser.parse_args().hours))
    moves, memory_mb, award_ms, size_kb = zip(*rows, strict=True)
    early, late = (1000 * (size_kb[b] - size_kb[a]) / (moves[b] - moves[a]) for a, b in ((0, 2), (3, 5)))
    grown_mb, slowdown = memory_mb[-1] - memory_mb[0], award_ms[-1] / award_ms[0]
    print(
        f"memory {grown_mb:+.1f} MB; the last awards take {slowdown:.2f} times the CPU of the first; "
        f"the store grows {early:.0f} bytes a move early and {late:.0f} late"
    )
    sys.exit(0 if grown_mb < 5 and slowdown < 1.5 and late < 1.5 * early else 1)


if __name__ == "__main__":
    main()
