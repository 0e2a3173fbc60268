"""Turns a friends' table into the change that stores it."""

from random import Random

from ddz_matchmaking.new_tables import new_table
from ddz_party_state.party import STATE_VERSION, LiveParty
from ddz_protocol.messages import to_text
from ddz_store.home.lobby import Change, Place
from ddz_store.home.parties import PartyChange


def stored(party: LiveParty, random: Random, *places: Place) -> Change:
    party.state.written_by = STATE_VERSION
    change = Change.resting_on(*party.players.values())
    change.places += places
    change.party = PartyChange(
        id=party.id,
        version=party.version,
        # A count could come round again after a failover, and match that of a stalled worker.
        new_version=f"{random.getrandbits(48):x}",
        code=party.code,
        watch_code=party.watch_code,
        state=to_text(party.state),
        members=[member.id for member in party.members],
        is_ready=party.can_start,
    )
    return change


def start_game(party: LiveParty, random: Random) -> Change:
    """If a member has dropped or left since all were ready, the party only stops waiting."""
    if not party.can_start:
        return stored(party, random)
    state = party.state
    state.ready.clear()
    change = stored(party, random)
    change.tables.append(
        new_table(party.seats, random, room=state.room, terms=state.terms, party=party.id)
    )
    return change
