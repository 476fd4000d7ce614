"""Usage: compare_hearing.py OTHER_PYTHON

Gives the same recordings and typed lines to this Python and to another. Exits with 1 if they understand them
differently, or if the other cannot load a compiled dependency.
"""

import itertools
import json
import resource
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import av
import numpy as np
import soundfile

from roadtrip_voice import settings
from roadtrip_voice.games.core.events import PlayerAdded
from roadtrip_voice.hearing.recognise.denoise import rms
from roadtrip_voice.hearing.speakers.noise import road_noise
from roadtrip_voice.language.grammar import Grammar, parse
from roadtrip_voice.language.vocabulary import Vocabulary
from roadtrip_voice.ports import RATE
from roadtrip_voice.referee.saved_game import SavedGame
from roadtrip_voice.tools import demo

PLAYERS = ("Dad", "Sam")
ENROLMENT = "Is that a castle on the hill, or just a very large shed? Wake me up when we can see the sea."
SPOKEN = (
    ("Sam", "Referee, give Dad two points."),
    ("Dad", "There is a wizard on the roof."),
    ("Dad", "Referee, whose turn is it?"),
    ("Sam", "Referee, remind us what the scores are."),
)
# No template matches these, so they go through the sentence encoder.
TYPED = ("i reckon Dad has earned a point", "remind us what the scores are", "we could do with a plot twist")
NOT_OTHERWISE_LOADED = "dbus_fast.aio, kaldi_native_fbank, piper, sounddevice, vosk"
LEAST_HEARD = 2  # agreeing on nothing would prove nothing
SNR_DB = 15
PAUSE_S = 1.5
HUNG_AFTER_S = 1800


def run(python, *arguments, text=""):
    try:
        done = subprocess.run(
            [python, *arguments], input=text, stdout=subprocess.PIPE, text=True, timeout=HUNG_AFTER_S
        )
    except subprocess.TimeoutExpired:
        sys.exit(f"{python} did not finish in {HUNG_AFTER_S} s.")
    if done.returncode:
        sys.exit(f"{python} failed with status {done.returncode}.")
    return done.stdout


def understood(python, home, *arguments, text=""):
    flags = ("--json", "--home", home, "--voice", "pyttsx3")
    events = map(json.loads, run(python, "-m", "roadtrip_voice", *arguments, *flags, text=text).splitlines())
    return [(e["type"], e["speaker"], e["intent"], e["slots"]) for e in events if "intent" in e]


def record(home, path):
    """As a lossless M4A, so that FFmpeg is what reads it."""
    chosen = settings.load(home=home)
    with SavedGame(chosen) as saved:
        for name in PLAYERS:
            saved.apply(PlayerAdded(name, None, 1), [demo.speak(chosen, name, ENROLMENT)])
        saved.apply(PlayerAdded("Maya", None, 0))  # the Adventure needs a third
    understood(sys.executable, home, "type", text="Sam: referee, start an adventure\n")
    takes = [demo.speak(chosen, name, text) for name, text in SPOKEN]
    speech = np.concatenate([np.pad(take, (round(PAUSE_S * RATE), 0)) for take in takes])
    noise = road_noise(len(speech), np.random.default_rng(0)) * rms(takes[0]) / 10 ** (SNR_DB / 20)
    frame = av.AudioFrame.from_ndarray((speech + noise).astype(np.float32)[None], "fltp", "mono")
    frame.rate = RATE
    with av.open(path, "w") as file:
        stream = file.add_stream("alac", RATE, layout="mono")
        file.mux([*stream.encode(frame), *stream.encode(None)])
    # This caches the voiceprints, which would take minutes under emulation.
    soundfile.write(path.with_suffix(".wav"), np.zeros(RATE), RATE)
    understood(sys.executable, home, "replay", path.with_suffix(".wav"))


def results(python, home, path):
    def fresh():
        return shutil.copytree(home, tempfile.mkdtemp(dir=home.parent), dirs_exist_ok=True)

    began_s = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    machine = run(python, "-c", f"import os, {NOT_OTHERWISE_LOADED}; print(os.uname().machine)").strip()
    typed = understood(python, fresh(), "type", text="".join(f"Sam: referee, {line}\n" for line in TYPED))
    spoken = understood(python, fresh(), "replay", path)
    used_s = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - began_s
    print(f"{machine} took {used_s:.0f} s of CPU.", flush=True)
    return typed, spoken


def main():
    commands = Grammar().commands(Vocabulary(PLAYERS, game="adventure"))
    if plain := [line for line in TYPED if parse(line, commands)]:
        sys.exit(f"A template now matches {plain}. Reword TYPED, so that it needs the sentence encoder.")
    with tempfile.TemporaryDirectory() as folder:
        home, path = Path(folder, "home"), Path(folder, "trip.m4a")
        record(home, path)
        here = results(sys.executable, home, path)
        if min(map(len, here)) < LEAST_HEARD:
            sys.exit(f"This machine understood only {here}, which is too little to compare.")
        there = results(sys.argv[1], home, path)
    for kind, *both in zip(("typed", "spoken"), here, there, strict=True):
        for ours, theirs in itertools.zip_longest(*both):
            print(
                f"{kind:7}", f"same: {ours}" if ours == theirs else f"DIFFERENT: {ours} here, {theirs} there"
            )
    sys.exit(here != there)


if __name__ == "__main__":
    main()
