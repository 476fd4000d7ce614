"""Whether everyday wordings are understood, or only the templates."""

from collections.abc import Iterator

from roadtrip_voice import models
from roadtrip_voice.language.vocabulary import Vocabulary
from roadtrip_voice.models import install
from roadtrip_voice.models.manifest import manifest
from roadtrip_voice.ports import Utterance
from roadtrip_voice.settings import Settings
from roadtrip_voice.tools.doctor.findings import Finding
from roadtrip_voice.understanding import encoder
from roadtrip_voice.understanding.parser import Outcome, Parser, Situation

TEMPLATE, EVERYDAY = "what's the score", "remind us what the scores are"


def check_wordings(settings: Settings) -> Iterator[Finding]:
    parser, situation = Parser(settings), Situation.of(Vocabulary())

    def understands(text: str) -> bool:
        understood = parser.understand(Utterance(text, addressed=True), situation)
        return understood.outcome is Outcome.OBEY and understood.reading.meanings[0].intent == "Score"

    model = manifest()[encoder.MODEL]
    whole = install.whole(settings.models, model)
    if not understands(TEMPLATE) or (whole and not understands(EVERYDAY)):
        yield Finding(
            "wordings", "failed", "It did not understand a request for the score.", "Install it again."
        )
    elif whole:
        yield Finding("wordings", "ok", f'It understands everyday wordings, such as "{EVERYDAY}".')
    else:
        detail = (
            f"The sentence encoder is {models.fault(settings.models, model) or 'damaged'}, so everyday "
            f'wordings are not understood. The templates still work, such as "{TEMPLATE}".'
        )
        yield Finding("wordings", "note", detail, "With a network, run: roadtrip-voice setup")
