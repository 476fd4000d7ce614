"""How much of a conversation is followed, from short dialogues that were kept out of training.

Run as `python -m benchmarks.dialogues` from the project's root. A dialogue is right when its last line does
at once what the plain sentence does in a second car. The data file explains its own form.
"""

import argparse
import re
import shutil
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from roadtrip_voice import settings
from roadtrip_voice.games.car.relearning import LINES
from roadtrip_voice.hearing.speakers.noise import road_noise
from roadtrip_voice.loop.offline import offline_loop
from roadtrip_voice.music.jukebox import open_jukebox
from roadtrip_voice.ports import RATE, Audio, Match, Utterance
from roadtrip_voice.referee.keyboard import Keyboard
from roadtrip_voice.referee.session import Session
from roadtrip_voice.settings import Settings
from tests.support.car import FAMILY, seat
from tests.support.speech import LEVEL, drive, say

DATA = Path(__file__).with_name("data") / "dialogues.txt"
SNR_DB = 10
LONGEST_SILENCE_S = 3.0  # that a speaker gives the Referee to begin its reply
COMPARED = ("game", "gm", "players", "asking", "house_rules", "sheets", "volume", "quiet", "counters")

Event = dict[str, Any]


@dataclass(frozen=True)
class Dialogue:
    pattern: str
    scene: list[str]
    lines: list[str]
    plain: list[str]  # the whole dialogue in plain sentences
    expected: str  # instead of those: declined, asks or silent


@dataclass(frozen=True)
class Outcome:
    events: list[Event]  # of the last line
    before: list[object]
    after: list[object]

    def of_type(self, kind: str, field: str) -> list[str]:
        return [event[field] for event in self.events if event["type"] == kind]


def read(half: str) -> Iterator[Dialogue]:
    """Alternate dialogues are for tuning and for reporting."""
    pattern, scene, count = "", [], 0
    for row in DATA.read_text(encoding="utf-8").splitlines():
        if row.startswith("## "):
            pattern, _, setting = row[3:].partition(" | ")
            scene = setting.split(" / ") if setting else []
        elif row and not row.startswith("#"):
            said, sign, meant = re.split(" (==?) ", row)
            lines = said.split(" / ")
            plain = [*(lines[:-1] if sign == "=" else []), *meant.split(" / ")]
            count += 1
            if count % 2 == (half == "tuning"):
                yield Dialogue(pattern, scene, lines, plain, "" if ":" in meant else meant)


def _parts(line: str, session: Session) -> tuple[str, str, bool]:
    """Who speaks, their words, and whether they use the wake word."""
    name, _, words = line.partition(": ")
    if name == "asked":
        name = (session.state()["asking"] or {}).get("player") or FAMILY[0]
    return name, words.removeprefix("- "), not words.startswith("- ")


def _type(session: Session, line: str) -> None:
    name, words, addressed = _parts(line, session)
    session.hear(Utterance(words, addressed), Match(session.players()[name]))


Car = tuple[Session, Callable[[str], None]]


@contextmanager
def typed_car(home: Settings, events: list[Event], scene: list[str]) -> Iterator[Car]:
    with Keyboard(home, open_jukebox(home), events.append, seed=1) as keyboard:

        def enter(line: str) -> None:
            keyboard.enter(line) if line.startswith("wait") else _type(keyboard.session, line)

        for line in scene:
            enter(line)
        yield keyboard.session, enter


@contextmanager
def spoken_car(home: Settings, events: list[Event], scene: list[str]) -> Iterator[Car]:
    """The scene is typed. Then each speaker waits for the Referee to finish, as people do."""
    noise = LEVEL / 10 ** (SNR_DB / 20) * road_noise(20 * RATE, np.random.default_rng(0), 800)
    with offline_loop(home, events.append, seed=1) as loop:

        def play(speech: Audio) -> None:
            start = int(loop.ears.now_s * RATE)
            loop.feed(speech + noise[np.arange(start, start + len(speech)) % len(noise)])

        def wait(seconds: float) -> None:
            play(np.zeros(int(seconds * RATE), np.float32))

        def listen() -> None:
            while loop.sound.speaking:
                wait(0.1)
            wait(0.6)

        def speak(line: str) -> None:
            if line.startswith("wait"):
                wait(float(line.split()[1]))
                return
            name, words, addressed = _parts(line, loop.session)
            count = len(events)
            play(say(name, f"{home.wake_word}, {words}." if addressed else f"{words}."))
            end_s = loop.ears.now_s + LONGEST_SILENCE_S
            while len(events) == count and loop.ears.now_s < end_s:
                wait(0.1)
            listen()

        for line in scene:
            loop.sound.hush()
            _type(loop.session, line)
        listen()
        yield loop.session, speak


def run(seated: Settings, car: Callable[..., Any], scene: list[str], lines: list[str]) -> Outcome:
    def essentials() -> list[object]:
        state = session.state()
        return [*map(state.get, COMPARED), (state["music"] or {}).get("mood")]

    events: list[Event] = []
    with tempfile.TemporaryDirectory() as folder:
        home = replace(seated, home=shutil.copytree(seated.home, Path(folder) / "home"))
        with car(home, events, scene) as (session, enter):
            for line in lines[:-1]:
                enter(line)
            before = essentials()
            events.clear()
            enter(lines[-1])
            return Outcome(list(events), before, essentials())


def judge(dialogue: Dialogue, got: Outcome, plain: Outcome | None) -> str:
    place = COMPARED.index("asking")
    before, after = ([*each[:place], *each[place + 1 :]] for each in (got.before, got.after))
    changed, asks = before != after, bool(got.after[place]) and got.after[place] != got.before[place]
    if plain is None:
        right = (
            not changed
            and {
                "declined": set(got.of_type("heard", "intent")) - {"Wake"} == {"CannotDo"},
                "asks": asks,
                "silent": not got.of_type("said", "text") and got.after == got.before,
            }[dialogue.expected]
        )
    else:
        alike = got.of_type("said", "text") == plain.of_type("said", "text")
        heard = bool(got.of_type("heard", "intent"))
        right = got.after == plain.after and heard and (changed or alike)
    return "right" if right else "wrong" if changed else "asked" if asks else "missed"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("half", choices=("tuning", "held-out"), help="failures are shown only for tuning")
    parser.add_argument(
        "--spoken", action="store_true", help=f"in Piper's voices, in road noise at {SNR_DB} dB"
    )
    arguments = parser.parse_args()
    tallies: dict[str, Counter[str]] = {}
    with tempfile.TemporaryDirectory() as folder:
        seated = replace(settings.load(), home=Path(folder))
        enrolment = (lambda name: [drive(say(name, line)) for line in LINES]) if arguments.spoken else None
        seat(seated.home, FAMILY, enrolment or (lambda name: []))
        for each in read(arguments.half):
            got = run(seated, spoken_car if arguments.spoken else typed_car, each.scene, each.lines)
            plain = None if each.expected else run(seated, typed_car, each.scene, each.plain)
            verdict = judge(each, got, plain)
            tallies.setdefault(each.pattern, Counter())[verdict] += 1
            if verdict != "right" and arguments.half == "tuning":
                heard = [*got.of_type("heard", "text"), *got.of_type("heard", "intent")]
                print(
                    f"{verdict}: {' / '.join(each.lines)} -> {heard} {got.of_type('said', 'text')}",
                    flush=True,
                )
    tallies["all"] = sum(tallies.values(), Counter())
    for pattern, tally in tallies.items():
        rest = ", ".join(f"{tally[verdict]} {verdict}" for verdict in ("asked", "missed", "wrong"))
        print(f"{pattern}: {tally['right']} of {tally.total()} right, {rest}")


if __name__ == "__main__":
    main()
