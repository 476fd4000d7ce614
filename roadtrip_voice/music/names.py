"""The names by which a track can be asked for, as they are said."""

import functools
import re
from collections.abc import Iterator
from typing import NamedTuple

from roadtrip_voice.text.phones import phones
from roadtrip_voice.text.saying import ways_to_say
from roadtrip_voice.text.words import plain

TITLE, ARTIST, ALBUM, GENRE, MOOD = "title", "artist", "album", "genre", "mood"

_MOST_WAYS = 4  # of one name
_FEATURING = r"\b(?:feat|ft|featuring)\b\.?"
_GUEST = re.compile(rf"(?:{_FEATURING}|(?<=[(\[])with\b)([^)\]]+)", re.I)
_ASIDE = re.compile(
    rf"[(\[][^)\]]*[)\]]|\s{_FEATURING}\s.*|\s-\s.*(remaster|version|live|edit|mix|from|mono).*", re.I
)
_PART = re.compile(r",?\s*\b(?:part|volume) \w+$", re.I)
# A slash with one or two letters beside it, as in AC/DC, parts nobody.
_BETWEEN_ARTISTS = re.compile(
    rf"[;,&+]|(?<=[\w ]{{3}})/(?=[\w ]{{3}})|{_FEATURING}| (?:and|with|x|vs\.?) ", re.I
)
_RESPELLINGS = (
    (re.compile(r"(?<=[a-z])!(?=[a-z])", re.I), "i"),  # P!nk
    (re.compile(r"\$(?=[a-z])|(?<=[a-z])\$", re.I), "s"),  # Ke$ha
    (re.compile(r"\bpt\b\.? ?", re.I), "Part "),
    (re.compile(r"\bvol\b\.? ?", re.I), "Volume "),
    (re.compile(r"(?<= )'?n'?(?= )|'n'", re.I), " and "),
    (re.compile(r"(?<=[a-z]{2})in'(?!\w)", re.I), "ing"),
)
_INITIALS = re.compile(r"\b[A-Z]{2,4}(?![A-Za-z])")
_THREE_FIGURES = re.compile(r"\b([1-9])([1-9][0-9])\b")  # blink-182


class Name(NamedTuple):
    kind: str
    key: str  # plain words
    sound: str  # a character for each phone


@functools.lru_cache(maxsize=1024)
def key(words: str) -> str:
    """The usual way to say a written name, or what was heard, with no leading "the"."""
    return next(iter(_ways(words)), "")


def sound(said: str) -> str:
    return "".join(chr(ord("0") + phone) for phone in phones(said)) if said.isascii() else ""


def of_track(title: str, artists: str, album: str, genres: str) -> set[Name]:
    """Several artists or genres are parted by semicolons."""
    guests = [guest for found in _GUEST.findall(title) for guest in _artists(found)]
    written = {
        TITLE: [title, *_shortened(title)],
        ARTIST: [*_artists(artists), *guests],
        ALBUM: [album, *_shortened(album)],
        GENRE: re.split("[;,/|]", genres),
    }
    return {name for kind, texts in written.items() for text in texts for name in named(kind, text.strip())}


@functools.lru_cache(maxsize=1024)
def named(kind: str, text: str) -> tuple[Name, ...]:
    ways = _ways(text)[:_MOST_WAYS] + _ways(_THREE_FIGURES.sub(r"\1 \2", text))[:1]
    if kind != GENRE and len(text.split()) <= 2:
        ways += _ways(_INITIALS.sub(lambda letters: f" {' '.join(letters[0].lower())} ", text))[:1]
    return tuple(Name(kind, way, sound(way)) for way in dict.fromkeys(ways))


def _ways(text: str) -> list[str]:
    for written, said in _RESPELLINGS:
        text = written.sub(said, text)
    ways = [plain(text)] if text.replace(" ", "").isalpha() and text.islower() else ways_to_say(text)
    return [way.replace("'", "").removeprefix("the ") for way in ways if way]


def _shortened(name: str) -> Iterator[str]:
    """Without "(Remastered)", then without "Part 2", and each half of "Take Me Home, Country Roads"."""
    yield (bare := _ASIDE.sub(" ", name).strip())
    yield _PART.sub("", re.sub(r"\bpt\b\.? ?", "Part ", bare, flags=re.I))
    halves = bare.split(", ")
    if (
        len(halves) == 2
        and all(" " in half for half in halves)
        and not re.search(r"\b(?:pt|part|vol)", bare, re.I)
    ):
        yield from halves


def _artists(credit: str) -> list[str]:
    """Each act as it is credited, and each of those that it may be made of."""
    acts = re.split(rf";|{_FEATURING}", credit, flags=re.I)
    return [*acts, *_BETWEEN_ARTISTS.split(credit)]
