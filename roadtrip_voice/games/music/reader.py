"""What no classifier can know of a request for music: its scene, the car's own names, and amounts."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from roadtrip_voice.games.core.reading import reader, resolver
from roadtrip_voice.games.core.step import Step
from roadtrip_voice.games.music.volume import HIGHEST_DIAL
from roadtrip_voice.games.table.reading.durations import DURATION, seconds_in, seconds_of
from roadtrip_voice.games.table.reading.phrases import figured
from roadtrip_voice.language.grammar import Meaning
from roadtrip_voice.music import requests
from roadtrip_voice.music.moods import BUILT_IN, MEANINGS
from roadtrip_voice.music.names import ALBUM, MOOD, TITLE
from roadtrip_voice.music.story import REAL_LIFE
from roadtrip_voice.ports import Selection
from roadtrip_voice.text.lexicon import COMMON, GRAMMATICAL
from roadtrip_voice.text.words import after_words, plain
from roadtrip_voice.understanding.reading import LIKELY, SURE, WORTH_ASKING, Line, Reading

_POLITELY = (
    r"(?:(?:please|(?:can|could|will|would) (?:you|we|i)|(?:i|we) (?:want to|wanna)|i'd like to"
    r"|let's(?! play)) )*"
)
_TO_PLAY = re.compile(rf"{_POLITELY}(?:play|put on|stick on|hear|listen to|shuffle) ")
_WANTING = r"have|i want|i'd like|i fancy|i'm in the mood for|how about|give us|(?:have you )?got|do you have"
_TO_HAVE = re.compile(rf"{_POLITELY}(?:(?:{_WANTING}) )?")
_NO_NAME = re.compile(r"(?:the |a |an )?(?:games?|again|on|next|nicely)")  # whatever songs the car has
_ANY_MUSIC = re.compile(r"(?:me |us )?(?:(?:some|a|any|the|my|our) )?(?:music|songs?|tunes?)")
_NEXT = re.compile(r",? (?:next|after this(?: one| song)?)(?:,? please)?\W*$", re.IGNORECASE)
_DESCRIBES = re.compile(
    r"\bmusic\b|^(?:me |us )?(?:something|anything|(?:some|an?) .*(?:song|tune|track)s?)\b"
)
_NAMES_AN_ARTIST = re.compile(r"(?:(?!\bfor\b).)*\b(?:by|from|called|album)\b")
_OF_A_SCENE = r"(?:music|vibes?|mood|atmosphere|ambience)"
_THE_MUSIC = re.compile(r"\b(?:music|songs?|tracks?|tunes?)\b", re.IGNORECASE)
_OWN_CHOICES = {
    "PlayFavourites": re.compile(
        r"(?:\w+ ){0,3}(?:favou?rites?|liked)(?: (?:songs?|music|tracks?|tunes|playlist))?"
    ),
    "Shuffle": re.compile(r"(?:\w+ ){0,2}random(?: (?:songs?|music|tracks?|tunes))?"),
}
_UNSPELT = 0.035  # so that the classifier still has its say
_A_LONG_NAME = 3  # words
_WORTH_BACKING = 0.2
_NO_SCENE = 0.8
_VAGUE = 0.3
_TIMED = ("StopMusic", "PauseMusic", "Mute", "Quiet")
_TIME = re.compile(rf"\b(in|after|for|of)? ?(?:(?:the next|about|around|like|roughly) )*({DURATION})")
_NEXT_HOUR = re.compile(r"(?<=the next )(?=hour)")
_A_MOMENT = re.compile(r"an? (?:min|sec)\w*|a few .*|[12] sec\w*")  # which nobody means to the letter
_TO_A_LEVEL = re.compile(r"\b(?:to|at) (?:level |about )?(\d{1,3}(?:\.\d+)?)\b(?! (?:more|of|notch|mile))")
_DIRECTION = re.compile(r"\b(?:(?P<up>up|raise|increase)|down|lower|decrease|reduce)\b")
_PERCENT = re.compile(r"%|\bper ?cent\b", re.IGNORECASE)


@reader
def library_names(step: Step, line: Line) -> Iterator[Reading]:
    """ "Play Help" and a bare "Adele's Hello" are requests only because the car has those songs."""
    jukebox, words = step.context.jukebox, _asked_for(line)
    if not line.addressed or _names_nothing(words):
        return
    meaning, found = Meaning("PlayTitle", {"title": words}, free=True), jukebox.spelt(words)
    if _TO_PLAY.match(plain(line.text)):
        best = found or next(iter(jukebox.likeliest(words)), None)
        if best and best.is_close:
            yield Reading((meaning,), SURE if found else max(LIKELY, best.closeness / 100 - _UNSPELT))
    elif found and _is_distinctive(found.selection, line):
        yield Reading((meaning,), LIKELY)


def _asked_for(line: Line) -> str:
    asking = _TO_PLAY.match(plain(line.text)) or _TO_HAVE.match(plain(line.text))
    return after_words(line.text, len(asking[0].split()) if asking else 0).rstrip("?")


def _names_nothing(words: str) -> bool:
    """As "some music" does. "One" and "Something" are titles when they are written as titles."""
    is_vague = not (requests.description(words) or words.istitle() or "the song " in words.lower())
    return is_vague or bool(_NO_NAME.fullmatch(plain(words)))


def _is_distinctive(selection: Selection, line: Line) -> bool:
    """Enough to be a request with no verb."""
    unusual = set(selection.name.split()) - COMMON - GRAMMATICAL
    is_a_player = selection.name in map(plain, line.vocabulary.called)
    is_one_word_title = selection.kind in (TITLE, ALBUM) and " " not in selection.name
    is_long = len(selection.name.split()) >= _A_LONG_NAME and plain(_asked_for(line)) != plain(line.text)
    return bool(selection.artist or is_long or (unusual and not (is_a_player or is_one_word_title)))


@resolver
def what_to_play(step: Step, reading: Reading) -> Reading:
    """A mood or a name, whichever of the two the classifier took it for."""
    if reading.missing == "mood" and [each.intent for each in reading.meanings] == ["PlayMood"]:
        meaning = _described(step, requests.description(reading.line.text), reading.line.text)
        return replace(reading, meanings=(meaning,), missing="") if meaning else reading
    if reading.missing == "title" and step.context.jukebox.spelt(words := _asked_for(reading.line)):
        named = tuple(replace(each, slots={"title": words}, free=True) for each in reading.meanings)
        reading = replace(reading, meanings=named, missing="")
    if reading.missing:
        return reading
    if [each.slots.get("title") for each in reading.meanings] in (["something"], ["anything"]):
        return replace(reading, meanings=(Meaning("PlayMood"),), missing="mood")
    meanings = (
        _titled(step, each, reading.line) if each.intent == "PlayTitle" else each for each in reading.meanings
    )
    return replace(reading, meanings=tuple(meanings))


def _titled(step: Step, meaning: Meaning, line: Line) -> Meaning:
    jukebox, words = step.context.jukebox, str(meaning.slots["title"])
    said, spelt = plain(words), jukebox.spelt(words)
    if _ANY_MUSIC.fullmatch(said) and not (spelt and words.istitle()):
        return Meaning("ResumeMusic")
    if said in MEANINGS.values() or (said in jukebox.moods() and not spelt):
        return Meaning("PlayMood", {"mood": jukebox.moods().get(said, said)})
    if _NEXT.search(line.text) and not (
        spelt and said.endswith(" next") and spelt.selection.name.endswith("next")
    ):
        return Meaning("QueueTitle", {"title": _NEXT.sub("", words)}, free=True)
    if spelt:
        return (
            Meaning("PlayMood", {"mood": spelt.selection.name}) if spelt.selection.kind == MOOD else meaning
        )
    if intent := next((intent for intent, form in _OWN_CHOICES.items() if form.fullmatch(said)), None):
        return Meaning(intent)
    is_a_description = _DESCRIBES.search(said) or re.search(
        rf"{re.escape(said)} {_OF_A_SCENE}", plain(line.text)
    )
    if not is_a_description or _NAMES_AN_ARTIST.match(said):
        return meaning
    if any(each.is_close and each.selection.kind != TITLE for each in jukebox.likeliest(words)[:1]):
        return meaning
    described = _described(step, requests.description(words), words)
    return described if described and described.intent == "PlayMood" else meaning


def _described(step: Step, description: str, request: str) -> Meaning | None:
    """What describes no scene is looked for by name, and so gets an honest "I can't find it"."""
    jukebox = step.context.jukebox
    if not description:
        return None
    name = Meaning("PlayTitle", {"title": f"{description} music"}, free=True)
    spelt = jukebox.spelt(name.slots["title"])
    if spelt and spelt.selection.kind not in (TITLE, MOOD) and " for " not in request:
        return name
    mood = jukebox.mood_for(description)
    if mood in BUILT_IN and jukebox.chances(description).get(REAL_LIFE, 0.0) > _NO_SCENE:
        return None
    return Meaning("PlayMood", {"mood": mood}, free=True) if mood else name


@partial(resolver, order=1)
def backed_by_the_music(step: Step, reading: Reading) -> Reading:
    """A seeming request counts up to three times if the car has that very name, or its scene is vivid."""
    if len(reading.meanings) != 1 or reading.missing or reading.only_talk:
        return reading
    (meaning,), jukebox, fit = reading.meanings, step.context.jukebox, 0.0
    if not _WORTH_BACKING < reading.chance < LIKELY:
        return reading
    if meaning.intent in ("PlayTitle", "QueueTitle"):
        fit = float(jukebox.spelt(meaning.slots["title"]) is not None)
    elif meaning.intent == "PlayMood" and (scene := requests.description(reading.line.text)):
        fit = jukebox.chances(scene).get(meaning.slots["mood"], 0.0)
    return replace(reading, chance=min(LIKELY, 1 - (1 - reading.chance) ** (1 + 2 * fit)))


@partial(resolver, order=2)
def vague_scene(step: Step, reading: Reading) -> Reading:
    """A mood that is only the best of a bad lot is put as a question."""
    match reading.meanings:
        case [Meaning("PlayMood", {"mood": mood}, free=True)] if mood in BUILT_IN:
            chances = step.context.jukebox.chances(requests.description(reading.line.text))
            if chances and chances[mood] < _VAGUE:
                return replace(reading, chance=WORTH_ASKING * reading.chance)
    return reading


@resolver
def volume_level(step: Step, reading: Reading) -> Reading:
    """Down to a number is a level, and down by one is a step, whichever the classifier took it for."""
    if len(reading.meanings) != 1 or reading.meanings[0].intent not in ("SetVolume", "MusicUp", "MusicDown"):
        return reading
    (meaning,), said = reading.meanings, figured(reading.line.text)
    target, direction = _TO_A_LEVEL.search(said), _DIRECTION.search(said)
    level = target[1] if target else meaning.slots.get("level")
    if direction and not target and meaning.intent == "SetVolume":
        return replace(
            reading, meanings=(Meaning("MusicUp" if direction["up"] else "MusicDown"),), missing=""
        )
    if level is None or str(level).endswith("%"):
        return reading
    amount = float(level)
    if amount < 1 or amount > HIGHEST_DIAL or _PERCENT.search(reading.line.text):
        level = f"{round(100 * amount if amount < 1 else amount)}%"
    else:
        level = round(amount)
    return replace(reading, meanings=(Meaning("SetVolume", {"level": level}),), missing="")


@resolver
def timing(step: Step, reading: Reading) -> Reading:
    """When the music stops, or for how long."""
    return replace(reading, meanings=tuple(_timed(each, reading) for each in reading.meanings))


def _timed(meaning: Meaning, reading: Reading) -> Meaning:
    text = reading.line.text
    if meaning.intent == "StopAfterTrack" and (seconds := seconds_in(text)):
        return Meaning("StopMusic", {"after": seconds})
    if meaning.intent not in _TIMED:
        return meaning
    said = _NEXT_HOUR.sub("1 ", figured(text))
    times = [
        found
        for found in _TIME.findall(said)
        if found[0] in ("in", "after") or not _A_MOMENT.fullmatch(found[1])
    ]
    shares_the_line = any(each.intent not in _TIMED for each in reading.meanings) and "timer" in said
    if not times or shares_the_line:
        return replace(meaning, slots={})
    joint, duration = times[-1]
    is_a_countdown = meaning.intent == "StopMusic" and (
        joint != "for" or re.search(r"\b(?:timer|then)\b", said)
    )
    slot = "after" if joint in ("in", "after") or is_a_countdown else "lasting"
    return replace(meaning, slots={slot: seconds_of(duration)})


@partial(resolver, order=1)
def what_is_silenced(step: Step, reading: Reading) -> Reading:
    """A mute is of the Referee too, unless it names the music. A sleep timer must not wake the sleeper."""
    music = step.cabin.music
    match reading.meanings:
        case [Meaning("Mute", slots)] if _THE_MUSIC.search(reading.line.text):
            meaning = Meaning("Mute", {**slots, "what": "music"})
        case [Meaning("Unmute" | "ResumeMusic" as intent)] if step.cabin.quiet:
            meaning = Meaning("CarryOn" if intent == "Unmute" or (music.on and music.muted) else intent)
        case [Meaning("SetTimer", {"label": "sleep" | "music", "seconds": seconds})] if music.on:
            meaning = Meaning("StopMusic", {"after": seconds})
        case _:
            return reading
    return replace(reading, meanings=(meaning,))
