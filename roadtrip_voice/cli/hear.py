"""`hear` and `player identify`: what was said in some recordings, and by whom."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated

import typer

from roadtrip_voice.cli.options import Json, print_notices, with_settings
from roadtrip_voice.errors import RefereeError
from roadtrip_voice.settings import Settings

_LONGEST_S = 120
Recordings = Annotated[list[Path], typer.Argument(help="WAV, FLAC, OGG or MP3 files.", readable=False)]


@with_settings
def hear(
    settings: Settings,
    audio: Recordings,
    sentences: Annotated[Path, typer.Option(help="Sentence templates in hassil's YAML.", readable=False)],
    as_json: Json = False,
) -> None:
    """Try any sentence templates on recordings of one sentence each, with no wake word."""
    from roadtrip_voice import recordings
    from roadtrip_voice.hearing.recognise.audition import Audition, read_sentences

    intents = read_sentences(sentences)
    for path in audio:
        recordings.check(path)
    audition = Audition(settings, intents)
    for path in audio:
        found = audition.hear(recordings.read(path, _LONGEST_S))
        result = {"file": str(path), "intent": found.intent, "slots": found.slots, "text": found.text}
        slots = ", ".join(f"{name}={value}" for name, value in found.slots.items())
        _show(result, as_json, f"{path}: {found.intent or 'no match'} {slots}")


@with_settings
def identify(settings: Settings, audio: Recordings, as_json: Json = False) -> None:
    """Say which player speaks in each recording."""
    from roadtrip_voice import recordings
    from roadtrip_voice.hearing.speakers import load_voices
    from roadtrip_voice.hearing.speakers.enrolment import to_identify
    from roadtrip_voice.referee.identity import Identity
    from roadtrip_voice.referee.saved_game import SavedGame

    for path in audio:
        recordings.check(path)
    voices = load_voices(settings, read_only=True)
    with SavedGame(settings) as saved:
        print_notices(saved.store.database.notices)
        people = saved.state.people
        if not any(person.voice for person in people.values()):
            raise RefereeError("No player has a voice yet. Add one with `player add NAME AUDIO...`.")
        identity = Identity(voices, saved.store)
        identity.follow(saved.state)
        for path in audio:
            sound = recordings.read(path, _LONGEST_S, settings.microphone_channel)
            speaker = identity.of_command(*to_identify(settings, sound)).speaker
            name = None if speaker is None else people[speaker].name
            _show({"file": str(path), "speaker": name}, as_json, f"{path}: {name or 'not sure'}")


def _show(result: Mapping[str, object], as_json: bool, readable: str) -> None:
    plain = "".join(each if each.isprintable() else "?" for each in readable.rstrip())
    print(json.dumps(result, default=str) if as_json else plain, flush=True)
