"""`type`, `status` and `rules list`: the games with no models and no devices."""

import codecs
import io
import json
import sys
from collections.abc import Iterator
from typing import Annotated, Any

import typer

from roadtrip_voice.cli.options import Json, print_notices, with_settings
from roadtrip_voice.errors import RefereeError
from roadtrip_voice.settings import Settings

rules_app = typer.Typer(help="The house rules.", no_args_is_help=True)


@with_settings
def type_(
    settings: Settings,
    as_json: Json = False,
    seed: Annotated[int | None, typer.Option(help="Fixes the dice of any game started in this run.")] = None,
) -> None:
    """Play by typing: `Sam: referee, point to Maya`, `?: ...` for an unknown voice, `wait 10`."""
    from roadtrip_voice.cli.transcript import printer
    from roadtrip_voice.music.jukebox import open_jukebox
    from roadtrip_voice.referee.keyboard import Keyboard

    emit, bad_lines = printer(as_json), 0
    with Keyboard(settings, open_jukebox(settings), emit, seed) as keyboard:
        for number, line in enumerate(_lines(), 1):
            try:
                keyboard.enter(line)
            except RefereeError as error:
                bad_lines += 1
                print(f"roadtrip-voice: line {number}: {error}", file=sys.stderr)
            emit(keyboard.session.state())
    if bad_lines and not sys.stdin.isatty():
        raise typer.Exit(1)


def _lines() -> Iterator[str]:
    """Standard input, which cannot be read whole to find its encoding. Of an endless line, only the start."""
    from roadtrip_voice.referee.keyboard import LONGEST_LINE
    from roadtrip_voice.user_files import decode

    raw = io.BufferedReader(io.FileIO(sys.stdin.fileno(), closefd=False))
    utf16 = raw.peek(2)[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
    text = io.TextIOWrapper(
        raw, "utf-16" if utf16 else "utf-8", errors="replace" if utf16 else "surrogateescape"
    )
    while line := text.readline(LONGEST_LINE + 1):
        rest = line
        while rest and not rest.endswith("\n"):
            rest = text.readline(LONGEST_LINE)
        if any("\udc80" <= character <= "\udcff" for character in line):
            line = decode(line.encode(errors="surrogateescape")) or ""
        yield line


@with_settings
def status(settings: Settings, as_json: Json = False) -> None:
    """Show the players, the game and the score."""
    from roadtrip_voice.cli.transcript import describe

    state = read_state(settings)
    print(json.dumps(state) if as_json else "\n".join(describe(state)))


def read_state(settings: Settings) -> dict[str, Any]:
    from roadtrip_voice.games.view import view
    from roadtrip_voice.referee.saved_game import SavedGame

    with SavedGame(settings) as saved:
        state = view(saved.state, saved.context)
        print_notices(saved.store.database.notices)
    return state


@rules_app.command("list")
@with_settings
def list_rules(settings: Settings, as_json: Json = False) -> None:
    """Print the rulebook."""
    from roadtrip_voice.store.chronicle import damage, read_house_rules

    print_notices(damage(settings.home))
    rules = read_house_rules(settings.home)
    for rule in rules:
        words = rule.words
        scoring = rule.scoring and {"thing": rule.scoring.thing, "points": rule.scoring.points}
        if as_json:
            fields = {"number": rule.number, "text": words.text, "proposer": words.author}
            print(json.dumps(fields | {"recorded": words.flac is not None, "scoring": scoring}))
        else:
            print(f"{rule.number}. {words.text}" + (f" ({words.author})" if words.author else ""))
    if not (rules or as_json):
        print(f'No house rules yet. Say "{settings.wake_word}, new rule".')
