"""Rules that score: a cause ("if you see a cow") and an outcome ("you get a point"), either way round."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from roadtrip_voice.games.house_rules.wording import things
from roadtrip_voice.games.house_rules.wording.clauses import ANYONE, Scoring
from roadtrip_voice.games.house_rules.wording.phrases import AMOUNT, Names, person_in, value_of
from roadtrip_voice.language.vocabulary import ME
from roadtrip_voice.text.patterns import compiled

_POINTS = (
    rf"(?:(?P<minus>(?:a )?minus|negative) |plus |an extra |a whole |a (?=\w+ point \w))?(?P<amount>{AMOUNT})"
    r"(?: (?:extra|bonus|whole|more|big)| (?P<penalty>penalty|minus))?(?: points?)?(?: each)?"
    r"(?P<off> (?:(?:is |gets? |comes? )?(?:taken )?(?:off|away)|deducted|docked|penalty|fine|less)"
    r"(?: (?:of |from )?(?:you|them|your score|their score))?)?"
)
_WILL = r"(?:(?:will|should|can|would|automatically|always|also|just|each|now|ha(?:ve|s) to|gets? to) )*"
_GAIN = r"(?:gets?|earns?|scores?|wins?|gains?|receives?|have|(?:is|are|gets?) (?:given|awarded))"
_LOSE = r"(?P<lose>loo?ses?|forfeits?|drops?|go(?:es)? down|(?:is|are|gets?) (?:docked|fined|deducted))"
_WORTH = (
    r"(?:(?:is|are|be|=)(?: now| each| only)?(?: wor(?:th|se))?|wor(?:th|se)|counts?(?: as| for)?|equals?"
    r"|means?"
    r"|(?:gets?|earns?|scores?|wins?|gives?) you|gives?|(?P<lose>costs?(?: you| them)?|loses? you|takes?"
    r"(?: off| away)?))"
)
_PRONOUN = r"you|they|he|she|i|we|that person|that player|the spotter"
# By what it needs of its cause: someone who scores, a thing that is worth something, or neither.
_OUTCOMES = {
    "someone": compiled(rf"(?:(?P<who>{_PRONOUN}) )?{_WILL}(?:{_GAIN}|{_LOSE}) {_POINTS}"),
    "something": compiled(
        rf"(?:(?P<it>that|it|there|they) )?{_WILL}{_WORTH} {_POINTS}(?: (?:to|for) (?:you|them))?"
    ),
    "neither": compiled(
        r"(?:(?:we |you )?(?:give|award|add|(?P<lose>take|knock|dock|deduct|subtract)(?: away| off)?)"
        rf"(?: them| yourself)? )?{_POINTS}(?: goes| go)?(?: (?:to|for) (?:you|them))?"
    ),
}
_IF = r"(?:if|when|whenever|(?:for )?(?:every|each|any) time(?: that)?|as soon as)"
_ANYBODY = r"you|someone|anyone|we|they|a player|a person|people|(?:one|any) of us"
_WHOEVER = (
    r"(?:(?:whoever|whichever (?:one|person|player)|who)(?: first)?"
    r"|(?:anyone|everyone|people|(?:the|any) (?:one|person|player|kid)) (?:who|that)"
    r"|anyone(?= caught| \w+ing\b)"
    r"|(?:the )?(?:first|next)(?: one| person| player| kid| of us)? (?:to|who|that))"
)
_PASSING = compiled(
    rf"{_IF} (?:there (?:is|are)|(?:we|you) (?:see|pass|cross|(?:go|drive) "
    rf"(?:past|under|over|through))) (?P<thing>.+?) (?:then )?{_WHOEVER} "
    r"(?:see|spot|say|call|shout)s?(?: (?:it|them|one|(?P<call>.+?)))?(?: out)?(?: first)?"
)
_BAN = compiled(
    r"(?:no(?: more)?|(?P<verb>don't|do not|never|nobody (?:can|is allowed to)"
    r"|you (?:can't|mustn't|must not|(?:are not|aren't) allowed to))) (?P<what>.+?)(?: allowed)?"
    r"(?P<or> or(?: else)?| otherwise| (?:and |because |but )?(?:if (?:you|they|anyone|someone) do(?:es)?"
    r"|(?:whoever|anyone who) does)(?: it)?)?"
)
_PEOPLE = compiled(
    r"\b(?:\w+est|mum|mom|mummy|mommy|dad|daddy|gran\w*|nan\w*|girls?|boys?|baby|person|people|birthday)\b"
)


@dataclass(frozen=True)
class _Outcome:
    points: int
    needs: frozenset[str]  # the keys of `_OUTCOMES` that fit it
    who: str  # the pronoun that it begins with, if any
    words: str

    @property
    def stands_alone(self) -> bool:
        """Unlike "gets a point", whose subject is still to be found."""
        return bool(self.who) or "neither" in self.needs or not re.match(r"\w+s\b|are\b|will\b", self.words)


def scorings_in(text: str, names: Names, of_points: bool) -> list[Scoring]:
    """`of_points` is whether a bare number can be taken for points."""
    if not (
        of_points
        or re.search(r"\b(?:worth|scores?|minus|counts? (?:as|for))\b|^\w+ for (?:an?|each|every) ", text)
    ):
        return []
    for cause, outcome, leads in _partings(text, names):
        found = _caused_by(cause, outcome, leads, names)
        first = bool(re.search(r"\bfirst\b|(?<=.)\bthe next\b", cause)) and outcome.points > 0
        if found:
            return [replace(each, points=outcome.points, once=first and each.once) for each in found]
    return []


def _partings(text: str, names: Names) -> Iterator[tuple[str, _Outcome, bool]]:
    """The longest outcome at the end, then those at the start. Each with its cause, and if that leads."""
    words = text.split()
    parts = [(" ".join(words[:at]), " ".join(words[at:])) for at in range(1, len(words))]
    for start, end in parts:
        if outcome := _outcome(end):
            yield re.sub(r"(?: (?:and )?then| and)$", "", start), outcome, True
            break
    for start, end in reversed(parts):
        if (outcome := _outcome(start)) and outcome.stands_alone:
            yield end, outcome, False
    for start, end in parts[:3]:  # "Dad loses a point if he sings"
        clause = re.fullmatch(rf"(.+?) (?:({_IF}) (?:he|she|they|you|i)|for) (.+)", end)
        if clause and person_in(start, names) and (outcome := _outcome(clause[1])) and not outcome.who:
            deed = clause[3] if clause[2] or re.match(r"\w+ing\b", clause[3]) else f"see {clause[3]}"
            if person_in(start, names) != ANYONE or (start != "we" and " for " in end) or " they " in end:
                yield f"if {start.replace('everyone', 'anyone')} {deed}", replace(outcome, who="they"), True


def points_in(words: str) -> int:
    """Of an outcome by itself, such as "that is a point off". It is 0 for anything else."""
    outcome = _outcome(words)
    return outcome.points if outcome and outcome.stands_alone and outcome.who not in ("i", "we") else 0


def _outcome(words: str) -> _Outcome | None:
    matches = {needs: match for needs, form in _OUTCOMES.items() if (match := form.fullmatch(words))}
    if not matches:
        return None
    found = next(iter(matches.values())).groupdict()
    sign = -1 if any(found[mark] for mark in ("lose", "minus", "penalty", "off")) else 1
    who = found.get("who") or found.get("it") or ""
    return _Outcome(sign * value_of(found["amount"]), frozenset(matches), who, words)


def _caused_by(cause: str, outcome: _Outcome, leads: bool, names: Names) -> list[Scoring]:
    if re.fullmatch(AMOUNT, outcome.words) and re.match(rf"(?:{_IF}|{_WHOEVER}) ", cause):
        return []  # the number is more likely a count
    passing = _PASSING.fullmatch(cause)
    if passing and passing["thing"].endswith((passing["call"] or "").removeprefix("the ")):
        return things.done(f"see {passing['thing']}")
    if condition := re.fullmatch(rf"{_IF} (.+)", cause):
        return _if(condition[1], outcome, names) if outcome.stands_alone else []
    if whoever := re.fullmatch(rf"(?:(?:to|for|from|off|off of) )?{_WHOEVER} (.+)", cause):
        deed = re.sub(r"^caught | first$", "", whoever[1])
        is_theirs = outcome.needs != {"something"} or outcome.who
        once = re.search(r"\bfirst\b", cause)
        found = things.done(deed) if is_theirs and outcome.who not in ("i", "we") else []
        return [replace(each, once=each.once or bool(once and each.is_deed)) for each in found]
    if outcome.who in ("he", "she"):
        return []
    reason = re.fullmatch(r"(?:for|per|by(?= \w+ing)|(?=every |each )) ?(.+)", cause)
    is_subject = leads and cause.startswith(("every", "each")) and not outcome.who
    if reason and outcome.stands_alone and not is_subject:
        is_a_person = person_in(reason[1], names) or _PEOPLE.fullmatch(reason[1].removeprefix("the "))
        who = ME if outcome.who == "i" else ANYONE
        return [] if is_a_person else [replace(each, who=who) for each in things.named(reason[1])]
    if not leads or outcome.who == "i":
        return []
    if ban := _BAN.fullmatch(cause):
        if outcome.points > 0 or not (ban["or"] or outcome.who or "neither" in outcome.needs):
            return []
        return things.done(ban["what"]) if ban["verb"] else things.named(ban["what"])
    has_a_verb = outcome.stands_alone and "neither" not in outcome.needs  # unlike "give Maya two points"
    is_order = re.match(r"(?:see|spot|find) ", cause) or (has_a_verb and is_an_order(cause, names))
    if is_order or (outcome.who == "you" and outcome.points < 0):
        return things.done(cause) if not re.match(r"\w+ing\b|an? ", cause) else things.named(cause)
    return _subject(cause, outcome, names)


def is_an_order(cause: str, names: Names) -> bool:
    """No thing begins as "tell a joke" and "make Mum laugh" do."""
    found = re.match(r"(?!(?:all|half|an?|the|\w+ed) )\w+ (\w+)(?!')\b", cause)
    return bool(
        found and (found[1] in names or re.fullmatch("an?|the|your|someone|everyone|mum|mom|dad", found[1]))
    )


def _if(condition: str, outcome: _Outcome, names: Names) -> list[Scoring]:
    """Whoever meets the condition must be the one who scores."""
    if anybody := re.fullmatch(rf"({_ANYBODY}) (.+)", condition):
        same = outcome.who not in ("i", "we") or outcome.who == anybody[1]
        if anybody[1] != "you" and outcome.who == "you" and not re.match("(?:see|spot|pass)", anybody[2]):
            return []
        if _is_someone_else(outcome.who, anybody[1], anybody[2], names):
            return []
        return things.done(anybody[2]) if same else []
    if there := re.fullmatch(
        r"there (?:is|are) (.+)|(.+) (?:is (?:seen|spotted)|goes (?:by|past))", condition
    ):
        return things.done(f"see {there[1] or there[2]}") if outcome.points > 0 and outcome.who != "i" else []
    words = condition.split()
    for size in (1, 2, 3):
        who = person_in(" ".join(words[:size]), names)
        if who and who != ANYONE and outcome.who in (("i",) if words[0] == "i" else ("he", "she", "they")):
            return [replace(each, who=who) for each in things.done(" ".join(words[size:]))]
    return []


def _is_someone_else(scorer: str, doer: str, deed: str, names: Names) -> bool:
    """In "if you hit someone they get a point", the point is not for hitting."""
    if scorer in ("he", "she") and any(word in names or _PEOPLE.fullmatch(word) for word in deed.split()):
        return True
    return doer == "you" and scorer in ("he", "she", "they", "that person", "that player")


def _subject(words: str, outcome: _Outcome, names: Names) -> list[Scoring]:
    """In "a cow gets two points" the subject is a thing, and in "Maya gets two points" it is not."""
    if "something" not in outcome.needs:
        people = [person_in(part, names) for part in (*words.split(" and "), words.split()[0])]
        if (
            any(people)
            or words.startswith("the ")
            or (_PEOPLE.search(words) and not re.match(r"\w+ing\b", words))
        ):
            return []
    if "neither" in outcome.needs and not re.fullmatch(r"(?:an? )?\w+(?: \w+)?(?<!\bis)", words):
        return []  # with no verb, only "horses two points" is plain enough
    is_priced = re.search(r"\b(?:worth|worse|costs?) .*point", outcome.words)
    return things.named(words) or (things.priced(words) if is_priced else [])
