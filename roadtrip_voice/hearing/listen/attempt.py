"""One try at understanding a span of speech, which is refined until the parser is satisfied."""

from dataclasses import replace

from roadtrip_voice.hearing.detect.scene import Scene, Span
from roadtrip_voice.hearing.recognise.recognizers import Care
from roadtrip_voice.hearing.recognise.word_graph import WordGraph
from roadtrip_voice.language.wake_word import address_in
from roadtrip_voice.ports import Attention, Clarity, Evidence, Utterance


class Attempt:
    def __init__(
        self,
        scene: Scene,
        span: Span,
        grammar: WordGraph,
        care: Care,
        attention: Attention,
        called: bool = False,
    ) -> None:
        """`called` says that the wake word is in the span, though the grammar does not begin with it."""
        self.span = span
        self._scene, self._understand, self._called = scene, attention.understand, called
        self._results = scene.recognize(span, grammar, care, attention.phrasing())
        self.utterance = Utterance(
            "",
            called or bool(grammar.wake_words),
            span.start_s,
            span.end_s,
            scene.without_pauses(span),
            evidence=Evidence(),
        )
        self.clarity = Clarity.UNCLEAR
        self._take_next()

    @property
    def is_empty(self) -> bool:
        """The recogniser found nothing, which after a wake word means that it was no wake word."""
        evidence = self.utterance.evidence
        return evidence is not None and not (evidence.transcripts or evidence.sentences)

    @property
    def is_lone_wake_word(self) -> bool:
        return self.utterance.evidence is None

    def refine(self) -> None:
        while not (self.clarity.settled or self.is_lone_wake_word) and self._take_next():
            pass

    def _take_next(self) -> bool:
        if (evidence := next(self._results, None)) is None:
            return False
        evidence = replace(
            evidence,
            transcripts=tuple(map(self._unaddressed, evidence.transcripts)),
            sentences=tuple(replace(each, text=self._unaddressed(each.text)) for each in evidence.sentences),
        )
        texts = [
            *(each.text for each in evidence.sentences[:1] if each.confidence > 0),
            *evidence.transcripts,
        ]
        if self.utterance.addressed and texts[:1] == [""]:
            self.utterance = replace(self.utterance, text="", evidence=None, parse=None)
        else:
            heard = replace(self.utterance, text=next(iter(texts), ""), evidence=evidence, parse=None)
            parse = self._understand(heard)
            self.utterance, self.clarity = replace(heard, parse=parse), parse.clarity
        return True

    def _unaddressed(self, text: str) -> str:
        """People often say the wake word twice, or last."""
        address = address_in(self._scene.respelt(text) if self._called else text, self._scene.wake_word)
        return address.text if address and (address.certain or self._called) else text
