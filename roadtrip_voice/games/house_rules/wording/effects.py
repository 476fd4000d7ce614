"""What a rule does. An effect is known by its telling words, in any order, and may have no others."""

import functools
import re
from dataclasses import replace
from itertools import pairwise

from roadtrip_voice.games.house_rules.wording import scoring
from roadtrip_voice.games.house_rules.wording.draft import Cast, has_only, spelt_out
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
from roadtrip_voice.games.table.reading.parts import VERBS, is_usual, name_of, parts_of
from roadtrip_voice.games.table.reading.phrases import WHO, Phrase
from roadtrip_voice.language.grammar import Meaning
from roadtrip_voice.music.moods import LOOSE_MEANINGS, MEANINGS
from roadtrip_voice.text.lexicon import COMMON, GRAMMATICAL
from roadtrip_voice.text.patterns import compiled

MOST_EFFECTS = 6
_JOINT = re.compile(r" (?:, )?(?:and then|and also|and|then|but|plus|so) | , ")
_PERSONAL_VERB = r"(?:gain|get|lose|take|earn|spend|roll|flip|win|become)s?\b"
_A_SUBJECT = compiled(rf"(?!(?:{WHO}) )([a-z]+)(?<!ing)(?<!ly) (?:gain|get|lose|earn)s (?:an?|\d+) ")
_NOT_SO = compiled(
    r"\b(?:\w+n't|not|no|never|nobody|can|may|might|could|or|if|when\w*|every|unless|except|double|twice|and)\b|,"
)
_TITLE = compiled(
    r"(?:(?:the )?(?:referee|you|it) (?:\w+ to )?)?(?:play(?:s|ing)?|(?:put|stick)s? on|cues?|we "
    r"(?:get to )?(?:hear|listen to))"
    r" (?:the song )?(?!an? |some |it$|the music)((?:\S+ ){0,5}\S+)|(?:put|stick) ((?:\S+ ){1,6})on"
    r"|(?!the music)((?:\S+ ){1,6})(?:comes on|starts playing|gets played)"
)
_REFEREE = r"(?:(?:the )?referee|you|it) (?:(?:will|should|must|has to|have to|gets? to) )?"
_SAYS = compiled(
    rf"(?P<who>{_REFEREE})?(?:(?P<says>say|shout|yell|holler|call(?=s? out))s?(?: out)?|announces?"
    r"|(?:repl(?:y|ies)|responds?|chimes? in|pipes? up)(?: with)?|(?:tell|remind|warn)s? (?:us|everyone)"
    r"(?: to| that| about)?|(?<=referee )(?:goes|whispers|sings|cries|screams|declares))"
    r" (?:, )?(?:that )?(?P<text>.+)"
)
_PLAYING = "play cue put stick on start hear do sound give come go off with hit"
_MOODS = LOOSE_MEANINGS | MEANINGS
_MUSIC = r"music|songs?|tunes?|tracks?|playlist|soundtrack"
_STINGS = {"drum roll": "drum ?roll", "applause": "(?:round of )?applause", "rimshot": "rim ?shot"}
_STINGS |= {each: each for each in ("fanfare", "sad trombone", "dun dun dun", "gong", "buzzer", "crickets")}
_STINGS |= {each: rf"{each} (?:sound|noise)" for each in ("thunder", "explosion", "magic")}
_STORY = r"story|g ?ms?|game master|story ?tell\w+|narrat\w+|die rector"
_PASSING = r"pass\w*|mov\w+|chang\w+|rotat\w+|switch\w*|swap\w*|hand\w*|go(?:es)?|new|next|loses?|takes? over"
_ONWARD = "on along round around over clockwise hand next person player 1 left someone else tell take become"
_ONWARD += " turn pass move change rotate switch swap go new whoever they he she"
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
        (r"most points|(?:highest|top) scorer?|leader|lead", "wins?"),
        "whoever who player with in game",
    ),
    (Win(None), (r"game|story|adventure", r"ends?|over|finish\w*|stops?"), "that's whole"),
)
_MOSTLY_GAINED = ("damage", "damage coins", "tokens", "strikes", "stars", "wounds", "xp", "experience")
_WINS = r"wins?|won|winners?|champions?|victory|takes? the game"
_TAKES_THE_STORY = r"takes?(?: over)?|gets?|becomes?|is|are|be|as|tells?"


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
    shared = re.match(r"(.+?) (?:an?|no|\d+) " if is_an_amount else rf"({WHO}) ", said.text)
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
    asked = re.sub(rf"^(?:{_REFEREE}|we )(pick|roll|flip|start|set)s?\b", r"\1", said.text)
    asked = re.sub(r"^(?:it's|that's|there's) (?=an? d\d)", "roll ", asked)
    if meanings := (*throws.read(replace(said, text=asked)), *timing.read(replace(said, text=asked))):
        return tuple(map(order, meanings))
    if (subject := _A_SUBJECT.match(said.text)) and subject[1] not in GRAMMATICAL | COMMON:
        return ()  # it is for somebody who is not a player, and must not fall on whoever reports it
    spare = 0 if _NOT_SO.search(text) else cast.spare_words
    whole = said.text + " again" * text.endswith(" again")  # which a phrase drops, as mere manners
    known = (effect for effect, needs, may in _KINDS if has_only(whole, needs, may, spare))
    if found := _music(said.text, spare) or _for_someone(said, spare) or next(known, None):
        return (found,)
    if counted := _counted(said, cast) or (spare and _counted(_less_odd_words(said, cast), cast)):
        return counted
    has_a_verb = "point" in text and not re.fullmatch(r"\S+ points?", text)
    if points := has_a_verb and scoring.points_in(re.sub(r"\b(that|it)'s", r"\1 is", spelt_out(text))):
        return (Points(points),)
    title = cast.spare_words and not (cast.you_is_a_player and "you " in text) and _TITLE.fullmatch(text)
    return (Order("PlayTitle", (("title", spelt_out(title[1] or title[2] or title[3])),)),) if title else ()


def _less_odd_words(said: Phrase, cast: Cast) -> Phrase:
    """Its name follows its amount, or is a usual one. With no verb, it is a gain of what is seldom lost."""
    parts = parts_of(said.text)
    nouns = [part for part in parts if part.kind == "noun"]
    named = [noun for noun in nouns if noun.words == cast.counter or is_usual(name_of(noun.words))]
    counted = [noun for amount, noun in pairwise(parts) if amount.kind == "number" and noun in nouns]
    has_a_way = any(part.kind in (*VERBS, "down") for part in parts) or bool(
        re.search(r"up by|more|plus", said.text)
    )
    named = named or counted * has_a_way
    odd = [part for part in parts if part.kind in ("noun", "stray") and part not in named]
    is_someones = re.match(r"the \w+ (?:get|gain|lose|take|earn)", said.text)  # as in "the youngest"
    is_one = any(amount.kind == "one" and noun in named for amount, noun in pairwise(parts))
    is_unsure = len(named) != 1 or is_someones or not (is_one or re.search(r"\d", said.text))
    if is_unsure or sum(len(part.words.split()) for part in odd) > cast.spare_words:
        return said
    words = " ".join(f"{part.after} {part.words}".strip() for part in parts if part not in odd)
    return replace(said, text=words + " more" * (not has_a_way and name_of(named[0].words) in _MOSTLY_GAINED))


def _music(text: str, spare: int) -> Effect | None:
    may = f"{_PLAYING} turn become change switch make over all really bit little more"
    for word in text.split():
        if word in _MOODS and has_only(text, (word, rf"{_MUSIC}|something(?<=play something)"), may, spare):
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
    text = text if person else re.sub(r"^(?=takes over |becomes )", "~ ", text)
    is_won = has_only(
        text, (_WINS,), "~ game whole thing instant automatic declare make on", spare * bool(person)
    )
    if is_won and (person or re.match("win(?:s| the)|(?:is|are|it's|that's) ", text)):
        return Win(slots)
    text = re.sub(r"(?:'s| is) (?:all )?(?:yours|theirs)$", " goes to ~", text)
    is_given = has_only(text, (rf"{_STORY}|^it", "to ~"), _ONWARD, spare)
    is_taken = has_only(
        text,
        (rf"~ (?:\w+ to |must )?(?:{_TAKES_THE_STORY})|(?:make|give)s? ~", _STORY),
        "new as over tell",
        spare,
    )
    return Order("PassStory", slots) if "player" in whom[0] and (is_given or is_taken) else None


def _counted(said: Phrase, cast: Cast) -> tuple[Effect, ...]:
    found = counting.read(said, (cast.counter,) if cast.counter else ())
    name = found and (found.name or cast.counter)
    if not (found and name) or found.meanings[0].intent not in ("SetCounter", "ChangeCounter"):
        return ()
    is_stated = re.match("(?:is|are|it's|that's|there's) ", said.text)  # so a bare amount lacks no verb
    if name == POINTS:
        return () if found.is_bare and not is_stated else _points(found.meanings)
    slots, is_familiar = {"counter": name}, name == cast.counter or is_usual(name)
    if not is_familiar and re.fullmatch(r"[a-z ]+ (?:is|are) \d+", said.text):
        return ()  # "bedtime is nine"
    if found.is_bare and name == cast.counter and cast.is_losing:
        slots["way"] = "down"
    elif found.is_bare and (
        name in (*HEALTH, "sanity") or not (is_familiar or (is_stated and re.search(r" \d", said.text)))
    ):
        return ()  # "swearing is one life" does not say which way, and "it's a trap" counts nothing
    return tuple(order(replace(each, slots={**each.slots, **slots})) for each in found.meanings)


def order(meaning: Meaning) -> Order:
    return Order(meaning.intent, tuple(sorted(each for each in meaning.slots.items() if each[0] != "fresh")))


def _points(meanings: tuple[Meaning, ...]) -> tuple[Effect, ...]:
    found: list[Effect] = []
    for meaning in meanings:
        slots, is_total = meaning.slots, meaning.intent == "SetCounter"
        if "most" in slots or "amount" not in slots or not (slots["amount"] or is_total):
            return ()
        whom: Slots = tuple((slot, slots[slot]) for slot in ("player", "group") if slot in slots) or DOER
        points = -slots["amount"] if "way" in slots else slots["amount"]
        found.append(Points(points, whom, is_total))
        found += [Points(-points, (("player", slots["to"]),))] if "to" in slots else []
    return tuple(found)
