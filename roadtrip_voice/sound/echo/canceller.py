"""Subtracts a prediction of our own sound from the microphone, and does nothing else to it.

Suppressing what is left would make the echo quieter still, but it would also damage the voices that the
recogniser needs. Until an echo has been found, the microphone passes through untouched.
"""

import numpy as np

from roadtrip_voice.ports import RATE, Audio
from roadtrip_voice.sound.echo.alignment import Cursor, locate
from roadtrip_voice.sound.echo.delay import SEARCHED_S
from roadtrip_voice.sound.echo.history import History
from roadtrip_voice.sound.echo.room import BLOCK, PARTITIONS, SPAN, Room, energy, tilted

_LONGEST_DELAY = round(SEARCHED_S * RATE)
_LONGEST_JUMP = RATE * 4 // 10  # either way; after a longer one, the echo is learnt afresh
_SEARCH_WINDOW = 60 * BLOCK
_JUMP_WINDOW = 16 * BLOCK
_SEARCH_EVERY = 8 * BLOCK
_LEAD = 128  # room in the filter for sound that arrives before the strongest path
_CLEAR = 7.0
_SILENCE = 1e-5
_GAIN_WANDER = 1e-4
_TRUST_RATE = 0.15
_FULL_TRUST = 0.6  # below half of the prediction in the microphone, subtracting all of it would do harm


class _Echo:
    """One belief about the echo: where in the reference it is, and what the cabin does to it."""

    def __init__(self, played: History, cursor: Cursor, room: Room) -> None:
        self.cursor, self.room = cursor, room
        self._played = played
        self._silent_blocks = 0
        self._echo_power = self._shared_power = self._trust = 0.0

    def remove_from(self, block: Audio) -> Audio:
        reference = self._played.read_between(self.cursor.position, BLOCK)
        self.cursor.advance(BLOCK)
        self._silent_blocks = 0 if np.abs(reference).max() > _SILENCE else self._silent_blocks + 1
        if self._silent_blocks > PARTITIONS + 1:
            return block
        echo = self.room.predict(reference)
        if not block.any():  # a muted microphone says nothing about the cabin
            return block
        mismatch = self.room.learn(echo, block - echo)
        self.cursor.correct(mismatch.early, mismatch.early_variance)
        self.room.amplify(1 + mismatch.louder * _GAIN_WANDER / (_GAIN_WANDER + mismatch.louder_variance))
        return block - self._trusted(echo, block)

    def move_to(self, position: float) -> None:
        self.cursor = Cursor(position, self.cursor.drift)
        for behind in range(PARTITIONS + 1, 0, -1):
            self.room.predict(self._played.read_between(position - behind * BLOCK, BLOCK))

    def _trusted(self, echo: Audio, block: Audio) -> Audio:
        """The prediction, faded out while the microphone does not bear it out."""
        bright = tilted(echo)
        self._echo_power += _TRUST_RATE * (float(bright @ bright) - self._echo_power)
        self._shared_power += _TRUST_RATE * (float(bright @ tilted(block)) - self._shared_power)
        before = self._trust
        self._trust = min(max(self._shared_power / (self._echo_power + 1e-12) / _FULL_TRUST, 0.0), 1.0)
        if before == self._trust == 1:
            return echo
        return echo * np.linspace(before, self._trust, BLOCK, dtype=np.float32)


class Canceller:
    """Give it the mix with `played` as that goes to the speakers, and the microphone as that arrives."""

    def __init__(self) -> None:
        self._played = History(_SEARCH_WINDOW + _LONGEST_DELAY + 2 * SPAN + RATE)
        self._heard, self._residue = History(_SEARCH_WINDOW), History(_SEARCH_WINDOW)
        self._unprocessed = np.zeros(0, np.float32)
        self._echo: _Echo | None = None
        self._next_trial = 0
        self._failed_trials = 0
        self.removed = 0.0  # the energy that the last `cancel` took out

    @property
    def delay_s(self) -> float | None:
        """From the mixer to the microphone's samples, once an echo has been found."""
        if self._echo is None:
            return None
        return (self._played.end - len(self._unprocessed) - self._echo.cursor.position + _LEAD) / RATE

    def played(self, audio: Audio) -> None:
        self._played.append(audio)

    def cancel(self, microphone: Audio) -> Audio:
        """Works in blocks of 16 ms, and keeps any remainder for the next call."""
        waiting = np.concatenate([self._unprocessed, microphone])
        whole = len(waiting) // BLOCK * BLOCK
        self._unprocessed, self.removed = waiting[whole:], 0.0
        for block in waiting[:whole].reshape(-1, BLOCK):
            self._heard.append(block)
            if self._echo:
                clean = self._echo.remove_from(block)
                self.removed += energy(block - clean)
                block[:] = clean
            self._residue.append(block)
            if self._heard.end % _SEARCH_EVERY == 0:
                self._search()
        return waiting[:whole]

    def _search(self) -> None:
        played = self._played.latest(_SEARCH_WINDOW + _LONGEST_DELAY)
        heard, residue = self._heard.latest(_JUMP_WINDOW), self._residue.latest(_JUMP_WINDOW)
        if np.abs(played).max() < _SILENCE or not heard.any():
            return
        if self._echo and (_is_working(heard, residue) or self._follow_jump(self._echo, heard, residue)):
            self._failed_trials = 0
        elif self._heard.end >= self._next_trial:
            self._try_afresh(played)

    def _follow_jump(self, echo: _Echo, heard: Audio, residue: Audio) -> bool:
        """A dropout shifts the echo but leaves the cabin as it was, so what was learnt still fits."""
        end = min(round(echo.cursor.position) + _LONGEST_JUMP, self._played.end)
        length = len(heard) + 2 * _LONGEST_JUMP + SPAN
        played = self._played.read(end - length, length)
        size = 1 << (len(played) + SPAN).bit_length()
        spectrum = np.fft.rfft(played, size) * np.fft.rfft(echo.room.response(), size)
        echoes = np.fft.irfft(spectrum)[SPAN : len(played)].astype(np.float32)
        peak = locate(heard, echoes)
        position = end - len(echoes) + peak.offset + len(heard)
        if peak.clarity < _CLEAR or abs(position - echo.cursor.position) < 1:
            return False
        predicted = History(len(echoes))
        predicted.append(echoes)
        left = energy(heard - predicted.read_between(peak.offset, len(heard)))
        if left > 0.8 * energy(residue):
            return False
        echo.move_to(position)
        echo.room.doubt((left / energy(heard)) ** 2)  # a poor fit may mean another speaker altogether
        return True

    def _try_afresh(self, played: Audio) -> None:
        """Learns a newly found echo from the last second, and keeps it if it would have done better.

        Music repeats itself, so a clear peak alone proves nothing.
        """
        heard = self._heard.latest(_SEARCH_WINDOW)
        peak = locate(heard, played)
        self._next_trial = self._heard.end + 2 * _SEARCH_EVERY
        start = self._played.end - len(played) + peak.offset + _LEAD
        known = self._echo.cursor if self._echo else None
        if peak.clarity < _CLEAR or (
            known and -SPAN / 4 < start + len(heard) - known.position < _LEAD * 0.75
        ):
            return
        gain = energy(heard) / (energy(played[round(peak.offset) :][: len(heard)]) + 1e-9)
        trial = _Echo(self._played, Cursor(start, known.drift if known else 0), Room(min(gain, 1e3)))
        left = np.concatenate([trial.remove_from(block) for block in heard.reshape(-1, BLOCK)])
        half = len(left) // 2
        if energy(left[-half:]) < 0.85 * energy(self._residue.latest(half)):
            self._echo, self._failed_trials = trial, 0
        else:
            self._failed_trials += 1
            self._next_trial += min(self._failed_trials, 12) * _SEARCH_EVERY


def _is_working(heard: Audio, residue: Audio) -> bool:
    """Whether what we subtract is really there, and is a fair part of the whole. People may be talking."""
    subtracted, whole = energy(heard - residue), energy(heard)
    return subtracted > 0.15 * whole and whole - energy(residue) > 0.8 * subtracted
