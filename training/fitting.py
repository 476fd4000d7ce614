"""Fits the classifier's head to the encoder's vectors."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.optim.lr_scheduler import LambdaLR

from roadtrip_voice.understanding import network
from roadtrip_voice.understanding.encoder import WIDTH
from roadtrip_voice.understanding.entities import Kind
from roadtrip_voice.understanding.network import RARE, Weights
from training import vectors
from training.examples import Example
from training.situations import Situations

_HIDDEN, _SPELLING = 256, 32
_EPOCHS, _BATCH, _WARM_UP = 6, 96, 60
_RATE, _DECAY = 4e-3, 0.05
_DROPOUT, _WORD_DROPOUT = 0.25, 0.15
_SMOOTHING = 0.01


class Network(nn.Module):
    """`network.forward`, with gradients. The encoder's vectors need none, which halves the work."""

    def __init__(self, words: int, labels: int) -> None:
        super().__init__()
        inputs = WIDTH + 3 * _SPELLING
        shapes = {"spelling": (words, _SPELLING), "kinds": (len(Kind), _HIDDEN)}
        shapes |= {"local": (inputs, _HIDDEN), "whole": (inputs, _HIDDEN)}
        shapes |= {"slot": (_HIDDEN,), "unfinished": (_HIDDEN,)}
        shapes |= {"intents": (_HIDDEN + inputs, labels), "priors": (labels,)}
        self.weights = nn.ParameterDict({name: 0.03 * torch.randn(shape) for name, shape in shapes.items()})

    def forward(self, encoded: Tensor, windows: Tensor, kinds: Tensor) -> tuple[Tensor, Tensor]:
        weights = self.weights
        encoded = encoded * functional.dropout(torch.ones_like(encoded[:, :1]), _DROPOUT)
        spelt = functional.embedding(windows, weights["spelling"]).flatten(2)
        whole = torch.cat([encoded.mean(dim=1), spelt.mean(dim=1)], dim=-1)
        context = (whole @ weights["whole"])[:, None] + functional.embedding(kinds, weights["kinds"])
        hidden = (encoded @ weights["local"][:WIDTH] + spelt @ weights["local"][WIDTH:] + context).relu()
        intents = (
            torch.cat([hidden.max(dim=1).values, whole], dim=-1) @ weights["intents"] + weights["priors"]
        )
        marks = torch.cat([hidden[:, :-1] @ weights["slot"], hidden[:, -1:] @ weights["unfinished"]], dim=1)
        return intents, marks


@dataclass(frozen=True)
class _Group:
    """Examples with as many words as one another."""

    examples: list[Example]
    encoded: Tensor
    words: np.ndarray
    kinds: Tensor
    marks: Tensor


def fit(examples: Sequence[Example], names: list[str], known: Mapping[str, int]) -> Weights:
    torch.manual_seed(0)
    torch.set_flush_denormal(True)
    random, head = np.random.default_rng(0), Network(len(known), len(names))
    situations, groups = Situations(names, random), _groups(examples, known)
    batches = [batch for _ in range(_EPOCHS) for batch in _batches(groups, random)]
    optimiser = torch.optim.AdamW(head.parameters(), _RATE, (0.9, 0.99), weight_decay=_DECAY, fused=True)
    schedule = LambdaLR(optimiser, lambda step: min((step + 1) / _WARM_UP, 1 - step / len(batches)))
    for group, rows in batches:
        words = group.words[rows]
        words[:, :-1][random.random(words[:, :-1].shape) < _WORD_DROPOUT] = RARE
        outputs = head(
            group.encoded[rows].float(), torch.from_numpy(network.windows(words)), group.kinds[rows]
        )
        _loss(*outputs, [group.examples[at] for at in rows], group.marks[rows], situations).backward()
        optimiser.step()
        optimiser.zero_grad()
        schedule.step()
    return {name: each.detach().numpy() for name, each in head.weights.items()}


def _groups(examples: Sequence[Example], known: Mapping[str, int]) -> list[_Group]:
    encoded, by_length, groups = vectors.encode(each.texts for each in examples), defaultdict(list), []
    for example in examples:
        by_length[len(example.words)].append(example)
    for alike in by_length.values():
        words, kinds = network.numbered([each.words for each in alike], known)
        stacked = torch.from_numpy(np.stack([encoded[each.texts] for each in alike]))
        marks = torch.tensor([[*each.marks, each.label is None] for each in alike], dtype=torch.float32)
        groups.append(_Group(alike, stacked, words, torch.from_numpy(kinds), marks))
    return groups


def _batches(groups: Sequence[_Group], random: np.random.Generator) -> list[tuple[_Group, np.ndarray]]:
    batches = [
        (group, rows)
        for group in groups
        for rows in np.array_split(random.permutation(len(group.words)), -(-len(group.words) // _BATCH))
    ]
    return [batches[at] for at in random.permutation(len(batches))]


def _loss(intents: Tensor, marks: Tensor, batch: list[Example], marked: Tensor, offers: Situations) -> Tensor:
    """The cross-entropy of the intent, of the slots' marks and of the end's."""
    own = offers.own(batch)
    allowed, targets = offers.offer(batch, own)
    wanted = _SMOOTHING * allowed / allowed.sum(axis=1, keepdims=True)
    wanted[np.arange(len(batch)), targets] += 1 - _SMOOTHING
    wanted[own < 0] = 0
    scores = intents.masked_fill(torch.from_numpy(~allowed), -1e4).log_softmax(-1)
    counted = torch.ones_like(marked)
    counted[:, :-1] = torch.from_numpy((own >= 0) & offers.has_slots[own])[:, None]
    of_marks = functional.binary_cross_entropy_with_logits(marks, marked, counted, reduction="sum")
    return (of_marks - (scores * torch.from_numpy(wanted).float()).sum()) / _BATCH
