"""Timers, as they are asked for."""

import re
from collections.abc import Iterator

from roadtrip_voice.games.table.notes import keywords
from roadtrip_voice.games.table.reading.durations import DURATION, seconds_of
from roadtrip_voice.games.table.reading.phrases import Phrase, Slots
from roadtrip_voice.language.grammar import Meaning
from roadtrip_voice.text.lexicon import GRAMMATICAL
from roadtrip_voice.text.patterns import compiled

_TIMER = r"(?:timer|countdown|alarm|clock|reminder)s?"
_NO_NAME = {
    *GRAMMATICAL,
    "set",
    "start",
    "new",
    "quick",
    "little",
    "cancel",
    "stop",
    "pause",
    "resume",
    "check",
}
_NO_NAME |= {"kill", "clear", "delete", "unpause", "extend", "no", "stupid", "damn", "current", "running"}
_CLOCK_TIME = re.compile(r"\b(?:o'clock|a ?m|p ?m|past|tomorrow|tonight|morning|noon|midnight|at \d+)\b")
_TIMES_IT = compiled(
    rf"\b(?:{_TIMER}|stopwatch|buzz|beep|ping|shout|remind|time (?:it|him|her|them|us|me))\b"
)
_OF_THE_DRIVE = compiled(
    r"\b(?:sat ?nav|gps|eta|arriv\w+|(?:get|be|are) there|of driving)\b|^we are .*~ (?:away|out|from|off)\b"
)
_OF_OTHER_TIME = compiled(r"\b(?:music|songs?|play|quiet|was|were|took|ago|late)\b")
_DOINGS = {
    "TimeLeft": r"\b(?:how|what|left|check)\b",
    "ResumeTimer": r"\b(?:resume|unpause|restart)\b",
    "PauseTimer": r"\b(?:pause|freeze|hold)\b",
    "CancelTimer": r"\b(?:cancel|stop|kill|scrap|delete|remove|ditch|scratch|bin|axe|forget|drop|clear"
    r"|get rid)\b",
}
_FORMS = {
    "SetTimer": (
        rf"(?:(?:set|start|put on|give (?:me|us)) )?(?:an? |another )?(?:\S+ )?timer (?:for |of )?{DURATION}"
        r"(?: (?:for|called|named|to) (?!.*\b(?:if|when|whenever|every)\b).+)?",
        rf"(?:(?:set|start|put on|give (?:me|us)) )?(?:an? )?{DURATION} (?:\S+ )?(?:timer|countdown)",
        rf"(?:put )?{DURATION} on the clock|(?:count down(?: from)?|time (?:me|us)(?: for)?) {DURATION}",
        rf"(?:let (?:me|us) know|(?:tell|ping|buzz|wake|warn) (?:me|us)(?: up)?|(?:give (?:me|us) a )?shout)"
        rf" (?:when|once|in|after) {DURATION}(?: (?:is|are) up| ha(?:s|ve) (?:gone|passed))?",
        rf"in {DURATION} remind \S+ to .+|remind (?:me|us) (?:in {DURATION}(?: (?:to|about|that) .+)?|"
        rf"(?:to|about) .+ in {DURATION})",
    ),
    "ExtendTimer": (rf"(?:give (?:me|us)|we need|i need|add) (?=another|.* (?:more|extra) ){DURATION}",),
    "SetArrival": (
        rf"we (?:will|should) (?:be|get) (?:there|home) in (?:about )?{DURATION}",
        r"(?:(?:the )?(?:sat ?nav|gps|map|phone) says |it's |we have (?:got )?|there's )?"
        r"(?:about |only |still )?"
        rf"{DURATION} (?:to go|(?:until|till) we (?:get there|arrive|are there))",
    ),
}
_LABELS = (
    r"\b(?:called|named|labell?ed) (.+?)(?: (?:for|in) ~|$)",
    r"\bremind \S+ (?:in ~ )?(?:to|about|that) (.+?)(?: in ~|$)",
    r"~ (?:\S+ )?(?:for|to|until|till) (?!go$)(.+)",
    rf"{_TIMER} (?:for|to) (?!~)(.+?) (?:for |in )?~",
)


def _lengths(said: Phrase) -> tuple[list[int], str]:
    """In seconds, and the line with ~ in their place. In "a ten minute timer" the "a" is no part of it."""
    return [seconds_of(each) for each in re.findall(DURATION, said.text)], re.sub(DURATION, "~", said.text)


def _name_before_timer(text: str) -> str:
    before = re.search(rf"((?:\S+ ){{1,2}}){_TIMER}\b", text)
    words = before[1].split() if before else []
    if words[-1:] and words[-1] in _NO_NAME:
        return ""
    return " ".join(word for word in words if word not in _NO_NAME and word != "~")


def set_timer(said: Phrase) -> list[Meaning]:
    lengths, text = _lengths(said)
    if not lengths and _CLOCK_TIME.search(text):
        return [Meaning("SetTimer", {"at": "a time of day"})]
    labels = (found[1] for pattern in _LABELS if (found := re.search(pattern, text)))
    label = next((each for each in labels if "~" not in each and each not in ("me", "us")), "")
    label = said.spelt(label or _name_before_timer(text))
    slots: Slots = {"label": label} if label else {}
    return [Meaning("SetTimer", slots | ({"seconds": lengths[-1]} if lengths else {}))]


def arrival(said: Phrase) -> list[Meaning]:
    lengths, _ = _lengths(said)
    return [Meaning("SetArrival", {"seconds": lengths[-1]} if lengths else {})]


def extend(said: Phrase) -> list[Meaning]:
    lengths, text = _lengths(said)
    sign = -1 if re.search(r"\b(?:off|shorter|less|shorten|subtract|remove)\b", text) else 1
    slots: Slots = {"which": said.spelt(name)} if (name := _name_before_timer(text)) else {}
    return [Meaning("ExtendTimer", slots | ({"seconds": sign * lengths[0]} if lengths else {}))]


def which(said: Phrase) -> Slots:
    """The words that pick one timer from several, if there are any."""
    if re.search(r"\b(?:all|both|every|timers)\b", said.text):
        return {"which": "all"}
    after = re.search(rf"(?:{_TIMER} for|\buntil|\btill) (?!.*{_TIMER})(.+)", said.text)
    length = re.search(DURATION, said.text)
    name = length[0] if length else after[1] if after else _name_before_timer(said.text)
    return {"which": said.spelt(name)} if name else {}


def mentioned(said: Phrase, labels: list[str]) -> list[Meaning]:
    """A length of time with a word for its purpose, or a running timer with what to do to it."""
    doing = next((intent for intent, words in _DOINGS.items() if re.search(words, said.text)), None)
    lengths, text = _lengths(said)
    if len(lengths) == 1 and not _OF_OTHER_TIME.search(text):
        if labels and re.search(
            r"\b(?:more|another|extra|add)\b.* (?:on|to) (?:it|that|the timer)$", said.text
        ):
            return extend(said)
        if _OF_THE_DRIVE.search(text) and not re.match("how|what|will|are", text):
            return arrival(said)
        is_timed = _TIMES_IT.search(text) and not (
            doing or re.search(r"\b(?:more|extra|add|off|on the \w+ timer)\b", text)
        )
        return set_timer(said) if is_timed else []
    named = [label for label in labels if keywords(label) & keywords(said.text)]
    is_a_timer = re.search(rf"\b(?:1|{_TIMER}|until|till)\b" if named else r"\b(?:timer|countdown)$", text)
    slots = {"which": named[-1]} if named else which(said)
    return [Meaning(doing, slots)] if doing and labels and is_a_timer and not lengths else []


def read(said: Phrase) -> Iterator[Meaning]:
    """Only what is plain enough to need no classifier."""
    for intent, forms in _FORMS.items():
        if any(re.fullmatch(form, said.text) for form in forms):
            yield from {"SetTimer": set_timer, "ExtendTimer": extend, "SetArrival": arrival}[intent](said)
