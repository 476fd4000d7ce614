"""The one parser, for typed lines and for hearing's evidence: templates first, then the classifier."""

import functools
from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import TYPE_CHECKING

from hassil import Intents

from roadtrip_voice.errors import RefereeError
from roadtrip_voice.games.core.events import DICTATION
from roadtrip_voice.games.house_rules.claiming import reader as claims
from roadtrip_voice.games.house_rules.claiming.misheard_claims import or_misheard_claim
from roadtrip_voice.language import templates
from roadtrip_voice.language.grammar import Grammar, Meaning, parse
from roadtrip_voice.language.options import CHOOSE, Options
from roadtrip_voice.language.vocabulary import Vocabulary
from roadtrip_voice.ports import Attention, Judgement, Phrasing, Utterance
from roadtrip_voice.settings import Settings
from roadtrip_voice.text.words import plain, tidy
from roadtrip_voice.understanding import choosing, free_answers, lookalikes, weighing
from roadtrip_voice.understanding.interpretation import Interpretation, Offer
from roadtrip_voice.understanding.labels import SEVERAL, labels
from roadtrip_voice.understanding.misheard_me import or_a_name_like_me

if TYPE_CHECKING:
    from roadtrip_voice.understanding.paraphrases import Paraphrases

# How sure it must be to act, by what a mistake would cost; to ask; and to mention the nearest command.
_TO_OBEY = {"none": 0.4, "ordinary": 0.62, "high": 0.75}
_TO_ASK, _TO_MENTION = 0.25, 0.15
_TO_ASK_OF_GIBBERISH = 0.4  # in which no two words go together
_TO_BELIEVE_FREE_WORDS = 0.12
_COURTESIES = {"can", "could", "would", "will", "you", "please", "thanks", "thank"}
_FEW_FIXED_WORDS = 2  # before the free ones. More than that speak for themselves
_TO_CHECK_A_CHOICE = 0.1
_OURS = Grammar()
_SMALL_TALK = {block.intent for block in _OURS.blocks if block.topic == "small-talk"}
_TO_INTERRUPT = 0.93
_BEYOND_DOUBT = 0.88
_SOUNDS_UNFINISHED = 0.5


@dataclass(frozen=True)
class Situation:
    """What could be meant just now."""

    vocabulary: Vocabulary
    commands: Intents
    answers: Intents | None = None
    dictation: bool = False  # any words at all answer the open question
    amid_story: bool = False  # which a mistaken answer would interrupt
    last_named: str | None = None  # who "her" would be
    options: Options | None = None  # that the open question offers
    free_answer: Callable[[str], Meaning | None] | None = None  # its last word on what means nothing else

    @staticmethod
    def of(
        vocabulary: Vocabulary, *answers: str, grammar: Grammar = _OURS, options: Options | None = None
    ) -> "Situation":
        """With the intents that answer the open question, if there is one."""
        words = Vocabulary(
            vocabulary.names,
            vocabulary.moods,
            options=options.names() if options else (),
            nicknames=vocabulary.nicknames,
        )
        asked = grammar.answers(words, answers) if answers else None
        return Situation(vocabulary, grammar.commands(vocabulary), asked, options=options)


class Outcome(Enum):
    OBEY = auto()
    ASK = auto()  # whether it was meant, or for the slot that is missing
    MISS = auto()


@dataclass(frozen=True)
class Understanding:
    outcome: Outcome
    found: Interpretation  # after a miss, the nearest command if any is near
    judgement: Judgement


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
        def judge(utterance: Utterance) -> Judgement:
            return self.understand(utterance, situation, woken).judgement

        @functools.cache
        def phrasing() -> Phrasing | None:
            return self._paraphrases.phrasing(situation.vocabulary) if self._paraphrases else None

        return Attention(
            situation.commands, judge, situation.answers, woken, situation.dictation, phrasing=phrasing
        )

    def understand(self, utterance: Utterance, situation: Situation, woken: bool = False) -> Understanding:
        """With `woken`, a command needs no wake word."""
        addressed = utterance.addressed or woken

        def read(text: str) -> Interpretation:
            return self._read(tidy(text), situation, addressed, spoken=utterance.evidence is not None)

        found = weighing.weigh(utterance.evidence, read) if utterance.evidence else read(utterance.text)
        if utterance.evidence:
            found = or_a_name_like_me(found, situation.vocabulary)
        if situation.free_answer:
            found = free_answers.choose(
                utterance, situation.free_answer, found, _outcome(found) is Outcome.OBEY
            )
        wary = situation.amid_story and found.is_answer and found.chance < _TO_INTERRUPT
        outcome = Outcome.MISS if wary else _outcome(found)
        small_talk = any(meaning.intent in _SMALL_TALK for meaning in found.meanings)
        half_chosen = found.chance >= _TO_CHECK_A_CHOICE and any(
            meaning.intent == CHOOSE for meaning in found.meanings
        )
        if outcome is Outcome.MISS and (
            found.chance < _TO_MENTION or (found.is_answer and not half_chosen) or small_talk
        ):
            found = replace(found, meanings=())
            if situation.options:
                found = replace(found, only_talk=choosing.is_chatter(utterance.text, situation.options))
        return Understanding(outcome, found, _judgement(found, outcome))

    def _read(self, text: str, situation: Situation, addressed: bool, spoken: bool) -> Interpretation:
        offered = [(situation.answers, True), (situation.commands if addressed else None, False)]
        offers = [(intents, is_answer) for intents, is_answer in offered if intents]
        for intents, is_answer in offers:
            meaning = parse(text, intents)
            if meaning and (is_answer or not meaning.free or self._believes(text, meaning, situation)):
                return Interpretation((meaning,), 1.0, text=text, is_answer=is_answer)
        claim = claims.claim_in(text, situation.vocabulary, situation.last_named) if addressed else None
        if claim and not claim.bare:
            return claim.found
        if situation.dictation and plain(text):
            return Interpretation((Meaning(DICTATION, {"text": text}),), 1.0, text=text, is_answer=True)
        paraphrases = self._paraphrases if offers and plain(text) else None
        found = [
            replace(
                paraphrases.interpret(text, _offer(situation, is_answer), spoken and not is_answer),
                is_answer=is_answer,
            )
            for _, is_answer in offers
            if paraphrases
        ]
        if situation.options and (chosen := choosing.choose(text, situation.options)):
            found = [replace(chosen, is_answer=True), *(each for each in found if not each.is_answer)]
        best = replace(max(found, key=lambda each: each.chance, default=Interpretation()), text=text)
        if claim:
            return claim.against(best)
        return or_misheard_claim(best, situation.vocabulary) if spoken and addressed else best

    def _believes(self, text: str, meaning: Meaning, situation: Situation) -> bool:
        """Free words match anything, so "play another one" and "call me later" need a second opinion."""
        ours = _OURS.commands(situation.vocabulary)
        words = [word for word in plain(text).split() if word not in _COURTESIES]
        fixed = len(words) - max(len(plain(str(each)).split()) for each in meaning.slots.values())
        if fixed > _FEW_FIXED_WORDS or not self._paraphrases or parse(text, ours) != meaning:
            return True
        chance = self._paraphrases.chance_of(text, _offer(situation, is_answer=False), meaning.intent)
        title = meaning.slots.get("title", "")
        if meaning.intent in lookalikes.ruled_out(title):
            return False
        return chance > _TO_BELIEVE_FREE_WORDS * (0.1 if title.istitle() else 1)


def _offer(situation: Situation, is_answer: bool) -> Offer:
    intents = situation.answers if is_answer else situation.commands
    assert intents is not None
    offered = {
        name
        for name, label in labels().items()
        if label.is_answer == is_answer and label.intent in intents.intents
    }
    return Offer(
        frozenset(offered if is_answer else {*offered, SEVERAL}), situation.vocabulary, situation.last_named
    )


def _outcome(found: Interpretation) -> Outcome:
    stakes = [templates.built_in().stakes.get(meaning.intent, "ordinary") for meaning in found.meanings]
    if not stakes or (found.missing and found.is_answer):
        return Outcome.MISS
    if [meaning.intent for meaning in found.meanings] == ["Busy"]:
        stakes = ["none"]  # a question is the very thing that the Driver asks to be spared
    if found.chance >= max(_TO_OBEY[each] for each in stakes) and not found.missing:
        return Outcome.OBEY
    gibberish = found.fluency == 0 and found.chance < _TO_ASK_OF_GIBBERISH
    worth_asking = not (found.is_answer or gibberish) and set(stakes) != {"none"}
    return Outcome.ASK if worth_asking and found.chance >= _TO_ASK else Outcome.MISS


def _judgement(found: Interpretation, outcome: Outcome) -> Judgement:
    unfinished = found.unfinished > _SOUNDS_UNFINISHED
    if outcome is not Outcome.OBEY:
        return (
            Judgement.UNFINISHED if unfinished or (found.missing and not found.choices) else Judgement.UNCLEAR
        )
    if found.meanings[-1].free:
        return Judgement.FREE_WORDS
    if unfinished and not found.is_answer:
        return Judgement.OPEN
    return (
        Judgement.PLAIN
        if found.plain
        else Judgement.CLEAR
        if found.chance > _BEYOND_DOUBT
        else Judgement.LIKELY
    )
