"""How much of what a family might say is understood, from wordings that were kept out of training.

Run as `python -m benchmarks.wordings` from the project's root. Each line of the data has a situation, a
speaker, the words, and the plain sentence that they mean: `a + b` for two, and NONE for none.
"""

import argparse
import csv
import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.hearing.mixing import below, in_a_row, levelled
from benchmarks.hearing.systems import Ours, Response, respond
from roadtrip_voice import settings
from roadtrip_voice.games import registry
from roadtrip_voice.games.core.context import Context
from roadtrip_voice.games.core.state import Cabin, Music, State
from roadtrip_voice.games.core.step import Step
from roadtrip_voice.games.music import reader as music_reader
from roadtrip_voice.hearing.speakers.noise import road_noise
from roadtrip_voice.language import templates
from roadtrip_voice.language.grammar import Meaning
from roadtrip_voice.language.vocabulary import ME, Vocabulary
from roadtrip_voice.music.jukebox import open_jukebox
from roadtrip_voice.ports import Jukebox, Utterance
from roadtrip_voice.understanding.parser import Parser, Situation
from tests.support.speech import say

DATA = Path(__file__).with_name("data")
PLAYERS, VOICES = ("Mum", "Priya", "Felix", "Rosa"), ("Dad", "Sam", "Maya", "Oliver")
# The game in play, and the intents that answer the open question.
SITUATIONS = {
    "adventure": ("adventure", ()),
    "b-movie": ("b-movie", ()),
    "confirm": ("adventure", ("Yes", "No", "Cancel")),
    "counter": ("adventure", ("Counter", "Yield", "Yes", "No", "Cancel")),
    "throw": ("b-movie", ("Number", "Cancel")),
    "rating": ("b-movie", ("Number", "Cancel")),
}
SNR_DB = 10


@dataclass(frozen=True)
class Line:
    situation: Situation
    speaker: str
    words: str
    meant: list[Meaning]

    @property
    def addressed(self) -> bool:
        return self.situation.answers is None


def read(path: Path, parser: Parser, jukebox: Jukebox) -> Iterator[Line]:
    """No line follows another, so of the resolvers only the music's are used, which find a scene's mood."""
    state, moods = State(cabin=Cabin(music=Music("epic", on=True))), tuple(jukebox.moods().items())
    step = Step(state, Context(registry.GAMES, registry.COMMANDS, str, jukebox=jukebox))
    resolvers = [each for each in registry.RESOLVERS if each in vars(music_reader).values()]
    situations = {
        name: replace(
            Situation.of(Vocabulary(PLAYERS, moods, game=game), *answers),
            resolvers=tuple(partial(each.resolve, step) for each in resolvers),
        )
        for name, (game, answers) in SITUATIONS.items()
    }
    rows = (row for row in path.read_text(encoding="utf-8").splitlines() if not row.startswith("#"))
    for name, speaker, words, plain in csv.reader(rows, delimiter="\t", quoting=csv.QUOTE_NONE):
        situation, sentences = situations[name], [] if plain == "NONE" else plain.split(" + ")
        found = [respond(parser, Utterance(each, not situation.answers), situation) for each in sentences]
        yield Line(situation, speaker, words, [each.meanings[0] for each in found])


def _acts(meaning: Meaning) -> bool:
    return templates.built_in().stakes.get(meaning.intent) != "none" and meaning.intent != "Cancel"


def verdict(line: Line, responses: Sequence[Response]) -> str:
    def gist(meanings: Sequence[Meaning]) -> list[tuple[str, dict]]:
        usual = (("player", ME), ("player", line.speaker), ("points", 1))
        return [
            (each.intent, dict(slot for slot in each.slots.items() if slot not in usual and _acts(each)))
            for each in meanings
        ]

    done = [meaning for each in responses for meaning in each.meanings]
    if any(each not in gist(line.meant) for each in gist(list(filter(_acts, done)))):
        return "wrong"
    if not line.meant:
        return "idle, asked" if any(each.guessed for each in responses) else "idle"
    if gist(done) == gist(line.meant):
        return "right"
    if any(each.guessed for each in responses):
        return "asked"
    return "missed" if responses or not line.addressed else "silent"


def spoken(ours: Ours, line: Line, number: int) -> list[Response]:
    speech = say(VOICES[number % len(VOICES)], "Referee, " * line.addressed + line.words)
    audio, _ = in_a_row([(speech, 3)], lead_in_s=1)
    noise = road_noise(len(audio), np.random.default_rng(number), 800)
    heard = ours.stream(levelled(audio + below(noise, SNR_DB)), line.situation, "referee", None)
    return [each for each in heard if not each.woken]


def row(title: str, verdicts: Sequence[str]) -> str:
    tally = Counter(verdicts)
    idle = tally["idle"] + tally["idle, asked"]
    shares = [
        f"{tally[each] / (len(verdicts) - idle):.1%}" for each in ("right", "asked", "missed", "silent")
    ]
    cells = [title, len(verdicts), *shares, tally["wrong"], f"{tally['idle, asked']} of {idle}"]
    return "| " + " | ".join(map(str, cells)) + " |"


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("--tuning", action="store_true", help="use the other half, and list its failures")
    arguments.add_argument("--typed", action="store_true", help="leave out the spoken row")
    arguments.add_argument(
        "--every", type=int, default=1, choices=range(1, 21), metavar="N", help="speak an Nth"
    )
    options = arguments.parse_args()
    with tempfile.TemporaryDirectory() as home:
        chosen = settings.load(home=Path(home))
        parser, jukebox = Parser(chosen), open_jukebox(chosen)
        lines = list(
            read(DATA / f"wordings-{'tuning' if options.tuning else 'held-out'}.tsv", parser, jukebox)
        )
        typed = (respond(parser, Utterance(each.words, each.addressed), each.situation) for each in lines)
        rows = {"Typed": (lines, ([each] if each else [] for each in typed))}
        if not options.typed:
            ours, some = Ours(chosen), lines[:: options.every]
            rows[f"Spoken, {SNR_DB} dB"] = (
                some,
                (spoken(ours, line, number) for number, line in enumerate(some)),
            )
        print(
            "| | Lines | Right | Asked | Missed | Silent | Wrong | Idle lines asked about |\n"
            + "|---" * 8
            + "|"
        )
        for title, (some, responses) in rows.items():
            verdicts = list(map(verdict, some, responses))
            print(row(title, verdicts), flush=True)
            for line, found in zip(some, verdicts, strict=True):
                if options.tuning and found not in ("right", "idle"):
                    print(f"{found}: {line.words}")


if __name__ == "__main__":
    main()
