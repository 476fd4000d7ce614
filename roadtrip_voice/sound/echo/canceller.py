"""Subtracts a prediction of our own sound from the microphone, and does nothing else to it.

Suppressing what is left would make the echo quieter still, but it would also damage the voices that the
recogniser needs. Until an echo has been found, the microphone passes through untouched.
"""

import numpy as np

from roadtrip_voice.ports import RATE, Audio
from roadtrip_voice.sound.echo.alignment import Cursor, locate
from roadtrip_voice.sound.echo.history import History
from roadtrip_voice.sound.echo.room import BLOCK, PARTITIONS, SPAN, Room, tilted

LONGEST_DELAY = RATE * 8 // 10  # Bluetooth's 450 ms, with room for the buffers on both sides
_SEARCH_WINDOW = 60 * BLOCK
_JUMP_WINDOW = 16 * BLOCK
_SEARCH_EVERY = 8 * BLOCK
_SEARCH_WHEN_SETTLED_EVERY = 64 * BLOCK
_LEAD = 128  # room in the filter for sound that arrives before the strongest path
_CLEAR = 8.0
_SILENCE = 1e-5
_GAIN_WANDER = 1e-4


class Canceller:
    """Give it the mix with `played` as that goes to the speakers, and the microphone as that arrives."""

    def __init__(self) -> None:
        self._played = History(_SEARCH_WINDOW + LONGEST_DELAY + 2 * SPAN + RATE)
        self._heard, self._residue = History(_SEARCH_WINDOW), History(_SEARCH_WINDOW)
        self._unprocessed = np.zeros(0, np.float32)
        self._room: Room | None = None
        self._cursor = Cursor(0)
        self._candidate: float | None = None
        self._silent_blocks = 0
        self._echo_power = self._shared_power = 0.0
        self._share = 0.0

    @property
    def delay_s(self) -> float | None:
        """From the mixer to the microphone's samples, once an echo has been found."""
        if self._room is None:
            return None
        return (self._played.end - len(self._unprocessed) - self._cursor.position + _LEAD) / RATE

    def played(self, audio: Audio) -> None:
        self._played.append(audio)

    def cancel(self, microphone: Audio) -> Audio:
        """Works in blocks of 16 ms, and keeps any remainder for the next call."""
        waiting = np.concatenate([self._unprocessed, microphone])
        whole = len(waiting) // BLOCK * BLOCK
        self._unprocessed = waiting[whole:]
        for start in range(0, whole, BLOCK):
            block = waiting[start : start + BLOCK]
            self._heard.append(block)
            block[:] = self._clean(block)
            self._residue.append(block)
            if self._heard.end % _SEARCH_EVERY == 0:
                self._search()
        return waiting[:whole]

    def _clean(self, block: Audio) -> Audio:
        if self._room is None:
            return block
        reference = self._played.read_between(self._cursor.position, BLOCK)
        self._cursor.advance(BLOCK)
        self._silent_blocks = 0 if np.abs(reference).max() > _SILENCE else self._silent_blocks + 1
        if self._silent_blocks > PARTITIONS + 1 or not block.any():
            return block
        echo = self._room.predict(reference)
        mismatch = self._room.learn(echo, block - echo)
        self._cursor.correct(mismatch.early, mismatch.early_variance)
        self._room.amplify(1 + mismatch.louder * _GAIN_WANDER / (_GAIN_WANDER + mismatch.louder_variance))
        return block - self._trusted(echo, block)

    def _trusted(self, echo: Audio, block: Audio) -> Audio:
        """The prediction, faded out while subtracting it would add more than it removes."""
        bright_echo = tilted(echo)
        self._echo_power += 0.15 * (float(bright_echo @ bright_echo) - self._echo_power)
        self._shared_power += 0.15 * (float(bright_echo @ tilted(block)) - self._shared_power)
        before = self._share
        self._share = min(max(self._shared_power / (self._echo_power + 1e-12) / 0.6, 0.0), 1.0)
        return (
            echo
            if before == self._share == 1
            else echo * np.linspace(before, self._share, BLOCK, dtype=np.float32)
        )

    def _search(self) -> None:
        span = _SEARCH_WINDOW + LONGEST_DELAY
        played = self._played.read(self._played.end - span, span)
        heard = self._heard.read(self._heard.end - _SEARCH_WINDOW, _SEARCH_WINDOW)
        if np.abs(played).max() < _SILENCE or not heard.any():
            return
        if self._room:
            residue = self._residue.read(self._residue.end - _JUMP_WINDOW, _JUMP_WINDOW)
            if _energy(residue) < 0.5 * _energy(heard[-_JUMP_WINDOW:]):
                self._candidate = None
                return
            if self._follow_jump(self._room, heard[-_JUMP_WINDOW:], residue, played):
                self._candidate = None
                return
        if self._heard.end % (2 * _SEARCH_EVERY) == 0:
            self._find_echo(heard, played)

    def _follow_jump(self, room: Room, heard: Audio, residue: Audio, played: Audio) -> bool:
        """A dropout shifts the echo but leaves the cabin as it was, so what was learnt still fits."""
        played = played[-(len(heard) + LONGEST_DELAY + SPAN) :]
        size = 1 << (len(played) + SPAN).bit_length()
        spectrum = np.fft.rfft(played, size) * np.fft.rfft(room.response(), size)
        echoes = np.fft.irfft(spectrum)[SPAN : len(played)].astype(np.float32)
        peak = locate(heard, echoes)
        position = self._played.end - len(echoes) + peak.offset + len(heard)
        there = History(len(echoes))
        there.append(echoes)
        left = _energy(heard - there.read_between(peak.offset, len(heard)))
        if (
            abs(position - self._cursor.position) < 1
            or peak.clarity < _CLEAR
            or left > 0.8 * _energy(residue)
        ):
            return False
        self._cursor = Cursor(position, self._cursor.drift)
        for behind in range(PARTITIONS + 1, 0, -1):
            room.predict(self._played.read_between(position - behind * BLOCK, BLOCK))
        return True

    def _find_echo(self, heard: Audio, played: Audio) -> None:
        """Starts afresh on an echo that two searches agree on, unless the filter already covers it."""
        peak = locate(heard, played)
        start = self._played.end - len(played) + peak.offset + _LEAD
        position = start + len(heard)
        previous, self._candidate = (
            self._candidate,
            position - self._heard.end if peak.clarity > _CLEAR else None,
        )
        if previous is None or self._candidate is None or abs(previous - self._candidate) > _LEAD / 2:
            return
        if self._room and -SPAN / 4 < position - self._cursor.position < _LEAD * 3 / 4:
            return
        aligned = played[round(peak.offset) :][: len(heard)]
        self._room = Room(min(_energy(heard) / (_energy(aligned) + 1e-9), 1e3))
        self._cursor, self._candidate = Cursor(start, self._cursor.drift), None
        for block in heard.reshape(-1, BLOCK):
            self._clean(block)


def _energy(audio: Audio) -> float:
    bright = tilted(audio)
    return float(bright @ bright)
