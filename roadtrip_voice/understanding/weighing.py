"""Lets the free transcripts compete with the sentence that hearing forced out of the same recording.

Forcing rescues a command that noise has garbled, but also makes "stop the music" of "don't stop the music".
So a forced sentence counts for less the more sense the transcripts make as something else.
"""

import math
import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from statistics import fmean, median

from roadtrip_voice.language import templates
from roadtrip_voice.language.vocabulary import ME
from roadtrip_voice.ports import Evidence, Hypothesis
from roadtrip_voice.text.words import plain
from roadtrip_voice.understanding.entities import breaks_off
from roadtrip_voice.understanding.homophones import as_said
from roadtrip_voice.understanding.reading import WORTH_ASKING, Reading

_CLEAR_DOUBT = 4.0  # a transcript with less is taken at its word, even alone
_CLEAR_LEAD = 1.5
_MERE_TALK = 0.2  # the most for a sentence forced out of talk about it
# Small words that turn a command into something else, and that forcing drops or changes at little cost.
_TURNS = (
    re.compile(r"n't\b|\b(?:not|never|nobody|no one|minus)\b"),
    re.compile(r"\w \w+ (?:no|sorry|wait|i meant?) \w"),  # "to Ines, no, Tariq"
    re.compile(r"\bstory to\b"),  # without it, the story goes to whoever is next
    re.compile(r"^(?:did|didn't|have you|should|why|who(?! is|'s| has| am))\b"),
    re.compile(r"\b(?:i|you|we|he|she)(?: just| already)? (?:was|gave|took|awarded|passed|turned|stopped)\b"),
)
_CLEAR_GAP = 3.0  # by which the transcript fits better than the sentence
_TO_A_PRONOUN = re.compile(r" (?:to|for|from) (you|me)$")
_TO_OUTRANK_A_REPLY = 0.4
_IDLE_WEIGHT = 0.35  # a garbled command also reads as asking for nothing
_CONTENDER = -1.0  # a forced sentence's confidence
_FEW_WORDS = 2
_DOUBT_A_WORD = 1.2  # a short answer with more is believed the less
_ONE_WORD_TRUST = 1.6  # so that a word with a chance of 0.4 is acted on
_LOOKS = 3
_LONG_WORD = 8  # letters
_NEARLY_NO = {"yeah", "yep", "yup"}  # what "no" can turn into, when the road drowns its first sound


def weigh(evidence: Evidence, read_all: Callable[[str], list[Reading]]) -> tuple[Reading, bool]:
    def read(text: str) -> Reading:
        return read_all(text)[0]

    best = evidence.sentences[0] if evidence.sentences else None
    forced = replace(read(best.text), unfinished=float(best.may_go_on)) if best else None
    if best and forced and _speaks_for_itself(best, evidence.transcripts):
        return forced, True
    readings = [read(as_said(text)) for text in evidence.transcripts]
    readings = [replace(each, unfinished=1.0) if breaks_off(each.line.text) else each for each in readings]
    found = _compete(evidence, forced, readings, read)
    found = replace(found, chance=found.chance**0.6)
    return replace(
        found, unfinished=max(found.unfinished, median([each.unfinished for each in readings] or [0]))
    ), False


def _speaks_for_itself(sentence: Hypothesis, transcripts: Sequence[str]) -> bool:
    return (
        sentence.plain
        and sentence.text not in _NEARLY_NO
        and not any(_loses_a_turn(text, sentence.text) for text in transcripts)
    )


def _compete(
    evidence: Evidence,
    forced: Reading | None,
    readings: Sequence[Reading],
    read: Callable[[str], Reading],
) -> Reading:
    best, free = next(iter(evidence.sentences), None), _vote(readings, evidence.doubt)
    if not (best and forced and forced.meanings):
        return free
    if forced.is_answer and best.chance is not None and _is_one_word(forced) and not _names_someone(forced):
        most = 0.99
        if best.text in _NEARLY_NO:
            agreed = all(each.meanings == forced.meanings for each in readings)
            most = 0.5 if not agreed else 0.8 if len(readings) < _LOOKS else most
        forced = replace(forced, chance=min(most, _ONE_WORD_TRUST * best.chance))
        same_word = free.meanings == forced.meanings and any(map(_is_one_short_word, readings))
        return forced if same_word else max(forced, free, key=lambda each: each.chance)
    if forced.meanings == free.meanings and not free.missing:
        chance = 1 - (1 - free.chance) * (1 - _belief(best, evidence.doubt, against=0.0))
    else:
        against = (
            fmean(
                max(
                    each.chance * (each.meanings != forced.meanings and not each.missing),
                    _IDLE_WEIGHT * each.idle,
                    each.unfinished,
                )
                * each.fluency
                for each in readings
            )
            if readings
            else 0.0
        )
        chance = _belief(best, evidence.doubt, against)
    turned = [_is_turned(each, forced) for each in readings]
    talk = sum(each.only_talk or turn for each, turn in zip(readings, turned, strict=True))
    if best.gap > _CLEAR_GAP and 2 * talk > len(readings):
        chance = min(chance, _MERE_TALK)
    elif any(turned) and 2 * sum(turned) >= len(turned):
        chance = min(chance, WORTH_ASKING)
    if chance > _TO_OUTRANK_A_REPLY and _is_a_mere_reply(free) and not _is_a_mere_reply(forced):
        free = Reading()  # it has counted against the sentence already, and nothing is lost with it
    if chance < free.chance and forced.meanings != free.meanings:
        contested = best.confidence > _CONTENDER and len(readings) == 1  # so it is decoded again
        chance = min(free.chance * (1 - chance / 2), 0.8 if contested else 1)
        return free if free.missing else replace(free, chance=chance)
    if forced.meanings != free.meanings and not free.missing:
        chance *= 1 - free.chance / 2
    doubted = _invents_a_pronoun(forced, readings) or _loses_a_name(forced, free, readings)
    forced = replace(forced, chance=min(chance, WORTH_ASKING) if doubted else chance)
    close = [
        read(each.text) for each in evidence.sentences[1:] if best.confidence - each.confidence < _CLEAR_LEAD
    ]
    return _with_rival(forced, close[0]) if close and close[0].meanings != forced.meanings else forced


def _loses_a_turn(transcript: str, sentence: str) -> bool:
    said, forced = plain(transcript), plain(sentence)
    return any(sign.search(said) and not sign.search(forced) for sign in _TURNS)


def _is_turned(free: Reading, forced: Reading) -> bool:
    agrees = free.meanings == forced.meanings and free.chance > WORTH_ASKING and not free.missing
    return _loses_a_turn(free.line.text, forced.line.text) and not agrees


def _invents_a_pronoun(forced: Reading, readings: Sequence[Reading]) -> bool:
    """ "To you" is the cheapest ending for a sentence whose last word was a name lost in noise."""
    pronoun = _TO_A_PRONOUN.search(plain(forced.line.text))
    return bool(
        pronoun and readings and not any(pronoun[1] in plain(each.line.text).split() for each in readings)
    )


def _loses_a_name(forced: Reading, free: Reading, readings: Sequence[Reading]) -> bool:
    """Every transcript has a player whom the sentence leaves out, as "the driver is back" does Mum."""
    named = {each.slots["player"] for each in free.meanings if "player" in each.slots} - {ME}
    return any(
        all(f" {name} " in f" {plain(each.line.text)} " for each in readings)
        and name not in plain(forced.line.text)
        for name in map(plain, named)
    )


def _is_a_mere_reply(reading: Reading) -> bool:
    return all(templates.built_in().stakes.get(each.intent) == "none" for each in reading.meanings)


def _is_one_word(reading: Reading) -> bool:
    return len(reading.line.text.split()) == 1


def _is_one_short_word(reading: Reading) -> bool:
    """Noise can make "yep" of any scrap, but not "affirmative"."""
    return _is_one_word(reading) and len(plain(reading.line.text)) < _LONG_WORD


def _names_someone(reading: Reading) -> bool:
    """The recogniser's own chance is unfair to a name, which it may never have seen."""
    return any("player" in meaning.slots for meaning in reading.meanings)


def _belief(sentence: Hypothesis, doubt: float, against: float) -> float:
    """That the forced sentence was said. `against` is how much other sense the transcripts make."""
    odds = 1.15 + min(1.2 * sentence.confidence, 2 * sentence.confidence)
    odds -= against * (1.5 + 0.35 * max(sentence.gap, 0))
    odds -= 0.15 * max(sentence.gap - 2 * doubt, 0)
    return 1 / (1 + math.exp(-odds))


def _vote(readings: Sequence[Reading], doubt: float) -> Reading:
    """A garbled transcript abstains, and one that means something else votes against.

    Any scrap of talk can come out as a short answer once, so there each transcript must say it.
    """
    scored = []
    for reading in readings:
        same = [
            each.chance
            for each in readings
            if (each.meanings, each.missing) == (reading.meanings, reading.missing)
        ]
        against = sum(
            max(each.chance * (not each.missing), each.idle * each.fluency)
            for each in readings
            if each.meanings != reading.meanings
        )
        chance = max(same) * sum(same) / (sum(same) + against + 1e-9)
        if reading.is_answer and len(reading.line.text.split()) <= _FEW_WORDS:
            chance *= len(same) / max(len(readings), _LOOKS)
            chance *= min(1.0, _DOUBT_A_WORD * len(reading.line.text.split()) / max(doubt, 1e-9))
        elif len(same) == 1 and doubt > _CLEAR_DOUBT:
            chance *= max(0.5, 1 - 0.06 * (doubt - _CLEAR_DOUBT))
        scored.append(replace(reading, chance=chance))
    return max(scored, key=lambda each: each.chance * (0.6 if each.missing else 1), default=Reading())


def _with_rival(found: Reading, rival: Reading) -> Reading:
    """Two names are put to the speaker as a choice. Any other doubt makes it a guess."""
    (meaning,), others = found.meanings, rival.meanings[:1]
    for other in others:
        differing = {
            slot
            for slot in (*meaning.slots, *other.slots)
            if meaning.slots.get(slot) != other.slots.get(slot)
        }
        if (
            other.intent == meaning.intent
            and differing == {"player"}
            and "player" in meaning.slots.keys() & other.slots
        ):
            rest = replace(meaning, slots={k: v for k, v in meaning.slots.items() if k != "player"})
            return replace(
                found,
                meanings=(rest,),
                missing="player",
                choices=(meaning.slots["player"], other.slots["player"]),
            )
    return replace(found, chance=min(found.chance, WORTH_ASKING))
