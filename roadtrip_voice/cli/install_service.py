"""`install-service`: start with the car."""

from typing import Annotated

import typer

from roadtrip_voice import config
from roadtrip_voice.cli.options import with_settings
from roadtrip_voice.errors import RefereeError
from roadtrip_voice.settings import Settings, load


@with_settings
def install_service(
    settings: Settings,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Show each step, and take none.")] = False,
    uninstall: Annotated[bool, typer.Option("--uninstall", help="Stop and remove the service.")] = False,
    find_speaker: Annotated[
        bool,
        typer.Option(
            "--find-speaker", help='Ask "Can you hear me?" on each output, and keep the one you hear.'
        ),
    ] = False,
) -> None:
    """Start the Referee at boot, with no login and no network, and restart it if it hangs."""
    from roadtrip_voice.appliance import service

    installer = service.Installer(settings, print, dry_run)
    if uninstall and not service.installed(settings):
        print("The service is not installed.")
        return
    installer.check_system()
    if uninstall:
        installer.uninstall()
    else:
        if not dry_run:
            _complete_models(settings)
        _keep_flags(settings, dry_run)
        installer.install()
        try:
            if find_speaker and not dry_run:
                from roadtrip_voice.appliance import speaker_search

                installer.stop()
                config.save(settings.home, "speaker", speaker_search.find(settings, print))
        finally:
            installer.start()
    if dry_run:
        print("Nothing was changed.")
    elif uninstall:
        print("The service is removed. Players, games and settings are kept.")
    else:
        print("The Referee is running, and starts by itself whenever the power comes on.")


def _complete_models(settings: Settings) -> None:
    """This may be the last network for a long while, so it asks again for whatever could not be had."""
    from rich.console import Console

    from roadtrip_voice import models
    from roadtrip_voice.models import install

    install.require(settings)
    if missing := [model for model in install.wanted(settings) if models.fault(settings.models, model)]:
        console = Console(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True)
        try:
            install.fetch(settings.models, missing, console)
        except RefereeError as error:  # each of them has a fallback, so the service can do without
            console.print(str(error))


def _keep_flags(settings: Settings, dry_run: bool) -> None:
    """In the unit, a flag would silently overrule every later change to `config.toml`."""
    saved = load(home=settings.home)
    for key in config.CHECKS:
        if (value := getattr(settings, key)) != getattr(saved, key):
            print(f"{'Would set' if dry_run else 'Setting'} {key} to {value} in {config.FILE_NAME}.")
            if not dry_run:
                config.save(settings.home, key, value)
