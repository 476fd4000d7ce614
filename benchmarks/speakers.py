"""Who spoke: real people in road noise, calm, excited and clipped, and a long trip with two similar voices.

A corpus is a folder with a folder of recordings for each person, the enrolment's first. docs/speakers.md has
the method.
"""

import argparse
import dbm.dumb
import hashlib
import itertools
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator, MutableMapping, Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

import numpy as np
import soxr

from roadtrip_voice import recordings, settings
from roadtrip_voice.hearing.speakers import load_encoder
from roadtrip_voice.hearing.speakers.clipping import clip
from roadtrip_voice.hearing.speakers.enrolment import speech_in
from roadtrip_voice.hearing.speakers.noise import road_noise, with_noise
from roadtrip_voice.hearing.speakers.voiceprints import Encoder, Voiceprints, loudest_part
from roadtrip_voice.ports import RATE, Audio, Match

CAR = 5
COMMAND_S, WORD_S = 1.5, 0.45
Take = Callable[[Audio, int], Audio]  # a recording as it reaches the Referee, in one stretch of noise


class Remembered:
    """Embeds each sound once, which makes a second run, or one with other thresholds, quick."""

    def __init__(self, encoder: Encoder, kept: MutableMapping) -> None:
        self._encoder, self._kept = encoder, kept

    def embed(self, audio: Audio) -> Audio:
        key = hashlib.sha1(type(self._encoder).__name__.encode() + audio.tobytes()).digest()
        if key not in self._kept:
            self._kept[key] = self._encoder.embed(audio).astype(np.float32).tobytes()
        return np.frombuffer(self._kept[key], np.float32)


class Bench:
    def __init__(self, options: argparse.Namespace, kept: MutableMapping, home: Path) -> None:
        chosen = settings.load()
        chosen = replace(chosen, speaker_model=options.speaker_model or chosen.speaker_model)
        encoder, model, thresholds = load_encoder(chosen)
        self.encoder = Remembered(encoder, kept)
        self.voices = Voiceprints(self.encoder, model, thresholds, home)
        self.stretches = range(options.stretches)
        self.noise = (
            read(options.noise) if options.noise else road_noise(60 * RATE, np.random.default_rng(0), 800)
        )
        folders = sorted(each for each in options.corpus.iterdir() if each.is_dir())
        # In twos, since corpora often number men and women alternately.
        half = [each for at, each in enumerate(folders) if at // 2 % 2 == (options.half == "report")]
        people = [[read(path) for path in sorted(each.iterdir())] for each in half]
        self.enrolments = [[speech_in(chosen, each)[0] for each in one[: options.enrol]] for one in people]
        self.lines = [one[max(options.enrol, options.test_from) :] for one in people]

    def noisy(self, speech: Audio, stretch: int, snr_db: float = 10) -> Audio:
        place = np.random.default_rng([stretch, int(1e4 * np.abs(speech).sum())]).integers(len(self.noise))
        return with_noise(speech, np.resize(np.roll(self.noise, -place), len(speech)), snr_db)

    def command(self, line: Audio, stretch: int) -> Audio:
        return self.noisy(loudest_part(line, COMMAND_S), stretch)

    def word(self, line: Audio, stretch: int) -> Audio:
        return self.noisy(np.pad(loudest_part(line, WORD_S), int(0.15 * RATE)), stretch, snr_db=8)

    def clipped(self, overload: float) -> Take:
        """At a microphone's own rate, so that the tops are no longer flat when they arrive."""

        def take(line: Audio, stretch: int) -> Audio:
            raw = soxr.resample(self.command(line, stretch), RATE, 48_000)
            return soxr.resample(clip(raw, overload), 48_000, RATE)

        return take

    def cars(self) -> Iterator[tuple[list[int], int]]:
        """Everyone is the stranger once, to the five who come next."""
        count = len(self.lines)
        for stranger in range(count):
            yield [(stranger + seat) % count for seat in range(1, CAR + 1)], stranger

    def seat(self, people: Sequence[int]) -> None:
        self.voices.know({person: self.enrolments[person] for person in people})

    def judge(
        self, takes: dict[int, list[Audio]], people: Sequence[int], strangers: Sequence[int]
    ) -> Counter:
        tally: Counter = Counter()
        for person in (*people, *strangers):
            for audio in takes[person]:
                tally.update(_verdicts(self.voices.identify([audio]), person, people))
        return tally

    def takes(self, take: Take, stretch: int, part: slice = slice(None)) -> dict[int, list[Audio]]:
        return {who: [take(line, stretch) for line in lines[part]] for who, lines in enumerate(self.lines)}

    def in_cars(self, take: Take) -> list[Counter]:
        takes = [self.takes(take, stretch) for stretch in self.stretches]
        tallies: list[Counter] = [Counter() for _ in takes]
        for people, stranger in self.cars():
            self.seat(people)
            for tally, each in zip(tallies, takes, strict=True):
                tally += self.judge(each, people, [stranger])
        return tallies

    def most_alike(self) -> list[int]:
        """The two most similar voices, and then the others."""
        means = [np.mean([self.encoder.embed(each) for each in lines], axis=0) for lines in self.enrolments]
        means = [each / np.linalg.norm(each) for each in means]
        everyone = range(len(means))
        pair = max(itertools.combinations(everyone, 2), key=lambda two: means[two[0]] @ means[two[1]])
        return [*pair, *(person for person in everyone if person not in pair)]

    def long_trip(self, commands: int) -> Iterator[tuple[str, list[Counter]]]:
        """One of the pair talks four times as much as the other, and claims every unclear line of both."""
        *people, stranger = self.most_alike()[: CAR + 1]
        talkers = [*[people[0]] * 4, *people[1:], stranger]
        said = [self.takes(self.command, stretch, slice(0, None, 2)) for stretch in self.stretches]
        unseen = [self.takes(self.command, stretch, slice(1, None, 2)) for stretch in self.stretches]
        random, stops = np.random.default_rng(0), (0, commands // 10, commands // 2, commands)
        self.seat(people)
        for given in range(commands + 1):
            if given in stops:
                yield f"The pair, after {given}", [self.judge(each, people[:2], []) for each in unseen]
                yield "  The whole car", [self.judge(each, people, [stranger]) for each in unseen]
            talker = talkers[random.integers(len(talkers))]
            lines = said[random.integers(len(said))][talker]
            match = self.voices.identify([lines[random.integers(len(lines))]])
            if match.speaker is not None:
                self.voices.learn(match.speaker, match, confirmed=False)
            elif talker != stranger:
                self.voices.learn(people[0] if talker in people[:2] else talker, match, confirmed=True)


def _verdicts(match: Match, person: int, aboard: Sequence[int]) -> list[str]:
    probable = match.likeliest if match.probable else None
    if person in aboard:
        found = {
            "players": True,
            "named": match.speaker == person,
            "misnamed": match.speaker not in (person, None),
            "probable": probable == person,
            "probably wrong": probable not in (person, None),
            "disowned": match.stranger,
        }
    else:
        found = {
            "strangers": True,
            "taken": match.speaker is not None,
            "probably taken": probable is not None,
            "spotted": match.stranger,
        }
    return [name for name, holds in found.items() if holds]


COLUMNS = {
    **dict.fromkeys(("named", "misnamed", "probable", "probably wrong", "disowned"), "players"),
    **dict.fromkeys(("taken", "probably taken", "spotted"), "strangers"),
}


def show(title: str, tallies: list[Counter]) -> None:
    """The mean over the stretches of noise, and for the first column their range."""
    shares = [[100 * each[name] / each[of] for each in tallies if each[of]] for name, of in COLUMNS.items()]
    cells = [f"{np.mean(each):.1f}%" if each else "" for each in shares]
    cells[0] += f" ({min(shares[0]):.0f} to {max(shares[0]):.0f})"
    print(f"| {title} | {' | '.join(cells)} |", flush=True)


def read(path: Path) -> Audio:
    return recordings.read(path, 3600)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="twelve people or more")
    parser.add_argument("--noise", type=Path, help="a recording of a road; by default, synthetic noise")
    parser.add_argument("--speaker-model", type=Path)
    parser.add_argument("--half", choices=["tune", "report"], default="report")
    parser.add_argument("--enrol", type=int, default=4, help="how many recordings enrol each person")
    parser.add_argument("--test-from", type=int, default=0, help="skips this many, enrolled or not")
    parser.add_argument("--stretches", type=int, default=3, help="of noise")
    parser.add_argument("--only", nargs="+", choices=["commands", "words", "clipped", "trip"])
    parser.add_argument("--cache", type=Path, help="keeps embeddings between runs with one model")
    options = parser.parse_args()
    with ExitStack() as stack:
        kept = stack.enter_context(dbm.dumb.open(str(options.cache))) if options.cache else {}
        bench = Bench(options, kept, Path(stack.enter_context(tempfile.TemporaryDirectory())))
        if len(bench.lines) <= CAR or not all(len(lines) > 1 for lines in bench.lines):
            parser.error("it needs twelve people, each with two recordings more than enrol them")
        print(f"| | {' | '.join(name.capitalize() for name in COLUMNS)} |\n{'|---' * (len(COLUMNS) + 1)}|")
        for part, title, take in (
            ("commands", "Commands", bench.command),
            ("words", "One word", bench.word),
            ("clipped", "Clipped by 10 dB", bench.clipped(3.2)),
            ("clipped", "Clipped by 18 dB", bench.clipped(8)),
        ):
            if part in (options.only or [part]):
                show(title, bench.in_cars(take))
        if "trip" in (options.only or ["trip"]):
            for title, tallies in bench.long_trip(commands=2000):
                show(title, tallies)


if __name__ == "__main__":
    main()
