"""The quiz's commands."""

from roadtrip_voice.games.core.events import Heard
from roadtrip_voice.games.core.step import Step, command
from roadtrip_voice.games.quiz import cards
from roadtrip_voice.games.quiz.turns import Quiz
from roadtrip_voice.ports import PlayerId

_LEVEL_NAMES = {cards.CHILDREN: "children's", cards.ADULTS: "grown-ups'"}


@command("QuizLevel")
def change_level(step: Step, heard: Heard) -> None:
    """It lasts from quiz to quiz. Once in each, it also swaps the question that the player has been asked."""
    player, level, play = _whose_level(step, heard), heard.slots["level"], step.board.play
    if heard.speaker not in (None, player):
        allowed = [step.shotgun, step.seats.driver, *step.grown_ups]
        step.only(heard, allowed, f"That's up to {step.name(player)}, the Shotgun or a grown-up")
    changed = cards.level(step, player) != level
    step.memory(cards.QuizMemory).levels[player] = level
    step.say(
        f"{step.name(player)} {'now' if changed else 'already'} gets the {_LEVEL_NAMES[level]} questions."
    )
    if changed and isinstance(play, Quiz) and player == _asked(step) and player not in play.swapped:
        play.swapped.append(player)
        play.ask(step, player)
    elif isinstance(play, Quiz):
        step.ask_again()


def _asked(step: Step) -> PlayerId | None:
    play = step.board.play
    return play.question.player if isinstance(play, Quiz) and play.question else None


def _whose_level(step: Step, heard: Heard) -> PlayerId:
    if "player" not in heard.slots:
        return step.speaker(heard, presumed=_asked(step))
    return step.player(heard)
