"""What the echo canceller costs while music plays."""

import time
from pathlib import Path

import numpy as np

from roadtrip_voice import recordings
from roadtrip_voice.hearing.recognise.denoise import rms
from roadtrip_voice.loop.turn import frames
from roadtrip_voice.music.jukebox import open_jukebox
from roadtrip_voice.ports import Channels, Selection
from roadtrip_voice.settings import Settings
from roadtrip_voice.sound.echo.canceller import Canceller
from tests.support.cabin import Speakers


class BusyCanceller:
    def __init__(self, settings: Settings, microphones: int = 1) -> None:
        music = recordings.read(
            Path(open_jukebox(settings).next_track(Selection("mood", "battle")).path), 3600
        )
        self._music, self._canceller = music * (0.05 / rms(music)), Canceller()
        self._speakers = [Speakers(np.random.default_rng(seed), delay_s=0.25) for seed in range(microphones)]

    def cpu_s(self, talk: Channels) -> float:
        """To take the music's echo out of microphones that also hear this."""
        mixes = list(frames(np.resize(self._music, len(talk))))
        self._music = np.roll(self._music, -len(talk))
        echoes = [np.stack([each.echo(mix) for each in self._speakers], axis=1) for mix in mixes]
        heard = [echo.reshape(each.shape) + each for echo, each in zip(echoes, frames(talk), strict=True)]
        started = time.process_time()
        for mix, microphone in zip(mixes, heard, strict=True):
            self._canceller.played(mix)
            self._canceller.cancel(microphone.astype(np.float32))
        return time.process_time() - started
