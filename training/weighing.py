"""Fits the weighing of speech to the spoken corpus, and prints how well it is calibrated.

Run `python -m training.speech` once, and then `python -m training.weighing`.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import torch

from roadtrip_voice import settings
from roadtrip_voice.language import templates
from roadtrip_voice.language.grammar import Meaning
from roadtrip_voice.language.vocabulary import ME
from roadtrip_voice.text.words import tidy
from roadtrip_voice.understanding import weighing
from roadtrip_voice.understanding.candidates import Candidates
from roadtrip_voice.understanding.labels import NOTHING, labels
from roadtrip_voice.understanding.parser import Parser, Situation
from roadtrip_voice.understanding.reading import WORTH_ASKING, Line, Reading
from training.speech import corpus, script

_HIDDEN, _MEMBERS, _STEPS, _RATE, _DECAY = 6, 4, 250, 0.02, 1e-3
_FOLDS = 4
_BANDS = (0, 0.1, 0.25, 0.5, 0.75, 0.85, 0.95, 1.0)


@dataclass(frozen=True)
class Case:
    """The candidates after one decoding pass."""

    line: int
    features: np.ndarray
    bounds: np.ndarray
    right: np.ndarray


def cases() -> Iterator[Case]:
    parser = Parser(settings.load())
    for number, (line, takes) in enumerate(corpus.heard()):
        situation, readings = corpus.situation(line), {}

        def read(text: str, line=line, situation=situation, readings=readings) -> list[Reading]:
            if text not in readings:
                spoken = Line(tidy(text), situation.vocabulary, not line.question, spoken=True)
                readings[text] = parser.read(spoken, situation)
            return readings[text]

        if (truth := meant(line, parser, situation)) is None:
            continue
        for evidence in (each for passes in takes for each in passes):
            if found := (candidates := Candidates(evidence, read)).readings:
                bounds, right = (
                    [candidates.bounds(each) for each in found],
                    [is_right(r, truth) for r in found],
                )
                yield Case(number, np.float32(candidates.features()), np.float32(bounds), np.array(right))


def meant(line: script.Line, parser: Parser, situation: Situation) -> list[Meaning] | None:
    """What the words mean when they are typed. None if that is not what the line was written to mean."""

    def typed(text: str) -> Reading:
        return parser.read(Line(tidy(text), situation.vocabulary, not line.question), situation)[0]

    found = typed(line.words)
    is_whole = found.chance > WORTH_ASKING and not found.missing
    if line.plain and found.chance < 1:
        return [meaning for each in line.plain.split(" + ") for meaning in typed(each).meanings]
    if line.plain:
        return list(found.meanings)
    if line.label == NOTHING:
        harmless = found.chance == 1 or (is_whole and not any(map(_acts, found.meanings)))
        return list(found.meanings) if harmless else []
    intent = labels()[line.label].intent if line.label in labels() else line.label.removeprefix("answer:")
    return list(found.meanings) if is_whole and {each.intent for each in found.meanings} == {intent} else None


def _acts(meaning: Meaning) -> bool:
    return templates.built_in().stakes.get(meaning.intent) != "none"


def is_right(found: Reading, truth: Sequence[Meaning]) -> bool:
    """Free words are not compared, nor a slot that is to be asked for."""

    def gist(meaning: Meaning) -> tuple[str, dict]:
        slots = meaning.slots.items() if _acts(meaning) and not meaning.free else ()
        return meaning.intent, {k: v for k, v in slots if k != found.missing and (k, v) != ("player", ME)}

    return list(map(gist, found.meanings)) == list(map(gist, truth))


def fit(some: Sequence[Case]) -> dict[str, np.ndarray]:
    """Several small networks are fitted apart, and their log-odds averaged, which makes one network again."""
    torch.manual_seed(0)
    rows = np.concatenate([each.features for each in some])
    mean, spread = rows.mean(axis=0), rows.std(axis=0) + 0.1
    inputs, right = (
        torch.tensor((rows - mean) / spread),
        torch.tensor(np.concatenate([e.right for e in some])),
    )
    owners = torch.repeat_interleave(torch.tensor([len(each.right) for each in some]))
    none_is_right = torch.tensor([not each.right.any() for each in some])
    shapes = {"hidden": (len(mean), _HIDDEN), "bias": (1, _HIDDEN), "out": (_HIDDEN, 1)}
    shapes |= {"direct": (len(mean), 1), "prior": (1, 1)}
    weights = {name: (0.2 * torch.randn(_MEMBERS, *shape)).requires_grad_() for name, shape in shapes.items()}
    optimiser = torch.optim.Adam(weights.values(), _RATE, weight_decay=_DECAY)
    for _ in range(_STEPS):
        hidden = torch.tanh(inputs @ weights["hidden"] + weights["bias"])
        odds = (inputs @ weights["direct"] + hidden @ weights["out"] + weights["prior"])[..., 0].exp()
        nothing = torch.zeros(_MEMBERS, len(some))
        of_all, of_right = (nothing.index_add(1, owners, each) for each in (odds, odds * right))
        optimiser.zero_grad()
        (torch.log1p(of_all) - torch.log(of_right + none_is_right)).mean(dim=1).sum().backward()
        optimiser.step()
    fitted = {name: each.detach().numpy() for name, each in weights.items()}
    return {
        **{"mean": mean, "spread": spread, "out": fitted["out"].ravel() / _MEMBERS},
        **{"hidden": np.concatenate(fitted["hidden"], axis=1), "bias": fitted["bias"].ravel()},
        **{name: fitted[name].mean(axis=0).ravel() for name in ("direct", "prior")},
    }


def print_calibration(all_cases: Sequence[Case]) -> None:
    """Of each case's likeliest candidate, by a model that was fitted without any take of its line."""
    chances, right = [], []
    for fold in range(_FOLDS):
        weights = fit([each for each in all_cases if each.line % (4 * _FOLDS) // 4 != fold])
        for case in (each for each in all_cases if each.line % (4 * _FOLDS) // 4 == fold):
            found = np.clip(weighing.chances(weights, case.features), *case.bounds.T)
            chances.append(found.max())
            right.append(case.right[found.argmax()])
    chances, right = np.array(chances), np.array(right)
    print("| Chance given | Cases | Mean chance | Were right |\n|---|---|---|---|")
    for least, most in pairwise(_BANDS):
        band = (least < chances) & (chances <= most)
        print(f"| {least} to {most} | {band.sum()} | {chances[band].mean():.1%} | {right[band].mean():.1%} |")


def main() -> None:
    all_cases = list(cases())
    print(f"{len(all_cases)} cases, from {len({each.line for each in all_cases})} lines")
    print_calibration(all_cases)
    np.savez(weighing.WEIGHTS, **fit(all_cases))


if __name__ == "__main__":
    main()
