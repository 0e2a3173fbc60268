"""Joining and leaving a room's queue, and starting practice."""

from random import Random

from msgspec.structs import replace

from ddz_matchmaking.tables import new_table
from ddz_protocol.messages import to_text
from ddz_protocol.public.errors import Refusal
from ddz_protocol.public.requests import Practice
from ddz_runtime.config.rooms import Room
from ddz_store.home.lobby import Change, Place
from ddz_store.home.players import Player


def join(player: Player, room: Room) -> Change | Refusal:
    if player.balance < room.min_balance:
        return Refusal.INSUFFICIENT_BALANCE
    return Change() if player.room == room.id else Change(places=[Place(player.id, queue=room.id)])


def cancel(player: Player) -> Change:
    return Change(places=[Place(player.id)]) if player.room else Change()


def practise(player: Player, room: Room, request: Practice, random: Random) -> Change:
    terms = replace(room.terms(request.mode, practice=True), level=request.level)
    table = new_table(
        [replace(player, entropy=request.entropy)], random, room=room.id, terms=to_text(terms)
    )
    return Change(places=[Place(player.id)], tables=[table])
