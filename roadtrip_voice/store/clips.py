"""Clips are stored as FLAC, trimmed of silence and brought to one loudness."""

from __future__ import annotations

import io

import numpy as np
import soundfile

from roadtrip_voice.ports import RATE, Audio

_FRAME = RATE // 50
_MARGIN_FRAMES = 10
_SPEECH_RMS = 0.1
_PEAK = 0.95


def to_flac(audio: Audio) -> bytes:
    file = io.BytesIO()
    soundfile.write(file, _levelled(audio), RATE, format="FLAC", subtype="PCM_16")
    return file.getvalue()


def from_flac(flac: bytes) -> Audio | None:
    """None if it is damaged."""
    try:
        audio: Audio = soundfile.read(io.BytesIO(flac), dtype="float32")[0]
    except (soundfile.SoundFileError, ValueError, MemoryError):
        return None
    return audio


def _levelled(audio: Audio) -> Audio:
    frames = audio[: len(audio) // _FRAME * _FRAME].reshape(-1, _FRAME)
    if not frames.any():
        return audio
    rms = np.sqrt((frames**2).mean(axis=1))
    speech = np.flatnonzero(rms > rms.max() / 20)
    kept = audio[max(0, speech[0] - _MARGIN_FRAMES) * _FRAME : (speech[-1] + 1 + _MARGIN_FRAMES) * _FRAME]
    gain = min(_SPEECH_RMS / np.sqrt((rms[speech] ** 2).mean()), _PEAK / np.abs(kept).max())
    levelled: Audio = (kept * gain).astype(np.float32)
    return levelled
