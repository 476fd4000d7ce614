"""A beam: the sum of the microphones that keeps one talker as they are, and has least of everything else.

It is an MVDR beamformer, and linear. Masking the sound as well would make it cleaner to the ear, and no
easier for the recogniser.
"""

import numpy as np

from roadtrip_voice.hearing.seats.field import Field
from roadtrip_voice.hearing.seats.spectra import Matrices, Weights, adjoint, covariance, identity, trace

_RIVAL_WEIGHT = 8.0  # other talk misleads a recogniser more than noise of the same power does
_FALLBACK = 1e-3  # where the talker was not heard, the beam is the first microphone


def toward(field: Field, talker: Weights, rival: Weights | None = None) -> Matrices:
    """Takes each bin's chance of being the talker's, and of being someone else's."""
    whitening, heard = field.whitening, covariance(field.spectra, talker)
    heard = heard + _FALLBACK * identity(heard)
    first_microphone = whitening.back[:, :1]
    gains = heard
    if rival is not None:
        rest = identity(heard) + covariance(field.spectra, rival * (_RIVAL_WEIGHT / rival.shape[1]))
        gains = np.linalg.solve(rest, heard)
    gains = gains / trace(gains)[:, None, None]
    # The second product is a step of power iteration, which leaves little but the talker's direction.
    beam = gains @ (gains @ adjoint(first_microphone))
    passed = heard @ beam
    beam *= ((first_microphone @ passed) / (adjoint(beam) @ passed + np.float32(1e-30))).conj()
    weights: Matrices = (adjoint(beam) @ whitening.forward)[:, 0].astype(np.complex64)
    return weights
