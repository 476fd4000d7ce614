"""Pairing with the car's stereo. Any voice will do, and nothing is asked: there may be no speakers yet."""

from roadtrip_voice.games.core.events import Heard, Pair
from roadtrip_voice.games.core.step import Step, command


@command("Pair")
def pair(step: Step, heard: Heard) -> None:
    step.effects.append(Pair(wanted=True))


@command("StopPairing")
def stop_pairing(step: Step, heard: Heard) -> None:
    step.effects.append(Pair(wanted=False))
