"""What a recording may mean, and the evidence for and against each meaning, as numbers."""

import functools
import math
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from statistics import fmean, median

from roadtrip_voice.language import templates
from roadtrip_voice.language.follow_ups import slots_of
from roadtrip_voice.language.vocabulary import ME
from roadtrip_voice.ports import Evidence, Hypothesis
from roadtrip_voice.text.phones import phones
from roadtrip_voice.text.sounds import Transcript
from roadtrip_voice.text.words import plain
from roadtrip_voice.understanding import guard
from roadtrip_voice.understanding.entities import Kind, breaks_off
from roadtrip_voice.understanding.reading import WORTH_ASKING, Reading

LIKE_ME = 1.2  # in sounds changed
_READINGS_A_TRANSCRIPT = 2
# Noise makes some words far more often than others: a "no" that loses its first sound comes out as "yeah".
_COMMON_ANSWERS = {"yes": ("yes",), "no": ("no",), "yeah": ("yeah", "yep", "yup")}
_LOOSE_YESES = ("okay", "sure")  # which most passes must hear
_NO_HYPOTHESIS = Hypothesis("", 0.0)
_TO_SOMEONE = re.compile(r"\bto \w+$")  # a name that was not caught
_LAST_PRONOUN = re.compile(r"\b(?:him|her|them)$")
_LONG_WORD = 7  # sounds
_CLEAR_LEAD = 2.5
_NO_RIVAL = 8.0  # the lead, in log-probability, beyond which hearing reports none
_NARROW_GAP, _WIDE_GAP = 5.0, 8.0  # in log-probability, as are the next two
_NOISY_DOUBT, _GARBLED_DOUBT = 2.5, 10.0
_GOOD_FIT = 3.0
_WELL_FOUNDED = 0.8  # enough to obey, unless the stakes are high
_UNFOUNDED = 0.35  # enough to ask about, and too little even for a mere reply
_ONE_PASS = 0.9  # enough to obey, and too little to do without a second pass
_ONE_WORD_TRUST = 3.0  # times the recogniser's own chance, which is the most that a lone word is believed


class Candidates:
    def __init__(self, evidence: Evidence, read: Callable[[str], list[Reading]]) -> None:
        self._evidence = evidence
        self._constrained = [read(each.text)[0] for each in evidence.sentences]
        known = {plain(each.line.text): each.line.text for each in self._constrained if each.chance == 1}
        self.transcribed = [read(known.get(plain(text), text)) for text in evidence.transcripts]
        if any(each.confidence > 0 for each in evidence.sentences[:1]) and not _is_a_catch_all(
            self._constrained[0]
        ):
            self.transcribed = [[_as_idle(each) for each in readings] for readings in self.transcribed]
        if len(self._constrained) == 1 and evidence.sentences[0].confidence > _GOOD_FIT:
            only = self._constrained[0]  # so the same sentence with "me" fitted far worse
            self.transcribed = [[_by_name(each, only) for each in readings] for readings in self.transcribed]
        spellings = [plain(text) for text in evidence.transcripts]
        commonest_first = sorted(
            self.transcribed, key=lambda each: -spellings.count(plain(each[0].line.text))
        )
        offered = [
            *self._constrained,
            *(r for each in commonest_first for r in each[:_READINGS_A_TRANSCRIPT]),
        ]
        first: dict[str, Reading] = {}
        for reading in offered:
            if reading.meanings:
                first.setdefault(key(reading), reading)
        self.readings = list(first.values())

    def bounds(self, candidate: Reading) -> tuple[float, float]:
        """Between which its chance must lie, whatever the fitted model says."""
        ceiling = self._ceiling(candidate)
        return min(self._floor(candidate), ceiling), ceiling

    def _floor(self, candidate: Reading) -> float:
        """What every pass heard alike, with no hypothesis against it, is as good as typed."""
        transcripts, hypotheses = self._evidence.transcripts, self._evidence.sentences
        if self._is_well_founded(candidate):
            return _WELL_FOUNDED
        is_contested = self._place(candidate) != 0 and any(each.confidence > 0 for each in hypotheses)
        if len(transcripts) < 2 or is_contested or any(map(_is_a_short_word, transcripts)):
            return 0.0
        is_alike = len(set(map(plain, transcripts))) == 1 or candidate.meanings[-1].free
        return min(self._support(candidate)) if is_alike else 0.0

    def _is_well_founded(self, candidate: Reading) -> bool:
        """It fits well over several passes, with no rival, and no transcript would do anything else.

        The classifier finds some reply for almost any garbled line, which is no evidence against it.
        """
        evidence = self._evidence
        if self._place(candidate) != 0 or len(evidence.sentences) > 1 or len(evidence.transcripts) < 2:
            return False
        own, likeliest = evidence.sentences[0], [each[0] for each in self.transcribed]
        acts = (each for each in likeliest if each.chance >= WORTH_ASKING and not _is_a_mere_reply(each))
        return (
            own.confidence > _GOOD_FIT
            and own.gap < _NARROW_GAP
            and not (self._turned(candidate) or any(each.only_talk for each in likeliest))
            and all(key(each) == key(candidate) for each in acts)
        )

    def _ceiling(self, candidate: Reading) -> float:
        """Hearing it well cannot make a reading surer than its reader was."""
        support, place = self._support(candidate), self._place(candidate)
        most = max(support, default=0.0)
        own = None if place is None else self._evidence.sentences[place]
        is_outvoted = median(support or [0.0]) < WORTH_ASKING / 2
        is_garbled = self._evidence.doubt > _GARBLED_DOUBT
        if (
            (own is None or own.confidence < 0)
            and _is_a_mere_reply(candidate)
            and (is_outvoted or is_garbled)
        ):
            return min(max(most, candidate.chance), _UNFOUNDED)
        if self._ends_in_a_doubtful_pronoun(candidate):
            return min(most, _WELL_FOUNDED)
        if own is None:
            return most
        most = max(most, min(candidate.chance, self._trust(candidate, own)))
        if self._loses_a_name(candidate):
            return min(most, WORTH_ASKING)
        if candidate.line.addressed or own.chance is None or not self._may_be_any_scrap(candidate):
            return most
        agree = [bool(set(plain(text).split()) & {own.text, "yes"}) for text in self._evidence.transcripts]
        is_unanimous = all(agree) and min(support, default=0) >= WORTH_ASKING
        if own.text in _COMMON_ANSWERS["yeah"] and not is_unanimous:
            return min(most, WORTH_ASKING)
        if own.text in _LOOSE_YESES and 2 * sum(agree) <= len(agree):
            return min(most, WORTH_ASKING)
        return min(most, _ONE_WORD_TRUST * own.chance)

    def _ends_in_a_doubtful_pronoun(self, candidate: Reading) -> bool:
        """A recogniser makes one of any last syllable, and writes "bad form" as "bad for him"."""
        fits = self._place(candidate) == 0 and self._evidence.sentences[0].confidence > 0
        has_a_name = any(word.kind is Kind.NAME for word in candidate.line.words)
        ends_in_one = _LAST_PRONOUN.search(plain(candidate.line.text)) is not None
        return ends_in_one and "player" in candidate.meanings[-1].slots and not (fits or has_a_name)

    def _trust(self, candidate: Reading, own: Hypothesis) -> float:
        """The most that a hypothesis is believed beyond what the transcripts say."""
        support, turned = self._support(candidate), self._turned(candidate)
        is_supported = max(support, default=0) >= WORTH_ASKING / 2
        if turned == 1 and own.gap > _WIDE_GAP:
            return 0.0
        may_hide_a_name = _lacks_a_name(candidate) and self._evidence.doubt > _NOISY_DOUBT
        if 2 * turned >= 1 or (may_hide_a_name and not is_supported):
            return WORTH_ASKING
        if own.plain or is_supported:
            return 1.0
        if own.confidence < 0:
            return _UNFOUNDED
        if turned:
            return WORTH_ASKING
        return _ONE_PASS if len(support) == 1 and candidate.line.addressed and not own.free_words else 1.0

    def _may_be_any_scrap(self, candidate: Reading) -> bool:
        """Noise can make "yep" of anything, but not "affirmative". A name is unfairly unlikely."""
        words, heard = (
            candidate.line.words,
            zip(self._evidence.transcripts, self._support(candidate), strict=True),
        )
        is_spelt_out = any(chance > WORTH_ASKING and not _is_a_short_word(text) for text, chance in heard)
        return len(words) == 1 and words[0].kind is not Kind.NAME and not is_spelt_out

    def _loses_a_name(self, candidate: Reading) -> bool:
        """The transcripts end "to" someone, for whom the hypothesis has nobody, or a cheap "you"."""
        said = plain(candidate.line.text)
        ends = [found[0] for text in self._evidence.transcripts if (found := _TO_SOMEONE.search(plain(text)))]
        is_lost = (_lacks_a_name(candidate) or said.endswith(" to you")) and not any(map(said.endswith, ends))
        return is_lost and bool(ends) and 2 * len(ends) >= len(self._evidence.transcripts)

    def is_a_close_rival(self, candidate: Reading, of: Reading) -> bool:
        """The recording fits both about equally, and no transcript settles it."""
        if {self._place(candidate), self._place(of)} != {0, 1}:
            return False
        best, rival = self._evidence.sentences[:2]
        return (
            best.confidence - rival.confidence < _CLEAR_LEAD
            and max(self._support(of), default=0) < WORTH_ASKING
        )

    def unfinished(self, candidate: Reading | None) -> float:
        """The chance that more words are to come. A mere reply is not worth holding up for them."""
        if candidate is not None and self._ends_in_a_doubtful_pronoun(candidate):
            return 1.0
        readings = [each[0] for each in self.transcribed]
        sounds_it = median([max(each.unfinished, breaks_off(each.line.text)) for each in readings] or [0.0])
        if candidate is None or (place := self._place(candidate)) is None:
            return sounds_it
        own = self._evidence.sentences[place]
        return max(own.may_go_on and not _is_a_mere_reply(candidate), 0.0 if own.plain else sounds_it)

    def features(self) -> list[list[float]]:
        return [list(map(float, self.described(each).values())) for each in self.readings]

    def described(self, candidate: Reading) -> dict[str, float]:
        return (
            self._of_the_reading(candidate)
            | self._of_the_hypothesis(candidate)
            | self._of_the_transcripts(candidate)
        )

    def _place(self, candidate: Reading) -> int | None:
        """Among the constrained hypotheses."""
        return next((at for at, each in enumerate(self._constrained) if key(each) == key(candidate)), None)

    def _support(self, candidate: Reading) -> list[float]:
        """The chance that each transcript gives it."""
        return [
            max((r.chance for r in each if key(r) == key(candidate)), default=0.0)
            for each in self.transcribed
        ]

    def _turned(self, candidate: Reading) -> float:
        """The share of the transcripts with a small word that turns its meaning, and that it lacks."""
        return _mean(guard.turns(text, candidate.line.text) for text in self._evidence.transcripts)

    def _of_the_reading(self, candidate: Reading) -> dict[str, float]:
        sounds = len(phones(candidate.line.text))
        return {
            "is an answer": candidate.is_answer,
            "has no wake word": not candidate.line.addressed,
            "is a mere reply": _is_a_mere_reply(candidate),
            "is often said": templates.built_in().often_said.issuperset(_intents(candidate)),
            "lacks a slot": bool(candidate.missing),
            "has free words": candidate.meanings[-1].free,
            "has a name": any(word.kind is Kind.NAME for word in candidate.line.words),
            "is one word": len(candidate.line.words) == 1,
            **{f"is {name}": plain(candidate.line.text) in words for name, words in _COMMON_ANSWERS.items()},
            "sounds": math.log1p(min(sounds, 40)),
            "doubt": math.log1p(max(self._evidence.doubt, 0)),
            "doubt a sound": min(self._evidence.doubt / (sounds + 1), 2),
        }

    def _of_the_hypothesis(self, candidate: Reading) -> dict[str, float]:
        place, best = self._place(candidate), next(iter(self._evidence.sentences), _NO_HYPOTHESIS)
        own = best if place == 0 else _NO_HYPOTHESIS
        lead = min(
            (best.confidence - each.confidence for each in self._evidence.sentences[1:]), default=_NO_RIVAL
        )
        distance = _mean(_distance(text, own.text) for text in self._evidence.transcripts) if own.text else 0
        is_bare_word = place == 0 and not candidate.line.addressed and own.chance is not None
        return {
            "is the hypothesis": place == 0,
            "is its rival": place == 1,
            "confidence": _within(own.confidence, -6, 6),
            "gap": math.log1p(_within(own.gap, 0, 30)),
            "distance": math.log1p(distance),
            "distance a sound": min(distance / (len(phones(own.text)) + 1), 1),
            "lead": 0 if place is None else lead * (1 if place == 0 else -1),
            "is plain": own.plain,
            "chance of a bare answer": _log_odds(own.chance or 0) if is_bare_word else 0,
            "confidence in another": 0
            if place == 0 or best is _NO_HYPOTHESIS
            else _within(best.confidence + 2, 0, 6),
            "turned": self._turned(candidate) if place is not None else 0,
            "words left out": self._words_left_out(candidate) if place == 0 else 0,
            "entities left out": self._entities_left_out(candidate),
        }

    def _of_the_transcripts(self, candidate: Reading) -> dict[str, float]:
        support, likeliest = self._support(candidate), [each[0] for each in self.transcribed]
        others = [each for each in likeliest if key(each) != key(candidate)]
        kin = [each for each in others if _intents(each) == _intents(candidate) and not each.missing]
        count = max(len(likeliest), 1)
        return {
            "passes": len(likeliest),
            "mean support": _mean(support),
            "best support": _log_odds(max(support, default=0)),
            "least support": min(support, default=0),
            "passes that agree": sum(each > WORTH_ASKING for each in support),
            "fluency of support": _mean(each.fluency for each in likeliest if each not in others),
            "other slots": sum(each.chance for each in kin) / count,
            "other sense": sum(e.chance * e.fluency for e in others if e.meanings and e not in kin) / count,
            "idle talk": sum(each.idle * each.fluency for each in others) / count,
            "only talk": _mean(each.only_talk for each in likeliest),
            "unfinished": _mean(max(each.unfinished, breaks_off(each.line.text)) for each in likeliest),
            "passes alike": len({plain(each.line.text) for each in likeliest}) < len(likeliest),
        }

    def _words_left_out(self, candidate: Reading) -> float:
        """By how many words the transcripts are longer."""
        return _within(
            _mean(len(each[0].line.words) - len(candidate.line.words) for each in self.transcribed), -3, 4
        )

    def _entities_left_out(self, candidate: Reading) -> float:
        """The share of the transcripts that spell out a name, a number or a term that it has not."""
        own = {word.values for word in candidate.line.words}
        return _mean(
            any(w.kind and w.values not in own for w in each[0].line.words) for each in self.transcribed
        )


def key(reading: Reading) -> str:
    """No two transcripts spell free words alike, so they do not make another candidate."""
    if any(each.free for each in reading.meanings):
        return repr((_intents(reading), reading.missing, reading.is_answer))
    return reading.gist


@functools.lru_cache(maxsize=64)
def _distance(transcript: str, sentence: str) -> float:
    return Transcript(transcript).distance(sentence.split())


def _by_name(transcribed: Reading, hypothesis: Reading) -> Reading:
    """A transcript that has "me" for a name such as Niamh, and is otherwise the same, supports that name."""
    line = hypothesis.line
    names = [line.text[word.start : word.end] for word in line.words if word.kind is Kind.NAME]
    as_me = tuple(replace(each, slots={**each.slots, "player": ME}) for each in hypothesis.meanings)
    is_misheard = (
        transcribed.meanings == as_me and len(names) == 1 and _distance(ME, plain(names[0])) <= LIKE_ME
    )
    return replace(transcribed, meanings=hypothesis.meanings) if is_misheard else transcribed


def _is_a_short_word(text: str) -> bool:
    return len(plain(text).split()) <= 1 and len(phones(text)) < _LONG_WORD


def _lacks_a_name(reading: Reading) -> bool:
    last = reading.meanings[-1]
    return "player" in slots_of(last.intent, last.slots).keys() - last.slots.keys()


def _is_a_catch_all(reading: Reading) -> bool:
    return bool(reading.meanings) and templates.built_in().catch_all.issuperset(_intents(reading))


def _as_idle(reading: Reading) -> Reading:
    """Beside "give Maya a point", the transcript "give my appointment" is no errand, but only garbled."""
    if not _is_a_catch_all(reading):
        return reading
    return replace(reading, meanings=(), chance=0.0, idle=reading.idle + reading.chance)


def _is_a_mere_reply(reading: Reading) -> bool:
    return {templates.built_in().stakes.get(each) for each in _intents(reading)} == {"none"}


def _intents(reading: Reading) -> Sequence[str]:
    return [each.intent for each in reading.meanings]


def _mean(values: Iterable[float]) -> float:
    return fmean(list(values) or [0.0])


def _within(value: float, least: float, most: float) -> float:
    return min(max(value, least), most)


def _log_odds(chance: float) -> float:
    chance = _within(chance, 0.01, 0.99)
    return math.log(chance / (1 - chance))
