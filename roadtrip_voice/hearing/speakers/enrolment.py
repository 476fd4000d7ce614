"""Recordings that someone hands in to teach their voice."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import soxr
from numpy.typing import NDArray

from roadtrip_voice import recordings
from roadtrip_voice.errors import RefereeError
from roadtrip_voice.hearing.detect.activity import FRAME, FRAME_S, speech_frames
from roadtrip_voice.hearing.seats.microphones import in_recording
from roadtrip_voice.hearing.seats.seating import Seat
from roadtrip_voice.ports import RATE, Audio, Channels, Source
from roadtrip_voice.raw_channels import first
from roadtrip_voice.settings import Settings

LONGEST_FILE_S = 600
MOST_FILES = 50
_LEAST_SPEECH_S = 1.0
_KEPT_S = 40
_MARGIN_FRAMES, _WIDE_MARGIN_FRAMES = 5, 15
_SLOWED = 0.7


def _spoken(settings: Settings, audio: Audio) -> NDArray[np.bool_]:
    """The speech detector takes a high, excited voice for noise, unless it is slowed down."""
    spoken = np.array(speech_frames(settings, audio), bool)
    if spoken.all():
        return spoken
    slowed = np.array(speech_frames(settings, soxr.resample(audio, _SLOWED * RATE, RATE)), bool)
    spoken |= slowed[np.linspace(0, len(slowed) - 1, len(spoken)).astype(int)]
    return spoken


def speech_in(settings: Settings, audio: Channels, margin: int = _MARGIN_FRAMES) -> tuple[Channels, float]:
    """The recording without its long silences, and how many seconds of speech it holds."""
    spoken = _spoken(settings, first(audio))
    if not spoken.any():
        return audio[:0], 0.0
    near = np.convolve(spoken, np.ones(2 * margin + 1))[margin:-margin] > 0
    return audio[near.repeat(FRAME)[: len(audio)]], int(spoken.sum()) * FRAME_S


def to_identify(settings: Settings, audio: Channels) -> tuple[Audio, Source]:
    """Cut more loosely, or not at all, since a scream or a sob may still not pass for speech."""
    speech, seconds = speech_in(settings, audio, _WIDE_MARGIN_FRAMES)
    speech = speech if seconds else audio
    if speech.ndim == 1:
        return speech, Source()
    voice, bearing = in_recording(speech[: _KEPT_S * RATE])
    return voice, Source(bearing)


def read_enrolment(settings: Settings, paths: Sequence[Path]) -> tuple[list[Audio], Seat | None]:
    """The speech in each file, up to about 40 seconds in all, and where it came from."""
    if len(paths) > MOST_FILES:
        raise RefereeError(f"That is more than {MOST_FILES} recordings. Four short ones are enough.")
    clips, total_s = [], 0.0
    for path in paths:
        clip, speech_s = speech_in(
            settings, recordings.read(path, LONGEST_FILE_S, settings.microphone_channel)
        )
        if not speech_s:
            raise RefereeError(
                f"There is no speech in {path}. Record a few sentences, nearer the microphone."
            )
        clips.append(clip[: int(RATE * max(2, _KEPT_S / len(paths)))])
        total_s += speech_s
    if paths and total_s < _LEAST_SPEECH_S:
        raise RefereeError(
            f"{total_s:.1f} seconds of speech is too little to learn a voice. Record about ten."
        )
    bearings = [in_recording(each)[1] for each in clips if each.ndim > 1]
    return [first(each) for each in clips], Seat.from_recordings(bearings)
