"""Brings a live stream to the rate that hearing uses."""

import math
from collections.abc import Callable

import numpy as np
import soxr
from numpy.lib.stride_tricks import sliding_window_view

from roadtrip_voice.ports import RATE, Channels

_REACH = 24  # output samples either side; 1.5 ms of delay
_CUTOFF = 0.92


def downsampler(rate: int, *columns: int) -> Callable[[Channels], Channels]:
    """soxr holds samples back for some 40 ms, so it is kept for the rates that ours does not divide."""
    factor, remainder = divmod(rate, RATE)
    if remainder:
        stream = soxr.ResampleStream(rate, RATE, math.prod(columns), dtype="float32")
        resample: Callable[[Channels], Channels] = stream.resample_chunk
        return resample
    offsets = np.arange(-_REACH * factor, _REACH * factor + 1)
    kernel = (np.sinc(offsets * _CUTOFF / factor) * np.kaiser(len(offsets), 7)).astype(np.float32)
    kernel /= kernel.sum()
    held = np.zeros((len(kernel), *columns), np.float32)

    def decimate(audio: Channels) -> Channels:
        nonlocal held
        held = np.concatenate([held, audio])
        if len(held) < len(kernel):
            return held[:0]
        out: Channels = sliding_window_view(held, len(kernel), axis=0)[::factor] @ kernel
        held = held[len(out) * factor :]
        return out

    return decimate
