"""Pure tones, which a test can find again in a mix."""

import numpy as np
import soundfile

from roadtrip_voice.ports import RATE, Track


def tone(hz, seconds, amplitude=0.2, rate=RATE):
    return (amplitude * np.sin(2 * np.pi * hz * np.arange(round(seconds * rate)) / rate)).astype(np.float32)


def strength(audio, hz):
    """The amplitude of one pitch in 16 kHz audio."""
    window = np.hanning(len(audio))
    return (
        2
        * abs(np.sum(audio * window * np.exp(2j * np.pi * hz * np.arange(len(audio)) / RATE)))
        / window.sum()
    )


def tone_track(path, hz, seconds, amplitude=0.2):
    soundfile.write(
        bytes(path), np.tile(tone(hz, seconds, amplitude, 22_050)[:, None], 2), 22_050, format="WAV"
    )
    return Track(str(path), path.stem)
