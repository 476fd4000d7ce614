"""Who spoke."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from roadtrip_voice import models
from roadtrip_voice.ports import Voices
from roadtrip_voice.settings import Settings

if TYPE_CHECKING:
    from roadtrip_voice.hearing.speakers.lineup import Thresholds
    from roadtrip_voice.hearing.speakers.voiceprints import Encoder


def load_voices(settings: Settings, *, read_only: bool = False) -> Voices:
    from roadtrip_voice.hearing.speakers.voiceprints import Voiceprints

    return Voiceprints(*load_encoder(settings), settings.home, read_only=read_only)


def load_encoder(settings: Settings) -> tuple[Encoder, Path, Thresholds]:
    """CAM++ where there is one. Each encoder comes with its file and its own thresholds."""
    if settings.speaker_model or models.available(settings, "campplus"):
        from roadtrip_voice.hearing.speakers import campplus

        path = models.path(settings, "campplus")
        return campplus.CamPlusPlus(path), path, campplus.THRESHOLDS
    from roadtrip_voice.hearing.speakers import resemblyzer

    path = models.path(settings, "resemblyzer")
    return resemblyzer.Resemblyzer(path), path, resemblyzer.THRESHOLDS
