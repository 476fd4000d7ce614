"""An answer in words of the player's own, for a question that takes one when they mean nothing else."""

from collections.abc import Callable

from roadtrip_voice.language.grammar import Meaning
from roadtrip_voice.ports import Utterance
from roadtrip_voice.text.words import plain, tidy
from roadtrip_voice.understanding.interpretation import Interpretation

_FEW_WORDS = 2  # which may be a short answer, such as "pass", misheard
_HALF_HEARD = -3.0  # a forced sentence's confidence
_HALF_MEANT = 0.5


def choose(
    utterance: Utterance, read: Callable[[str], Meaning | None], found: Interpretation, is_clear: bool
) -> Interpretation:
    """`found` is what else it could mean. Of several transcripts, the commonest that answers is taken."""
    evidence = utterance.evidence
    texts = [tidy(text) for text in (evidence.transcripts if evidence else [utterance.text])]
    spellings = [plain(text) for text in texts]
    for text in sorted(texts, key=lambda text: -spellings.count(plain(text))):
        words = plain(text).split()
        if is_clear and not _only_sounds_like_it(words, found):
            continue
        if len(words) <= _FEW_WORDS and _is_doubtful(utterance, found, spellings.count(plain(text))):
            continue
        if meaning := read(text):
            return Interpretation((meaning,), 1.0, text=text, is_answer=True)
    return found


def _only_sounds_like_it(words: list[str], found: Interpretation) -> bool:
    """ "A mountain pass" names a thing, whatever bare answer the classifier likens it to."""
    names_a_thing = len(words) > _FEW_WORDS and words[0] in ("a", "an")
    return names_a_thing and found.is_answer and not (found.plain or found.meanings[0].slots)


def _is_doubtful(utterance: Utterance, found: Interpretation, agreeing: int) -> bool:
    if found.chance >= _HALF_MEANT and not found.missing:
        return True
    if (evidence := utterance.evidence) is None:
        return False
    half_heard = any(sentence.confidence > _HALF_HEARD for sentence in evidence.sentences)
    return half_heard or agreeing < min(2, len(evidence.transcripts))
