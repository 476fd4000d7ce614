"""What a line means when it is none of the templates' sentences."""

import functools
import itertools
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from roadtrip_voice import models
from roadtrip_voice.language.grammar import Meaning
from roadtrip_voice.language.vocabulary import ME, Vocabulary
from roadtrip_voice.settings import Settings
from roadtrip_voice.understanding import guards, lookalikes, mentions, names, slots
from roadtrip_voice.understanding.classifier import Classifier, Verdict
from roadtrip_voice.understanding.encoder import MODEL
from roadtrip_voice.understanding.interpretation import Interpretation, Offer
from roadtrip_voice.understanding.labels import NOTHING, SEVERAL, labels
from roadtrip_voice.understanding.mentions import Kind, Word
from roadtrip_voice.understanding.phrasing import UsualPhrasing
from roadtrip_voice.understanding.respelling import Respeller

MOST_WORDS = 50
_JOINTS = {"and", "then", "also", "plus", "but", "oh"}
_BINDING = {"to", "for", "from", "of", "with", "about", "because"}  # they belong with the words on both sides
_GIVE_IT = re.compile(r"\b(?:give|hand|award|pass) (?:it|them|that|those) to\b")
_MOST_PARTS = 3
_MOST_UNJOINED_WORDS = 14  # to try every place in, when no word joins two commands
_TALK_CHANCE = 0.2  # the most for what looks like mere talk about a command
_GOOD_ENOUGH = 0.9
_CAUTION = 1.8  # the classifier is too sure of itself, so the chance of an action is raised to this power
_BESIDE_A_REMARK = (
    0.42  # is added to a line's chance, when one clause is that very command and the rest is idle
)
_NO_PAIRS = frozenset[str]()
_RESPELT = 0.9  # how far a corrected transcript is believed


def load(settings: Settings) -> "Paraphrases":
    return _load(models.path(settings, MODEL))


@functools.cache
def _load(encoder: Path) -> "Paraphrases":
    return Paraphrases(Classifier(encoder))


class Paraphrases:
    def __init__(self, classifier: Classifier) -> None:
        self._classifier, self._respeller = classifier, Respeller(classifier.usual)
        self.interpret = functools.lru_cache(maxsize=64)(self._interpret)

    def _interpret(self, line: str, offer: Offer, spoken: bool) -> Interpretation:
        """The line must be tidy."""
        classifier = self._classifier
        words = mentions.words_in(line)
        if not 0 < len(words) <= MOST_WORDS:
            return Interpretation(idle=1.0)
        eager, words = (
            mentions.marked(words, offer.vocabulary, each) for each in (_NO_PAIRS, classifier.usual)
        )
        best = self._whole(line, words, offer)
        if eager != words and _only_renames(named := self._whole(line, eager, offer), best, offer):
            best, words = named, eager
        if (completed := mentions.with_nobody(words)) != words:
            short = self._whole(line, completed, offer)
            if short.missing and short.chance > best.chance:
                return replace(short, unfinished=1.0)
        if (
            best.chance > _GOOD_ENOUGH
            and not (best.missing or (spoken and _is_about_me(best)))
            and all(word.text in classifier.known for word in words)
        ):
            return best
        guessed = names.by_sound(words, offer.vocabulary.called, classifier.known, classifier.usual, spoken)
        for attempt in self._attempts(words, guessed):
            sounded = self._whole(line, attempt, offer)
            if _names_in(sounded, offer) - _names_in(best, offer) and _better(sounded, best):
                best, words = sounded, attempt
        if spoken and (best.chance < _GOOD_ENOUGH or best.missing) and not best.only_talk:
            respelt = self._whole(line, self._respeller.respell(words), offer)
            if _RESPELT * respelt.chance > best.chance:
                return replace(respelt, chance=_RESPELT * respelt.chance)
        return best

    def phrasing(self, vocabulary: Vocabulary) -> UsualPhrasing:
        return UsualPhrasing(self._classifier.usual, vocabulary)

    def chance_of(self, line: str, offer: Offer, intent: str) -> float:
        words = mentions.marked(mentions.words_in(line), offer.vocabulary, self._classifier.usual)
        chances = self._classifier.classify(words[:MOST_WORDS], offer.labels).chances
        own = [
            chances[name] for name, label in labels().items() if label.intent == intent and name in chances
        ]
        return sum(own) if own else 1.0  # it has nothing against an intent that it was not trained on

    def _attempts(self, words: list[Word], guessed: list[Word]) -> list[list[Word]]:
        """All the names that were guessed at, and the best guess by itself."""
        guesses = [word for word in guessed if word.certainty < 1]
        if len(guesses) < 2:
            return [guessed] * len(guesses)
        best = max(guesses, key=lambda word: word.certainty)
        inside = [word for word in guessed if word.start == best.start]
        before, after = ([w for w in words if w.end <= best.start], [w for w in words if w.start >= best.end])
        return [[*before, *inside, *after], guessed]

    def _whole(self, line: str, words: Sequence[Word], offer: Offer) -> Interpretation:
        words = mentions.grouped(mentions.mended(words))
        pairs = list(itertools.pairwise(["", *(word.text for word in words), ""]))
        fluency = sum(" ".join(pair) in self._classifier.usual for pair in pairs) / len(pairs)
        found = self._part(line, words, offer, _MOST_PARTS)
        if (
            found.chance < _GOOD_ENOUGH
            and not found.only_talk
            and self._one_clause_says_it(line, words, offer, found)
        ):
            found = replace(found, chance=max(found.chance, min(found.chance + _BESIDE_A_REMARK, 0.85)))
        return replace(found, fluency=fluency)

    def _one_clause_says_it(
        self, line: str, words: Sequence[Word], offer: Offer, found: Interpretation
    ) -> bool:
        """As in "I never saw that coming, point to Rosa", where the remark unsettles the classifier."""
        edges = [0, *_marked_breaks(line, words), len(words)]
        if not 2 < len(edges) <= 5 or not found.meanings:
            return False
        clauses = [words[start:end] for start, end in itertools.pairwise(edges)]
        readings = [self._part(line, clause, offer, 1) for clause in clauses]
        says_it = [each.meanings == found.meanings and each.chance > _GOOD_ENOUGH for each in readings]
        return any(says_it) and all(
            says or (reading.chance < 0.5 and not guards.qualifies(clause))
            for says, reading, clause in zip(says_it, readings, clauses, strict=True)
        )

    def _part(self, line: str, words: Sequence[Word], offer: Offer, most_parts: int) -> Interpretation:
        verdict = self._classifier.classify(words, offer.labels)
        single = self._single(line, words, verdict, offer)
        several = verdict.chances.get(SEVERAL, 0.0)
        if most_parts == 1 or several < 0.01:
            return single
        both = self._split(line, words, offer, most_parts)
        if both.meanings == single.meanings or (len(both.meanings) == 1 and several > 0.5):
            return replace(both, chance=max(both.chance, single.chance), unfinished=verdict.unfinished)
        if len(both.meanings) > 1 and 4 * several * both.chance**4 > single.chance * (1 - both.chance):
            chance = both.chance * (1 - verdict.chances[NOTHING]) * min(1, 0.7 + several)
            return replace(both, chance=chance, unfinished=verdict.unfinished)
        return single

    def _single(self, line: str, words: Sequence[Word], verdict: Verdict, offer: Offer) -> Interpretation:
        ruled_out = {NOTHING, SEVERAL, *lookalikes.ruled_out(line)}
        name = next((label for label in verdict.chances if label not in ruled_out), None)
        if name is None:
            return Interpretation(idle=1.0)
        filled = slots.fill(labels()[name], line, words, verdict.slots, offer.last_named)
        lost = sum(verdict.chances.get(label, 0.0) for label in ruled_out - {NOTHING, SEVERAL})
        likelihood = verdict.chances[name] / max(1 - lost, 0.05)
        chance = min(likelihood, 1.0) ** (_CAUTION if labels()[name].acts else 1) * filled.certainty
        only_talk = labels()[name].acts and guards.only_talk(line, words)
        return Interpretation(
            tuple(filled.meanings),
            min(chance, _TALK_CHANCE if only_talk else lookalikes.most_chance(line, name)),
            filled.missing,
            filled.choices,
            unfinished=verdict.unfinished,
            idle=verdict.chances[NOTHING],
            only_talk=only_talk,
        )

    def _split(self, line: str, words: Sequence[Word], offer: Offer, most_parts: int) -> Interpretation:
        """Two commands, parted wherever both make most sense."""
        places = range(1, len(words))
        cuts = [at for at in places if words[at].text in _JOINTS and words[at - 1].text not in _JOINTS]
        cuts += [at for at in _marked_breaks(line, words) if at not in cuts]
        best = Interpretation()
        unjoined = [
            at for at in places[:_MOST_UNJOINED_WORDS] if not _BINDING & {words[at - 1].text, words[at].text}
        ]
        for at in cuts or unjoined:
            first = self._part(line, words[:at], offer, 1)
            if first.missing or first.chance <= best.chance:
                continue
            named = next((each.slots["player"] for each in first.meanings if "player" in each.slots), None)
            rest = words[at + (words[at].text == "and") :] or words[at:]
            second = self._part(
                line, rest, replace(offer, last_named=named or offer.last_named), most_parts - 1
            )
            second = _handed_on(first, second, rest)
            chance = min(first.chance, second.chance)
            if not second.missing and chance > best.chance:
                said_again = _intents(first) == _intents(second) and mentions.starts_again(words, at)
                meanings = [
                    *(() if said_again or _is_a_lead_in(first, words, at) else first.meanings),
                    *(each for each in second.meanings if said_again or each not in first.meanings),
                ]
                best = Interpretation(tuple(meanings), chance)
        return best


def _marked_breaks(line: str, words: Sequence[Word]) -> list[int]:
    """The words that follow a comma, a full stop or the like."""
    return [at for at in range(1, len(words)) if line[words[at - 1].end : words[at].start].strip()]


def _is_a_lead_in(first: Interpretation, words: Sequence[Word], at: int) -> bool:
    """ "Go on then" before a command is not a second one."""
    return words[at].text != "and" and _intents(first) == ["CarryOn"]


def _handed_on(first: Interpretation, second: Interpretation, words: Sequence[Word]) -> Interpretation:
    """After points are taken, "give it to Rosa" means those points, and not the story."""
    taken = next((each for each in first.meanings if each.intent == "Deduct"), None)
    named = [word for word in words if word.kind is Kind.NAME]
    if not (taken and len(named) == 1 and _GIVE_IT.search(" ".join(word.text for word in words))):
        return second
    award = Meaning("Award", {**taken.slots, "player": named[0].values[0]})
    return Interpretation((award,), named[0].certainty)


def _names_in(found: Interpretation, offer: Offer) -> set[str]:
    named = [*(value for meaning in found.meanings for value in meaning.slots.values()), *found.choices]
    return {name for name in offer.vocabulary.names if name in named}


def _only_renames(named: Interpretation, plain: Interpretation, offer: Offer) -> bool:
    """In "to Ines, no, to Mark" the last word is a player, though "to mark" is ordinary English too."""
    same = _intents(named) == _intents(plain) and named.chance > plain.chance / 3
    return same and bool(_names_in(named, offer) - _names_in(plain, offer))


def _is_about_me(found: Interpretation) -> bool:
    return any(ME in each.slots.values() for each in found.meanings)


def _intents(found: Interpretation) -> list[str]:
    return [each.intent for each in found.meanings]


def _better(sounded: Interpretation, spelt: Interpretation) -> bool:
    """A name explains a line better than a gap does, but must not turn one clear command into another.

    It also explains a pronoun that makes bad English, as in "my deserves a point".
    """
    same = _intents(sounded)[:1] == _intents(spelt)[:1]
    was_a_pronoun = _is_about_me(spelt) and not _is_about_me(sounded) and sounded.fluency > spelt.fluency
    if spelt.missing or (same and (was_a_pronoun or len(sounded.meanings) > len(spelt.meanings))):
        return sounded.chance > spelt.chance / 3
    return sounded.chance > spelt.chance
