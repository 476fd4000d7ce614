"""A second hearing for a spoken request for music, with the library's names to choose from."""

from dataclasses import dataclass, replace

from roadtrip_voice.language.grammar import Meaning
from roadtrip_voice.ports import Clarity, Repertoire, Transcriber, Utterance
from roadtrip_voice.text.words import plain
from roadtrip_voice.understanding.decision import BEYOND_DOUBT, Outcome, Parse, decide
from roadtrip_voice.understanding.reading import LIKELY, WORTH_ASKING, Reading

_BY_NAME = ("PlayTitle", "QueueTitle")
_TO_PLAY, _TO_ASK = 0.58, 0.2  # the chance of a name


@dataclass(frozen=True)
class Requests:
    repertoire: Repertoire
    transcriber: Transcriber | None
    wake_word: str

    def heard_again(self, utterance: Utterance, parse: Parse) -> Parse:
        """The same parse, unless one of the library's names fits the recording better."""
        found, evidence, audio = parse.reading, utterance.evidence, utterance.audio
        if self.transcriber is None or audio is None or not (evidence and evidence.transcripts):
            return parse
        if not found.line.addressed or found.is_answer or found.only_talk or len(found.meanings) > 1:
            return parse
        intent = found.meanings[0].intent if found.meanings else ""
        is_obeyed, command = parse.outcome is Outcome.OBEY, ""
        if is_obeyed and intent in _BY_NAME:
            words = found.meanings[0].slots["title"]
            best = self.repertoire.spelt(words) or next(iter(self.repertoire.likeliest(words)), None)
            if best and best.is_close and best.is_sure:
                return parse
        elif parse.clarity is Clarity.PLAIN:
            return parse
        elif is_obeyed and intent != "CannotDo":
            command = plain(found.line.text)
            if found.chance > BEYOND_DOUBT and all(plain(each) == command for each in evidence.transcripts):
                return parse
        from roadtrip_voice.music import by_ear  # typing needs no NumPy

        hearing = by_ear.Hearing(audio, self.wake_word * utterance.addressed, evidence.transcripts, command)
        request = by_ear.meant(self.repertoire, self.transcriber, hearing)
        if request is None or request.chance < (_TO_PLAY if command else _TO_ASK):
            return parse
        meaning = Meaning(intent if intent in _BY_NAME else "PlayTitle", {"title": request.name}, free=True)
        line = replace(found.line, text=f"{request.asking} {request.name}")
        chance = LIKELY if request.chance >= _TO_PLAY else WORTH_ASKING
        return decide(Reading((meaning,), chance, line=line))
