"""Makes each player's voiceprint, compares recordings with them, and keeps what they learn."""

import hashlib
import json
import os
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Protocol

import numpy as np

from roadtrip_voice.hearing.detect.tape import pieces
from roadtrip_voice.hearing.speakers.clipping import clip, declip, is_clipped
from roadtrip_voice.hearing.speakers.lineup import MOST_LEARNT, Lineup, Thresholds, unit
from roadtrip_voice.hearing.speakers.noise import road_noise, with_noise
from roadtrip_voice.ports import RATE, Audio, Match, PlayerId

# Worked out from the enrolments, and only to save time at start-up, so it may be deleted at any moment.
CACHE_FILE = "voiceprints.json"
_RECIPE = 2  # raise it when the way a voiceprint is made changes
_PIECE_S = 5.0
_SHORTEST_S = 0.2
_LINE_S = 0.7  # anything shorter says too little of a voice to enrol or to learn from
WORD_S = 1.3  # the longest, with the margins that hearing leaves round it
_COMMAND_S = 1.5
_ENOUGH_S = 8.0
_OVERLOAD = 6.0


class Encoder(Protocol):
    def embed(self, audio: Audio) -> Audio: ...


@dataclass(frozen=True)
class _Known:
    keys: dict[PlayerId, bytes]  # of the model and the enrolment: what was learnt is good for those alone
    learnt: dict[PlayerId, Audio]
    whole: Lineup
    clipped: Lineup

    def adapt(self, player: PlayerId, learnt: Audio) -> None:
        self.learnt[player] = learnt
        self.whole.adapt(player, learnt)
        self.clipped.adapt(player, learnt)


class Voiceprints:
    def __init__(
        self, encoder: Encoder, model: Path, thresholds: Thresholds, home: Path, *, read_only: bool = False
    ) -> None:
        self._read_only = read_only
        self._encoder, self._thresholds, self._cache = encoder, thresholds, home / CACHE_FILE
        with model.open("rb") as file:
            self._model_key = hashlib.file_digest(file, "sha256").digest()
        self._by_key = self._read_cache()
        self._worker = ThreadPoolExecutor(1, "voiceprints")
        self._known: Future[_Known | None] = self._worker.submit(lambda: None)

    def know(
        self, enrolments: Mapping[PlayerId, Sequence[Audio]], learnt: Mapping[PlayerId, bytes] | None = None
    ) -> None:
        """New voices are worked out in the background, so that the Referee can go on talking."""
        voiced = {who: list(each) for who, each in enrolments.items() if each}
        self._known = self._worker.submit(self._line_up, voiced, dict(learnt or {}))

    def identify(self, recordings: Sequence[Audio]) -> Match:
        known = self._known.result()
        usable = [
            each[: int(_ENOUGH_S * RATE)]
            for each in recordings
            if len(each) >= _SHORTEST_S * RATE and each.any()
        ]
        if not known or not usable:
            return Match()
        voice = unit(np.sum([len(each) * self._embed(_mended(each)) for each in usable], axis=0))
        clipped, seconds = any(map(is_clipped, usable)), sum(map(len, usable)) / RATE
        lineup = known.clipped if clipped else known.whole
        return replace(
            lineup.match(voice),
            behind=lineup.behind(voice, one_word=seconds < WORD_S),
            embedding=voice if seconds >= _LINE_S and not clipped else None,
        )

    def learn(self, player: PlayerId, match: Match, *, confirmed: bool) -> bytes | None:
        known = self._known.result()
        if not known or player not in known.keys or match.embedding is None:
            return None
        if not known.whole.admits(player, match.embedding, confirmed=confirmed):
            return None
        known.adapt(player, np.vstack([known.learnt[player], match.embedding])[-MOST_LEARNT:])
        return known.keys[player] + known.learnt[player].astype("<f2").tobytes()

    def _line_up(
        self, enrolments: Mapping[PlayerId, Sequence[Audio]], learnt: Mapping[PlayerId, bytes]
    ) -> _Known | None:
        keys = {who: self._key(recordings) for who, recordings in enrolments.items()}
        cached = self._by_key
        self._by_key = {
            key.hex(): cached[key.hex()] if key.hex() in cached else self._enrol(enrolments[who])
            for who, key in keys.items()
        }
        if self._by_key.keys() != cached.keys() and not self._read_only:
            self._write_cache()
        if not keys:
            return None
        enrolled = {who: self._by_key[key.hex()] for who, key in keys.items()}
        whole = Lineup({who: each[:, :-1] for who, each in enrolled.items()}, self._thresholds)
        known = _Known(keys, {}, whole, Lineup(enrolled, self._thresholds))
        for who, key in keys.items():
            saved = _unpacked(learnt.get(who, b""), key, size=enrolled[who].shape[-1])
            # Someone who has enrolled since may turn out to have said some of it.
            known.adapt(who, saved[[whole.admits(who, each, confirmed=True) for each in saved]])
        return known

    def _enrol(self, recordings: Sequence[Audio]) -> Audio:
        random = np.random.default_rng(0)
        lines = [piece for each in recordings for piece in pieces(each, _PIECE_S)]
        lines = [line for line in lines if len(line) >= _LINE_S * RATE] or lines
        padded = (np.pad(line, (0, max(0, int(_SHORTEST_S * RATE) - len(line)))) for line in lines)
        return np.array([[*map(self._embed, _on_the_road(_mended(line), random))] for line in padded])

    def _embed(self, audio: Audio) -> Audio:
        return unit(self._encoder.embed(audio))

    def _key(self, recordings: Sequence[Audio]) -> bytes:
        digest = hashlib.sha256(self._model_key + bytes([_RECIPE]))
        for recording in recordings:
            digest.update(np.round(recording * 64).astype(np.int8).tobytes())
        return digest.digest()

    def _read_cache(self) -> dict[str, Audio]:
        try:
            cached = {
                key: np.array(each, np.float32) for key, each in json.loads(self._cache.read_bytes()).items()
            }
        except (OSError, ValueError, TypeError, AttributeError):
            return {}
        return {key: each for key, each in cached.items() if each.ndim == 3 and np.isfinite(each).all()}

    def _write_cache(self) -> None:
        with (
            suppress(OSError),
            open(self._cache, "w", opener=lambda path, flags: os.open(path, flags, 0o600)) as file,
        ):
            json.dump({key: each.astype(float).round(5).tolist() for key, each in self._by_key.items()}, file)


def _mended(audio: Audio) -> Audio:
    return declip(audio) if is_clipped(audio) else audio


def _on_the_road(line: Audio, random: np.random.Generator) -> Iterator[Audio]:
    """The line as it was said, in two kinds of noise, as short as a command, and last of all clipped."""

    def noisy(speech: Audio, snr_db: float, corner_hz: float) -> Audio:
        return with_noise(speech, road_noise(len(speech), random, corner_hz), snr_db)

    short = loudest_part(line, _COMMAND_S)
    yield from (line, noisy(line, 12, 1500), noisy(line, 5, 400), noisy(short, 10, 800))
    yield clip(noisy(short, 15, 800), _OVERLOAD)


def loudest_part(audio: Audio, seconds: float) -> Audio:
    size = min(len(audio) - 1, int(seconds * RATE))
    energy = np.cumsum(np.square(audio), dtype=np.float64)
    start = int(np.argmax(energy[size:] - energy[:-size]))
    return audio[start : start + size]


def _unpacked(saved: bytes, key: bytes, size: int) -> Audio:
    """Nothing, if it was learnt for another enrolment or model, or is damaged."""
    whole = saved.startswith(key) and (len(saved) - len(key)) % (2 * size) == 0
    learnt = np.frombuffer(saved[len(key) :] if whole else b"", "<f2").reshape(-1, size).astype(np.float32)
    return learnt[np.isfinite(learnt).all(axis=1)]
