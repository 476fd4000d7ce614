"""Which mood a scene, a feeling or a stretch of a story calls for, by its meaning.

`training.scenes` fits the layer. It reads the sentence encoder's vector, and adds a score for each word,
because an encoder that is tuned for commands has lost some of its sense of topic.
"""

import functools
import math
from collections.abc import Collection, Sequence
from pathlib import Path

import numpy as np

from roadtrip_voice.music.moods import BUILT_IN
from roadtrip_voice.music.story import NAMES, REAL_LIFE, Story
from roadtrip_voice.text.inflection import stem
from roadtrip_voice.text.lexicon import GRAMMATICAL
from roadtrip_voice.text.words import plain
from roadtrip_voice.understanding.encoder import Encoder, Vectors

FILE = Path(__file__).with_name("scenes.npz")
LABELS = (*BUILT_IN, REAL_LIFE, NAMES)
SCORE_UNIT = 1 / 16  # the words' scores are stored as small integers

_GRAMMATICAL_WEIGHT = 0.25
_LIKE_AN_OWN_MOOD = 0.62  # the cosine from which a scene means a mood of the family's own
_OWN_SHARE = 0.7
_NO_SCENE = 0.5
_STRETCH_WORDS, _MOST_STRETCHES = 24, 5


def weighted(words: Sequence[str]) -> Vectors:
    weights = np.array([_GRAMMATICAL_WEIGHT if word in GRAMMATICAL else 1 for word in words], np.float32)
    return weights / np.linalg.norm(weights) if words else weights


class Scenes:
    def __init__(self, encoder: Encoder) -> None:
        self._vector = functools.lru_cache(maxsize=256)(encoder.sentence)
        with np.load(FILE) as file:
            self._centre, self._layer, self._scores = file["centre"], file["layer"], file["scores"]
            self._rows = {word: row for row, word in enumerate(file["words"].tobytes().decode().split())}

    def chances(self, text: str) -> dict[str, float]:
        """Of each of `LABELS`."""
        words = plain(text).split()
        scores = self._centred(text) @ self._layer
        for word, weight in zip(words, weighted(words), strict=True):
            if (row := self._rows.get(word, self._rows.get(stem(word)))) is not None:
                scores += weight * SCORE_UNIT * self._scores[row]
        odds = np.exp(scores - scores.max())
        return dict(zip(LABELS, (odds / odds.sum()).tolist(), strict=True))

    def mood_for(self, scene: str, own_moods: Collection[str] = ()) -> str | None:
        """None for words that describe nothing, such as the name of a genre that the car does not have."""
        if own := self.own_mood(scene, own_moods):
            return own
        chances = self.chances(scene)
        return None if chances[NAMES] > _NO_SCENE else max(BUILT_IN, key=chances.__getitem__)

    def in_story(self, talk: str, own_moods: Collection[str]) -> dict[str, float]:
        """The chances, with a family's own scene taking its share. A rock in a story is no call for rock."""
        chances = self.chances(talk)
        own = self.own_mood(talk, [mood for mood in own_moods if self.mood_for(mood)])
        if own is None:
            return chances
        kept = chances | {mood: (1 - _OWN_SHARE) * chances[mood] for mood in BUILT_IN}
        return kept | {own: _OWN_SHARE * sum(chances[mood] for mood in BUILT_IN)}

    def suggest(self, talk: str, own_moods: Collection[str]) -> str | None:
        """The story has moved on, so its newest words count most."""
        words, story = plain(talk).split()[-_MOST_STRETCHES * _STRETCH_WORDS :], Story()
        for stretch in np.array_split(words, math.ceil(len(words) / _STRETCH_WORDS)) if words else ():
            story.hear(self.in_story(" ".join(stretch), own_moods), len(stretch), 0.0)
        return story.leader

    def own_mood(self, text: str, own_moods: Collection[str]) -> str | None:
        """One that the text names, or else one that means much the same."""
        stems = f" {' '.join(map(stem, plain(text).split()))} "
        if named := [mood for mood in own_moods if f" {' '.join(map(stem, mood.split()))} " in stems]:
            return max(named, key=len)
        likeness = {mood: float(self._centred(mood) @ self._centred(text)) for mood in own_moods}
        return max(
            (m for m in own_moods if likeness[m] > _LIKE_AN_OWN_MOOD), key=likeness.__getitem__, default=None
        )

    def _centred(self, text: str) -> Vectors:
        vector = self._vector(text) - self._centre
        return np.asarray(vector / np.linalg.norm(vector))
