"""A beam: the sum of the microphones that keeps one talker as they are, and has least of everything else.

It is an MVDR beamformer, and linear. Masking the sound as well would make it cleaner to the ear, and no
easier for the recogniser.
"""

import numpy as np

from roadtrip_voice.hearing.seats.field import Field
from roadtrip_voice.hearing.seats.spectra import (
    Matrices,
    Weights,
    adjoint,
    covariance,
    identity,
    normalised,
    smoothed,
)

_RIVAL_WEIGHT = 8.0  # other talk misleads a recogniser more than noise of the same power does
_FALLBACK = 1e-3  # where the talker was not heard, the beam is the first microphone
_SQUARINGS = 3


def toward(field: Field, talker: Weights, rival: Weights | None = None) -> Matrices:
    """Takes each bin's chance of being the talker's, and of being someone else's."""
    forward, back = field.whitening.forward, field.whitening.back
    # A faint talker's direction is found better with the next frequencies, whose noise is not the same.
    heard = forward @ smoothed(back @ covariance(field.spectra, talker) @ adjoint(back)) @ adjoint(forward)
    gains = heard = heard + _FALLBACK * identity(heard)
    if rival is not None:
        rest = identity(heard) + covariance(field.spectra, rival * (_RIVAL_WEIGHT / rival.shape[1]))
        gains = np.linalg.solve(rest, heard)
    gains = normalised(gains)
    for _ in range(_SQUARINGS):  # which leave little but the talker's direction
        gains = gains @ gains
    beam = gains @ adjoint(back[:, :1])
    beam /= np.linalg.norm(beam, axis=1, keepdims=True)
    passed = heard @ beam
    at_each = (back @ passed / (adjoint(beam) @ passed))[..., 0]  # microphone, for each unit from the beam
    # The level is the microphones' mean, which evens out the notches that echoes cut in any one of them.
    gain = np.exp(1j * np.angle(at_each[:, :1])) * np.sqrt(np.mean(np.abs(at_each) ** 2, 1, keepdims=True))
    weights: Matrices = (gain * (adjoint(beam) @ forward)[:, 0]).astype(np.complex64)
    return weights
