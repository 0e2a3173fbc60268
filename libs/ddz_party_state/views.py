"""A friends' table as its members and its watchers see it.

Each view is None for a party that is damaged, or that only a newer release can show.
"""

from ddz_party_state.party import LiveParty
from ddz_party_state.score_sheet import BOT_IDS
from ddz_protocol.messages import UNREADABLE
from ddz_protocol.public.frames import Friend, Intermission, Party, ScoredGame, Scorer
from ddz_store.home.parties import StoredParty


def party_frame(stored: StoredParty, viewer: str) -> Party | None:
    if not (party := _read(stored)):
        return None
    state, people = party.state, _people(party, viewer)
    return Party(
        code=party.code,
        watch_code=party.watch_code,
        room=state.room,
        mode=state.mode,
        seat=state.seats.index(viewer),
        seats=_friends(party),
        bots=state.bots,
        host=party.seat_of(party.host),
        playing=any(member.table for member in party.members),
        played=state.sheet.played,
        people=list(people.values()),
        sheet=[
            ScoredGame(game.table, [game.scores.get(id) for id in people])
            for game in state.sheet.games
        ],
    )


def intermission(stored: StoredParty) -> Intermission | None:
    if not (party := _read(stored)):
        return None
    return Intermission(
        room=party.state.room,
        mode=party.state.mode,
        seats=_friends(party),
        bots=party.state.bots,
        played=party.state.sheet.played,
        people=list(_people(party, viewer=None).values()),
    )


def _read(stored: StoredParty) -> LiveParty | None:
    try:
        return LiveParty.read(stored)
    except UNREADABLE:
        return None


def _friends(party: LiveParty) -> list[Friend | None]:
    return [
        Friend(one.name, bool(one.gateway), party.is_ready(one), one.avatar) if one else None
        for one in party.seats
    ]


def _people(party: LiveParty, viewer: str | None) -> dict[str, Scorer]:
    """By id: those who have played, and then members who have yet to."""
    people = {
        id: Scorer(one.name, one.avatar, bot=id in BOT_IDS, seat=None, you=False, total=one.total)
        for id, one in party.state.sheet.people.items()
    }
    for seat, one in enumerate(party.seats):
        if one:
            total = people[one.id].total if one.id in people else 0
            people[one.id] = Scorer(
                one.name, one.avatar, bot=False, seat=seat, you=one.id == viewer, total=total
            )
        elif party.state.bots and (bot := people.get(BOT_IDS[seat])):
            bot.seat = seat
    return people
