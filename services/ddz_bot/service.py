"""Thinks in a thread, so that the event loop keeps up its heartbeats and probes."""

import asyncio

from msgspec.json import Decoder

from ddz_ai.network import WEIGHTS, load_network
from ddz_ai.strategy import Question, choose_moves
from ddz_bot.par import play_par
from ddz_bot.reviewer import review_game
from ddz_bot.side_work import SideWork
from ddz_protocol.internal.commands import (
    BotCommand,
    ChooseMove,
    MoveForSeat,
    PlayPar,
    ReviewGame,
    shard_of,
)
from ddz_protocol.moves import write_move
from ddz_runtime.bus.queues import BOT, MATCHMAKING, Mail, gateway_queue, table_queue
from ddz_runtime.bus.worker import Worker
from ddz_runtime.process.logs import log
from ddz_runtime.process.service import Context, Service


class BotService(Service):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._reviews = SideWork(context.bus, review_game, most_waiting=16)
        self._pars = SideWork(context.bus, play_par, most_waiting=32)

    async def run(self) -> None:
        # Now, so that a broken install fails at its start and not at every move.
        await asyncio.to_thread(load_network, WEIGHTS)
        commands: Decoder[BotCommand] = Decoder(BotCommand)
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._reviews.run())
            tasks.create_task(self._pars.run())
            tasks.create_task(Worker(self.context.bus, BOT, commands, self.handle).run())

    async def handle(self, commands: list[BotCommand]) -> Mail:
        for command in commands:
            if isinstance(command, ReviewGame):
                self._reviews.take(command.record, gateway_queue(command.gateway))
            elif isinstance(command, PlayPar):
                self._pars.take(command.record, MATCHMAKING)
        requests = [command for command in commands if isinstance(command, ChooseMove)]
        return await asyncio.to_thread(answer, requests, self.context.random.getrandbits(32))


def answer(requests: list[ChooseMove], seed: int) -> Mail:
    # A table that asked again while we were behind needs one answer, to its latest question.
    latest = {request.table: request for request in requests}.values()
    moves = choose_moves([Question(asked.view.unpack(), asked.level, seed) for asked in latest])
    mail = Mail()
    for request, move in zip(latest, moves, strict=True):
        log.debug("bot moved", table=request.table, turn=request.turn)
        answer = MoveForSeat(table=request.table, turn=request.turn, move=write_move(move))
        mail.add(table_queue(shard_of(request.table)), answer)
    return mail
