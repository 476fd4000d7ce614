"""Starting, shelving, resuming and ending games, and what all games share: the story and the score."""

import random
from dataclasses import dataclass, replace
from typing import ClassVar

from roadtrip_voice.games.car import practice
from roadtrip_voice.games.core.events import GameFinished, Heard
from roadtrip_voice.games.core.play import Play
from roadtrip_voice.games.core.question import Question
from roadtrip_voice.games.core.reading import prior
from roadtrip_voice.games.core.state import REFEREE, Result
from roadtrip_voice.games.core.step import Refusal, Step, command
from roadtrip_voice.games.host import records
from roadtrip_voice.ports import Cue, PlayerId
from roadtrip_voice.text.words import listed, number, sentence
from roadtrip_voice.understanding.reading import Reading

RESULTS_REMEMBERED = 8
_LEAVING_ODDS = 0.5
_IF_ENDED = "Yes ends it now, with the scores as they stand."
_IF_BEGUN_AGAIN = "Yes wipes that game's scores."
_CHEERS = (
    "That's worth at least a coke.",
    "Take a bow, seat belt permitting.",
    "A round of applause, please.",
    "One for the history books.",
    "Bragging rights until the next stop.",
    "Well played, everyone.",
    "First pick of the snacks, I'd say.",
)
_CHEERS_ALONE = ("Nicely done.", "Good game.", "I enjoyed that.", "Well played.", "One for the logbook.")


@command("Start")
def start(step: Step, heard: Heard) -> None:
    game = step.context.games[heard.slots["game"]]
    if game.led_by_starter or not step.seats.aboard:
        step.speaker(heard)
    _join_in(step, heard)
    if not game.ready(step, heard):
        return
    if game.game in step.board.plays:
        if "choice" not in heard.yeses:
            asked = heard.speaker if heard.speaker and step.able(heard.speaker) else step.shotgun
            step.ask(CarryOnOrStartAgain(player=asked, command=replace(heard, seconds=0.0)))
            return
        by_shotgun = heard.yeses["choice"] == step.shotgun
        if not (
            by_shotgun
            or step.agreed(heard, "again", [step.shotgun], f"start {game.title} again?", _IF_BEGUN_AGAIN)
        ):
            return
    begin(step, heard, game)


@prior
def in_mid_game(step: Step, reading: Reading) -> float:
    """People who are playing one game mention the others more often than they leave for them."""
    return _LEAVING_ODDS if step.board.play and any(m.intent == "Start" for m in reading.meanings) else 1.0


def back_from_busy(step: Step, player: PlayerId | None) -> bool:
    """A busy Driver who asks to play is busy no longer."""
    if player is None or not player == step.cabin.busy == step.seats.driver:
        return False
    step.cabin.busy = None
    step.aside(f"Welcome back, {step.name(player)}.")
    return True


def _join_in(step: Step, heard: Heard) -> None:
    """With nobody else awake, an unclear voice can only be the Driver's."""
    alone = step.seats.awake == [step.seats.driver]
    back_from_busy(step, step.seats.driver if alone else heard.speaker)


def begin(step: Step, heard: Heard, game: type[Play]) -> None:
    """With too few people awake, the Referee fills the empty places, and the game says so."""
    if not step.seats.awake:
        raise Refusal("Nobody is awake to play")
    board = step.board
    board.games_started += 1
    if step.context.seed is not None:
        board.seed = random.Random(f"{step.context.seed} {board.games_started}").getrandbits(52)
    board.plays[game.game] = game(number=board.games_started)
    _bring_out(step, game.game).begin(step, heard)


def _bring_out(step: Step, game: str) -> Play:
    step.board.game, step.board.result, step.board.score_change = game, None, None
    step.board.arrived = False
    step.cabin.questions = [
        each for each in step.cabin.questions if not isinstance(each, CarryOnOrStartAgain)
    ]
    return step.board.plays[game]


@dataclass(kw_only=True)
class CarryOnOrStartAgain(Question, tag="carry-on-or-restart"):
    command: Heard

    answers: ClassVar = ("CarryOn", "StartAgain", "Cancel")
    choices: ClassVar = "carry on, or start again"
    explained: ClassVar = "Carrying on keeps its scores. Starting again wipes them."

    def prompt(self, step: Step) -> None:
        step.say(sentence(f"{step.context.games[self.command.slots['game']].title} isn't finished."))
        step.say("Carry on, or start again?")

    def takes(self, step: Step, heard: Heard) -> bool:
        return super().takes(step, heard) or heard.speaker == step.shotgun

    def repeats(self, other: Question) -> bool:
        """Whoever asked for it, or one answer would only uncover the same question."""
        return isinstance(other, CarryOnOrStartAgain)

    def answered(self, step: Step, heard: Heard) -> None:
        if heard.intent == "CarryOn":
            step.obey(replace(self.command, intent="Resume"))
        else:
            step.obey(replace(self.command, yeses={"choice": heard.speaker}))

    def silence(self, step: Step) -> None:
        step.say("No change.")


@command("Resume")
def resume(step: Step, heard: Heard) -> None:
    shelved = [each for each in step.board.plays.values() if each.game != step.board.game]
    if "game" not in heard.slots and len(shelved) != 1:
        titles = listed((each.title for each in shelved), "or")
        raise Refusal(f"Tell me which to go back to: {titles}" if shelved else "No other game is unfinished")
    game = heard.slots.get("game") or shelved[0].game
    if game not in step.board.plays:
        raise Refusal(f"{step.context.games[game].title} hasn't been started")
    _join_in(step, heard)
    play = step.board.plays[game] if game == step.board.game else _bring_out(step, game)
    step.say(f"Back to {play.title}.")
    if play.gm in (None, REFEREE, *step.seats.awake):
        step.say(play.whose_turn(step))
    step.ask_again()


@command("EndGame")
def end_game(step: Step, heard: Heard) -> None:
    play = step.board.play
    if play is None:
        raise Refusal("No game is in play")
    if step.agreed(
        heard, f"end {play.number}", [step.shotgun, *step.grown_ups], f"end {play.title}?", _IF_ENDED
    ):
        finish(step, play)


def outcome(step: Step, play: Play) -> Result:
    """If the game ended now. Ties share the win, but not at nil. Someone who got out keeps their claim."""
    counted = play.final_points()
    players = [*step.seats.aboard, *(player for player in play.points if player not in step.seats.aboard)]
    points = {player: (counted or {}).get(player, 0) for player in players}
    best = max(points.values(), default=0)
    return Result(play.game, points, [player for player in players if best and points[player] == best])


def finish(step: Step, play: Play, *, fanfare: bool = True, winners: list[PlayerId] | None = None) -> None:
    """Names the winners. They have most points, unless a house rule gives them."""
    board, result, is_by_rule = step.board, outcome(step, play), winners is not None
    result.winners = winners = result.winners if winners is None else winners
    points = result.points
    del board.plays[play.game]
    board.game, board.result = None, Result(play.game, dict(play.points), winners)
    board.results = [*board.results, Result(play.game, {}, winners)][-RESULTS_REMEMBERED:]
    board.games_finished += 1
    board.count(result)
    kept = points if winners else {player: play.points.get(player, 0) for player in points}
    step.effects.append(GameFinished(play.number, play.game, kept if play.scored else {}, winners))
    if is_by_rule and winners:
        step.say(Cue.FANFARE, f"{step.names(winners)} {'win' if winners[1:] else 'wins'}!")
    elif is_by_rule:
        step.say(Cue.SAD_TROMBONE, "Game over. Nobody wins.")
    elif winners:
        _cheer(step, play, result, fanfare=fanfare)
    elif play.scored and any(play.points.values()):
        step.say(sentence(f"{play.title} ends with no winner: not everyone had a turn"))
    elif fanfare:
        step.say(
            sentence(
                f"{play.title} ends with no points" if play.scored else f"that's the end of {play.title}"
            )
        )
    if fanfare:
        play.closing_words(step)
    practice.end(step)


def _cheer(step: Step, play: Play, result: Result, *, fanfare: bool) -> None:
    names, best = step.names(result.winners), number(result.points[result.winners[0]])
    shared = len(result.winners) > 1
    if fanfare:
        step.say(Cue.FANFARE, f"{names} {'share the win' if shared else 'wins'}, with {best}!")
    else:
        step.say(f"{names} {'share' if shared else 'wins'} {play.title}, with {best}.")
    is_news = step.moment.real is None and records.announce(step, play, result.points)
    if fanfare and not is_news:
        cheers = _CHEERS_ALONE if len(step.seats.aboard) == 1 else _CHEERS
        step.aside(cheers[(play.number - 1) % len(cheers)])


@command("PassStory")
def pass_story(step: Step, heard: Heard) -> None:
    play = step.board.play
    if play is None or play.gm is None:
        raise Refusal("There's no story to pass")
    check_may_pass(step, heard, play)
    referee_plays = play.referee_plays(step.seats)
    if referee_plays and play.gm == REFEREE:
        raise Refusal("With nobody else to play, I keep the story")
    if "player" in heard.slots:
        heir = step.player(heard)
    elif referee_plays and step.able_players()[-1:] in ([], [play.gm]):  # it sits last, clockwise
        play.pass_to_referee(step)
        return
    else:
        heir = next(iter(step.able_players(after=play.gm)), play.gm)
    if heir == play.gm:
        raise Refusal(f"{step.name(heir)} already has the story")
    if heir in step.seats.asleep:
        raise Refusal(f"{step.name(heir)} is asleep")
    play.gm = heir
    step.say(play.whose_turn(step))


def check_may_pass(step: Step, heard: Heard, play: Play) -> None:
    """Anyone may take the story from the Referee."""
    if play.gm != REFEREE:
        step.only(heard, [play.gm, step.shotgun], f"Only the {play.gm_title} or the Shotgun passes the story")


def tally(step: Step, player: PlayerId) -> str:
    assert step.board.play is not None
    return f"{step.name(player)}, {number(step.board.play.points.get(player, 0))}."


def standings(step: Step, points: dict[PlayerId, int]) -> str:
    leaders_first = sorted(step.seats.aboard, key=lambda player: -points.get(player, 0))
    return " ".join(f"{step.name(player)}, {number(points.get(player, 0))}." for player in leaders_first)


def front_seats(step: Step, *more: str) -> str:
    seats = step.seats
    driving = f"{step.name(seats.driver)} is driving"
    riding = f"{step.name(seats.shotgun) if seats.shotgun else 'nobody'} has shotgun"
    return sentence(listed([*([driving, riding] if seats.aboard else ["nobody is aboard"]), *more]))
