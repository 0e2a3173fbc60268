"""Who sits at a table and where they can be reached, with what home has said of that since."""

from msgspec.structs import replace

from ddz_engine import Proof, Seat
from ddz_store.home.seatings import SecretSeating
from ddz_store.proofs import read_proof
from ddz_store.shard.audiences import Audience
from ddz_store.shard.stamps import Stamps
from ddz_store.shard.tables import Change, Instant, StoredTable


class Seats:
    """Whatever it learns, it also puts in the table's `Change`."""

    def __init__(self, stored: StoredTable, change: Change) -> None:
        self.room = stored.room
        self.players = stored.players
        self.routes = stored.routes
        self.excused_at = stored.excused_at
        self.audience = stored.audience
        self._proof = stored.proof
        self._stamps = stored.stamps
        self._change = change

    @property
    def proof(self) -> Proof | None:
        """Nobody may be shown it before the game has ended."""
        return read_proof(self._proof)

    def seat_of(self, player: str) -> Seat | None:
        return self.players.index(player) if player in self.players else None

    def stamps(self, seat: Seat) -> Stamps:
        return Stamps.read(self._change.stamps.get(seat) or self._stamps[seat])

    def keep_stamps(self, seat: Seat, stamps: Stamps) -> None:
        self._change.stamps[seat] = stamps.write()

    def copy(self, seating: SecretSeating, stored: StoredTable, now: int) -> None:
        """It was read after the table, so it is never older than what the table has."""
        change = self._change
        self.room = seating.room
        self.players = [seat.player for seat in seating.seats]
        self.routes = [seat.gateway for seat in seating.seats]
        if not stored.version:
            change.room, change.players = self.room, ",".join(self.players)
            self._proof = change.proof = seating.proof
            change.commitments = seating.commitments
        if seating.mark != stored.seating or self.routes != stored.routes:
            change.seating, change.routes = seating.mark, ",".join(self.routes)
        if seating.has_new_excuse(stored.seating):
            self.excused_at = change.excused_at = now
        for number, seat in enumerate(seating.seats):
            if (stamps := self.stamps(number)).note_socket(seat.epoch):
                self.keep_stamps(number, stamps)

    def with_outages(self, instant: Instant) -> Instant:
        """A gateway that fails one of a table's players is an outage for that table."""
        ailing, since = instant.ailing_gateways, instant.healthy_since
        if ailing and not set(self.routes).isdisjoint(ailing.split()):
            return replace(instant, healthy_since=None)
        if self.excused_at and since is not None and self.excused_at > since:
            return replace(instant, healthy_since=self.excused_at)
        return instant


def players_by_gateway(
    players: list[str], routes: list[str], audience: Audience | None
) -> dict[str, list[str]]:
    """Every gateway that must hear of a table. One that only has watchers there has no players."""
    found: dict[str, list[str]] = {one: [] for one in audience.gateways} if audience else {}
    for player, gateway in zip(players, routes, strict=False):
        if gateway:
            found.setdefault(gateway, []).append(player)
    return found
