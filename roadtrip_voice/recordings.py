"""Reading recordings of any common format and rate at 16 kHz: as mono, or as an array's microphones."""

import itertools
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import av
import numpy as np
from numpy.typing import NDArray

from roadtrip_voice.errors import RefereeError
from roadtrip_voice.ports import RATE, Channels
from roadtrip_voice.raw_channels import microphones_in, picked

_ADVICE = "Use a WAV, FLAC, OGG, MP3, M4A or WebM recording."
# What recorders, phones and browsers write. FFmpeg also takes playlists, and would follow their addresses.
_CONTAINERS = "wav,w64,aiff,au,flac,ogg,mp3,mov,matroska,aac,amr,caf,asf"
_JUDGED_S = 30  # of its first sound, to tell which channels are microphones


def stream(path: Path, channel: str = "mix") -> Iterator[Channels]:
    """Yields a second or less at a time. A file that cannot be opened fails here, not at the first block.

    `channel` is as the `microphone_channel` setting. Only with "auto" can there be several columns.
    """
    if not path.is_file():
        raise RefereeError(f"There is no recording at {path}. Check the path.")
    if path.stat().st_size == 0:
        raise RefereeError(f"{path} is empty. Record it again.")
    blocks = _decoded(path)
    opening = next(blocks)
    microphones = _microphones(path) if channel == "auto" and opening.shape[1] > 1 else []
    chosen = int(channel) - 1 if channel.isdecimal() and opening.shape[1] > 1 else None
    if chosen is not None and chosen >= opening.shape[1]:
        raise RefereeError(f"{path} has no channel {channel}. Correct microphone_channel, or remove it.")
    return (picked(each, microphones, chosen).clip(-1, 1) for each in itertools.chain([opening], blocks))


def _microphones(path: Path) -> list[int]:
    opening = list(itertools.islice(filter(np.any, _decoded(path)), _JUDGED_S))
    return microphones_in(np.concatenate(opening)) if opening else []


def _decoded(path: Path) -> Iterator[NDArray[Any]]:
    """Each block has a row for a sample and a column for a channel."""
    resampler, heard = av.AudioResampler("flt", rate=RATE, frame_size=RATE, threads=1), False
    options = {"format_whitelist": _CONTAINERS}
    try:
        # Tags are often not UTF-8, and are not used.
        with path.open("rb") as file, av.open(file, "r", options=options, metadata_errors="ignore") as opened:
            for frame in itertools.chain(_frames(opened), [None]):
                for block in resampler.resample(frame):
                    heard = True
                    yield np.nan_to_num(block.to_ndarray(), posinf=0, neginf=0).reshape(block.samples, -1)
    except (av.FFmpegError, OSError, ValueError) as error:
        trouble = "damaged part of the way through" if heard else "damaged, unreadable or not a recording"
        raise RefereeError(f"{path} is {trouble}. {_ADVICE}") from error
    if not heard:
        raise RefereeError(f"{path} holds no sound. Record it again.")


def _frames(opened: av.container.InputContainer) -> Iterator[av.AudioFrame]:
    """Raises ValueError for damage."""
    for track in opened.streams.audio[:1]:
        samples = 0
        for packet in opened.demux(track):
            try:
                for frame in track.decode(packet):
                    samples += frame.samples
                    yield frame
            except av.InvalidDataError:
                if opened.format.name != "mp3":  # where tags and padding may lie among the frames
                    raise
        if opened.format.name == "flac" and samples < (track.duration or 0):
            raise ValueError("FFmpeg skipped frames that failed their checksum")


def check(path: Path) -> None:
    """Reads to the end, so that damage is found before anything is done about what the recording says."""
    for _ in stream(path):
        pass


def read(path: Path, limit_s: float, channel: str = "mix") -> Channels:
    """The whole of a short recording."""
    blocks, size = [], 0
    for block in stream(path, channel):
        blocks.append(block)
        size += len(block)
        if size > limit_s * RATE:
            raise RefereeError(f"{path} is longer than {limit_s:g} seconds. Use a shorter recording.")
    return np.concatenate(blocks)
