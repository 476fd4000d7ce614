"""Measures the music. Run as `python -m benchmarks.music MEASURE` from the project's root."""

import argparse

from benchmarks.music import library, moods, stories, titles


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=["scenes", "suggestions", "stories", "titles", "library"])
    parser.add_argument(
        "--tuning", action="store_true", help="use the scenes, stories or titles that are not reported"
    )
    parser.add_argument(
        "--typed", action="store_true", help="type the stories or titles, which is far quicker"
    )
    given = parser.parse_args()
    {
        "scenes": lambda: moods.scenes(tuning=given.tuning),
        "suggestions": moods.suggestions,
        "stories": lambda: stories.measure(tuning=given.tuning, typed=given.typed),
        "titles": lambda: titles.measure(tuning=given.tuning, typed=given.typed),
        "library": library.measure,
    }[given.measure]()


main()
