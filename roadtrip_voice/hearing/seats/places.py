"""Where a voice comes from, as the pattern that it makes across the microphones. No angle is worked out."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from roadtrip_voice.hearing.seats.field import Field, Whitening
from roadtrip_voice.hearing.seats.spectra import BINS, Matrices, Weights, adjoint, identity, normalised, trace

_BEYOND_NOISE = 3.0  # a power that noise hardly ever reaches, even in a long silence
_ENOUGH_BINS = 3.0  # at which a frequency counts half
_MOST_BINS = 12.0  # of a frequency, that one utterance may add to a place
_KEPT = 0.9  # of a place, each time that it is added to
_TINY = 1e-9


@dataclass(frozen=True, eq=False)
class Place:
    """For each frequency, a sum of directions. Its trace is the number of bins in that sum."""

    directions: Matrices

    @property
    def microphones(self) -> int:
        return int(self.directions.shape[-1])

    @staticmethod
    def of_all(places: Sequence["Place"]) -> "Place":
        return Place(np.sum([each.directions for each in places], axis=0))

    def with_more(self, other: "Place") -> "Place":
        return Place(_KEPT * self.directions + other.directions)

    def likeness(self, other: "Place") -> float:
        """Like `Bearing.fit`, with what the two have in common standing in for the noise."""
        common = Whitening.of(normalised(normalised(self.directions) + normalised(other.directions), 1.0))
        return Bearing(common.forward @ self.directions @ adjoint(common.forward), common).fit(other)

    def packed(self) -> bytes:
        """A Hermitian matrix is whole in the sum of its real and imaginary parts."""
        return bytes((self.directions.real + self.directions.imag).astype("<f4").tobytes())

    @staticmethod
    def unpacked(saved: bytes) -> "Place | None":
        """None if it is damaged."""
        count = round((len(saved) / (4 * BINS)) ** 0.5)
        if count < 2 or len(saved) != 4 * BINS * count**2:
            return None
        both = np.frombuffer(saved, "<f4").reshape(BINS, count, count)
        if not np.isfinite(both).all():
            return None
        return Place((both + adjoint(both)) / 2 + 1j * (both - adjoint(both)) / 2)


@dataclass(frozen=True, eq=False)
class Bearing:
    """Where one utterance came from, measured against the noise that it was said in."""

    directions: Matrices
    whitening: Whitening

    @staticmethod
    def of(field: Field, share: Weights | float = 1.0) -> "Bearing":
        loud = np.clip(field.power / _BEYOND_NOISE - 1, 0, 1)
        return Bearing(field.sources((loud * share)[:, None])[:, 0], field.whitening)

    @property
    def microphones(self) -> int:
        return int(self.directions.shape[-1])

    @property
    def bins(self) -> float:
        """How much there is to go by."""
        return float(trace(self.directions).sum())

    def place(self) -> Place:
        back, bins = self.whitening.back, np.minimum(trace(self.directions), _MOST_BINS)
        directions = normalised(back @ self.directions @ adjoint(back))
        return Place(directions * (bins / self.microphones)[:, None, None])

    def fit(self, place: Place) -> float:
        """A correlation: 1 from that very spot, about 0.55 from its seat, and about 0.2 from another."""
        forward, bins = self.whitening.forward, trace(self.directions)
        known = forward @ place.directions @ adjoint(forward)
        ours, theirs = (normalised(each) - identity(each) for each in (self.directions, known))
        weights = bins / (bins + _ENOUGH_BINS) * (trace(place.directions) > _TINY)
        shared = (ours * theirs.conj()).real.sum(axis=(1, 2))
        sizes = np.linalg.norm(ours, axis=(1, 2)) * np.linalg.norm(theirs, axis=(1, 2))
        return float(weights @ shared / (weights @ sizes + _TINY))
