"""Words that a transcript cannot tell from those of the games."""

import re

_SAME_SOUNDS = {
    r"\bappoint(?:ed|s)?(?= (?:each|for|to|from|off|away|please|because)\b|\W*$)": "a point",
    r"\b(?:^|(?<=plus )|(?<=minus )|(?<=another ))won\b": "one",
    r"\b(?:^|(?<=give ))(?:to|too)(?= points\b)": "two",
    r"\b(?:^|(?<=give )|(?<=add )|(?<=take )|(?<=ct ))(?:to|too)(?= (?:to|for|from|off|more)\b)": "two",
    r"\b(?:(?<=plus )|(?<=minus ))(?:to|too)(?= (?:to|for)\b|\W*$)": "two",
    r"\b(?:(?<=add )|(?<=take )|(?<=plus )|(?<=minus ))(?:free|tree|through)\b": "three",
    r"\b(?:re-? ?|through )points\b": "three points",
    r"^(?:am|i'm)(?= i (?:think|reckon|guess|want|need|saw|meant?)\b)": "um",
    r"\b(give \w+) for(?=,| (?:that was|that's|because|please)\b)": r"\1 four",
    r"^((?:okay|now|and),? )?on pause\b": r"\1unpause",
    r"^has (?:the|a) story(?= to\b)": "pass the story",  # road noise drowns a first p or b
    r"^(?:at|add|had|sat) form\b": "bad form",
    r"(?<=actually )knows?\b": "no",
    r"^you know\W*$": "",  # a filler, or "no" in noise; never a yes
    r"(?<=, )police\W*$": "please",
    r"(?<=^the )final(?:ly|i)?(?= is\b)": "finale",
}


def as_said(transcript: str) -> str:
    """With such words written as a player would mean them."""
    for pattern, words in _SAME_SOUNDS.items():
        transcript = re.sub(pattern, words, transcript, flags=re.IGNORECASE)
    return transcript
