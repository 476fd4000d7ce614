"""Notes and characters' names. They are kept as they were written, so they are cut from the line itself."""

import re
from collections.abc import Iterator
from dataclasses import replace

from roadtrip_voice.games.core.reading import reader, resolver
from roadtrip_voice.games.core.step import Step
from roadtrip_voice.games.table import notes
from roadtrip_voice.games.table.reading.phrases import names_of
from roadtrip_voice.language.grammar import Meaning
from roadtrip_voice.language.vocabulary import ME
from roadtrip_voice.text.patterns import compiled
from roadtrip_voice.text.words import plain
from roadtrip_voice.understanding.reading import SURE, Line, Reading

_IN_A_NOTES_WORDS = 0.96  # the classifier takes it for a question about the world
_UNLESS_ANOTHER_COMMAND = 0.8  # as "make a note that this one's spooky" is
_NOTING = (
    r"(?:(?:make|take|add|keep|leave|new) (?:a )?(?:quick |little )?(?:note|record)(?: of| saying| to self)?"
    r"|(?:add to|put in|stick in) (?:the|our) notes|(?:write|jot|note|put|get)(?: this| that| it)? down"
    r"|note(?: to self| this)?"
    r"|remember(?: this| for later)?|don't (?:let us )?forget|(?:keep|bear) in mind|for the (?:record"
    r"|notes)|log"
    r"|record)"
)
_NOTE = compiled(
    rf"(?i)(?:.{{0,30}}?\b)??{_NOTING}\b(?: for (?:me|us))?(?P<that>[,:]| that\b)? ?(?P<text>.*?)"
    r"(?:,? please)?\W*"
)
_NOTE_FIRST = compiled(
    rf"(?i)(?P<text>.{{12,}}?)\W+(?:so |please |can you )*"
    rf"(?:{_NOTING}(?: that| this)?|put that in the notes)\W*"
)
_PLAINLY_A_NOTE = compiled(
    r"(?:(?:please|and|oh|can you|could you|i (?:need|want) you to) )*"
    rf"(?:{_NOTING} that|(?!remember|note (?!to|this)|log|record|get|put|keep){_NOTING}(?! to| about"
    r"| of| your)"
    r"|remember (?:the|our)(?=.* (?:is|are) )) \S+ \S+"
)
_DROPS_A_NOTE = compiled(
    r"(?:\w+ ){0,3}?(?:delete|forget|erase|remove|scrap|bin|lose|cross (?:out|off)|get rid of) (?:the"
    r"|that|our|my)"
    r" (?:note (?:about|on) (.+)|(?!last|latest)(.+) note)"
)
_CHARACTER = compiled(
    r"(?i)(?:(?:and|ok|okay|so),? )?(?:in (?:this|the) \w+,? )?(?:(?P<owner>my|[^,]+?(?='s))(?:'s)? "
    r"(?:character|guy|hero|wizard|witch|knight|dude|fighter|rogue|ranger|bard|elf|dwarf|pirate|thief)"
    r"(?:'s name is| is (?:called|named)|'s (?:called|named))"
    r"|(?P<player>i|[^,]+?)(?:'m| am| is|'s) (?:going by|playing(?: as)? an? [\w ]+? (?:called|named))|"
    r"(?:call|name) my character) (?P<name>.+?)\W*"
)
_WHOSE_NAME = compiled(
    r"(?:what(?:'s| is| was) (\w+)(?:'s)? character(?: called| named|'s name)|who(?:'s"
    r"| is) playing (.+?))(?: again)?"
)
_QUESTION = compiled(
    r"(?:(?:and|so|hey) )?(?:what|who|where|which|when|how|remind (?:me|us)|do you remember|did we \w+"
    r"(?: down)? anything)(?:'s)? "
)


@reader
def names_and_notes(step: Step, line: Line) -> Iterator[Reading]:
    words = plain(line.text) if line.addressed else ""
    if words and (character := _CHARACTER.fullmatch(line.text)):
        if player := _player(line, plain(character["owner"] or character["player"] or "my")):
            yield Reading(
                (Meaning("Nickname", {"name": character["name"], "player": player}, free=True),), SURE
            )
    elif (whose := _WHOSE_NAME.fullmatch(words)) and (player := _player(line, whose[1] or whose[2])):
        yield Reading((Meaning("ReadName", {"player": player}),), SURE)
    elif _PLAINLY_A_NOTE.match(words):
        yield Reading((Meaning("Note"),), _UNLESS_ANOTHER_COMMAND)
    elif (dropped := _DROPS_A_NOTE.fullmatch(words)) and "n't" not in words:
        yield Reading((Meaning("DropNote", {"about": dropped[1] or dropped[2]}),), SURE)
    elif _QUESTION.match(words) and _is_in_the_notes(step, _QUESTION.sub("", words)):
        yield Reading((Meaning("ReadNotes", {"about": line.text}),), _IN_A_NOTES_WORDS)


def _player(line: Line, words: str) -> str | None:
    return ME if words in ("my", "i") else dict(names_of(line.vocabulary)).get(words)


def _is_in_the_notes(step: Step, question: str) -> bool:
    wanted = notes.keywords(question)
    return bool(wanted) and any(wanted <= notes.keywords(text) for text in notes.texts(step).values())


@resolver
def the_whole_note(step: Step, reading: Reading) -> Reading:
    """The classifier may mark only part of a note, and the rest must not be lost."""
    if len(reading.meanings) != 1 or reading.is_answer:
        return reading
    meaning, line = reading.meanings[0], reading.line.text
    if meaning.intent == "Nickname" and _PLAINLY_A_NOTE.match(plain(line)) and reading.missing:
        return replace(reading, chance=0)  # "remember the troll is named Kevin"
    if meaning.intent == "Note" and reading.chance < 1:
        found = (each["text"] for form in (_NOTE_FIRST, _NOTE) if (each := form.fullmatch(line)))
        text = next(found, line if "text" in meaning.slots else "")
        slots = {"text": text} if notes.keywords(text) else {}
        return replace(reading, meanings=(Meaning("Note", slots, free=bool(slots)),), missing="")
    which = re.search(r"\b(?:all|(last|latest))\b|^(?:delete|clear|erase|wipe) .*notes$", plain(line))
    if meaning.intent in ("ReadNotes", "DropNote") and which and "about" not in meaning.slots:
        return replace(
            reading, meanings=(Meaning(meaning.intent, {"which": notes.LAST if which[1] else notes.ALL}),)
        )
    return reading
