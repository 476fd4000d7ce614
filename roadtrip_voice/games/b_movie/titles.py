"""A film's title, made from the ideas in it."""

from roadtrip_voice.games.b_movie.movie import Movie
from roadtrip_voice.games.core.step import Step
from roadtrip_voice.text.lexicon import GRAMMATICAL
from roadtrip_voice.text.words import plain

THINGS = ("character", "prop", "setting", "special effect", "genre")  # the rest are events
_EVENTS = ("finale", "plot twist")
_SHORT, _LONGEST_NOUN, _LONGEST_SUBTITLE = 4, 3, 7  # words
_UNCAPITALISED = {"a", "an", "the", "and", "or", "of", "in", "on", "at", "to", "for", "from", "with"}


def noun_in(idea: str) -> str:
    """The thing itself: "rubber chicken", of "a rubber chicken that knows too much"."""
    words = idea.partition(",")[0].strip(' .!?"').split()
    while words[1:] and (plain(words[0]) in GRAMMATICAL or plain(words[0]) in ("lots", "loads")):
        words.pop(0)
    if len(words) > _SHORT:
        end = next((at for at, word in enumerate(words) if plain(word) in GRAMMATICAL), len(words))
        words = words[: min(end, _LONGEST_NOUN)]
    return " ".join(words)


def invent(step: Step, movie: Movie) -> str:
    """The players' own ideas come before any card, and the character before the rest."""
    own = [asset for asset in (*THINGS, *_EVENTS) if asset in movie.authors] or ["character"]
    star, *others = [noun for asset in own if asset in THINGS and (noun := _noun(step, movie, asset))] or [""]
    start = step.draw("title-start")
    if not star:
        subtitle = step.text(movie.assets[own[0]]).strip(" .!?").split()[:_LONGEST_SUBTITLE]
        return f"{start} {step.draw('title-end')}: {_as_title(' '.join(subtitle))}"
    if len(star.split()) >= _LONGEST_NOUN:
        return f"{start} {star}"
    has_co_star = bool(others) and step.pick((True, False))
    if has_co_star:
        return f"{start} {star} and the {others[0]}"
    return f"{start} {step.draw('title-middle')} {star}"


def _noun(step: Step, movie: Movie, asset: str) -> str:
    return _as_title(noun_in(step.text(movie.assets[asset])))


def _as_title(text: str) -> str:
    return " ".join(
        word if at and word in _UNCAPITALISED else word[0].upper() + word[1:]
        for at, word in enumerate(text.split())
    )
