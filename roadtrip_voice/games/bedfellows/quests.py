"""The plain text form of a quest, ours or a family's. docs/quests.md describes it."""

import functools
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from roadtrip_voice.text.inflection import stem
from roadtrip_voice.text.lexicon import GRAMMATICAL
from roadtrip_voice.text.words import listed, plain, tidy
from roadtrip_voice.user_files import BadFile, Skip, read_text

OTHER = "other"
APPROACHES = ("talk", "force", "stealth", "trick", "daring", "craft", "magic", OTHER)
MOST_SCENES = 8
LONGEST_LINE = 400
_HEADINGS = ("quest", "scene", "ending", "rough ending")
_ALSO_CALLED = {"trickery": "trick", "happy ending": "ending"}


@dataclass(frozen=True)
class Outcome:
    success: str = ""
    failure: str = ""  # with none, the approach is safe


@dataclass
class Obstacle:
    """One scene, as it is written."""

    words: str
    outcomes: dict[str, Outcome] = field(default_factory=dict)


@dataclass
class Script:
    goal: str
    scenes: list[Obstacle] = field(default_factory=list)
    ending: str = ""
    rough_ending: str = ""

    def add(self, line: str) -> None:
        """Raises ValueError, saying what is wrong with the line."""
        heading, words = _parted(line)
        if heading not in (*_HEADINGS, *APPROACHES):
            starts = listed((f"{each}:" for each in (*_HEADINGS, *APPROACHES)), "or")
            raise ValueError(f"it must begin with {starts}")
        if not words:
            raise ValueError(f'it needs some words after "{heading}:".')
        if heading == "scene":
            if len(self.scenes) == MOST_SCENES:
                raise ValueError(f"a quest can have {MOST_SCENES} scenes at most. Split it in two.")
            self.scenes.append(Obstacle(words))
        elif heading == "ending":
            self.ending = words
        elif heading == "rough ending":
            self.rough_ending = words
        elif not self.scenes:
            raise ValueError('it needs a "Scene:" line before it.')
        elif heading in self.scenes[-1].outcomes:
            raise ValueError(f'this scene already has a "{heading}:" line. Remove one.')
        elif words.count("|") > 1:
            raise ValueError("it can have only one |, between success and failure.")
        else:
            self.scenes[-1].outcomes[heading] = Outcome(*map(str.strip, words.split("|")))


def _parted(line: str) -> tuple[str, str]:
    heading, colon, words = line.partition(":")
    heading = plain(heading) if colon else ""
    return _ALSO_CALLED.get(heading, heading), words.strip()


@functools.lru_cache(maxsize=64)
def script_of(card: str) -> Script:
    """A card is the lines of one quest, which `read` has checked."""
    first, *rest = card.split("\n")
    script = Script(_parted(first)[1].rstrip(".!"))
    for line in rest:
        script.add(line)
    return script


def read(path: Path, skip: Skip) -> Iterator[str]:
    """A quest with a faulty line is left out whole, since its story would have a hole."""
    for lines in _quests_in(path):
        script = Script("")
        for at, (number, line) in enumerate(lines):
            try:
                if len(line) > LONGEST_LINE:
                    raise ValueError(f"it is longer than {LONGEST_LINE} characters. Shorten it.")
                if at:
                    script.add(line)
                elif _parted(line)[0] != "quest" or not _parted(line)[1]:
                    raise ValueError('a quest must begin with "Quest:" and its goal.')
            except ValueError as error:
                skip(BadFile(path, str(error), number))
                break
        else:
            yield "\n".join(line for _, line in lines)


def _quests_in(path: Path) -> list[list[tuple[int, str]]]:
    """The numbered lines of each. In a file that is named for quests, a bare goal is one too."""
    quests: list[list[tuple[int, str]]] = []
    takes_goals = "quest" in map(stem, plain(path.stem).split())
    for number, line in enumerate(map(tidy, read_text(path).split("\n")), 1):
        heading = _parted(line)[0]
        if line.startswith("#") or not plain(line):
            continue
        if heading == "quest" or (heading in (*_HEADINGS, *APPROACHES) and not quests):
            quests.append([(number, line)])
        elif heading in (*_HEADINGS, *APPROACHES) or (quests and _is_open(quests[-1], heading)):
            quests[-1].append((number, line))
        elif takes_goals:
            quests.append([(number, f"Quest: {line}")])
    return quests


def _is_open(lines: list[tuple[int, str]], next_heading: str) -> bool:
    """Whether a line with no known heading is a slip in this quest, rather than a goal that follows it."""
    has_ended = _parted(lines[-1][1])[0].endswith("ending")
    return len(lines) > 1 and (bool(next_heading) or not has_ended)


def about(words: str, cards: Iterable[str]) -> str | None:
    """The quest that has most of these words in its goal, or failing that, in its scenes."""

    def stems(text: str) -> list[str]:
        return [stem(word) for word in plain(text).split() if word not in GRAMMATICAL]

    def fit(card: str) -> tuple[int, int]:
        script = script_of(card)
        scenes = stems(" ".join(scene.words for scene in script.scenes))
        return len(wanted & set(stems(script.goal))), sum(word in wanted for word in scenes)

    wanted = set(stems(words))
    best = max(cards, key=fit)
    return best if any(fit(best)) else None
