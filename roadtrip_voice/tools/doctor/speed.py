"""Whether this board keeps up: a synthetic passenger's talk and command go through the real hearing."""

import time
from collections.abc import Iterator

import numpy as np

from roadtrip_voice import models
from roadtrip_voice.hearing.listen.ears import Ears
from roadtrip_voice.hearing.recognise.loading import unknown_words
from roadtrip_voice.hearing.speakers import load_voices
from roadtrip_voice.hearing.speakers.noise import road_noise, with_noise
from roadtrip_voice.language.vocabulary import Vocabulary
from roadtrip_voice.models import install
from roadtrip_voice.models.manifest import Model
from roadtrip_voice.ports import RATE, Audio, Utterance
from roadtrip_voice.settings import Settings
from roadtrip_voice.sound import voices
from roadtrip_voice.tools.doctor.findings import Finding
from roadtrip_voice.understanding.parser import Parser, Situation

_TALK = "We drove over the hill, and there was a castle. Nobody was home, so we all went in for a look."
_COMMAND = "what's the score?"
_SLOWEST_HEARING = 0.7  # of one core; the rest is for bursts of talk
_FASTER = "Cool the board, check its power supply and stop other programs. A Pi 5 is the fastest Pi."


def check_speed(settings: Settings) -> Iterator[Finding]:
    if not all(_loadable(settings, model) for model in install.wanted(settings)):
        yield Finding("speed", "note", "Not measured, since a model is not whole.", "Fix the models first.")
        return
    if unknown := unknown_words(settings, f"{settings.wake_word} {_COMMAND}"):
        fix = "Use an English model, and a wake word that is in it."
        yield Finding("hearing", "failed", f"Vosk's model does not know: {', '.join(unknown)}.", fix)
        return
    ears, scene = Ears(settings), _scene(settings)
    load_voices(settings)
    attention = Parser(settings).attention(Situation.of(Vocabulary(names=("Dad", "Sam", "Maya", "Oliver"))))
    heard = list(ears.feed(scene, attention))  # the first pass also compiles the grammar
    started_s = time.monotonic()
    heard += ears.feed(scene, attention)
    load = (time.monotonic() - started_s) / (len(scene) / RATE)

    command = f'"{settings.wake_word}, {_COMMAND}"'
    if any(isinstance(event, Utterance) and "score" in event.text for event in heard):
        yield Finding("hearing", "ok", f"It understood a synthetic {command} in road noise.")
    else:
        fix = "Try it with your own voice. If that fails too, choose another wake word."
        yield Finding("hearing", "note", f"It missed a synthetic {command}.", fix)
    detail = f"Hearing takes {load:.2f} s for each second of talk."
    yield (
        Finding("speed", "failed", detail, _FASTER)
        if load > _SLOWEST_HEARING
        else Finding("speed", "ok", detail)
    )


def _loadable(settings: Settings, model: Model) -> bool:
    """Damage that keeps a file's size would get past the check at load."""
    skipped = bool(model.fallback and models.fault(settings.models, model))
    return skipped or install.whole(settings.models, model)


def _scene(settings: Settings) -> Audio:
    pause = np.zeros(RATE, np.float32)
    talk, command = (
        voices.synthesise(settings, text) for text in (_TALK, f"{settings.wake_word}, {_COMMAND}")
    )
    speech = np.concatenate([pause, talk, pause, command, pause])
    return with_noise(speech, road_noise(len(speech), np.random.default_rng(1)), snr_db=15)
