"""The ways of taking a request such as "the Thriller album" or "Adele's Hello"."""

import itertools
import re
from collections.abc import Iterator
from dataclasses import dataclass

from roadtrip_voice.music.names import ALBUM, ARTIST, GENRE, MOOD, TITLE, key
from roadtrip_voice.text.lexicon import GRAMMATICAL
from roadtrip_voice.text.words import plain

ANY = (MOOD, TITLE, ARTIST, GENRE, ALBUM)  # of two names that fit equally, the earlier kind wins
_MOST_WORDS = 24
_SONGS = r"(?:songs?|tracks?|tunes?|music|hits|stuff)"
_SOME = r"(?:(?:some|any|all|more|an?|a bit|bit|a little|one)(?: more| of)? )?(?:(?:the|my|our) )?"
_RECORD = r"(?:album|record|cd|lp)"
_CALLED = r"(?: called| named| titled)?"
_LEAD_IN = re.compile(r"^(?:me|us) ")
_TAIL = re.compile(
    r"(?: (?:please|now|again|next|after this(?: one| song)?"
    r"|for (?:me|us)|(?:from|in) (?:my|our|the) (?:music|library|playlist)"
    r"|in order|from (?:the )?(?:start|beginning|top)(?: to (?:finish|end))?"
    r"|all the way through|on shuffle|shuffled))+$"
)
_WHOLE_ALBUM = re.compile(r"in order|all the way through|start to finish")
_FORMS = [
    (re.compile(pattern), kinds)
    for pattern, kinds in (
        (rf"(?:the |that |a )?(?:song|track|tune|one){_CALLED} (?P<name>.+)", (TITLE,)),
        (rf"(?:the |that )?(?:whole |full |entire )?{_RECORD}{_CALLED} (?P<name>.+)", (ALBUM,)),
        (r"(?:the whole of|all of) (?P<name>.+)", (ALBUM, ARTIST)),
        (rf"{_SOME}(?:whole |full |entire )?(?P<name>.+) (?:{_RECORD}|soundtrack)", (ALBUM, MOOD, ARTIST)),
        (rf"{_SOME}(?:new |latest )?(?:{_SONGS}|{_RECORD}|something|anything|everything|whatever|one|more)"
         r"(?: (?:we|you)(?:'ve got| have))? (?:by|from|of|off|with|featuring) (?P<name>.+?)(?: [io]n it)?",
         (ARTIST, ALBUM, MOOD, GENRE)),
        (r"(?:the )?(?:artist|band|singer|group) (?P<name>.+)", (ARTIST,)),
        (rf"(?P<name>.+?)(?:'s)? (?:new |latest |best |greatest )?(?:{_SONGS}|{_RECORD})", (ARTIST,)),
        (rf"{_SOME}(?P<name>.+) {_SONGS}", (ARTIST, MOOD, GENRE, ALBUM)),
        (r"(?:the|that) (?P<name>.+) (?:song|theme|one)", (TITLE,)),
        (rf"{_SOME}(?P<name>.+) (?:playlist|mix|list|folder)", (MOOD, GENRE, ARTIST)),
        (rf"{_SOME}(?:playlist|genre){_CALLED} (?P<name>.+)", (MOOD, GENRE)),
        (rf"{_SOME}(?P<name>.+)", (ARTIST, MOOD, GENRE)),
    )
]  # fmt: skip
_ASKINGS = (
    r"(?:can|could|would|will|shall) (?:you|we|i)(?: have| get)?|(?:have|do) you (?:got|have)",
    r"(?:i|we)(?:'d| would)? (?:want|wanna|need|like|love|fancy)(?:(?: to)? (?:hear|listen to))?",
    r"(?:how|what) about|time for|in the mood for|hit it|(?:set|cue|change) the (?:mood|scene|tone|music)",
    r"let's(?: have| hear| listen to)?|(?:give|find|get|hit) (?:us|me)|gimme|please|thanks|now",
    r"(?:put|stick|throw|switch|turn) on|(?:switch|change)(?: it| the music)? to|play(?: us| me)?|cue",
    r"some|any|something|anything|(?:kind|sort|type|bit) of|(?:sounds?|feels?|feeling) like",
    r"music|songs?|tunes?|tracks?|soundtrack|theme|vibes?|playlist|scene|mood|atmosphere|ambience",
    r"(?:that|to) (?:fits?|suits?|match(?:es)?|go(?:es)? with)|for when|fitting|suitable",
)
_SMALL = GRAMMATICAL | {"put", "make", "set"}
_ASKING = re.compile(rf"\b(?:{'|'.join(_ASKINGS)})\b(?!')")


@dataclass(frozen=True)
class Request:
    said: str  # the whole of it, in plain words
    name: str  # a part of that, like `artist`
    kinds: tuple[str, ...]
    artist: str = ""

    def respelt(self, name: str, artist: str) -> str:
        """What was said, if it was these keys that were meant."""
        said = self.said
        for heard, meant in ((self.name, name), (self.artist, artist)):
            if heard and key(heard) != meant:
                said = said.replace(heard.removeprefix("the "), meant, 1)
        return said


def readings(words: str) -> list[Request]:
    """The most literal come first, since "Stand by Me" and "Song 2" are titles."""
    said = " ".join(plain(_signs_spelt(words)).split()[:_MOST_WORDS])
    bare = _TAIL.sub("", _LEAD_IN.sub("", said))
    kinds = (ALBUM, *ANY) if _WHOLE_ALBUM.search(said) else ANY
    found = [Request(said, said, ANY), Request(said, bare, kinds), *_by_form(said, bare)]
    for name, artist in _pairs(bare):
        found += [Request(said, name, (TITLE, ALBUM), artist), *_by_form(said, name, artist)]
    return [request for request in dict.fromkeys(found) if request.name]


def _signs_spelt(words: str) -> str:
    """`plain` would drop the signs of "P!nk", "R&B" and "No. 5"."""
    words = re.sub(r"(?:\bno\.|#) ?(?=\d)", "number ", words, flags=re.IGNORECASE)
    return " ".join(key(word) if re.search(r"\w[!$]\w|\$\w|&", word) else word for word in words.split())


def _by_form(said: str, words: str, artist: str = "") -> Iterator[Request]:
    for form, named in _FORMS:
        kinds = tuple(kind for kind in named if not artist or kind in (TITLE, ALBUM))
        if kinds and (found := form.fullmatch(words)):
            yield Request(said, found["name"], kinds, artist)


def _pairs(words: str) -> Iterator[tuple[str, str]]:
    """Each way to part the words into a name and an artist."""
    for joint in re.finditer(" (?:by|from|with) ", words):
        yield words[: joint.start()], words[joint.end() :]
    if version := re.fullmatch("(.+) the (.+) (?:one|version|song)", words):
        yield version[1], version[2]
    for joint in re.finditer("'s ", words):
        yield words[joint.end() :], words[: joint.start()]


def unjoined(request: Request) -> Iterator[Request]:
    """As in "Queen, Bohemian Rhapsody", or the other way round."""
    words = request.name.split()
    for at in range(1, len(words)):
        first, second = " ".join(words[:at]), " ".join(words[at:])
        for name, artist in ((second, first), (second, first.removesuffix("s")), (first, second)):
            yield Request(request.said, name, (TITLE, ALBUM), artist)


def scene(request: str) -> str:
    """What is left of a request for music without the asking. Its last small words stay, as in "after us"."""
    words = _ASKING.sub(" ", plain(request)).split()
    return " ".join(itertools.dropwhile(_SMALL.__contains__, words))


def description(request: str) -> str:
    """The heart of the scene: "tavern" of "play something for a tavern"."""
    words = itertools.dropwhile(_SMALL.__contains__, reversed(scene(request).split()))
    return " ".join(reversed([*words]))
