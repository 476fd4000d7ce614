"""Synthetic speech that is the same on every run: Piper with its randomness turned off."""

import functools
import json
from pathlib import Path

import numpy as np
import onnxruntime
import soxr
from piper import PiperConfig, PiperVoice, SynthesisConfig

from roadtrip_voice import models, settings
from roadtrip_voice.hearing.recognise.denoise import rms
from roadtrip_voice.hearing.speakers.noise import road_noise
from roadtrip_voice.ports import RATE

LEVEL = 0.05
# A voice, and how much higher it is pitched.
CAST = {
    "Dad": ("piper-john", 1.0),
    "Sam": ("piper-bryce", 1.15),
    "Maya": ("piper-kristin", 1.0),
    "Oliver": ("piper-ljspeech", 1.2),
    "Stranger": ("piper-norman", 1.0),
}


@functools.cache
def _voice(name):
    """On one thread: by default its idle threads spin, on the core that the other tests need."""
    path, options = models.path(settings.load(), name), onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    config = PiperConfig.from_dict(json.loads(Path(f"{path}.json").read_bytes()))
    return PiperVoice(session=onnxruntime.InferenceSession(str(path), options), config=config)


@functools.cache
def say(name, text):
    voice, pitch = CAST[name]
    chunks = list(_voice(voice).synthesize(text, SynthesisConfig(noise_scale=0, noise_w_scale=0)))
    speech = np.concatenate([chunk.audio_float_array for chunk in chunks])
    speech = soxr.resample(speech, chunks[0].sample_rate * pitch, RATE)
    loud = np.flatnonzero(np.abs(speech) > 0.02 * np.abs(speech).max())
    speech = speech[max(0, loud[0] - 480) : loud[-1] + 480]
    return speech * (LEVEL / rms(speech))


def drive(*parts, snr_db=20):
    """Speech and pauses (in seconds), one after another, in road noise."""
    audio = np.concatenate(
        [np.zeros(int(each * RATE), np.float32) if np.isscalar(each) else each for each in parts]
    )
    return audio + LEVEL / 10 ** (snr_db / 20) * road_noise(len(audio), np.random.default_rng(0), 800)
