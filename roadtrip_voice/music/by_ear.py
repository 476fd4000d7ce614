"""Finding a name that the recogniser misspelt, by scoring the library's likeliest against the recording."""

from roadtrip_voice.music import names
from roadtrip_voice.ports import Audio, Finding, Jukebox, Transcriber
from roadtrip_voice.text.words import plain

_MOST_SCORED = 6
# In log-probability, which the transcript always wins, since it is the recogniser's own favourite.
_FOR_EACH_POINT = 0.3  # of closeness
_MOST_BEHIND = 12.0  # the transcript, once its lack of closeness is counted too


def meant(jukebox: Jukebox, transcriber: Transcriber, audio: Audio, sentence: str, words: str) -> str:
    """The words of a request, which are a part of the recording's `sentence`, as the library spells them."""
    before, heard, after = plain(sentence).rpartition(plain(words))
    if not heard or jukebox.spelt(words):
        return words
    findings = list({each.said: each for each in reversed(jukebox.likeliest(words)[:_MOST_SCORED])}.values())
    if not findings:
        return words
    as_heard, *scores = transcriber.score(
        audio, [before + each + after for each in (names.key(words), *(each.said for each in findings))]
    )
    if set(scores) == {as_heard}:  # it cannot tell
        return words

    def behind(scored: tuple[Finding, float]) -> float:
        finding, score = scored
        return as_heard - score + _FOR_EACH_POINT * (100 - finding.closeness)

    best = min(zip(findings, scores, strict=True), key=behind)
    return best[0].said if behind(best) < _MOST_BEHIND else words
