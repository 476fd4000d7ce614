"""Taking things back: "undo that" for a move, and "cancel" for a question."""

from roadtrip_voice.games.core.events import Heard
from roadtrip_voice.games.core.question import Question
from roadtrip_voice.games.core.state import Board, Move, Player
from roadtrip_voice.games.core.step import Refusal, Step, command
from roadtrip_voice.games.host import lobby
from roadtrip_voice.ports import PlayerId
from roadtrip_voice.text.words import listed


@command("Undo")
def undo(step: Step, heard: Heard) -> None:
    last = step.history[-1] if step.history else None
    pending = step.cabin.questions[-1] if step.cabin.questions else None
    if pending and (last is None or pending.move > last.number):
        _check_may_undo(step, heard, pending.starter)
        _drop(step, pending)
        return
    if last is None:
        raise Refusal("There's nothing to undo")
    check_may_undo_move(step, heard, last)
    undone, people = step.board, dict(step.people)
    step.take_back_last_move()
    step.say("Undone.")
    _say_what_changed(step, undone)
    for player in last.profiles:
        _say_who_they_are(step, people[player], step.people[player])


def _check_may_undo(step: Step, heard: Heard, maker: PlayerId | None) -> None:
    if maker is None or heard.speaker != maker:
        allowed = [step.shotgun, step.seats.driver, maker, *step.grown_ups]
        step.only(heard, allowed, "Only its maker, the Shotgun, the Driver or a grown-up can undo that")


def check_may_undo_move(step: Step, heard: Heard, move: Move) -> None:
    if _put_a_grown_up_out(step, move, heard.speaker):
        return
    if any(was.grown_up != step.people[player].grown_up for player, was in move.profiles.items()):
        step.only(heard, step.grown_ups, "Only a grown-up can undo that")
    _check_may_undo(step, heard, move.maker)


def _put_a_grown_up_out(step: Step, move: Move, speaker: PlayerId | None) -> bool:
    """They can still undo it, or a child could be rid of them just by saying that they got out."""
    if speaker is None or speaker in step.seats.aboard:
        return False
    return speaker in move.before.seats.aboard and step.people[speaker].grown_up


def _say_who_they_are(step: Step, was: Player, now: Player) -> None:
    if was.name != now.name:
        step.say(f"{was.name} is {now.name} again.")
    elif was.nicknames and not now.nicknames:
        step.say(f"{now.name} no longer answers to {listed(was.nicknames, 'or')}.")
    elif was.nicknames != now.nicknames:
        step.say(f"{now.name} answers to {listed(now.names)}.")
    if was.grown_up != now.grown_up:
        step.say(f"{now.name} {'is' if now.grown_up else 'is not'} a grown-up.")


def _say_what_changed(step: Step, undone: Board) -> None:
    play, was = step.board.play, undone.play
    if undone.seats != step.seats:
        step.aside(lobby.front_seats(step))
    if undone.rulebook != step.board.rulebook:
        step.aside("The rulebook is as it was.")
    if play and was and play.number == was.number:
        step.say(*(tally for _, tally in scores_changed(step, undone)))
        if play.gm != was.gm:
            step.say(play.whose_turn(step))
    elif play or was:
        step.say(f"Back to {play.title}." if play else "No game is in play.")


def scores_changed(step: Step, undone: Board) -> list[tuple[str, str]]:
    """The name and the tally of each player whose score an undo has changed."""
    play, was = step.board.play, undone.play
    if not (play and was and play.number == was.number):
        return []
    changed = [
        player for player in step.seats.aboard if play.points.get(player, 0) != was.points.get(player, 0)
    ]
    return [(step.name(player), lobby.tally(step, player)) for player in changed]


@command("Cancel")
def cancel(step: Step, heard: Heard) -> None:
    question = step.question
    if question is None:
        raise Refusal("There's no question to cancel")
    if not may_cancel(step, heard, question) and is_asked(heard, question):
        step.close_question()  # they get out of it as they would by saying nothing
        step.move, step.maker, step.intent = question.move, question.starter, question.asks_for
        question.silence(step)
        return
    if not may_cancel(step, heard, question):
        allowed = [question.starter, step.shotgun, *step.grown_ups]
        refusal = f"Only {step.name(question.starter)}, the Shotgun or a grown-up can cancel that"
        step.only(heard, allowed, refusal)
    _drop(step, question)


def may_cancel(step: Step, heard: Heard, question: Question) -> bool:
    """Without the wake word: its starter or the Shotgun, for a parent's "never mind" is seldom meant for us.

    An unclear voice is taken for the person asked, outside a round.
    """
    speaker = heard.speaker
    if speaker is None and not question.in_game:
        speaker = question.player or question.starter
    return question.starter is None or speaker in (question.starter, step.shotgun)


def is_asked(heard: Heard, question: Question) -> bool:
    return heard.speaker is not None and heard.speaker == question.player and not question.is_story


def _drop(step: Step, question: Question) -> None:
    step.say("Cancelled.")
    pieces = [move for move in step.history if move.origin == question.move]
    if len(pieces) == 1 and pieces[0] is step.history[-1]:
        step.take_back_last_move()
        step.ask_again()
    else:
        step.close_question()
        question.cancelled(step)
