"""The quiz's topics: our one list, a family's own, and which of them some words ask for."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

import yaml
from rapidfuzz.distance import Levenshtein

from roadtrip_voice.games.quiz.cards import Card
from roadtrip_voice.language.templates import YAML_LOADER
from roadtrip_voice.text.inflection import same_thing
from roadtrip_voice.text.likeness import sounds_same
from roadtrip_voice.text.words import plain

ANYTHING = "anything"  # asked for as a topic is, it means none
_OURS = yaml.load(Path(__file__).with_suffix(".yaml").read_text(encoding="utf-8"), YAML_LOADER)
OURS = tuple(_OURS)
_NAMES = {name: topic for topic, words in _OURS.items() for name in (topic, *words["names"])}
_NAMES |= dict.fromkeys(
    (ANYTHING, "everything", "general", "general knowledge", "mix", "mixed", "mixture", "random", "any"),
    ANYTHING,
)
_PARTS = {part: topic for topic, words in _OURS.items() for part in words["parts"]}
_PADDING = re.compile(r"\b(?:a|an|the|our|my|some|all|about|of|quiz|trivia|questions?|please|stuff|things)\b")
_LETTERS_TO_A_SLIP = 6  # a name this long may be misspelt or misheard by one letter


def key(words: str) -> str:
    return " ".join(_PADDING.sub("", plain(words.replace("&", " and "))).split())


def from_heading(heading: str) -> str | None:
    """A family's "Movies" joins our films. Any other name is a topic of their own."""
    name = heading.rpartition(":")[2]  # the Open Trivia Database has "Entertainment: Film"
    topic = next((topic for known, topic in _NAMES.items() if same_thing(known, key(name))), None)
    if topic == ANYTHING or not key(name):
        return None
    return topic or re.sub(r"\s*\b(?:quiz|trivia|questions)\b", "", name.lower()).strip(" -.!")


def own(cards: Iterable[Card]) -> list[str]:
    return list(dict.fromkeys(topic for card in cards for topic in card.topics if topic not in _OURS))


def named(words: str, cards: Sequence[Card]) -> str | None:
    """The topic that these words name, or ANYTHING. A family's own comes before ours."""
    names = [*((key(topic), topic) for topic in own(cards)), *_NAMES.items()]
    said = key(words)
    alike = (topic for is_alike in (same_thing, _nearly) for name, topic in names if is_alike(name, said))
    return next(alike, None)


def nearest(words: str, cards: Sequence[Card]) -> list[str]:
    """The topics that have something to do with words that name none: sport, for "Spanish football"."""
    said = key(words).split()
    runs = [" ".join(said[at : at + size]) for size in (2, 1) for at in range(len(said))]
    names = [(word, topic) for topic in own(cards) for word in key(topic).split() if word != "and"]
    names += [*_PARTS.items(), *_NAMES.items()]
    found = (topic for run in runs for name, topic in names if topic != ANYTHING and same_thing(name, run))
    return list(dict.fromkeys(found))


def _nearly(name: str, said: str) -> bool:
    is_a_slip = len(name) >= _LETTERS_TO_A_SLIP and Levenshtein.distance(name, said) == 1
    return said not in _PARTS and (is_a_slip or sounds_same(name, said))
