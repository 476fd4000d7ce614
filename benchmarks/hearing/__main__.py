"""Measures hearing beside two baselines. Run as `python -m benchmarks.hearing` from the project's root."""

import argparse
import sys
import tempfile
from pathlib import Path

from benchmarks.hearing import plot
from benchmarks.hearing.corpus import Corpus
from benchmarks.hearing.measures import Measures
from benchmarks.hearing.systems import Ours, PocketSphinx, TranscribeThenMatch
from roadtrip_voice import settings
from roadtrip_voice.errors import RefereeError

MEASURES = ("orders", "trip", "crowded", "over_talk", "chatter", "answers", "scraps", "wake_word", "live")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, nargs="?", help="without one, a synthetic car is measured")
    parser.add_argument("--recognizer", default="moonshine", choices=["moonshine", "moonshine-base", "vosk"])
    parser.add_argument("--only", nargs="+", choices=MEASURES, default=MEASURES)
    parser.add_argument(
        "--every", type=int, default=1, choices=range(1, 21), metavar="N", help="use an Nth of it"
    )
    parser.add_argument(
        "--stretches", type=int, default=5, choices=range(1, 21), metavar="N", help="of noise"
    )
    parser.add_argument(
        "--tuning", action="store_true", help="use the half of the orders and answers that is not reported"
    )
    parser.add_argument("--no-baselines", action="store_true")
    parser.add_argument("--plot", type=Path, help="draw accuracy against noise to this file")
    options = parser.parse_args()
    if options.corpus and not options.corpus.is_dir():
        parser.error(f"{options.corpus} is not a folder")

    with tempfile.TemporaryDirectory() as home:
        chosen = settings.load(home=Path(home), recognizer=options.recognizer)
        systems = [
            Ours(chosen),
            *([] if options.no_baselines else [PocketSphinx(chosen), TranscribeThenMatch(chosen)]),
        ]
        corpus = Corpus(chosen, options.corpus, options.every, options.tuning)
        measures, rows = Measures(chosen, corpus, systems, options.stretches), []
        names = [system.name for system in systems]
        print("| Measure | Target |", " | ".join(names), "|\n" + "|---" * (2 + len(names)) + "|")
        for name in options.only:
            for row in getattr(measures, name)():
                rows.append(row)
                cells = row.cells + [""] * (len(names) - len(row.cells))
                print("|", " | ".join([row.measure, row.target, *cells]), "|", flush=True)
    if options.plot:
        plot.draw(rows, names, options.plot)


if __name__ == "__main__":
    try:
        main()
    except RefereeError as error:
        sys.exit(str(error))
