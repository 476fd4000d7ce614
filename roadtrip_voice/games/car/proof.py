"""How much proof of who spoke a command or an answer needs: the more that is at stake, the more."""

from dataclasses import replace
from enum import Enum, auto

from roadtrip_voice.games.car.consent import KnownYes
from roadtrip_voice.games.core.events import Heard
from roadtrip_voice.games.core.question import Confirm, Question
from roadtrip_voice.games.core.step import Refusal, Step
from roadtrip_voice.language.vocabulary import ME
from roadtrip_voice.ports import PlayerId

_ASSENTS = {"Yes": "yes", "StartAgain": "start again", "Counter": "counter", "Yield": "I yield"}
LONG_YES = "yes, I am quite sure about that"  # one word says too little about a voice
_SMALL_MATTERS = ("seat", "presence", "nickname", "first voice")


class Stake(Enum):
    NONE = auto()  # any voice will do
    SOME = auto()  # any voice but a stranger's
    COSTLY = auto()  # a voice like that of someone who may decide, or else the wake word
    FINAL = auto()  # a recognised voice, and nothing less


def probable_speaker(step: Step, heard: Heard) -> PlayerId | None:
    """Whom to take an unclear voice for, if nobody would be the worse for a mistake."""
    player = heard.likeliest
    if player is None or not heard.probable or player not in step.seats.awake:
        return None
    trial = Step(step.state(), step.context)
    trial.begin_move(player, heard.intent)
    for each in (heard, *heard.then):
        stakes = step.context.stakes.get(each.intent)
        if stakes == "high" or (ME in each.slots.values() and stakes != "none"):
            return None
        try:
            step.context.commands[each.intent](trial, replace(each, speaker=player, then=[]))
        except Refusal:
            return None  # more likely the wrong voice than the wrong move
    someone_loses = any(_winnings(trial, other) < _winnings(step, other) for other in step.seats.aboard)
    speaker_gains = _winnings(trial, player) > _winnings(step, player)
    same_car = (trial.people, trial.seats) == (step.people, step.seats)
    return player if same_car and not (someone_loses or speaker_gains) else None


def _winnings(step: Step, player: PlayerId) -> int:
    return step.board.play.winnings(player) if step.board.play else 0


def suffices(step: Step, question: Question, answer: Heard) -> bool:
    """Whether an answer may count as that of the person asked. The radio says "yes" too."""
    stake = _stake(step, question, answer)
    if answer.speaker is not None or stake is Stake.NONE:
        return True
    if stake is Stake.FINAL:
        return False
    also = question.also if isinstance(question, Confirm) else []
    deciders = step.seats.aboard if question.player is None else [question.player, *also]
    expected = deciders if question.player is not None or question.starter is None else [question.starter]
    voiced = [player for player in deciders if player in step.people and step.people[player].voice]
    stranger = answer.stranger and bool(voiced) and voiced == deciders
    if stake is Stake.SOME:
        return answer.addressed or not stranger
    if not answer.addressed:
        return answer.probable and answer.likeliest in expected
    someone_else = answer.probable and answer.likeliest not in deciders and voiced == deciders
    return not (stranger or someone_else)


def _stake(step: Step, question: Question, answer: Heard) -> Stake:
    if answer.intent == "Yes" and isinstance(question, KnownYes):
        return Stake.FINAL
    if answer.intent not in _ASSENTS or question.needs_voice:
        return Stake.NONE
    if isinstance(question, Confirm):
        return Stake.SOME if question.matter in _SMALL_MATTERS else Stake.COSTLY
    if question.player is None:
        return Stake.NONE
    held: Heard | None = getattr(question, "command", None)
    return Stake.COSTLY if held and step.context.stakes.get(held.intent) == "high" else Stake.SOME


def ask_for_more(step: Step, question: Question, answer: Heard) -> None:
    """Once, so that a radio can neither make it nag nor hold the question open."""
    if step.moment.asked_for_proof and not answer.addressed:
        return
    step.moment.asked_for_proof = True
    whoever = "If" if question.player is None else f"{step.name(question.player)}, if"
    if isinstance(question, KnownYes):
        step.say(f"{whoever} that was you, I need to hear more. Say: {LONG_YES}.")
    elif answer.addressed:
        step.say("I can't take that from that voice.")
    else:
        step.say(f"{whoever} that was you, {step.tip(_ASSENTS[answer.intent])}.")
    step.wait_for(question)
