"""What no classifier can know of a request for music: its scene, and the car's own names."""

import itertools
import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from roadtrip_voice.games.core.reading import reader, resolver
from roadtrip_voice.games.core.step import Step
from roadtrip_voice.language.grammar import Meaning
from roadtrip_voice.music import requests
from roadtrip_voice.music.moods import BUILT_IN, MEANINGS
from roadtrip_voice.music.names import ALBUM, MOOD, TITLE
from roadtrip_voice.music.story import REAL_LIFE
from roadtrip_voice.ports import Selection
from roadtrip_voice.text.lexicon import COMMON, GRAMMATICAL
from roadtrip_voice.text.words import after_words, plain
from roadtrip_voice.understanding.entities import Kind, mended
from roadtrip_voice.understanding.reading import LIKELY, SURE, WORTH_ASKING, Line, Reading

_BY_NAME = ("PlayTitle", "QueueTitle")
_POLITELY = (
    r"(?:(?:please|(?:can|could|will|would) (?:you|we|i)|(?:i|we) (?:want to|wanna)|i'd like to"
    r"|let's(?! play)) )*"
)
_TO_PLAY = re.compile(rf"{_POLITELY}(?:play|put on|stick on|hear|listen to|shuffle) ")
_WANTING = (
    r"have|(?:i|we)(?: want|'d like|'d love| fancy)|i'm in the mood for|how about|time for|give (?:us|me)"
    r"|(?:have you )?got|do you have"
)
_TO_HAVE = re.compile(rf"{_POLITELY}(?:(?:{_WANTING}) )?")
_NO_NAME = re.compile(r"(?:the |a |an )?(?:games?|again|on|next|nicely)")  # whatever songs the car has
_ANY_MUSIC = re.compile(r"(?:me |us )?(?:(?:(?:some|a|any|the|my|our) )?(?:music|songs?|tunes?) ?)+")
_NEXT = re.compile(r",? (?:next|after this(?: one| song)?)(?:,? please)?\W*$", re.IGNORECASE)
_QUEUES = re.compile(rf"{_POLITELY}(?:queue|line up) ")
_PUT_ON = re.compile(rf"({_POLITELY}(?:put|stick) )(?!on\b).+ on(?: please)?")
_ON = re.compile(r" on(?:,? please)?\W*$", re.IGNORECASE)
_SAYS_A_TITLE = re.compile(r"the (?:song|track) (?:called|named) ")
_A_KIND = re.compile(r"(?:an? |some (?=\S+$))(?!.*\b(?:sound|noise)s?\b)")
_WHEN_THIS_ENDS = re.compile(r"\b(?:when|once|after) this\b")
_DESCRIBES = re.compile(
    r"\bmusic\b|^(?:me |us )?(?:something|anything|(?:some|an?) .*(?:song|tune|track|stuff)s?)\b"
    r"|^(?:me|us) (?:an?|some) |^what(?:ever)? (?:you'd|they|fits|suits|goes)\b|^the (?:kind|sort) of "
    r"|^(?:stuff|things|songs|tunes) (?:that|to|for) "
)
_NAMES_AN_ARTIST = re.compile(r"(?:(?!\bfor\b).)*\b(?:by|from|called|album)\b")
_OF_A_SCENE = r"(?:music|vibes?|mood|atmosphere|ambience)"
_ABOUT_MUSIC = re.compile(rf"\b(?:{_OF_A_SCENE}|soundtrack|songs?|tunes?|play|something)\b")
_BEFORE_A_MOOD = re.compile(
    r"\b(?:something|anything|it|music)(?: (?:a|bit|more|really|very|nice|and|kind|of))*$"
)
_TO_HEAR = re.compile(rf"{_POLITELY}(?:hear|listen to) ")
_A_BARE_PLAY = re.compile(r"play (?!.*\b(?:game|round|with (?:me|us))\b)")
_SOME_MUSIC = re.compile(r"(?:play|put on) some \w+ music$")
_RESUMES = re.compile(r"\b(?:resume|unpause|continue|carry on|back on|again)\b")
_DENIES = re.compile(r"n't\b|\b(?:no|not|never)\b")
_OWN_CHOICES = {
    "PlayFavourites": re.compile(
        r"(?:\w+ ){0,3}(?:favou?rites?|liked)(?: (?:songs?|music|tracks?|tunes|playlist))?"
    ),
    "Shuffle": re.compile(r"(?:\w+ ){0,2}random(?: (?:songs?|music|tracks?|tunes))?"),
}
_OF_A_TEMPLATE = 1.0  # the chance of a plain sentence, which needs no second thoughts
_MAY_ASK = re.compile(r"\b(?:play|on|hear|listen|queue|next|after|have|fancy|want|like|love)\b")
_OF_A_PART = re.compile(r"\b(?:part|pt|volume|version|by)\b")  # the name goes on outside what was found
_STAND_IN, _BY_STAND_IN = "Moon River", 0.9
_UNSPELT = 0.035  # so that the classifier still has its say
_A_LONG_NAME = 3  # words
_MOST_WORDS_AROUND = 3  # on each side, of a name that the classifier marked only a part of
_MOST_WORDS_SEARCHED = 12
_WORTH_BACKING = 0.03
_BACKING = 30  # how many times likelier a request is than mere talk, when the music fits it perfectly
_IN_THE_LEAD = 0.45
_NO_SCENE = 0.8
_VAGUE, _VIVID = 0.32, 0.6  # the chance of a scene's likeliest mood


@reader
def library_names(step: Step, line: Line) -> Iterator[Reading]:
    """ "Play Help" and a bare "Adele's Hello" are requests only because the car has those songs."""
    jukebox, words = step.context.jukebox, _asked_for(line)
    if put_on := _PUT_ON.fullmatch(plain(line.text)):
        words = _ON.sub("", after_words(line.text, len(put_on[1].split())))
    if not line.addressed or _names_nothing(words):
        return
    meaning, found = Meaning("PlayTitle", {"title": words}, free=True), jukebox.spelt(words)
    if _TO_PLAY.match(plain(line.text)):
        best = found or next(iter(jukebox.likeliest(words)), None)
        if best and best.is_close:
            yield Reading((meaning,), SURE if found else max(LIKELY, best.closeness / 100 - _UNSPELT))
    elif found and (put_on or _SAYS_A_TITLE.match(plain(words)) or _is_distinctive(found.selection, line)):
        yield Reading((meaning,), LIKELY)


@reader
def with_a_stand_in(step: Step, line: Line) -> Iterator[Reading]:
    """The words of a name such as "Glory Days" mislead the classifier, so it is shown one that it knows."""
    may_ask = line.addressed and _MAY_ASK.search(plain(line.text))
    if not (may_ask and line.read and (name := _longest_name(step, line))):
        return
    rest = line.text.replace(name, _STAND_IN, 1)
    asked = Reading() if _OF_A_PART.search(plain(rest)) else line.read(rest)
    if [plain(str(each.slots.get("title"))) for each in asked.meanings] == [plain(_STAND_IN)]:
        meaning = replace(asked.meanings[0], slots={"title": name})
        yield Reading((meaning,), min(asked.chance, _BY_STAND_IN))


def _longest_name(step: Step, line: Line) -> str | None:
    """Of the library's, unless it is also a mood, a player or one ordinary word."""
    spans = [each.span() for each in re.finditer(r"[^\s,.?!]+", line.text)][:_MOST_WORDS_SEARCHED]
    pairs = itertools.combinations_with_replacement(spans, 2)
    players = set(map(plain, line.vocabulary.called))
    for name in sorted((line.text[start:end] for (start, _), (_, end) in pairs), key=len, reverse=True):
        is_ordinary = plain(name) in COMMON or plain(name) in players or not requests.description(name)
        if not is_ordinary and (found := step.context.jukebox.spelt(name)) and found.selection.kind != MOOD:
            return name
    return None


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
    reading = _reconsidered(step, reading)
    intents, line = [each.intent for each in reading.meanings], reading.line
    if intents == ["PlayMood"]:
        return _with_its_mood(step, reading)
    if len(intents) == 1 and intents[0] in _BY_NAME and (name := _whole_name(step, reading)):
        reading = replace(reading, meanings=(Meaning(intents[0], {"title": name}, free=True),), missing="")
    if reading.missing == "title" and intents == ["PlayTitle"] and _DESCRIBES.search(plain(line.text)):
        return _with_its_mood(step, _for_a_mood(reading))
    if reading.missing:
        return reading
    if [each.slots.get("title") for each in reading.meanings] in (["something"], ["anything"]):
        return _for_a_mood(reading)
    meanings = (
        _titled(step, each, line) if each.intent == "PlayTitle" else each for each in reading.meanings
    )
    return replace(reading, meanings=tuple(meanings))


def _for_a_mood(reading: Reading) -> Reading:
    return replace(reading, meanings=(Meaning("PlayMood"),), missing="mood")


def _reconsidered(step: Step, reading: Reading) -> Reading:
    """The classifier cannot tell a song from a scene or a board game, nor a scene from a reason for music."""
    line, music = reading.line, step.cabin.music
    if reading.chance == _OF_A_TEMPLATE or len(reading.meanings) != 1:
        return reading
    meaning = reading.meanings[0]
    if meaning.intent == "ResumeMusic":
        goes_back = (music.on and music.paused) or _RESUMES.search(plain(line.text))
        return _for_a_mood(reading) if not goes_back and _is_vivid(step, line.text) else reading
    if meaning.intent == "PlayMood":
        is_a_name = _is_by_name(line) or (bool(reading.missing) and any(library_names.read(step, line)))
    elif meaning.intent == "CannotDo" and meaning.slots.get("kind") in ("game", "media"):
        said, is_a_game = plain(line.text), meaning.slots["kind"] == "game"
        is_for_the_stereo = (music.on and _A_BARE_PLAY.match(said)) if is_a_game else _SOME_MUSIC.search(said)
        is_to_be_heard = is_a_game and _TO_HEAR.match(said)
        is_a_name = bool(is_for_the_stereo or is_to_be_heard) or any(library_names.read(step, line))
    else:
        return reading
    unnamed = Meaning("PlayTitle", {"title": _asked_for(line)}, free=True)
    by_name = next((each.meanings[0] for each in library_names.read(step, line)), unnamed)
    return replace(reading, meanings=(by_name,), missing="") if is_a_name else reading


def _is_by_name(line: Line) -> bool:
    """ "Put on Fast Car" asks for a song, even in a car that lacks it."""
    words = plain(_asked_for(line))
    is_described = re.search(rf"{_ABOUT_MUSIC.pattern}| for | one$", words) or _moods_asked_for(line)
    return bool(_TO_PLAY.match(plain(line.text))) and not is_described


def _with_its_mood(step: Step, reading: Reading) -> Reading:
    """A mood's word may be only a part of a scene, as in "the hero's funeral", and then the scene counts."""
    line, marked = reading.line, reading.meanings[0].slots.get("mood")
    if marked and (marked not in BUILT_IN or reading.chance == _OF_A_TEMPLATE):
        return reading
    if asked := _moods_asked_for(line):
        meaning: Meaning | None = Meaning("PlayMood", {"mood": marked if marked in asked else asked[-1]})
    else:
        meaning = _described(step, line.text)
    is_better = meaning and (not marked or meaning.intent == "PlayMood")
    return replace(reading, meanings=(meaning,), missing="") if meaning and is_better else reading


def _moods_asked_for(line: Line) -> list[str]:
    found = []
    words = mended(line.words)
    for at, word in ((at, word) for at, word in enumerate(words) if word.kind is Kind.MOOD):
        before, after = (" ".join(each.text for each in part) for part in (words[:at], words[at + 1 :]))
        is_by_name = word.text in BUILT_IN and re.match(_OF_A_SCENE, after)
        if is_by_name or _BEFORE_A_MOOD.search(before) or word.text == requests.description(line.text):
            found.append(str(word.values[0]))
    return found


def _whole_name(step: Step, reading: Reading) -> str | None:
    """The classifier may mark "Pressure" of "Under Pressure", or no name at all. The library knows better."""
    jukebox, line, marked = step.context.jukebox, reading.line, reading.meanings[0].slots.get("title")
    if marked in (None, words := _asked_for(line)) and jukebox.spelt(words):
        return words
    if reading.chance < _WORTH_BACKING or reading.chance == _OF_A_TEMPLATE:
        return None
    spans = [each.span() for each in re.finditer(r"[^\s,.?]+", line.text)]
    if marked:
        at = line.text.rfind(marked)
        starts = [start for start, _ in spans if start <= at][-_MOST_WORDS_AROUND - 1 :]
        ends = [end for _, end in spans if end >= at + len(marked)][: _MOST_WORDS_AROUND + 1]
        spans = list(itertools.product(starts, ends))
    else:
        pairs = itertools.combinations_with_replacement(spans[:_MOST_WORDS_SEARCHED], 2)
        spans = [(start, end) for (start, _), (_, end) in pairs if _is_the_heart(line.text, start, end)]
    longest_first = (line.text[start:end] for start, end in sorted(spans, key=lambda span: span[0] - span[1]))
    if name := next(filter(jukebox.spelt, longest_first), None):
        return name
    heart = requests.description(line.text)
    is_unmarked = heart and not (marked and requests.description(marked))
    return heart if is_unmarked and any(each.is_close for each in jukebox.likeliest(heart)[:1]) else None


def _is_the_heart(text: str, start: int, end: int) -> bool:
    """It holds most of the line's unusual words."""
    inside, outside = (
        set(requests.description(each).split()) - COMMON - GRAMMATICAL - {"album"}
        for each in (text[start:end], f"{text[:start]} {text[end:]}")
    )
    return len(inside) > len(outside)


def _titled(step: Step, meaning: Meaning, line: Line) -> Meaning:
    jukebox, words = step.context.jukebox, str(meaning.slots["title"])
    said, spelt = plain(words), jukebox.spelt(words)
    if _ANY_MUSIC.fullmatch(said) and not (spelt and words.istitle()):
        return Meaning("ResumeMusic")
    if said in MEANINGS.values() or (said in jukebox.moods() and not spelt):
        return Meaning("PlayMood", {"mood": jukebox.moods().get(said, said)})
    if _WHEN_THIS_ENDS.search(plain(line.text.replace(words, ""))):
        return Meaning("QueueTitle", {"title": words}, free=True)
    if _NEXT.search(line.text) and not (
        spelt and said.endswith(" next") and spelt.selection.name.endswith("next")
    ):
        return Meaning("QueueTitle", {"title": _NEXT.sub("", words)}, free=True)
    if _QUEUES.match(plain(line.text)):
        return Meaning("QueueTitle", {"title": words}, free=True)
    if spelt:
        return (
            Meaning("PlayMood", {"mood": spelt.selection.name}) if spelt.selection.kind == MOOD else meaning
        )
    if intent := next((intent for intent, form in _OWN_CHOICES.items() if form.fullmatch(said)), None):
        return Meaning(intent)
    is_a_description = _DESCRIBES.search(said) or re.search(
        rf"{re.escape(said)} {_OF_A_SCENE}", plain(line.text)
    )
    is_a_kind = words.islower() and _A_KIND.match(said)  # not "A Thousand Years"
    if _NAMES_AN_ARTIST.match(said) or not (is_a_description or (is_a_kind and _is_vivid(step, words))):
        return meaning
    if any(each.is_close and each.selection.kind != TITLE for each in jukebox.likeliest(words)[:1]):
        return meaning
    if asked := _moods_asked_for(line):
        return Meaning("PlayMood", {"mood": asked[-1]})
    described = _described(step, words)
    return described if described and described.intent == "PlayMood" else meaning


def _is_vivid(step: Step, request: str) -> bool:
    chances = step.context.jukebox.chances(requests.scene(request)) if requests.description(request) else {}
    return any(chances.get(mood, 0.0) > _VIVID for mood in BUILT_IN)


def _described(step: Step, request: str) -> Meaning | None:
    """What describes no scene is looked for by name, and so gets an honest "I can't find it"."""
    jukebox, description, scene = step.context.jukebox, requests.description(request), requests.scene(request)
    if not description:
        return None
    name = Meaning("PlayTitle", {"title": f"{description} music"}, free=True)
    spelt = jukebox.spelt(name.slots["title"])
    if spelt and spelt.selection.kind not in (TITLE, MOOD) and " for " not in request:
        return name
    mood = jukebox.mood_for(scene)
    if mood in BUILT_IN and jukebox.chances(scene).get(REAL_LIFE, 0.0) > _NO_SCENE:
        return None
    return Meaning("PlayMood", {"mood": mood}, free=True) if mood else name


@partial(resolver, order=1)
def backed_by_the_music(step: Step, reading: Reading) -> Reading:
    """A seeming request is less likely to be mere talk if the car has that very name, or its scene is vivid.

    It gains on other commands only if it leads them already, and then it counts up to three times.
    """
    if len(reading.meanings) != 1 or reading.missing or reading.only_talk:
        return reading
    (meaning,), jukebox, chance = reading.meanings, step.context.jukebox, reading.chance
    if not _WORTH_BACKING < chance < LIKELY:
        return reading
    if meaning.intent in _BY_NAME:
        fit = float(jukebox.spelt(meaning.slots["title"]) is not None)
    elif meaning.intent == "PlayMood" and (scene := requests.scene(reading.line.text)):
        fit = jukebox.chances(scene).get(meaning.slots["mood"], 0.0)
    else:
        return reading
    is_plain = _ABOUT_MUSIC.search(plain(reading.line.text)) and not _DENIES.search(plain(reading.line.text))
    gain = chance * fit * (_BACKING if is_plain else 2)
    chance += reading.idle * gain / (gain + reading.idle) if gain else 0
    if chance > _IN_THE_LEAD:
        chance = 1 - (1 - chance) ** (1 + 2 * fit)
    return replace(reading, chance=min(LIKELY, chance))


@partial(resolver, order=2)
def only_the_nearest(step: Step, reading: Reading) -> Reading:
    """The best of a bad lot of moods is put as a question, and so is a name that may be another song's."""
    jukebox = step.context.jukebox
    match reading.meanings:
        case [Meaning("PlayMood", {"mood": mood}, free=True)] if mood in BUILT_IN:
            chances = jukebox.chances(requests.scene(reading.line.text))
            if chances and chances[mood] < _VAGUE * (1 - chances[REAL_LIFE]):
                return replace(reading, chance=WORTH_ASKING * reading.chance)
        case [Meaning(intent, {"title": words})] if intent in _BY_NAME and reading.chance > _WORTH_BACKING:
            best = jukebox.spelt(words) or next(iter(jukebox.likeliest(words)), None)
            if best and best.is_close and not best.is_sure:
                meaning = Meaning(intent, {"title": best.said}, free=True)
                return replace(reading, meanings=(meaning,), chance=WORTH_ASKING * reading.chance)
    return reading
