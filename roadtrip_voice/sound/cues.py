"""The chime, the tick and the stings, made from sine waves and noise."""

import functools
from collections.abc import Callable, Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from roadtrip_voice.ports import Audio, Cue

_Wave: TypeAlias = NDArray[np.float64]


def _hz(midi_note: float) -> float:
    return float(440 * 2 ** ((midi_note - 69) / 12))


def _times(length_s: float, rate: int) -> _Wave:
    return np.arange(round(length_s * rate), dtype=np.float64) / rate


def _envelope(t: _Wave, attack_s: float, release_s: float) -> _Wave:
    shape: _Wave = np.minimum(1, t / attack_s) * np.minimum(1, (t[-1] - t) / release_s)
    return shape


def _together(rate: int, sounds: Sequence[tuple[float, _Wave]]) -> _Wave:
    """Mixes sounds, each from its own starting second."""
    mix = np.zeros(max(round(start_s * rate) + len(sound) for start_s, sound in sounds))
    for start_s, sound in sounds:
        mix[round(start_s * rate) :][: len(sound)] += sound
    return mix


def _bell(note: float, length_s: float, rate: int) -> _Wave:
    t = _times(length_s, rate)
    phase = 2 * np.pi * _hz(note) * t
    tone: _Wave = (np.sin(phase) + 0.2 * np.sin(2 * phase)) * np.exp(-3 * t / length_s)
    return tone * _envelope(t, 0.003, length_s / 4)


def _brass(note: float, length_s: float, rate: int, *, droop: float = 0.0, wah_hz: float = 0.0) -> _Wave:
    """A horn brightens as it gets louder. `droop` bends it down by semitones; `wah_hz` works a mute."""
    t = _times(length_s, rate)
    loudness = _envelope(t, 0.03, min(0.3, length_s / 3))
    semitones = 0.12 * np.sin(2 * np.pi * 5.5 * t) * np.minimum(1, t / 0.5) - droop * t / length_s
    phase = 2 * np.pi * np.cumsum(_hz(note) * 2 ** (semitones / 12)) / rate
    brightness = 0.3 + 0.45 * loudness * (np.sin(np.pi * wah_hz * t) ** 2 if wah_hz else 1)
    tone = np.zeros_like(t)
    for harmonic in range(min(12, int(0.45 * rate / _hz(note))), 0, -1):
        tone = tone * brightness + np.sin(harmonic * phase)
    return tone * loudness


def _hiss(length_s: float, rate: int, low_hz: float, decay_s: float, seed: int = 0) -> _Wave:
    t = _times(length_s, rate)
    spectrum = np.fft.rfft(np.random.default_rng(seed).standard_normal(len(t)))
    hz = np.fft.rfftfreq(len(t), 1 / rate)
    noise = np.fft.irfft(spectrum * hz / (hz + low_hz) / (1 + (hz / 7000) ** 2), len(t))
    hiss: _Wave = noise / noise.std() * np.exp(-t / decay_s)
    return hiss * _envelope(t, 0.001, length_s / 4)


def _drum(hz: float, length_s: float, rate: int) -> _Wave:
    t = _times(length_s, rate)
    skin: _Wave = np.sin(2 * np.pi * np.cumsum(hz * (1 + 0.6 * np.exp(-t / 0.03))) / rate)
    return skin * np.exp(-4 * t / length_s) * _envelope(t, 0.002, length_s / 4)


def _chime(rate: int) -> _Wave:
    return _together(rate, [(0, _bell(84, 0.1, rate)), (0.06, _bell(91, 0.13, rate))])


def _tick(rate: int) -> _Wave:
    return _bell(81, 0.05, rate)


def _drum_roll(rate: int) -> _Wave:
    strokes = [
        (n * 0.045, (0.25 + n / 70) * (0.5 * _hiss(0.12, rate, 900, 0.035, n) + 0.5 * _drum(190, 0.12, rate)))
        for n in range(40)
    ]
    crash = [(1.85, 0.6 * _hiss(1.1, rate, 5000, 0.3)), (1.85, 1.5 * _drum(70, 0.5, rate))]
    return _together(rate, strokes + crash)


def _fanfare(rate: int) -> _Wave:
    call = [(0.0, 67, 0.13), (0.15, 67, 0.13), (0.3, 67, 0.13), (0.45, 72, 0.4), (0.9, 67, 0.18)]
    chord = [(1.1, note, 1.1) for note in (60, 67, 72, 76)]
    horns = [
        (at, _brass(note, length_s, rate) * (1 if at < 1 else 0.5)) for at, note, length_s in call + chord
    ]
    return _together(rate, horns)


def _sad_trombone(rate: int) -> _Wave:
    steps = [(0.45 * n, _brass(58 - n, 0.42, rate, droop=0.3, wah_hz=2.4)) for n in range(3)]
    return _together(rate, [*steps, (1.35, _brass(55, 1.3, rate, droop=0.9, wah_hz=5))])


def _trailer(rate: int) -> _Wave:
    sounds = []
    for start_s, root, length_s in [(0.0, 51, 0.3), (0.38, 48, 0.3), (0.8, 54, 1.4)]:
        sounds += [(start_s, _brass(root + step, length_s, rate)) for step in (-12, 0, 3, 12)]
        sounds.append((start_s, 4 * _drum(60, length_s + 0.2, rate)))
    return _together(rate, [*sounds, (0.8, 0.6 * _hiss(1.4, rate, 5000, 0.4))])


def _rumble(length_s: float, rate: int, high_hz: float, decay_s: float, seed: int = 0) -> _Wave:
    t = _times(length_s, rate)
    spectrum = np.fft.rfft(np.random.default_rng(seed).standard_normal(len(t)))
    hz = np.fft.rfftfreq(len(t), 1 / rate)
    noise = np.fft.irfft(spectrum * hz / (hz + 40) / (1 + (hz / high_hz) ** 2), len(t))
    rumble: _Wave = noise / noise.std() * np.exp(-t / decay_s)
    return rumble * _envelope(t, 0.02, length_s / 3)


def _applause(rate: int) -> _Wave:
    dice = np.random.default_rng(0)
    hands = [
        _hiss(0.05, rate, 700, 0.008, n) + _rumble(0.05, rate, 900 + 150 * n, 0.012, n) for n in range(8)
    ]
    claps = [
        (at, dice.uniform(0.3, 1) * hands[n % 8]) for n, at in enumerate(dice.triangular(0, 0.6, 3, 320))
    ]
    return _together(rate, claps)


def _dun_dun_dun(rate: int) -> _Wave:
    notes = [(0.0, 55, 0.32), (0.42, 52, 0.32), (0.95, 58, 1.6)]
    horns = [
        (at, _brass(note + step, length_s, rate)) for at, note, length_s in notes for step in (-12, 0, 12)
    ]
    return _together(rate, [*horns, *((at, 2 * _drum(75, 0.4, rate)) for at, _, _ in notes)])


def _thunder(rate: int) -> _Wave:
    """It swells, since a sudden crack would startle the Driver."""
    peals = [(0.0, 500, 0.4), (0.25, 900, 0.8), (0.5, 350, 1.0), (0.9, 220, 0.8), (1.3, 160, 0.6)]
    return _together(
        rate, [(at, level * _rumble(1.6, rate, hz, 0.5, n)) for n, (at, hz, level) in enumerate(peals)]
    )


def _explosion(rate: int) -> _Wave:
    """A cartoon's, with a falling whistle first, so that nobody takes it for a tyre."""
    t = _times(0.7, rate)
    whistle = 0.5 * np.sin(2 * np.pi * np.cumsum(1800 - 1300 * t) / rate) * _envelope(t, 0.1, 0.05)
    blast = [_rumble(0.6, rate, 1500, 0.15), _rumble(2.0, rate, 260, 0.5, 1), 2 * _drum(55, 0.8, rate)]
    return _together(rate, [(0, whistle), *((0.7, each) for each in blast)])


def _rimshot(rate: int) -> _Wave:
    snare = _drum(200, 0.15, rate) + 0.3 * _hiss(0.15, rate, 900, 0.04)
    return _together(
        rate, [(0, snare), (0.16, _drum(120, 0.25, rate)), (0.5, 0.35 * _hiss(0.9, rate, 6000, 0.25))]
    )


def _crickets(rate: int) -> _Wave:
    return _together(
        rate, [(0.55 * n + 0.04 * pulse, _bell(105, 0.03, rate)) for n in range(5) for pulse in range(4)]
    )


def _gong(rate: int) -> _Wave:
    t = _times(2.8, rate)
    overtones = (1, 1.48, 2.02, 2.47, 3.11, 3.97, 4.73, 5.83, 7.19)
    tone = sum(
        np.sin(2 * np.pi * 130 * each * t) * np.exp(-t * each**0.5 / 1.2) / each**0.5 for each in overtones
    )
    return np.asarray(tone * _envelope(t, 0.01, 0.8))


def _buzzer(rate: int) -> _Wave:
    """Low and doubled, to be unlike a car's horn."""
    return _together(rate, [(at, _brass(note, 0.28, rate)) for at in (0, 0.33) for note in (43, 44)])


def _magic(rate: int) -> _Wave:
    notes = (72, 74, 76, 79, 81, 84, 86, 88, 91, 93, 96)
    return _together(rate, [(0.06 * n, _bell(note, 0.7, rate)) for n, note in enumerate(notes)])


_SOUND_AND_PEAK: dict[Cue, tuple[Callable[[int], _Wave], float]] = {
    Cue.CHIME: (_chime, 0.35),
    Cue.TICK: (_tick, 0.15),
    Cue.DRUM_ROLL: (_drum_roll, 0.7),
    Cue.FANFARE: (_fanfare, 0.6),
    Cue.SAD_TROMBONE: (_sad_trombone, 0.45),
    Cue.TRAILER: (_trailer, 0.7),
    Cue.APPLAUSE: (_applause, 0.6),
    Cue.DUN_DUN_DUN: (_dun_dun_dun, 0.65),
    Cue.THUNDER: (_thunder, 0.6),
    Cue.EXPLOSION: (_explosion, 0.6),
    Cue.RIMSHOT: (_rimshot, 0.6),
    Cue.CRICKETS: (_crickets, 0.25),
    Cue.GONG: (_gong, 0.55),
    Cue.BUZZER: (_buzzer, 0.4),
    Cue.MAGIC: (_magic, 0.45),
}


@functools.cache
def render(cue: Cue, rate: int) -> Audio:
    make, peak = _SOUND_AND_PEAK[cue]
    wave = make(rate)
    audio: Audio = (wave * peak / np.abs(wave).max()).astype(np.float32)
    return audio
