"""Questions about what has happened: why, who gave those points, and where the game has got to."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from roadtrip_voice.games.core.conversation import Exchange
from roadtrip_voice.games.core.events import Heard
from roadtrip_voice.games.core.step import LONGEST_REPLY, Refusal, Step, command, words_in
from roadtrip_voice.games.house_rules import rulings
from roadtrip_voice.games.table import saying
from roadtrip_voice.language.examples import said_back
from roadtrip_voice.language.vocabulary import ME
from roadtrip_voice.ports import PlayerId
from roadtrip_voice.text.words import counted, listed, number, sentence

MOST_NAMED = 3
# By the intent of a move, or what its question asked for.
_CAUSES = {
    "BadForm": "for Bad Form",
    "Appeal": "on appeal",
    "counter": "over a seizure",
    "Choose": "for an answer",
}
_ABOUT_THE_TALK = ("Why", "WhatHappened", "Repeat", "Remark")


@command("Why")
def why(step: Step, heard: Heard) -> None:
    last = _last_exchange(step)
    if last is None:
        step.say("Nothing has happened just now. Ask me where we were, or for help.")
    elif last.command is None:
        step.say("I didn't understand that. Try it in a few plain words, or ask me for help.")
    elif last.refusal:
        step.say(last.refusal)
        step.aside(_way_round(step, last.command))
    elif last.command.intent == "CannotDo":
        step.say("I have no internet, and I'm not wired to the car. I only know games and music.")
    elif step.context.stakes.get(last.command.intent) == "none":
        step.say("That's just how it is. If a word puzzled you, ask me what it means.")
    else:
        step.say(_as_told(step, last.command))
        step.aside("If that's wrong, tell me to undo it.")


@command("WhatHappened")
def what_happened(step: Step, heard: Heard) -> None:
    last = _last_exchange(step)
    if last is None:
        where_were_we(step, heard)
    elif last.command is None:
        step.say("Nothing, because I didn't understand.")
    elif last.refusal:
        step.say("Nothing changed.", last.refusal)
    elif last.command.intent == "PlayAgain":
        where_were_we(step, heard)
    else:
        step.say(_as_told(step, last.command))
        step.aside(" ".join(last.reply))


def _last_exchange(step: Step) -> Exchange | None:
    recent = step.exchanges
    return next((e for e in recent if e.command is None or e.command.intent not in _ABOUT_THE_TALK), None)


def _as_told(step: Step, told: Heard) -> str:
    if told.intent == "PlayAgain":
        return "The game is over."
    words = listed(
        saying.in_words(each.intent, each.slots)
        or said_back(each.intent, each.slots, step.board.game, turned=False)
        for each in told.breath
    )
    who = "Someone" if told.speaker is None else step.name(told.speaker)
    return sentence(f"{who} said: {words}") if words else f"{who} answered my question."


def _way_round(step: Step, refused: Heard) -> str:
    """Who could do it instead, if it was refused for who asked."""
    if refused.slots.get("player") == ME:
        refused = replace(refused, slots=refused.slots | {"player": step.name(refused.speaker)})
    allowed = [] if refused.is_answer else step.who_may(refused)
    if not allowed or refused.speaker in allowed:
        return "Ask me for help, and I'll say what works."
    return f"Ask {step.names(allowed[:MOST_NAMED], 'or')} to say it."


@command("WhereWereWe")
def where_were_we(step: Step, heard: Heard) -> None:
    play, result = step.board.play, step.board.result
    if play:
        step.say(f"We're playing {play.title}.", play.whose_turn(step))
        if play.scored and any(play.points.values()):
            step.aside(_lead(step))
        step.ask_again()
        return
    if result:
        title = step.context.games[result.game].title
        won = result.winners and any(result.points.values())
        step.say(f"{step.names(result.winners)} won {title}." if won else f"We finished {title}.")
    if shelved := [each.title for each in step.board.plays.values()]:
        step.say(f"We can go back to {listed(shelved, 'or')}.")
    else:
        step.say("No game is in play. Ask me what we can play.")


@command("Lead")
def lead(step: Step, heard: Heard) -> None:
    play = step.board.play
    if play is None or not play.scored:
        step.perform(Heard("Score", {}, heard.speaker))
        return
    step.say(_lead(step))
    if winning := rulings.winning_score(step):
        step.say(f"It's first to {number(winning[1].points)}.")


@command("Compare")
def compare(step: Step, heard: Heard) -> None:
    play = step.board.play
    if play is None or not play.scored:
        step.perform(Heard("Score", {}, heard.speaker))
        return
    pair = [step.known_player(heard), step.known_player(heard, "other")]
    (low, behind), (high, ahead) = sorted((play.points.get(player, 0), player) for player in pair)
    if low == high:
        step.say(f"{step.names(dict.fromkeys(pair))}: level, on {number(low)}.")
    else:
        gap = counted(high - low, "point")
        step.say(
            f"{step.name(ahead)} is {gap} ahead of {step.name(behind)}, {number(high)} to {number(low)}."
        )


@command("WhoWentBefore")
def who_went_before(step: Step, heard: Heard) -> None:
    play = step.board.play
    if play is None or play.gm is None:
        step.perform(Heard("Turn", {}, heard.speaker))
        return
    earlier = (move.before.plays.get(play.game) for move in reversed(step.history))
    gm = next(
        (each.gm for each in earlier if each and each.number == play.number and each.gm != play.gm), None
    )
    if gm is None:
        step.say(f"{step.name(play.gm)} has had the story all along.")
    else:
        step.say(sentence(f"{step.name(gm)} had the story before {step.name(play.gm)}"))


def _points(step: Step) -> dict[PlayerId, int]:
    assert step.board.play is not None
    return {player: step.board.play.points.get(player, 0) for player in step.seats.aboard}


def _lead(step: Step) -> str:
    points = _points(step)
    best = max(points.values(), default=0)
    first = [player for player in points if points[player] == best]
    if len(points) == 1:
        return f"{step.name(first[0])} has {counted(best, 'point')}."
    if len(first) != 1:
        who = step.names(first) + " are" if len(first) < len(points) else "Everyone is"
        return f"{who} level, on {number(best)}."
    second = sorted(points.values())[-2]
    return f"{step.name(first[0])} leads by {number(best - second)}, with {number(best)}."


def placing(step: Step, player: PlayerId) -> str:
    """How far a player is ahead or behind, and how far from a winning score."""
    rivals = _points(step)
    own = rivals.pop(player, None)
    if own is None or not rivals:
        return ""
    best = max(rivals.values())
    first = [rival for rival in rivals if rivals[rival] == best]
    them = step.names(first) if len(first) < MOST_NAMED else "the others"
    if own == best:
        gap = f"Level with {them}"
    else:
        gap = f"That's {number(abs(own - best))} {'ahead of' if own > best else 'behind'} {them}"
    winning = rulings.winning_score(step)
    return f"{gap}, and {number(winning[1].points - own)} from winning." if winning else f"{gap}."


@command("WhoScored")
def who_scored(step: Step, heard: Heard) -> None:
    if "player" in heard.slots:
        _account_for(step, step.known_player(heard))
        return
    change = step.board.score_change
    if change is None:
        raise Refusal("The score hasn't changed yet")
    _, cause, _ = next(_changes(step, change.player), ((), "", 0))
    step.say(sentence(_dealing(step, tuple(change.by), cause, change.player, change.points)))


def _account_for(step: Step, player: PlayerId) -> None:
    totals = Counter[tuple[tuple[PlayerId, ...], str, bool]]()
    for by, cause, points in (changes := list(_changes(step, player))):
        totals[by, cause, points > 0] += points
    if not totals:
        step.say(f"Nobody has changed {step.name(player)}'s score lately.")
        return
    dealings = [_dealing(step, by, cause, player, points) for (by, cause, _), points in totals.items()]
    is_part = changes[0][2] != next(iter(totals.values()))
    step.say(sentence(dealings[0] + f", {number(abs(changes[0][2]))} the last time" * is_part))
    for earlier in dealings[1:MOST_NAMED]:
        step.say(*[sentence(earlier)] * (words_in([*step.reply, earlier]) <= LONGEST_REPLY))


def _changes(step: Step, player: PlayerId) -> Iterator[tuple[tuple[PlayerId, ...], str, int]]:
    """Who changed their score in this game, why and by how much, from the latest as far back as undo goes."""
    play, after = step.board.play, step.board
    if play is None:
        return
    for move in reversed(step.history):
        now, then = after.plays.get(play.game), move.before.plays.get(play.game)
        if now is None or now.number != play.number:
            return
        had = then.points.get(player, 0) if then and then.number == play.number else 0
        if (points := now.points.get(player, 0) - had) and after.score_change:
            yield tuple(after.score_change.by), _CAUSES.get(move.intent, ""), points
        after = move.before


def _dealing(step: Step, by: tuple[PlayerId, ...], cause: str, player: PlayerId, points: int) -> str:
    givers, name, amount = step.names(by), step.name(player), counted(abs(points), "point")
    if by == (player,):
        done = f"{name} {'claimed' if points > 0 else 'paid'} {amount}"
    else:
        done = f"{givers} gave {name} {amount}" if points > 0 else f"{givers} took {amount} from {name}"
    return f"{done} {cause}".rstrip()
