"""A throwaway home in which Sam has shotgun, and the benchmarks' data."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from roadtrip_voice import settings
from roadtrip_voice.games.car.relearning import LINES
from roadtrip_voice.settings import Settings
from tests.support.car import FAMILY, seat

SNR_DB = 10


def lines_of(name: str) -> list[str]:
    text = (Path(__file__).parents[1] / "data" / name).read_text(encoding="utf-8")
    return [line for line in text.splitlines() if line]


def rows_of(name: str) -> list[list[str]]:
    return [line.split("\t") for line in lines_of(name) if not line.startswith("#")]


@contextmanager
def home(*, voices: bool = False) -> Iterator[Settings]:
    os.environ["ROADTRIP_MEDIA"] = ""
    with tempfile.TemporaryDirectory() as folder:
        seat(Path(folder), FAMILY, _enrolment if voices else lambda name: [])
        yield Settings(Path(folder), settings.load().models)


def _enrolment(name: str) -> list:
    from tests.support.speech import drive, say

    return [drive(say(name, line)) for line in LINES]
