"""The real `listen`, running on a virtual sound card."""

import json
import os
import subprocess
import sys
import tempfile
import threading
import time

import soundfile

from roadtrip_voice.ports import RATE
from roadtrip_voice.tools import demo
from tests.support import program
from tests.support.soundcard import wait_until

_PATIENCE_S = 12
_ENROLMENT = "Is that a castle on the hill? Wake me when we can see the sea. Who packed the goat and the map?"


def start_an_adventure(settings):
    """Dad drives, Sam has shotgun, and Maya and Oliver are behind. Only Sam's voice is enrolled."""
    with tempfile.NamedTemporaryFile(suffix=".wav") as voice:
        soundfile.write(voice.name, demo.speak(settings, "Sam", _ENROLMENT), RATE)
        for player in (["Dad", "--seat=driver"], ["Sam", "--seat=shotgun", voice.name], ["Maya"], ["Oliver"]):
            program.run(settings.home, "player", "add", *player)
    program.run(settings.home, "type", input="Sam: referee, start an adventure\n")


class Listener:
    def __init__(self, card, home, *flags):
        self.card, self.events, self._home = card, [], home
        self.process = subprocess.Popen(
            [sys.executable, "-m", "roadtrip_voice", "listen", "--json", *flags],
            env=os.environ | card.env | {"ROADTRIP_HOME": str(home), "ROADTRIP_MEDIA": ""},
            stdout=subprocess.PIPE,
        )
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.terminate()
        try:
            self.process.wait(30)
        finally:
            self.process.kill()
            self._reader.join()

    def _read(self):
        with self.process.stdout as lines:
            for line in lines:
                self.events.append(json.loads(line))

    def heard(self):
        return [event for event in self.events if event["type"] == "heard"]

    def says(self, words):
        """Waits for a reply that holds these words."""
        return wait_until(lambda: self._said(words), 90, f"it to say {words!r}")

    def tell(self, takes):
        """Repeats a command, as a person would, until it is heard and its speaker known. Gives that event."""
        for audio in takes:
            before = len(self.heard())
            self.card.speak(audio)
            deadline = time.monotonic() + _PATIENCE_S
            while time.monotonic() < deadline:
                commands = [event for event in self.heard()[before:] if event["intent"] != "Wake"]
                if commands and commands[0]["speaker"]:
                    return commands[0]
                if commands:
                    break
                time.sleep(0.02)
        raise AssertionError(f"it heard nothing; it printed {self.events}")

    def points(self, name):
        return json.loads(program.run(self._home, "status", "--json").stdout)["players"][name]["points"]

    def _said(self, words):
        assert self.process.poll() is None, "listen has ended"
        return next((e for e in self.events if e["type"] == "said" and words in e["text"]), None)
