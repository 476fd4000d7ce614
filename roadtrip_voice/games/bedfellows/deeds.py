"""Telling what a player does in a story ("I climb the tower", "run away!") from mere talk."""

import re

from roadtrip_voice.language.grammar import Meaning
from roadtrip_voice.text.keywords import GRAMMATICAL, stem, word_list
from roadtrip_voice.text.words import plain

_VERBS = word_list("deeds")
_OPENING = re.compile(
    r"(?:(?:um+|uh+|erm?|hmm+|oh|ooh|ok|okay|well|so|right|then|first|i think|i guess|i know|maybe) )*"
    r"(?P<doer>(?:i|we)(?:'ll|'d| will| would| could| should)? "
    r"|let's |(?:i'm|i am|we're|we are) |can (?:i|we) )?"
    r"(?:(?:going to|gonna|want to|wanna|try to|try and|like to|just|\w{3,}ly) )*(?P<verb>[\w']+)"
)
_NOT_DEEDS = set(
    """need needed think thought know knew feel felt mean meant said like love hate hope wish wonder guess
    forgot forget understand bet want see hungry thirsty bored tired sorry sure fine ready cold hot busy
    driving nearly almost late lost stuck sick stop suppose got gave told left went saw""".split()  # noqa: SIM905
)
_DRIVING = re.compile(
    r"\b(?:(?:next|this|that|wrong|the \w+th) (?:exit|turning|left|right|lane)|junction|roundabout|motorway"
    r"|highway|freeway|lanes|(?:fast|slow|left|right|chang\w+) lane|services|petrol|diesel|fuel|gas station"
    r"|sat ?nav|wipers|headlights|air con\w*|seat ?belt|overtak\w+|indicat(?:e|ing)|pull(?:ing)? (?:over|in)"
    r"|park(?:ing)? (?:here|there|up|the car)|slowing down|turning (?:left|right|off)"
    r"|turn (?:left|right|off) (?:here|at the lights)|the (?:heating|heater|radio))\b"
)
_TO_A_PERSON = re.compile(r"(?:give|tell|throw|help) me\b|(?:i|we)\S* (?:will )?\w+ your?\b")
_KINDS = {
    "thievery": r"steal|pinch|nick|swipe|sneak|pickpocket|rob|creep|tiptoe|pick the lock",
    "lie": r"lie(?! down| on| in)|fib|pretend|trick|bluff|fool|disguise",
    "craft": r"build|craft|invent|mend|fix|repair|knit|bake",
}


def deed_in(text: str) -> Meaning | None:
    """An `Act`. After "I" nearly any verb will do, and with no subject it must be a verb of adventure.

    What is said of the real road, or to someone in the car, is no deed unless it begins "I try".
    """
    found = _OPENING.match(said := plain(text))
    if found is None or (
        (_DRIVING.search(said) or _TO_A_PERSON.match(said)) and "try" not in found[0].split()
    ):
        return None
    doer, verb = found["doer"], found["verb"]
    if doer and re.match(r"i'm|i am|we're|we are", doer) and "to" not in found[0].split():
        is_deed = (verb.endswith("ing") and verb not in _NOT_DEEDS) or "gonna" in found[0]
    else:
        is_present = not (verb.endswith(("ed", "n't")) or verb in _NOT_DEEDS or verb in GRAMMATICAL)
        is_deed = verb in _VERBS or bool(doer and (is_present or stem(verb) in map(stem, _VERBS)))
    return Meaning("Act", {"deed": text}, free=True) if is_deed else None


def kind_of(deed: str) -> str | None:
    """Thievery, a lie or a craft; None for any other danger."""
    return next(
        (kind for kind, verbs in _KINDS.items() if re.search(rf"\b(?:{verbs})(?:ing)?\b", plain(deed))), None
    )
