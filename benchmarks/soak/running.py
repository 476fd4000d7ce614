"""The program on a long trip, and readings of what it uses."""

import os
import sqlite3
import statistics
import subprocess
import sys
from contextlib import closing
from typing import NamedTuple

from tests.support.processes import family_pss_mb

_SIZE = "SELECT count(*), page_count * page_size / 1000 FROM moves, pragma_page_count, pragma_page_size"


class Reading(NamedTuple):
    moves: int
    store_kb: int
    memory_mb: float
    command_ms: float  # of CPU, since the wall clock mostly measures whatever else the machine is doing


class Running:
    def __init__(self, home, *arguments):
        self._home = home
        self.process = subprocess.Popen(
            [sys.executable, "-m", "roadtrip_voice", *arguments, "--json", "--home", home],
            env=os.environ | {"ROADTRIP_MEDIA": ""},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.terminate()
        self.process.wait()

    def reading(self, commands_ms):
        with closing(sqlite3.connect(self._home / "referee.db")) as database:
            moves, store_kb = database.execute(_SIZE).fetchone()
        return Reading(moves, store_kb, sum(family_pss_mb(self.process.pid)), statistics.median(commands_ms))
