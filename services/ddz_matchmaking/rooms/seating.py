"""Seats those who have waited longest in a room."""

from collections.abc import Iterator
from random import Random

from ddz_matchmaking.new_tables import in_random_seats, new_table
from ddz_protocol.internal.commands import Terms
from ddz_protocol.messages import to_text
from ddz_runtime.config.rooms import Room
from ddz_store.home.lobby import Change, Place, Queue, Waiting
from ddz_store.home.players import Player


def seat_queue(queue: Queue, room: Room, bot_fill_ms: int, random: Random) -> list[Change]:
    """Bots fill the table of somebody who has waited `bot_fill_ms`; never, if that is 0."""
    # Since they joined, the bids may have been raised or an operator may have taken chips.
    everybody = [waiting.player for waiting in (*queue.people, *queue.simulated)]
    if poor := [player for player in everybody if player.balance < room.min_balance]:
        return list(map(_send_away, poor))
    bots_if_joined_by = queue.now - bot_fill_ms if bot_fill_ms else None
    # A load test gets no bots, because they would play for the house's chips.
    groups = [*_groups(queue.people, bots_if_joined_by), *_groups(queue.simulated, None)]
    return [_seat(players, room, random) for players in groups]


def _groups(line: list[Waiting], bots_if_joined_by: int | None) -> Iterator[list[Player]]:
    for first in range(0, len(line), 3):
        group = line[first : first + 3]
        if len(group) == 3 or (bots_if_joined_by and group[0].since <= bots_if_joined_by):
            yield [waiting.player for waiting in group]


def _send_away(player: Player) -> Change:
    """Their client connects again, finds itself idle, and is told why when it tries to join."""
    change = Change.resting_on(player)
    change.places.append(Place(player.id, shut_out=True))
    return change


def _seat(players: list[Player], room: Room, random: Random) -> Change:
    terms = to_text(Terms.of(room.rules(), practice=False))
    seats = in_random_seats(players, random)
    change = Change.resting_on(*players)
    change.tables.append(
        new_table(seats, random, room=room.id, terms=terms, reserve=room.min_balance)
    )
    return change
