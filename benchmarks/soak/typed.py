"""A typed trip through the real `type`."""

import json
import random

from benchmarks.soak.running import Running
from tests.support import program
from tests.support.processes import cpu_ms

PLAYERS = ("Dad", "Sam", "Maya", "Oliver")
GAP_S = 15  # between lines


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

    def hour(self, hour_s):
        end_s = self.now_s + hour_s
        self.say("Sam: referee, start an adventure", "Sam: referee, play something epic")
        for _ in range(max(1, hour_s // 90)):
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


def play(settings, hours, hour_s):
    """Yields a reading after each hour. Its CPU is that of an award."""
    for name in PLAYERS:
        program.run(settings.home, "player", "add", name)
    with Running(settings.home, "type", "--seed", "1") as running:
        trip = Trip(running.process)
        for _ in range(hours):
            trip.award_ms.clear()
            trip.hour(hour_s)
            yield running.reading(trip.award_ms)
