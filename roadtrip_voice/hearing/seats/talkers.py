"""Tells two talkers apart by direction alone: one who was talking, and one who joined in.

It is a mixture of angular Gaussians, guided by who began when. Nothing need be known of either beforehand.
"""

import numpy as np

from roadtrip_voice.hearing.seats.field import ENOUGH_MICROPHONES, Field, Sources
from roadtrip_voice.hearing.seats.spectra import HOP_S, Weights

EARLIER, LATER = 0, 1
OPENING_S = 0.55  # the later talker's first word, from which they are first learnt
_ROUNDS, _ROUNDS_FOR_A_SENTENCE = 2, 4  # a first word is most often not the wake word, and must be cheap
_ODDS = (0.6, 20.0)  # the most that one bin can say against a talker, and for them
_LEAST_BINS = 0.5  # that each talker is expected to have in any frame


class Talkers:
    def __init__(self, field: Field, joined: int) -> None:
        """`joined` is the frame at which the later talker began."""
        frames = np.arange(field.speech.shape[1])
        earlier = Sources(field.sources((field.speech * (frames < joined))[:, None]))
        unexplained = field.speech / (1 + field.likelihoods(earlier)[:, 0])
        opening = (joined <= frames) & (frames < joined + OPENING_S / HOP_S)
        self.shares = np.stack([field.speech * (frames < joined), unexplained * opening], axis=1)
        present = np.stack([np.ones(len(frames)), frames >= joined]).astype(np.float32)
        is_a_sentence = (len(frames) - joined) * HOP_S > 2 * OPENING_S
        for _ in range(_ROUNDS_FOR_A_SENTENCE if is_a_sentence else _ROUNDS):
            self._sources = Sources(field.sources(self.shares))
            likelihoods = field.likelihoods(self._sources)
            self.shares = _shares(field, likelihoods, present)
        self._field, self._likelihoods = field, likelihoods
        # How much of the opening was not the earlier talker's. It is small if the two are really one.
        unusual = (field.surprise(likelihoods[:, EARLIER]) * self.shares[:, LATER]).sum(axis=0)
        unusual -= field.usual_surprise
        self.contrast = float(unusual[opening].mean()) / min(field.microphones, ENOUGH_MICROPHONES)

    def presence(self, talker: int, field: Field | None = None) -> Weights:
        """For each frame, how much better this talker explains it than the other does, or noise does.

        A swell in the noise comes from all sides, and counts against them. `field` is later sound.
        """
        likelihoods = self._likelihoods if field is None else field.likelihoods(self._sources)
        own, other = likelihoods[:, talker], likelihoods[:, EARLIER if talker == LATER else LATER]
        lead = np.log(np.clip(own / np.maximum(other, 1), *_ODDS))
        found: Weights = ((field or self._field).strong * lead * ((lead > 0) | (other < 1))).sum(axis=0)
        return found


def _shares(field: Field, likelihoods: Weights, present: Weights) -> Weights:
    """Each bin's chance of being each talker's. Whoever has most of a frame gets its doubtful bins."""
    spoken, noise = likelihoods * field.speech[:, None], 1 + np.float32(1e-6) - field.speech[:, None]
    bins = present
    for _ in range(3):
        shares: Weights = spoken * (bins / bins.sum(axis=0))
        shares /= shares[:, :1] + shares[:, 1:] + noise
        bins = (shares.sum(axis=0) + _LEAST_BINS) * present
    return shares
