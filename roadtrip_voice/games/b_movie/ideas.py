"""Telling a B Movie idea with no asset named from mere talk, and working out its asset where it shows."""

import re

from roadtrip_voice.language.grammar import Meaning
from roadtrip_voice.text.lexicon import COMMON, GRAMMATICAL, MUSING, word_list
from roadtrip_voice.text.patterns import compiled
from roadtrip_voice.text.words import after_words, located_words, plain, tidy

_MOST_WORDS, _MOST_BARE_WORDS = 40, 4
_FILLERS = compiled(rf"(?:{MUSING} )*")
_OFFERS = compiled(
    r"(?:(?:how|what) about|what if|let's (?:have|do|say|go with|make it)|make it|can (?:it be|we have)"
    r"|it (?:could|should|can|has to) be|my idea is|i(?:'ll)? (?:pick|choose|suggest|say|go with|go for)"
    r"|there (?:could|should|has to) be|it (?:could|should|has to) have|i want it to (?:be|have)"
    r"|(?:i want|i'd like|can i (?:have|do))(?= an? )) (?!set )"
)
_IT_HAS = compiled(
    r"(?:it's got|it's|it is|it has|there's|there is|there are|(?:we're|they're)(?= [io]n an? )"
    r"|everything(?:'s| is)|(?:he|she|they)(?:'s got|'ve got| has| have| finds?| uses?)(?= an? )) "
)
_IT = r"(?:it|the (?:movie|film|story|whole thing))"
_IT_IS = rf"(?:{_IT}(?:'s| is| was| should be| could be| will be)?(?: all)? )?"
_THEY = r"(?:he|she|they|someone|everyone|everybody|the (?:hero|heroine|villain|baddie))"

# Words that bring an asset in. The idea is whatever follows them.
_LEADS = {
    "setting": rf"(?:let's |i want it (?:to be )?|{_IT_IS})(?:set(?: it)?|takes? place|happens|filmed) "
    r"(?:(?:in|on|at) |(?=under|inside|during|aboard|around|near|by |up |down ))"
    r"|the (?:place|location|scene) is ",
    "character": rf"(?:i want it to be |{_IT_IS})(?:about|starring) (?=an? |the |some |\w{{2,}}[^\Wsiu]s\b)"
    rf"|starring |{_IT} stars "
    r"|the (?:hero|heroine|star|main (?:character|guy|person)|good guy|lead) is "
    r"|the (?:villain|baddie|bad guy) is (?=an? |my )",
    "plot twist": r"(?:but )?(?:then )?(?:it )?turns out (?:that )?|the (?:surprise|secret) is ",
    "finale": rf"{_IT}(?: all)? (?:ends|finishes|should end) (?:with|in|when) |(?:in|at) the end (?!of )",
    "prop": rf"armed with |{_THEY} (?:carry|carries|wields?|is armed with) |the (?:object|weapon|item) is ",
}
_GENRES = (
    "western|horror|comedy|romance|romcom|rom com|musical|thriller|sci fi|science fiction|fantasy|documentary"
    "|mystery|whodunnit|whodunit|cartoon|drama|opera|noir|fairy tale|fairytale|anime|tragedy|pantomime"
    "|(?:love|ghost|detective|spy|adventure) story"
)
_EFFECTS = (
    "explosions?|slow motion|slow mo|lasers?|laser beams|fireworks|cgi|3d|stop motion|green screen"
    "|dry ice|smoke machine|lightning|fake (?:blood|snow|fire|smoke)"
)
_ENDS_THE_NOUN = r"(?: (?:with|about|for|in|on|of|where|made|from|everywhere)\b.*)?"
# Ideas whose own words show their asset.
_SIGNS = {
    "genre": rf"(?:(?:an? )?(?:\w+ )?(?:{_GENRES})(?: movie| film)?"
    rf"|an? (?:\w+ ){{1,3}}(?:{_GENRES}|movie|film))"
    rf"{_ENDS_THE_NOUN}",
    "special effect": rf"(?:\w+ ){{0,4}}(?:{_EFFECTS}){_ENDS_THE_NOUN}",
    "character": r"an? (?:\w+ ){1,4}(?:who|who's) .+",
    "setting": r"in (?:outer )?space|under ?(?:the sea|water)|on (?:the moon|mars)|in the future"
    r"|(?:in|on|at) an? .+",
}
# Whole sentences that can only be part of a film.
_EVENTS = {
    "plot twist": r"(?!i |i'm |you|we |an? |that|this|it |there)"
    r".+ (?:is|was|are|were) (?:secretly|(?:really|actually) (?:an?|the|his|her)) .+"
    r"|.+ (?:all|just|only) a dream"
    rf"|(?:{_THEY}|it|the \w+) (?:was|were) .+ (?:all along|the whole time)"
    r"|the (?:\w+ ){1,2}(?:is|was) the (?:villain|baddie|bad guy|killer|murderer|traitor)",
    "finale": rf".+ happily ever after|(?:{_THEY}|it) .+ (?:at|in) the end|{_IT}(?: all)? ends \w+ly",
}
_OTHER_NAMES = {
    "character": "person|hero|heroine|villain|baddie|bad guy|main character|who it's about",
    "prop": "thing|object|item|weapon",
    "setting": "place|location|scene|set|where it(?:'s set| is| happens)",
    "plot twist": "plot|surprise",
    "finale": "end|last bit|how it ends",
    "special effect": "effects?",
    "genre": "(?:kind|type|sort)(?: of (?:movie|film))?",
}
# Whoever says what one of these does is telling a story.
_CAST = (
    "hero|heroes|heroine|villain|baddie|bad guy|zombie|alien|robot|monster|dragon|dinosaur|vampire|ghost"
    "|witch|witches|wizard|pirate|ninja|shark|princess|werewolf|unicorn"
)
_HAPPENS = compiled(
    rf"(?:{_THEY}|the \w+) (?:all )?"
    r"(?:dies?|explodes?|blows? up|gets? (?:married|eaten)|turns? into|falls? in love)\b"
    r"|the \w+ did it$|it was the \w+$"
    rf"|(?:(?:the|an?|some) )?(?:\w+ )?(?:{_CAST})s? (?!.*\b(?:i|me|my|you|your|we|our)\b)\w+ \w+"
)
_DETERMINERS = {"a", "an", "the", "my", "some", "lots", "loads", "two", "three", "four", "five", "ten"}
_PLACES = {"in", "on", "at", "under", "inside", "aboard"}
_OPENS_A_CLAUSE = {"who", "who's", "whose", "that", "that's", "which", "where", "when"}
# No phrase that names a thing has these in it, before any clause of its own.
_SENTENCE = compiled(
    r"\b(?:i|me|you|your|we|us|our|it's|this|these|is|are|was|were|has|have|had|do|does|did|can|will|would"
    r"|should|could|not|what|why|how|there|here|just|now|yet|already|\w+n't)\b"
)
_THE_THING_DOES = compiled(
    r"my \w+(?:'s | \w+s$)|the \w+'s (?:in|on|out|about|due|right|gone|been|nearly|stuck|\w+ing)\b"
    r"|(?:the|my) (?:\w+ ){1,2}\w+(?:[^s]s|ed) (?!of )"
)
_SMALL_TALK = word_list("small-talk")
_ASSET = r"(character|prop|setting|(?:plot )?twist|finale|ending|special effects?|genre)"
_ASSET_FIRST = compiled(
    rf"(?:(?:for|as) )?(?:the |my |our )?{_ASSET} "
    r"(?!(?:is|are|was|will|should|could|can|has|of|for|off|it|again)\b)"
)
_ASSET_LAST = compiled(rf" (?:for|as|is|can be|that's) (?:the |my |our |a )?{_ASSET}$")
_ASSET_NAMES = {"twist": "plot twist", "ending": "finale", "special effects": "special effect"}
_SWAP = compiled(r"(?:actually |no |wait )*(?:can (?:i|we|you) )?(?:make|change|turn|swap) my ")


def suggestion_in(text: str) -> Meaning | None:
    """A `Suggest`, with no asset if it could be any. None for talk."""
    text = text.removesuffix(", please").removesuffix(" please")
    if not 0 < len(plain(text).split()) <= _MOST_WORDS:
        return None
    text, _ = _without(_FILLERS, text)
    text, offered = _without(_OFFERS, text)
    if named := with_its_asset(text):
        return named
    for led_asset, lead in _LEADS.items():
        idea, led = _without(re.compile(lead), text)
        if led and set(plain(idea).split()) - _SMALL_TALK - GRAMMATICAL:
            return _suggestion(idea, led_asset)
    idea, is_it = _without(_IT_HAS, text)
    if asset := _asset_shown(_EVENTS, text):
        return _suggestion(text, asset)
    asset = _asset_shown(_SIGNS, idea)
    is_a_film = asset == "genre" and re.fullmatch(r"an? \w+ (?:movie|film)", plain(idea))
    if is_a_film or _names_a_thing(plain(idea), offered=offered, alone=not is_it):
        return _suggestion(idea, asset)
    return _suggestion(text) if _HAPPENS.match(plain(text)) else None


def with_its_asset(text: str) -> Meaning | None:
    """ "Genre western" and "a haunted lift for the setting", which are too terse to be sentences."""
    text, _ = _without(_OFFERS, _without(_FILLERS, text.removesuffix(" please").rstrip(" ,"))[0])
    if found := re.fullmatch(rf"the {_ASSET}", plain(text)):
        return Meaning("Asset", {"asset": _ASSET_NAMES.get(found[1], found[1])})
    if found := _ASSET_FIRST.match(f"{plain(text)} "):
        idea = after_words(text, len(found[0].split()))
    elif found := _ASSET_LAST.search(plain(text)) or _after_a_comma(text):
        idea = tidy(text)[: located_words(tidy(text))[-len(found[0].split())][1]].rstrip(" ,")
    else:
        return None
    asset = _ASSET_NAMES.get(found[1], found[1])
    is_an_event = asset in _EVENTS and found.re is not _ASSET_LAST
    if is_an_event and set(plain(idea).split()) - _SMALL_TALK - GRAMMATICAL:
        return _suggestion(idea, asset)
    return _suggestion(idea, asset) if _names_a_thing(plain(idea), offered=True, alone=True) else None


def _after_a_comma(text: str) -> re.Match[str] | None:
    return re.fullmatch(rf"(?:the )?{_ASSET}", plain(text.rpartition(",")[2])) if "," in text else None


def change_in(text: str) -> str | None:
    """What follows "make my", which is mere talk unless it names an idea of the speaker's."""
    change, swaps = _without(_SWAP, _without(_FILLERS, text)[0])
    return change if swaps else None


def _names_a_thing(phrase: str, *, offered: bool, alone: bool) -> bool:
    words = phrase.split()
    noun = words[: next((at for at, word in enumerate(words) if word in _OPENS_A_CLAUSE), None)]
    if not noun or _SENTENCE.search(" ".join(noun)):
        return False
    telling = set(words) - _SMALL_TALK - GRAMMATICAL - COMMON
    if not telling and (set(words) & _SMALL_TALK or words[0] not in ("a", "an") or len(words) == 1):
        return False
    if noun[0] in _DETERMINERS or noun[0] in _PLACES:
        return offered or not _THE_THING_DOES.match(" ".join(noun))
    has_no_frame = not set(words) & (_SMALL_TALK | GRAMMATICAL) - {"and", "of", "from", "with"}
    return offered or (alone and has_no_frame and len(words) <= _MOST_BARE_WORDS)


def asset_in(text: str) -> Meaning | None:
    """An `Asset`, by another of its names. For when the Referee has asked which an idea is."""
    said = re.sub(r"^(?:no )?(?:it's |that's )?(?:the |an? )?", "", plain(text))
    asset = _asset_shown(_OTHER_NAMES, said)
    return Meaning("Asset", {"asset": asset}) if asset else None


def is_spelt_out(idea: str) -> bool:
    """Whether it has the form of an idea, as "a dinosaur" has. A word or two alone may be misheard talk."""
    return plain(idea).split()[0] in ("a", "an")


def _without(opening: re.Pattern[str], text: str) -> tuple[str, bool]:
    found = opening.match(f"{plain(text)} ")
    return (after_words(text, len(found[0].split())), True) if found else (text, False)


def _asset_shown(patterns: dict[str, str], text: str) -> str | None:
    return next((asset for asset, pattern in patterns.items() if re.fullmatch(pattern, plain(text))), None)


def _suggestion(idea: str, asset: str | None = None) -> Meaning:
    return Meaning("Suggest", ({"asset": asset} if asset else {}) | {"idea": idea.rstrip("?!. ")}, free=True)
