"""Fits the encoder's adapter and the network on top of it together."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.optim.lr_scheduler import LambdaLR

from roadtrip_voice.understanding import network
from roadtrip_voice.understanding.encoder import WIDTH, Pieces
from roadtrip_voice.understanding.mentions import Kind
from roadtrip_voice.understanding.network import RARE, Weights
from training import low_rank
from training.encoder import Encoder
from training.examples import Example
from training.situations import Situations

_HIDDEN, _SPELLING = 256, 32
_BATCH, _WARM_UP = 48, 60
_ENCODER_RATE, _NETWORK_RATE, _DECAY = 1e-3, 2e-3, 0.05
_DROPOUT, _WORD_DROPOUT = 0.25, 0.15
_SMOOTHING = 0.02


class Network(nn.Module):
    """`network.forward`, with gradients."""

    def __init__(self, words: int, labels: int) -> None:
        super().__init__()
        inputs = WIDTH + 3 * _SPELLING
        shapes = {"spelling": (words, _SPELLING), "kinds": (len(Kind), _HIDDEN)}
        shapes |= {"local": (inputs, _HIDDEN), "whole": (inputs, _HIDDEN)}
        shapes |= {"slot": (_HIDDEN,), "unfinished": (_HIDDEN,)}
        shapes |= {"intents": (_HIDDEN + inputs, labels), "priors": (labels,)}
        self.weights = nn.ParameterDict({name: 0.03 * torch.randn(shape) for name, shape in shapes.items()})

    def forward(self, vectors: Tensor, windows: Tensor, kinds: Tensor) -> tuple[Tensor, Tensor]:
        weights = self.weights
        inputs = torch.cat([vectors, functional.embedding(windows, weights["spelling"]).flatten(2)], dim=-1)
        inputs = inputs * functional.dropout(torch.ones_like(inputs[:, :1]), _DROPOUT)
        whole = inputs.mean(dim=1)
        context = (whole @ weights["whole"])[:, None] + functional.embedding(kinds, weights["kinds"])
        hidden = (inputs @ weights["local"] + context).relu()
        intents = torch.cat([hidden.amax(dim=1), whole], dim=-1) @ weights["intents"] + weights["priors"]
        marks = torch.cat([hidden[:, :-1] @ weights["slot"], hidden[:, -1:] @ weights["unfinished"]], dim=1)
        return intents, marks


def fit(
    encoder: Encoder,
    pieces: Pieces,
    rounds: Sequence[Sequence[Example]],
    names: list[str],
    known: Mapping[str, int],
    report: Callable[[str], None],
) -> Weights:
    """Each example is used once. The encoder is changed in place."""
    random, top = np.random.default_rng(0), Network(len(known), len(names))
    situations = Situations(names, random)
    batches = [batch for examples in rounds for batch in _batches(examples, pieces, random)]
    rates = [{"params": encoder.parameters(), "lr": _ENCODER_RATE}, {"params": top.parameters()}]
    optimiser = torch.optim.AdamW(rates, _NETWORK_RATE, (0.9, 0.99), weight_decay=_DECAY, fused=True)
    schedule = LambdaLR(optimiser, lambda step: min((step + 1) / _WARM_UP, 1 - step / len(batches)))
    losses = []
    for step, batch in enumerate(batches, 1):
        sentences = [each.words for each in batch]
        ids, shares = map(torch.from_numpy, pieces.of([[word.text for word in each] for each in sentences]))
        words, kinds = network.numbered(sentences, known)
        words[:, :-1][random.random(words[:, :-1].shape) < _WORD_DROPOUT] = RARE
        outputs = top(shares @ encoder(ids), *map(torch.from_numpy, (network.windows(words), kinds)))
        loss = _loss(*outputs, batch, situations)
        loss.backward()
        nn.utils.clip_grad_norm_(encoder.parameters(), 1.0)
        optimiser.step()
        optimiser.zero_grad()
        schedule.step()
        losses.append(loss.item())
        if step % 200 == 0:
            report(f"Step {step} of {len(batches)}: {np.mean(losses[-200:]):.3f}")
    return {name: each.detach().numpy() for name, each in top.weights.items()}


def _batches(examples: Sequence[Example], pieces: Pieces, random: np.random.Generator) -> list[list[Example]]:
    """The sentences of each have as many words as one another, and nearly as many pieces."""
    by_length, batches = defaultdict(list), []
    for example in examples:
        by_length[len(example.words)].append(example)
    for group in by_length.values():
        sizes = [sum(len(pieces.of_word(word.text)) for word in each.words) for each in group]
        order = np.argsort(sizes + 1.5 * random.random(len(group)))
        batches += ([group[at] for at in rows] for rows in np.array_split(order, -(-len(group) // _BATCH)))
    return [batches[at] for at in random.permutation(len(batches))]


def _loss(intents: Tensor, marks: Tensor, batch: Sequence[Example], situations: Situations) -> Tensor:
    """The cross-entropy of the intent, of the slots' marks and of the end's."""
    own, (allowed, targets) = situations.own(batch), situations.offer(batch)
    wanted = _SMOOTHING * allowed / allowed.sum(axis=1, keepdims=True)
    wanted[np.arange(len(batch)), targets] += 1 - _SMOOTHING
    scores = intents.masked_fill(torch.from_numpy(~allowed), -1e4).log_softmax(-1)
    counted = np.ones(marks.shape)
    counted[:, :-1] = ((own >= 0) & situations.has_slots[own])[:, None]
    marked = low_rank.tensor([[*each.marks, each.label is None] for each in batch])
    of_marks = functional.binary_cross_entropy_with_logits(
        marks, marked, low_rank.tensor(counted), reduction="sum"
    )
    return (of_marks - (scores * low_rank.tensor(wanted * (own >= 0)[:, None])).sum()) / _BATCH
