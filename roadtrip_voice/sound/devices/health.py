"""Decides what to say about the devices: each fault once an episode, and again if nobody could hear it."""

import math
from collections import deque
from collections.abc import Callable

from roadtrip_voice.settings import Settings
from roadtrip_voice.sound.devices.routes import Route

NO_MICROPHONE = "I can't find the microphone. Check that it's plugged in."
STALLED_MICROPHONE = "The microphone is plugged in, but sends me nothing. Unplug it, and plug it in again."
SILENT_MICROPHONE = "The microphone is completely silent. Check that it isn't muted."
OTHER_MICROPHONE = "I can't find the microphone named in my settings, so I'm using another."
MICROPHONE_BACK = "The microphone is back."
NO_SPEAKER = "I can't reach any speakers. I'll keep trying."
OTHER_SPEAKER = "I can't find the speakers named in my settings. I'll keep trying."
SPEAKER_BACK = "The speakers are connected, and I'm ready."
BEHIND = "I'm running slowly, and may have missed something."
OVERFLOW = "I'm too busy to take in all that the microphone hears, so I may have missed something."
SERVER_DOWN = "My sound server has stopped. I'll keep trying."
SERVER_BACK = "My sound server stopped for a while, so I may have missed something. It's working again."

GONE_S = 4.0  # anything shorter is mended before it is worth a word
SILENT_S = 12.0
_CAUGHT_UP_S = 600.0
_HELD_UP_S = 1.0  # between reviews, beyond which it was this process that stood still
_AFTERMATH_S = 10.0  # a server that thaws hands over its backlog all at once
_OVERFLOWS, _OVERFLOWS_WITHIN_S = 3, 60.0


class Health:
    """Times are seconds on any one steady clock."""

    def __init__(self, settings: Settings, say: Callable[[str], None], now_s: float) -> None:
        self.settings, self._say = settings, say
        self._heard_s = self._signal_s = self._played_s = self._route_s = self._reviewed_s = now_s
        self._server_down_s = -math.inf
        self._route: Route | None = None
        self._silent_after_s = SILENT_S
        self._microphone_fault: str | None = None
        self._speaker_fault: str | None = None
        self._repeat = False  # the microphone's fault was said to other speakers, or to none
        self._behind_s = -math.inf
        self._overflows_s: deque[float] = deque(maxlen=_OVERFLOWS)

    def heard(self, now_s: float, signal: bool) -> None:
        if signal or now_s - self._heard_s > GONE_S:
            self._signal_s = now_s
        self._heard_s = now_s

    def played(self, now_s: float) -> None:
        self._played_s = now_s

    def fell_behind(self, now_s: float) -> None:
        """Hearing has not kept up with the samples."""
        self._lost_sound(now_s, BEHIND)

    def overflowed(self, now_s: float) -> None:
        """The device process has not kept up with the microphone. Once in a while, that is nothing."""
        if not self._overflows_s or now_s - self._overflows_s[-1] > _HELD_UP_S:
            self._overflows_s.append(now_s)
        if len(self._overflows_s) == _OVERFLOWS and now_s - self._overflows_s[0] < _OVERFLOWS_WITHIN_S:
            self._lost_sound(now_s, OVERFLOW)

    def _lost_sound(self, now_s: float, fault: str) -> None:
        if now_s - self._server_down_s > _AFTERMATH_S:
            if now_s - self._behind_s > _CAUGHT_UP_S:
                self._say(fault)
            self._behind_s = now_s

    def review(self, now_s: float, route: Route, server_down: bool = False) -> None:
        """No device is blamed for the time in which the server, or this process, was not running."""
        if now_s - self._reviewed_s > _HELD_UP_S:
            self._heard_s = self._signal_s = self._played_s = self._route_s = now_s
        self._reviewed_s = now_s
        if route != self._route:
            self._route, self._route_s = route, now_s
        if server_down:
            self._server_down_s = now_s
            if now_s - max(self._played_s, self._heard_s) > GONE_S and self._speaker_fault != SERVER_DOWN:
                self._speaker_fault = SERVER_DOWN
                self._say(SERVER_DOWN)
        else:
            self._review_speaker(now_s, route)
            self._review_microphone(now_s, route)

    def _gone(self, now_s: float, last_s: float, listed: bool) -> bool | None:
        """None while it is too early to tell, as when a device that has just appeared is being opened."""
        if now_s - last_s < 1 and last_s > self._route_s:
            return False
        since_s = max(last_s, self._server_down_s, self._route_s if listed else last_s)
        return True if now_s - since_s > GONE_S * (1 + listed) else None

    def _review_speaker(self, now_s: float, route: Route) -> None:
        gone = self._gone(now_s, self._played_s, route.speaker is not None)
        if gone is None:
            return
        as_named = route.speaker and route.speaker.is_called(self.settings.speaker)
        fault = NO_SPEAKER if gone else None if as_named else OTHER_SPEAKER
        if fault != self._speaker_fault:
            server_back = self._speaker_fault == SERVER_DOWN and not gone
            if server_back:
                self._say(SERVER_BACK)
            if fault or not server_back:
                self._say(fault or SPEAKER_BACK)
            self._speaker_fault, self._repeat = fault, not gone

    def _review_microphone(self, now_s: float, route: Route) -> None:
        gone = self._gone(now_s, self._heard_s, route.microphone is not None)
        if gone is None:
            return
        if gone:
            fault: str | None = STALLED_MICROPHONE if route.microphone else NO_MICROPHONE
        elif now_s - self._signal_s > self._silent_after_s:
            fault = SILENT_MICROPHONE
        else:
            as_named = route.microphone and route.microphone.is_called(self.settings.microphone)
            fault = None if as_named else OTHER_MICROPHONE
        before, self._microphone_fault = self._microphone_fault, fault
        repeat, self._repeat = self._repeat, False
        if fault == before and not repeat:
            return
        if before == SILENT_MICROPHONE and fault in (None, OTHER_MICROPHONE):
            self._silent_after_s *= 5  # some microphones gate a quiet car down to exact zeros
        elif fault or before in (NO_MICROPHONE, STALLED_MICROPHONE):
            self._say(fault or MICROPHONE_BACK)
