"""Each player's level, and how it follows their answers.

The levels are one ladder of rungs. A right answer climbs one rung and a miss drops two, so a player stops
drifting where they get two in three right: a weighted up-down staircase.
"""

from roadtrip_voice.games.core.step import Step
from roadtrip_voice.games.quiz.cards import Level
from roadtrip_voice.ports import PlayerId

RUNGS_A_LEVEL = 6  # from the middle, three right answers go up a level and two misses go down
UP, DOWN = 1, 2
_TOP = len(Level) * RUNGS_A_LEVEL - 1
_OLDEST = {Level.SMALL: 7, Level.CHILDREN: 14}  # in years
NAMES = {
    Level.SMALL: "the small children's questions",
    Level.CHILDREN: "the older children's questions",
    Level.ADULTS: "the grown-ups' questions",
    Level.HARD: "the hardest questions",
}


def for_age(age: int) -> Level:
    return next((level for level, oldest in _OLDEST.items() if age <= oldest), Level.ADULTS)


def by_age(step: Step, player: PlayerId) -> Level:
    """Where they start."""
    if player in step.board.ages:
        return for_age(step.board.ages[player])
    return Level.ADULTS if player in (step.seats.driver, *step.grown_ups) else Level.CHILDREN


def level(step: Step, player: PlayerId) -> Level:
    return Level(_rung(step, player) // RUNGS_A_LEVEL)


def put(step: Step, player: PlayerId, wanted: int) -> None:
    """A level beyond the ladder is its last rung."""
    step.board.quiz_rungs[player] = min(max(_middle(wanted), 0), _TOP)


def follow(step: Step, player: PlayerId, was_right: bool) -> None:
    """Bad luck alone never gives a grown-up the small children's questions."""
    rung = _rung(step, player)
    lowest = Level.CHILDREN * RUNGS_A_LEVEL if by_age(step, player) is Level.ADULTS else 0
    step.board.quiz_rungs[player] = moved(rung, was_right, min(lowest, rung))


def moved(rung: int, was_right: bool, lowest: int = 0) -> int:
    return min(rung + UP, _TOP) if was_right else max(rung - DOWN, lowest)


def _rung(step: Step, player: PlayerId) -> int:
    return step.board.quiz_rungs.get(player, _middle(by_age(step, player)))


def _middle(level: int) -> int:
    return level * RUNGS_A_LEVEL + RUNGS_A_LEVEL // 2
