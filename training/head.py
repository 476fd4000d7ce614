"""Trains the classifier's head on the templates and the wordings."""

import itertools
from collections import Counter
from pathlib import Path

from roadtrip_voice.understanding import classifier
from roadtrip_voice.understanding.labels import NOTHING, SEVERAL, labels
from training import examples, fitting, wordings

_FEWEST_USES = 4  # of a word that gets weights of its own
_FEWEST_MEETINGS = 2  # of a usual pair of words. Once may be where a wording and an aside happened to join


def train(sections: list[wordings.Section], out: Path) -> None:
    made = examples.build(sections)
    uses = Counter(text for each in made for text in each.texts)
    words = ["<edge>", "<rare>", *sorted(word for word, count in uses.items() if count >= _FEWEST_USES)]
    fluent = (("", *each.texts, "") for each in made if each.is_fluent)
    met = Counter(" ".join(pair) for texts in fluent for pair in itertools.pairwise(texts))
    pairs = sorted(pair for pair, count in met.items() if count >= _FEWEST_MEETINGS)
    names = [NOTHING, SEVERAL, *labels()]
    print(f"{len(made)} examples of {len(names)} labels, with {len(words)} words", flush=True)
    weights = fitting.fit(made, names, {word: at for at, word in enumerate(words)})
    classifier.save(out, weights, labels=names, words=words, pairs=pairs, source=[wordings.digest(sections)])
    print(f"Wrote {out}")
