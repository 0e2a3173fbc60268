"""The matchmaking worker: load, decide, commit, and do again what met a conflict.

It answers a batch's requests, and then seats whoever can be seated.
"""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial

from msgspec.json import Decoder

from ddz_history.periods import today_in
from ddz_matchmaking.daily import scorer
from ddz_matchmaking.decision import Decision, LobbyConfig, decide, what_to_load
from ddz_matchmaking.parties.changes import start_game
from ddz_matchmaking.rooms.seating import seat_queue
from ddz_matchmaking.tournaments.director import Director
from ddz_party_state.party import LiveParty
from ddz_protocol.internal.commands import (
    AskLobby,
    MatchmakingCommand,
    ParPlayed,
    Wake,
    newest_heartbeat,
    shard_of,
)
from ddz_protocol.internal.deliveries import Answer, PartyChanged
from ddz_protocol.messages import UNREADABLE, to_text
from ddz_protocol.public.requests import Join, Ready
from ddz_runtime.bus.queues import MATCHMAKING, Mail, gateway_queue, table_queue
from ddz_runtime.bus.worker import Worker, dead_letter
from ddz_runtime.config.rooms import Room
from ddz_runtime.process.logs import log
from ddz_runtime.process.service import Context, Service
from ddz_runtime.timing.batches import Timed
from ddz_store import Failed
from ddz_store.home import lobby, shards
from ddz_store.home.lobby import Change, Committed, QueuePage, Situation

# After this many rounds a batch ends. Gateways repeat its requests, and the next batch seats more.
_MAX_ROUNDS = 8
# In each room, and of friends' tables.
_TABLES_A_ROUND = 64


class MatchmakingService(Service):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._director = Director(context)
        self._config = LobbyConfig(
            rooms=context.rooms,
            limits_practice=context.settings.requests_per_second > 0,
            random=context.random,
        )

    async def run(self) -> None:
        commands: Decoder[MatchmakingCommand] = Decoder(MatchmakingCommand)
        await Worker(self.context.bus, MATCHMAKING, commands, Timed(self.handle)).run()

    async def handle(self, commands: list[MatchmakingCommand]) -> Mail:
        store, mail = self.context.store, Mail()
        if heartbeat := newest_heartbeat(commands):
            sent_at, wanted = heartbeat.home_sent_at, self.context.settings.table_shards
            await shards.record_heartbeat(
                store, queue=MATCHMAKING, sent_at=sent_at, shards_wanted=wanted
            )
        asks = unanswered = [command for command in commands if isinstance(command, AskLobby)]
        for _ in range(_MAX_ROUNDS):
            unanswered = await self._answer(unanswered, mail)
        # A heartbeat seats whoever waits for bots, for a shard, or for a worker that has died.
        looks_everywhere = heartbeat and not heartbeat.rest_ms
        joined = {ask.request.room for ask in asks if isinstance(ask.request, Join)}
        rooms = [one for one in self.context.rooms.values() if looks_everywhere or one.id in joined]
        await self._seat(partial(self._decide_rooms, rooms), mail)
        if looks_everywhere or any(isinstance(ask.request, Ready) for ask in asks):
            await self._seat(self._decide_parties, mail)
        await scorer.score_by_pars(store, [one for one in commands if isinstance(one, ParPlayed)])
        if looks_everywhere:
            await scorer.ask_for_pars(store, mail)
            await self._director.work()
        return mail

    async def _answer(self, asks: list[AskLobby], mail: Mail) -> list[AskLobby]:
        """Returns those that met a conflict."""
        if not asks:
            return []
        store, decided, conflicted = self.context.store, [], []
        today = today_in(self.context.settings.zone)
        situations = await lobby.load(store, [what_to_load(ask, today) for ask in asks])
        redis = await store.condition()
        config = replace(
            self._config, is_nearly_full=redis.is_nearly_full, is_full=redis.is_full, today=today
        )
        for ask, situation in zip(asks, situations, strict=True):
            if isinstance(situation, Failed):
                dead_letter(mail, MATCHMAKING, to_text(ask), situation.error)
            elif decision := decide(ask, situation, config):
                decided.append((ask, situation, decision))
        changes = [decision.change for _, _, decision in decided]
        results = await lobby.commit(store, changes, self.context.random)
        for (ask, situation, decision), result in zip(decided, results, strict=True):
            if isinstance(result, Committed):
                _post_answer(mail, ask, decision, result)
                _tell_friends(mail, situation, decision.change)
            elif result is None:
                conflicted.append(ask)
            else:
                dead_letter(mail, MATCHMAKING, to_text(ask), result.error)
        return conflicted

    async def _seat(self, find: Callable[[Mail], Awaitable[list[Change]]], mail: Mail) -> None:
        for _ in range(_MAX_ROUNDS):
            results = await lobby.commit(self.context.store, await find(mail), self.context.random)
            for result in results:
                if isinstance(result, Failed):
                    dead_letter(mail, MATCHMAKING, "", f"cannot seat: {result.error}")
                elif result:
                    for table in result.tables:
                        log.debug("players seated", table=table)
                        mail.add(table_queue(shard_of(table)), Wake(table))
            # More may be waiting after a conflict, a full page, or a change that seated nobody.
            is_done = all(isinstance(one, Failed) or (one and one.tables) for one in results)
            if is_done and len(results) < _TABLES_A_ROUND:
                return

    async def _decide_rooms(self, rooms: list[Room], mail: Mail) -> list[Change]:
        context, changes = self.context, []
        bot_fill_ms = round(context.settings.bot_fill_seconds * 1000)
        pages = [QueuePage(room=room.id, most=3 * _TABLES_A_ROUND) for room in rooms]
        queues = await lobby.load_queue(context.store, pages)
        for room, queue in zip(rooms, queues, strict=True):
            if isinstance(queue, Failed):
                dead_letter(mail, MATCHMAKING, "", f"cannot seat: {queue.error}")
            elif queue:
                changes += seat_queue(queue, room, bot_fill_ms, context.random)
        return changes

    async def _decide_parties(self, mail: Mail) -> list[Change]:
        changes = []
        for stored in await lobby.load_ready_parties(self.context.store, most=_TABLES_A_ROUND):
            try:
                if party := LiveParty.read(stored):
                    changes.append(start_game(party, self.context.random))
            except UNREADABLE as error:
                dead_letter(mail, MATCHMAKING, "", f"cannot seat a friends' table: {error}")
        return changes


def _post_answer(mail: Mail, ask: AskLobby, decision: Decision, committed: Committed) -> None:
    judgement = decision.judgement
    table = committed.tables[0] if committed.tables else decision.table
    answer = Answer(
        player=ask.player,
        epoch=ask.epoch,
        counter=ask.counter,
        refusal=judgement.refusal,
        repeat=judgement.verdict == "reused_id",
        table=table,
        room=judgement.detail or None,
    )
    mail.add(gateway_queue(ask.gateway), answer)
    if table and not judgement.refusal:
        mail.add(table_queue(shard_of(table)), Wake(table))


def _tell_friends(mail: Mail, situation: Situation, change: Change) -> None:
    """Those at the friends' table that the player had, and at the one that they asked to join."""
    if not (change.places or change.party):
        return
    for party in filter(None, (situation.party, situation.invited_to)):
        for friend in party.players:
            if friend.gateway:
                mail.add(gateway_queue(friend.gateway), PartyChanged(friend.id))
