"""What a rule does. As far as it can be, that is read as the same words would be if they were said alone."""

import functools
import re
from dataclasses import replace

from roadtrip_voice.games.house_rules.wording import scoring
from roadtrip_voice.games.house_rules.wording.draft import Cast, spelt_out
from roadtrip_voice.games.house_rules.wording.mechanisms import DOER, Effect, Line, Order, Points, Slots, Win
from roadtrip_voice.games.table.counters import POINTS
from roadtrip_voice.games.table.reading import counting, throws, timing
from roadtrip_voice.games.table.reading.phrases import WHO, Phrase
from roadtrip_voice.language.grammar import OURS, Meaning, parse
from roadtrip_voice.language.vocabulary import ME, Vocabulary
from roadtrip_voice.music.moods import LOOSE_MEANINGS, MEANINGS

MOST_EFFECTS = 6
_JOINT = re.compile(r" (?:, )?(?:and then|and also|and|then|but|plus) | , ")
_LACKS_A_SUBJECT = re.compile(r"(?:gain|get|lose|take|earn|spend|roll|flip|win)s?\b|(?:an?|\d+) ")
_REFEREE = r"(?:(?:the )?referee|you|it) (?:(?:will|should|must|has to|have to|can) )?"
_SAYS = re.compile(
    rf"(?P<who>{_REFEREE})?(?:(?P<says>says?|shouts?|yells?)|announces?|(?:tells?|reminds?|warns?) "
    r"(?:us|everyone)(?: to| that| about)?) (?:, )?(?:that )?(?P<text>.+)"
)
_WINS = re.compile(rf"({WHO}) (?:will )?(?:wins?|(?:is|are) the (?:winner|champion)s?)(?: the game)?")
_ENDS = re.compile(
    r"(?:the )?(?:game|story|adventure)(?: ends| is over|'s over)|(?:it's |it is )?game over|"
    r"(?:we )?end the game"
)
_ALL_LOSE = re.compile(r"(?:everyone|we|we all) loses?(?: the game)?|(?:the game is lost|nobody wins)")
# Rules tell of what happens, where a command would ask for it.
_AS_A_COMMAND = tuple(
    (re.compile(pattern), command)
    for pattern, command in (
        (
            rf"^(?:{_REFEREE}|we )(play|put|give|tell|pass|skip|stop|pause|pick|roll|flip|start|set)s?\b",
            r"\1",
        ),
        (
            r"^(?:cue|start|we (?:get|have|hear)|there's|there is|switch to|it's time for) (.+ music)$",
            r"play \1",
        ),
        (
            r"^(?:some |the )?(\w+) music (?:plays|starts|comes on|is played|starts playing)$",
            r"play \1 music",
        ),
        (
            r"^(?:the )?music (?:goes|turns|gets|becomes|(?:changes|switches) to)(?: something)? (\w+)$",
            r"play \1 music",
        ),
        (r"^(?:change|switch|make) the music(?: to)?(?: something)? (\w+)$", r"play \1 music"),
        (r"^the music (stop|pause)s$", r"\1 the music"),
        (r"^(?:the (?:song|music|track) changes|change the (?:song|music|track))$", "next track"),
        (
            r"^(?:the (?:story|g ?m|story ?teller|turn)"
            r" (?:passes|moves|changes|rotates|switches|swaps|goes|is passed)"
            r"|(?:we )?(?:pass|swap|switch|change|rotate)(?: the)? (?:story|g ?ms?|story ?tellers?)"
            r"|(?:someone else|the next (?:person|player)) (?:takes over|tells|gets|is|becomes) the"
            r" (?:story|g ?m))"
            r"(?: on| along| round| clockwise| hands)?"
            r"(?: to (?:the next (?:person|player|one)|the left|someone else))?$",
            "pass the story",
        ),
        (
            r"^the story (?:passes|goes|moves) to (?:you|them|him|her)$|^(?:you|they|he|she)"
            r" (?:gets?|takes?(?: over)?"
            r"|becomes?) the (?:story|g ?m)$",
            "pass the story to me",
        ),
        (r"^the story (?:passes|goes|moves) to ", "pass the story to "),
        (r"^(?:there's|there is|we (?:get|have)|draw|add|it's time for) (a (?:plot )?twist)$", r"give us \1"),
        (
            r"^(?:there's|there is|we (?:get|hear)|you get|they get|do|sound) (?:an?|the)"
            r" (?=fanfare|drum|sad trom)",
            "play a ",
        ),
        (r"^play the (?=fanfare|drum)", "play a "),
        (r"^(?:you|they|he|she) (?:must |ha(?:ve|s) to )?(?:makes?|do(?:es)?) a (danger check)$", r"\1"),
    )
)
_MAY_BE_A_COMMAND = re.compile(
    r"(?:play|put|give|tell|pass|skip|next|stop|pause|danger|flip)\b|.*(?:music|roll|fanfare|trombone)$"
)
_GIVEN_BY_RULES = {"PlayMood", "Sting", "NextTrack", "StopMusic", "PauseMusic", "PassStory", "Twist", "Joke"}
_GIVEN_BY_RULES |= {"CarAction", "Rumour", "DangerCheck"}
_MOODS = tuple({**LOOSE_MEANINGS, **MEANINGS}.items())


@functools.lru_cache(maxsize=1024)
def effects_in(text: str, cast: Cast, most: int = MOST_EFFECTS) -> tuple[Effect, ...]:
    """Empty unless every word is accounted for."""
    text = re.sub(r"^(?:(?:,|then) )+| ,$", "", text)
    for joint in _JOINT.finditer(text) if most > 1 else ():
        start, rest = text[: joint.start()], text[joint.end() :]
        if first := _effect(start, cast):
            after = cast.counting(counter_of(first))
            shared = [f"{words} {rest}" for words in _shared_words(start, cast)]
            shared = shared[:1] if joint[0] == " , " and " and " in rest else shared
            for words in [*shared, rest] if _LACKS_A_SUBJECT.match(rest) else [rest]:
                if others := effects_in(words, after, most - 1):
                    return first + others
    return _effect(text, cast)


def _shared_words(text: str, cast: Cast) -> list[str]:
    """The subject of "you lose a life and gain a token", and the verb too in "and a point"."""
    said = cast.phrase(text)
    found = re.match(rf"({WHO}) (\w+) ", said.text)
    return [said.spelt(found[1]), said.spelt(found[0].strip())] if found else []


def counter_of(effects: tuple[Effect, ...]) -> str:
    names = [dict(each.slots).get("counter", "") for each in effects if isinstance(each, Order)]
    return next(filter(None, reversed(names)), "")


def _effect(text: str, cast: Cast) -> tuple[Effect, ...]:
    if says := _SAYS.fullmatch(text):
        if re.match(r"\w+s ", text):
            return ()  # "says" goes on from the trigger
        is_for_a_player = says["says"] and cast.you_is_a_player and "referee" not in (says["who"] or "")
        return () if is_for_a_player else (Line(spelt_out(says["text"], cast)),)
    for pattern, command in _AS_A_COMMAND:
        text = pattern.sub(command, text)
    said = cast.phrase(
        re.sub(
            r"^it\b(?= (?:goes|resets|drops|starts|rises|ticks|increases|falls|runs))",
            cast.counter or "it",
            text,
        )
    )
    if ending := _ending(said):
        return ending
    if meanings := (*throws.read(said), *timing.read(said)):
        return tuple(map(order, meanings))
    for found in counting.read(said):
        name = found.name or cast.counter
        if name and found.meanings[0].intent in ("SetCounter", "ChangeCounter"):
            changes = (replace(each, slots={**each.slots, "counter": name}) for each in found.meanings)
            return _points(found.meanings) if name == POINTS else tuple(map(order, changes))
    is_an_outcome = "point" in text and not re.fullmatch(
        r"\S+ points?", text
    )  # or its verb is in the trigger
    if is_an_outcome and (points := scoring.points_in(re.sub(r"\b(that|it)'s", r"\1 is", spelt_out(text)))):
        return (Points(points),)
    return _by_templates(text, cast) if _MAY_BE_A_COMMAND.match(text) else ()


def order(meaning: Meaning) -> Order:
    return Order(meaning.intent, tuple(sorted(meaning.slots.items())))


def _points(meanings: tuple[Meaning, ...]) -> tuple[Effect, ...]:
    found: list[Effect] = []
    for meaning in meanings:
        slots = meaning.slots
        if slots.keys() & {"dice", "most"}:
            return ()
        whom: Slots = tuple((slot, slots[slot]) for slot in ("player", "group") if slot in slots) or DOER
        points = slots.get("amount", 0 if meaning.intent == "SetCounter" else 1) * (
            -1 if "way" in slots else 1
        )
        found.append(Points(points, whom, is_total=meaning.intent == "SetCounter"))
        found += [Points(-points, (("player", slots["to"]),))] if "to" in slots else []
    return tuple(found)


def _ending(said: Phrase) -> tuple[Effect, ...]:
    if (wins := _WINS.fullmatch(said.text)) and len(whom := said.whom(wins[1]) or []) == 1:
        return (Win(tuple(whom[0].items())),)
    return (
        (Win(None),) if _ENDS.fullmatch(said.text) else (Win(()),) if _ALL_LOSE.fullmatch(said.text) else ()
    )


def _by_templates(text: str, cast: Cast) -> tuple[Effect, ...]:
    names = tuple(dict.fromkeys(name for _, name in cast.names))
    meaning = parse(spelt_out(text), OURS.commands(Vocabulary(names, _MOODS, game="bedfellows")))
    if meaning and meaning.intent in _GIVEN_BY_RULES:
        doer = {"player": ME} if meaning.intent == "DangerCheck" else {}
        return (order(replace(meaning, slots=doer | dict(meaning.slots))),)
    own_mood = re.fullmatch(r"(?:play|put on) (?:some |the |our )?(\w+) (?:music|playlist)", text)
    return (Order("PlayMood", (("mood", own_mood[1]),)),) if own_mood else ()
