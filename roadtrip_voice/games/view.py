"""The state as the `state` event shows it."""

from typing import Any

from roadtrip_voice.games.core.context import Context
from roadtrip_voice.games.core.state import State
from roadtrip_voice.games.core.step import Step
from roadtrip_voice.games.music import view as music
from roadtrip_voice.games.table import counters, timers
from roadtrip_voice.text.words import number


def view(state: State, context: Context) -> dict[str, Any]:
    step = Step(state, context)
    board, cabin, play, question = step.board, step.cabin, step.board.play, step.question
    points = play.points if play else board.result.points if board.result else {}

    def name(player: int | None) -> str | None:
        return None if player is None else step.name(player)

    return {
        "type": "state",
        "game": board.game,
        "gm": name(play.gm) if play else None,
        "winners": [name(player) for player in board.result.winners] if board.result else [],
        "asking": {"player": name(question.player), "for": question.asks_for} if question else None,
        "players": {
            step.name(player): {
                "role": step.seats.role(player),
                "points": points.get(player, 0),
                "awake": player not in step.seats.asleep,
                "busy": player == cabin.busy == step.seats.driver,
                "voice": bool(step.people[player].voice),
                "grown_up": step.people[player].grown_up,
                "age": board.ages.get(player),
                "nicknames": list(step.people[player].nicknames),
            }
            for player in step.seats.aboard
        },
        "away": [person.name for player, person in step.people.items() if player not in step.seats.aboard],
        **music.view(step),
        "house_rules": [{"number": n, "text": step.text(note)} for n, note in board.rulebook.rules.items()],
        "counters": counters.view(step),
        "timers": timers.view(step),
        "notes": [step.text(note) for note in board.jottings],
        "shelved": [game for game in board.plays if game != board.game],
        "trip": board.trip,
        "quiet": cabin.quiet,
        "practice": step.moment.real is not None,
        "volume": {"voice": cabin.voice_volume + 1, "music": cabin.music.volume + 1},
        **{field: blank for game in context.games.values() for field, blank in game.blank_view.items()},
        **(play.view(step) if play else {}),
    }


def likely_replies(state: State) -> list[str]:
    """Each player's next score, then the one after, the one before, and the present one."""
    points = state.board.play.points if state.board.play else {}
    return [
        f"{state.people[player].name}, {number(max(0, points.get(player, 0) + change))}."
        for change in (1, 2, -1, 0)
        for player in state.board.seats.aboard
    ] + ["Bad Form.", "Undone."]
