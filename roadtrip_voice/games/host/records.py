"""Personal bests and wins, over every trip."""

from collections import Counter

from roadtrip_voice.games.core.events import Heard
from roadtrip_voice.games.core.past import PastGame
from roadtrip_voice.games.core.play import Play
from roadtrip_voice.games.core.step import Step, command
from roadtrip_voice.ports import PlayerId
from roadtrip_voice.text.words import counted, listed, number, sentence

PLACES_READ_OUT = 3


def bests(games: list[PastGame], game: str) -> dict[PlayerId, int]:
    """Of those who have ever scored in it."""
    found: dict[PlayerId, int] = {}
    for past in games:
        for player, points in past.points.items() if past.game == game else ():
            if points > found.get(player, 0):
                found[player] = points
    return found


def new_bests(earlier: list[PastGame], game: str, points: dict[PlayerId, int]) -> list[PlayerId]:
    """A first score beats nothing, so it is no news."""
    return [player for player, best in bests(earlier, game).items() if points.get(player, 0) > best]


def _other_games(step: Step, number: int) -> list[PastGame]:
    """A game whose ending is being made afresh is still on the disk."""
    return [past for past in step.context.past.games() if past.number != number]


def announce(step: Step, play: Play, points: dict[PlayerId, int]) -> bool:
    """Says what is new as a game ends, and whether there was anything."""
    if not play.offered:  # it scored a game of the car's own, which may never be the same one twice
        return False
    earlier = _other_games(step, play.number)
    had = {player: best for player, best in bests(earlier, play.game).items() if player in step.people}
    top = max(points.values(), default=0)
    holders = (
        [player for player in points if points[player] == top] if had and top > max(had.values()) else []
    )
    others = [each for each in new_bests(earlier, play.game, points) if each not in holders]
    if holders:
        step.say("That's a new record: the best score ever!")
    if others:
        step.say(f"A new personal best for {step.names(others)}!")
    return bool(holders or others)


@command("PersonalBest")
def personal_best(step: Step, heard: Heard) -> None:
    """About the game that is named, or else the one in play or just finished, or else all of them."""
    player, board, games = step.known_player(heard), step.board, step.context.past.games()
    name, latest = step.name(player), board.play or board.result
    game = heard.slots.get("game") or (latest.game if latest else None)
    if game is None or not step.context.games[game].scored:
        _say_all_bests(step, player, games)
        return
    title, now = step.context.games[game].title, 0
    if latest and latest.game == game:
        now = latest.points.get(player, 0)
        just_played = [past.number for past in games if past.game == game and not board.play][-1:]
        games = [past for past in games if past.number not in just_played]
    best = bests(games, game).get(player, 0)
    if now > best:
        before = f"The old one was {number(best)}." if best else "It's the first, too."
        step.say(f"Yes, {number(now)} is {name}'s best in {title}{' so far' if board.play else ''}!", before)
    elif not best:
        step.say(f"{name} has no best score in {title} yet.")
    elif now == best:
        step.say(sentence(f"{number(now)} equals {name}'s best in {title}"))
    else:
        step.say(f"{name}'s best in {title} is {number(best)}.")
        if board.play and board.play.game == game:
            step.say(sentence(f"{number(best + 1 - now)} more would beat it"))


def _say_all_bests(step: Step, player: PlayerId, games: list[PastGame]) -> None:
    scores = [
        f"{number(best)} in {kind.title}"
        for game, kind in step.context.games.items()
        if kind.offered and (best := bests(games, game).get(player))
    ]
    name = step.name(player)
    step.say(f"{name}'s best is {listed(scores)}." if scores else f"{name} has no best score yet.")


@command("HighScore")
def high_score(step: Step, heard: Heard) -> None:
    latest, games = step.board.play or step.board.result, step.context.past.games()
    game = heard.slots.get("game") or (latest.game if latest else None)
    game = game or next((past.game for past in reversed(games) if past.winners), None)
    if game is None:
        step.say("Nobody has set a record yet.")
        return
    title = step.context.games[game].title
    scores = {player: best for player, best in bests(games, game).items() if player in step.people}
    if not scores:
        step.say(f"Nobody has set a record in {title} yet.")
        return
    top = max(scores.values())
    holders = step.names(player for player in scores if scores[player] == top)
    step.say(f"The record in {title} is {number(top)}, by {holders}.")


@command("MostWins")
def most_wins(step: Step, heard: Heard) -> None:
    game = heard.slots.get("game")
    games = [past for past in step.context.past.games() if game in (None, past.game)]
    wins = Counter(winner for past in games for winner in past.winners if winner in step.people)
    where = f" in {step.context.games[game].title}" if game else ""
    if "player" in heard.slots:
        player = step.known_player(heard)
        step.say(f"{step.name(player)} has {counted(wins[player], 'win')}{where}, over all our trips.")
        return
    if not wins:
        step.say(f"Nobody has a win{where} yet.")
        return
    most = max(wins.values())
    first = [player for player in wins if wins[player] == most]
    verb, each = ("have", " each") if first[1:] else ("has", "")
    step.say(f"{step.names(first)} {verb} won the most{where}, with {counted(most, 'win')}{each} in all.")
    for player, count in wins.most_common(PLACES_READ_OUT)[len(first) :]:
        step.say(f"{step.name(player)}, {number(count)}.")
