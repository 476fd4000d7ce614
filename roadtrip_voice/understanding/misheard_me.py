"""In noise a recogniser would rather hear "me" than Niamh or Mia, and so cost the wrong child a point."""

from dataclasses import replace

from roadtrip_voice.language.vocabulary import ME, Vocabulary
from roadtrip_voice.text.words import plain
from roadtrip_voice.understanding.interpretation import WORTH_ASKING, Interpretation

_NEAR = 1.2  # in sounds changed


def or_a_name_like_me(found: Interpretation, vocabulary: Vocabulary) -> Interpretation:
    """Makes a spoken command that ends in "me" a guess at such a name. "Myself" is never doubted."""
    if found.is_answer or found.missing or not found.meanings or not vocabulary.names:
        return found
    *others, last = found.meanings
    if last.slots.get("player") != ME or not plain(found.text).endswith((" to me", " from me", " form me")):
        return found
    from roadtrip_voice.hearing.recognise.soundalike import Transcript

    called = vocabulary.called
    distance, name = min(zip(Transcript(ME).distances(list(called)), called.values(), strict=True))
    if distance > _NEAR:
        return found
    meant = replace(last, slots={**last.slots, "player": name})
    return replace(found, meanings=(*others, meant), chance=min(found.chance, WORTH_ASKING), plain=False)
