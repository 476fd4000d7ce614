"""The service's second unit. Its argument, if any, is the home folder whose settings name the speaker."""

import asyncio
import sys
from pathlib import Path

from roadtrip_voice.appliance.bluetooth.caller import Caller

asyncio.run(Caller(Path(sys.argv[1]) if sys.argv[1:] else None).keep_calling())
