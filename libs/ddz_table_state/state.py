"""A table's state as it is stored.

A release may add a mode, or a field that goes last and has a default, if it raises `SCHEMA` in
`ddz_store/policy.py`. Any other change needs a migration.
"""

from functools import lru_cache
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.json import Decoder, decode, encode

from ddz_engine import MODES, Card, Game, Mode
from ddz_protocol.internal.commands import Clocks
from ddz_protocol.public.frames import Next, TournamentDeal
from ddz_protocol.public.requests import BotLevel

Millis = int


class Sitter(Struct, omit_defaults=True):
    name: str
    bot: bool = False
    autoplay: bool = False
    offline_at: Millis | None = None
    idle_turns: int = 0
    avatar: int = 0
    level: BotLevel | None = None  # A bot's, fixed at the deal.

    @property
    def automatic(self) -> bool:
        return self.bot or self.autoplay

    @property
    def online(self) -> bool:
        return self.offline_at is None


# Stored as an array, because every move reads and writes all of it.
class TableState(Struct, kw_only=True, array_like=True):
    practice: bool
    started_at: Millis
    seats: Annotated[list[Sitter], Meta(min_length=3, max_length=3)]
    game: Game
    cut: Card
    # The deck and the moves stay text, because an ordinary move need not read either.
    deck: str
    moves: str
    turn_started_at: Millis
    deadline: Millis
    # When the seat to move, if it is automatic, is next played for.
    bot_due: Millis
    party: bool = False
    # Of the bots; None for the server's own.
    level: BotLevel | None = None
    resigned: bool = False
    # Who made each move and how long it took, as `write_maker` puts it.
    makers: str = ""
    # The key of the deal that three passes would lead to. None where they end the game.
    next_key: str | None = None
    redeals: int = 0
    clocks: Clocks | None = None
    tournament: TournamentDeal | None = None

    @property
    def turn(self) -> int:
        """It goes on counting through redeals, so that a late bid never lands on new cards."""
        return self.game.turn + 3 * self.redeals

    def next(self, now: Millis) -> Next | None:
        game, ms_left = self.game, self.deadline - now
        if game.to_move is None:
            return None
        return Next(self.turn, game.to_move, ms_left if ms_left > 0 else 0)


@lru_cache(maxsize=1024)  # Making a mode costs as much as reading all the rest, and few differ.
def _read_mode(text: bytes) -> Mode:
    name = decode(text, type=dict).get("name")
    if name not in MODES:
        raise ValueError("not a mode that this release knows")
    return decode(text, type=MODES[name])


read_state = Decoder(TableState, dec_hook=lambda _, mode: _read_mode(encode(mode))).decode
