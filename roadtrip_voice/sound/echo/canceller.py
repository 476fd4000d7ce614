"""Subtracts a prediction of our own sound from the microphone, and does nothing else to it.

Suppressing what is left would make the echo quieter still, but it would also damage the voices that the
recogniser needs. Until an echo has been found, the microphone passes through untouched.
"""

import math

import numpy as np

from roadtrip_voice.ports import RATE, Audio, Channels
from roadtrip_voice.sound.echo.alignment import Cursor, locate
from roadtrip_voice.sound.echo.delay import SEARCHED_S
from roadtrip_voice.sound.echo.estimate import SILENCE, Estimate
from roadtrip_voice.sound.echo.history import History
from roadtrip_voice.sound.echo.room import BLOCK, SPAN, Room, energy

_LONGEST_DELAY = round(SEARCHED_S * RATE)
_LONGEST_JUMP = RATE * 4 // 10  # either way; after a longer one, the echo is learnt afresh
_SEARCH_WINDOW = 60 * BLOCK
_JUMP_WINDOW = 16 * BLOCK
_SEARCH_EVERY = 8 * BLOCK
_LEAD = 128  # room in the filter for sound that arrives before the strongest path
_CLEAR = 7.0
_BORNE_OUT = 0.8  # of the energy that we subtract, what the microphone must lose by it
_FAIR_PART = 0.15  # of the microphone's energy


class _Backoff:
    """Spaces out a costly search that keeps finding nothing. It counts in chances to search."""

    def __init__(self, shortest: int, longest: int, patience: int = 0) -> None:
        self._shortest, self._longest, self._patience = shortest, longest, patience
        self._tries = self._wait = 0

    def due(self) -> bool:
        self._wait -= 1
        if self._wait > 0:
            return False
        self._wait = min(self._shortest + max(self._tries - self._patience, 0), self._longest)
        self._tries += 1
        return True

    def put_off(self, chances: int) -> None:
        self._wait += chances

    def reset(self) -> None:
        self._tries = self._wait = 0


class Canceller:
    """Give it the mix with `played` as that goes to the speakers, and the microphone as that arrives."""

    def __init__(self) -> None:
        self._played = History(_SEARCH_WINDOW + _LONGEST_DELAY + 2 * SPAN + RATE)
        self._microphones = [History(_SEARCH_WINDOW)]
        self._residue = History(_SEARCH_WINDOW)  # of the first, by which the echo is found and followed
        self._unprocessed = np.zeros(0, np.float32)
        self._echo: Estimate | None = None
        self._jumps = _Backoff(shortest=1, longest=8, patience=2)
        self._trials = _Backoff(shortest=2, longest=8, patience=16)
        self._second_looks = _Backoff(shortest=16, longest=16)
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

    def cancel(self, microphone: Channels) -> Channels:
        """Works in blocks of 16 ms, and keeps any remainder for the next call."""
        if microphone.shape[1:] != self._unprocessed.shape[1:]:
            self._change_microphones(microphone.shape[1:])
        waiting = np.concatenate([self._unprocessed, microphone])
        whole = len(waiting) // BLOCK * BLOCK
        self._unprocessed, self.removed = waiting[whole:], 0.0
        for block in waiting[:whole].reshape(-1, BLOCK, len(self._microphones)).swapaxes(1, 2):
            for history, row in zip(self._microphones, block, strict=True):
                history.append(row)
            if self._echo:
                self.removed += self._echo.remove_from(block)
            self._residue.append(block[0])
            if self._residue.end % _SEARCH_EVERY == 0:
                self._search()
        return waiting[:whole]

    def _change_microphones(self, columns: tuple[int, ...]) -> None:
        self._microphones = [History(_SEARCH_WINDOW) for _ in range(math.prod(columns))]
        self._unprocessed = np.zeros((len(self._unprocessed), *columns), np.float32)
        self._echo = None
        self._trials.reset()

    def _search(self) -> None:
        heard, residue = self._microphones[0].latest(_JUMP_WINDOW), self._residue.latest(_JUMP_WINDOW)
        subtracted, whole = energy(heard - residue), energy(heard)
        borne_out = whole - energy(residue) > _BORNE_OUT * subtracted
        faint = subtracted <= _FAIR_PART * whole
        if (borne_out and not faint) or not whole or self._played_nothing():
            self._jumps.reset()
            self._trials.reset()
            self._failed_trials = 0
        elif self._echo and faint and self._echo.is_trusted:
            # People are talking or we are quiet, unless what we have found is only a faint copy of the echo.
            self._jumps.reset()
            if self._second_looks.due():
                self._try_afresh()
        elif self._echo and self._jumps.due() and self._follow_jump(self._echo, heard, residue):
            self._jumps.reset()
            self._trials.reset()
        elif self._trials.due():
            self._try_afresh()

    def _played_nothing(self) -> bool:
        return bool(np.abs(self._played.latest(_SEARCH_WINDOW + _LONGEST_DELAY)).max() < SILENCE)

    def _follow_jump(self, echo: Estimate, heard: Audio, residue: Audio) -> bool:
        """A dropout shifts the echo but leaves the cabin as it was, so what was learnt still fits."""
        end = min(round(echo.cursor.position) + _LONGEST_JUMP, self._played.end)
        length = len(heard) + 2 * _LONGEST_JUMP + SPAN
        echoes = echo.room.echo_of(self._played.read(end - length, length))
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

    def _try_afresh(self) -> None:
        """Learns a newly found echo from the last second, and keeps it if it would have done better.

        Music repeats itself, so a clear peak alone proves nothing.
        """
        heard = self._microphones[0].latest(_SEARCH_WINDOW)
        played = self._played.latest(_SEARCH_WINDOW + _LONGEST_DELAY)
        peak = locate(heard, played)
        start = self._played.end - len(played) + peak.offset + _LEAD
        known = self._echo.cursor if self._echo else None
        if peak.clarity < _CLEAR or (
            known and -SPAN / 4 < start + len(heard) - known.position < _LEAD * 0.75
        ):
            return
        gain = energy(heard) / (energy(played[round(peak.offset) :][: len(heard)]) + 1e-9)
        room = Room(min(gain, 1e3), len(self._microphones))
        trial = Estimate(self._played, Cursor(start, known.drift if known else 0), room)
        left = np.array([each.latest(_SEARCH_WINDOW) for each in self._microphones])
        for block in np.split(left, _SEARCH_WINDOW // BLOCK, axis=1):
            trial.remove_from(block)
        half = _SEARCH_WINDOW // 2
        if energy(left[0, -half:]) < 0.85 * energy(self._residue.latest(half)):
            self._echo, self._failed_trials = trial, 0
            self._trials.reset()
        else:
            self._failed_trials += 1
            self._trials.put_off(min(self._failed_trials, 12))
