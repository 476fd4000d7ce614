"""Sound with no device and no wall clock: time passes only in `advance`."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import numpy as np
import soundfile

from roadtrip_voice.errors import RefereeError
from roadtrip_voice.ports import RATE, Audio, Track
from roadtrip_voice.settings import Settings
from roadtrip_voice.sound.mixer import Mixer, Order, PlayCue
from roadtrip_voice.sound.playback import Playback

_STEP = RATE // 10
_FORMATS = (".wav", ".flac", ".ogg", ".mp3")


class OfflineSound(Playback):
    """Writes the microphone and the mix to `out`, and hands the mix alone to `speakers`.

    With neither, music is not decoded and never ends, but speech still takes its real length.
    """

    def __init__(
        self, settings: Settings, out: Path | None = None, speakers: Callable[[Audio], None] | None = None
    ) -> None:
        super().__init__(settings, RATE)
        self._mixer = Mixer(RATE)
        self._clock = 0
        self._out, self._speakers = out, speakers
        self._file = _create(out) if out else None
        self._audible = out is not None or speakers is not None

    def play(self, track: Track | None) -> None:
        super().play(track if self._audible else None)

    def advance(self, samples: int, microphone: "Audio | None" = None) -> None:
        for start in range(0, samples, _STEP):
            step = min(_STEP, samples - start)
            self._clock += step
            if self._audible or self.speaking:
                mix = self._render(step)
                if self._speakers:
                    self._speakers(mix)
                self._write(mix, None if microphone is None else microphone[start : start + step])

    def close(self) -> None:
        self._voice.close()
        self._deck.close()
        if self._file is not None:
            with suppress(soundfile.SoundFileError):  # `_write` has already reported a full disk
                self._file.close()

    def _send(self, order: Order) -> None:
        if self._audible or not isinstance(order, PlayCue):
            self._mixer.obey(order)

    def _render(self, samples: int) -> Audio:
        while self._replies.feed() or self._deck.feed():
            pass
        mix = self._mixer.render(samples)
        self._replies.follow(self._mixer.progress, self._clock / RATE)
        self._deck.follow(self._mixer.progress)
        return mix

    def _write(self, mix: Audio, microphone: "Audio | None") -> None:
        if self._file is None:
            return
        both = mix if microphone is None else mix + np.pad(microphone, (0, len(mix) - len(microphone)))
        try:
            self._file.write(both.clip(-1, 1))
        except (soundfile.SoundFileError, AssertionError) as error:  # soundfile asserts on a short write
            raise RefereeError(f"Could not write to {self._out}. Check that the disk has room.") from error


def _create(out: Path) -> soundfile.SoundFile:
    if out.suffix.lower() not in _FORMATS:
        raise RefereeError(f"Cannot tell which format {out} should be. End its name in .wav or .flac.")
    try:
        return soundfile.SoundFile(bytes(out), "w", RATE, 1, format=out.suffix[1:].upper())
    except (soundfile.SoundFileError, OSError) as error:
        raise RefereeError(f"Cannot create {out}. Check that its folder exists and is writable.") from error
