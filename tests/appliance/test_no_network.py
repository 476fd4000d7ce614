"""Runs in a network namespace with no interface up, whose kernel counts every attempt to send anything."""

import contextlib
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
import soundfile

from roadtrip_voice import settings
from roadtrip_voice.ports import RATE
from roadtrip_voice.sound.voices import synthesise
from tests.support.program import run
from tests.support.soundcard import SoundCard, wait_until


class Namespace:
    def __init__(self, holder):
        self._net = Path(f"/proc/{holder.pid}/net")
        self.enter = ["nsenter", f"--target={holder.pid}", "--user", "--net", "--preserve-credentials"]

    def attempts(self):
        names, values = (line.split() for line in (self._net / "snmp").read_text().splitlines()[:2])
        version_6 = (self._net / "snmp6").read_text() if (self._net / "snmp6").exists() else ""
        counts = [values[names.index("OutNoRoutes")], *re.findall(r"Ip6OutNoRoutes\s+(\d+)", version_6)]
        return sum(map(int, counts))


@pytest.fixture
def namespace():
    command = ["unshare", "--map-current-user", "--net", "sh", "-c", "echo ready; read -r _"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        if not holder.stdout.readline():
            pytest.skip("this system does not let its users make network namespaces")
        yield Namespace(holder)


def test_an_attempt_to_connect_would_be_noticed(namespace):
    script = "import socket; socket.socket().connect_ex(('127.0.0.1', 9))"
    subprocess.run([*namespace.enter, sys.executable, "-c", script], check=True)
    assert namespace.attempts() == 1


@contextlib.contextmanager
def listening(home, namespace, card):
    """Yields a function that gives the events so far."""
    command = [*namespace.enter, sys.executable, "-m", "roadtrip_voice", "listen", "--json", "--home", home]
    log = home.with_name("events")
    with log.open("w") as out, subprocess.Popen(command, env=os.environ | card.env, stdout=out) as process:
        try:
            yield lambda: [json.loads(line) for line in log.read_text().split("\n")[:-1]]
        finally:
            process.terminate()


def test_the_whole_loop_runs_and_never_tries_the_network(tmp_path, namespace):
    home = tmp_path / "home"

    def offline(*arguments, **options):
        return run(home, *arguments, prefix=namespace.enter, **options)

    def in_voice(text, voice="piper-john"):
        return synthesise(settings.load(home=home), text, voice)

    offline("setup", "--if-needed")
    lines = "The quick brown fox jumps over the lazy dog. Are we nearly there yet? I can see a castle."
    for name, seat, voice in (("Dad", "driver", "piper-kristin"), ("Sam", "shotgun", "piper-john")):
        soundfile.write(tmp_path / "voice.wav", in_voice(lines, voice), RATE)
        offline("player", "add", name, "--seat", seat, tmp_path / "voice.wav")
    offline("player", "add", "Maya")
    offline("type", input="Sam: referee, start an adventure\nSam: referee, play something spooky\n")

    with SoundCard() as card, listening(home, namespace, card) as events:
        wait_until(events, 120, "the greeting")

        def scored():
            card.speak(in_voice("Referee, give Maya a point."))
            speaker.listen(3)
            return json.loads(offline("status", "--json").stdout)["players"]["Maya"]["points"]

        speaker = card.record()
        wait_until(scored, 120, "a point")
        wait_until(lambda: all(speaker.listen(0.2).any() for _ in range(25)), 60, "unbroken music")

    offline("recap", "--out", tmp_path / "trip.html")
    offline("music", "list")
    assert namespace.attempts() == 0
    assert [path for path in (home, *home.rglob("*")) if path.stat().st_mode & 0o077] == []
