"""What has been learnt about the devices, kept from one start to the next. All of it can be learnt again."""

import json
import os
import threading
from contextlib import suppress
from pathlib import Path
from typing import Any

from roadtrip_voice.sound.echo.delay import SEARCHED_S

FILE_NAME = "devices.json"
_WORTH_WRITING_S = 0.05


class Memory:
    """A damaged file counts as empty. When the disk takes no writes, things are remembered until the end."""

    def __init__(self, home: Path) -> None:
        self._path = home / FILE_NAME
        self._lock = threading.Lock()
        self._facts = self._read()

    @property
    def microphone(self) -> str:
        """The input that last heard something, when there were several."""
        name = self._facts.get("microphone")
        return name if isinstance(name, str) else ""

    def keep_microphone(self, name: str) -> None:
        if name != self.microphone:
            self._keep("microphone", name)

    def delay_s(self, speaker: str) -> float | None:
        seconds = self._facts.get(f"delay of {speaker}")
        return seconds if isinstance(seconds, float) and 0 <= seconds <= SEARCHED_S else None

    def keep_delay(self, speaker: str, seconds: float) -> None:
        known_s = self.delay_s(speaker)
        seconds = min(max(seconds, 0.0), SEARCHED_S)
        if known_s is None or abs(seconds - known_s) > _WORTH_WRITING_S:
            self._keep(f"delay of {speaker}", round(seconds, 3))

    def is_levelled(self, speaker: str) -> bool:
        return f"levelled {speaker}" in self._facts

    def keep_levelled(self, speaker: str) -> None:
        self._keep(f"levelled {speaker}", True)

    def _read(self) -> dict[str, Any]:
        with suppress(OSError, ValueError, RecursionError):
            if isinstance(facts := json.loads(self._path.read_bytes()), dict):
                return facts
        return {}

    def _keep(self, key: str, value: object) -> None:
        """The file is read afresh, since `doctor` may have written to it beside a running Referee."""
        with self._lock, suppress(OSError):
            self._facts = self._facts | self._read() | {key: value}
            self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            draft = self._path.with_suffix(f".{os.getpid()}.part")
            try:
                draft.touch(mode=0o600)
                with draft.open("w", encoding="utf-8") as file:
                    json.dump(self._facts, file, indent=1)
                    file.flush()
                    os.fsync(file.fileno())
                draft.replace(self._path)
            finally:
                draft.unlink(missing_ok=True)
