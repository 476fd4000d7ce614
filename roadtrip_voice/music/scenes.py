"""Which mood a scene, a feeling or a stretch of a story calls for, by its meaning.

`training.scenes` fits the layer. It reads the sentence encoder's vector, and adds a score for each word,
because an encoder that is tuned for commands has lost some of its sense of topic.
"""

import functools
import math
import re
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
_LIKE_AN_OWN_MOOD = 0.44  # the cosine from which a scene means a mood of the family's own
_UNNAMED, _BESIDE_A_NAMED = 0.8, 0.1  # how well they fit, beside the mood that fits best
_FEW_WORDS = 2  # a longer scene is about more than that, as "help the kids sleep" is
_NO_SCENE = 0.5
_DENIED = re.compile(r"\b(?:not|isn't|wasn't|aren't|nothing)(?: (?:too|so|very|that|at all|a|an))* \w+")
_STRETCH_WORDS, _MOST_STRETCHES = 24, 5


def weighted(words: Sequence[str]) -> Vectors:
    weights = np.array([_GRAMMATICAL_WEIGHT if word in GRAMMATICAL else 1 for word in words], np.float32)
    return weights / np.linalg.norm(weights) if words else weights


class Scenes:
    def __init__(self, encoder: Encoder) -> None:
        self._vector = functools.lru_cache(maxsize=256)(encoder.sentence)
        self._of_name = functools.cache(self.chances)
        with np.load(FILE) as file:
            self._centre, self._layer, self._scores = file["centre"], file["layer"], file["scores"]
            self._rows = {word: row for row, word in enumerate(file["words"].tobytes().decode().split())}

    def chances(self, text: str) -> dict[str, float]:
        """Of each of `LABELS`."""
        text = _DENIED.sub("", plain(text)).strip() or plain(text)
        words = list(dict.fromkeys(text.split()))
        scores = self._centred(text) @ self._layer
        for word, weight in zip(words, weighted(words), strict=True):
            if (row := self._rows.get(word, self._rows.get(stem(word)))) is not None:
                scores += weight * SCORE_UNIT * self._scores[row]
        odds = np.exp(scores - scores.max())
        return dict(zip(LABELS, (odds / odds.sum()).tolist(), strict=True))

    def mood_for(self, scene: str, own_moods: Collection[str] = ()) -> str | None:
        """None for words that describe nothing, such as the name of a genre that the car does not have."""
        if len(set(plain(scene).split()) - GRAMMATICAL) <= _FEW_WORDS:
            likeness = {mood: float(self._centred(mood) @ self._centred(scene)) for mood in own_moods}
            alike = [mood for mood in own_moods if likeness[mood] > _LIKE_AN_OWN_MOOD]
            named = _named(scene, self._scenic(own_moods))
            if own := named or max(alike, key=likeness.__getitem__, default=None):
                return own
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
