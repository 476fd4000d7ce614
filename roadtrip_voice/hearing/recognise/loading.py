"""Choosing a recogniser. Each is imported only if it is wanted."""

from roadtrip_voice.hearing.recognise.recognizers import Recognizer
from roadtrip_voice.settings import Settings


def load_recognizer(settings: Settings) -> Recognizer:
    if settings.recognizer == "vosk":
        from roadtrip_voice.hearing.recognise.vosk import load_vosk

        return load_vosk(settings)
    from roadtrip_voice.hearing.recognise.moonshine.recognizer import Moonshine

    return Moonshine(settings)


def unknown_words(settings: Settings, text: str) -> list[str]:
    """The words that the chosen recogniser can never hear. Moonshine can spell anything."""
    if settings.recognizer != "vosk":
        return []
    from roadtrip_voice.hearing.recognise.vosk import load_vosk

    return load_vosk(settings).unknown_words(text)
