"""Who sits where, learnt from voices, and what a place adds to a voice that is not clear by itself.

Only a named voice moves a place, and a place never overrules one. So a place that is out of date can cost a
name, but cannot make itself right.
"""

from collections import deque
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum

from roadtrip_voice.hearing.seats.places import Bearing, Place
from roadtrip_voice.ports import Match, PlayerId

_LEAST_BINS = 40.0  # of speech, without which a bearing is the noise's
_LEAST_FIT, _LEAST_LEAD = 0.33, 0.1  # to be at a place, and at that one rather than the next
_ELSEWHERE = 0.45  # a best fit and its lead that add up to less are from nobody's seat
_SAME_SPOT = 0.75  # the fit of a loudspeaker, which never moves
_ALIKE = 0.8  # places that are more so cannot be told apart
_WELL_KNOWN = 3  # utterances, after which a place allows for a head that moves
_LOUDSPEAKERS_KEPT = 4
_A_PAIR = 2  # microphones: what a phone has, and too few to tell much under other talk


class Trust(IntEnum):
    UNPROVEN = 0  # from what may be a phone's memo, or something has moved since
    ASSUMED = 1  # from before this start, and people change seats at stops
    CONFIRMED = 2


# How far its owner's voice may trail the likeliest, in the units of `Match.behind`, for a place to name them.
_ALLOWANCE = {Trust.ASSUMED: 0.0, Trust.CONFIRMED: 2.5}


@dataclass(frozen=True)
class Seat:
    place: Place
    trust: Trust
    utterances: int  # that it was learnt from, since it last moved

    @staticmethod
    def enrolled(bearings: Sequence[Bearing], trust: Trust) -> "Seat | None":
        """From those that were made with the most microphones."""
        most = max((each.microphones for each in bearings), default=0)
        places = [each.place() for each in bearings if each.microphones == most and each.bins >= _LEAST_BINS]
        return Seat(Place.of_all(places), trust, len(places)) if places else None

    @staticmethod
    def from_recordings(bearings: Sequence[Bearing]) -> "Seat | None":
        seat = Seat.enrolled(bearings, Trust.ASSUMED)
        return replace(seat, trust=Trust.UNPROVEN) if seat and seat.place.microphones == _A_PAIR else seat

    def packed(self) -> bytes:
        return (
            bytes([min(self.trust, Trust.ASSUMED), min(self.utterances, _WELL_KNOWN)]) + self.place.packed()
        )

    @staticmethod
    def unpacked(saved: bytes) -> "Seat | None":
        place = Place.unpacked(saved[2:])
        return Seat(place, Trust.ASSUMED if saved[0] else Trust.UNPROVEN, saved[1]) if place else None


@dataclass(frozen=True)
class Placed:
    """An utterance, as far as its place goes."""

    bearing: Bearing
    one_word: bool = False
    overlapped: bool = False  # other talk may have gone on under it


@dataclass(frozen=True)
class _Located:
    fits: dict[PlayerId, float]
    nearest: PlayerId
    lead: float

    @property
    def owner(self) -> PlayerId | None:
        clear = self.fits[self.nearest] >= _LEAST_FIT and self.lead >= _LEAST_LEAD
        return self.nearest if clear else None

    @property
    def is_elsewhere(self) -> bool:
        return self.fits[self.nearest] + self.lead < _ELSEWHERE


class Seating:
    def __init__(self) -> None:
        self.seats: dict[PlayerId, Seat] = {}  # of players who are aboard
        self._changed: set[PlayerId] = set()  # and not yet saved
        self._loudspeakers: deque[Place] = deque(maxlen=_LOUDSPEAKERS_KEPT)
        self._strays = 0  # words in players' voices from no seat, since the last from a seat

    def enrol(self, player: PlayerId, bearings: Sequence[Bearing]) -> None:
        self._loudspeakers.clear()  # one of them may have been this player, while they were a stranger
        if seat := Seat.enrolled(bearings, Trust.CONFIRMED):
            self._put(player, seat)

    def keep_only(self, players: Collection[PlayerId]) -> None:
        self.seats = {player: seat for player, seat in self.seats.items() if player in players}

    def take_changes(self) -> set[PlayerId]:
        changed, self._changed = self._changed & self.seats.keys(), set()
        return changed

    def _put(self, player: PlayerId, seat: Seat) -> None:
        self.seats[player] = seat
        self._changed.add(player)

    def judge(self, voice: Match, heard: Placed, aboard: Collection[PlayerId]) -> Match:
        """Who spoke, by voice and place together. It learns from the answer too."""
        bearing = heard.bearing
        if bearing.bins < _LEAST_BINS or (heard.overlapped and bearing.microphones == _A_PAIR):
            return voice
        located = self._locate(bearing)
        if located and all(each in located.fits and self.seats[each].trust for each in aboard):
            if self._is_nobodys(voice, heard, located):
                return Match(stranger=True, nobodys=True)
            self._strays = 0
        owner = located.owner if located else None
        if owner is not None and voice.probable and voice.likeliest != owner:
            trusted = self.seats[owner].trust
            self._doubt([owner])
            if heard.one_word and trusted:
                return replace(voice, speaker=None, probable=False)  # either may be wrong
        if voice.speaker is not None and voice.speaker in aboard:
            self._learn(voice.speaker, heard, located)
        if voice.speaker is not None or owner is None or not (seat := self.seats[owner]).trust:
            return voice
        if voice.behind.get(owner, float("inf")) > _ALLOWANCE[seat.trust]:
            return voice
        if voice.probable:
            self.seats[owner] = replace(seat, trust=Trust.CONFIRMED)
        return replace(voice, speaker=owner, likeliest=owner, probable=True, stranger=False)

    def _locate(self, bearing: Bearing) -> _Located | None:
        fits = {player: bearing.fit(seat.place) for player, seat in self._usable(bearing.microphones)}
        if not fits:
            return None
        nearest = max(fits, key=fits.__getitem__)
        others = [fit for player, fit in fits.items() if player != nearest]
        return _Located(fits, nearest, fits[nearest] - max(others, default=_LEAST_FIT - _LEAST_LEAD))

    def _usable(self, microphones: int) -> Iterator[tuple[PlayerId, Seat]]:
        return (each for each in self.seats.items() if each[1].place.microphones == microphones)

    def _is_nobodys(self, voice: Match, heard: Placed, located: _Located) -> bool:
        """It is from just where a stranger has spoken before, or from no seat and in no sure voice."""
        bearing, least = heard.bearing, max(_SAME_SPOT, located.fits[located.nearest] + _LEAST_LEAD)
        known = [each for each in self._loudspeakers if each.microphones == bearing.microphones]
        if any(bearing.fit(each) > least for each in known):
            return True
        if voice.stranger and not heard.one_word and located.owner is None:
            self._loudspeakers.append(bearing.place())
        well_known = all(self.seats[each].utterances >= _WELL_KNOWN for each in located.fits)
        if not (located.is_elsewhere and well_known and bearing.microphones > _A_PAIR):
            return False
        self._strays += voice.speaker is not None  # a player who has moved, and is ignored, says it again
        return voice.speaker is None or (heard.one_word and self._strays == 1)

    def _learn(self, player: PlayerId, heard: Placed, located: _Located | None) -> None:
        place, seat = heard.bearing.place(), self.seats.get(player)
        at_home = (
            located is not None
            and located.fits.get(player, 0) >= _LEAST_FIT
            and located.owner in (None, player)
            and not located.is_elsewhere
        )
        if seat and at_home:
            self._put(player, Seat(seat.place.with_more(place), Trust.CONFIRMED, seat.utterances + 1))
            return
        owner = located.owner if located and located.owner != player else None
        if located and player in located.fits:
            self._doubt(located.fits)  # they have moved, and so may others have; or the microphones did
        if heard.one_word:
            return
        if owner is not None:
            taken = self.seats[owner]
            self._put(owner, replace(seat or taken, trust=Trust.UNPROVEN))
            self._put(player, Seat(taken.place.with_more(place), Trust.CONFIRMED, 1))
        else:
            self._put(player, Seat(place, Trust.CONFIRMED, 1))

    def _doubt(self, players: Collection[PlayerId]) -> None:
        for player in players:
            if self.seats[player].trust:
                self._put(player, replace(self.seats[player], trust=Trust.UNPROVEN))

    def told_apart(self, microphones: int) -> list[PlayerId]:
        """Those whose place is trusted, and unlike everyone else's."""
        seats = dict(self._usable(microphones))
        return [
            player
            for player, seat in seats.items()
            if seat.trust
            and all(seat.place.likeness(seats[other].place) < _ALIKE for other in seats if other != player)
        ]
