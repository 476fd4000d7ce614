"""The classifier as a reader: what a line means when it is none of the templates' sentences."""

import functools
import itertools
from collections.abc import Iterator, Sequence
from dataclasses import replace

from roadtrip_voice.language.grammar import Meaning
from roadtrip_voice.language.vocabulary import ME, Vocabulary
from roadtrip_voice.settings import Settings
from roadtrip_voice.text.lexicon import ARTICLES
from roadtrip_voice.understanding import encoder, entities, guard, names, slots
from roadtrip_voice.understanding.classifier import Classifier, Scores
from roadtrip_voice.understanding.entities import Word
from roadtrip_voice.understanding.labels import NOTHING, SEVERAL, labels, on_offer
from roadtrip_voice.understanding.phrasing import UsualPhrasing
from roadtrip_voice.understanding.reading import WORTH_ASKING, Line, Reading
from roadtrip_voice.understanding.respelling import Respeller

MOST_WORDS = 50
_MOST_READINGS, _LEAST_CHANCE = 4, 0.02
_JOINTS = {"and", "then", "also", "plus", "but", "oh"}
_BINDING = {"to", "for", "from", "of", "with", "about", "because"}  # they belong with the words on both sides
_MOST_PARTS = 3
_MOST_UNJOINED_WORDS = 14  # to try every place in, when no word joins two commands
_WORTH_PARTING = 0.01  # the chance of several commands
_TALK_CHANCE = 0.2  # the most for what looks like mere talk about a command
_GOOD_ENOUGH = 0.93  # to look no further for names and misspellings
_RESPELT = 0.9  # how far a corrected transcript is believed
# A long line with no wake word is more often talk than in training, so it is believed less.
_SHORT_ANSWER, _TALK_POWER = 4, 2
_NAME_ODDS = 3  # a name is taken for an ordinary word only if that reads this many times better
_FREE_WORDS_CHANCE, _TITLE_CHANCE = 0.12, 0.012

Labels = frozenset[str]


def load(settings: Settings) -> "Paraphrases":
    return _load(encoder.load(settings))


@functools.cache
def _load(sentences: encoder.Encoder) -> "Paraphrases":
    return Paraphrases(Classifier(sentences))


class Paraphrases:
    def __init__(self, classifier: Classifier) -> None:
        self._classifier, self._respeller = classifier, Respeller(classifier.usual)
        self.read = functools.lru_cache(maxsize=64)(self._read)

    def phrasing(self, vocabulary: Vocabulary) -> UsualPhrasing:
        return UsualPhrasing(self._classifier.usual, vocabulary)

    def allows(self, line: Line, intents: frozenset[str], meaning: Meaning) -> bool:
        """Whether a template's free words may be what they seem. Capitals are the sign of a title."""
        scores = self._classifier.classify(self._spelt(line)[:MOST_WORDS], on_offer(intents, False))
        by_intent = {labels()[name].intent: chance for name, chance in reversed(_commands(scores))}
        own = by_intent.get(meaning.intent, 1.0)  # it has nothing against an intent that it has not learnt
        if any(str(value).istitle() and " " in str(value) for value in meaning.slots.values()):
            return own > _TITLE_CHANCE
        return own > _FREE_WORDS_CHANCE and own >= max(by_intent.values())

    def _spelt(self, line: Line) -> list[Word]:
        return entities.marked(entities.words_in(line.text), line.vocabulary, self._classifier.usual)

    def _read(self, line: Line, intents: frozenset[str], is_answer: bool) -> list[Reading]:
        if not 0 < len(line.words) <= MOST_WORDS:
            return []
        found = self._best_spelling(line, on_offer(intents, is_answer), line.spoken and not is_answer)
        power = _TALK_POWER if is_answer and not line.addressed and len(line.words) > _SHORT_ANSWER else 1
        return [replace(each, chance=each.chance**power, is_answer=is_answer) for each in found]

    def _best_spelling(self, line: Line, offer: Labels, spoken: bool) -> list[Reading]:
        """The readings of the words as they are spelt, or of words like them that make more sense."""
        classifier, words = self._classifier, self._spelt(line)
        if spoken:
            words = self._respeller.homophones(entities.mended(words), line.text)
        best = self._whole(line, words, offer)
        if line.words != self._spelt(line):
            named = self._whole(line, line.words, offer)
            only_renames = _intents(named[0]) == _intents(best[0]) or named[0].chance > WORTH_ASKING
            if only_renames and _adds_a_name(named[0], best[0], line, _NAME_ODDS):
                best, words = named, line.words
        if spoken and _is_in_doubt(best[0]) and (counted := self._respeller.ending_in_a_number(words)):
            whole = self._whole(line, counted, offer)[0]
            uses_it = any(counted[-1].values[0] in each.slots.values() for each in whole.meanings)
            if uses_it and whole.chance > _GOOD_ENOUGH and not whole.missing:
                return [replace(whole, unfinished=1.0)]
        if (completed := entities.with_nobody(words)) != words:
            short = self._whole(line, completed, offer)[0]
            is_whole = best[0].chance > _GOOD_ENOUGH and _intents(best[0]) != _intents(short)
            if short.missing and short.chance > best[0].chance / _NAME_ODDS and not is_whole:
                return [replace(short, unfinished=1.0)]
        for attempt in entities.as_if_named(words) if _is_in_doubt(best[0]) else ():
            named = self._whole(line, attempt, offer)
            if _points_at_them(named[0], attempt, words) and (
                named[0].chance > best[0].chance or (best[0].missing and named[0].chance > WORTH_ASKING)
            ):
                best = named
        doubtful = best[0].missing or (spoken and _is_about_me(best[0]))
        if best[0].chance > _GOOD_ENOUGH and not doubtful and all(w.text in classifier.known for w in words):
            return best
        guessed = names.by_sound(words, line.vocabulary.called, classifier.known, classifier.usual, spoken)
        for attempt in _attempts(words, guessed):
            sounded = self._whole(line, attempt, offer)
            if _adds_a_name(
                sounded[0], best[0], line, _NAME_ODDS if _fills_a_gap(sounded[0], best[0]) else 1
            ):
                best, words = sounded, attempt
        if spoken and (best[0].chance < _GOOD_ENOUGH or best[0].missing) and not best[0].only_talk:
            others = (self._whole(line, each, offer) for each in self._respeller.spellings(words))
            respelt = max(others, key=lambda readings: readings[0].chance)
            if _RESPELT * respelt[0].chance > best[0].chance:
                return [replace(each, chance=_RESPELT * each.chance) for each in respelt]
        return best

    def _whole(self, line: Line, words: Sequence[Word], offer: Labels) -> list[Reading]:
        words = entities.grouped(entities.mended(words))
        pairs = list(itertools.pairwise(["", *(word.text for word in words), ""]))
        fluency = sum(" ".join(pair) in self._classifier.usual for pair in pairs) / len(pairs)
        return [replace(each, fluency=fluency) for each in self._part(line, words, offer, _MOST_PARTS)]

    def _part(self, line: Line, words: Sequence[Word], offer: Labels, most_parts: int) -> list[Reading]:
        scores = self._classifier.classify(words, offer)
        singles = sorted(_singles(line, words, scores), key=lambda each: -each.chance) or [Reading(idle=1.0)]
        single, several = singles[0], scores.chances.get(SEVERAL, 0.0)
        if most_parts == 1 or several < _WORTH_PARTING:
            return singles
        both = replace(self._split(line, words, offer, most_parts), unfinished=scores.unfinished)
        if both.meanings == single.meanings or (len(both.meanings) == 1 and several > single.chance):
            return [replace(both, chance=max(both.chance, single.chance))]
        # That each half reads well is evidence for parting the line.
        odds = several * both.chance / max(1 - both.chance, 0.01)
        if len(both.meanings) > 1 and odds > single.chance / 2:
            return [replace(both, chance=both.chance * (1 - scores.chances[NOTHING]) * min(1, 0.7 + several))]
        return singles

    def _split(self, line: Line, words: Sequence[Word], offer: Labels, most_parts: int) -> Reading:
        """Two commands, parted wherever both make most sense."""
        best = Reading()
        for at in _places_to_part(line.text, words):
            first = self._part(line, words[:at], offer, 1)[0]
            if first.missing or first.chance <= best.chance:
                continue
            rest = words[at + (words[at].text == "and") :] or words[at:]
            second = slots.after(first, self._part(line, rest, offer, most_parts - 1)[0])
            chance = min(first.chance, second.chance)
            if not second.missing and chance > best.chance:
                said_again = _intents(first) == _intents(second) and entities.starts_again(words, at)
                kept = () if said_again else first.meanings
                best = Reading((*kept, *(each for each in second.meanings if each not in kept)), chance)
        return best


def _commands(scores: Scores) -> list[tuple[str, float]]:
    """Likeliest first. Of labels that would serve equally well, the likeliest takes all their chances."""
    pooled: dict[object, tuple[str, float]] = {}
    for name, chance in scores.chances.items():
        if name not in (NOTHING, SEVERAL):
            first, total = pooled.get(labels()[name].pool or name, (name, 0.0))
            pooled[labels()[name].pool or name] = first, total + chance
    return sorted(pooled.values(), key=lambda each: -each[1])


def _singles(line: Line, words: Sequence[Word], scores: Scores) -> Iterator[Reading]:
    for rank, (name, chance) in enumerate(_commands(scores)[:_MOST_READINGS]):
        if rank and chance < _LEAST_CHANCE:
            return
        label = labels()[name]
        filled = slots.fill(label, line.text, words, scores.slots)
        only_talk = label.is_guarded and guard.only_talk(line.text, words)
        yield replace(
            filled,
            chance=min(chance * filled.chance, _TALK_CHANCE if only_talk else 1.0),
            unfinished=scores.unfinished,
            idle=scores.chances[NOTHING],
            only_talk=only_talk,
        )


def _places_to_part(text: str, words: Sequence[Word]) -> list[int]:
    places = range(1, len(words))
    joints = [at for at in places if words[at].text in _JOINTS and words[at - 1].text not in _JOINTS]
    stops = [at for at in places if at not in joints and text[words[at - 1].end : words[at].start].strip()]
    return joints + stops or [
        at
        for at in places[:_MOST_UNJOINED_WORDS]
        if not (_BINDING & {words[at - 1].text, words[at].text} or words[at - 1].text in ARTICLES)
    ]


def _attempts(words: list[Word], guessed: list[Word]) -> list[list[Word]]:
    """All the names that were guessed at, and the best guess by itself."""
    guesses = [word for word in guessed if word.certainty < 1]
    if len(guesses) < 2:
        return [guessed] * len(guesses)
    best = max(guesses, key=lambda word: word.certainty)
    inside = [word for word in guessed if word.start == best.start]
    before, after = ([w for w in words if w.end <= best.start], [w for w in words if w.start >= best.end])
    return [[*before, *inside, *after], guessed]


def _adds_a_name(named: Reading, spelt: Reading, line: Line, odds: float) -> bool:
    def names_in(found: Reading) -> set[str]:
        values = [*(value for meaning in found.meanings for value in meaning.slots.values()), *found.choices]
        return {name for name in line.vocabulary.names if name in values}

    return bool(names_in(named) - names_in(spelt)) and odds * named.chance > spelt.chance


def _is_in_doubt(found: Reading) -> bool:
    return not found.only_talk and (found.chance < _GOOD_ENOUGH or bool(found.missing))


def _points_at_them(found: Reading, named: list[Word], words: list[Word]) -> bool:
    """Whether the word that was taken for a name fills a slot."""
    whom = next(new.values for new, old in zip(named, words, strict=True) if new != old)
    return not found.missing and any(
        value in whom for each in found.meanings for value in each.slots.values()
    )


def _fills_a_gap(sounded: Reading, spelt: Reading) -> bool:
    """A name explains a missing one, or a pronoun that makes bad English, as in "my deserves a point"."""
    same = _intents(sounded)[:1] == _intents(spelt)[:1]
    was_a_pronoun = _is_about_me(spelt) and not _is_about_me(sounded) and sounded.fluency > spelt.fluency
    return bool(spelt.missing) or (same and (was_a_pronoun or len(sounded.meanings) > len(spelt.meanings)))


def _is_about_me(found: Reading) -> bool:
    return any(ME in each.slots.values() for each in found.meanings)


def _intents(found: Reading) -> list[str]:
    return [each.intent for each in found.meanings]
