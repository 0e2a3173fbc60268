"""A friends' table: its stored state, brought up to date with what has happened to its members."""

from dataclasses import dataclass
from typing import Self

from msgspec import DecodeError, Struct
from msgspec.json import decode

from ddz_engine import ModeName, Seat
from ddz_party_state.score_sheet import ScoreSheet
from ddz_store.home.parties import StoredParty
from ddz_store.home.players import Player
from ddz_store.policy import SCHEMA

# For this long after a member drops, they keep their seat and stay the host.
SEAT_SAFE_MS = 300_000
# A host whom everybody else has waited for this long is stood in for.
IDLE_HOST_MS = 60_000


class Readiness(Struct):
    # It holds only for the socket that said it, so closing a socket need not touch the party.
    epoch: int
    since: int


class PartyState(Struct, kw_only=True):
    written_by: int = SCHEMA
    room: str
    mode: ModeName
    # As each game's seating takes them.
    terms: str
    # Players' ids, as is everything below that names somebody.
    host: str
    seats: list[str | None]
    ready: dict[str, Readiness] = {}
    bots: bool = False
    # Those whom the host has removed since the invitation was made.
    barred: list[str] = []
    sheet: ScoreSheet


class _AnyState(Struct):
    written_by: int


@dataclass
class LiveParty:
    id: str
    # Empty until it is first stored.
    version: str
    now: int
    code: str
    watch_code: str
    state: PartyState
    # By id: the members, and those who have left since the state was stored.
    players: dict[str, Player]

    @classmethod
    def read(cls, stored: StoredParty) -> Self | None:
        """None if a newer release wrote it. Raises `DecodeError` if its state is damaged."""
        if decode(stored.state, type=_AnyState).written_by > SCHEMA:
            return None
        party = cls(
            id=stored.id,
            version=stored.version,
            now=stored.now,
            code=stored.code,
            watch_code=stored.watch_code,
            state=decode(stored.state, type=PartyState),
            players={player.id: player for player in stored.players},
        )
        if set(filter(None, party.state.seats)) != party.players.keys():
            raise DecodeError(f"the seats of party {stored.id} are not those of its members")
        for game in stored.games:
            party.state.sheet.add(game, party.players)
            # Somebody who joined during the game has been waiting for the host only since its end.
            for said in party.state.ready.values():
                said.since = max(said.since, game.settled_at)
        party.state.sheet.remove_names(stored.deleted)
        for player in stored.players:
            if player.party != stored.id:
                party.unseat(player)
        return party

    @property
    def seats(self) -> list[Player | None]:
        return [self.players[id] if id else None for id in self.state.seats]

    @property
    def members(self) -> list[Player]:
        return [player for player in self.seats if player]

    @property
    def host(self) -> Player:
        """The named host, unless they are away or idle. Then the lowest other seat stands in."""
        able = [one for one in self.members if not (self.is_long_away(one) or self._is_idle(one))]
        named = [one for one in able if one.id == self.state.host]
        return (named or able or self.members)[0]

    @property
    def can_start(self) -> bool:
        return self._is_filled and bool(self.members) and all(map(self.is_ready, self.members))

    def seat_of(self, player: Player) -> Seat:
        return self.state.seats.index(player.id)

    def is_ready(self, player: Player) -> bool:
        said = self.state.ready.get(player.id)
        return bool(said and said.epoch == player.epoch and player.gateway)

    def is_long_away(self, player: Player) -> bool:
        return not (player.gateway or player.table) and self.now - player.seen_at > SEAT_SAFE_MS

    def seat(self, player: Player) -> None:
        self.players[player.id] = player
        self.state.seats[self.state.seats.index(None)] = player.id

    def unseat(self, player: Player) -> None:
        self.state.seats[self.seat_of(player)] = None
        self.state.ready.clear()  # The others were ready for a different game.
        if self.state.host == player.id and self.members:
            self.state.host = self.host.id

    @property
    def _is_filled(self) -> bool:
        return self.state.bots or None not in self.state.seats

    def _is_idle(self, player: Player) -> bool:
        """Whether they are on line, and the game has long been waiting for them alone."""
        others = [one for one in self.members if one.id != player.id]
        is_at_hand = player.gateway and not player.table
        if self.is_ready(player) or not (is_at_hand and others and self._is_filled):
            return False
        return all(
            self.is_ready(one) and self.now - self.state.ready[one.id].since >= IDLE_HOST_MS
            for one in others
        )
