"""Brings a live stream to the rate that hearing uses."""

from collections.abc import Callable

import numpy as np
import soxr
from numpy.lib.stride_tricks import sliding_window_view

from roadtrip_voice.ports import RATE, Audio

_REACH = 24  # output samples either side; 1.5 ms of delay
_CUTOFF = 0.92


def downsampler(rate: int) -> Callable[[Audio], Audio]:
    """soxr holds samples back for some 40 ms, so it is kept for the rates that ours does not divide."""
    factor, remainder = divmod(rate, RATE)
    if remainder:
        resample: Callable[[Audio], Audio] = soxr.ResampleStream(
            rate, RATE, 1, dtype="float32"
        ).resample_chunk
        return resample
    offsets = np.arange(-_REACH * factor, _REACH * factor + 1)
    kernel = (np.sinc(offsets * _CUTOFF / factor) * np.kaiser(len(offsets), 7)).astype(np.float32)
    kernel /= kernel.sum()
    held = np.zeros(len(kernel), np.float32)

    def decimate(audio: Audio) -> Audio:
        nonlocal held
        held = np.concatenate([held, audio])
        if len(held) < len(kernel):
            return np.zeros(0, np.float32)
        out: Audio = sliding_window_view(held, len(kernel))[::factor] @ kernel
        held = held[len(out) * factor :]
        return out

    return decimate
