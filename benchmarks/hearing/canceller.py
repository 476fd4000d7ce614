"""What the echo canceller costs while music plays."""

import time
from pathlib import Path

import numpy as np

from roadtrip_voice import recordings
from roadtrip_voice.hearing.recognise.denoise import rms
from roadtrip_voice.loop.turn import frames
from roadtrip_voice.music.jukebox import open_jukebox
from roadtrip_voice.ports import Audio, Selection
from roadtrip_voice.settings import Settings
from roadtrip_voice.sound.echo.canceller import Canceller
from tests.support.cabin import Speakers


class BusyCanceller:
    def __init__(self, settings: Settings) -> None:
        music = recordings.read(
            Path(open_jukebox(settings).next_track(Selection("mood", "battle")).path), 3600
        )
        self._music, self._canceller = music * (0.05 / rms(music)), Canceller()
        self._speakers = Speakers(np.random.default_rng(0), delay_s=0.25)

    def cpu_s(self, talk: Audio) -> float:
        """To take the music's echo out of a microphone that also hears this."""
        mixes = list(frames(np.resize(self._music, len(talk))))
        self._music = np.roll(self._music, -len(talk))
        heard = [self._speakers.echo(mix) + each for mix, each in zip(mixes, frames(talk), strict=True)]
        started = time.process_time()
        for mix, microphone in zip(mixes, heard, strict=True):
            self._canceller.played(mix)
            self._canceller.cancel(microphone.astype(np.float32))
        return time.process_time() - started
