"""Laying out a game's scores as one line a player, in the units of an SVG."""

import itertools
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

WIDTH, HEIGHT = 480, 230
_LEFT, _RIGHT, _TOP, _BOTTOM = 34, 470, 14, 212
_MOST_STEPS = 240
_MOST_GRID_LINES = 5
_TIE_GAP = 2.5  # players level on points run side by side, so that no line hides another


@dataclass(frozen=True)
class Line:
    name: str
    points: list[tuple[float, float]]


@dataclass(frozen=True)
class Chart:
    lines: list[Line]
    grid: list[tuple[int, float]]  # a score, and its height


def chart(scores: Sequence[Mapping[str, int]]) -> Chart | None:
    """One step for each change of score. None if nobody ever scored."""
    steps: list[dict[str, int]] = [{}]
    for aboard in scores:  # whoever has got out keeps their points
        step = {name: points for name, points in {**steps[-1], **aboard}.items() if points}
        if step != steps[-1]:
            steps.append(step)
    if len(steps) < 2:
        return None
    steps = [*steps[: -1 : math.ceil(len(steps) / _MOST_STEPS)], steps[-1]]
    names = list(dict.fromkeys(name for each in scores for name in each))
    highest = max(1, *(points for step in steps for points in step.values()))
    spacings = (digit * 10**power for power in itertools.count() for digit in (1, 2, 5))
    spacing = next(size for size in spacings if highest <= size * _MOST_GRID_LINES)
    top: int = math.ceil(highest / spacing) * spacing

    def x(step: int) -> float:
        return round(_LEFT + (_RIGHT - _LEFT) * step / (len(steps) - 1), 1)

    def y(points: int, nudge: float = 0.0) -> float:
        return round(_BOTTOM - (_BOTTOM - _TOP) * points / top + nudge, 1)

    lines = []
    for place, name in enumerate(names):
        nudge = (place - (len(names) - 1) / 2) * min(_TIE_GAP, 12 / len(names))
        lines.append(Line(name, [(x(n), y(step.get(name, 0), nudge)) for n, step in enumerate(steps)]))
    return Chart(lines, [(points, y(points)) for points in range(0, top + 1, spacing)])
