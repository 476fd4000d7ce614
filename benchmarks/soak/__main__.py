"""Whether memory, the cost of a command and the growth of the store stay flat over a long trip.

Run as `python -m benchmarks.soak` from the project's root. It exits with 1 if one of them does not.
"""

import argparse
import statistics
import sys
import tempfile
from pathlib import Path

from benchmarks.soak import spoken, typed
from roadtrip_voice import settings

TRIPS = {"spoken": (spoken.play, 6), "typed": (typed.play, 60)}
ROWS = 6


def holds(play, hours, hour_s):
    rows, costs_ms = [], []
    print("hour   moves  store kB  memory MB  CPU ms a command")
    with tempfile.TemporaryDirectory() as home:
        for hour, row in enumerate(play(settings.load(home=Path(home)), hours, hour_s), 1):
            costs_ms.append(row.command_ms)
            if hour % (hours // ROWS) == 0:
                # The row's median hour, since a busy machine slows any one of them by as much as twice.
                row = row._replace(command_ms=statistics.median(costs_ms[-(hours // ROWS) :]))
                rows.append(row)
                print("{:4} {:7} {:9} {:10.1f} {:17.1f}".format(hour, *row), flush=True)
    first, last = rows[0], rows[-1]
    early, late = (
        1000 * (b.store_kb - a.store_kb) / (b.moves - a.moves) for a, b in (rows[0:3:2], rows[3:6:2])
    )
    grown, slowdown = last.memory_mb / first.memory_mb - 1, last.command_ms / first.command_ms
    print(
        f"Memory {grown:+.1%}; the last commands take {slowdown:.2f} times the CPU of the first; "
        f"the store grows {early:.0f} bytes a move early and {late:.0f} late"
    )
    return grown < 0.1 and slowdown < 1.5 and late < 1.5 * early


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=TRIPS, default=list(TRIPS))
    parser.add_argument("--hour", type=int, default=3600, help="its length in seconds, for a quick look")
    arguments, results = parser.parse_args(), []
    for name in arguments.only:
        print(f"A {name} trip")
        results.append(holds(*TRIPS[name], arguments.hour))
    sys.exit(0 if all(results) else 1)


if __name__ == "__main__":
    main()
