"""Accuracy against noise."""

from collections.abc import Sequence
from pathlib import Path

from matplotlib.figure import Figure

from benchmarks.hearing.measures import Row

_TITLES = {
    "trip": "Game commands in road noise\n(synthetic voices)",
    "orders": "Coffee orders in kitchen noise\n(real people)",
}
_RHINO = {6: 96, 12: 98, 15: 99, 24: 99}


def draw(rows: Sequence[Row], names: Sequence[str], path: Path) -> None:
    figure = Figure(figsize=(9, 3.8), layout="constrained")
    for axes, (kind, title) in zip(figure.subplots(1, 2, sharey=True), _TITLES.items(), strict=True):
        points = [row.curve[1:] for row in rows if row.curve and row.curve[0] == kind]
        for index, (name, marker) in enumerate(zip(names, "os^", strict=False)):
            shares = [100 * each[index] for _, each in points]
            axes.plot([snr_db for snr_db, _ in points], shares, marker=marker, label=name)
        if kind == "orders":
            axes.plot(*zip(*_RHINO.items(), strict=True), "k:", label="Rhino (its makers' own figures)")
            axes.legend(loc="lower right")
        axes.set(
            title=title,
            xlabel="Speech over noise, dB",
            ylim=(0, 103),
            xticks=[snr_db for snr_db, _ in points],
        )
        axes.grid(alpha=0.3)
    figure.axes[0].set_ylabel("Commands right, %")
    figure.savefig(path, dpi=110)
