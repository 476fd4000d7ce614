"""Who spoke."""

from roadtrip_voice import models
from roadtrip_voice.ports import Voices
from roadtrip_voice.settings import Settings


def load_voices(settings: Settings) -> Voices:
    """CAM++ where there is one. Thresholds belong to one encoder, so each comes with its own."""
    from roadtrip_voice.hearing.speakers.voiceprints import Thresholds, Voiceprints

    if settings.speaker_model or models.available(settings, "campplus"):
        from roadtrip_voice.hearing.speakers.campplus import CamPlusPlus

        path = models.path(settings, "campplus")
        thresholds = Thresholds(stranger=0.2, lead=0.06, lead_weight=0.5, sure=0.5)
        return Voiceprints(CamPlusPlus(path), path, thresholds, settings.home)
    from roadtrip_voice.hearing.speakers.resemblyzer import Resemblyzer

    path = models.path(settings, "resemblyzer")
    thresholds = Thresholds(stranger=0.6, lead=0.04, lead_weight=1.0, sure=0.78)
    return Voiceprints(Resemblyzer(path), path, thresholds, settings.home)
