"""Claims with one name or thing misspelt by the recogniser: "yellow carp", "my air keeps kicking my seat"."""

from dataclasses import replace

from roadtrip_voice.games.house_rules.claiming.reader import claim_in
from roadtrip_voice.language.vocabulary import Vocabulary
from roadtrip_voice.text.words import plain
from roadtrip_voice.understanding.interpretation import WORTH_ASKING, Interpretation

_MOST_WORDS, _MOST_WORDS_MISSPELT, _MOST_TRIES = 10, 3, 4
_NAME_MISFIT, _THING_MISFIT = 0.4, 0.22  # the share of its sounds that may be changed


def or_misheard_claim(found: Interpretation, vocabulary: Vocabulary) -> Interpretation:
    """In place of a line that made little sense. It is only ever a guess, to be asked about."""
    from roadtrip_voice.hearing.recognise.soundalike import Transcript
    from roadtrip_voice.text.phones import phones

    words = plain(found.text).split()
    if not vocabulary.scorings or len(words) > _MOST_WORDS or found.only_talk or found.chance >= WORTH_ASKING:
        return found
    known = [each for each in map(plain, (*vocabulary.called, *vocabulary.things)) if phones(each)]
    mended: list[tuple[float, str]] = []
    for start in range(len(words) if known else 0):
        for end in range(start + 1, min(len(words), start + _MOST_WORDS_MISSPELT) + 1):
            said = " ".join(words[start:end])
            for phrase, cost in zip(known, Transcript(said).distances(known), strict=True):
                misfit = float(cost) / max(len(phones(phrase)), 3)
                most = _THING_MISFIT if phrase in vocabulary.things else _NAME_MISFIT
                if misfit <= most and f" {phrase} " not in f" {said} ":
                    mended.append((misfit, " ".join([*words[:start], phrase, *words[end:]])))
    for _, line in sorted(mended)[:_MOST_TRIES]:
        claim = claim_in(line, vocabulary, None)
        if claim and claim.found.meanings and not claim.found.missing:
            return replace(
                found,
                meanings=claim.found.meanings,
                chance=WORTH_ASKING,
                missing="",
                choices=(),
                is_answer=False,
            )
    return found
