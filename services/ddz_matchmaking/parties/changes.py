"""Turns a friends' table into the change that stores it."""

from random import Random

from ddz_matchmaking.tables import new_table
from ddz_party_state.party import LiveParty
from ddz_protocol.messages import to_text
from ddz_store.home.lobby import Change, Place, versions_of
from ddz_store.home.parties import PartyChange
from ddz_store.policy import SCHEMA


def stored(party: LiveParty, *places: Place) -> Change:
    party.state.written_by = SCHEMA
    written = PartyChange(
        id=party.id,
        version=party.version,
        code=party.code,
        watch_code=party.watch_code,
        state=to_text(party.state),
        members=[member.id for member in party.members],
        scorers=party.state.sheet.players,
        is_ready=party.can_start,
    )
    return Change(seen=versions_of(*party.players.values()), places=list(places), party=written)


def start_game(party: LiveParty, random: Random) -> Change:
    """If a member has dropped or left since all were ready, the party only stops waiting."""
    if not party.can_start:
        return stored(party)
    state = party.state
    state.ready.clear()
    change = stored(party)
    change.tables = [
        new_table(party.seats, random, room=state.room, terms=state.terms, party=party.id)
    ]
    return change
