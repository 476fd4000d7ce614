"""Trying a file of sentence templates on recordings, outside any game."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import hassil
import numpy as np
import yaml

from roadtrip_voice.errors import RefereeError
from roadtrip_voice.hearing.detect.activity import FRAME, speech_frames
from roadtrip_voice.hearing.recognise.loading import load_recognizer
from roadtrip_voice.hearing.recognise.recognizers import ONE_WORD_S, Care, Recognizer
from roadtrip_voice.hearing.recognise.word_graph import WordGraph
from roadtrip_voice.ports import RATE, Audio, Evidence
from roadtrip_voice.settings import Settings
from roadtrip_voice.user_files import read_text

_LARGEST_FILE_BYTES = 1_000_000
_MARGIN_S = 0.4
_LONGEST_SENTENCE_S = 15.0


@dataclass(frozen=True)
class Found:
    intent: str | None = None
    slots: dict[str, Any] = field(default_factory=dict)
    text: str | None = None


def read_sentences(path: Path) -> hassil.Intents:
    text = read_text(path, _LARGEST_FILE_BYTES)
    try:
        intents = hassil.Intents.from_dict({"language": "en", **yaml.load(text, _WordsAreText)})
        if not WordGraph(intents).start.words:
            raise RefereeError("It has no sentence that begins with a fixed word. Add one under `intents`.")
    except RefereeError as error:
        raise RefereeError(f"{path}: {error}") from error
    except Exception as error:  # hassil checks little, so a misshapen file can raise anything
        cause = " ".join(f"{type(error).__name__}: {error}".split())[:200]
        raise RefereeError(f"{path} is not a hassil sentence file ({cause}). Correct it.") from error
    return intents


class _WordsAreText(yaml.SafeLoader):
    """Reads yes, no, on and off as words, and only true and false as booleans."""


_WordsAreText.add_constructor(
    "tag:yaml.org,2002:bool",
    lambda _, node: {"true": True, "false": False}.get(node.value.lower(), node.value),
)


class Audition:
    def __init__(
        self, settings: Settings, intents: hassil.Intents, recognizer: Recognizer | None = None
    ) -> None:
        self._settings, self._grammar = settings, WordGraph(intents)
        self._recognizer = recognizer or load_recognizer(settings)

    def hear(self, recording: Audio) -> Found:
        spoken = np.flatnonzero(speech_frames(self._settings, recording)) * FRAME
        if not len(spoken) or spoken[-1] - spoken[0] > _LONGEST_SENTENCE_S * RATE:
            return Found()
        margin = int(_MARGIN_S * RATE)
        speech = recording[max(0, spoken[0] - margin) : spoken[-1] + FRAME + margin]
        care = Care.BARE if spoken[-1] - spoken[0] < ONE_WORD_S * RATE else Care.TRIAL
        *_, evidence = Evidence(), *self._recognizer.recognize(speech, self._grammar, care)
        if not evidence.sentences or evidence.sentences[0].confidence <= 0:
            return Found()
        text = evidence.sentences[0].text
        result = self._grammar.parse(text)
        if not result:
            return Found()
        return Found(
            result.intent.name, {name: _plain(each.value) for name, each in result.entities.items()}, text
        )


def _plain(value: object) -> object:
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return value.strip() if isinstance(value, str) else value
