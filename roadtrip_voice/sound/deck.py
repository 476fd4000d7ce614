"""Keeps the mixer supplied with the current track, from an mpv process that is replaced when it fails.

The mixer holds more than a crossfade's worth of samples, so the old track fades out of that store and only
one mpv runs at a time.
"""

import select
import subprocess
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from roadtrip_voice.ports import Audio, Track
from roadtrip_voice.sound.children import Child, ChildError
from roadtrip_voice.sound.levels import MUSIC_RMS
from roadtrip_voice.sound.mixer import CROSSFADE_S, ChangeTrack, Music, Order, Progress
from roadtrip_voice.sound.player import Outcome

START_TIMEOUT_S = 15.0
STALL_TIMEOUT_S = 4.0
NO_MPV = "I can't play music, because M P V isn't installed. Run the doctor command to see how to fix it."
_AHEAD_S = CROSSFADE_S + 1
_MOST_RESTARTS = 3
_SAMPLE_BYTES = 4


class _Decoder:
    def __init__(self, track: Track, start_s: float, rate: int) -> None:
        self._child = Child("roadtrip_voice.sound.player", stdout=subprocess.PIPE)
        assert self._child.process.stdout
        self._pipe = self._child.process.stdout
        self._odd_bytes = b""
        self._patience_s = START_TIMEOUT_S
        with suppress(ChildError):  # `read` will find it dead
            self._child.send((track.path, start_s, rate, MUSIC_RMS))

    def read(self) -> "Audio | Outcome":
        """Waits a moment at most. Raises ChildError if mpv has crashed or has been silent for too long."""
        began = time.monotonic()
        if not select.select([self._pipe], [], [], 0.05)[0]:
            self._patience_s -= time.monotonic() - began
            if self._patience_s < 0:
                raise ChildError("it hangs")
            return np.zeros(0, np.float32)
        if not (data := self._pipe.read(1 << 16)):
            try:
                return Outcome(self._child.process.wait(STALL_TIMEOUT_S))
            except (ValueError, subprocess.TimeoutExpired) as error:
                raise ChildError("it crashed") from error
        self._patience_s = STALL_TIMEOUT_S
        data = self._odd_bytes + data
        whole = len(data) // _SAMPLE_BYTES
        self._odd_bytes = data[whole * _SAMPLE_BYTES :]
        audio: Audio = np.nan_to_num(np.frombuffer(data, np.float32, whole)).clip(-2, 2)
        return audio

    def close(self) -> None:
        self._child.kill()
        self._pipe.close()


@dataclass
class _Playing:
    """One run of a track through one mixer."""

    track: Track
    number: int
    skipped: int = 0  # samples that an earlier mixer played
    sent: int = 0
    played: int = 0
    restarts: int = 0
    outcome: Outcome | None = None
    reported: bool = False


class Deck:
    """One thread calls `feed` and `close`. The rest may be called from any thread, and never waits."""

    def __init__(self, rate: int, send: Callable[[Order], None], report: Callable[[str], None]) -> None:
        self._rate, self._send, self._report = rate, send, report
        self._lock = threading.RLock()
        self._changes = 0
        self._playing: _Playing | None = None
        self._decoding: tuple[_Playing, _Decoder] | None = None

    def play(self, track: Track | None, skipped: int = 0) -> None:
        with self._lock:
            self._changes += 1
            self._playing = _Playing(track, self._changes, skipped) if track else None
            self._send(ChangeTrack(self._changes, crossfade=track is not None))

    def resend(self) -> None:
        """Carries on in a new mixer from where the last one stopped."""
        with self._lock:
            if (playing := self._playing) and not playing.reported:
                self.play(playing.track, playing.skipped + playing.played)

    def follow(self, progress: Progress) -> None:
        if (playing := self._playing) and playing.number == progress.track:
            playing.played = progress.into_track

    def finished_track(self) -> tuple[Track, bool] | None:
        """A track is finished a crossfade before its end, so that the next one overlaps it."""
        playing = self._playing
        if playing is None or playing.reported or playing.outcome in (None, Outcome.NO_MPV):
            return None
        if playing.sent - playing.played > min(CROSSFADE_S * self._rate, playing.sent / 4):
            return None
        playing.reported = True
        return playing.track, playing.outcome is Outcome.ENDED and playing.skipped + playing.sent > 0

    def feed(self) -> bool:
        """Passes on some samples if the mixer is short of them. False once there is nothing to do."""
        playing = self._playing
        if self._decoding and self._decoding[0] is not playing:
            self.close()
        if playing is None or playing.outcome or playing.sent - playing.played >= _AHEAD_S * self._rate:
            return False
        result = self._decode(playing)
        if isinstance(result, Outcome):
            self.close()
            playing.outcome = result
            if result is Outcome.NO_MPV:
                self._report(NO_MPV)
            return False
        with self._lock:
            if playing is self._playing and len(result):
                playing.sent += len(result)
                self._send(Music(result))
        return True

    def close(self) -> None:
        if self._decoding:
            self._decoding[1].close()
            self._decoding = None

    def _decode(self, playing: _Playing) -> "Audio | Outcome":
        try:
            if self._decoding is None:
                start_s = (playing.skipped + playing.sent) / self._rate
                self._decoding = playing, _Decoder(playing.track, start_s, self._rate)
            return self._decoding[1].read()
        except OSError:
            self.close()
            playing.restarts += 1
            return Outcome.BROKEN if playing.restarts > _MOST_RESTARTS else np.zeros(0, np.float32)
