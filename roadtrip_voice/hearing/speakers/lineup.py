"""Says whose an embedding is. It touches no audio, model or file.

Learning cannot drift, because only the enrolments say who is nearest and what may be learnt. What has been
learnt can make the Referee surer of that player, but can neither name another nor admit more of itself.
"""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from roadtrip_voice.ports import Audio, Match, PlayerId

MOST_LEARNT = 16  # the latest commands of each player
_REPETITION = 0.3  # the lower, the more an unusual line counts against several that are alike
_LEARNT_WEIGHT = 0.6  # at most, against the enrolment's 1


@dataclass(frozen=True)
class Bar:
    """In cosine similarity."""

    lead: float  # the least by which the best must beat the next
    lead_weight: float
    score: float  # the least for the best score plus its weighted lead

    def cleared(self, best: float, lead: float) -> bool:
        return lead >= self.lead and best + self.lead_weight * lead >= self.score


@dataclass(frozen=True)
class Thresholds:
    """They belong to one encoder."""

    stranger: float  # a voice that scores less against everyone is nobody's
    probable: Bar  # enough when little is at stake
    sure: Bar  # enough to name them
    certain: Bar  # enough to learn from, unasked
    unlike: float  # a single word that scores less against someone is not theirs, wherever it came from
    wobble: float  # a direction in which voices vary this much within themselves counts half


def unit(vectors: Audio) -> Audio:
    scaled: Audio = vectors / (np.linalg.norm(vectors, axis=-1, keepdims=True) + np.float32(1e-9))
    return scaled


class Lineup:
    def __init__(self, enrolled: Mapping[PlayerId, Audio], thresholds: Thresholds) -> None:
        """Each enrolment is indexed by line, then by the noise that it was heard in."""
        self._thresholds = thresholds
        within = np.concatenate([np.concatenate(each - each.mean(axis=(0, 1))) for each in enrolled.values()])
        variances, directions = np.linalg.eigh(within.T @ within / len(within))
        self._steady = directions * np.sqrt(thresholds.wobble / (variances + thresholds.wobble))
        self._enrolled = {
            who: _centre(unit(self._steadied(each).mean(axis=1))) for who, each in enrolled.items()
        }
        self._adapted = dict(self._enrolled)

    def _steadied(self, embeddings: Audio) -> Audio:
        """Plays down what noise and excitement do to the voices in this car."""
        return unit(embeddings @ self._steady)

    def adapt(self, player: PlayerId, learnt: Audio) -> None:
        weight = _LEARNT_WEIGHT * len(learnt) / (len(learnt) + 2)
        shift = weight * _centre(self._steadied(learnt)) if len(learnt) else 0
        self._adapted[player] = unit(self._enrolled[player] + shift)

    def match(self, embedding: Audio) -> Match:
        limits, voice = self._thresholds, self._steadied(embedding)
        who = self._nearest(voice)
        best, lead = self._standing(who, voice, self._adapted)
        if best < limits.stranger:
            return Match(stranger=True)
        sure = limits.sure.cleared(best, lead)
        return Match(who if sure else None, who, probable=sure or limits.probable.cleared(best, lead))

    def behind(self, embedding: Audio, one_word: bool) -> dict[PlayerId, float]:
        """For `Match.behind`. A sentence says about twice as much of a voice as a word does."""
        limits, voice = self._thresholds, self._steadied(embedding)
        scores = {player: float(voice @ each) for player, each in self._adapted.items()}
        best, least = max(scores.values()), limits.unlike if one_word else limits.stranger
        step = limits.probable.lead / (1 if one_word else 2)
        return {player: (best - score) / step for player, score in scores.items() if score >= least}

    def admits(self, player: PlayerId, embedding: Audio, *, confirmed: bool) -> bool:
        """Even a voice that was confirmed must be nearest to its owner's: people own up to others' words."""
        best, lead = self._standing(player, self._steadied(embedding), self._enrolled)
        return lead > 0 if confirmed else self._thresholds.certain.cleared(best, lead)

    def _nearest(self, voice: Audio) -> PlayerId:
        return max(self._enrolled, key=lambda who: float(voice @ self._enrolled[who]))

    def _standing(self, who: PlayerId, voice: Audio, prints: Mapping[PlayerId, Audio]) -> tuple[float, float]:
        """Their score, and its lead over everyone else's and a stranger's."""
        scores = {player: float(voice @ each) for player, each in prints.items()}
        best = scores.pop(who)
        return best, best - max([self._thresholds.stranger, *scores.values()])


def _centre(lines: Audio) -> Audio:
    """About equally near to every line, so that one shout is not outvoted by several calm ones."""
    weights = np.linalg.solve(lines @ lines.T + _REPETITION * np.eye(len(lines)), np.ones(len(lines)))
    return unit((weights @ lines).astype(np.float32))
