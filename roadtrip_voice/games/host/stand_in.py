"""The Referee as a player: it fills the empty places of a game that has too few people awake."""

from roadtrip_voice.games.core.events import Heard, Overheard
from roadtrip_voice.games.core.question import Question
from roadtrip_voice.games.core.state import REFEREE, Board
from roadtrip_voice.games.core.step import Refusal, Step, command
from roadtrip_voice.games.host import lobby


def answer(step: Step, question: Question) -> None:
    """As a person would. The answer is no move of its own, so undo takes it back with what led to it."""
    move = step.move, step.maker, step.intent
    question.answered(step, question.referees_answer(step))
    step.move, step.maker, step.intent = move


def announce_change(step: Step, old: Board) -> None:
    """When it sits down, changes its part or gets up in the middle of a game. A new game says so itself."""
    play = step.board.play
    if play is None or play.number not in (each.number for each in old.plays.values()):
        return
    played = old.game == play.game and play.referee_plays(old.seats)
    if play.referee_plays(step.seats):
        part = play.referees_part(step.seats)
        if not (played and part == play.referees_part(old.seats)) and play.gm != REFEREE:
            step.say(f"From now on, {part}." if played else f"We're short of players, so {part}.")
    elif played and step.seats.awake and play.scored:
        step.say("That's enough players, so I'll just referee.")


def overhear(step: Step, talk: Overheard) -> None:
    if step.board.play and step.state().follows_story:
        step.board.play.overhear(step, talk)


def lull(step: Step) -> None:
    if step.board.play and step.state().follows_story:
        step.board.play.lull(step)


@command("RefereeLeads")
def referee_leads(step: Step, heard: Heard) -> None:
    play = step.board.play
    if play is None or play.gm is None:
        raise Refusal("There's no story for me to take")
    if play.scored or heard.speaker not in step.grown_ups:
        lobby.check_may_pass(step, heard, play)
    play.pass_to_referee(step)


@command("AwardReferee")
def award_referee(step: Step, heard: Heard) -> None:
    step.say_one_of(("Thank you, but points are for people.", "How kind! But I only play for fun."))
