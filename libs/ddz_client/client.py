"""A player's client: it queues, plays with a strategy, and rides out dropped sockets."""

import asyncio
import contextlib
import inspect
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import Any, Self

from ddz_ai import choose_move
from ddz_client.api import fetch_game
from ddz_client.connection import Connection
from ddz_client.dialer import Dialer
from ddz_client.errors import DdzError
from ddz_client.frames import Frame, Observer
from ddz_client.patience import Patience
from ddz_client.result import GameResult
from ddz_client.state import PlayerState
from ddz_client.table import Table
from ddz_client.tournaments import fetch_tournament
from ddz_engine import Card, ModeName, Move, Seat, SeatView
from ddz_protocol.codes import read_code
from ddz_protocol.public.requests import BotLevel, Phrase

Strategy = Callable[[SeatView], Move | Awaitable[Move]]

# The clock or autoplay moved first, and perhaps ended the game.
_OVERTAKEN = ("stale_turn", "not_seated")
_LEAVES_THE_QUEUE = ("cancel", "party_open", "party_join")
_LEAVES_THE_PARTY = ("join", "practice", "daily", "party_open", "party_join", "party_leave")


class Client:
    """Use as `async with Client(url, token) as client`. Given several URLs, it fails over."""

    def __init__(
        self,
        url: str | Sequence[str],
        token: str,
        *,
        patience: Patience | None = None,
        observer: Observer | None = None,
    ) -> None:
        self._patience = patience or Patience()
        self._token = token
        self._dialer = Dialer(url, self._patience, observer)
        hello = {"type": "hello", "token": token}
        self._connection = Connection(self._dialer, hello, self._patience)
        # One request at a time keeps their order across resends, and keeps a resent id among
        # the few that the server remembers.
        self._asking = asyncio.Lock()
        self._earlier_game: str | None = None
        self._earlier_table: Table | None = None
        self._rejoin_failure: DdzError | None = None

    @property
    def state(self) -> PlayerState:
        return self._connection.state

    async def __aenter__(self) -> Self:
        await self._connection.open()
        if self.state.status != "playing":
            self._earlier_game = self.state.last_game
        self._place_keeper = asyncio.create_task(self._keep_place())
        return self

    async def __aexit__(self, *_: object) -> None:
        self._place_keeper.cancel()
        await self._connection.close()
        await asyncio.wait([self._place_keeper])

    async def join(self, room: str) -> None:
        """Queue for a table, and queue again whenever a dropped socket loses the place."""
        await self.request("join", room=room)

    async def practice(
        self, room: str, *, level: BotLevel | None = None, mode: ModeName | None = None
    ) -> None:
        """Sit down with two bots. No chips move."""
        await self.request("practice", room=room, **_given(level=level, mode=mode))

    async def daily(self) -> None:
        """Begin the next of today's six deals; raises `no_deals_left` after the last."""
        await self.request("daily")

    async def cancel(self) -> None:
        """Leave the queue; raises `already_seated` when it is too late."""
        await self.request("cancel")

    async def party_open(
        self, room: str, *, mode: ModeName | None = None, slow: bool | None = None
    ) -> str:
        """Open a friends' table, and return its code."""
        earlier = self.state.party_code
        await self.request("party_open", room=room, **_given(mode=mode, slow=slow))
        return await self._until_party_shown(lambda code: code != earlier)

    async def party_join(self, code: str) -> None:
        """By its code, or by a pasted invitation."""
        await self.request("party_join", code=code)
        await self._until_party_shown(lambda shown: shown == read_code(code))

    async def party_bots(self, on: bool = True) -> None:
        """Have bots fill the empty seats, or not."""
        await self.request("party_bots", on=on)

    async def party_ready(self, on: bool = True) -> None:
        """Be ready for one game, and ready again whenever a drop or a change undoes that."""
        await self.request("party_ready", on=on)

    async def party_remove(self, seat: Seat) -> None:
        """Only the host may."""
        await self.request("party_remove", seat=seat)

    async def party_new_code(self) -> str:
        """Replace the invitation, and return the new code. Only the host may."""
        earlier = self.state.party_code
        await self.request("party_new_code")
        return await self._until_party_shown(lambda code: code != earlier)

    async def party_leave(self) -> None:
        await self.request("party_leave")

    async def say(self, phrase: Phrase) -> None:
        """At the present table, or the last. Past the limit it raises `rate_limited` at once."""
        await self.request("say", table=self._table.id, phrase=phrase)

    async def hint(self) -> list[tuple[Card, ...]]:
        """Plays for the present turn. Where there is none, this passes."""
        answer = await self.request("hint", table=self._table.id, turn=self._table.turn or 0)
        return [tuple(play) for play in answer.get("plays", ())]

    async def autoplay(self, on: bool = True) -> None:
        await self.request("autoplay", table=self._table.id, on=on)

    async def leave(self) -> None:
        """Walk away. Autoplay finishes the game, and its result still counts."""
        await self.request("leave", table=self._table.id)

    async def resign(self) -> None:
        """End a practice game at once, or give up a daily deal."""
        await self.request("resign", table=self._table.id)

    async def request(self, kind: str, /, **fields: Any) -> Frame:
        """Make any request of the protocol, and return its answer, which may be a plain `ok`."""
        async with self._asking:
            state, last_game, last_table = self.state, self.state.last_game, self.state.table
            is_ready = kind == "party_ready" and fields.get("on") is True
            if is_ready:
                state.lost_readiness = False  # Beforehand, since a `party` may overtake the answer.
            answer = await self._connection.request({**fields, "type": kind})
            if is_ready or kind in ("join", "practice", "daily"):
                self._earlier_game, self._earlier_table = last_game, last_table
                self._rejoin_failure = None
            # A resent request may be answered `ok`, from which the state learns nothing.
            is_unseated = state.status != "playing" and state.last_game == last_game
            if kind in _LEAVES_THE_QUEUE and state.status != "playing":
                state.status, state.room, state.wanted_room = "idle", None, None
            if kind in _LEAVES_THE_PARTY:
                state.wants_party_game = False
            if kind == "join" and is_unseated:
                state.wanted_room = fields["room"]
            elif kind == "party_ready":
                state.wants_party_game = is_ready and is_unseated
            self._connection.announce()
            return answer

    async def play_game(self, strategy: Strategy = choose_move) -> GameResult:
        """Wait to be seated, and make `strategy`'s moves until the game ends."""
        await self._play_while_seated(strategy)
        return await self._result()

    async def play_tournament(self, id: str, strategy: Strategy = choose_move) -> Frame:
        """Play each game of a tournament that this player has joined, and return it as it ends."""
        while True:
            await self._play_while_seated(strategy)
            read = await self._fetch(partial(fetch_tournament, id=id, rows=0, games=0))
            if read["ended_at"]:
                return await self._fetch(partial(fetch_tournament, id=id))
            with contextlib.suppress(TimeoutError):
                await self._connection.until(
                    lambda: self.state.status == "playing", read["poll_ms"] / 1000
                )

    async def _play_while_seated(self, strategy: Strategy) -> None:
        tried: tuple[Table | None, int | None] | None = None
        while True:
            table = await self._next_turn(tried)
            if table is None:
                return
            turn, history = table.turn, list(table.history)
            move = strategy(table.view())
            if inspect.isawaitable(move):
                move = await move
            now = self.state.table
            if now and (now.id, now.turn, now.history) == (table.id, turn, history):
                accepted = await self._make(now.request_for(move))
                # Each `table` frame makes a new object. So a turn that a later one shows again, or
                # had not reached when the move was refused, is played again.
                latest = self.state.table
                tried = (latest if accepted and latest and latest.id == now.id else now), turn

    @property
    def _table(self) -> Table:
        if self.state.table is None:
            raise DdzError("not_seated", "this player has not been at a table")
        return self.state.table

    async def _until_party_shown(self, is_the_one: Callable[[str], bool]) -> str:
        state = self.state
        try:
            await self._connection.until(
                lambda: state.party is not None and is_the_one(state.party["code"]),
                self._patience.request_s,
            )
        except TimeoutError:
            raise DdzError("timeout", "the friends' table was never shown") from None
        return str(state.party_code)

    async def _next_turn(self, tried: tuple[Table | None, int | None] | None) -> Table | None:
        """The table once this seat has a new turn; None once there is no game to wait for."""
        state = self.state

        def progress() -> object:
            turn = state.table and (state.table, state.table.turn)
            return self._connection.online, state.status, state.expects_game, turn

        while True:
            if state.status == "idle" and not state.expects_game:
                return None
            if self._connection.online and state.status == "playing":
                table = state.table
                if table and table.my_turn and (table, table.turn) != tried:
                    return table
            await self._until_changed(progress)

    async def _until_changed(self, progress: Callable[[], object]) -> None:
        before, limit_s = progress(), self._patience.quiet_s
        try:
            await self._connection.until(lambda: progress() != before, limit_s)
        except TimeoutError:
            raise DdzError("timeout", f"nothing happened for {limit_s:g} s") from None

    async def _make(self, move: Frame) -> bool:
        try:
            async with self._asking:
                await self._connection.request(move)
        except DdzError as refusal:
            if refusal.code not in _OVERTAKEN:
                raise
            return False
        return True

    async def _result(self) -> GameResult:
        game, table = self.state.last_game, self.state.table
        # A table shown since the request has been played since: the server had lost its end.
        played_again = table is not None and table.id == game and table is not self._earlier_table
        if game is None or (game == self._earlier_game and not played_again):
            raise self._rejoin_failure or DdzError("not_seated", "join a room or practice first")
        if table is None or table.id != game:
            return GameResult.of(await self._fetch(partial(fetch_game, table=game)), None)
        try:
            ending = table.finished or await self._fetch(partial(fetch_game, table=game))
        except DdzError as failure:
            # Resigning leaves no record. A duplicate deal has one later.
            if failure.code == "not_found" and table.practice and not table.tournament:
                return GameResult.of_resigned(game, table.seat)
            raise
        return GameResult.of(ending, table.seat, self._connection.deals.check(ending))

    async def _fetch(self, fetch: Callable[..., Awaitable[Frame]]) -> Frame:
        delays = self._patience.retry_delays()
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(self._patience.request_s):
                while True:
                    try:
                        return await fetch(self._dialer.url, token=self._token)
                    except DdzError as failure:
                        if not failure.worth_retrying:
                            raise
                    await asyncio.sleep(next(delays))
        raise DdzError("unavailable", f"{self._dialer.url} does not answer over HTTP")

    async def _keep_place(self) -> None:
        state = self.state
        # Whatever ends the connection also reaches the caller, through their own next wait.
        with contextlib.suppress(Exception):
            while True:
                await self._connection.until(lambda: state.lost_place, None)
                async with self._asking:
                    if state.lost_place:
                        await self._rejoin()

    async def _rejoin(self) -> None:
        state, again = self.state, {"type": "party_ready", "on": True}
        if state.wanted_room:
            again = {"type": "join", "room": state.wanted_room}
        state.lost_readiness = False
        try:
            # Under a new id: the server would take the old one for a repeat, and do nothing.
            await self._connection.request(again)
        except DdzError as refusal:
            # Friends may have begun the game meanwhile, and then its `table` is on its way.
            if state.wanted_room or refusal.code != "already_seated":
                state.wanted_room, state.wants_party_game = None, False
                self._rejoin_failure = refusal
                self._connection.announce()


def _given(**fields: object) -> Frame:
    return {name: value for name, value in fields.items() if value is not None}
