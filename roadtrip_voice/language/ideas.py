"""Telling a B Movie idea with no asset named from mere talk, and working out its asset where it shows."""

import re

from roadtrip_voice.language.grammar import Meaning
from roadtrip_voice.language.keywords import COMMON, GRAMMATICAL
from roadtrip_voice.language.words import after_words, plain

_MOST_WORDS, _MOST_BARE_WORDS = 40, 4
_FILLERS = re.compile(r"(?:(?:um+|uh+|erm?|hmm+|oh|ooh|ok|okay|well|so|right|and|i know|i think|maybe) )*")
_OFFERS = re.compile(
    r"(?:(?:how|what) about|what if|let's (?:have|do|say|go with|make it)|make it|can (?:it be|we have)"
    r"|it (?:could|should|can|has to) be|my idea is|i(?:'ll)? (?:pick|choose|suggest|say|go with|go for)"
    r"|there (?:could|should|has to) be) "
)
_IT = r"(?:it|the (?:movie|film|story|whole thing))"
_IT_IS = rf"(?:{_IT}(?:'s| is| was| should be| could be| will be)?(?: all)? )?"
_THEY = r"(?:he|she|they|someone|everyone|the (?:hero|heroine|villain|baddie))"

# Words that bring an asset in. The idea is whatever follows them.
_LEADS = {
    "setting": rf"{_IT_IS}(?:set(?: it)?|takes? place|happens|filmed) "
    r"(?:(?:in|on|at) |(?=under|inside|during|aboard|around|near|by |up |down ))"
    r"|the (?:place|location|scene) is ",
    "character": rf"{_IT_IS}(?:about|starring) (?=an? |the |some )|starring |{_IT} stars "
    r"|the (?:hero|heroine|star|main character|lead) is |(?=the (?:villain|baddie|bad guy) is an? )",
    "plot twist": r"(?:but )?(?:then )?(?:it )?turns out (?:that )?|the (?:surprise|secret) is ",
    "finale": rf"{_IT}(?: all)? (?:ends|finishes|should end) (?:with|in|when) |(?:in|at) the end (?!of )",
    "prop": rf"armed with |{_THEY} (?:carry|carries|wields?|is armed with) |the (?:object|weapon|item) is ",
}
_GENRES = (
    "western|horror|comedy|romance|romcom|rom com|musical|thriller|sci fi|science fiction|fantasy|documentary"
    "|mystery|whodunnit|whodunit|cartoon|drama|opera|noir|fairy tale|fairytale|anime|tragedy|pantomime"
)
_EFFECTS = (
    "explosions?|slow motion|slow mo|lasers?|laser beams|fireworks|cgi|3d|stop motion|green screen"
    "|dry ice|smoke machine|lightning|fake (?:blood|snow|fire|smoke)"
)
_ENDS_THE_NOUN = r"(?: (?:with|about|for|in|on|of|where|made|from|everywhere)\b.*)?"
# Ideas whose own words show their asset.
_SIGNS = {
    "genre": rf"(?:\w+ ){{0,3}}(?:{_GENRES}|\w+ (?:movie|film)){_ENDS_THE_NOUN}",
    "special effect": rf"(?:\w+ ){{0,4}}(?:{_EFFECTS}){_ENDS_THE_NOUN}",
    "character": r"(?:an?|the) (?:\w+ ){1,4}(?:who|who's|whose|called|named) .+",
    "setting": r"(?:in (?:outer )?space|under ?(?:the sea|water)|on (?:the moon|mars)|in the future)",
}
# Whole sentences that can only be part of a film.
_EVENTS = {
    "plot twist": r"(?!i |i'm |you|we ).+ (?:is|was|are|were) secretly .+|.+ (?:all|just|only) a dream"
    rf"|(?:{_THEY}|it|the \w+) (?:was|were) .+ (?:all along|the whole time)",
    "finale": r".+ happily ever after",
}
_ARTICLES = {"a", "an", "the", "some", "lots", "loads", "two", "three", "four", "five", "ten"}
_OPENS_A_CLAUSE = {"who", "who's", "whose", "that", "that's", "which", "where", "when"}
_TALK = set(
    """i i'm i'll i've i'd me mine you you're your yours we we're we'll we've us our it it's this these those
    is isn't are aren't was wasn't were has have had do does don't doesn't did didn't can can't will won't
    would should could not what what's why how there there's here just again now yet too already
    minute minutes second seconds sec moment bit while mile miles hour hours turn go one ones next other last
    idea ideas clue asset assets rest list wait please thanks thank sorry pardon look hurry quiet stop
    yes yeah yep no nope nah ok okay um uh er erm hmm mm oh ooh ah aha ha haha hah wow whoa oops ow ouch ugh
    yay hey hi hello bye huh eh shh shush cool awesome brilliant nice good great lovely boring careful
    dunno nothing something anything whatever maybe really seriously honestly exactly actually ready
    hungry thirsty tired bored toilet loo wee traffic junction exit end""".split()  # noqa: SIM905
)
_FAMILY = {"mum", "mom", "mummy", "mommy", "dad", "daddy", "darling", "sweetheart", "kids", "guys"}
_LIKE_PASS = re.compile(
    r"(?:(?:an?|the|i|i'll|eye|aisle|isle|all|high|hi) )?"
    r"(?:p[aeiou]+[hrlw]?(?:ss?|ce|se|st|sh|ts?|th|z|ssed|sses|ssing)?|[bcfghlmt]a[r]?ss?|fast|skip\w*)"
)


def suggestion_in(text: str) -> Meaning | None:
    """A `Suggest`, with no asset if it could be any. None for talk, and for what may be a misheard "pass"."""
    text = text.removesuffix(", please").removesuffix(" please")
    if not 0 < len(plain(text).split()) <= _MOST_WORDS:
        return None
    text, _ = _without(_FILLERS, text)
    text, offered = _without(_OFFERS, text)
    for led_asset, lead in _LEADS.items():
        idea, led = _without(re.compile(lead), text)
        if led and plain(idea) and not _is_talk(plain(idea).split()[:2], but={"it", "was", "were", "is"}):
            return _suggestion(idea, led_asset)
    if asset := _asset_shown(_EVENTS, text):
        return _suggestion(text, asset)
    idea, is_it = _without(re.compile(r"(?:it's|it is) "), text)
    words = plain(idea).split()
    noun = words[: next((at for at, word in enumerate(words) if word in _OPENS_A_CLAUSE), None)]
    if (
        not noun
        or _is_talk(noun)
        or _LIKE_PASS.fullmatch(" ".join(words))
        or set(noun) <= _FAMILY | GRAMMATICAL
    ):
        return None
    if asset := _asset_shown(_SIGNS, idea):
        return _suggestion(idea, asset)
    has_article = len(words) > 1 and noun[0] in _ARTICLES
    bare = len(words) <= _MOST_BARE_WORDS and not (is_it or set(words) & (GRAMMATICAL | _FAMILY))
    return _suggestion(idea) if offered or has_article or (bare and not set(words) <= COMMON) else None


def is_spelt_out(idea: str) -> bool:
    """Whether it has the form of an idea, as "a dinosaur" has. A word or two alone may be misheard talk."""
    return plain(idea).split()[0] in ("a", "an")


def _without(opening: re.Pattern[str], text: str) -> tuple[str, bool]:
    found = opening.match(f"{plain(text)} ")
    return (after_words(text, len(found[0].split())), True) if found else (text, False)


def _is_talk(words: list[str], but: set[str] | None = None) -> bool:
    return bool(set(words) & (_TALK - (but or set())))


def _asset_shown(patterns: dict[str, str], text: str) -> str | None:
    return next((asset for asset, pattern in patterns.items() if re.fullmatch(pattern, plain(text))), None)


def _suggestion(idea: str, asset: str | None = None) -> Meaning:
    return Meaning("Suggest", ({"asset": asset} if asset else {}) | {"idea": idea.rstrip("?!. ")}, free=True)
