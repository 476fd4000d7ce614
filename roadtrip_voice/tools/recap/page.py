"""Filling in `page.html`. The template escapes everything, so names and transcripts stay text."""

import base64
import io
from pathlib import Path

import jinja2
import soundfile

from roadtrip_voice.ports import RATE
from roadtrip_voice.store.chronicle import Trip
from roadtrip_voice.store.clips import from_flac
from roadtrip_voice.text.words import counted, listed
from roadtrip_voice.tools.recap import chart

_COLOURS = (
    *("#d1492e", "#17808a", "#dd9a00", "#6a4fb3", "#4c9a2a", "#d6559c"),
    *("#2b67c9", "#8a5a2b", "#6f7a82", "#18b5a0", "#8c1d40", "#a3a700"),
)


def render(trip: Trip) -> str:
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters |= {"counted": counted, "listed": listed, "mp3": _mp3}
    colours = {name: _COLOURS[place % len(_COLOURS)] for place, name in enumerate(trip.players)}
    return templates.get_template("page.html").render(
        trip=trip,
        movie_count=sum(len(game.movies) for game in trip.games),
        colour=lambda name: colours.get(name, "currentColor"),
        charts=chart,
    )


def _mp3(flac: bytes | None) -> str | None:
    """In base 64. MP3 plays in every browser, and keeps the page small enough to send."""
    audio = from_flac(flac) if flac else None
    if audio is None or not len(audio):
        return None
    file = io.BytesIO()
    soundfile.write(file, audio, RATE, format="MP3")
    return base64.b64encode(file.getvalue()).decode()
