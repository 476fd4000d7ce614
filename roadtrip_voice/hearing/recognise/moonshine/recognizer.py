"""Gathers Moonshine's evidence: one decoding pass, and up to two more if the caller wants them."""

from collections.abc import Iterator, Sequence
from statistics import fmean

import numpy as np
import soxr

from roadtrip_voice import models
from roadtrip_voice.hearing.parameters import Scoring
from roadtrip_voice.hearing.recognise.denoise import denoise, rms
from roadtrip_voice.hearing.recognise.moonshine.fit import DecodingPass, Fit, weigh
from roadtrip_voice.hearing.recognise.moonshine.guided import Guide
from roadtrip_voice.hearing.recognise.moonshine.model import Decoding, Model
from roadtrip_voice.hearing.recognise.moonshine.search import Search
from roadtrip_voice.hearing.recognise.moonshine.sizes import BASE, TINY
from roadtrip_voice.hearing.recognise.moonshine.tokens import Tokens
from roadtrip_voice.hearing.recognise.recognizers import Care, Certainty
from roadtrip_voice.hearing.recognise.word_graph import WordGraph
from roadtrip_voice.ports import RATE, Audio, Evidence, Hypothesis, Phrasing
from roadtrip_voice.settings import Settings

_LEVEL = 0.03
_MARGIN_S = 0.25  # of silence; the model mishears words at the very edge of a recording
_TOKENS_A_SECOND = 7
_MARKS = ',.:;!?-" '


class Moonshine:
    def __init__(self, settings: Settings, scoring: Scoring | None = None) -> None:
        self._scoring = scoring or Scoring()
        self._model = Model.load(settings, BASE if settings.recognizer == BASE.name else TINY)
        self._tokens = Tokens(models.path(settings, "moonshine-tokenizer"))

    def spot(self, audio: Audio, grammar: WordGraph) -> Certainty:
        decoding, limits = self._decoding(denoise(audio, 0.25), margins_s=(0, 0.05)), self._scoring
        gap, began_well = Search(self._tokens, grammar, limits.wake_gap).run_to_first_words(
            decoding, _steps(audio)
        )
        if gap < limits.sure_gap:
            return Certainty.SURE
        return Certainty.MAYBE if gap < limits.wake_gap or began_well else Certainty.NO

    def transcribe(self, audio: Audio) -> str:
        search = Search(self._tokens, None, 0).run(self._decoding(denoise(audio, 0.4)), _steps(audio))
        return self._tokens.text(search.transcript.tokens)

    def score(self, audio: Audio, texts: Sequence[str]) -> list[float]:
        decoding, scores = self._decoding(denoise(audio, 0.4)), []
        for text in texts:
            decoding.rewind()
            search = Search(self._tokens, WordGraph.of([text.split()]), np.inf)
            scores.append(max(search.score_all(decoding, 2 * _steps(audio)).values(), default=-np.inf))
        return scores

    def recognize(
        self, audio: Audio, grammar: WordGraph, care: Care, phrasing: Phrasing | None = None
    ) -> Iterator[Evidence]:
        passes: list[DecodingPass] = []
        fit: Fit | None = None
        limits, in_the_running = self._scoring, True
        guide = Guide(self._tokens, phrasing, limits.guiding) if phrasing and care == Care.COMMAND else None
        for floor, stretch in limits.passes:
            decoding = self._decoding(soxr.resample(denoise(audio, floor), RATE, RATE * stretch))
            passes.append(
                DecodingPass(
                    decoding, _steps(audio), self._tokens, grammar if in_the_running else grammar.bare
                )
            )
            if passes[0].wake_gap > limits.wake_gap + 3:
                return
            if in_the_running:
                searched = list(passes)
                fit = weigh(passes, grammar, thorough=len(passes) > 1 and care != Care.BARE)
                in_the_running = not self._settled(fit, care, passes, grammar)
            sentences = self._closed(fit, grammar, care)
            if not (sentences and sentences[0].confidence > 0):
                sentences = self._with_wildcard(searched, fit, grammar) or sentences
            woken = [each for each in passes if each.wake_gap < limits.loose_wake_gap]
            in_doubt = not any(each.plain or each.free_words for each in sentences)
            yield Evidence(
                tuple(each.text(guide if in_doubt else None).lstrip(_MARKS) for each in woken),
                sentences,
                -fmean(each.free.score for each in passes),
                called=passes[0].wake_gap < limits.sure_gap,
            )
            certain = sentences and sentences[0].plain and care == Care.TRIAL
            if certain or not (in_the_running or (woken and care != Care.TRIAL)):
                return

    def _settled(
        self, fit: Fit | None, care: Care, passes: Sequence[DecodingPass], grammar: WordGraph
    ) -> bool:
        """Searching the grammar again would hardly change the verdict."""
        limits = self._scoring
        if care == Care.BARE:
            return fit is None or fit.gap > limits.hopeless_bare_gap
        if len(passes) == 1:
            fluent = care == Care.COMMAND and -passes[0].free.score < limits.noisy_doubt
            hopeless = fit is None or fit.confidence < limits.hopeless_confidence
            return fluent and hopeless and not passes[0].sounds_like_a_sentence(grammar)
        lead = self._confidence(fit, care) if fit else -np.inf
        return lead < -2 or (fit is not None and lead > 1.5 and fit.margin > 3)

    def _confidence(self, fit: Fit, care: Care) -> float:
        """Above zero, the sentence fits well enough."""
        limits = self._scoring
        if not fit.sounds:  # the wake word alone
            return min(limits.lone_wake_gap - fit.gap - fit.wake_gap, 1 - fit.distance)
        if care == Care.BARE:
            return (min(fit.sounds, 10) + 1 - max(fit.gap, 0) - 2 * fit.distance) / 2
        return fit.confidence - (
            limits.least_trial_confidence if care == Care.TRIAL else limits.least_confidence
        )

    def _closed(self, fit: Fit | None, grammar: WordGraph, care: Care) -> tuple[Hypothesis, ...]:
        limits = self._scoring
        if (
            fit is None
            or fit.wake_gap > limits.wake_gap
            or (care == Care.BARE and fit.margin < limits.least_bare_margin)
        ):
            return ()
        confidence = self._confidence(fit, care)
        if not fit.sounds and confidence <= 0:
            return ()
        plain = confidence > 0 and (fit.exact if care == Care.BARE else fit.plain)
        best = Hypothesis(
            grammar.text(fit.words),
            confidence,
            fit.gap,
            plain,
            grammar.may_go_on(fit.words),
            chance=fit.chance,
        )
        return (best, Hypothesis(grammar.text(fit.rival), confidence - fit.margin)) if fit.rival else (best,)

    def _with_wildcard(
        self, passes: list[DecodingPass], closed: Fit | None, grammar: WordGraph
    ) -> tuple[Hypothesis, ...]:
        """A closed sentence that only just failed is likelier to have been misheard than to be free words."""
        if closed and closed.confidence > -1 and closed.distance < 0.3 * closed.sounds:
            return ()
        found = [
            (decoded.free.score - path.score + max(decoded.wake_gap, 0) / 2, path.words, text)
            for decoded in passes
            if (path := decoded.search.wildcard) and (text := self._tokens.text(path.tokens).lstrip(_MARKS))
        ]
        if len(found) < len(passes) or fmean(gap for gap, *_ in found) > self._scoring.wildcard_gap:
            return ()
        gap, words, text = min(found)
        return (Hypothesis(f"{grammar.text(words)} {text}", 2.0, gap, free_words=True),)

    def _decoding(self, audio: Audio, margins_s: tuple[float, float] = (_MARGIN_S, _MARGIN_S)) -> Decoding:
        margins = [int(each * RATE) for each in margins_s]
        return Decoding(self._model, np.pad(audio * (_LEVEL / rms(audio)), margins))


def _steps(audio: Audio) -> int:
    return 6 + int(_TOKENS_A_SECOND * len(audio) / RATE)
