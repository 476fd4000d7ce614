"""Turns a reply into short runs of plain words, which any voice reads as written."""

import re
import textwrap

from roadtrip_voice.text.saying import as_said

# Piper's time to the first sound, and its memory, grow with the length of what it is given.
LONGEST = 70
_COMFORTABLE = 50
_SENTENCE_END = re.compile(r"(?<=[.!?])(?<!\bMrs\.)(?<!\bMs\.)(?<!\bDr\.)(?<!\bSt\.)\s+")
_CLAUSE_END = re.compile(r"(?<=[,;:])\s+")
_MARKUP = str.maketrans(dict.fromkeys('[]<>{}*_|\\"', " "))


def plain(text: str) -> str:
    """As a person would say it, and without the marks that espeak and Piper would take as instructions."""
    text = as_said(text.replace("\N{EM DASH}", ", ")).translate(_MARKUP)
    return re.sub(r" (?=[,.;:!?](?: |$))", "", " ".join(text.split()))


def clauses(text: str) -> list[str]:
    found: list[str] = []
    for sentence in _SENTENCE_END.split(plain(text)):
        runs: list[str] = []
        for clause in _CLAUSE_END.split(sentence):
            if runs and len(runs[-1]) + len(clause) < _COMFORTABLE:
                runs[-1] += f" {clause}"
            elif clause:
                even_width = len(clause) // (len(clause) // LONGEST + 1) + 12
                runs += textwrap.wrap(clause, min(LONGEST, even_width))
        found += runs
    return [clause for clause in found if any(map(str.isalnum, clause))]
