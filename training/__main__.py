import itertools
from collections import Counter

from roadtrip_voice import models, settings
from roadtrip_voice.understanding import classifier
from roadtrip_voice.understanding.encoder import MODEL, Encoder, Vectors
from roadtrip_voice.understanding.labels import NOTHING, SEVERAL, labels
from training import examples, fitting, wordings

_NETWORKS = 3
_FEWEST_USES = 5  # of a word that gets weights of its own


def encoded(sentences: list[tuple[str, ...]]) -> list[Vectors]:
    encoder = Encoder(models.path(settings.load(), MODEL))
    distinct = sorted(set(sentences), key=lambda words: (sum(map(len, map(encoder.pieces, words))), words))
    found = {}
    for start in range(0, len(distinct), 32):
        found |= zip(some := distinct[start : start + 32], encoder.encode(some), strict=True)
    return [found[words] for words in sentences]


def main() -> None:
    digest, built = wordings.digest(), examples.build(wordings.read())
    sentences = [tuple(word.text for word in each.words) for each in built]
    uses = Counter(word for words in sentences for word in words)
    words = ["<edge>", "<rare>", *sorted(word for word, count in uses.items() if count >= _FEWEST_USES)]
    whole = (
        ("", *words, "")
        for words, each in zip(sentences, built, strict=True)
        if each.label
        and not any(mark and not word.kind for word, mark in zip(each.words, each.marks, strict=True))
    )
    pairs = sorted({" ".join(pair) for words in whole for pair in itertools.pairwise(words)})
    names = [NOTHING, SEVERAL, *labels()]
    print(f"{len(built)} examples of {len(names)} labels, with {len(words)} words", flush=True)
    groups = fitting.grouped(built, encoded(sentences), names, {word: at for at, word in enumerate(words)})
    networks = [fitting.fit(groups, names, len(words), seed) for seed in range(_NETWORKS)]
    classifier.save(names, words, pairs, networks, digest)
    print(f"Wrote {classifier.FILE}")


if __name__ == "__main__":
    main()
