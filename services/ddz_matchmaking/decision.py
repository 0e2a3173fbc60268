"""Decides one lobby request. It is pure: the service loads the situation and commits the change."""

from dataclasses import dataclass
from random import Random

from ddz_matchmaking.daily.requests import begin_deal
from ddz_matchmaking.parties import requests as parties
from ddz_matchmaking.rooms import requests as rooms
from ddz_party_state.party import LiveParty
from ddz_protocol.codes import read_code
from ddz_protocol.internal.commands import AskLobby, request_key
from ddz_protocol.public.errors import Refusal
from ddz_protocol.public.requests import (
    AllowBots,
    Cancel,
    ChangeInvitation,
    Daily,
    Join,
    JoinParty,
    LeaveParty,
    OpenParty,
    Practice,
    Ready,
    RemoveFriend,
)
from ddz_runtime.config.rooms import Rooms
from ddz_store.home.lobby import Asked, Change, Situation, Stamp, versions_of
from ddz_store.policy import WRONG_CODES_A_MINUTE
from ddz_store.stamps import Judgement

PRACTICE_GAMES_A_MINUTE = 12
_WRONG_CODES, _PRACTICE = "codes", "practice"

# None leaves the request unanswered, until the gateway sends it again.
_Outcome = Change | Refusal | None


@dataclass(frozen=True)
class LobbyConfig:
    rooms: Rooms
    limits_practice: bool
    random: Random
    # Of Redis, at the time of the decision.
    is_nearly_full: bool = False
    is_full: bool = False
    # In the server's time zone, numbered from 1970.
    today: int = 0


@dataclass(frozen=True)
class Decision:
    change: Change
    judgement: Judgement
    # The table that the player was found at.
    table: str | None


def what_to_load(ask: AskLobby, today: int) -> Asked:
    request = ask.request
    return Asked(
        player=ask.player,
        epoch=ask.epoch,
        counter=ask.counter,
        request_key=request_key(request),
        code=read_code(request.code) if isinstance(request, JoinParty) else None,
        limited={JoinParty: _WRONG_CODES, Practice: _PRACTICE}.get(type(request)),
        daily_day=today if isinstance(request, Daily) else None,
    )


def decide(ask: AskLobby, situation: Situation, config: LobbyConfig) -> Decision | None:
    """None for a command that gets no answer: it is stale, or must wait and be sent again."""
    player, request = situation.player, ask.request
    # Without a gateway the socket has closed, and its player must not be left in a queue.
    if situation.judgement.verdict == "stale" or not player.gateway:
        return None
    # Refuse a new seat until the socket has sent `finished`, so that a client's games keep order.
    table = player.table or (player.last_game if player.last_game != ask.last_game else None)
    if situation.judgement.verdict != "new":
        return Decision(Change(seen=versions_of(player)), situation.judgement, table)

    outcome = _apply(ask, situation, bool(table), config)
    if outcome is None:
        return None
    stamp = Stamp(player.id, ask.counter, request_key(request), outcome="ok")
    if isinstance(outcome, Refusal):
        change, stamp.outcome = Change(), outcome.value
        stamp.counts_as = _WRONG_CODES if outcome is Refusal.UNKNOWN_CODE else None
    else:
        change = outcome
        if isinstance(request, Cancel):
            stamp.outcome = f"ok:{player.room or ''}"
        if isinstance(request, Join) or (isinstance(request, Ready) and request.on):
            stamp.entropy = request.entropy or ""
        stamp.counts_as = _PRACTICE if isinstance(request, Practice) else None
    change.stamp = stamp
    change.seen |= versions_of(player)
    return Decision(change, Judgement("new", stamp.outcome), table)


def _apply(ask: AskLobby, situation: Situation, is_seated: bool, config: LobbyConfig) -> _Outcome:
    player, request = situation.player, ask.request
    if player.banned and not isinstance(request, Cancel):
        return Refusal.BANNED
    if isinstance(request, Join | Practice | OpenParty) and request.room not in config.rooms:
        return Refusal.UNKNOWN_ROOM
    if is_seated:
        return Refusal.ALREADY_SEATED
    match request:
        case Practice() | Daily() | Ready(on=True) if situation.is_draining:
            return Refusal.DRAINING
        case Practice() | Daily() if config.is_nearly_full:
            return Refusal.SERVER_FULL
        case Join() | OpenParty() | Ready(on=True) if config.is_full:
            return Refusal.SERVER_FULL
        case Join():
            return rooms.join(player, config.rooms[request.room])
        case Cancel():
            return rooms.cancel(player)
        case Practice():
            return _practise(request, situation, config)
        case Daily():
            return begin_deal(request, situation, config.today, config.random)
        case OpenParty():
            return parties.open_party(player, config.rooms[request.room], request, config.random)
        case JoinParty():
            return _join_party(read_code(request.code), situation)
        case LeaveParty():
            return parties.leave(player)
    return _apply_to_own_party(request, situation, config.random)


def _practise(request: Practice, situation: Situation, config: LobbyConfig) -> _Outcome:
    if config.limits_practice and situation.tries >= PRACTICE_GAMES_A_MINUTE:
        return Refusal.TOO_MANY_GAMES
    if not situation.may_open_tables:
        return None
    return rooms.practise(situation.player, config.rooms[request.room], request, config.random)


def _join_party(code: str, situation: Situation) -> _Outcome:
    stored = situation.invited_to
    is_own = situation.party and situation.party.code == code
    if situation.tries >= WRONG_CODES_A_MINUTE and not is_own:
        return Refusal.TOO_MANY_TRIES
    if stored is None or stored.code != code:  # A watch code finds the party too.
        return Refusal.UNKNOWN_CODE
    party = LiveParty.read(stored)
    return parties.join(situation.player, party) if party else None


def _apply_to_own_party(
    request: Ready | AllowBots | RemoveFriend | ChangeInvitation,
    situation: Situation,
    random: Random,
) -> _Outcome:
    if situation.party is None:
        return Refusal.NOT_IN_PARTY
    player, party = situation.player, LiveParty.read(situation.party)
    if party is None:
        return None
    match request:
        case Ready():
            return parties.set_ready(player, party, request.on)
        case AllowBots():
            return parties.allow_bots(party, request.on)
        case RemoveFriend():
            return parties.remove(player, party, request.seat)
        case ChangeInvitation():
            return parties.change_invitation(player, party, random)
