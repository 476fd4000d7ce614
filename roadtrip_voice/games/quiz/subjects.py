"""Agreeing on what a quiz is about, when the topic asked for is unknown or used up."""

from dataclasses import dataclass, replace
from typing import ClassVar

from roadtrip_voice.games.core.events import Heard
from roadtrip_voice.games.core.question import Question
from roadtrip_voice.games.core.reading import resolver
from roadtrip_voice.games.core.step import Step
from roadtrip_voice.games.quiz import dealing, topics
from roadtrip_voice.language.grammar import Meaning
from roadtrip_voice.language.options import CHOICE, CHOOSE, Options
from roadtrip_voice.text.numbers import value_of
from roadtrip_voice.text.words import listed, sentence
from roadtrip_voice.understanding.reading import Reading

_SUGGESTED = 3  # topics, with "anything" after them
_MOST_WORDS_SAID_BACK = 5


@resolver
def number_of_questions(step: Step, reading: Reading) -> Reading:
    """ "Twenty questions" is a length, where "space questions" is a topic."""
    for meaning in reading.meanings[:1]:
        count = value_of(str(meaning.slots.get("topic", "")))
        if count and meaning.intent in ("Start", "QuizTopic") and "question" in reading.line.text.lower():
            length = Meaning("Start", {"game": "quiz", "questions": int(count)})
            return replace(reading, meanings=(length, *reading.meanings[1:]))
    return reading


def is_known(step: Step, heard: Heard) -> bool:
    """If it is not, says so and offers others, the nearest first."""
    words, deck = heard.slots["topic"], dealing.deck(step)
    step.cabin.questions = [each for each in step.cabin.questions if not isinstance(each, WhichTopic)]
    if topics.named(words, deck):
        return True
    nearest, every = topics.nearest(words, deck), [*topics.own(deck), *topics.OURS]
    others = sorted(every, key=lambda topic: not _has_more(step, topic))
    step.ask(
        WhichTopic(
            command=replace(heard, seconds=0.0),
            offered=list(dict.fromkeys([*nearest, *others])),
            games_started=step.board.games_started,
            has_nearest=len(nearest) == 1,
        )
    )
    return False


def await_choice(step: Step, heard: Heard) -> None:
    """After the topics have been listed, naming one is enough."""
    command = replace(heard, intent="QuizTopic", slots={}, seconds=0.0)
    offered = [*topics.OURS, *topics.own(dealing.deck(step))]
    question = WhichTopic(command=command, offered=offered, games_started=step.board.games_started)
    step.leave_open(question)
    step.wait_for(question)


def chosen(step: Step, heard: Heard) -> str | None:
    """None for a mix. A topic that is used up comes round again, since they asked for it."""
    deck = dealing.deck(step)
    topic = topics.named(heard.slots.get("topic", topics.ANYTHING), deck)
    if topic in (None, topics.ANYTHING):
        return None
    cards = [card for card in deck if topic in card.topics]
    asked = set(step.memory(dealing.QuizMemory).asked)
    if not _has_more(step, topic) and any(card.fingerprint in asked for card in cards):
        step.say(f"You've had all my questions on {topic}, so these are repeats.")
        dealing.put_back(step, cards)
    return topic


def _has_more(step: Step, topic: str) -> bool:
    return any(dealing.fresh_on_topic(step, player, topic) for player in step.able_players())


@dataclass(kw_only=True)
class WhichTopic(Question, tag="quiz-topic"):
    """It reads out a few, and takes any."""

    command: Heard
    offered: list[str]
    games_started: int  # when it was asked
    has_nearest: bool = False  # the first is so near that it is offered alone

    asks_for: ClassVar = "topic"
    answers: ClassVar = (CHOOSE, "Yes", "No", "Cancel")
    choices: ClassVar = "which topic"

    @property
    def options(self) -> Options:
        return Options("", (*self.offered[:_SUGGESTED], topics.ANYTHING, *self.offered[_SUGGESTED:]))

    def prompt(self, step: Step) -> None:
        if words := self.command.slots.get("topic", "").strip(" .!?"):
            is_short = len(words.split()) <= _MOST_WORDS_SAID_BACK
            step.say(sentence(f"{words if is_short else 'that'} isn't one of my topics"))
        self.remind(step)

    def remind(self, step: Step) -> None:
        if self.has_nearest:
            step.say(f"Will {self.offered[0]} do?")
        else:
            step.say(sentence(f"{listed(self.options.texts[: _SUGGESTED + 1], 'or')}?"))

    def answered(self, step: Step, heard: Heard) -> None:
        if heard.intent == CHOOSE or (heard.intent == "Yes" and self.has_nearest):
            topic = self.options.texts[heard.slots.get(CHOICE, 1) - 1]
            step.obey(replace(self.command, slots=self.command.slots | {"topic": topic}))
        elif heard.intent == "Yes" or self.has_nearest:
            rest = replace(self, offered=[*self.offered[1:], self.offered[0]], has_nearest=False)
            again = rest if self.has_nearest else self
            again.remind(step)
            step.leave_open(again)
            step.wait_for(again)
        else:
            self.silence(step)

    def silence(self, step: Step) -> None:
        if "topic" in self.command.slots:
            super().silence(step)

    def moot(self, step: Step) -> bool:
        return step.board.games_started != self.games_started

    def repeats(self, other: Question) -> bool:
        return isinstance(other, WhichTopic)
