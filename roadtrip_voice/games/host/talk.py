"""Talking to the Referee: questions about the game, help, quiet and its volume. Any voice will do."""

from copy import deepcopy

from roadtrip_voice.games.core import later
from roadtrip_voice.games.core.events import CheckSound, Heard
from roadtrip_voice.games.core.seats import PASSENGER
from roadtrip_voice.games.core.step import Refusal, Step, command
from roadtrip_voice.games.host import lobby, looking_back
from roadtrip_voice.text.words import listed

VOICE_LEVELS = (0.3, 0.42, 0.54, 0.67, 0.8, 0.9, 1.0)


@command("Score")
def score(step: Step, heard: Heard) -> None:
    play, result = step.board.play, step.board.result
    if play and not play.scored:
        step.say(f"{play.title} has no score.")
    elif play and "player" in heard.slots:
        player = step.known_player(heard)
        step.say(lobby.tally(step, player), *filter(None, [looking_back.placing(step, player)]))
    elif play:
        step.say(lobby.standings(step, play.points))
    elif result and result.winners:
        step.say(f"{step.names(result.winners)} won the last game.", lobby.standings(step, result.points))
    else:
        step.say("No game is in play.")


@command("Turn")
def turn(step: Step, heard: Heard) -> None:
    step.say(step.board.play.whose_turn(step) if step.board.play else "No game is in play.")
    if step.question and step.question.player is not None and not step.question.is_story:
        step.say(f"I'm waiting for {step.name(step.question.player)}.")


@command("WhoAmI")
def who_am_i(step: Step, heard: Heard) -> None:
    player, play = heard.speaker, step.board.play
    if player is None:
        guess = f" Perhaps {step.name(heard.likeliest)}." if heard.likeliest else ""
        step.say(f"I don't recognise your voice.{guess}")
    elif player not in step.seats.aboard:
        step.say(f"You're {step.name(player)}, and you got out.")
    else:
        role = step.seats.role(player)
        roles = [f"{'a' if role == PASSENGER else 'the'} {role.title()}"]
        if player == step.shotgun != step.seats.shotgun:
            roles.append("acting Shotgun")
        if play and play.gm == player:
            roles.append(f"the {play.gm_title}")
        step.say(f"You're {step.name(player)}, {listed(roles)}.")
        if play and not step.question and (job := next(iter(play.tips(step, player)), None)):
            step.aside(job)


@command("WhoIsPlaying")
def who_is_playing(step: Step, heard: Heard) -> None:
    step.say(lobby.front_seats(step))
    if step.seats.passengers:
        step.say(f"In the back: {step.names(step.seats.passengers)}.")
    if step.seats.asleep:
        step.say(f"Asleep: {step.names(step.seats.asleep)}.")


@command("Repeat")
def repeat(step: Step, heard: Heard) -> None:
    question = step.question
    if question and step.moment.last_asked is None:
        step.ask_again()  # which it was about to be anyway
        return
    step.say(*step.moment.last_reply or ["I haven't said anything yet."])
    if question and not question.is_story:
        step.wait_for(question)


@command("Quiet")
def quiet(step: Step, heard: Heard) -> None:
    if "after" in heard.slots:
        later.postpone(step, "Quiet", heard.slots["after"])
        step.say("I'll go quiet then.")
        return
    step.cabin.quiet, step.cabin.music.on, step.moment.told_of_quiet = True, False, False
    step.cabin.music.following = False
    later.call_off(step, "CarryOn")
    if "lasting" in heard.slots:
        later.postpone(step, "CarryOn", heard.slots["lasting"])


def remind_of_quiet(step: Step, heard: Heard) -> None:
    if heard.addressed and heard.intent != "Quiet" and not step.moment.told_of_quiet:
        step.moment.told_of_quiet = True
        step.say(f"I'm keeping quiet. To wake me, {step.tip('carry on')}.")


@command("Stop")
def stop(step: Step, heard: Heard) -> None:
    """The session has already cut any speech short, and makes this `StopMusic` if music is playing."""
    if heard.slots.get("what") != "speech":
        step.say(f"Nothing's playing. To silence me, {step.tip('quiet')}.")
    elif step.question:
        step.moment.last_asked = deepcopy(step.question)
        step.wait_for(step.question)


@command("CarryOn")
def carry_on(step: Step, heard: Heard) -> None:
    if step.cabin.quiet and step.cabin.music.muted:
        step.cabin.music.paused = step.cabin.music.muted = False
    step.cabin.quiet = False
    step.say("I'm listening.")
    step.ask_again()


@command("SpeakSofter")
def speak_softer(step: Step, heard: Heard) -> None:
    if step.cabin.voice_volume == 0:
        raise Refusal("This is as soft as I go")
    step.cabin.voice_volume -= 1
    step.say("Like this.")


@command("SpeakLouder")
def speak_louder(step: Step, heard: Heard) -> None:
    if step.cabin.voice_volume == len(VOICE_LEVELS) - 1:
        raise Refusal("This is as loud as I go")
    step.cabin.voice_volume += 1
    step.say("Like this.")


@command("SoundCheck")
def sound_check(step: Step, heard: Heard) -> None:
    known = heard.speaker is not None
    step.say(
        f"I hear you, {step.name(heard.speaker)}." if known else "I hear you, but I don't know your voice."
    )
    step.effects.append(CheckSound())
