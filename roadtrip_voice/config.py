"""Reading, checking and writing `config.toml`."""

import difflib
import os
import re
import tomllib
import unicodedata
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from roadtrip_voice.errors import RefereeError
from roadtrip_voice.text.words import listed, plain, tidy
from roadtrip_voice.user_files import read_text

FILE_NAME = "config.toml"
_TEMPLATE = Path(__file__).with_name(FILE_NAME)
_ANSWERS = {"yes", "no", "yeah", "nope", "okay", "please", "one", "two", "three", "pass", "cancel", "the"}


def _one_of(*choices: str) -> Callable[[object], str]:
    def check(value: object) -> str:
        if isinstance(value, str) and value.strip().lower() in choices:
            return value.strip().lower()
        raise ValueError(f"must be {listed(choices, 'or')}")

    return check


def _between(low: float, high: float) -> Callable[[object], float]:
    def check(value: object) -> float:
        if re.fullmatch(r"\d*\.?\d+", text := str(value).strip()) and low <= float(text) <= high:
            return float(text)
        raise ValueError(f"must be a number from {low:g} to {high:g}")

    return check


def _device(value: object) -> str:
    if isinstance(value, str) and len(value) <= 200:
        return re.sub(r"[\s\x00-\x1f]", " ", value).strip()
    raise ValueError("must be part of a device's name, in quotes")


def _channel(value: object) -> str:
    if re.fullmatch(r"auto|mix|[1-9]|1[0-6]", text := str(value).strip().lower()):
        return text
    raise ValueError("must be auto, mix or a number from 1 to 16")


def _wake_word(value: object) -> str:
    words = plain(unicodedata.normalize("NFKC", value)) if isinstance(value, str) else ""
    if not re.fullmatch(r"[a-z']+( [a-z']+){0,2}", words) or not 3 <= len(words) <= 40:
        raise ValueError("must be one to three words, spelled as they sound, with no digits")
    if words in _ANSWERS:
        raise ValueError("must not be a word that people say all the time")
    return words


# Each check returns the value in its normal form, or raises ValueError with the end of a sentence.
CHECKS: Mapping[str, Callable[[object], Any]] = {
    "wake_word": _wake_word,
    "microphone": _device,
    "microphone_channel": _channel,
    "speaker": _device,
    "voice": _one_of("auto", "piper", "pyttsx3"),
    "speech_rate": _between(0.5, 2),
    "answer_seconds": _between(2, 60),
    "talkative": _one_of("normal", "brief"),
    "recognizer": _one_of("moonshine", "moonshine-base", "vosk"),
}


def read(home: Path) -> tuple[dict[str, Any], list[str]]:
    """The good settings, and a sentence about each bad one. One mistake does not cost the other lines."""
    path = home / FILE_NAME
    if not os.path.lexists(path):
        return {}, []
    try:
        table, mistakes = _parse(read_text(path))
    except RefereeError as error:
        return {}, [str(error).replace(str(path), "It")]
    good = {}
    for key, value in table.items():
        if key not in CHECKS:
            mistakes.append(_unknown(key, value))
            continue
        try:
            good[key] = CHECKS[key](value)
        except ValueError as error:
            mistakes.append(f"{key} {error}.")
    return good, mistakes


def _parse(text: str) -> tuple[dict[str, Any], list[str]]:
    try:
        return tomllib.loads(text), []
    except (ValueError, RecursionError):
        pass
    table: dict[str, Any] = {}
    mistakes = []
    for number, line in enumerate(text.split("\n"), start=1):
        try:
            setting = tomllib.loads(_as_typed(line))
        except (ValueError, RecursionError):
            mistakes.append(
                f"Line {number} is not a setting. Write a name, an equals sign, and a number or quoted text."
            )
            continue
        mistakes += [
            f"Line {number} sets {tidy(key)} again. Remove one of them." for key in setting.keys() & table
        ]
        table |= setting
    return table, mistakes


def _as_typed(line: str) -> str:
    """Without what a word processor makes of quotes and spaces."""
    return tidy(line).replace("\u201c", '"').replace("\u201d", '"')


def _unknown(key: str, value: object) -> str:
    name = tidy(key)[:40]
    if isinstance(value, dict):
        return f"There are no sections. Remove the heading {name}."
    nearest = difflib.get_close_matches(name.lower(), list(CHECKS), n=1, cutoff=0)[0]
    return f"{name} is not a setting. Did you mean {nearest}?"


def create(home: Path) -> None:
    """Writes the commented file, unless there is one."""
    if not os.path.lexists(home / FILE_NAME):
        _write(home, _TEMPLATE.read_text(encoding="utf-8"))


def save(home: Path, key: str, value: str) -> None:
    """Changes one setting, and keeps the rest of the file with its comments."""
    import tomlkit

    create(home)
    text = read_text(home / FILE_NAME)
    for spelling in (text, "\n".join(map(_as_typed, text.split("\n")))):
        with suppress(tomlkit.exceptions.TOMLKitError):
            document = tomlkit.parse(f"{spelling}\n")
            document[key] = value
            _write(home, document.as_string())
            return
    raise RefereeError(f"{home / FILE_NAME} has a mistake, so {key} cannot be set. Correct it first.")


def _write(home: Path, text: str) -> None:
    draft = home / f"{FILE_NAME}.{os.getpid()}.part"
    try:
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
        draft.touch(mode=0o600)
        with draft.open("w", encoding="utf-8") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(home / FILE_NAME)
    except OSError as error:
        raise RefereeError(
            f"Cannot write {home / FILE_NAME} ({error.strerror}). Name another folder with --home."
        ) from error
