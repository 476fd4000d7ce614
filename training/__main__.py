"""Rebuilds the classifier from the templates and the wordings. Run `python -m training`."""

import functools
import itertools
from collections import Counter

import torch

from roadtrip_voice import models, settings
from roadtrip_voice.understanding import classifier
from roadtrip_voice.understanding.encoder import MODEL, Pieces
from roadtrip_voice.understanding.labels import NOTHING, SEVERAL, labels
from training import examples, fitting, wordings
from training.encoder import Encoder

_ROUNDS = 4
_FEWEST_USES = 5  # in a round, of a word that gets weights of its own


def main() -> None:
    torch.manual_seed(0)
    torch.set_flush_denormal(True)
    report, path = functools.partial(print, flush=True), models.path(settings.load(), MODEL)
    digest, sections = wordings.digest(), wordings.read()
    rounds = [examples.build(sections, seed) for seed in range(_ROUNDS)]
    uses = Counter(word.text for each in rounds[0] for word in each.words)
    words = ["<edge>", "<rare>", *sorted(word for word, count in uses.items() if count >= _FEWEST_USES)]
    whole = (
        ("", *(word.text for word in each.words), "")
        for each in rounds[0]
        if each.label
        and not any(mark and not word.kind for word, mark in zip(each.words, each.marks, strict=True))
    )
    pairs = sorted({" ".join(pair) for texts in whole for pair in itertools.pairwise(texts)})
    names, known = [NOTHING, SEVERAL, *labels()], {word: at for at, word in enumerate(words)}
    report(f"{sum(map(len, rounds))} examples of {len(names)} labels, with {len(words)} words")
    encoder = Encoder(path)
    weights = fitting.fit(encoder, Pieces(path), rounds, names, known, report)
    classifier.save(names, words, pairs, weights, encoder.adapter(), digest)
    report(f"Wrote {classifier.FILE}")


if __name__ == "__main__":
    main()
