"""Reading recordings of any common format, rate and channel count, as mono at 16 kHz."""

import itertools
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import soundfile
import soxr
from numpy.typing import NDArray

from roadtrip_voice.errors import RefereeError
from roadtrip_voice.ports import RATE, Audio

_FORMATS = "Use a WAV, FLAC, OGG, MP3, M4A or WebM recording."
# What phones and browsers record in. FFmpeg also takes playlists, and would follow their addresses.
_CONTAINERS = "mov,matroska,aac,amr,caf,asf"


def stream(path: Path) -> Iterator[Audio]:
    """Yields a second or less at a time. A file that cannot be opened fails here, not at the first block."""
    if not path.is_file():
        raise RefereeError(f"There is no recording at {path}. Check the path.")
    try:
        if path.stat().st_size == 0:
            raise RefereeError(f"{path} is empty. Record it again.")
        file = soundfile.SoundFile(bytes(path))
    except (soundfile.SoundFileError, OSError, TypeError):
        blocks = _from_container(path)
        return itertools.chain([next(blocks)], blocks)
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
            yield resampler.resample_chunk(_mono(block), last=len(block) == 0)
            if len(block) == 0:
                return


def _from_container(path: Path) -> Iterator[Audio]:
    """FFmpeg is large, so it is loaded only for what libsndfile cannot read."""
    import av

    resampler, heard = av.AudioResampler("fltp", rate=RATE), False
    try:
        with (
            path.open("rb") as file,
            av.open(
                file, "r", options={"format_whitelist": _CONTAINERS}, metadata_errors="ignore"
            ) as container,
        ):
            frames = container.decode(audio=0) if container.streams.audio else ()
            for frame in itertools.chain(frames, [None]):
                for block in resampler.resample(frame):
                    heard = True
                    yield _mono(block.to_ndarray().T)
    except (av.FFmpegError, OSError, ValueError) as error:
        trouble = "damaged part of the way through" if heard else "damaged, unreadable or not a recording"
        raise RefereeError(f"{path} is {trouble}. {_FORMATS}") from error
    if not heard:
        raise RefereeError(f"{path} holds no sound. Record it again.")


def _mono(frames: NDArray[Any]) -> Audio:
    mono: Audio = np.nan_to_num(frames, posinf=0, neginf=0).mean(axis=1).clip(-1, 1)
    return mono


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
