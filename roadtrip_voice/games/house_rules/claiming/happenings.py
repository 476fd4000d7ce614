"""Finds a rule's trigger in a report of the story, however it is put: "we're heading down underground"."""

import functools
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace

from roadtrip_voice.games.core.reading import reader, resolver, terms
from roadtrip_voice.games.core.step import Step
from roadtrip_voice.games.house_rules import rulings
from roadtrip_voice.games.house_rules.claiming.reader import claims
from roadtrip_voice.games.house_rules.rulings import InForce
from roadtrip_voice.games.house_rules.wording.clauses import Act
from roadtrip_voice.games.house_rules.wording.mechanisms import Event, Table, Trigger
from roadtrip_voice.games.house_rules.wording.triggers import IF
from roadtrip_voice.games.table.reading.phrases import Phrase, names_of, phrase
from roadtrip_voice.language import follow_ups
from roadtrip_voice.language.grammar import Meaning
from roadtrip_voice.language.vocabulary import ME
from roadtrip_voice.text.inflection import stem
from roadtrip_voice.text.lexicon import GRAMMATICAL, word_list
from roadtrip_voice.text.words import plain
from roadtrip_voice.understanding.reading import LIKELY, SURE, WORTH_ASKING, Line, Reading

MOST_WORDS, MOST_OTHER_WORDS = 20, 3
_WITH_OTHER_WORDS = 0.8  # obeyed, unless they make it clearly another command
_SEEN = r"\b(?:saw|see|seen|spot\w*|there)\b"
_ANY_WAY = frozenset(map(stem, word_list("happening")))  # verbs that all come to "it happens"
_UNDOING = frozenset(map(stem, word_list("not-happening")))
_KIN = {stem(word): stem(group.split("/")[0]) for group in word_list("kindred") for word in group.split("/")}
_CIRCUMSTANCE = re.compile(r" (?:in|into|on|at|for|from|with|to|while|during|by|without) ")
_ROLLS_ON = re.compile(r"\b(?:roll\w*|table|die|dice|chart|d\d+)\b")
_DOUBTFUL = re.compile(
    rf"^(?:what|who|why|how|where|which|did|does|do|is|are|was|should|{IF})\b|\b"
    r"(?:\w+n't|not|never|no|nobody|nearly"
    r"|almost|might|maybe|wish|want|yesterday|ago|later|rules?|points?|music|song|out of|away"
    r"|going to(?! the| an? )|gonna|looks? like|hope|thought|pretend\w*"
    r"|(?:look|wait|search|hunt|watch)ing (?:out )?for|hoping|trying to"
    r"|dream|book|said @\d|last (?:time|week|year))\b"
)
_ANYONE = re.compile(
    r"\b(?:you|him|her|them|(?:a|an|this|that|the) (?:character|guy|man|woman|lady|person|npc|stranger))\b"
)
_OUTCRY = re.compile(r"(?i)^(?:oh no|no way|uh.oh|oops|whoops|ha|guess what|yay|wow|i swear)\b\W*")
_SAYING = re.compile(r"^(?:saying|shouting|yelling) ")


def _stems(words: str) -> list[str]:
    """Of the words that say something. Those that mean much the same have one stem."""
    stems = (stem(word) for word in plain(words).split() if word not in GRAMMATICAL and not word.isdigit())
    return [_KIN.get(each, each) for each in stems]


@functools.lru_cache(maxsize=1024)
def key(words: str) -> frozenset[str]:
    """The stems that tell this happening from any other."""
    return frozenset(set(_stems(words)) - _ANY_WAY or _stems(words))


def is_a_report(words: str) -> bool:
    return len(words.split()) > 2 and not _DOUBTFUL.search(words)


def _core(words: str) -> frozenset[str]:
    """Less where and when, which a report may leave out: "we camp for the night"."""
    first = next(
        (each for each in _CIRCUMSTANCE.finditer(words) if key(words[: each.start()]) - _ANY_WAY), None
    )
    return key(words[: first.start()] if first else words)


def _quoted(words: str) -> str:
    """The same for "I don't know you" and "Maya doesn't know this guy"."""
    words = re.sub(r"^(?:i|you|they) ", "", words)
    return _ANYONE.sub("them", re.sub(r"\b(?:don't|doesn't|do not|does not)\b", "not", words))


@dataclass(frozen=True)
class _Index:
    by_stem: dict[str, list[tuple[frozenset[str], Act | Event]]]
    quotes: list[tuple[str, Act]]
    events: list[tuple[str, str]]  # in plain words, and as the rule has them
    tables: list[tuple[frozenset[str], Act | Event]]  # by their names
    only_scoring: set[Trigger]


@functools.lru_cache(maxsize=2)
def _index(in_force: InForce) -> _Index:
    index = _Index(defaultdict(list), [], [], [], set())
    index.only_scoring.update(rule.trigger for _, rule in in_force.rules if rule.only_scores)
    for trigger, rule in {rule.trigger: rule for _, rule in in_force.rules}.items():
        if not isinstance(trigger, Act | Event):
            continue
        words = _words(trigger)
        index.tables.extend(
            (key(each.name), trigger) for each in rule.effects if isinstance(each, Table) and each.name
        )
        if _SAYING.match(words) and isinstance(trigger, Act):
            index.quotes.append((_quoted(_SAYING.sub("", words)), trigger))
        elif not words.startswith(("we roll on the", "not ", "breaking rule")):
            for stems in {key(words), _core(words)}:
                index.by_stem[min(stems, default="")].append((stems, trigger))
        if isinstance(trigger, Event):
            index.events.append((plain(trigger.words), trigger.words))
    return index


@terms("event")
def events(step: Step) -> list[tuple[str, str]]:
    return _index(rulings.in_force(step)).events


@reader
def reports(step: Step, line: Line) -> Iterator[Reading]:
    index = _index(rulings.in_force(step))
    if (
        not (line.addressed and (index.by_stem or index.quotes or index.tables))
        or len(line.text.split()) > MOST_WORDS
    ):
        return
    said = phrase(_OUTCRY.sub("", line.text), names_of(line.vocabulary))
    if reading := _as_a_roll(said, index) or _as_a_quote(said, index):
        yield reading
    elif not re.match("(?:can|could|will|would|shall) ", plain(line.text)):
        reading = _as_a_report(said, index, line)
        claimed = [each.meanings for each in claims.read(step, line) if each.meanings] if reading else []
        if reading and claimed in ([], [reading.meanings]):  # the forms of a claim know best whose it is
            yield reading


def _as_a_roll(said: Phrase, index: _Index) -> Reading | None:
    """ "Roll for weather" is for the table of that name, and so comes before the plain dice."""
    stems = {each for each in _stems(_ROLLS_ON.sub("", said.text)) if each not in _ANY_WAY}
    if not _ROLLS_ON.search(said.text) or _DOUBTFUL.search(said.text) or re.search("what|read", said.text):
        return None
    fitting = [trigger for name, trigger in index.tables if name & stems and len(stems - name) < 2]
    return Reading((_meaning(fitting[-1], _doer(said)),), (1 + SURE) / 2) if fitting else None


def _as_a_quote(said: Phrase, index: _Index) -> Reading | None:
    for quote, act in index.quotes:
        lead = r"(?:(?:@\d+|i) )?(?:just )?(?:(?:say|says|said|tells? \w+(?: \w+)?) (?:(?:i|he|she|they) )?)?"
        if re.fullmatch(rf"{lead}{re.escape(quote)}(?: \w+){{0,2}}", _quoted(said.text)):
            return Reading((_meaning(act, _doer(said)),), SURE)
    return None


def _as_a_report(said: Phrase, index: _Index, line: Line) -> Reading | None:
    told = _stems(re.sub(r"@\d+(?:'s)?| (?:on|to) (?:the|our|my) left", "", said.text))
    stems = {*told, *_stems(" ".join(said.names))}
    found = [each for one in stems for each in index.by_stem.get(one, ()) if each[0] <= stems]
    if not found:
        return None
    wanted, trigger = max(found, key=lambda each: len(each[0]))
    others = set(told) - key(_words(trigger)) - _ANY_WAY
    if _is_of_something_else(said.text, trigger, others) or (others and wanted != key(_words(trigger))):
        return None
    has_a_subject, meaning = re.match(r"(?:@\d+|i|we)\b", said.text), _meaning(trigger, _doer(said))
    is_arguable = trigger in index.only_scoring
    if others and meaning.intent == "ClaimThing":
        is_met = re.search(_SEEN, said.text) or (has_a_subject and not is_arguable)
        return Reading((meaning,), WORTH_ASKING) if is_met else None
    is_nobodys = meaning.intent == "ReportDeed" and not has_a_subject
    is_another_deed = has_a_subject and not others.isdisjoint(told[:1])
    chance = _WITH_OTHER_WORDS if others else SURE if len(said.text.split()) > 2 else LIKELY
    if is_another_deed or (others and (is_arguable or is_nobodys)) or line.text.endswith("?"):
        chance = WORTH_ASKING
    if is_nobodys:
        return Reading((replace(meaning, slots={"thing": meaning.slots["thing"]}),), chance, missing="player")
    return Reading((meaning,), chance)


def _words(trigger: Act | Event) -> str:
    return trigger.thing if isinstance(trigger, Act) else plain(trigger.words)


def _is_of_something_else(text: str, trigger: Act | Event, others: set[str]) -> bool:
    """Though it has the trigger's words. How many were seen, and for whom, is for the forms of a claim."""
    own_words = _words(trigger)
    doubts = {each[0] for each in _DOUBTFUL.finditer(text)} - set(own_words.split())
    if doubts or others & _UNDOING or len(others) > MOST_OTHER_WORDS:
        return True
    if isinstance(trigger, Act) and re.search(r"(?<![@\d])\d|twice", text):
        return True
    if isinstance(trigger, Act) and not trigger.is_deed:
        return bool(re.search(r"\b(?:and|for|to|from) (?:@\d+|i|me)\b|@\d+ and", text))
    lacks_its_verb = re.match(r"making (?!an? )", own_words) and not re.search(r"\bma(?:k|de)", text)
    return bool(lacks_its_verb or (" past " in text and "past" not in own_words))


def _doer(said: Phrase) -> str | None:
    subject = re.match(r"@(\d+)", said.text)
    return said.names[int(subject[1])] if subject else None


def _meaning(trigger: Act | Event, doer: str | None) -> Meaning:
    if isinstance(trigger, Event):
        return Meaning("Happened", {"event": trigger.words} | ({"player": doer} if doer else {}))
    if trigger.is_deed:
        return Meaning("ReportDeed", {"player": doer or ME, "thing": trigger.reported})
    return Meaning("ClaimThing", {"player": doer or ME, "thing": trigger.thing})


@resolver
def beside_the_games_own(step: Step, reading: Reading) -> Reading:
    """A game's own command sets off a house rule too, or gives way to one that is about just those words."""
    if len(reading.meanings) != 1 or reading.meanings[0].intent not in follow_ups.game_intents():
        return reading
    report = next((each for each in reports.read(step, reading.line) if each.chance > WORTH_ASKING), None)
    if report is None:
        return reading
    is_rewritten = reading.meanings[0].intent in ("Underground", "DontKnowYou", "Weather")
    gives_way = is_rewritten or (reading.chance < 1 and report.chance >= LIKELY)
    return replace(reading, meanings=(*reading.meanings * (not gives_way), *report.meanings))
