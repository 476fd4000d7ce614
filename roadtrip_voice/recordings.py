"""Reading recordings of any common format, rate and channel count, as mono at 16 kHz."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import soundfile
import soxr

from roadtrip_voice.errors import RefereeError
from roadtrip_voice.ports import RATE, Audio

_FORMATS = "Use a WAV, FLAC, OGG or MP3 recording."


def stream(path: Path) -> Iterator[Audio]:
    """Yields about a second at a time. A file that cannot be opened fails here, not at the first block."""
    if not path.is_file():
        raise RefereeError(f"There is no recording at {path}. Check the path.")
    try:
        if path.stat().st_size == 0:
            raise RefereeError(f"{path} is empty. Record it again.")
        file = soundfile.SoundFile(bytes(path))
    except (soundfile.SoundFileError, OSError, TypeError) as error:
        raise RefereeError(f"{path} is damaged, unreadable or not a recording. {_FORMATS}") from error
    if file.frames == 0:
        file.close()
        raise RefereeError(f"{path} holds no sound. Record it again.")
    return _blocks(file, path)


def _blocks(file: soundfile.SoundFile, path: Path) -> Iterator[Audio]:
    with file:
        resampler = soxr.ResampleStream(file.samplerate, RATE, 1, dtype="float32")
        while True:
            try:
                block = file.read(file.samplerate, dtype="float32", always_2d=True)
            except soundfile.SoundFileError as error:
                raise RefereeError(f"{path} is damaged part of the way through. {_FORMATS}") from error
            mono = np.nan_to_num(block, posinf=0, neginf=0).mean(axis=1).clip(-1, 1)
            yield resampler.resample_chunk(mono, last=len(block) == 0)
            if len(block) == 0:
                return


def check(path: Path) -> None:
    """Reads to the end, so that damage is found before anything is done about what the recording says."""
    for _ in stream(path):
        pass


def read(path: Path, limit_s: float) -> Audio:
    """The whole of a short recording."""
    blocks, size = [], 0
    for block in stream(path):
        blocks.append(block)
        size += len(block)
        if size > limit_s * RATE:
            raise RefereeError(f"{path} is longer than {limit_s:g} seconds. Use a shorter recording.")
    return np.concatenate(blocks)
