"""Weighs what a recording may mean, with a small model fitted to synthetic speech (`training/weighing.py`).

The candidates are the readings of the constrained hypotheses and of each decoding pass's transcript.
Constraining rescues a garbled command, but also makes "stop the music" of "don't stop the music".
"""

import functools
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from roadtrip_voice.language.vocabulary import ME
from roadtrip_voice.ports import Evidence
from roadtrip_voice.text.sounds import Transcript
from roadtrip_voice.text.words import plain
from roadtrip_voice.understanding.candidates import LIKE_ME, Candidates
from roadtrip_voice.understanding.reading import WORTH_ASKING, Reading

WEIGHTS = Path(__file__).with_name("weighing.npz")
_CLOSE_RIVAL = 0.3  # as a share of the best name's chance
Array = NDArray[np.float32]


def weigh(evidence: Evidence, read: Callable[[str], list[Reading]]) -> Reading:
    candidates = Candidates(evidence, read)
    if not candidates.readings:
        first = candidates.transcribed[0][0] if candidates.transcribed else Reading()
        return replace(first, meanings=(), unfinished=candidates.unfinished(None))
    fitted = chances(_weights(), np.array(candidates.features(), np.float32))
    best, *others = sorted(
        (
            replace(reading, chance=float(np.clip(chance, *candidates.bounds(reading))))
            for reading, chance in zip(candidates.readings, fitted, strict=True)
        ),
        key=lambda reading: -reading.chance,
    )
    best = replace(best, unfinished=candidates.unfinished(best))
    close = [
        r for r in others if r.chance > _CLOSE_RIVAL * best.chance or candidates.is_a_close_rival(r, best)
    ]
    return _with_rival_name(best, close) or _or_a_name_like_me(best)


def chances(weights: Mapping[str, Array], features: Array) -> Array:
    """Each candidate competes with the others, and with the recording's meaning none of them."""
    inputs = (features - weights["mean"]) / weights["spread"]
    hidden = np.tanh(inputs @ weights["hidden"] + weights["bias"])
    odds = np.exp(inputs @ weights["direct"] + hidden @ weights["out"] + weights["prior"])
    return np.asarray(odds / (1 + odds.sum()))


@functools.cache
def _weights() -> dict[str, Array]:
    with np.load(WEIGHTS) as file:
        return dict(file)


def _with_rival_name(best: Reading, others: Sequence[Reading]) -> Reading | None:
    """Two names that fit about equally are put to the speaker."""
    for other in others:
        if len(best.meanings) == len(other.meanings) == 1:
            (one,), (two,) = best.meanings, other.meanings
            rest = {slot: value for slot, value in one.slots.items() if slot != "player"}
            names = (one.slots.get("player"), two.slots.get("player"))
            if all(names) and names[0] != names[1] and two == replace(one, slots=rest | {"player": names[1]}):
                chance, asked = best.chance + other.chance, replace(one, slots=rest)
                return replace(
                    best, meanings=(asked,), chance=chance, missing="player", choices=tuple(map(str, names))
                )
    return None


def _or_a_name_like_me(found: Reading) -> Reading:
    """No evidence tells "me" from Niamh or Mia in noise, so in such a car it is only ever a guess at them."""
    *others, last = found.meanings
    called = found.line.vocabulary.called
    if (
        found.is_answer
        or last.slots.get("player") != ME
        or plain(found.line.text).split()[-1] != ME
        or not called
    ):
        return found
    distance, name = min(zip(Transcript(ME).distances(list(called)), called.values(), strict=True))
    if distance > LIKE_ME:
        return found
    meant = replace(last, slots={**last.slots, "player": name})
    return replace(found, meanings=(*others, meant), chance=min(found.chance, WORTH_ASKING))
