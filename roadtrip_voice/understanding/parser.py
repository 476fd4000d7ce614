"""The one route from words to a decision, for typed lines and for hearing's evidence alike."""

import functools
import itertools
import math
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from roadtrip_voice.errors import RefereeError
from roadtrip_voice.language.grammar import OURS, Meaning, parse
from roadtrip_voice.language.options import CHOOSE
from roadtrip_voice.language.vocabulary import THEM
from roadtrip_voice.ports import Attention, Phrasing, Utterance
from roadtrip_voice.settings import Settings
from roadtrip_voice.text.words import plain, tidy
from roadtrip_voice.understanding.decision import Outcome, Parse, decide
from roadtrip_voice.understanding.reading import LIKELY, SURE, WORTH_ASKING, Line, Reading
from roadtrip_voice.understanding.situation import Situation

if TYPE_CHECKING:
    from roadtrip_voice.understanding.paraphrases import Paraphrases

__all__ = ["Outcome", "Parser", "Situation"]

_COURTESIES = {"can", "could", "would", "will", "you", "please", "thanks", "thank"}
# Of a dictation, in which any other words are the answer.
_WAY_OUT, _WAYS_OUT = Meaning("Cancel"), frozenset({"Cancel", "No"})
_FEWEST_WORDS_ASIDE = 3  # anything shorter is likelier to be an answer that was misheard
_ASIDE = 0.7  # the least chance of a side question
_FEW_FIXED_WORDS = 2  # before the free ones. More than that speak for themselves


class Parser:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings

    @functools.cached_property
    def _paraphrases(self) -> "Paraphrases | None":
        """Loaded when first needed. Without its encoder, only the templates are understood."""
        from roadtrip_voice.understanding.paraphrases import load

        try:
            return load(self._settings)
        except RefereeError:
            return None

    def warm_up(self) -> None:
        _ = self._paraphrases

    def attention(self, situation: Situation, woken: bool = False) -> Attention:
        @functools.cache
        def phrasing() -> Phrasing | None:
            return self._paraphrases.phrasing(situation.vocabulary) if self._paraphrases else None

        understand = functools.partial(self.understand, situation=situation, woken=woken)
        return Attention(
            situation.commands, understand, situation.answers, woken, situation.dictation, phrasing=phrasing
        )

    def understand(self, utterance: Utterance, situation: Situation, woken: bool = False) -> Parse:
        """With `woken`, a command needs no wake word. The parse that an utterance carries is used again."""
        addressed, evidence = utterance.addressed or woken, utterance.evidence
        if utterance.parse and utterance.parse.situation == (situation, addressed):
            return utterance.parse

        @functools.cache
        def read(text: str) -> list[Reading]:
            line = Line(tidy(text), situation.vocabulary, addressed, evidence is not None)

            def read_part(part: str) -> Reading:
                return self.read(replace(line, text=part, addressed=True), replace(situation, answers=None))[
                    0
                ]

            return self.read(replace(line, read=read_part), situation)

        if evidence:
            from roadtrip_voice.understanding.weighing import weigh  # typing needs no NumPy

        found = weigh(evidence, read) if evidence else read(utterance.text)[0]
        is_plain = bool(
            evidence and any(each.plain and each.text == found.line.text for each in evidence.sentences)
        )
        decided = decide(found, amid_story=situation.amid_story, plain=is_plain)
        return replace(decided, situation=(situation, addressed))

    def read(self, line: Line, situation: Situation) -> list[Reading]:
        """Likeliest first, and never empty. Each reader is asked in turn, until one is sure."""

        def by_games(line: Line) -> Iterator[Reading]:
            return (reading for reader in situation.readers for reading in reader(line))

        def by_games_respelt(line: Line) -> Iterator[Reading]:
            """A game's reader goes by spelling, and a recogniser writes "yellow carp"."""
            if line.spoken and not any(each.chance >= WORTH_ASKING or each.only_talk for each in found):
                from roadtrip_voice.understanding.names import respelt

                others = (replace(line, text=text) for text in respelt(line.text, line.vocabulary))
                sure = (r for other in others for r in by_games(other) if r.meanings and r.chance >= LIKELY)
                yield from (replace(each, chance=WORTH_ASKING) for each in itertools.islice(sure, 1))

        readers = (
            functools.partial(self._by_templates, situation=situation),
            by_games,
            functools.partial(self._by_classifier, situation=situation),
            by_games_respelt,
        )
        found = [Reading(idle=1.0, line=line)]
        for reader in readers if plain(line.text) else ():
            offered = _in_context([replace(reading, line=line) for reading in reader(line)], situation)
            found = _pooled(_resolved(reading, situation) for reading in offered) + found
            if any(reading.chance >= SURE for reading in found):
                break
        return sorted(_options_first(_whole_first(found)), key=lambda reading: -reading.chance)

    def _by_templates(self, line: Line, situation: Situation) -> Iterator[Reading]:
        if situation.answers and (meaning := parse(line.text, situation.answers)):
            yield Reading((meaning,), 1.0, is_answer=True)
            return
        meaning = parse(line.text, situation.commands) if line.addressed else None
        if meaning and (not meaning.free or self._believes(line, meaning, situation)):
            yield Reading((meaning,), 1.0)

    def _by_classifier(self, line: Line, situation: Situation) -> Iterator[Reading]:
        answers = frozenset(situation.answers.intents if situation.answers else ())
        if answers and self._paraphrases and not situation.dictation:
            yield from self._paraphrases.read(line, answers, True)
        elif _WAY_OUT.intent in answers and self._paraphrases:
            found = self._paraphrases.read(
                replace(line, addressed=True), _WAYS_OUT, True
            )  # it is no mere talk
            yield from (replace(each, meanings=(_WAY_OUT,)) for each in found if each.meanings)
        if line.addressed and self._paraphrases:
            yield from self._paraphrases.read(line, frozenset(situation.commands.intents), False)
        elif self._paraphrases and len(line.words) >= _FEWEST_WORDS_ASIDE:
            yield from self._side_questions(self._paraphrases, line, situation)

    @staticmethod
    def _side_questions(paraphrases: "Paraphrases", line: Line, situation: Situation) -> Iterator[Reading]:
        """Every command competes, so that a line is not forced into one of these few."""
        commands = frozenset(situation.commands.intents)
        if situation.dictation or commands.isdisjoint(situation.side_questions):
            return
        for reading in paraphrases.read(line, commands, False)[:1]:
            intents = {meaning.intent for meaning in reading.meanings}
            if len(intents) == 1 and intents <= situation.side_questions and reading.chance >= _ASIDE:
                yield replace(reading, is_answer=True)

    def _believes(self, line: Line, meaning: Meaning, situation: Situation) -> bool:
        """Free words match anything, so "play another one" and "call me later" need a second opinion."""
        words = [word for word in plain(line.text).split() if word not in _COURTESIES]
        fixed = len(words) - max(len(plain(str(each)).split()) for each in meaning.slots.values())
        if fixed > _FEW_FIXED_WORDS or not self._paraphrases:
            return True
        is_the_familys_own = parse(line.text, OURS.commands(situation.vocabulary)) != meaning
        return is_the_familys_own or self._paraphrases.allows(
            line, frozenset(situation.commands.intents), meaning
        )


def _in_context(readings: list[Reading], situation: Situation) -> list[Reading]:
    """A reader hears each line by itself. Bayes' rule adds what the conversation makes likely."""
    odds = [math.prod(prior(reading) for prior in situation.priors) for reading in readings]
    total = 1 + sum((times - 1) * reading.chance for times, reading in zip(odds, readings, strict=True))
    return [
        replace(r, chance=min(1.0, times * r.chance / total)) for times, r in zip(odds, readings, strict=True)
    ]


def _resolved(reading: Reading, situation: Situation) -> Reading:
    """A pronoun that no resolver could place is asked about."""
    for resolver in situation.resolvers:
        reading = resolver(reading)
    for meaning in reading.meanings:
        for slot in (slot for slot, value in meaning.slots.items() if value == THEM):
            known = replace(meaning, slots={k: v for k, v in meaning.slots.items() if k != slot})
            is_whole = len(reading.meanings) == 1
            return replace(reading, meanings=(known,) * is_whole, missing=slot * is_whole)
    return reading


def _whole_first(readings: list[Reading]) -> list[Reading]:
    """There is no need to ask for a slot that another reader has found."""

    def intents(reading: Reading) -> list[str]:
        return [each.intent for each in reading.meanings]

    whole = [intents(each) for each in readings if not each.missing and each.chance >= LIKELY]
    return [each for each in readings if not (each.missing and intents(each) in whole)]


def _options_first(readings: list[Reading]) -> list[Reading]:
    """A line that names one of the question's options is taken for no other answer, unless that is sure."""
    chosen = [each for each in readings if any(meaning.intent == CHOOSE for meaning in each.meanings)]
    enough = 1.0 if any(each.chance >= LIKELY for each in chosen) else SURE
    return [r for r in readings if not chosen or r in chosen or not r.is_answer or r.chance >= enough]


def _pooled(readings: Iterable[Reading]) -> list[Reading]:
    """Readings that would do the same thing share their chances."""
    pooled: dict[str, Reading] = {}
    for reading in sorted(readings, key=lambda each: -each.chance):
        if (same := pooled.setdefault(reading.gist, reading)) is not reading:
            pooled[reading.gist] = replace(same, chance=min(1.0, same.chance + reading.chance))
    return list(pooled.values())
