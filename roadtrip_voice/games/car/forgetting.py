"""Forgetting a player, which erases their voice and recordings and cannot be undone."""

from roadtrip_voice.games.core.events import Erase, Heard
from roadtrip_voice.games.core.step import Step, command
from roadtrip_voice.ports import PlayerId


@command("Forget")
def forget_by_voice(step: Step, heard: Heard) -> None:
    player, driver = step.known_player(heard), step.seats.driver
    deciders = [driver, player] if heard.speaker == driver else [player, driver]
    if step.agreed(heard, "forget", deciders, f"do I forget {step.name(player)} for good?"):
        forget(step, player)


def forget(step: Step, player: PlayerId) -> None:
    """The history goes too, since any move in it could bring the player back."""
    board, cabin = step.board, step.cabin
    step.say(f"I've forgotten {step.people.pop(player).name}.")
    step.seats.leave(player)
    for play in board.plays.values():
        play.forget(player)
    if board.result:
        board.result.points.pop(player, None)
        board.result.winners = [winner for winner in board.result.winners if winner != player]
    cabin.questions = [question for question in cabin.questions if question.starter != player]
    cabin.unclear.pop(player, None)
    cabin.busy = None if cabin.busy == player else cabin.busy
    step.history = ()
    step.effects.append(Erase(player))
