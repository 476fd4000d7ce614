"""How loud things are, as shares of full scale, before the users' own volume is applied."""

import numpy as np

from roadtrip_voice.ports import Audio

CEILING = 0.89
SPEECH_RMS = 0.14
MUSIC_RMS = 0.10
_GREATEST_GAIN = 30.0


def level_speech(audio: Audio, rate: int) -> Audio:
    """Brings a voice to the Referee's loudness, judged by its louder stretches so that pauses don't count."""
    frame = rate // 50
    if len(audio) < frame or not audio.any():
        return audio
    power = np.mean(audio[: len(audio) // frame * frame].reshape(-1, frame) ** 2, axis=1)
    rms = np.sqrt(power[power >= power.max() / 100].mean()) + 1e-9
    levelled: Audio = audio * np.float32(min(SPEECH_RMS / rms, CEILING / np.abs(audio).max(), _GREATEST_GAIN))
    return levelled
