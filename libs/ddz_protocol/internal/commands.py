"""Work for the matchmaking, table and bot services. Any of it may arrive late, twice or never."""

from collections.abc import Iterable
from dataclasses import dataclass, fields
from hashlib import blake2b
from typing import Annotated, Any, Self

from msgspec import Meta, Struct

from ddz_engine import Chips, ModeName, SeatView
from ddz_protocol.messages import Message
from ddz_protocol.moves import read_moves, write_move
from ddz_protocol.public.frames import TournamentDeal
from ddz_protocol.public.records import GameRecord
from ddz_protocol.public.requests import BotLevel, Hint, LobbyRequest, Say, TableRequest

# The deal is no event, but it takes the first number, so that 0 can mean "not dealt yet".
DEALT_SEQ = 1
_WRITTEN_MOVE = r"^[012](b[0-9]{1,12}|d[01]o?|p(\w\w){1,20}(=\w{1,20})?|-) $"


class _Stamped(Message):
    """A player's request. The epoch counts their sockets; the counter, that socket's commands."""

    gateway: str
    player: str
    epoch: int
    counter: int


class AskLobby(_Stamped, tag="lobby"):
    request: LobbyRequest
    # The last game that this socket knows to be over. Nobody is seated again before they know.
    last_game: str


class AskTable(_Stamped, tag="table", omit_defaults=True):
    request: TableRequest
    # How often a worker has handed it on, because a newer release wrote its table.
    hops: int = 0


class SayPhrase(_Stamped, tag="say"):
    request: Say


class Wake(Message, tag="wake", omit_defaults=True):
    """Something may be due at this table; its stored deadlines say what."""

    table: str
    # Or its seating at home has changed.
    seating_changed: bool = False
    hops: int = 0


class Heartbeat(Message, tag="beat"):
    """Its arrival shows that the timer, the broker, a worker and Redis are all at work."""

    # On the clock of the slot that the queue's workers write to, and on home's.
    sent_at: int
    home_sent_at: int = 0
    # While none does, players cannot reach their tables, and that is an outage too.
    any_gateway_serves: bool = True
    # No clock runs out at a table that has a player at one of these.
    ailing_gateways: tuple[str, ...] = ()
    # At rest, how long it is until the next heartbeat.
    rest_ms: int = 0


@dataclass(frozen=True, slots=True)
class PackedView(SeatView):
    """A seat's view with its history as text, since the engine's moves carry no `type`."""

    history: str  # type: ignore[assignment]

    @classmethod
    def of(cls, view: SeatView) -> Self:
        return cls(**_without_history(view), history="".join(map(write_move, view.history)))

    def unpack(self) -> SeatView:
        return SeatView(**_without_history(self), history=read_moves(self.history))


def _without_history(view: SeatView) -> dict[str, Any]:
    return {f.name: getattr(view, f.name) for f in fields(view) if f.name != "history"}


class ChooseMove(Message, tag="think"):
    table: str
    turn: int
    level: BotLevel
    view: PackedView


class MoveForSeat(Message, tag="move", omit_defaults=True):
    """A bot's answer to `ChooseMove`."""

    table: str
    turn: int
    move: Annotated[str, Meta(pattern=_WRITTEN_MOVE)]
    hops: int = 0


class ReviewGame(Message, tag="review"):
    """For the bot service, which answers this gateway with `Reviewed`."""

    gateway: str
    record: GameRecord


class PlayPar(Message, tag="par"):
    """A daily deal that has ended. The bot service answers matchmaking with `ParPlayed`."""

    record: GameRecord


class ParPlayed(Message, tag="par_played"):
    table: str
    # By seat.
    scores: tuple[Chips, ...]
    # As `write_move` puts them.
    moves: str


class Clocks(Struct, omit_defaults=True):
    """A table's own. Where one is None, the server's setting holds."""

    bid_ms: int | None = None
    play_ms: int | None = None
    # How many times as long as that each turn is.
    times: int = 1


class Terms(Struct, omit_defaults=True):
    """What a table is played for. Matchmaking leaves it in the seating, for the dealer."""

    bids: tuple[Chips, ...]
    practice: bool
    party: bool = False
    # Of the bots; None for the server's own.
    level: BotLevel | None = None
    mode: ModeName = "classic"
    cap: int | None = None
    # Whether three passes deal again.
    redeal: bool = False
    clocks: Clocks | None = None
    open_hand: bool = False
    tournament: TournamentDeal | None = None


BotCommand = ChooseMove | ReviewGame | PlayPar
MatchmakingCommand = AskLobby | Heartbeat | ParPlayed
TableCommand = AskTable | Wake | MoveForSeat | Heartbeat | SayPhrase


def shard_of(table: str) -> int:
    """A table's id ends in "s" and its shard's number, unless that is 0."""
    _, marker, number = table.rpartition("s")
    return (
        int(number) if marker and number.isascii() and number.isdigit() and len(number) < 5 else 0
    )


def newest_heartbeat(commands: Iterable[object]) -> Heartbeat | None:
    heartbeats = [command for command in commands if isinstance(command, Heartbeat)]
    return max(heartbeats, key=lambda heartbeat: heartbeat.sent_at, default=None)


def request_key(request: LobbyRequest | TableRequest | Say) -> str:
    """A short, plain stand-in for the request's id; empty where repeats are not looked for."""
    if request.id is None or isinstance(request, Hint):
        return ""
    return blake2b(request.id.encode(), digest_size=6).hexdigest()
