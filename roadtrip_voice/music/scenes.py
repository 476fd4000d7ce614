"""Which mood a scene, a feeling or a stretch of a story calls for, by its meaning.

A text is compared with the examples that `training.scenes` has weighted, by the sentence encoder's vector.
Each word adds a score too, because an encoder that is tuned for commands has lost some sense of topic.
"""

import functools
import math
import re
from collections.abc import Collection, Sequence
from pathlib import Path

import numpy as np

from roadtrip_voice.music.moods import BUILT_IN
from roadtrip_voice.music.requests import description
from roadtrip_voice.music.story import NAMES, REAL_LIFE, Story
from roadtrip_voice.text.inflection import stem
from roadtrip_voice.text.lexicon import GRAMMATICAL
from roadtrip_voice.text.words import plain
from roadtrip_voice.understanding.encoder import Encoder, Vectors

FILE = Path(__file__).with_name("scenes.npz")
LABELS = (*BUILT_IN, REAL_LIFE, NAMES)
SCORE_UNIT, EXAMPLE_UNIT = 1 / 12, 1 / 127  # the words' scores and the examples are stored as small integers

_GRAMMATICAL_WEIGHT = 0.4
_UNFAMILIAR = 0.3  # how far the encoder is believed about words that it reads only in pieces
_LIKE_AN_OWN_MOOD = 0.44  # the cosine from which a scene means a mood of the family's own
_UNNAMED, _BESIDE_A_NAMED = 0.8, 0.1  # how well they fit, beside the mood that fits best
_FEW_WORDS = 2  # a longer scene is about more than that, as "help the kids sleep" is
_NO_SCENE = 0.5
_DENIED = re.compile(r"\b(?:not|isn't|wasn't|aren't|nothing)(?: (?:too|so|very|that|at all|a|an))* \w+")
_STRETCH_WORDS, _MOST_STRETCHES = 24, 5


def weighted(words: Sequence[str]) -> Vectors:
    weights = np.array([_GRAMMATICAL_WEIGHT if word in GRAMMATICAL else 1 for word in words], np.float32)
    return weights / np.linalg.norm(weights) if words else weights


def alike(some: Vectors, others: Vectors) -> Vectors:
    """Only near neighbours count for much."""
    return np.asarray(np.maximum(some @ others.T, 0) ** 2)


class Scenes:
    def __init__(self, encoder: Encoder) -> None:
        self._vector = functools.lru_cache(maxsize=256)(encoder.sentence)
        self._of_name = functools.cache(self.chances)
        with np.load(FILE) as file:
            self._centre, self._axes, self._scores = file["centre"], file["axes"], file["scores"]
            self._examples = np.float32(EXAMPLE_UNIT) * file["examples"]
            self._weights = file["weights"].astype(np.float32)
            self._rows = {word: row for row, word in enumerate(file["words"].tobytes().decode().split())}

    def chances(self, text: str) -> dict[str, float]:
        """Of each of `LABELS`."""
        text = _DENIED.sub("", plain(text)).strip() or plain(text)
        words = list(dict.fromkeys(text.split()))
        vector = self._centred(text) @ self._axes
        scores = alike(vector / np.linalg.norm(vector), self._examples) @ self._weights
        rows = [self._rows.get(word, self._rows.get(stem(word))) for word in words]
        for row, weight in zip(rows, weighted(words), strict=True):
            if row is not None:
                scores += weight * SCORE_UNIT * self._scores[row]
        if all(row is None or word in GRAMMATICAL for word, row in zip(words, rows, strict=True)):
            scores *= _UNFAMILIAR
        odds = np.exp(scores - scores.max())
        return dict(zip(LABELS, (odds / odds.sum()).tolist(), strict=True))

    def mood_for(self, scene: str, own_moods: Collection[str] = ()) -> str | None:
        """None for words that describe nothing, such as the name of a genre that the car does not have."""
        if len(set((heart := description(scene)).split()) - GRAMMATICAL) in range(1, _FEW_WORDS + 1):
            likeness = {mood: float(self._centred(mood) @ self._centred(heart)) for mood in own_moods}
            nearest = max(own_moods, key=likeness.__getitem__, default=None)
            if own := _named(heart, self._scenic(own_moods)):
                return own
            if nearest and likeness[nearest] > _LIKE_AN_OWN_MOOD:
                return nearest
        chances = self.chances(scene)
        return None if chances[NAMES] > _NO_SCENE else max(BUILT_IN, key=chances.__getitem__)

    def in_story(self, talk: str, own_moods: Collection[str]) -> dict[str, float]:
        """With the family's own scenes, each of which fits what its name fits, and best where it is named."""
        chances, scenic = self.chances(talk), self._scenic(own_moods)
        own = {
            mood: _UNNAMED * max(chances[each] for each in BUILT_IN if self._is_kin(mood, each))
            for mood in scenic
        }
        if named := _named(talk, scenic):
            own[named] = sum(chances[mood] for mood in BUILT_IN)
            chances |= {mood: _BESIDE_A_NAMED * chances[mood] for mood in BUILT_IN}
        return chances | own

    def _is_kin(self, own_mood: str, mood: str) -> bool:
        chances = self._of_name(own_mood)
        return 2 * chances[mood] >= max(chances[each] for each in BUILT_IN)

    def suggest(self, talk: str, own_moods: Collection[str]) -> str:
        """The story has moved on, so its newest words count most."""
        words, story = plain(talk).split()[-_MOST_STRETCHES * _STRETCH_WORDS :], Story()
        if own := _named(" ".join(words[-_STRETCH_WORDS:]), own_moods):
            return own
        for stretch in np.array_split(words, math.ceil(len(words) / _STRETCH_WORDS)) if words else ():
            story.hear(self.in_story(" ".join(stretch), own_moods), len(set(stretch)), 0.0)
        return story.leader

    def _scenic(self, own_moods: Collection[str]) -> list[str]:
        """A pirate in a story calls for the pirate playlist, but a rock does not call for rock."""
        return [mood for mood in own_moods if self._of_name(mood)[NAMES] <= _NO_SCENE]

    def _centred(self, text: str) -> Vectors:
        vector = self._vector(text) - self._centre
        return np.asarray(vector / np.linalg.norm(vector))


def _named(text: str, moods: Collection[str]) -> str | None:
    def stems(words: str) -> str:
        return f" {' '.join(map(stem, plain(words).split()))} "

    said = stems(text)
    return max((mood for mood in moods if stems(mood) in said), key=len, default=None)
