"""`doctor`: the check-up."""

import dataclasses
import json

import typer

from roadtrip_voice.cli.options import Json, with_settings
from roadtrip_voice.settings import Settings

_STYLES = {"ok": "green", "note": "yellow", "failed": "bold red"}


@with_settings
def doctor(settings: Settings, as_json: Json = False) -> None:
    """Check every part, and give a fix for each failure. It speaks a few sentences through the speakers."""
    from rich.console import Console
    from rich.text import Text

    from roadtrip_voice.tools.doctor import examine

    console, failures = Console(soft_wrap=True), 0
    for finding in examine(settings):
        failures += finding.status == "failed"
        if as_json:
            print(json.dumps(dataclasses.asdict(finding)), flush=True)
            continue
        status = (f"{finding.status:8}", _STYLES[finding.status])
        console.print(Text.assemble(status, (f"{finding.check:12}", "bold"), finding.detail))
        if finding.fix:
            console.print(Text(f"{'':20}{finding.fix}"))
    if not as_json:
        print(f"\n{failures} to fix." if failures else "\nReady for the road.")
    raise typer.Exit(1 if failures else 0)
