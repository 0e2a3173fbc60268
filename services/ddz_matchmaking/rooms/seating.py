"""Seats those who have waited longest in a room."""

from collections.abc import Iterator
from random import Random

from ddz_matchmaking.tables import new_table
from ddz_protocol.messages import to_text
from ddz_runtime.config.rooms import Room
from ddz_store.home.lobby import Change, Place, Queue, Waiting, versions_of
from ddz_store.home.players import Player


def seat_queue(queue: Queue, room: Room, bot_fill_ms: int, random: Random) -> list[Change]:
    """Bots fill the table of somebody who has waited `bot_fill_ms`; never, if that is 0."""
    # Since they joined, the bids may have been raised or an operator may have taken chips.
    everybody = [waiting.player for waiting in (*queue.people, *queue.simulated)]
    if poor := [player for player in everybody if player.balance < room.min_balance]:
        # Their clients connect again, find themselves idle, and are told why when they join.
        return [Change(versions_of(one), [Place(one.id, shut_out=True)]) for one in poor]
    bots_if_joined_by = queue.now - bot_fill_ms if bot_fill_ms else None
    # A load test gets no bots, because they would play for the house's chips.
    groups = [*_groups(queue.people, bots_if_joined_by), *_groups(queue.simulated, None)]
    return [_seat(players, room, random) for players in groups]


def _groups(line: list[Waiting], bots_if_joined_by: int | None) -> Iterator[list[Player]]:
    for first in range(0, len(line), 3):
        group = line[first : first + 3]
        if len(group) == 3 or (bots_if_joined_by and group[0].since <= bots_if_joined_by):
            yield [waiting.player for waiting in group]


def _seat(players: list[Player], room: Room, random: Random) -> Change:
    terms = to_text(room.terms(practice=False))
    table = new_table(players, random, room=room.id, terms=terms, reserve=room.min_balance)
    return Change(seen=versions_of(*players), tables=[table])
