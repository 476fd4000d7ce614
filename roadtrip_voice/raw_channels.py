"""Finds which channels are microphones side by side, from the sound alone.

Arrays also give processed speech, a copy of the speakers, or nothing, and no two makers use the same order.
"""

import numpy as np
from numpy.typing import NDArray

from roadtrip_voice.ports import RATE, Audio, Channels

MOST_MICROPHONES = 8
_FRAME = 512
_LOW, _SPEECH, _HIGH = (
    slice(lowest * _FRAME // RATE, highest * _FRAME // RATE)
    for lowest, highest in ((90, 320), (300, 4000), (1000, 7000))
)
_SILENT = 1e-5  # of the loudest channel's power
_NOTHING_NEW = 1e-3  # of a channel's power, that the others cannot account for
# Between two microphones' levels: what is always allowed, and what never is.
_LOUDER_DB, _SWAY_DB = (3.5, 10.0), (2.5, 4.5)
_CLOSE, _RELATED = 0.8, 0.5  # correlations of the bass, which is the same all over a small array
_COHERENT = 0.15  # the least that two microphones in one car share
_DECIDED_AT_S = (0.5, 3.0, 8.0, 20.0)  # of sound; processing may show only once someone has spoken


def microphones_in(sound: Channels) -> list[int]:
    """The columns that hold raw microphones, or none if there are not two."""
    if sound.shape[1] < 2 or len(sound) < 2 * _FRAME:
        return []
    frames = sound[: len(sound) // _FRAME * _FRAME].reshape(-1, _FRAME, sound.shape[1])
    spectra = np.fft.rfft(frames * np.hanning(_FRAME).astype(np.float32)[:, None], axis=1)
    powers = np.square(np.abs(spectra[:, _SPEECH])).sum(axis=1)
    totals = powers.sum(axis=0)
    columns = np.flatnonzero(totals > _SILENT * totals.max()).tolist()
    while len(columns) > 1 and (copy := _made_of_the_others(spectra[:, _HIGH][..., columns])) is not None:
        del columns[copy]
    if len(columns) < 2:
        return []
    alike = _keep_level(powers[:, columns]) & _keep_step(spectra[:, _LOW][..., columns])
    alike &= _hear_the_same(spectra[:, _LOW.start : _SPEECH.stop][..., columns])
    group = [columns[each] for each in np.flatnonzero(alike[alike.sum(axis=1).argmax()])]
    return group[:MOST_MICROPHONES] if len(group) > 1 else []


def _correlations(spectra: NDArray[np.complexfloating]) -> NDArray[np.float64]:
    """Of each pair of channels, with every frequency counting the same."""
    even = spectra / (np.linalg.norm(spectra, axis=(0, 2), keepdims=True) + 1e-12)
    rows = even.reshape(-1, even.shape[-1])
    shared = (rows.T @ rows.conj()).real.astype(np.float64)
    sizes = np.sqrt(np.diag(shared)) + 1e-12
    found: NDArray[np.float64] = shared / np.outer(sizes, sizes)
    return found


def _made_of_the_others(spectra: NDArray[np.complexfloating]) -> int | None:
    """A channel that is a copy or a mix. Of two that are the same, it is the second."""
    variances, directions = np.linalg.eigh(_correlations(spectra))
    parts = np.abs(directions[:, 0])
    return int(np.flatnonzero(parts > 0.95 * parts.max())[-1]) if variances[0] < _NOTHING_NEW else None


def _keep_level(powers: NDArray[np.float32]) -> NDArray[np.bool_]:
    """Noise suppression and gain control make a channel rise and fall in its own way."""
    levels_db = 10 * np.log10(powers + _SILENT * powers.mean())
    apart_db = levels_db[:, :, None] - levels_db[:, None]
    return _usual(apart_db.std(axis=0), _SWAY_DB) & _usual(np.abs(apart_db.mean(axis=0)), _LOUDER_DB)


def _usual(pairs: NDArray[np.float32], limits: tuple[float, float]) -> NDArray[np.bool_]:
    """Those that are within a few times of the closest pair."""
    usual: NDArray[np.bool_] = pairs < np.clip(3 * pairs[np.triu_indices(len(pairs), 1)].min(), *limits)
    return usual


def _keep_step(bass: NDArray[np.complexfloating]) -> NDArray[np.bool_]:
    """Processing also delays a channel. Microphones that are far apart cannot be tested for that."""
    shared = np.abs(_correlations(bass))
    any_close = shared[np.triu_indices(len(shared), 1)].max() > _CLOSE
    return shared > (_RELATED if any_close else -1)


def _hear_the_same(spectra: NDArray[np.complexfloating]) -> NDArray[np.bool_]:
    """With any delay between them."""
    by_frequency = spectra.transpose(1, 2, 0)
    shared = np.abs(by_frequency @ by_frequency.conj().swapaxes(1, 2)).sum(axis=0)
    coherent: NDArray[np.bool_] = shared > _COHERENT * np.sqrt(np.outer(np.diag(shared), np.diag(shared)))
    return coherent


def picked(sound: Channels, microphones: list[int], otherwise: int | None) -> Channels:
    """Those microphones; or with none, one channel; or with no channel either, the mix."""
    if microphones:
        return np.ascontiguousarray(sound[:, microphones])
    mono: Audio = sound.mean(axis=1) if otherwise is None else sound[:, otherwise]
    return mono


def first(sound: Channels) -> Audio:
    return sound[:, 0] if sound.ndim > 1 else sound


def count(sound: Channels) -> int:
    return sound.shape[1] if sound.ndim > 1 else 1


class Finder:
    """For a live stream. It looks again as more is heard, and then keeps to its choice."""

    def __init__(self) -> None:
        self.microphones: list[int] = []
        self._heard: list[Channels] = []
        self._samples, self._due_s = 0, list(_DECIDED_AT_S)

    def hear(self, sound: Channels) -> None:
        if not (self._due_s and sound.any()):
            return
        self._heard.append(sound)
        self._samples += len(sound)
        if self._samples >= self._due_s[0] * RATE:
            self.microphones, self._due_s = microphones_in(np.concatenate(self._heard)), self._due_s[1:]
            self._heard = self._heard if self._due_s else []
