"""Names whose spelling misleads: how often a command reaches the right player, before and after learning.

The voices are Piper's, given each name's true phonemes.
"""

import argparse
import tempfile
from collections import Counter
from dataclasses import replace
from pathlib import Path

import numpy as np
import soxr
from piper import PiperVoice, SynthesisConfig

from roadtrip_voice import models, settings
from roadtrip_voice.games.car.names import name_in, respelling
from roadtrip_voice.games.core.events import PlayerAdded
from roadtrip_voice.hearing.recognise.denoise import rms
from roadtrip_voice.hearing.recognise.loading import load_recognizer
from roadtrip_voice.hearing.recognise.pronunciation import sounds
from roadtrip_voice.hearing.speakers.noise import road_noise
from roadtrip_voice.loop.offline import offline_loop
from roadtrip_voice.ports import RATE, Audio
from roadtrip_voice.referee.saved_game import SavedGame

# ruff: noqa: RUF001 (phonetic symbols)
NAMES = {
    "Niamh": "nˈiːv", "Tadhg": "tˈaɪɡ", "Kwame": "kwˈɑːmeɪ", "Caoimhe": "kˈiːvə", "Eoin": "ˈoʊɪn",
    "Xochitl": "sˈoʊtʃi", "Qing": "tʃˈɪŋ", "Sinead": "ʃɪnˈeɪd",
}  # fmt: skip
COMMANDS = ("Referee, point to {}", "Referee, take a point from {}")
OWNER, OTHERS = "piper-kristin", ("piper-john", "piper-bryce")
LEVEL = 0.05


def speak(voice: PiperVoice, template: str, name: str, snr_db: float, pause_s: float) -> Audio:
    phonemes = [*voice.phonemize(template.format(""))[0], " ", *NAMES[name], "."]
    plainly = SynthesisConfig(noise_scale=0, noise_w_scale=0)
    speech = voice.phoneme_ids_to_audio(voice.phonemes_to_ids(phonemes), plainly)
    speech = soxr.resample(speech, voice.config.sample_rate, RATE)
    speech = np.pad(speech * (LEVEL / rms(speech)), int(pause_s * RATE))
    return speech + LEVEL / 10 ** (snr_db / 20) * road_noise(
        len(speech), np.random.default_rng(len(speech)), 800
    )


def play(chosen: settings.Settings, learnt: dict[str, str], commands: list[tuple[str, Audio]]) -> Counter:
    tally: Counter = Counter()
    events: list[dict] = []
    with tempfile.TemporaryDirectory() as home:
        chosen = replace(chosen, home=Path(home), voice="pyttsx3")
        with SavedGame(chosen) as saved:
            for name in NAMES:
                saved.apply(PlayerAdded(name, None, 0, learnt.get(name)))
        with offline_loop(chosen, events.append) as loop:
            for name, audio in commands:
                events.clear()
                loop.feed(audio)
                named, guessed = (
                    [each["slots"].get("player") for each in events if each["type"] == kind]
                    for kind in ("heard", "guess")
                )
                tally[name] += named == [name]
                tally["asked about rightly"] += guessed == [name]
                tally["wrong"] += any(each not in (name, None) for each in named)
                while loop.sound.speaking:
                    loop.sound.advance(RATE // 10)
    return tally


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--snr", type=float, default=10, help="of the commands; names are learnt at 20 dB")
    snr_db, chosen = parser.parse_args().snr, settings.load()
    owner, *others = (PiperVoice.load(models.path(chosen, each)) for each in (OWNER, *OTHERS))
    recognizer, learnt = load_recognizer(chosen), {}
    for name in NAMES:
        audio = speak(owner, "My name is {}", name, 20, 0.1)
        heard = sounds(recognizer, audio, recognizer.transcribe(audio), name_in)
        learnt[name] = respelling(name, heard[0]) if heard else ""
    commands = [
        (name, speak(voice, each, name, snr_db, 1.5))
        for voice in others
        for each in COMMANDS
        for name in NAMES
    ]
    before, after = play(chosen, {}, commands), play(chosen, learnt, commands)
    print(f"| Name | Learnt as | Of {len(commands) // len(NAMES)}, by its spelling | Learnt |")
    print("|---|---|---|---|")
    for name in (*NAMES, "asked about rightly", "wrong"):
        print(f"| {name} | {learnt.get(name, '')} | {before[name]} | {after[name]} |")


if __name__ == "__main__":
    main()
