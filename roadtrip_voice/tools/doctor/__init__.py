"""The check-up. Each check uses the real part, and one that fails does not stop the rest."""

from collections.abc import Iterator

from roadtrip_voice.errors import RefereeError
from roadtrip_voice.settings import Settings
from roadtrip_voice.tools.doctor import audio, disk, service, speed, wordings
from roadtrip_voice.tools.doctor.findings import Finding

_CHECKS = {
    "settings": disk.check_settings,
    "models": disk.check_models,
    "wordings": wordings.check_wordings,
    "saved data": disk.check_saved_data,
    "music": audio.check_music,
    "voice": audio.check_voice,
    "devices": audio.check_devices,
    "speed": speed.check_speed,
    "service": disk.check_service,
    "bluetooth": service.check_bluetooth,
    "priority": service.check_priority,
    "error log": disk.check_error_log,
}


def examine(settings: Settings) -> Iterator[Finding]:
    for name, check in _CHECKS.items():
        try:
            yield from check(settings)
        except RefereeError as error:
            cause, _, fix = str(error).rpartition(". ")
            yield Finding(name, "failed", f"{cause}.", fix)
        except OSError as error:
            yield Finding(name, "failed", f"{error}.", "Check the disk and its permissions.")
