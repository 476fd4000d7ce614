"""How well the music follows stories of several scenes, told by four Piper voices in synthetic road noise.

Talk about real life is to leave the music alone, so the scene before it still counts. A change is needless if
it is to a mood that does not fit, or is the second in one scene.
"""

import itertools
import random
import statistics
import time
from collections.abc import Iterator
from dataclasses import dataclass, field

from benchmarks.music.car import SNR_DB, home, lines_of
from roadtrip_voice.music.jukebox import Jukebox
from roadtrip_voice.ports import RATE
from roadtrip_voice.referee.keyboard import Keyboard
from tests.support.car import FAMILY

_FOLLOW = "Referee, you pick the music from now on."
_WORDS_A_SECOND = 2.8
_PAUSES_S = (0.6, 2.5)
_Told = Iterator[tuple[int, float, str | None]]  # the scene's number, some seconds, and the mood after them


@dataclass
class Scene:
    fitting: list[str]
    is_real_life: bool
    lines: list[str] = field(default_factory=list)


def read(name: str) -> list[list[Scene]]:
    stories: list[list[Scene]] = []
    for line in lines_of(name):
        if line == "## story":
            stories.append([])
        elif stories and line.startswith("# "):
            is_real_life = line == "# real life"
            stories[-1].append(
                Scene(stories[-1][-1].fitting if is_real_life else line.split()[1:], is_real_life)
            )
        elif stories:
            stories[-1][-1].lines.append(line)
    return stories


def _turns(story: list[Scene]) -> Iterator[tuple[int, str, str, float]]:
    dice = random.Random(0)
    for number, scene in enumerate(story):
        for line in scene.lines:
            yield number, dice.choice(FAMILY), line, dice.uniform(*_PAUSES_S)


def _typed(story: list[Scene]) -> _Told:
    with home() as settings, Keyboard(settings, Jukebox(settings), lambda event: None) as keyboard:
        keyboard.enter(f"Sam: {_FOLLOW}")
        for number, name, line, pause_s in _turns(story):
            seconds = len(line.split()) / _WORDS_A_SECOND
            for typed, taken_s in (
                (f"wait {seconds}", seconds),
                (f"{name}: {line}", 0),
                (f"wait {pause_s}", pause_s),
            ):
                keyboard.enter(typed)
                yield number, taken_s, keyboard.session.state()["music"]["mood"]


def _spoken(story: list[Scene], cpu_s: list[float]) -> _Told:
    """`cpu_s` gets the whole loop's time, the part of it that went on following, and the longest reading."""
    from roadtrip_voice.loop.offline import offline_loop
    from roadtrip_voice.referee.soundtrack import Soundtrack
    from tests.support.speech import drive, say

    def timed(*arguments):
        started_s = time.process_time()
        change = Soundtrack.advance(soundtrack, *arguments)
        taken_s = time.process_time() - started_s
        cpu_s[1:] = cpu_s[1] + taken_s, max(cpu_s[2], taken_s)
        return change

    with home(voices=True) as settings, offline_loop(settings, lambda event: None) as loop:
        loop.sound.play = lambda track: None  # the cabin is not simulated, so it would only cost time
        loop.feed(drive(1, say("Sam", _FOLLOW), 7))
        assert loop.session.state()["music"]["following"]
        soundtrack = loop.session._dj.soundtrack
        soundtrack.advance = timed
        for number, name, line, pause_s in _turns(story):
            audio = drive(say(name, line), pause_s, snr_db=SNR_DB)
            for second in (audio[start : start + RATE] for start in range(0, len(audio), RATE)):
                started_s = time.process_time()
                loop.feed(second)
                cpu_s[0] += time.process_time() - started_s
                yield number, len(second) / RATE, loop.session.state()["music"]["mood"]


def measure(*, tuning: bool, typed: bool) -> None:
    total_s = fitting_s = 0.0
    needless, on_the_road, never, delays_s, cpu_s = 0, 0, 0, [], [0.0, 0.0, 0.0]
    for story in read("stories-tuning.txt" if tuning else "stories-held-out.txt"):
        playing = "adventure"
        told = _typed(story) if typed else _spoken(story, cpu_s)
        for number, moments in itertools.groupby(told, key=lambda moment: moment[0]):
            scene, into_s, changes = story[number], 0.0, []
            found_s = 0.0 if playing in scene.fitting else None
            for _, seconds, mood in moments:
                into_s += seconds
                fitting_s += seconds * (playing in scene.fitting)
                if mood != playing:
                    changes.append(f"{mood} at {into_s:.0f} s")
                    needless += mood not in scene.fitting or bool(found_s)
                    on_the_road += scene.is_real_life and mood not in scene.fitting
                    found_s = into_s if mood in scene.fitting and not found_s else found_s
                playing = mood
            total_s += into_s
            never += found_s is None
            delays_s += [found_s] if found_s else []
            label = "real life" if scene.is_real_life else " or ".join(scene.fitting)
            print(f"{label}, {into_s:.0f} s: {', '.join(changes) or 'no change'}")
    print(f"In a fitting mood for {fitting_s / total_s:.0%} of {total_s / 60:.1f} minutes")
    print(
        f"Needless changes: {needless}, of which {on_the_road} in real life. Scenes never followed: {never}"
    )
    print(f"A new scene took {statistics.median(delays_s):.0f} s (median), {max(delays_s):.0f} s at most")
    if not typed:
        print(f"CPU: {cpu_s[0] / total_s:.1%} of a core, of which following took {cpu_s[1] / total_s:.1%}")
        print(f"The longest reading of talk took {cpu_s[2]:.2f} s")
