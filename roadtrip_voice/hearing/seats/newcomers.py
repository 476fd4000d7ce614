"""Notices sound from a new direction, which under other talk may be the only sign of an onset."""

from collections import deque

import numpy as np

from roadtrip_voice.hearing.parameters import Separating
from roadtrip_voice.hearing.seats.field import Field, Sources
from roadtrip_voice.hearing.seats.spectra import HOP_S, Matrices

_SMOOTHED, _RECENT = 5, 25  # frames


class Newcomers:
    def __init__(self, limits: Separating) -> None:
        self._limits = limits
        self._heard: Matrices | float = 0.0  # the directions of recent talk
        self._latest: Matrices | float = 0.0  # and of the last batch, which may hold a newcomer's first sound
        self._surprises = deque([0.0] * _SMOOTHED, maxlen=_SMOOTHED)
        self._levels = deque([0.0] * _RECENT, maxlen=_RECENT)  # those surprises, smoothed
        self._joined_s = -np.inf

    def step(self, field: Field, start_s: float) -> float | None:
        """Takes the next few frames, and gives the time at which someone joined in."""
        limits, joined_s = self._limits, None
        directions = field.sources(field.speech[:, None])
        expected = field.likelihoods(Sources(self._heard + np.zeros_like(directions)))[:, 0]
        for frame, surprise in enumerate(
            (field.surprise(expected).sum(axis=0) - field.usual_surprise).tolist()
        ):
            self._surprises.append(surprise)
            self._levels.append(level := sum(self._surprises) / _SMOOTHED)
            time_s = start_s + (frame - _SMOOTHED / 2) * HOP_S
            if level > limits.new_direction and time_s - self._joined_s > limits.settled_s:
                earlier = max(list(self._levels)[:-_SMOOTHED])
                if level > limits.newer * earlier:
                    joined_s = self._joined_s = time_s
        kept = float(np.exp(-expected.shape[1] * HOP_S / limits.memory_s))
        self._heard, self._latest = kept * self._heard + self._latest, directions
        return joined_s
