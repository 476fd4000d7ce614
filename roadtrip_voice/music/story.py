"""Deciding when a story's scene has clearly changed.

It is a hidden Markov filter: the scene seldom changes, and each sentence is weak evidence of it. The figures
were chosen on benchmarks/data/stories-tuning.txt, and so that one stray sentence leaves a settled scene be.
"""

from collections.abc import Mapping

from roadtrip_voice.music.moods import BUILT_IN

REAL_LIFE, NAMES = "real life", "names"  # beside the moods: talk that is no story; genres and artists

_SENTENCE_WORDS = (5, 16)  # a stretch of talk within these lengths counts as one sentence
_MOST_SENTENCES = 2.0
_CHANGES_A_SENTENCE = 0.12
_SILENCE_A_SENTENCE_S = 80.0  # the scene may also change unheard
_MISREAD = 0.02  # the least chance that any mood is left with
_REAL_LIFE_FITS = 0.06  # every mood alike, which drowns whatever else was read into it
_STILL_PLAYING = 0.5  # the belief in the first mood, before anything has been heard
_SURE_ENOUGH = 0.55
_CLEAR_LEAD = 3.0  # how many times likelier than the mood that is playing
_SHORTEST_STAY_S = 15.0
_WORDS_A_SECOND = 2.5  # typed words take no time, so they count as if they were said


class Story:
    """Holds no words: only how likely each mood is to be the scene's."""

    def __init__(self, playing: str | None = None, now_s: float = 0.0) -> None:
        self._belief = dict.fromkeys(BUILT_IN, (1 - _STILL_PLAYING) / len(BUILT_IN))
        if playing:
            self._belief[playing] = _STILL_PLAYING
        self._heard_s = now_s
        self._stay_s = 0.0  # how long the last change must still last, from when talk was last heard

    def hear(self, chances: Mapping[str, float], words: int, now_s: float) -> None:
        """A mood of the family's own joins in once it has been the likeliest."""
        if not chances:
            return
        silence_s, self._heard_s = now_s - self._heard_s, now_s
        self._stay_s -= max(silence_s, words / _WORDS_A_SECOND)
        shortest, longest = _SENTENCE_WORDS
        sentences = min(words / shortest, max(1, words / longest), _MOST_SENTENCES)
        no_story = chances[REAL_LIFE] + chances[NAMES]
        unchanged = (1 - _CHANGES_A_SENTENCE) ** (
            (sentences + silence_s / _SILENCE_A_SENTENCE_S) * (1 - no_story)
        )
        moods = sorted({*self._belief, max(chances, key=chances.__getitem__)} - {REAL_LIFE, NAMES})
        total, floor = sum(self._belief.values()), _MISREAD + _REAL_LIFE_FITS * no_story
        belief = {
            mood: (unchanged * self._belief.get(mood, 0) / total + (1 - unchanged) / len(moods))
            * (chances.get(mood, 0) + floor) ** sentences
            for mood in moods
        }
        self._belief = {mood: each / sum(belief.values()) for mood, each in belief.items()}

    @property
    def leader(self) -> str:
        return max(self._belief, key=self._belief.__getitem__)

    def change_from(self, playing: str | None, now_s: float) -> str | None:
        mood, silence_s = self.leader, now_s - self._heard_s
        needed = max(_SURE_ENOUGH, _CLEAR_LEAD * self._belief.get(playing or "", 0.0))
        if mood == playing or self._belief[mood] < needed or self._stay_s > silence_s:
            return None
        self._stay_s = silence_s + _SHORTEST_STAY_S
        return mood
