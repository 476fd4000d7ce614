"""One belief about the echo: where in the reference it is, and what the cabin does to it.

What we played is known well before it is heard, so the echo is predicted for a batch of blocks at once, and
learnt from once they have all been heard. That is cheap, and no block waits for the rest of its batch.
"""

import numpy as np

from roadtrip_voice.ports import Audio
from roadtrip_voice.sound.echo.alignment import Cursor
from roadtrip_voice.sound.echo.history import REACH, History
from roadtrip_voice.sound.echo.room import BLOCK, LONGEST_BATCH, PARTITIONS, SPAN, Room, energy, tilted

SILENCE = 1e-5

_GAIN_WANDER = 1e-4
_TRUST_RATE = 0.15
_FULL_TRUST = 0.6  # below half of the prediction in the microphone, subtracting all of it would do harm
_FADE = np.linspace(0, 1, BLOCK, dtype=np.float32)


class Estimate:
    def __init__(self, played: History, cursor: Cursor, room: Room) -> None:
        self.cursor, self.room = cursor, room
        self._played = played
        self._echoes: list[Audio] = []  # predicted for this batch so far
        self._heard: list[Audio] = []
        self._silent_blocks = 0
        self._echo_power = self._shared_power = self._trust = 0.0

    def remove_from(self, block: Audio) -> float:
        """Subtracts the echo, in place, from each microphone's row. Gives the energy that the first lost."""
        if len(self._heard) >= self.room.batch_size:
            self._learn()
        if len(self._heard) == len(self._echoes):
            self._predict()
        echo = self._echoes[len(self._heard)]
        self._heard.append(block.copy())
        self.cursor.advance(BLOCK)
        if self._silent or not np.count_nonzero(block):
            return 0.0
        return self._subtract(echo, block)

    def move_to(self, position: float) -> None:
        self.cursor = Cursor(position, self.cursor.drift)
        self.room.predict(self._played.read_between(position - SPAN - BLOCK, SPAN + BLOCK))
        self._echoes, self._heard, self._silent_blocks = [], [], 0

    @property
    def is_trusted(self) -> bool:
        """Whether the microphone bore out the prediction, when last there was one."""
        return self._trust == 1

    @property
    def _silent(self) -> bool:
        return self._silent_blocks > PARTITIONS + LONGEST_BATCH

    def _predict(self) -> None:
        """The rest of the batch, or as much of it as has been played."""
        position, pace = self.cursor.position, BLOCK * (1 + self.cursor.drift)
        known = int((self._played.end - REACH - position) / pace)
        blocks = max(1, min(self.room.batch_size - len(self._echoes), known))
        reference = np.array([self._played.read_between(position + n * pace, BLOCK) for n in range(blocks)])
        self._silent_blocks = 0 if np.abs(reference).max() > SILENCE else self._silent_blocks + blocks
        silence = np.zeros((blocks, self.room.microphones, BLOCK), np.float32)
        self._echoes.extend(silence if self._silent else self.room.predict(reference.ravel()))

    def _learn(self) -> None:
        echoes, heard = self._echoes, np.array(self._heard)
        self._echoes, self._heard = [], []
        if (
            self._silent or not heard[:, 0].any(axis=1).all()
        ):  # a muted microphone says nothing about the cabin
            return
        echo = np.array(echoes)
        mismatch = self.room.learn(echo, heard - echo)
        self.cursor.correct(mismatch.early, mismatch.early_variance)
        wander = _GAIN_WANDER * len(echo)
        self.room.amplify(1 + mismatch.louder * wander / (wander + mismatch.louder_variance))

    def _subtract(self, echo: Audio, block: Audio) -> float:
        """Fades the prediction out while the microphone does not bear it out."""
        bright = tilted(echo[0])
        echo_power, shared_power = float(bright.dot(bright)), float(bright.dot(tilted(block[0])))
        self._echo_power += _TRUST_RATE * (echo_power - self._echo_power)
        self._shared_power += _TRUST_RATE * (shared_power - self._shared_power)
        before = self._trust
        self._trust = min(max(self._shared_power / (self._echo_power + 1e-12) / _FULL_TRUST, 0.0), 1.0)
        if before == self._trust == 1:
            block -= echo
            return echo_power
        faded = echo * (before + (self._trust - before) * _FADE)
        block -= faded
        return energy(faded[0])
