"""What each request about a friends' table does."""

from random import Random

from msgspec.structs import replace

from ddz_matchmaking.parties.changes import stored
from ddz_party_state.party import LiveParty, PartyState, Readiness
from ddz_party_state.score_sheet import ScoreSheet
from ddz_protocol.codes import new_code
from ddz_protocol.messages import to_text
from ddz_protocol.public.errors import Refusal
from ddz_protocol.public.frames import PartyLoss
from ddz_protocol.public.requests import OpenParty
from ddz_runtime.config.rooms import Room
from ddz_store.home.lobby import Change, Place
from ddz_store.home.players import Player

_MOST_BARRED = 50


def open_party(player: Player, room: Room, request: OpenParty, random: Random) -> Change:
    terms, code = room.terms(request.mode, practice=True, slow=request.slow), new_code(random)
    state = PartyState(
        room=room.id,
        mode=terms.mode,
        terms=to_text(replace(terms, party=True)),
        host=player.id,
        seats=[None, None, None],
        sheet=ScoreSheet(),
    )
    # Its first code stays its id when the invitation changes.
    party = LiveParty(
        id=code, version="", now=0, code=code, watch_code=new_code(random), state=state, players={}
    )
    party.seat(player)
    return stored(party, Place(player.id, party=party.id))


def join(player: Player, party: LiveParty) -> Change | Refusal:
    if player.id in party.state.seats:
        return Change()
    if player.id in party.state.barred:
        return Refusal.REMOVED
    places = [Place(player.id, party=party.id)]
    if None not in party.state.seats:
        away = list(filter(party.is_long_away, party.members))
        if not away:
            return Refusal.PARTY_FULL
        guests_first = sorted(away, key=lambda member: member.id == party.state.host)
        places.append(_drop(party, guests_first[0], "replaced"))
    party.seat(player)
    return stored(party, *places)


def leave(player: Player) -> Change:
    """The party is not written: whoever reads it next finds the seat empty."""
    # Whoever waits in a room has no party, and keeps their place in the queue.
    return Change() if player.room else Change(places=[Place(player.id)])


def set_ready(player: Player, party: LiveParty, on: bool) -> Change:
    if not on:
        party.state.ready.pop(player.id, None)
    elif not party.is_ready(player):
        party.state.ready[player.id] = Readiness(player.epoch, since=party.now)
    return stored(party)


def allow_bots(party: LiveParty, on: bool) -> Change:
    away = filter(party.is_long_away, party.members) if on else ()
    places = [_drop(party, member, "replaced") for member in away]
    if party.state.bots != on:
        party.state.bots = on
        party.state.ready.clear()  # They were ready for a different game.
    return stored(party, *places)


def remove(player: Player, party: LiveParty, seat: int) -> Change | Refusal:
    if party.host.id != player.id:
        return Refusal.NOT_HOST
    member = party.seats[seat]
    if member is None:
        return Change()
    if member.id == player.id:
        return leave(player)
    if member.table:
        return Refusal.ALREADY_SEATED
    # A host whom their stand-in removes was only away or idle, and may come back.
    if member.id != party.state.host:
        party.state.barred = [*party.state.barred, member.id][-_MOST_BARRED:]
    return stored(party, _drop(party, member, "removed"))


def change_invitation(player: Player, party: LiveParty, random: Random) -> Change | Refusal:
    if party.host.id != player.id:
        return Refusal.NOT_HOST
    party.code = new_code(random)
    party.state.barred.clear()  # The host chooses afresh who gets the new one.
    return stored(party)


def _drop(party: LiveParty, member: Player, reason: PartyLoss) -> Place:
    party.unseat(member)
    return Place(member.id, party_lost=reason)
