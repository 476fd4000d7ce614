"""`listen`: the live loop."""

import os
import signal
import sys
from contextlib import suppress

from roadtrip_voice import error_log
from roadtrip_voice.cli import demo
from roadtrip_voice.cli.options import Json, with_settings
from roadtrip_voice.cli.transcript import printer
from roadtrip_voice.errors import RefereeError
from roadtrip_voice.settings import SERVICE_VARIABLE, Settings

_RETRY_AFTER_S = 600


@with_settings
def listen(settings: Settings, as_json: Json = False) -> None:
    """Referee the car through the microphone and the speakers. This is the default command."""
    from roadtrip_voice.sound.devices import probe
    from roadtrip_voice.sound.live import LiveSound

    if not sys.argv[1:] and probe.current_route(settings).microphone is None:
        print("There is no microphone, so here is the demo instead.", flush=True)
        demo.show(settings, None, as_json=False)
        return
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt), LiveSound(settings) as sound:
        from roadtrip_voice.loop import live  # slow to import, so the voice loads meanwhile

        try:
            live.run(settings, sound, printer(as_json))
        except RefereeError as error:
            error_log.record(settings.home, error)
            if os.environ.get(SERVICE_VARIABLE):
                print(f"roadtrip-voice: {error}", file=sys.stderr, flush=True)
                live.say_why_not(sound, error, _RETRY_AFTER_S)
            raise
