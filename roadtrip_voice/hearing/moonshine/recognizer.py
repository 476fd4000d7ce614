"""Decides what Moonshine heard: one quick look where that is plain, and up to two more where it is not."""

from statistics import fmean

import numpy as np
import soxr

from roadtrip_voice import models
from roadtrip_voice.hearing.denoise import denoise, rms
from roadtrip_voice.hearing.grammar import Grammar
from roadtrip_voice.hearing.moonshine.evidence import Evidence, Reading, weigh
from roadtrip_voice.hearing.moonshine.model import Decoding, Model
from roadtrip_voice.hearing.moonshine.search import Search
from roadtrip_voice.hearing.moonshine.tokens import Tokens
from roadtrip_voice.hearing.recognizers import Care, Certainty, Sentence
from roadtrip_voice.ports import RATE, Audio
from roadtrip_voice.settings import Settings

_LEVEL = 0.03
_MARGIN_S = 0.25  # of silence; the model mishears words at the very edge of a recording
_TOKENS_A_SECOND = 7
# How far noise is turned down, and how much the sound is stretched. Each look makes different mistakes.
_LOOKS = ((0.25, 1.0), (0.7, 1.056), (0.45, 0.96))

# Gaps, in log-probability, behind the free transcript.
_SURE_GAP = 2.5
_WAKE_GAP = 12.0
_LONE_WAKE_GAP = 4.5
_WILDCARD_GAP = 3.5
_HOPELESS_BARE_GAP = 8.0

_LEAST_MARGIN = {Care.TRIAL: 0.0, Care.COMMAND: 1.5, Care.BARE: 2.0}
_LEAST_CONFIDENCE = {Care.TRIAL: -0.75, Care.COMMAND: 0.75}


class Moonshine:
    def __init__(self, settings: Settings) -> None:
        encoder, decoder, tokenizer = (
            models.path(settings, f"moonshine-{part}") for part in ("encoder", "decoder", "tokenizer")
        )
        self._model, self._tokens = Model(encoder, decoder), Tokens(tokenizer)

    def spot(self, audio: Audio, grammar: Grammar) -> Certainty:
        decoding = self._decoding(denoise(audio, 0.25), margins_s=(0, 0.05))
        gap, began_well = Search(self._tokens, grammar, _WAKE_GAP).run_to_first_words(decoding, _steps(audio))
        if gap < _SURE_GAP:
            return Certainty.SURE
        return Certainty.MAYBE if gap < _WAKE_GAP or began_well else Certainty.NO

    def transcribe(self, audio: Audio) -> str:
        search = Search(self._tokens, None, 0).run(self._decoding(denoise(audio, 0.4)), _steps(audio))
        return self._tokens.text(search.transcript.tokens)

    def recognize(self, audio: Audio, grammar: Grammar, care: Care) -> Sentence | None:
        readings: list[Reading] = []
        for floor, stretch in _LOOKS:
            look = soxr.resample(denoise(audio, floor), RATE, RATE * stretch)
            readings.append(Reading(self._decoding(look), _steps(audio), self._tokens, grammar))
            if readings[0].wake_gap > _WAKE_GAP + 3:
                return None
            evidence = weigh(readings, grammar, thorough=len(readings) > 1 and care != Care.BARE)
            if care == Care.GLANCE:
                if evidence and evidence.plain and _accepted(evidence, Care.COMMAND):
                    return Sentence(evidence.words)
                return None
            if _settled(evidence, care, len(readings)):
                break
        if evidence and _accepted(evidence, care):
            return Sentence(evidence.words, plain=evidence.exact if care == Care.BARE else evidence.plain)
        return self._with_wildcard(readings, evidence)

    def _with_wildcard(self, readings: list[Reading], closed: Evidence | None) -> Sentence | None:
        """A closed sentence that only just failed is likelier to have been misheard than to be free words."""
        if closed and closed.confidence > -1 and closed.distance < 0.3 * closed.sounds:
            return None
        found = [
            (reading.free.score - path.score + max(reading.wake_gap, 0) / 2, path.words, text)
            for reading in readings
            if (path := reading.search.wildcard)
            and (text := self._tokens.text(path.tokens).lstrip(",.:;!?- "))
        ]
        if len(found) < len(readings) or fmean(gap for gap, *_ in found) > _WILDCARD_GAP:
            return None
        return Sentence(*min(found)[1:], plain=False)

    def _decoding(self, audio: Audio, margins_s: tuple[float, float] = (_MARGIN_S, _MARGIN_S)) -> Decoding:
        margins = [int(each * RATE) for each in margins_s]
        return Decoding(self._model, np.pad(audio * (_LEVEL / rms(audio)), margins))


def _steps(audio: Audio) -> int:
    return 6 + int(_TOKENS_A_SECOND * len(audio) / RATE)


def _settled(evidence: Evidence | None, care: Care, looks: int) -> bool:
    """Another look would hardly change the verdict."""
    if care == Care.BARE:
        return (
            evidence is None
            or evidence.gap > _HOPELESS_BARE_GAP
            or (evidence.exact and _accepted(evidence, care))
        )
    if evidence is None or looks == 1:
        return looks > 1 or (evidence is not None and evidence.plain)
    lead = evidence.confidence - _LEAST_CONFIDENCE[care]
    return lead < -2 or (lead > 1.5 and evidence.margin > 3)


def _accepted(evidence: Evidence, care: Care) -> bool:
    if evidence.margin < _LEAST_MARGIN[care] or evidence.wake_gap > _WAKE_GAP:
        return False
    if not evidence.sounds:  # the wake word alone
        return evidence.gap + evidence.wake_gap < _LONE_WAKE_GAP and evidence.distance < 1
    if care == Care.BARE:
        return max(evidence.gap, 0) + 2 * evidence.distance < min(evidence.sounds, 10) + 1
    return evidence.confidence > _LEAST_CONFIDENCE[care]
