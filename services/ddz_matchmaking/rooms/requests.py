"""Joining and leaving a room's queue, and starting practice."""

from random import Random

from ddz_matchmaking.new_tables import in_random_seats, new_table
from ddz_protocol.internal.commands import Terms
from ddz_protocol.messages import to_text
from ddz_protocol.public.errors import Refusal
from ddz_protocol.public.requests import Practice
from ddz_runtime.config.rooms import Room
from ddz_store.home.lobby import Change, Place
from ddz_store.home.players import Player


def join(player: Player, room: Room) -> Change | Refusal:
    if player.balance < room.min_balance:
        return Refusal.INSUFFICIENT_BALANCE
    change = Change.resting_on(player)
    if player.room != room.id:
        change.places.append(Place(player.id, queue=room.id))
    return change


def cancel(player: Player) -> Change:
    change = Change.resting_on(player)
    if player.room:
        change.places.append(Place(player.id))
    return change


def practise(player: Player, room: Room, request: Practice, random: Random) -> Change:
    terms = Terms.of(room.rules(request.mode), practice=True, level=request.level)
    seats = in_random_seats([player], random)
    change = Change.resting_on(player)
    change.places.append(Place(player.id))
    change.tables.append(new_table(seats, random, room=room.id, terms=to_text(terms)))
    return change
