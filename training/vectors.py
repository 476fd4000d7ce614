"""The encoder's vectors for the examples. It never changes, so each sentence is encoded once and kept."""

import pickle
from collections import defaultdict
from collections.abc import Iterable

import numpy as np

from roadtrip_voice import settings
from roadtrip_voice.understanding import encoder
from training.cache import FOLDER

Sentence = tuple[str, ...]
_KEPT, _BATCH = FOLDER / "vectors.pickle", 32


def encode(sentences: Iterable[Sentence]) -> dict[Sentence, np.ndarray]:
    kept = pickle.loads(_KEPT.read_bytes()) if _KEPT.exists() else {}
    model, vectors, new = encoder.load(settings.load()), {}, defaultdict(list)
    for words in dict.fromkeys(sentences):
        if words in kept:
            vectors[words] = kept[words]
        else:
            new[len(words), model.pieces.count(words)].append(words)
    for alike in new.values():
        for start in range(0, len(alike), _BATCH):
            batch = alike[start : start + _BATCH]
            vectors.update(zip(batch, model.encode(batch).astype(np.float16), strict=True))
    if new:
        _KEPT.write_bytes(pickle.dumps(vectors))
    return vectors
