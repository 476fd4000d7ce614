"""Players' names: getting one out of what was said, and keeping them distinct to the ear."""

import re

from roadtrip_voice.games.core.events import Heard
from roadtrip_voice.games.core.step import Step
from roadtrip_voice.language.vocabulary import ME
from roadtrip_voice.ports import PlayerId
from roadtrip_voice.text.lexicon import GRAMMATICAL, HESITATION
from roadtrip_voice.text.likeness import names_alike, same_name, sounds_same
from roadtrip_voice.text.words import plain, tidy

LONGEST_NAME = 40
MOST_SPOKEN_WORDS = 3
NICKNAMES = ("Captain", "Pickle", "Rocket", "Waffles", "Ziggy", "Biscuit", "Noodle", "Jellybean", "Banjo")
_PLACES = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
_RESERVED = {
    *("i", "me", "my", "myself", "yes", "no", "nobody", "everyone", "everybody"),
    *("driver", "the driver", "shotgun", "the shotgun"),
}
_INTRODUCTION = re.compile(
    rf"^(?:(?:hi|hello|{HESITATION}|no|well)\b(?!-\w)[ ,.!]*)*"
    r"(?:(?:(?:my|her|his|their) name(?: is|'s)|i'm called|i'm|i am|it's|it is|this is|call me) )?",
    re.IGNORECASE,
)
_INITIALS = re.compile(r"(?:[^\W\d]\.)+[^\W\d]")  # whose last stop went with the sentence's
_LETTER_NAMES = {
    **{"ay": "a", "eh": "a", "bee": "b", "be": "b", "see": "c", "sea": "c", "dee": "d", "ee": "e"},
    **{"ef": "f", "gee": "g", "aitch": "h", "eye": "i", "jay": "j", "kay": "k", "el": "l", "em": "m"},
    **{"en": "n", "and": "n", "oh": "o", "pea": "p", "queue": "q", "cue": "q", "are": "r", "es": "s"},
    **{"tea": "t", "tee": "t", "you": "u", "vee": "v", "ex": "x", "why": "y", "zed": "z", "zee": "z"},
}


def name_in(text: str) -> str | None:
    """The name in "my name is Mary-Jane, please", or None if that is no name."""
    name = re.sub(r"[ ,]+please\W*$", "", _INTRODUCTION.sub("", tidy(text)), flags=re.IGNORECASE)
    name = name.strip(" ,.!?\"'")
    is_a_remark = sum(word in GRAMMATICAL for word in plain(name).split()) > max(1, len(name.split()) / 2)
    if is_a_remark or not 0 < len(name.split()) <= MOST_SPOKEN_WORDS:
        return None
    words = [f"{word.upper()}." if _INITIALS.fullmatch(word) else word for word in name.split()]
    return " ".join(word[0].upper() + word[1:] for word in words)


def spelled(text: str, *, asked: bool = True) -> str | None:
    """The name in "M, A, why, A". Transcripts often run the letters together, which is as good.

    Letters are initials if they make no word, or if there are two and nobody `asked` for a spelling.
    """
    words = plain(text).replace("double you", "w").replace("double u", "w").split()
    letters = [_LETTER_NAMES.get(word, word) for word in words]
    name = re.sub(r"double(.)", r"\1\1", "".join(letters))
    is_spelling = len(letters) == 1 or sum(len(letter) == 1 for letter in letters) * 2 > len(letters)
    if not (is_spelling and name.isalpha()):
        return None
    are_initials = len(name) > 1 and (
        (name.isascii() and not re.search("[aeiouy]", name)) or (len(name) == 2 and not asked)
    )
    return "".join(f"{letter}." for letter in name.upper()) if are_initials else name.title()


def find(step: Step, name: str) -> PlayerId | None:
    """By their name or a nickname."""
    called = ((player, known) for player, person in step.people.items() for known in person.names)
    return next((player for player, known in called if same_name(known, name)), None)


def everyone_named(step: Step, heard: Heard) -> list[PlayerId]:
    """In an answer that is a list of names. An unclear voice's "me" names nobody."""
    slots = [slot for slot in _PLACES if slot in heard.slots]
    return [step.known_player(heard, slot) for slot in slots if heard.speaker or heard.slots[slot] != ME]


def without(nicknames: list[str], name: str) -> list[str]:
    return [nickname for nickname in nicknames if not same_name(nickname, name)]


def respelling(name: str, sound: str) -> str:
    """Empty for a name that is said as it is written."""
    return "" if plain(sound) == plain(name) else sound


def objection(step: Step, name: str, *, own: PlayerId | None = None, spoken: bool = True) -> str | None:
    """Why a name will not do. One that is typed in on purpose may be close to another, but not the same."""
    said = plain(name)
    if not any(character.isalpha() for character in said) or ":" in name:
        return "A name needs letters, and no colon"
    if len(name) > LONGEST_NAME:
        return f"A name can have {LONGEST_NAME} letters at most"
    if said in _RESERVED or sounds_same(said, step.context.wake_word):
        return f"{name} already means something to me"
    for player, person in step.people.items():
        for known in person.names if player != own else ():
            if same_name(known, name) and known == person.name:
                return f"There is already a player called {known}"
            if same_name(known, name):
                return f"{person.name} already answers to {known}"
            if (names_alike if spoken else sounds_same)(name, known):
                return f"{name} sounds too like {known}"
        if (
            player != own
            and person.sounds_like
            and (names_alike if spoken else sounds_same)(name, person.sounds_like)
        ):
            return f"{name} sounds too like {person.name}"
    if step.context.unknown_words(said):
        return f"{name} is not in the recogniser's vocabulary"
    return None


def free_nicknames(step: Step) -> list[str]:
    return [name for name in NICKNAMES if objection(step, name) is None]
