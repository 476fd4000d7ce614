"""Fits one network to the examples, with Adam."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from roadtrip_voice.understanding import network
from roadtrip_voice.understanding.encoder import WIDTH, Vectors
from roadtrip_voice.understanding.labels import NOTHING, SEVERAL, labels
from roadtrip_voice.understanding.mentions import Kind
from roadtrip_voice.understanding.network import RARE, Batch, Weights
from training.examples import Example

_HIDDEN, _SPELLING = 256, 32
_EPOCHS, _BATCH = 10, 96
_RATE, _DECAY = 3e-3, 0.05
_DROPOUT, _WORD_DROPOUT = 0.25, 0.15
_SMOOTHING = 0.02


@dataclass(frozen=True)
class Group:
    """All the examples of one length."""

    given: Batch
    marks: Vectors
    targets: np.ndarray  # -1 for a sentence that breaks off
    is_answer: np.ndarray
    negative: np.ndarray
    also: np.ndarray  # for each label, whether it lists the same wording


def grouped(
    examples: Sequence[Example], vectors: Sequence[Vectors], names: list[str], known: Mapping[str, int]
) -> list[Group]:
    by_length, places = defaultdict(list), {name: at for at, name in enumerate(names)}
    for example, encoded in zip(examples, vectors, strict=True):
        by_length[len(example.words)].append((example, encoded))
    groups = []
    for pairs in by_length.values():
        some = [example for example, _ in pairs]
        groups.append(
            Group(
                network.batch([each.words for each in some], [encoded for _, encoded in pairs], known),
                np.array([[*each.marks, each.label is None] for each in some], np.float32),
                np.array([places.get(each.label or "", -1) for each in some]),
                np.array([each.is_answer for each in some]),
                np.array([each.negative for each in some]),
                np.array([[name in each.also for name in names] for each in some]),
            )
        )
    return groups


class _Situations:
    """Offers each example labels as the car would, so that "nothing" wins when its own is not on offer."""

    def __init__(self, names: list[str], random: np.random.Generator) -> None:
        self._random, self._nothing = random, names.index(NOTHING)
        known = [labels().get(name) for name in names]
        self._answers = np.array([bool(each and each.is_answer) for each in known])
        games = sorted({each.game for each in known if each and each.game})
        self._games = np.array([games.index(each.game) + 1 if each and each.game else 0 for each in known])
        intents = [each.intent if each else name for name, each in zip(names, known, strict=True)]
        self._twinned = np.array([intents.count(intent) > 1 and intent != SEVERAL for intent in intents])
        self.has_slots = np.array([bool(each and each.lists) for each in known])

    def offer(self, group: Group, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        chance, count, targets = self._random.random, len(rows), group.targets[rows]
        # A command is no answer, and an answer no command, unless it could well be both.
        crossed = (chance(count) < 0.12) & ~self._twinned[targets] & ~group.negative[rows]
        answering = group.is_answer[rows] ^ crossed
        game = self._random.integers(self._games.max() + 1, size=count)
        game = np.where((self._games[targets] > 0) & (chance(count) < 0.8), self._games[targets], game)
        commands = ~self._answers & ((self._games == 0) | (self._games == game[:, None]))
        answers = self._answers & (chance((count, len(self._answers))) < 0.3) & ~group.also[rows]
        answers[np.arange(count), targets] = self._answers[targets] & (chance(count) < 0.8)
        allowed = np.where(answering[:, None], answers, commands)
        allowed[:, self._nothing] = True
        return allowed, np.where(allowed[np.arange(count), targets], targets, self._nothing)


def fit(groups: list[Group], names: list[str], words: int, seed: int) -> Weights:
    random, inputs = np.random.default_rng(seed), WIDTH + 3 * _SPELLING
    shapes = {
        **{"spelling": (words, _SPELLING), "kinds": (len(Kind), _HIDDEN)},
        **{
            "local": (inputs, _HIDDEN),
            "whole": (inputs, _HIDDEN),
            "slot": (_HIDDEN,),
            "unfinished": (_HIDDEN,),
        },
        **{"intents": (_HIDDEN + inputs, len(names)), "priors": (len(names),)},
    }
    weights = {name: random.normal(0, 0.03, shape).astype(np.float32) for name, shape in shapes.items()}
    means, squares = ({name: np.zeros_like(each) for name, each in weights.items()} for _ in range(2))
    situations = _Situations(names, random)
    batches = [(group, rows) for _ in range(_EPOCHS) for group, rows in _shuffled_batches(groups, random)]
    for step, (group, rows) in enumerate(batches, 1):
        rate = _RATE * min(step / 100, 1 - step / len(batches))
        # The tiny constants keep a rare word's averages from becoming denormal, which is very slow.
        for name, gradient in _gradients(weights, group, rows, situations, random).items():
            means[name] += 0.1 * (gradient + 1e-20 - means[name])
            squares[name] += 0.01 * (gradient * gradient + 1e-14 - squares[name])
            weights[name] -= rate * (means[name] / (np.sqrt(squares[name]) + 1e-6) + _DECAY * weights[name])
    return weights


def _shuffled_batches(groups: list[Group], random: np.random.Generator) -> list[tuple[Group, np.ndarray]]:
    batches = [
        (group, rows)
        for group in groups
        for rows in np.array_split(random.permutation(len(group.targets)), -(-len(group.targets) // _BATCH))
    ]
    return [batches[at] for at in random.permutation(len(batches))]


def _gradients(
    weights: Weights, group: Group, rows: np.ndarray, situations: _Situations, random: np.random.Generator
) -> dict[str, Vectors]:
    """Of the cross-entropy of the intent, the slots' marks and the end's."""
    words = group.given.words[rows]
    words[:, :-1][random.random(words[:, :-1].shape) < _WORD_DROPOUT] = RARE
    given = Batch(group.given.vectors[rows], words, group.given.kinds[rows])
    count, places = words.shape
    kept = random.random((count, 1, weights["local"].shape[0]), np.float32) > _DROPOUT
    dropout = kept / np.float32(1 - _DROPOUT)
    done = network.forward(weights, given, dropout)

    whole_sentence = group.targets[rows] >= 0
    allowed, targets = situations.offer(group, rows)
    wanted = _SMOOTHING * allowed / allowed.sum(axis=1, keepdims=True)
    wanted[np.arange(count), targets] += 1 - _SMOOTHING
    intents = ((network.softmax(done.intents, allowed) - wanted) * whole_sentence[:, None] / _BATCH).astype(
        np.float32
    )
    marks = (network.sigmoid(done.marks) - group.marks[rows]) / np.float32(_BATCH)
    marks[:, :-1] *= (whole_sentence & situations.has_slots[group.targets[rows]])[:, None]

    pooled = intents @ weights["intents"].T
    hidden = marks[..., None] * np.stack([*[weights["slot"]] * (places - 1), weights["unfinished"]])
    hidden += (done.hidden == done.pooled[:, None, :_HIDDEN]) * pooled[:, None, :_HIDDEN]
    hidden *= done.hidden > 0
    flat, summed = hidden.reshape(-1, _HIDDEN), hidden.sum(axis=1)
    whole = pooled[:, _HIDDEN + WIDTH :] + summed @ weights["whole"][WIDTH:].T
    spelt = (flat @ weights["local"][WIDTH:].T).reshape(count, places, -1) + whole[:, None] / places
    spelling = np.zeros_like(weights["spelling"])
    np.add.at(spelling, given.windows.ravel(), (spelt * dropout[..., WIDTH:]).reshape(-1, _SPELLING))
    return {
        "spelling": spelling,
        "kinds": np.eye(len(Kind), dtype=np.float32)[given.kinds.ravel()].T @ flat,
        "local": done.inputs.reshape(count * places, -1).T @ flat,
        "whole": done.pooled[:, _HIDDEN:].T @ summed,
        "slot": np.tensordot(marks[:, :-1], done.hidden[:, :-1], 2),
        "unfinished": marks[:, -1] @ done.hidden[:, -1],
        "intents": done.pooled.T @ intents,
        "priors": intents.sum(axis=0),
    }
