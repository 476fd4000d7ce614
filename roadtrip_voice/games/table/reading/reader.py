"""Puts the table's readings before the parser, and fills the slots of those that the classifier chose."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from roadtrip_voice.games.core.reading import reader, resolver
from roadtrip_voice.games.core.state import CAR
from roadtrip_voice.games.core.step import Step
from roadtrip_voice.games.table.counters import Gauge, called
from roadtrip_voice.games.table.reading import counting, throws, timing
from roadtrip_voice.games.table.reading.counting import Counting
from roadtrip_voice.games.table.reading.durations import DURATION
from roadtrip_voice.games.table.reading.phrases import WHO, Phrase, names_of, phrase
from roadtrip_voice.language.grammar import Meaning
from roadtrip_voice.language.vocabulary import THEM
from roadtrip_voice.understanding.reading import LIKELY, SURE, WORTH_ASKING, Line, Reading

MOST_WORDS = 30
_BY_WHOLE_LINE: dict[str, Callable[[Phrase], list[Meaning]]] = {
    "Roll": throws.roll,
    "FlipCoin": throws.coins,
    "PickNumber": throws.number,
    "PickPlayer": throws.player,
    "SetTimer": timing.set_timer,
    "ExtendTimer": timing.extend,
    "SetArrival": timing.arrival,
}
_OF_A_TIMER = ("TimeLeft", "CancelTimer", "PauseTimer", "ResumeTimer")
_OF_A_COUNTER = ("SetCounter", "ChangeCounter", "ReadCounter", "DropCounter")
_OF_POINTS = ("Award", "Deduct", "ClaimThing", "ReportDeed", "ScoreThing", "Start")
_LIKE_A_COUNTER = ("PickUp", "UseItem", "DropItems", "Define")  # templates that would take a counter's name
_HEALTH = ("health", "hit points", "hp", "hearts", "lives")
_DOUBT = re.compile(
    r"\b(?:\w+n't|not|no|never|if|when|whenever|every|unless|said|says|rule|later|kidding|cancel)\b"
)
_CHOICE = re.compile(r"(?i)(?P<options>[^?]+ or [^,?]+?)\W+you (?:pick|choose|decide)(?: for us)?\W*")
_HAS_AN_AMOUNT = re.compile(r"^(?!(?:what|how|who|why|did|does|do|can|should|is)\b).*(?<![@d\d])\d")
_BESIDE_A_REMARK = 0.78  # obeyed, unless the classifier finds another command in the whole line
_JOINT = re.compile(r"[,;.!] |\b(?:and then|and|so|then)\b")


def _phrase(line: Line, text: str | None = None) -> Phrase:
    return phrase(line.text if text is None else text, names_of(line.vocabulary))


@reader
def on_the_table(step: Step, line: Line) -> Iterator[Reading]:
    if not line.addressed or len(line.text.split()) > MOST_WORDS:
        return
    said = _phrase(line)
    if found := _plainly(step, said) or _several(step, line, line.text):
        yield Reading(found, SURE)
    elif found := _beside_a_remark(step, line, said):
        yield Reading(found, _BESIDE_A_REMARK)
    elif choice := _CHOICE.fullmatch(line.text):
        yield Reading((Meaning("PickOption", {"options": choice["options"]}),), LIKELY)
    elif re.fullmatch(DURATION, said.text) and not step.question:
        is_more = re.search(r"\b(?:more|another|extra)\b", said.text)
        yield Reading(tuple(timing.extend(said) if is_more else timing.set_timer(said)), LIKELY)
    elif found := _counted(step, said, lambda each: each.is_telling):
        yield Reading(found, LIKELY)
    elif _counters_in(step, said) and not _DOUBT.search(said.text) and _HAS_AN_AMOUNT.search(said.text):
        change = _as_counted(step, Reading((Meaning("ChangeCounter"),), _BESIDE_A_REMARK, line=line))
        if not change.missing and change.meanings[0].slots.get("counter") in step.board.counters:
            yield change


def _beside_a_remark(step: Step, line: Line, said: Phrase) -> tuple[Meaning, ...]:
    """One clause is plainly a command, as in "everybody roll, highest goes first"."""
    clauses = [_phrase(line, each) for each in re.split(r"[,;.!] | so ", line.text)]
    if len(clauses) == 1 or _DOUBT.search(said.text):
        return ()
    found = [meanings for clause in clauses if (meanings := _plainly(step, clause))]
    if len(found) != 1 or len(set(re.findall(r"@\d", said.text))) > len(found[0]):
        return ()
    by_whole_line = _BY_WHOLE_LINE.get(found[0][0].intent)
    is_alone = by_whole_line and "group" not in found[0][0].slots
    return tuple(by_whole_line(said)) if by_whole_line and is_alone else found[0]


def _counters_in(step: Step, said: Phrase) -> list[str]:
    counters = step.board.counters
    return [name for word in said.text.split() if counters and (name := called(word, counters))]


def _several(step: Step, line: Line, text: str) -> tuple[Meaning, ...]:
    for joint in _JOINT.finditer(text):
        rest = text[joint.end() :]
        if (first := _plainly(step, _phrase(line, text[: joint.start()]))) and (
            others := _plainly(step, _phrase(line, rest)) or _several(step, line, rest)
        ):
            return first + others
    return ()


def _plainly(step: Step, said: Phrase) -> tuple[Meaning, ...]:
    def is_plain(found: Counting) -> bool:
        is_usual = counting.is_usual(found.name) and found.meanings[0].intent != "ReadCounter"
        has_its_own = step.board.play is not None and step.board.play.counters  # and an inventory for gold
        return found.name in step.board.counters or (is_usual and (found.is_telling or not has_its_own))

    return (*throws.read(said), *timing.read(said)) or _counted(step, said, is_plain)


def _counted(step: Step, said: Phrase, will_do: Callable[[Counting], bool]) -> tuple[Meaning, ...]:
    """What the game in play counts is for its own commands."""
    for each in counting.read(said):
        found = _of_this_car(step, each)
        if found and not Gauge.of(step.board, found.name).is_the_games and will_do(found):
            return found.meanings
    return ()


def _of_this_car(step: Step, found: Counting) -> Counting | None:
    """With the counter by its own name. Damage comes off health, in a car that counts only that."""
    counters, slots = step.board.counters, found.meanings[0].slots
    name = called(found.name, counters) if found.name else _last_counter(step, "player" in slots)
    health = next((each for each in _HEALTH if each in counters), None)
    change = {"counter": name or found.name}
    if name is None and health and found.name in ("damage", "health"):
        hurts = found.name == "damage" and found.meanings[0].intent == "ChangeCounter" and "way" not in slots
        change = {"counter": health} | ({"way": "down"} if hurts else {})
    if not change["counter"]:
        return None
    meanings = tuple(replace(each, slots={**each.slots, **change}) for each in found.meanings)
    return Counting(meanings, change["counter"], found.is_telling)


def _last_counter(step: Step, is_a_players: bool) -> str | None:
    """What "Ben loses one" is about, unless points have been talked of since."""
    latest = next((m.intent for m in reversed(step.history) if m.intent in (*_OF_A_COUNTER, *_OF_POINTS)), "")
    if latest not in _OF_A_COUNTER and step.board.play and step.board.play.scored:
        return None
    counters = reversed(step.board.counters.items())
    return next((name for name, each in counters if not (is_a_players and CAR in each.values)), None)


@partial(resolver, order=-1)  # before pronouns are resolved
def from_the_whole_line(step: Step, reading: Reading) -> Reading:
    """The classifier knows what kind of thing was asked for, and the line says which dice, or how long."""
    if len(reading.meanings) != 1 or reading.is_answer or reading.chance in (SURE, _BESIDE_A_REMARK):
        return reading
    meaning, said = reading.meanings[0], _phrase(reading.line)
    intent = meaning.intent
    if intent in _LIKE_A_COUNTER:
        found = _counted(step, said, lambda each: each.name in step.board.counters)
        return replace(reading, meanings=found, missing="") if found else reading
    if intent in _OF_A_COUNTER:
        return _as_counted(step, reading)
    if intent in _BY_WHOLE_LINE:
        return replace(reading, meanings=tuple(_BY_WHOLE_LINE[intent](said)), missing="")
    if intent == "Cancel" and not step.question and _was_about_a_timer(step):
        return replace(reading, meanings=(Meaning("CancelTimer"),))
    if intent in _OF_A_TIMER:
        return replace(reading, meanings=(Meaning(intent, timing.which(said)),))
    return reading


def _was_about_a_timer(step: Step) -> bool:
    latest = step.history[-1].intent if step.history and step.exchanges else ""
    return latest in ("SetTimer", "ExtendTimer", "duration", *_OF_A_TIMER)


def _as_counted(step: Step, reading: Reading) -> Reading:
    """The longest end of the line that is about a counter, as in "he saw the ghost so Ben loses a life"."""
    words, intent = reading.line.text.split(), reading.meanings[0].intent
    whole = _phrase(reading.line)
    subject = re.match(rf"({WHO}) ", whole.text)
    for start in range(min(len(words), MOST_WORDS)):
        end = " ".join(words[start:])
        is_carried = subject and words[start - 1 : start] in (["and"], ["then"])  # "Dad buys it and pays one"
        for text in [f"{whole.spelt(subject[1])} {end}"] * bool(is_carried) + [end] if subject else [end]:
            if found := _counted(step, _phrase(reading.line, text), lambda each: True):
                if found[0].slots.get("player") == THEM and whole.names:
                    continue  # a name earlier in the line is who it means
                names_nobody = not found[0].slots.keys() & {"player", "group"} and (whole.names or subject)
                is_doubtful = start > 0 and (found[0].intent != intent or names_nobody)
                chance = min(reading.chance, WORTH_ASKING) if is_doubtful else reading.chance
                return replace(reading, meanings=found, missing="", chance=chance)
    named = _counters_in(step, whole)
    meaning = reading.meanings[0]
    if intent in ("ReadCounter", "DropCounter"):
        slots = {**meaning.slots, **({"counter": named[0]} if named else {})}
        return replace(reading, meanings=(replace(meaning, slots=slots),))
    if len(set(named)) == 1 and (loose := counting.loosely(whole, named[0], intent)):
        return replace(reading, meanings=(loose,), missing="")
    return replace(reading, missing="counter", meanings=(Meaning(intent),))
