"""Challenging a claim. It stands unless most of the car is against it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import ClassVar

from roadtrip_voice.games.adventure.rules import Adventure
from roadtrip_voice.games.core.events import Heard
from roadtrip_voice.games.core.question import RollCall
from roadtrip_voice.games.core.reading import reader, resolver
from roadtrip_voice.games.core.state import Board, Move
from roadtrip_voice.games.core.step import Refusal, Step, command
from roadtrip_voice.games.host.lobby import tally
from roadtrip_voice.games.table.counters import Gauge
from roadtrip_voice.language.grammar import Meaning
from roadtrip_voice.ports import PlayerId
from roadtrip_voice.text.words import number, plain
from roadtrip_voice.understanding.reading import SURE, Line, Reading

MOVES_OPEN_TO_CHALLENGE = 12
_CLAIMS = ("ClaimThing", "ReportDeed", "ScoreThing", "Happened", "BreakRule")
_PROTEST = re.compile(
    r"(?:(?:i|we) (?:want to |would like to )?)?(?:challenge|object|dispute|contest)(?: to)?"
    r"(?: (?:that|it|this)(?: one)?)?"
    r"|objection|no (?:he|she|you|they|i) did(?:n't| not)|(?:he|she|they|i) did not|(?:he's|she's|you're)"
    r" (?:lying|cheating)"
)
_DENIAL = re.compile(
    r"\b(?:(?:that|it|there)(?: was not| wasn't| isn't|'s not| was no| weren't) (?!fair|funny|my\b|me\b|what)"
    r"|(?:doesn't|shouldn't|can't|does not) count|(?<!\bi )didn't (?:\w+ )?see|never saw|didn't see (?:it"
    r"|1|one|any)|fibbing|(?:no|come on) that was an? |is lying|liar|cheat"
    r"|ma(?:de|king) (?:it|that) up|same \w+ (?:as|twice|again)|already (?:claim|count|had|got)|prove it"
    r"|challeng|disput|contest|shenanigans|can't have (?:that|it)"
    r"|don't (?:believe|think) (?:that|it|s?he|there|you)|was an? \w+ not an? )"
)
_LETS_IT_STAND = re.compile(r"(?:\bnot|n't|\bno) (?:\w+ ){0,2}(?:challeng|object|disput|contest)")


def _claims(step: Step) -> list[Move]:
    """Those of this game that have not been put to a vote yet. The latest is last."""
    recent = step.history[-MOVES_OPEN_TO_CHALLENGE:]
    return [
        move
        for move in recent
        if move.intent in _CLAIMS
        and move.number not in step.cabin.challenged
        and _after(step, move).games_started == step.board.games_started
    ]


def _after(step: Step, move: Move) -> Board:
    return next((later.before for later in step.history if later.number > move.number), step.board)


def _was_just_claimed(step: Step) -> bool:
    play = step.board.play
    is_bad_form_open = isinstance(play, Adventure) and play.open_call() is not None
    return bool(_claims(step)) and not (is_bad_form_open or step.cabin.questions)


@reader
def protests(step: Step, line: Line) -> Iterator[Reading]:
    """Words that could be about anything are about the claim, when there has just been one."""
    words = plain(line.text)
    is_fresh = bool(step.exchanges and step.history and step.history[-1].intent in _CLAIMS)
    is_a_protest = _PROTEST.fullmatch(words) or (is_fresh and _DENIAL.search(words))
    if line.addressed and is_a_protest and not _LETS_IT_STAND.search(words) and _was_just_claimed(step):
        yield Reading((Meaning("Challenge"),), SURE)


@resolver
def appeal_of_a_claim(step: Step, reading: Reading) -> Reading:
    if [each.intent for each in reading.meanings] == ["Challenge"] and _LETS_IT_STAND.search(
        plain(reading.line.text)
    ):
        return replace(reading, chance=0)
    is_an_appeal = [each.intent for each in reading.meanings] == ["Appeal"]
    return (
        replace(reading, meanings=(Meaning("Challenge"),))
        if is_an_appeal and _was_just_claimed(step)
        else reading
    )


@command("Challenge")
def challenge(step: Step, heard: Heard) -> None:
    claims = _claims(step)
    if not claims:
        raise Refusal("There's no claim to challenge")
    challenger = step.speaker(heard)
    claim = next((move for move in reversed(claims) if move.maker != challenger), claims[-1])
    if claim.maker == challenger:
        _strike_out(step, claim)
        return
    step.say("We'll vote.")
    replies: dict[PlayerId, int | None] = {challenger: 0}
    if claim.maker is not None:
        replies[claim.maker] = 1
    ClaimVote(claim=claim.number, claimant=claim.maker, replies=replies).call_next(step)


@dataclass(kw_only=True)
class ClaimVote(RollCall, tag="claim-vote"):
    """Silence takes no side, and a tie goes to the claim."""

    claim: int  # its move
    claimant: PlayerId | None

    asks_for: ClassVar = "vote"

    def _move(self, step: Step) -> Move | None:
        return next((move for move in step.history if move.number == self.claim), None)

    def prompt(self, step: Step) -> None:
        step.say(f"{step.name(self.player)}, does {step.name(self.claimant)}'s claim count?")

    def moot(self, step: Step) -> bool:
        return self._move(step) is None

    def finish(self, step: Step) -> None:
        ayes, noes = (list(self.replies.values()).count(reply) for reply in (1, 0))
        step.say(f"{number(ayes).capitalize()} to {number(noes)}.")
        if noes > ayes and (move := self._move(step)):
            _strike_out(step, move)
        else:
            _close(step, self.claim)
            step.say("The claim stands.")


def _close(step: Step, claim: int) -> None:
    step.cabin.challenged = [*step.cabin.challenged, claim][-MOVES_OPEN_TO_CHALLENGE:]


def _strike_out(step: Step, claim: Move) -> None:
    """If other moves have been made since, they stand, and only the claim's own gains and losses go."""
    step.say("The claim is struck out.")
    was, then = claim.before, _after(step, claim)
    changes = _points_changed(step, was, then)
    if claim is step.history[-1]:
        step.take_back_last_move()
    else:
        _close(step, claim.number)
        for player, change in changes.items():
            step.score(player, -change, by=[step.maker or player])
        if step.board.play and then.play and was.play and step.board.play.number == was.play.number:
            firsts = set(then.play.claimed) - set(was.play.claimed)
            step.board.play.claimed = [thing for thing in step.board.play.claimed if thing not in firsts]
        for name in then.counters.keys() & step.board.counters.keys():
            gauge = Gauge(step.board, name)
            for holder, value in then.counters[name].values.items():
                gauge.set(holder, gauge.read(holder) - value + Gauge(was, name).read(holder))
    play = step.board.play
    step.say(*(tally(step, player) for player in changes if play and play.scored))


def _points_changed(step: Step, was: Board, then: Board) -> dict[PlayerId, int]:
    if then.play is None or (step.board.play is None or step.board.play.number != then.play.number):
        return {}
    earlier = was.plays.get(then.play.game)
    had = earlier.points if earlier and earlier.number == then.play.number else {}
    return {p: now - had.get(p, 0) for p, now in then.play.points.items() if now != had.get(p, 0)}
