"""Listens toward one caller, and away from a rival who was talking already or who talks over them later."""

from collections import deque
from dataclasses import dataclass

import numpy as np

from roadtrip_voice.hearing.seats import beam
from roadtrip_voice.hearing.seats.field import Field
from roadtrip_voice.hearing.seats.microphones import Microphones
from roadtrip_voice.hearing.seats.places import Bearing
from roadtrip_voice.hearing.seats.spectra import HOP_S, SIZE, Matrices, Weights, analyse, padded, through
from roadtrip_voice.hearing.seats.talkers import EARLIER, LATER, OPENING_S, Talkers
from roadtrip_voice.ports import Audio

_SMOOTHED, _SUSTAINED = 4, 10  # frames that show the caller to be going on, and to have begun again
_LONGEST_FIT_S = 4.0  # after the two began to overlap; more would teach nothing new
_STALE_S = 0.4  # of sound that the fit has not seen


@dataclass(frozen=True)
class _Overlap:
    start_s: float  # of the sound that tells the two apart
    joined_s: float
    caller: int  # EARLIER or LATER
    rival: int


@dataclass(frozen=True)
class _Fit:
    overlap: _Overlap
    end_s: float
    field: Field
    talkers: Talkers
    beam: Matrices


class Focus:
    def __init__(self, microphones: Microphones, start_s: float, amid_talk: bool) -> None:
        self._microphones, self._limits, self._start_s = microphones, microphones.limits, start_s
        self._fit: _Fit | None = None  # None while there is no rival, or none that can be told apart
        self._tried_s = start_s + OPENING_S  # newcomers up to this time have been considered
        self._followed_s = start_s
        self._presences = deque([0.0] * _SUSTAINED, maxlen=_SUSTAINED)
        self._least_presence = 0.0
        self.last_spoke_s = start_s  # known only under a rival
        if amid_talk:
            self._try(_Overlap(max(0.0, start_s - self._limits.before_s), start_s, LATER, EARLIER))

    @property
    def has_rival(self) -> bool:
        return self._fit is not None

    def step(self) -> None:
        """Catches up with the microphones."""
        microphones, now_s = self._microphones, self._microphones.tape.end_s
        if self._fit is None:
            joined_s = next((each for each in microphones.joined_s if each > self._tried_s), np.inf)
            if now_s >= joined_s + OPENING_S:
                self._tried_s = joined_s
                self._try(_Overlap(self._start_s, joined_s, EARLIER, LATER))
        elif len(sound := microphones.tape.read(self._followed_s, now_s)) >= SIZE:
            field = Field(analyse(sound), self._fit.field.whitening)
            self._note(self._fit.talkers.presence(self._fit.overlap.caller, field))

    def read(self, start_s: float, end_s: float) -> Audio:
        if not (fit := self._fit_up_to(end_s)):
            return self._microphones.read(start_s, end_s)
        sound = self._microphones.tape.read(start_s, end_s)
        return through(fit.beam, analyse(padded(sound)), len(sound))

    def bearing(self, start_s: float, end_s: float) -> Bearing:
        if not (fit := self._fit_up_to(end_s)):
            return self._microphones.bearing(start_s, end_s)
        return Bearing.of(fit.field, fit.talkers.shares[:, fit.overlap.caller])

    def _try(self, overlap: _Overlap) -> None:
        fit, limits = self._fitted(overlap), self._limits
        if fit.talkers.contrast < (
            limits.least_contrast if overlap.caller == LATER else limits.least_late_contrast
        ):
            return
        self._fit = fit
        presence = fit.talkers.presence(overlap.caller)[round((self._start_s - overlap.start_s) / HOP_S) :]
        opening = float(presence[: round(OPENING_S / HOP_S)].mean())
        self._least_presence = max(limits.least_presence, limits.least_share * opening)
        self._note(presence)

    def _fit_up_to(self, end_s: float) -> _Fit | None:
        fit = self._fit
        if fit and min(end_s, fit.overlap.joined_s + _LONGEST_FIT_S) - fit.end_s > _STALE_S:
            self._fit = self._fitted(fit.overlap)
        return self._fit

    def _fitted(self, overlap: _Overlap) -> _Fit:
        microphones = self._microphones
        end_s = min(microphones.tape.end_s, overlap.joined_s + _LONGEST_FIT_S)
        field = Field(analyse(microphones.tape.read(overlap.start_s, end_s)), microphones.whitening)
        talkers = Talkers(field, round((overlap.joined_s - overlap.start_s) / HOP_S))
        weights = beam.toward(field, talkers.shares[:, overlap.caller], talkers.shares[:, overlap.rival])
        return _Fit(overlap, end_s, field, talkers, weights)

    def _note(self, presence: Weights) -> None:
        """A bump in the road comes from a new direction too. It is brief, and is not taken for speech."""
        limits, least = self._limits, self._least_presence
        for each in np.minimum(presence, limits.most_presence * least).tolist():
            self._followed_s += HOP_S
            self._presences.append(each)
            resumes = self._followed_s - self.last_spoke_s > limits.gap_s
            recent = list(self._presences)[0 if resumes else -_SMOOTHED :]
            heard = self._followed_s < self._microphones.speech_end_s + (0 if resumes else limits.gap_s)
            if heard and sum(recent) / len(recent) > least:
                self.last_spoke_s = self._followed_s
