"""What can be seen from a road, for a Referee that cannot look out of the window."""

from roadtrip_voice.text.inflection import one_or_many
from roadtrip_voice.text.lexicon import word_list
from roadtrip_voice.text.words import plain

_THINGS = {
    form: thing.replace("-", " ")
    for thing in sorted(word_list("scenery"))
    for form in one_or_many(plain(thing))
}
_VERB_FOLLOWS = {"i", "we", "you", "they", "he", "she", "to", "can", "will", "don't", "let's"}


def scenery_in(talk: str) -> list[str]:
    """In the order it is mentioned. "We park" and "to sign" are not scenery."""
    words = ["", *plain(talk).split()]
    found = (
        _THINGS.get(" ".join(words[at : at + 2])) or _THINGS.get(words[at])
        for at in range(1, len(words))
        if words[at - 1] not in _VERB_FOLLOWS
    )
    return list(dict.fromkeys(filter(None, found)))
