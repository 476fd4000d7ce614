"""Compares a recording with each player's voiceprint."""

import hashlib
import json
import os
from collections.abc import Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

import numpy as np

from roadtrip_voice.hearing.noise import road_noise, with_noise
from roadtrip_voice.hearing.tape import pieces
from roadtrip_voice.ports import RATE, Audio, Match, PlayerId

# Worked out from the enrolments, and only to save time at start-up, so it may be deleted at any moment.
CACHE_FILE = "voiceprints.json"
_RECIPE = 1  # raise it when the way a voiceprint is made changes
_NOISES = ((12.0, 1500.0), (5.0, 400.0))  # signal to noise in dB, and the noise's corner in Hz
_PIECE_S = 5.0
_SHORTEST_S = 0.2
_ENOUGH_S = 8.0


class Encoder(Protocol):
    def embed(self, audio: Audio) -> Audio: ...


@dataclass(frozen=True)
class Thresholds:
    """In cosine similarity."""

    stranger: float  # what any two people score
    lead: float  # the least by which the best must beat the next
    lead_weight: float
    sure: float  # the least for the best score plus its weighted lead


class Voiceprints:
    def __init__(self, encoder: Encoder, model: Path, thresholds: Thresholds, home: Path) -> None:
        self._encoder, self._thresholds, self._cache = encoder, thresholds, home / CACHE_FILE
        with model.open("rb") as file:
            self._model_key = hashlib.file_digest(file, "sha256").digest()
        self._by_key = self._read_cache()
        self._worker = ThreadPoolExecutor(1, "voiceprints")
        self._prints: Future[dict[PlayerId, Audio]] = self._worker.submit(dict)

    def know(self, enrolments: Mapping[PlayerId, Sequence[Audio]]) -> None:
        """New voices are learnt in the background, so that the Referee can go on talking."""
        self._prints = self._worker.submit(
            self._learn, {who: list(each) for who, each in enrolments.items() if each}
        )

    def identify(self, recordings: Sequence[Audio]) -> Match:
        prints, limits = self._prints.result(), self._thresholds
        usable = [
            each[: int(_ENOUGH_S * RATE)]
            for each in recordings
            if len(each) >= _SHORTEST_S * RATE and each.any()
        ]
        if not prints or not usable:
            return Match()
        voice = _unit(np.sum([len(each) * _unit(self._encoder.embed(each)) for each in usable], axis=0))
        (best, who), *others = sorted(
            ((float(voice @ each), who) for who, each in prints.items()), reverse=True
        )
        lead = best - max(limits.stranger, others[0][0] if others else -1)
        sure = lead >= limits.lead and best + limits.lead_weight * lead >= limits.sure
        return Match(who if sure else None, who if best > limits.stranger else None)

    def _learn(self, enrolments: Mapping[PlayerId, Sequence[Audio]]) -> dict[PlayerId, Audio]:
        keys = {who: self._key(recordings) for who, recordings in enrolments.items()}
        known = self._by_key
        self._by_key = {
            key: known[key] if key in known else self._voiceprint(enrolments[who])
            for who, key in keys.items()
        }
        if self._by_key.keys() != known.keys():
            self._write_cache()
        return {who: self._by_key[key] for who, key in keys.items()}

    def _voiceprint(self, recordings: Sequence[Audio]) -> Audio:
        random, heard = np.random.default_rng(0), []
        for piece in (piece for each in recordings for piece in pieces(each, _PIECE_S)):
            piece = np.pad(piece, (0, max(0, int(_SHORTEST_S * RATE) - len(piece))))
            noisy = [
                with_noise(piece, road_noise(len(piece), random, corner), snr) for snr, corner in _NOISES
            ]
            heard += [len(piece) * _unit(self._encoder.embed(each)) for each in (piece, *noisy)]
        return _unit(np.sum(heard, axis=0))

    def _key(self, recordings: Sequence[Audio]) -> str:
        digest = hashlib.sha256(self._model_key + bytes([_RECIPE]))
        for recording in recordings:
            digest.update(np.round(recording * 64).astype(np.int8).tobytes())
        return digest.hexdigest()

    def _read_cache(self) -> dict[str, Audio]:
        try:
            return {
                key: np.array(each, np.float32) for key, each in json.loads(self._cache.read_bytes()).items()
            }
        except (OSError, ValueError, TypeError, AttributeError):
            return {}

    def _write_cache(self) -> None:
        with (
            suppress(OSError),
            open(self._cache, "w", opener=lambda path, flags: os.open(path, flags, 0o600)) as file,
        ):
            json.dump({key: each.tolist() for key, each in self._by_key.items()}, file)


def _unit(vector: Audio) -> Audio:
    return vector / np.float32(np.linalg.norm(vector) + 1e-9)
