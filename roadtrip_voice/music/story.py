"""Deciding when a story's scene has clearly changed."""

from collections.abc import Mapping

REAL_LIFE, NAMES = "real life", "names"  # beside the moods: talk that is no story; genres and artists

# Evidence is counted in sentences that leave no doubt.
_SENTENCE_WORDS = 10
_MOST_SENTENCES = 2.0  # in one stretch of talk
_FADING = 0.7  # what is left of the evidence after one more sentence
_HALF_LIFE_S = 90.0  # in silence
_TO_CHANGE = 0.6
_LEAD = 0.35  # over the mood that is playing
_SHORTEST_STAY_S = 20.0
_WORDS_A_SECOND = 2.5  # typed words take no time, so they count as if they were said


class Story:
    """Holds no words: only how much has lately spoken for each mood."""

    def __init__(self) -> None:
        self._evidence: dict[str, float] = {}
        self._heard_s = 0.0
        self._stay_s = 0.0  # how long the last change must still last, from when talk was last heard

    def hear(self, chances: Mapping[str, float], words: int, now_s: float) -> None:
        silence_s, self._heard_s = now_s - self._heard_s, now_s
        self._stay_s -= max(silence_s, words / _WORDS_A_SECOND)
        no_story = chances.get(REAL_LIFE, 0) + chances.get(NAMES, 0)
        sentences = min(words / _SENTENCE_WORDS, _MOST_SENTENCES) * (1 - no_story)
        fading = _FADING**sentences * 0.5 ** (silence_s / _HALF_LIFE_S)
        self._evidence = {
            mood: fading * self._evidence.get(mood, 0) + sentences * chances.get(mood, 0)
            for mood in {*chances, *self._evidence} - {REAL_LIFE, NAMES}
        }

    @property
    def leader(self) -> str | None:
        return max(sorted(self._evidence), key=self._evidence.__getitem__, default=None)

    def change_from(self, playing: str | None, now_s: float) -> str | None:
        silence_s = now_s - self._heard_s
        if (mood := self.leader) is None or self._stay_s > silence_s:
            return None
        lead = self._evidence[mood] - self._evidence.get(playing or "", 0)
        if self._evidence[mood] < _TO_CHANGE or lead < _LEAD:
            return None
        self._stay_s = silence_s + _SHORTEST_STAY_S
        return mood
