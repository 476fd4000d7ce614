"""Pairing with the car's stereo, and forgetting it."""

from roadtrip_voice.games.car import consent
from roadtrip_voice.games.core.events import Heard, Pair, Unpair
from roadtrip_voice.games.core.step import Step, command


@command("Pair")
def pair(step: Step, heard: Heard) -> None:
    """Any voice will do, and nothing is asked: there may be no speakers yet."""
    step.effects.append(Pair(wanted=True))


@command("StopPairing")
def stop_pairing(step: Step, heard: Heard) -> None:
    step.effects.append(Pair(wanted=False))


@command("ForgetCar")
def forget_the_car(step: Step, heard: Heard) -> None:
    if consent.given(step, heard, "do I forget the car's stereo? It would have to pair again."):
        step.effects.append(Unpair())
