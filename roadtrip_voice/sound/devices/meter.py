"""How well the microphone is set: its level, its clipping and the delay of our echo in it."""

import math
from collections import deque
from dataclasses import dataclass

from roadtrip_voice.raw_channels import count
from roadtrip_voice.sound.devices.messages import MicrophoneBlock
from roadtrip_voice.sound.echo.delay import BUFFERS_S, LONGEST_S

_BLOCKS = 500  # about eight seconds
_TOO_QUIET_DB = -45.0
_TOO_CLIPPED = 0.001


@dataclass(frozen=True)
class Reading:
    level_db: (
        float | None
    )  # of the loudest twentieth, below full scale; -inf for zeros; None for no microphone
    clipped: float  # the share of samples
    echo_delay_s: float | None  # None when the microphone has not heard the speakers
    microphones: int = 1

    @property
    def too_quiet(self) -> bool:
        return self.level_db is not None and self.level_db < _TOO_QUIET_DB

    @property
    def clipping(self) -> bool:
        return self.clipped > _TOO_CLIPPED

    @property
    def too_late(self) -> bool:
        return self.echo_delay_s is not None and self.echo_delay_s > LONGEST_S + BUFFERS_S

    def in_words(self) -> str:
        if self.level_db is None:
            return "I can't find the microphone."
        if self.clipping:
            level = "The microphone is overloaded. Turn its level down, or move it away from the speakers."
        elif self.too_quiet:
            level = "The microphone is very quiet. Turn its level up, or move it closer."
        else:
            level = "The microphone's level is good."
        if self.echo_delay_s is None:
            return f"{level} I hear no echo of myself."
        delay_ms = round(self.echo_delay_s * 100) * 10
        verdict = "which is too late. Use an aux cable" if self.too_late else "and allow for it"
        return f"{level} I hear myself after {delay_ms} milliseconds, {verdict}."


class Meter:
    def __init__(self) -> None:
        self._recent: deque[tuple[float, float, float | None]] = deque(maxlen=_BLOCKS)
        self._microphones = 1

    def add(self, heard: MicrophoneBlock) -> None:
        self._recent.append((heard.rms, heard.clipped, heard.echo_delay_s))
        self._microphones = count(heard.audio)

    def reset(self) -> None:
        self._recent.clear()

    def reading(self) -> Reading:
        recent = self._recent.copy()
        if not recent:
            return Reading(None, 0.0, None)
        levels, clipped, delays = zip(*recent, strict=True)
        loud = sorted(levels)[len(levels) * 19 // 20]
        found = sorted(delay for delay in delays if delay is not None)
        return Reading(
            20 * math.log10(loud) if loud else -math.inf,
            sum(clipped) / len(clipped),
            found[len(found) // 2] if found else None,
            self._microphones,
        )
