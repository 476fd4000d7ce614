"""A spoken trip through the real `replay`: synthetic voices that talk and give commands, in road noise."""

import json
import random

import numpy as np
import soundfile

from benchmarks.soak.running import Running
from roadtrip_voice.hearing.recognise.denoise import rms
from roadtrip_voice.hearing.speakers.noise import road_noise
from roadtrip_voice.ports import RATE
from roadtrip_voice.tools import demo
from tests.support.processes import cpu_ms

COMMANDS = (
    *("point to Maya", "give Oliver a point", "two points to Dad", "take a point from Maya", "undo that"),
    *("what's the score", "give us a twist", "play something spooky", "pass the story to Dad", "next track"),
)
TALK = (
    "The bridge began to sing, and every lorry on it joined in.",
    "Why would a dragon need a parking ticket?",
    "I think that we should follow the sheep, since they seem to know the way.",
    "Nobody had told the wizard that the ferry was made of cheese.",
)
TURN_S = 30  # a command, time for its reply, and some talk
SNR_DB = 15


def record(settings, path, seconds):
    """No two turns are alike: each has its own words, timing and noise."""
    chance, noise = random.Random(0), np.random.default_rng(0)
    commands = [demo.speak(settings, "Sam", f"Referee, {each}.") for each in COMMANDS * 2]
    talk = [demo.speak(settings, name, line) for name in demo.CAST for line in TALK]
    with soundfile.SoundFile(path, "w", RATE, 1) as file:
        for _ in range(seconds // TURN_S + 2):
            turn = road_noise(TURN_S * RATE, noise) * rms(talk[0]) / 10 ** (SNR_DB / 20)
            for start_s, choices in ((1, commands), (10, talk), (16, talk), (22, talk)):
                speech, start = chance.choice(choices), int((start_s + chance.random()) * RATE)
                turn[start : start + len(speech)] += speech
            file.write(turn)


def play(settings, hours, hour_s):
    """Yields a reading after each hour. Its CPU is all that passes between one command and the next."""
    demo.enrol(settings)
    record(settings, settings.home / "trip.flac", hours * hour_s)
    with Running(settings.home, "replay", settings.home / "trip.flac") as running:
        hour, used_ms = 1, []
        for event in map(json.loads, running.process.stdout):
            if event["type"] == "heard":
                used_ms.append(cpu_ms(running.process.pid))
            if event["t"] > hour * hour_s:
                yield running.reading(np.diff(used_ms))
                if hour == hours:
                    return
                hour, used_ms = hour + 1, []
    raise SystemExit("replay ended early")
