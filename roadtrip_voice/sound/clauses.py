"""Turns a reply into short runs of plain words, which any voice reads as written."""

import re
import textwrap
import unicodedata

# Piper's time to the first sound, and its memory, grow with the length of what it is given.
LONGEST = 70
_COMFORTABLE = 50
_SENTENCE_END = re.compile(r"(?<=[.!?])(?<!\bMr\.)(?<!\bMrs\.)(?<!\bMs\.)(?<!\bDr\.)(?<!\bSt\.)\s+")
_CLAUSE_END = re.compile(r"(?<=[,;:])\s+")
_PLAIN_MARKS = str.maketrans(
    {"\N{RIGHT SINGLE QUOTATION MARK}": "'", "\N{EM DASH}": ", "}
    | dict.fromkeys('[]<>{}*_|\\"\N{LEFT DOUBLE QUOTATION MARK}\N{RIGHT DOUBLE QUOTATION MARK}', " ")
)


def plain(text: str) -> str:
    """Without the control characters and brackets that espeak and Piper would take as instructions."""
    text = unicodedata.normalize("NFKC", text).translate(_PLAIN_MARKS)
    text = "".join(" " if unicodedata.category(letter)[0] == "C" else letter for letter in text)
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
