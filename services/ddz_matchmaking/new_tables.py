"""The part of a change that opens a table."""

from collections.abc import Sequence
from random import Random

from ddz_store.home.lobby import NewTable
from ddz_store.home.players import Player


def new_table(
    seats: Sequence[Player | None],
    random: Random,
    *,
    room: str,
    terms: str,
    reserve: int = 0,
    party: str | None = None,
) -> NewTable:
    """Bots take the seats that have no player."""
    return NewTable(
        players=[player.id if player else "" for player in seats],
        room=room,
        terms=terms,
        id_suffix=f"{random.getrandbits(44):011x}",
        reserve=reserve,
        party=party,
    )


def in_random_seats(players: Sequence[Player], random: Random) -> list[Player | None]:
    return random.sample([*players, None, None][:3], 3)
