"""Live sound on a virtual sound card, with ways to check that it hears and plays."""

import threading

import numpy as np

from roadtrip_voice.ports import RATE, Recording
from tests.support.cabin import rms
from tests.support.soundcard import wait_until
from tests.support.tones import strength, tone


def has_tone(audio, hz):
    tenths = audio[: len(audio) // 1600 * 1600].reshape(-1, 1600)
    return any(strength(tenth, hz) > max(0.05, rms(tenth)) for tenth in tenths)


class Rig:
    def __init__(self, card, sound, reading=True):
        self.card, self.sound = card, sound
        self.blocks, self.faults = [], []
        if reading:
            threading.Thread(target=self._read, daemon=True).start()

    def _read(self):
        for block in self.sound.microphone():
            self.blocks.append(block.audio)

    def heard(self, first=0):
        return np.concatenate([np.zeros(0), *self.blocks[first:]])

    def says(self, fault):
        return wait_until(lambda: self.faults.extend(self.sound.faults()) or fault in self.faults, 60, fault)

    def hears(self):
        first = len(self.blocks)
        return wait_until(lambda: self.card.speak(tone(900, 0.4)) or has_tone(self.heard(first), 900), 60)

    def plays(self, sink="speaker"):
        recorder = self.card.record(sink)
        self.sound.say([Recording(tone(1300, 0.5), "")])
        return wait_until(lambda: has_tone(recorder.audio(), 1300), what="the reply")

    def clock_runs(self):
        before = len(self.heard())
        return wait_until(lambda: len(self.heard()) > before + RATE, what="the clock")
