"""Sorts a batch of commands by table."""

from msgspec import Struct, field

from ddz_protocol.internal.commands import AskTable, MoveForSeat, TableCommand, Wake
from ddz_protocol.public.frames import Outcome
from ddz_store.home.seatings import SecretSeating
from ddz_store.policy import SCHEMA
from ddz_store.shard.tables import StoredTable


class Work(Struct):
    """A batch's commands for one table."""

    table: str
    # Players' requests; and what matchmaking, timers and bots send.
    asks: list[AskTable] = field(default_factory=list)
    others: list[Wake | MoveForSeat] = field(default_factory=list)
    # What home has said in this round, if it was asked: the seating, or that there is none.
    seating: SecretSeating | None = None
    is_unseated: bool = False
    # How home has settled its game, which its players are now to be told.
    settled_as: Outcome | None = None

    @property
    def commands(self) -> list[AskTable | Wake | MoveForSeat]:
        return [*self.asks, *self.others]

    @property
    def has_newer_seating(self) -> bool:
        return self.seating is not None and (self.seating.schema or 0) > SCHEMA

    def needs_seating(self, stored: StoredTable) -> bool:
        """An ordinary move does not, which is what keeps home out of it."""
        if not stored.version:
            return True
        wakes = [one for one in self.others if isinstance(one, Wake)]
        if stored.ending or (not wakes and all(stored.routes)):
            return False
        # If the table is settled and home still asks about it, home may have lost the settlement.
        if any(wake.seating_changed for wake in wakes):
            return True
        # A grace must not run out on a player who is back, though the table has not heard of it.
        seats = zip(stored.players, stored.routes, strict=True)
        absent = {player for player, route in seats if player and not route and not stored.settled}
        return bool(absent) if wakes else any(ask.player in absent for ask in self.asks)


def group_by_table(commands: list[TableCommand]) -> list[Work]:
    """It keeps only each player's newest command, since the older ones are stale."""
    batch: dict[str, Work] = {}
    newest: dict[str, AskTable] = {}

    for command in commands:
        if isinstance(command, AskTable):
            rival = newest.get(command.player)
            if rival is None or (rival.epoch, rival.counter) < (command.epoch, command.counter):
                newest[command.player] = command
        elif isinstance(command, (MoveForSeat, Wake)):
            batch.setdefault(command.table, Work(command.table)).others.append(command)
    for ask in newest.values():
        batch.setdefault(ask.request.table, Work(ask.request.table)).asks.append(ask)
    return list(batch.values())
