"""What is said to an open question in place of an answer: a question back, a plea for time, or a way out."""

from dataclasses import replace

from roadtrip_voice.games.car import seating
from roadtrip_voice.games.core.events import Heard, Taken, Wait
from roadtrip_voice.games.core.question import Question
from roadtrip_voice.games.core.step import Step
from roadtrip_voice.games.host import record

DRIVERS_HOLD_S = 60.0  # enough for a merge or a roundabout


def hear(step: Step, question: Question, heard: Heard) -> None:
    """The question stays open. Only the meaning of a word is for a bystander to ask without the wake word."""
    asked = question.player is None or heard.speaker in (None, question.player)
    if not (asked or heard.addressed or heard.intent == "Define"):
        return
    if heard.intent == "HoldOn":
        if asked:
            _hold_on(step, question, heard)
        return
    step.effects.append(Taken())
    if heard.addressed:
        seating.wake_speaker(step, heard.speaker)
    if heard.intent == "DontKnow":
        step.attempt(lambda: _advise(step, question))
        return
    step.begin_move(heard.speaker, heard.intent)
    record.obey(step, replace(heard, is_answer=False))
    if heard.intent != "Repeat" and not question.is_story:
        step.ask_again()


def _hold_on(step: Step, question: Question, heard: Heard) -> None:
    driver = step.seats.driver
    if driver is not None and (heard.speaker or question.player) == driver:
        step.moment.asked_again = True  # so whatever they mutter at the traffic draws no reprompt
        step.effects.append(Wait(max(DRIVERS_HOLD_S, question.patience_s(step))))
    else:
        step.wait_for(question)


def _advise(step: Step, question: Question) -> None:
    play = step.board.play
    in_the_game = play and play.question and play.question.asks_for == question.asks_for
    if play and in_the_game and (idea := play.opener(step)):
        step.say(idea)
    else:
        question.advise(step)
    step.wait_for(step.question or question)
