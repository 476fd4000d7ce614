"""`recap`: the souvenir of a trip."""

from pathlib import Path
from typing import Annotated

import typer

from roadtrip_voice.cli.options import print_notices, with_settings
from roadtrip_voice.errors import RefereeError
from roadtrip_voice.settings import Settings


@with_settings
def recap(
    settings: Settings,
    trip: Annotated[int | None, typer.Option(help="The trip's number. The default is the latest.")] = None,
    out: Annotated[Path | None, typer.Option(help="The page to write. The default is trip-N.html.")] = None,
) -> None:
    """Write a trip's winners, scores, movies and house rules as one self-contained web page."""
    from roadtrip_voice.store import chronicle
    from roadtrip_voice.tools.recap.page import render

    print_notices(chronicle.damage(settings.home))
    numbers = chronicle.trip_numbers(settings.home) or (
        [1] if chronicle.read_house_rules(settings.home) else []
    )
    if not numbers:
        raise RefereeError(f"Nothing has been played in {settings.home} yet. Play a game first.")
    if trip is not None and trip not in numbers:
        raise RefereeError(f"No game was played on trip {trip}. Choose from: {', '.join(map(str, numbers))}.")
    number = trip or numbers[-1]
    page, out = render(chronicle.read_trip(settings.home, number)), out or Path(f"trip-{number}.html")
    try:
        out.touch(mode=0o600)  # it holds the players' voices
        out.write_text(page, encoding="utf-8", errors="replace")
    except OSError as error:
        raise RefereeError(f"Cannot write {out} ({error.strerror}). Name another file with --out.") from error
    print(f"Wrote {out}. Open it in any browser; it needs no other file.")
