"""Synthetic passengers on a short trip. Their speech goes through the same hearing as a microphone's."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import soxr

from roadtrip_voice import models
from roadtrip_voice.games.core.events import PlayerAdded
from roadtrip_voice.hearing.recognise.denoise import rms
from roadtrip_voice.hearing.speakers.noise import road_noise
from roadtrip_voice.loop.offline import OfflineLoop, offline_loop
from roadtrip_voice.ports import RATE, Audio
from roadtrip_voice.referee.saved_game import SavedGame
from roadtrip_voice.settings import Settings
from roadtrip_voice.sound.voices import piper_installed, synthesise

Event = dict[str, Any]

# A Piper voice, an espeak one to stand in for it, and how much higher it is pitched.
CAST = {
    "Dad": ("piper-john", "espeak:m1", 1.0),
    "Sam": ("piper-kristin", "espeak:f4", 1.0),
    "Maya": ("piper-ljspeech", "espeak:f2", 1.22),
    "Oliver": ("piper-bryce", "espeak:m7", 1.2),
}
_ENROLMENT = (
    "We packed the sandwiches, the map and three spare socks.",
    "Is that a castle on the hill, or just a very large shed?",
    "Wake me up when we can see the sea.",
    "Nobody told me that the goat was coming too.",
)
_ADVENTURE = (
    ("Sam", "Okay {wake}, let's start an adventure."),
    ("Dad", "Suddenly that wind farm pulls up its roots and starts marching towards us."),
    ("Maya", "Who is giving the windmills their orders?"),
    ("Sam", "{wake}, I think Maya deserves two points for that."),
    ("Sam", "{wake}, could we have some spooky music?"),
    ("Dad", "{wake}, that's a bit too loud."),
    ("Maya", "{wake}, give Maya another point."),
    ("Sam", "{wake}, one point for Dad, no, sorry, Oliver."),
    ("Oliver", "Are we nearly there yet?"),
    ("Sam", "{wake}, that's bad form, Oliver."),
    ("Maya", "{wake}, who's winning at the moment?"),
    ("Oliver", "{wake}, can you give me an idea for a movie?"),
    ("Sam", "{wake}, that's enough music, thanks."),
    ("Sam", "{wake}, let's play B Movie."),
)
_IDEAS = {
    "character": "The character is a vampire who is afraid of the dark.",
    "prop": "The prop is a very old sandwich.",
    "setting": "The setting is a supermarket in space.",
    "plot twist": "The twist is that the dog was driving all along.",
    "finale": "The ending is a big dance contest.",
    "special effect": "The special effect is a flying saucer on a string.",
    "genre": "The genre is a musical western.",
}
_STORY = "So the vampire rides into the supermarket, singing, and the sandwich challenges him to a dance."
_RATINGS = {
    "Dad": "I give it two stars.",
    "Maya": "I give it three stars.",
    "Oliver": "I give it three stars.",
}
_SPEECH_LEVEL, _NOISE_LEVEL = 0.06, 0.006
_TRIES = 4
_MOST_ANSWERS = 20


def speak(settings: Settings, name: str, text: str) -> Audio:
    piper, espeak, pitch = CAST[name]
    if piper_installed() and models.available(settings, piper):
        speech: Audio = soxr.resample(synthesise(settings, text, piper), RATE * pitch, RATE)
    else:
        speech = synthesise(settings, text, espeak)
    return speech * (_SPEECH_LEVEL / rms(speech))


def enrol(settings: Settings) -> None:
    with SavedGame(settings) as saved:
        for name in CAST:
            clips = [speak(settings, name, line) for line in _ENROLMENT]
            saved.apply(PlayerAdded(name, None, len(clips)), clips)


class Passengers:
    """Like people, they wait for the Referee to finish, and repeat what it did not catch."""

    def __init__(
        self, settings: Settings, loop: OfflineLoop, heard: list[Event], emit: Callable[[Event], None]
    ) -> None:
        self._settings, self._loop, self._heard, self._emit = settings, loop, heard, emit
        self._noise = _NOISE_LEVEL * road_noise(10 * RATE, np.random.default_rng(0))

    @property
    def _asking(self) -> Event:
        return self._loop.session.state()["asking"] or {"for": None}

    def chat(self, name: str, text: str) -> None:
        self._show(name, text)
        self._play(speak(self._settings, name, text))
        self.wait(0.5)

    def _show(self, name: str, text: str) -> None:
        self._emit({"type": "talk", "t": round(self._loop.ears.now_s, 2), "speaker": name, "text": text})

    def tell(self, name: str, text: str) -> None:
        for _ in range(_TRIES):
            before = len(self._heard)
            self._play(speak(self._settings, name, text))
            for _ in range(22):
                if len(self._heard) == before:
                    self.wait(0.1)
            self.listen()
            if len(self._heard) > before:
                return
            self._show(name, text)

    def command(self, name: str, text: str) -> None:
        for _ in range(_TRIES):
            self.tell(name, text)
            if self._asking["for"] == "confirm" and self._asking["player"] == name:
                self.tell(name, "Yes, that was me.")
            if self._asking["for"] not in ("confirm", "vouch"):
                return
            self.tell(name, f"{self._settings.wake_word}, cancel that.")

    def make_a_movie(self) -> None:
        for _ in range(_MOST_ANSWERS):
            name, movie = self._asking.get("player", ""), self._loop.session.state()["movie"]
            match self._asking["for"]:
                case "asset":
                    asset = next(asset for asset in _IDEAS if asset not in movie["assets"])
                    self.tell(name, _IDEAS[asset])
                case "story":
                    self.chat(name, _STORY)
                    self.tell(name, f"{self._settings.wake_word}, the end.")
                case "rating":
                    self.tell(name, _RATINGS.get(name, "Two stars."))
                case _:
                    return

    def listen(self) -> None:
        while self._loop.sound.speaking:
            self.wait(0.1)
        self.wait(0.6)

    def wait(self, seconds: float) -> None:
        self._play(np.zeros(int(seconds * RATE), np.float32))

    def _play(self, speech: Audio) -> None:
        start = int(self._loop.ears.now_s * RATE)
        self._loop.feed(speech + self._noise[np.arange(start, start + len(speech)) % len(self._noise)])


def perform(settings: Settings, out: Path, emit: Callable[[Event], None]) -> None:
    """In a throwaway home. Conversation, and any line that the Referee misses, is emitted as `talk`."""
    heard: list[Event] = []

    def note(event: Event) -> None:
        heard.extend([event] if event["type"] == "heard" else [])
        emit(event)

    with TemporaryDirectory() as home:
        settings = replace(settings, home=Path(home))
        enrol(settings)
        with offline_loop(settings, note, out, seed=1) as loop:
            passengers = Passengers(settings, loop, heard, emit)
            passengers.listen()
            for name, line in _ADVENTURE:
                if "{wake}" in line:
                    passengers.command(name, line.format(wake=settings.wake_word))
                else:
                    passengers.chat(name, line)
            passengers.make_a_movie()
            emit(loop.session.state())
