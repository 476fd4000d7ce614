"""Reading a house rule of the form "a cow is worth two points" or "burping costs one point"."""

import functools
import re
from dataclasses import dataclass

from roadtrip_voice.language.words import as_number, plain

# Transcripts often run "is" into the word before it, and write "worse" for "worth".
_RULE = re.compile(
    r"(?:(?:from now on|new rule|ok|okay|um|so) )*(?:(?:a|an|the|each|every|any|one) )?"
    r"(?P<thing>\S+(?: \S+){0,3}?) "
    r"(?:(?P<gain>(?:(?:is|are)(?: now)? )?wor(?:th|se)|scores?|earns?(?: you)?|gets?(?: you)?)"
    r"|costs?(?: you)?|loses?(?: you)?) "
    r"(?P<minus>minus )?(?P<points>\S+) points?(?: each| from now on| now| please)?"
)
_AS_TRANSCRIBED = {"won": 1, "to": 2, "too": 2, "for": 4}


@dataclass(frozen=True)
class Scoring:
    thing: str
    points: int  # negative for a cost


@functools.lru_cache(maxsize=512)
def scoring_in(rule: str) -> Scoring | None:
    match = _RULE.fullmatch(plain(rule))
    points = match and (_AS_TRANSCRIBED.get(match["points"]) or as_number(match["points"]))
    if not (match and points):
        return None
    thing = match["thing"].removesuffix("'s")
    return Scoring(thing, points if match["gain"] and not match["minus"] else -points)
