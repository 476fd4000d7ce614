"""Putting clips and noise together."""

from collections.abc import Sequence

import numpy as np

from roadtrip_voice.hearing.recognise.denoise import rms
from roadtrip_voice.ports import RATE, Audio

Spans = list[tuple[float, float]]


def in_a_row(clips: Sequence[tuple[Audio, float]], lead_in_s: float = 2) -> tuple[Audio, Spans]:
    """Clips with an RMS of 1, each followed by its pause."""
    parts, spans, now_s = [np.zeros(int(lead_in_s * RATE), np.float32)], [], lead_in_s
    for clip, pause_s in clips:
        parts += [clip / rms(clip), np.zeros(int(pause_s * RATE), np.float32)]
        spans.append((now_s, now_s + len(clip) / RATE))
        now_s = spans[-1][1] + pause_s
    return np.concatenate(parts), spans


def below(sound: Audio, level_db: float) -> Audio:
    return sound / rms(sound) / 10 ** (level_db / 20)


def levelled(audio: Audio) -> Audio:
    return (0.5 * audio / np.abs(audio).max()).astype(np.float32)


def loudest_frame(audio: Audio) -> float:
    return float(np.square(audio[: len(audio) // 2048 * 2048]).reshape(-1, 2048).sum(axis=1).max())


def trimmed(clip: Audio) -> Audio:
    """Without the silence around it, so that its RMS is that of the word."""
    power = np.square(clip[: len(clip) // 320 * 320]).reshape(-1, 320).mean(axis=1)
    loud = np.flatnonzero(power > power.max() / 1000)
    return clip[loud[0] * 320 : (loud[-1] + 1) * 320]
