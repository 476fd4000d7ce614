"""Who sits where. Clockwise is the Driver, the Shotgun, then the Passengers in the order they joined."""

from dataclasses import dataclass, field

from roadtrip_voice.ports import PlayerId

DRIVER, SHOTGUN, PASSENGER = "driver", "shotgun", "passenger"
MOST_ABOARD = 12


@dataclass
class Seats:
    driver: PlayerId | None = None
    shotgun: PlayerId | None = None
    passengers: list[PlayerId] = field(default_factory=list)
    asleep: list[PlayerId] = field(default_factory=list)

    @property
    def aboard(self) -> list[PlayerId]:
        return [player for player in (self.driver, self.shotgun, *self.passengers) if player is not None]

    @property
    def awake(self) -> list[PlayerId]:
        return [player for player in self.aboard if player not in self.asleep]

    @property
    def acting_shotgun(self) -> PlayerId | None:
        """Without a Shotgun who is awake, the first awake Passenger does the job, or else the Driver."""
        return next((player for player in self.awake if player != self.driver), self.driver)

    def role(self, player: PlayerId) -> str:
        return DRIVER if player == self.driver else SHOTGUN if player == self.shotgun else PASSENGER

    def holder(self, seat: str) -> PlayerId | None:
        return {DRIVER: self.driver, SHOTGUN: self.shotgun}.get(seat)

    def clockwise_from(self, player: PlayerId | None) -> list[PlayerId]:
        """Everyone aboard, ending with that player."""
        aboard = self.aboard
        start = aboard.index(player) + 1 if player in aboard else 0
        return aboard[start:] + aboard[:start]

    def join(self, player: PlayerId, seat: str = PASSENGER) -> None:
        """Whoever held the seat moves to the back."""
        self.leave(player)
        to_the_back = player if seat == PASSENGER else self.holder(seat)
        if seat == DRIVER:
            self.driver = player
        elif seat == SHOTGUN:
            self.shotgun = player
        if to_the_back is not None:
            self.passengers.append(to_the_back)

    def swap(self, player: PlayerId, seat: str) -> None:
        holder = self.holder(seat)
        if holder is None:
            asleep = list(self.asleep)
            self.join(player, seat)
            self.asleep = asleep
            return
        other: dict[PlayerId | None, PlayerId] = {player: holder, holder: player}
        self.driver = other.get(self.driver, self.driver)
        self.shotgun = other.get(self.shotgun, self.shotgun)
        self.passengers = [other.get(passenger, passenger) for passenger in self.passengers]

    def leave(self, player: PlayerId) -> None:
        self.driver = None if self.driver == player else self.driver
        self.shotgun = None if self.shotgun == player else self.shotgun
        self.passengers = [other for other in self.passengers if other != player]
        self.wake(player)

    def wake(self, player: PlayerId) -> None:
        self.asleep = [other for other in self.asleep if other != player]
