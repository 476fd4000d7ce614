"""What several microphones have just heard, the noise that they are in, and who has just joined in."""

from collections import deque

import numpy as np

from roadtrip_voice.hearing.detect.tape import Tape
from roadtrip_voice.hearing.parameters import Separating
from roadtrip_voice.hearing.seats import beam
from roadtrip_voice.hearing.seats.field import Field, Whitening, noise_in
from roadtrip_voice.hearing.seats.newcomers import Newcomers
from roadtrip_voice.hearing.seats.places import Bearing
from roadtrip_voice.hearing.seats.spectra import HOP_S, SIZE, VOICE_BAND, analyse, padded, through
from roadtrip_voice.ports import RATE, Audio, Channels

_BATCH = 16  # frames at a time are searched for a newcomer, since most of the cost is the same for one
_NOISE_S = 4.0  # is looked back over
_NOISE_EVERY_S = 2.0
_ENOUGH_S = 10  # of a recording, for its bearing
_STILL_TALKING_S = 0.6  # after the last speech


class Microphones:
    def __init__(self, count: int, start_s: float, limits: Separating) -> None:
        self.limits, self.tape = limits, Tape(count)
        self.tape.skip(round(start_s * RATE))
        self.whitening = Whitening.of(noise_in(np.zeros((SIZE, count), np.float32)))
        self.joined_s: deque[float] = deque(maxlen=16)  # when each recent newcomer began
        self._newcomers = Newcomers(limits)
        self._began_s = self._noise_due_s = self._searched_s = self.speech_end_s = start_s

    def step(self, frame: Channels, speech_end_s: float) -> float | None:
        """Gives the time at which someone has just begun, if that was from a new direction."""
        self.tape.write(frame)
        now_s, self.speech_end_s = self.tape.end_s, speech_end_s
        if now_s >= self._noise_due_s:
            self._noise_due_s = now_s + min(_NOISE_EVERY_S, now_s - self._began_s)
            recent = self.tape.read(max(self._began_s, now_s - _NOISE_S), now_s)
            self.whitening = Whitening.of(noise_in(recent))
        start_s = max(self._searched_s, now_s - (_BATCH + 1) * HOP_S)
        if now_s - start_s < _BATCH * HOP_S + HOP_S / 2 or now_s - speech_end_s > _STILL_TALKING_S:
            return None
        sound = self.tape.read(start_s, now_s)
        self._searched_s = now_s - HOP_S
        joined_s = self._newcomers.step(Field(analyse(sound), self.whitening, VOICE_BAND), start_s)
        if joined_s is not None:
            self.joined_s.append(joined_s)
        return joined_s

    def read(self, start_s: float, end_s: float) -> Audio:
        """Through a beam toward whoever speaks in that span."""
        return toward_the_talker(self.tape.read(start_s, end_s), self.whitening)

    def bearing(self, start_s: float, end_s: float) -> Bearing:
        return Bearing.of(Field(analyse(padded(self.tape.read(start_s, end_s))), self.whitening))


def toward_the_talker(sound: Channels, whitening: Whitening) -> Audio:
    spectra = analyse(padded(sound))
    field = Field(spectra, whitening)
    return through(beam.toward(field, field.beyond_noise), spectra, len(sound))


def in_recording(sound: Channels) -> tuple[Audio, Bearing]:
    """What the one talker in a recording says, and where from."""
    whitening = Whitening.of(noise_in(padded(sound)))
    opening = Field(analyse(padded(sound[: _ENOUGH_S * RATE])), whitening)
    return toward_the_talker(sound, whitening), Bearing.of(opening)
