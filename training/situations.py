"""Which labels an example is offered, drawn at random."""

from collections.abc import Sequence

import numpy as np

from roadtrip_voice.understanding.labels import NOTHING, SEVERAL, labels
from training.examples import Example

_ANSWERS_ON_OFFER = 0.2  # as a share of all there are


class Situations:
    """Offers each example labels as the car would, so that "nothing" wins when its own is not on offer."""

    def __init__(self, names: list[str], random: np.random.Generator) -> None:
        self._random, self._nothing = random, names.index(NOTHING)
        self._places = {name: at for at, name in enumerate(names)}
        known = [labels().get(name) for name in names]
        self._answers = np.array([bool(each and each.is_answer) for each in known])
        games = sorted({each.game for each in known if each and each.game})
        self._games = np.array([games.index(each.game) + 1 if each and each.game else 0 for each in known])
        intents = [each.intent if each else name for name, each in zip(names, known, strict=True)]
        self._twinned = np.array([intents.count(intent) > 1 and intent != SEVERAL for intent in intents])
        self.has_slots = np.array([bool(each and each.lists) for each in known])

    def own(self, examples: Sequence[Example]) -> np.ndarray:
        """Each one's label, or -1 for a sentence that breaks off."""
        return np.array([self._places[each.label] if each.label else -1 for each in examples])

    def offer(self, examples: Sequence[Example], targets: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The labels on offer, and the right one of them."""
        chance, count = self._random.random, len(examples)
        negative, is_answer = np.array([[each.negative, each.is_answer] for each in examples]).T
        also = np.zeros((count, len(self._places)), bool)
        for row, each in enumerate(examples):
            also[row, [self._places[name] for name in each.also]] = True
        # A command is no answer, and an answer no command, unless it could well be both.
        crossed = (chance(count) < 0.12) & ~self._twinned[targets] & ~negative
        answering = is_answer ^ crossed
        game = self._random.integers(self._games.max() + 1, size=count)
        game = np.where((self._games[targets] > 0) & (chance(count) < 0.8), self._games[targets], game)
        commands = ~self._answers & ((self._games == 0) | (self._games == game[:, None]))
        answers = self._answers & (chance((count, len(self._answers))) < _ANSWERS_ON_OFFER) & ~also
        answers[np.arange(count), targets] = self._answers[targets] & (chance(count) < 0.8)
        allowed = np.where(answering[:, None], answers, commands)
        allowed[:, self._nothing] = True
        return allowed, np.where(allowed[np.arange(count), targets], targets, self._nothing)
