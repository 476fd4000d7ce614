"""Decides what to say about the devices: each fault once an episode, and again if nobody could hear it."""

from collections.abc import Callable

from roadtrip_voice.settings import Settings
from roadtrip_voice.sound.devices.routes import Route

NO_MICROPHONE = "I can't find the microphone. Check that it's plugged in."
SILENT_MICROPHONE = "The microphone is completely silent. Check that it isn't muted."
OTHER_MICROPHONE = "I can't find the microphone named in my settings, so I'm using another."
MICROPHONE_BACK = "The microphone is back."
NO_SPEAKER = "I can't reach any speakers. I'll keep trying."
OTHER_SPEAKER = "I can't find the speakers named in my settings. I'll keep trying."
SPEAKER_BACK = "The speakers are connected, and I'm ready."
BEHIND = "I'm running slowly, and may have missed something."

GONE_S = 4.0  # anything shorter is mended before it is worth a word
SILENT_S = 12.0
_CAUGHT_UP_S = 600.0


class Health:
    """Times are seconds on any one steady clock."""

    def __init__(self, settings: Settings, say: Callable[[str], None], now_s: float) -> None:
        self._settings, self._say = settings, say
        self._heard_s = self._signal_s = self._played_s = self._route_s = now_s
        self._route: Route | None = None
        self._silent_after_s = SILENT_S
        self._microphone_fault: str | None = None
        self._speaker_fault: str | None = None
        self._repeat = False  # the microphone's fault was said to other speakers, or to none
        self._behind_s: float | None = None

    def heard(self, now_s: float, signal: bool) -> None:
        if signal or now_s - self._heard_s > GONE_S:
            self._signal_s = now_s
        self._heard_s = now_s

    def played(self, now_s: float) -> None:
        self._played_s = now_s

    def fell_behind(self, now_s: float) -> None:
        if self._behind_s is None or now_s - self._behind_s > _CAUGHT_UP_S:
            self._say(BEHIND)
        self._behind_s = now_s

    def review(self, now_s: float, route: Route) -> None:
        if route != self._route:
            self._route, self._route_s = route, now_s
        self._review_speaker(now_s, route)
        self._review_microphone(now_s, route)

    def _gone(self, now_s: float, last_s: float, listed: bool) -> bool | None:
        """None while it is too early to tell, as when a device that has just appeared is being opened."""
        if now_s - last_s < 1 and last_s > self._route_s:
            return False
        return (
            True
            if now_s - (max(last_s, self._route_s) if listed else last_s) > GONE_S * (1 + listed)
            else None
        )

    def _review_speaker(self, now_s: float, route: Route) -> None:
        gone = self._gone(now_s, self._played_s, route.speaker is not None)
        if gone is None:
            return
        as_named = route.speaker and route.speaker.is_called(self._settings.speaker)
        fault = NO_SPEAKER if gone else None if as_named else OTHER_SPEAKER
        if fault != self._speaker_fault:
            self._speaker_fault = fault
            self._say(fault or SPEAKER_BACK)
            self._repeat = not gone

    def _review_microphone(self, now_s: float, route: Route) -> None:
        gone = self._gone(now_s, self._heard_s, route.microphone is not None)
        if gone is None:
            return
        if gone:
            fault: str | None = NO_MICROPHONE
        elif now_s - self._signal_s > self._silent_after_s:
            fault = SILENT_MICROPHONE
        else:
            as_named = route.microphone and route.microphone.is_called(self._settings.microphone)
            fault = None if as_named else OTHER_MICROPHONE
        before, self._microphone_fault = self._microphone_fault, fault
        repeat, self._repeat = self._repeat, False
        if fault == before and not repeat:
            return
        if before == SILENT_MICROPHONE and fault in (None, OTHER_MICROPHONE):
            self._silent_after_s *= 5  # some microphones gate a quiet car down to exact zeros
        elif fault or before == NO_MICROPHONE:
            self._say(fault or MICROPHONE_BACK)
