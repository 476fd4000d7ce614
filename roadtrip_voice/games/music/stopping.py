"""Stopping, pausing and muting, now or later. Anyone may."""

from dataclasses import replace

from roadtrip_voice.games.core import later
from roadtrip_voice.games.core.events import Heard
from roadtrip_voice.games.core.step import Refusal, Step, command
from roadtrip_voice.games.music.playing import cue, go_on, in_charge, playing
from roadtrip_voice.games.table.reading.durations import in_words
from roadtrip_voice.music.moods import USUAL

LONGEST_WAIT_S = 24 * 3600


def _seconds(heard: Heard, slot: str) -> int:
    if heard.slots[slot] > LONGEST_WAIT_S:
        raise Refusal("I can wait a day at most")
    return int(heard.slots[slot])


def _mute_everything(step: Step, heard: Heard) -> None:
    """It is "quiet", except that the music keeps its place."""
    was = replace(step.cabin.music)
    later.call_off(step, "Unmute")
    step.context.commands["Quiet"](step, heard)
    if was.on:
        step.cabin.music = replace(was, paused=True, muted=was.muted or not was.paused)


@command("StopMusic", "PauseMusic", "Mute")
def silence(step: Step, heard: Heard) -> None:
    """`after` puts it off, and `lasting` brings it back."""
    if heard.intent == "Mute" and not heard.slots.keys() & {"what", "after"}:
        _mute_everything(step, heard)
        return
    music = playing(step)
    if "after" in heard.slots:
        later.postpone(step, "StopMusic", seconds := _seconds(heard, "after"))
        step.say(f"The music stops in {in_words(seconds)}.")
        return
    later.call_off(step, "Unmute")
    if "lasting" in heard.slots:
        later.postpone(step, "Unmute", seconds := _seconds(heard, "lasting"))
        music.paused = music.muted = True
        step.aside(f"Back in {in_words(seconds)}.")
    elif heard.intent == "StopMusic":
        later.call_off(step, "StopMusic")
        music.on = music.following = music.last_track = music.muted = False
        step.aside("Music off.")
    else:
        music.paused, music.muted = True, heard.intent == "Mute"
        if not music.muted:
            step.aside("Paused.")


@command("StopAfterTrack")
def stop_after_track(step: Step, heard: Heard) -> None:
    playing(step).last_track = True
    step.say("This is the last one.")


@command("KeepPlaying")
def keep_playing(step: Step, heard: Heard) -> None:
    music = in_charge(step, heard)
    if not (later.call_off(step, "StopMusic") or music.last_track):
        raise Refusal("The music isn't set to stop")
    music.last_track = False
    step.say("The music will keep going.")


@command("ResumeMusic", "Unmute")
def resume(step: Step, heard: Heard) -> None:
    """Anyone may end a mute, which only brings back what was chosen."""
    music = step.cabin.music
    if not (music.on and music.muted):
        if heard.by_rule:
            return
        if heard.intent == "Unmute" and not (music.on and music.paused):
            raise Refusal("Nothing is muted")
        in_charge(step, heard)
    later.call_off(step, "Unmute")
    music.paused = music.muted = False
    if music.track:
        music.on = True
    elif music.queue or music.selection:
        go_on(step)
    else:
        cue(step, music.mood or USUAL)
