"""A deed in the player's own words. The classifier says that it is one, and what its approach is."""

import functools
import re
from collections import Counter, defaultdict
from itertools import takewhile
from pathlib import Path

from roadtrip_voice.games.bedfellows.quests import APPROACHES
from roadtrip_voice.text.inflection import stem
from roadtrip_voice.text.lexicon import GRAMMATICAL, MUSING, word_list
from roadtrip_voice.text.words import plain, sentence

MOST_WORDS_SAID_BACK = 9
_MOST_WORDS_OF_A_THING = 3
_MADE = re.compile(r"\b(?:build|mak|invent|craft|knit|construct)\w* (?:\w+ )?an? (?P<thing>.+)")
_WORDINGS = Path(__file__).parent / "wordings" / "quest-answers.txt"
_SHARE_THAT_TELLS = 0.7  # of the wordings with a word, under one approach
_VERB_WEIGHT, _CLASSIFIER_WEIGHT = 4, 3  # against two for any other telling word
_TALK = "nothing"
_VERBS = word_list("deeds")
_TOLD = re.compile(rf"(?:{MUSING} )*(?:i|we) (?:try (?:to|and) \w|(?P<verb>\w+))")
_TOKEN = re.compile(
    r"(?:\b(?:and|by|with|us(?:e|ing)|spend(?:ing)?|play(?:ing)?|pay|cash in|i|i'll) )*"
    r"\b(?:(?:a|my|one|the|our|last|lucky|magic) )*token\b(?: (?:to|and|so)\b)?"
)
_KEPT = re.compile(r"(?:n't|\b(?:no|not|without|sav\w+|keep\w*)) (?:\w+ ){0,4}token")
_DEED = re.compile(
    rf"(?:{MUSING} )*(?P<doer>(?:can |could )?(?:i|we)(?:'ll|'d| will| would| could)? |let's "
    r"|(?:i'm|i am|we're|we are) (?:going to|gonna) )?"
    r"(?:(?:want to|wanna|try to|try and|like to|decide to) )*(?P<deed>(?P<verb>[\w']+).*?)(?: please)?"
)
_TURNED_ROUND = {
    "i": "you",
    "me": "you",
    "my": "your",
    "mine": "yours",
    "myself": "yourself",
    "i'm": "you're",
}
_TURNED_ROUND |= {"we": "you", "us": "you", "our": "your", "ourselves": "yourselves", "we're": "you're"}
_TURNED_ROUND |= {"am": "are", "i'll": "you'll", "we'll": "you'll", "i've": "you've"}


def is_plainly_one(text: str) -> bool:
    """Nobody talks of the real road with "I try to", or in a storyteller's present tense: "I steal it"."""
    found = _TOLD.match(plain(text))
    return bool(found and found["verb"] in (None, *_VERBS))


@functools.cache
def _telling() -> dict[str, str]:
    """The verbs ("steal ...") and other stems that the wordings give to one approach, unlike "throw"."""
    uses, approach = defaultdict[str, Counter[str]](Counter), ""
    for line in _WORDINGS.read_text(encoding="utf-8").splitlines():
        if line.startswith("#"):
            approach = line.split()[-1].removeprefix("approach=") if line.startswith("## ") else approach
            continue
        verbs = re.match(r"(?:<doer>|i|we) (?:\(([^)]+)\)|(\w+))", line)
        choices = (verbs[1] or verbs[2]).split("|") if verbs else []
        rest = plain(re.sub(r"[<{]\w+[>}]", "", line[verbs.end() :] if verbs else line))
        for word in {*(f"{each.split()[0]} ..." for each in choices), *_stems(rest)}:
            uses[word][approach] += 1
    commonest = {word: counts.most_common(1)[0] for word, counts in uses.items()}
    return {
        word: approach
        for word, (approach, count) in commonest.items()
        if count >= _SHARE_THAT_TELLS * uses[word].total() and (count > 1 or word.endswith("..."))
    }


def _stems(words: str) -> list[str]:
    return [stem(word) for word in words.split() if word not in GRAMMATICAL]


def approach_of(text: str, otherwise: str) -> str:
    """By its telling words. The classifier weighs every word, and so is swayed by what a deed is done to."""
    votes = Counter({otherwise: _CLASSIFIER_WEIGHT})
    if found := _parted(text):
        votes[_telling().get(f"{found['verb']} ...", _TALK)] += _VERB_WEIGHT
        for each in _stems(found["deed"].removeprefix(found["verb"])):
            votes[_telling().get(each, _TALK)] += 2
    return max(reversed(APPROACHES), key=votes.__getitem__)  # with no votes, it is "other"


def _parted(text: str) -> re.Match[str] | None:
    return _DEED.fullmatch(_TOKEN.sub("", plain(text)).strip() if spends_a_token(text) else plain(text))


def spends_a_token(text: str) -> bool:
    return bool(_TOKEN.search(plain(text))) and not _KEPT.search(plain(text))


def with_what_was_made(outcome: str, deed: str) -> str:
    """After "I build a boat", the outcome "Your [raft] floats" is about the boat."""
    made = _MADE.search(plain(deed))
    thing = list(takewhile(lambda word: word not in GRAMMATICAL, made["thing"].split())) if made else []
    own = " ".join(thing) if len(thing) <= _MOST_WORDS_OF_A_THING else ""
    said = re.sub(r"\[([^][]*)\]", lambda written: own or written[1], outcome)
    return re.sub(rf"\ba(?= {re.escape(own)}\b)", "an", said) if re.match("[aeio]", own) else said


def said_back(text: str) -> str | None:
    """From "I try to lose my hat" comes "You lose your hat". None if it would not make a sentence."""
    found = _parted(text)
    if not found or found["verb"] in GRAMMATICAL or not (found["doer"] or found["verb"] in _VERBS):
        return None
    words = [_TURNED_ROUND.get(word, word) for word in found["deed"].split()]
    return sentence(" ".join(["you", *words])) if len(words) <= MOST_WORDS_SAID_BACK else None
