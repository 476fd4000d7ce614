"""Checks of what is installed and stored."""

import os
import shutil
from collections.abc import Iterator

from roadtrip_voice import config, error_log, models
from roadtrip_voice.appliance import service, units
from roadtrip_voice.games.registry import DECK_READERS
from roadtrip_voice.language import decks, user_sentences
from roadtrip_voice.models import install
from roadtrip_voice.settings import Settings
from roadtrip_voice.store.store import Store
from roadtrip_voice.text.words import tidy
from roadtrip_voice.tools.doctor.findings import Finding
from roadtrip_voice.user_files import BadFile

_LEAST_FREE_MB = 100
_ERRORS_SHOWN = 3
_SET_UP = "With a network, run: roadtrip-voice setup"


def check_settings(settings: Settings) -> Iterator[Finding]:
    faults: list[BadFile] = []
    user_sentences.load(settings.home, faults.append)
    decks.load(settings.home, faults.append, DECK_READERS)
    for fault in faults:
        cause, _, fix = str(fault).rpartition(". ")
        yield Finding("settings", "failed", f"{cause}.", f"{fix} Until then, the Referee skips it.")
    detail = f'The wake word is "{settings.wake_word}". Settings go in {settings.home / config.FILE_NAME}.'
    yield Finding("settings", "ok", detail)


def check_models(settings: Settings) -> Iterator[Finding]:
    wanted = install.wanted(settings)
    faulty = [model for model in wanted if not install.whole(settings.models, model)]
    if whole := len(wanted) - len(faulty):
        yield Finding("models", "ok", f"{whole} of {len(wanted)} are whole, in {settings.models}.")
    for model in faulty:
        trouble = models.fault(settings.models, model) or "damaged"
        detail = f"{model.title[0].upper()}{model.title[1:]} is {trouble}"
        fix = _SET_UP + model.setup_flags
        if model.fallback and trouble == "missing":
            yield Finding("models", "note", f"{detail}, so {model.fallback}.", fix)
        else:
            yield Finding("models", "failed", f"{detail}.", fix)


def check_saved_data(settings: Settings) -> Iterator[Finding]:
    with Store(settings.home) as store:
        players = len(store.load().people)
        for notice in store.database.notices:
            yield Finding("saved data", "note", notice, "If it happens again, replace the card.")
    nearest = next(folder for folder in (settings.home, *settings.home.parents) if folder.exists())
    free_mb = shutil.disk_usage(nearest).free // 1_000_000
    if not os.access(nearest, os.W_OK):
        fix = "Check who owns it, and that the disk is not read-only."
        yield Finding("saved data", "failed", f"Nothing can be saved in {settings.home}.", fix)
    elif free_mb < _LEAST_FREE_MB:
        yield Finding("saved data", "failed", f"Only {free_mb} MB is free.", "Make room on the disk.")
    else:
        yield Finding("saved data", "ok", f"Players known: {players}. Free space: {free_mb:,} MB.")


def check_error_log(settings: Settings) -> Iterator[Finding]:
    """Past faults are only notes: the other checks say whether they are still there."""
    entries = error_log.read(settings.home)
    if not entries:
        yield Finding("error log", "ok", "No errors are recorded.")
        return
    latest = {entry.split(" ", 2)[-1]: entry for entry in entries}  # of each fault, whatever its time
    *older, newest = [entry for entry in dict.fromkeys(entries) if entry in latest.values()][-_ERRORS_SHOWN:]
    for entry in older:
        yield Finding("error log", "note", tidy(entry))
    advice = f"The whole log is {settings.home / error_log.FILE_NAME}. Delete it to clear it."
    yield Finding("error log", "note", tidy(newest), advice)


def check_service(settings: Settings) -> Iterator[Finding]:
    if not service.installed(settings):
        fix = "To start with the car, run: roadtrip-voice install-service"
        yield Finding("service", "note", "It is not installed.", fix)
    elif not service.running():
        fix = (
            f"Run: roadtrip-voice install-service. Its errors are in: journalctl --user-unit {units.REFEREE}"
        )
        yield Finding("service", "failed", "It is installed, but not running.", fix)
    else:
        yield Finding("service", "ok", "It is running.")
