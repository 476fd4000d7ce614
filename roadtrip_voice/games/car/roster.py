"""Adding a player, by voice or on the command line, and the command line's way to forget one."""

from copy import deepcopy
from dataclasses import replace

from roadtrip_voice.errors import RefereeError
from roadtrip_voice.games.car import names
from roadtrip_voice.games.car.forgetting import forget
from roadtrip_voice.games.car.seating import check_room, note_who_drove
from roadtrip_voice.games.core.events import Keep, NoteId, PlayerAdded, PlayerForgotten
from roadtrip_voice.games.core.seats import DRIVER, MOST_ABOARD, PASSENGER, SHOTGUN
from roadtrip_voice.games.core.state import Player
from roadtrip_voice.games.core.step import Refusal, Step
from roadtrip_voice.ports import PlayerId
from roadtrip_voice.text.words import listed, tidy

MOST_KNOWN = 60


def check_place(step: Step) -> None:
    check_room(step)
    if len(step.people) >= MOST_KNOWN:
        raise Refusal("I know too many people, so forget someone first")


def add(
    step: Step, name: str, seat: str, voice: list[NoteId], *, setting_up: bool, grown_up: bool
) -> PlayerId:
    """Seats a new player, or one who has been met before. Raises Refusal if there is no place for them."""
    known = names.find(step, name)
    if known in step.seats.aboard:
        raise Refusal(f"{step.name(known)} is already aboard")
    (check_room if known else check_place)(step)
    player = known or step.new_id()
    person = step.people.get(player, Player(name, grown_up=grown_up))
    step.people[player] = replace(person, voice=voice or person.voice)
    if setting_up:  # which is no move, so no amount of undoing puts this player out again
        step.history, step.before = deepcopy((step.history, step.before))
        for board in (step.before, *(move.before for move in step.history)):
            if len(board.seats.aboard) < MOST_ABOARD:
                board.seats.join(player, seat if board.seats.holder(seat) is None else PASSENGER)
    if seat == DRIVER and not setting_up:
        note_who_drove(step)
    step.seats.join(player, seat)
    return player


def add_from_command_line(step: Step, added: PlayerAdded) -> None:
    """Nobody can be asked to give up a seat. With none given, it takes the first that is free."""
    name, known = tidy(added.name), names.find(step, added.name)
    if known is not None and added.sounds_like is not None and not (added.seat or added.clips):
        _respell(step, known, added.sounds_like)
        return
    if objection := names.objection(step, name, spoken=False):
        raise RefereeError(f"{objection}. Choose another name or a nickname.")
    free = [seat for seat in (DRIVER, SHOTGUN, PASSENGER) if step.seats.holder(seat) is None]
    if added.seat and added.seat not in free:
        holder = step.name(step.seats.holder(added.seat))
        raise RefereeError(f"{holder} has the {added.seat}'s seat. Use --seat {listed(free, 'or')}.")
    voice = [step.new_id() for _ in range(added.clips)]
    seat = added.seat or free[0]
    try:
        player = add(step, name, seat, voice, setting_up=True, grown_up=seat == DRIVER)
    except Refusal as refusal:
        raise RefereeError(
            f"The limit is {MOST_ABOARD} players aboard, {MOST_KNOWN} known. Make room with `player forget`."
        ) from refusal
    step.effects += [Keep(note, "", player, recorded=True) for note in voice]
    if added.sounds_like is not None:
        _respell(step, player, added.sounds_like)


def _respell(step: Step, player: PlayerId, sound: str) -> None:
    """Like adding a player from the keyboard, this is no move."""
    person, sound = step.people[player], tidy(sound)
    if sound and (objection := names.objection(step, sound, own=player, spoken=False)):
        raise RefereeError(f"{objection}. Give --sounds-like other words, or choose a nickname.")
    step.people[player] = replace(person, sounds_like=names.respelling(person.name, sound))
    step.people_before = dict(step.people)


def forget_from_command_line(step: Step, forgotten: PlayerForgotten) -> None:
    player = names.find(step, forgotten.name)
    if player is None:
        raise RefereeError(f"There is no player called {tidy(forgotten.name)}. See `player list`.")
    forget(step, player)
