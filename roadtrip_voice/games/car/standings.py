"""The trip as a whole: who has won most, who won last time, and the ceremony on arriving."""

from roadtrip_voice.games.core.events import GameFinished, Heard
from roadtrip_voice.games.core.state import Standing
from roadtrip_voice.games.core.step import Step, command
from roadtrip_voice.games.host import lobby
from roadtrip_voice.ports import Cue, PlayerId
from roadtrip_voice.text.words import counted, listed, number, sentence

PLACES_READ_OUT = 4


def leaders(standings: dict[PlayerId, Standing]) -> list[PlayerId]:
    """Most games won, then most points in all. Those who are level on both share the trip."""
    best = max(standings.values(), default=Standing())
    return [player for player, standing in standings.items() if standing == best and best.wins]


def margin(step: Step) -> str:
    """What the leaders lead with."""
    first = max(step.board.standings.values())
    on_points = any(each.wins == first.wins and each != first for each in step.board.standings.values())
    return f"with {counted(first.wins, 'win')}" + (" and the most points" if on_points else "")


def lead(step: Step) -> str:
    first = leaders(step.board.standings)
    verb = "won" if step.board.arrived else "leads" if len(first) == 1 else "lead"
    return f"{step.names(first)} {verb} the trip, {margin(step)}."


@command("Standings")
def standings(step: Step, heard: Heard) -> None:
    table, first = step.board.standings, leaders(step.board.standings)
    if not first:
        step.say("Nobody has won a game on this trip yet.")
        if step.board.play and any(step.board.play.points.values()):
            step.say("In this game:", lobby.standings(step, step.board.play.points))
        return
    step.say(lead(step))
    others = sorted(
        (p for p in table if table[p].wins and p not in first), key=table.__getitem__, reverse=True
    )
    for player in others[: PLACES_READ_OUT - 1]:
        step.say(f"{step.name(player)}, {counted(table[player].wins, 'win')}.")


@command("LastWinner")
def last_winner(step: Step, heard: Heard) -> None:
    """Between trips, "last time" may mean the trip as well as its last game."""
    board, game = step.board, heard.slots.get("game")
    result = next(
        (each for each in reversed(board.last_won) if each.winners and game in (None, each.game)), None
    )
    if result:
        title, points = step.context.games[result.game].title, result.points[result.winners[0]]
        step.say(f"{step.names(result.winners)} won {title}, with {number(points)}.")
    elif game or not board.last_trip_winners:
        step.say(f"Nobody has won {step.context.games[game].title if game else 'a game'} yet.")
    if game is None and board.arrived and leaders(board.standings):
        step.say(lead(step))
    elif game is None and board.last_trip_winners and not leaders(board.standings):
        last_trip_winner(step, heard)


@command("LastTripWinner")
def last_trip_winner(step: Step, heard: Heard) -> None:
    """The last trip is the one that was filed. Arriving files nothing."""
    board = step.board
    if board.last_trip_winners and board.trip > 1:
        step.say(f"{step.names(board.last_trip_winners)} won the last trip.")
    else:
        step.say("This is our first trip." if board.trip == 1 else "I have no winner for the last trip.")


@command("Arrived")
def arrived(step: Step, heard: Heard) -> None:
    """Shelved games end too, so that every point of the journey counts."""
    board = step.board
    ending = f"end {board.play.title}, and " if board.play else ""
    if not step.agreed(heard, "arrived", None, f"Shall I {ending}name the winner of the trip?"):
        return
    plays = sorted(board.plays.values(), key=lambda play: play.game == board.game)
    for play in sorted(plays, key=lambda play: bool(lobby.outcome(step, play).winners)):
        lobby.finish(step, play, fanfare=False)  # the last one's result stays on show
    board.arrived, step.cabin.questions = True, []
    if winners := leaders(board.standings):
        title = "the winner of the trip is" if len(winners) == 1 else "the winners of the trip are"
        step.say(sentence(f"after {counted(board.games_finished, 'game')}, {title}..."), Cue.DRUM_ROLL)
        step.say(f"{step.names(winners)}, {margin(step)}!", Cue.FANFARE)
    else:
        step.say("We made it! The trip belongs to everyone.", Cue.FANFARE)
    drivers = [
        player for player in dict.fromkeys([*board.drove, step.seats.driver]) if step.is_person(player)
    ]
    if drivers:
        step.say(f"Thank you for driving, {listed(map(step.name, drivers))}!")
    board.drove = []


def close_trip(step: Step) -> None:
    """Names the winner of a trip that is being filed. Its unfinished games count as they stand."""
    board = step.board
    for play in board.plays.values():
        board.count(result := lobby.outcome(step, play))
        if result.winners:
            step.effects.append(
                GameFinished(play.number, play.game, result.points, result.winners, board.trip)
            )
    if board.games_finished or board.plays:  # or else it was no trip to speak of
        board.last_trip_winners = leaders(board.standings)
    if winners := leaders(board.standings):
        step.say(f"{step.names(winners)} won that trip, {margin(step)}.")
