"""How often "what should I play" fits held-out story lines, against always guessing the commonest mood.

The lines are model-written and model-labelled, by the author of the word list, so the figure flatters it.
"""

import argparse
import time
from collections import Counter
from pathlib import Path

from roadtrip_voice.music.suggestion import suggest


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    default = Path(__file__).parent / "data/story-lines.tsv"
    parser.add_argument("lines", nargs="?", type=Path, default=default, help="a mood, a tab and a line")
    text = parser.parse_args().lines.read_text(encoding="utf-8")
    cases = [line.split("\t") for line in text.splitlines() if line and not line.startswith("#")]

    started_s = time.process_time()
    right = Counter(mood for mood, line in cases if suggest(line) == mood)
    cpu_ms = 1000 * (time.process_time() - started_s) / len(cases)
    totals = Counter(mood for mood, _ in cases)
    for mood, total in totals.items():
        print(f"{mood:12}{right[mood]:3} of {total}")
    commonest, count = totals.most_common(1)[0]
    print(f"Always {commonest}: {count} of {len(cases)} ({count / len(cases):.0%})")
    print(
        f"Suggested: {right.total()} of {len(cases)} ({right.total() / len(cases):.0%}), {cpu_ms:.1f} ms each"
    )


if __name__ == "__main__":
    main()
