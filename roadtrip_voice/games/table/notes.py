"""Notes: "note that the goose is called Gerald", read back on request."""

from dataclasses import dataclass
from typing import ClassVar

from roadtrip_voice.games.core.events import Heard, NoteId, Quote
from roadtrip_voice.games.core.question import Question
from roadtrip_voice.games.core.step import Refusal, Step, command
from roadtrip_voice.text.inflection import stem
from roadtrip_voice.text.lexicon import GRAMMATICAL
from roadtrip_voice.text.words import counted, listed, number, plain, sentence

MOST_NOTES, LONGEST_NOTE = 200, 300  # the second is in characters
MOST_READ_OUT = 5
LAST, ALL = "last", "all"
_ASKING = set(map(stem, ("call", "name", "note", "rule", "say", "tell", "remind", "know")))


def keywords(text: str) -> set[str]:
    """The stems that say what a text, or a question about it, is about."""
    words = (word.removesuffix("'s") for word in plain(text).split() if word not in GRAMMATICAL)
    return set(map(stem, words)) - _ASKING


def best_matches(about: str, texts: dict[int, str]) -> list[int]:
    """The keys of the texts that share most keywords with `about`."""
    wanted = keywords(about)
    shared = {key: len(wanted & keywords(text)) for key, text in texts.items()}
    return [key for key, count in shared.items() if count and count == max(shared.values())]


def texts(step: Step) -> dict[NoteId, str]:
    return {each: step.text(each) for each in step.board.jottings}


@command("Note")
def note(step: Step, heard: Heard) -> None:
    if len(step.board.jottings) >= MOST_NOTES:
        raise Refusal(f"{number(MOST_NOTES)} notes is the most, so delete one first")
    text = heard.slots.get("text", "").strip()
    if not plain(text):
        step.ask(WhatNote(player=heard.speaker))
    elif heard.cut_short or len(text) > LONGEST_NOTE:
        raise Refusal("That's too long for one note, so give me it in parts")
    else:
        step.board.jottings.append(step.keep(sentence(text)))
        step.say(sentence(f"Noted: {text}") if len(text.split()) < 20 else "Noted.")


@dataclass(kw_only=True)
class WhatNote(Question, tag="what-note"):
    asks_for: ClassVar = "note"
    answers: ClassVar = ("Cancel",)
    dictation: ClassVar = True
    pause_s: ClassVar = 1.5
    limit_s: ClassVar = 20.0

    def prompt(self, step: Step) -> None:
        step.say("What's the note?")

    def lapsed(self, step: Step) -> bool:
        return False

    def answered(self, step: Step, heard: Heard) -> None:
        step.attempt(lambda: note(step, heard))


def _chosen(step: Step, heard: Heard, unless_told: str) -> list[NoteId]:
    notes = texts(step)
    if not notes:
        raise Refusal("There are no notes yet")
    if "about" not in heard.slots:
        return list(notes)[-1 if heard.slots.get("which", unless_told) == LAST else 0 :]
    if found := best_matches(heard.slots["about"], notes):
        return found
    raise Refusal("I have no note about that")


@command("ReadName")
def read_name(step: Step, heard: Heard) -> None:
    person = step.people[step.known_player(heard)]
    if not person.nicknames:
        raise Refusal(f"{person.name} has no other name yet")
    step.say(f"{person.name} is {listed(person.nicknames)}.")


@command("ReadNotes")
def read_notes(step: Step, heard: Heard) -> None:
    notes = _chosen(step, heard, ALL)
    if len(notes) > MOST_READ_OUT and heard.slots.get("which") != ALL:
        step.say(f"The latest of {counted(len(notes), 'note')}:", *map(Quote, notes[-MOST_READ_OUT:]))
        step.aside("For the rest, ask for all the notes.")
    else:
        step.say(*map(Quote, notes))


@command("DropNote")
def drop_note(step: Step, heard: Heard) -> None:
    notes = _chosen(step, heard, LAST)
    if len(notes) == 1 or step.agreed(heard, "notes", None, f"Delete {counted(len(notes), 'note')}?"):
        step.board.jottings = [each for each in step.board.jottings if each not in notes]
        step.say(*(["Deleted:", Quote(notes[0])] if len(notes) == 1 else ["Deleted."]))
