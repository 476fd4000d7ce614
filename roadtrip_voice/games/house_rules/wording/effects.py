"""What a rule does. An effect is known by its telling words, in any order, and may have no others."""

import functools
import re
from dataclasses import replace
from itertools import pairwise

from roadtrip_voice.games.house_rules.wording import scoring
from roadtrip_voice.games.house_rules.wording.draft import Cast, spelt_out
from roadtrip_voice.games.house_rules.wording.mechanisms import (
    DOER,
    Again,
    Effect,
    Line,
    Order,
    Points,
    Slots,
    Win,
)
from roadtrip_voice.games.table.counters import HEALTH, POINTS
from roadtrip_voice.games.table.reading import counting, throws, timing
from roadtrip_voice.games.table.reading.parts import AMOUNTS, VERBS, is_usual, name_of, parts_of
from roadtrip_voice.games.table.reading.phrases import WHO, Phrase
from roadtrip_voice.language.grammar import Meaning
from roadtrip_voice.music.moods import LOOSE_MEANINGS, MEANINGS
from roadtrip_voice.text.inflection import stem
from roadtrip_voice.text.patterns import compiled

MOST_EFFECTS = 6
_JOINT = re.compile(r" (?:, )?(?:and then|and also|and|then|but|plus|so) | , ")
_PERSONAL_VERB = r"(?:gain|get|lose|take|earn|spend|roll|flip|win|become)s?\b"
_NOT_SO = compiled(
    r"\b(?:\w+n't|not|no|never|nobody|can|may|might|could|or|if|when\w*|every|unless|except|double|twice|and)\b|,"
)
_TITLE = compiled(
    r"(?:(?:the )?(?:referee|you|it) (?:\w+ to )?)?(?:play(?:s|ing)?|(?:put|stick)s? on|cues?|we "
    r"(?:get to )?(?:hear|listen to))"
    r" (?:the song )?(?!an? |some |it$|the music)((?:\S+ ){0,5}\S+)"
)
_REFEREE = r"(?:(?:the )?referee|you|it) (?:(?:will|should|must|has to|have to|gets? to) )?"
_SAYS = compiled(
    rf"(?P<who>{_REFEREE})?(?:(?P<says>says?|shouts?|yells?|calls? out)|announces?|(?:tells?|reminds?"
    r"|warns?) "
    r"(?:us|everyone)(?: to| that| about)?) (?:, )?(?:that )?(?P<text>.+)"
)
_IDLE = """a an the some something we you it it's there there's be will should must have to get for of time
referee i want need us then now immediately instantly automatically just also can please"""
_PLAYING = "play cue put stick on start hear do sound give come go off with hit"
_MOODS = LOOSE_MEANINGS | MEANINGS
_MUSIC = r"music|songs?|tunes?|tracks?|playlist|soundtrack"
_STINGS = {"drum roll": "drum ?roll", "applause": "(?:round of )?applause", "rimshot": "rim ?shot"}
_STINGS |= {each: each for each in ("fanfare", "sad trombone", "dun dun dun", "gong", "buzzer", "crickets")}
_STINGS |= {each: rf"{each} (?:sound|noise)" for each in ("thunder", "explosion", "magic")}
_STORY = r"story|g ?ms?|game master|story ?tell\w+|narrat\w+|die rector"
_PASSING = r"pass\w*|mov\w+|chang\w+|rotat\w+|switch\w*|swap\w*|hand\w*|go(?:es)?|new|next|loses?|takes? over"
_ONWARD = "on along round around over clockwise hand next person player 1 left someone else tell take become"
_ONWARD += " pass move change rotate switch swap go new whoever they he she"
# Each is the effect, the patterns that its words must hold, and the other words that they may have.
_KINDS: tuple[tuple[Effect, tuple[str, ...], str], ...] = (
    *((Order("Sting", (("sting", sting),)), (said,), _PLAYING + " they") for sting, said in _STINGS.items()),
    (Order("StopMusic"), (_MUSIC, r"stops?|off"), "go turn"),
    (Order("PauseMusic"), (_MUSIC, r"pauses?"), ""),
    (Order("NextTrack"), (_MUSIC, r"next|new|chang\w+|skip\w*"), "play skip change go on"),
    (Order("PassStory"), (_STORY, _PASSING), _ONWARD),
    (Order("PassStory"), (r"(?:it|the turn) (?:pass|mov|go)es", r"next|on"), _ONWARD),
    (Order("Twist"), (r"(?:plot )?twist",), "give draw add throw in happen new"),
    (Order("Joke"), (r"referee", r"joke"), "tell"),
    (Order("Rumour"), (r"rumou?r",), "give tell draw hear new"),
    (Order("DangerCheck", DOER), (r"danger check",), "make do take they he she flip"),
    (Again(), (r"re ?roll\w*|(?:roll|flip|throw)\w* (?:it |the (?:die|dice) )?(?:again|once more)",), "they"),
    (Again(), (r"another (?:roll|throw)",), "they"),
    (Win(()), (r"(?:everyone|we(?: all)?) loses?|is lost|nobody wins",), "game"),
    (
        Win(None),
        (r"most points|(?:highest|top) scorer?|leader|in the lead", r"wins?"),
        "whoever who player with game",
    ),
    (Win(None), (r"game|story|adventure", r"ends?|over|finish\w*|stops?"), "that's whole"),
)
_MOSTLY_GAINED = ("damage", "damage coins", "tokens", "strikes", "stars", "wounds", "xp", "experience")
_WINS = r"wins?|won|winners?|champions?"
_TAKES_THE_STORY = r"takes?(?: over)?|gets?|becomes?|is|are|be|tells?"


@functools.lru_cache(maxsize=4096)
def effects_in(text: str, cast: Cast, most: int = MOST_EFFECTS) -> tuple[Effect, ...]:
    """Empty unless every word is accounted for."""
    text = re.sub(r"^(?:(?:,|then) )+| ,$", "", text)
    for joint in _JOINT.finditer(text) if most > 1 else ():
        start, rest = text[: joint.start()], text[joint.end() :]
        if (first := _effect(start, cast)) and not re.match(r"\d+ \w+ (?:and|means) (?:you|the)", rest):
            for words in _completions(start, rest, cast):
                if others := effects_in(words, after(first, cast), most - 1):
                    return _merged(first, others)
    return _effect(text, cast)


def _completions(first: str, rest: str, cast: Cast) -> list[str]:
    """With the subject of "you lose a life and gain a token", and the verb too in "and a point"."""
    said = cast.phrase(first)
    is_an_amount, is_a_verb = re.match(r"(?:an?|\d+) ", rest), re.match(_PERSONAL_VERB, rest)
    shared = re.match(r"(.+?) (?:an?|\d+) " if is_an_amount else rf"({WHO}) ", said.text)
    return [f"{said.spelt(shared[1])} {rest}", rest] if shared and (is_an_amount or is_a_verb) else [rest]


def _merged(first: tuple[Effect, ...], others: tuple[Effect, ...]) -> tuple[Effect, ...]:
    """One counter may be set up in several breaths: "there's a doom track, and it starts at two"."""
    match first, others[0]:
        case (Order("SetCounter", one),), Order("SetCounter", other):
            both = dict(one) | {slot: value for slot, value in other if (slot, value) not in DOER}
            if all(both[slot] == value for slot, value in one if slot != "group"):
                return (Order("SetCounter", tuple(sorted(both.items()))), *others[1:])
    return first + others


def after(effects: tuple[Effect, ...], cast: Cast) -> Cast:
    """Later words may leave out the counter, and that it is lost: "one for this, and two for that"."""
    for slots in (dict(each.slots) for each in effects if isinstance(each, Order)):
        if "counter" in slots:
            cast = replace(cast, counter=slots["counter"], is_losing="way" in slots)
    return cast


@functools.lru_cache(maxsize=4096)
def _effect(text: str, cast: Cast) -> tuple[Effect, ...]:
    if says := _SAYS.fullmatch(text):
        if re.match(r"\w+s ", text):
            return ()  # "says" goes on from the trigger
        is_for_a_player = says["says"] and cast.you_is_a_player and "referee" not in (says["who"] or "")
        return () if is_for_a_player else (Line(spelt_out(says["text"], cast)),)
    said = cast.phrase(text)
    asked = replace(
        said, text=re.sub(rf"^(?:{_REFEREE}|we )(pick|roll|flip|start|set)s?\b", r"\1", said.text)
    )
    if meanings := (*throws.read(asked), *timing.read(asked)):
        return tuple(map(order, meanings))
    spare = 0 if _NOT_SO.search(text) else cast.spare_words
    known = (effect for effect, needs, may in _KINDS if _is_only(said.text, needs, may, spare))
    if found := _music(said.text, spare) or _for_someone(said, spare) or next(known, None):
        return (found,)
    if counted := _counted(said, cast) or (spare and _counted(_less_odd_words(said, spare), cast)):
        return counted
    is_an_outcome = "point" in text and not re.fullmatch(
        r"\S+ points?", text
    )  # or its verb is in the trigger
    points = is_an_outcome and scoring.points_in(re.sub(r"\b(that|it)'s", r"\1 is", spelt_out(text)))
    if (
        (title := _TITLE.fullmatch(text))
        and cast.spare_words
        and not (points or (cast.you_is_a_player and "you " in text))
    ):
        return (Order("PlayTitle", (("title", spelt_out(title[1])),)),)
    return (Points(points),) if points else ()


def _less_odd_words(said: Phrase, spare: int) -> Phrase:
    """Its name follows its amount, and a verb that is not known is taken for a gain of what is never lost."""
    parts = parts_of(said.text)
    named = [noun for amount, noun in pairwise(parts) if amount.kind in AMOUNTS and noun.kind == "noun"]
    odd = [part for part in parts if part.kind in ("noun", "stray") and part not in named]
    if len(named) != 1 or sum(len(part.words.split()) for part in odd) > spare:
        return said
    name, is_counted = name_of(named[0].words), any(part.kind == "number" for part in parts)
    has_a_way = any(part.kind in (*VERBS, "up", "down") for part in parts)
    if not (is_usual(name) or (is_counted and has_a_way)) or not (has_a_way or name in _MOSTLY_GAINED):
        return said
    words = (f"{part.after} {part.words}".strip() for part in parts if part not in odd)
    return replace(said, text=" ".join(words) + " more" * (not has_a_way))


def _is_only(text: str, needs: tuple[str, ...], may: str, spare: int) -> bool:
    for need in needs:
        text, count = re.subn(rf"(?<!\S)(?:{need})(?!\S)", "", text, count=1)
        if not count:
            return False
    odd = {word for word in text.split() if stem(word) not in _stems(may)}
    return len(odd) <= spare and not any(word[0] in "@~" or word.isdigit() or is_usual(word) for word in odd)


@functools.cache
def _stems(words: str) -> set[str]:
    return set(map(stem, f"{_IDLE} {words}".split()))


def _music(text: str, spare: int) -> Effect | None:
    may = f"{_PLAYING} turn become change switch make over all really bit little more"
    for word in text.split():
        if word in _MOODS and _is_only(text, (word, rf"{_MUSIC}|something(?<=play something)"), may, spare):
            return Order("PlayMood", (("mood", _MOODS[word]),))
    own_mood = re.fullmatch(
        r"(?:play|put on|cue) (?:some |the |our )?(?!the|some)(\w+) (?:music|playlist)", text
    )
    return Order("PlayMood", (("mood", own_mood[1]),)) if own_mood else None


def _for_someone(said: Phrase, spare: int) -> Effect | None:
    """Somebody wins, or is given the story. With no subject, a verb follows on from the trigger."""
    person = re.search(rf"(?<!\S)(?!the g ?m|the story)(?:{WHO})(?!\S)", said.text)
    whom = (said.whom(person[0]) if person else None) or [dict(DOER)]
    slots, text = tuple(whom[0].items()), said.text.replace(person[0], "~", 1) if person else said.text
    if whom[1:]:
        return None
    is_won = _is_only(
        text, (_WINS,), "~ game whole thing outright instant automatic on spot straight away", 0
    )
    if is_won and (
        person or re.match("wins|(?:is|are|it's|that's) (?:an? )", text) or text.startswith("win the")
    ):
        return Win(slots)
    text = re.sub(r"(?:'s| is) (?:all )?(?:yours|theirs)$", " goes to ~", text)
    is_given = _is_only(text, (rf"{_STORY}|^it", _PASSING, "to ~"), "on over straight", spare)
    is_taken = _is_only(
        text, (rf"~ (?:(?:ha(?:s|ve)|gets?) to |must )?(?:{_TAKES_THE_STORY})", _STORY), "new as over", spare
    )
    return Order("PassStory", slots) if "player" in whom[0] and (is_given or is_taken) else None


def _counted(said: Phrase, cast: Cast) -> tuple[Effect, ...]:
    found = counting.read(said, (cast.counter,) if cast.counter else ())
    name = found and (found.name or cast.counter)
    if not (found and name) or found.meanings[0].intent not in ("SetCounter", "ChangeCounter"):
        return ()
    if name == POINTS:
        return () if found.is_bare else _points(found.meanings)
    slots, is_familiar = {"counter": name}, name == cast.counter or is_usual(name)
    if not is_familiar and re.fullmatch(r"[a-z ]+ (?:is|are) \d+", said.text):
        return ()  # "bedtime is nine"
    if found.is_bare and name == cast.counter and cast.is_losing:
        slots["way"] = "down"
    elif found.is_bare and (name in (*HEALTH, "sanity") or not is_familiar):
        return ()  # "swearing is one life" does not say which way, and "it's a trap" counts nothing
    return tuple(order(replace(each, slots={**each.slots, **slots})) for each in found.meanings)


def order(meaning: Meaning) -> Order:
    return Order(meaning.intent, tuple(sorted(each for each in meaning.slots.items() if each[0] != "fresh")))


def _points(meanings: tuple[Meaning, ...]) -> tuple[Effect, ...]:
    found: list[Effect] = []
    for meaning in meanings:
        slots, is_total = meaning.slots, meaning.intent == "SetCounter"
        if slots.keys() & {"dice", "most"} or "amount" not in slots:
            return ()
        whom: Slots = tuple((slot, slots[slot]) for slot in ("player", "group") if slot in slots) or DOER
        points = -slots["amount"] if "way" in slots else slots["amount"]
        found.append(Points(points, whom, is_total))
        found += [Points(-points, (("player", slots["to"]),))] if "to" in slots else []
    return (
        tuple(found)
        if all(each.is_total or each.points for each in found if isinstance(each, Points))
        else ()
    )
