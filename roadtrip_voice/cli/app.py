"""The program's entry point. Command modules import their heavy parts only when they run."""

import io
import sys

import typer

from roadtrip_voice.cli import (
    demo,
    doctor,
    hear,
    install_service,
    listen,
    measure,
    music,
    player,
    recap,
    replay,
    setup,
    typed,
)
from roadtrip_voice.errors import RefereeError

app = typer.Typer(
    help="An offline voice referee for road-trip games. With no command, it listens.",
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.command()(listen.listen)
app.command()(demo.demo)
app.command()(replay.replay)
app.command()(hear.hear)
app.command("type")(typed.type_)
app.command()(typed.status)
player.app.command()(hear.identify)
app.add_typer(player.app, name="player")
app.add_typer(typed.rules_app, name="rules")
app.add_typer(music.app, name="music")
app.command()(recap.recap)
app.command()(setup.setup)
app.command()(doctor.doctor)
app.command()(measure.measure)
app.command()(install_service.install_service)


@app.callback()
def _commands() -> None:
    pass


def main() -> None:
    arguments = sys.argv[1:]
    if not arguments or (arguments[0].startswith("-") and arguments[0] != "--help"):
        arguments = ["listen", *arguments]
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a name must not crash a terminal that cannot show it
    try:
        app(arguments, prog_name="roadtrip-voice")
    except RefereeError as error:
        print(f"roadtrip-voice: {error}", file=sys.stderr)
        sys.exit(1)
