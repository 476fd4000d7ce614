"""Taking things back: "undo that" for a move, and "cancel" for a question."""

from dataclasses import replace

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
    _check_may_undo_move(step, heard, last)
    undone, people, step.moment.last_command = step.board, dict(step.people), None
    step.take_back_last_move()
    step.say("Undone.")
    _say_what_changed(step, undone)
    for player in last.profiles:
        _say_who_they_are(step, people[player], step.people[player])


@command("Mend")
def mend(step: Step, heard: Heard) -> None:
    """ "No, I meant Oliver" takes the last command back, and gives it again with that one thing changed."""
    last = step.moment.last_command
    since = [move for move in step.history if move.number > step.moment.move_before_it]
    if last is None or len(since) > 1 or (since and since[0].intent != last.intent):
        raise Refusal("I'm not sure what to change, so say the whole thing again")
    mended = as_mended(last, heard)
    if mended is None:
        raise Refusal("Ask me to undo that, and then say the whole thing again")
    if since:
        _check_may_undo_move(step, heard, since[0])
        undone = step.board
        step.take_back_last_move()
        _say_what_changed(step, undone)
    step.cabin.questions = [each for each in step.cabin.questions if not each.is_about(last)]
    step.moment.last_command = mended
    step.intent, step.mending = last.intent, True
    step.context.commands[last.intent](step, mended)


def as_mended(last: Heard, heard: Heard) -> Heard | None:
    """None when the change does not fit that command."""
    changeable = {*last.slots, *(["points"] if last.intent in ("Award", "Deduct") else [])}
    if last.then or not heard.slots.keys() <= changeable:
        return None
    return replace(heard, intent=last.intent, slots=last.slots | heard.slots)


def _check_may_undo(step: Step, heard: Heard, maker: PlayerId | None) -> None:
    if maker is None or heard.speaker != maker:
        allowed = [step.shotgun, step.seats.driver, maker, *step.grown_ups]
        step.only(heard, allowed, "Only its maker, the Shotgun, the Driver or a grown-up can undo that")


def _check_may_undo_move(step: Step, heard: Heard, move: Move) -> None:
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
        for player in step.seats.aboard:
            if play.points.get(player, 0) != was.points.get(player, 0):
                step.say(lobby.tally(step, player))
        if play.gm != was.gm:
            step.say(play.whose_turn(step))
    elif play or was:
        step.say(f"Back to {play.title}." if play else "No game is in play.")


@command("Cancel")
def cancel(step: Step, heard: Heard) -> None:
    question = step.question
    if question is None:
        raise Refusal("There's no question to cancel")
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


def _drop(step: Step, question: Question) -> None:
    step.say("Cancelled.")
    pieces = [move for move in step.history if move.origin == question.move]
    if len(pieces) == 1 and pieces[0] is step.history[-1]:
        step.take_back_last_move()
        step.ask_again()
    else:
        step.close_question()
        question.cancelled(step)
