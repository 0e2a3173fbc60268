"""Games and accounts for an archive to take in, made without sockets."""

import itertools
import secrets
import time
from random import Random

from msgspec.structs import replace

from ddz_engine import Bid
from ddz_protocol.kept_records import is_solo_practice
from ddz_protocol.messages import to_text
from ddz_protocol.moves import past_move
from ddz_protocol.public.records import GameRecord, RecordedSeat
from ddz_store.home import accounts, games
from tests.engine.games import CUT, bidding_game, play_out, random_move, shuffled_deck

_numbers = itertools.count(1)


def now():
    return round(time.time() * 1000)


def played_record(seed, landlord=0, choose=None):
    """A real game for 20 chips, by default of random plays."""
    rng = Random(seed)

    def move(view):
        if view.phase == "bidding":
            return Bid(view.seat, 20 if view.seat == landlord else 0)
        return choose(view) if choose else random_move(view, rng)

    (*_, end), moves = play_out(bidding_game((10, 20), seed), move)
    result = end.result()
    return GameRecord(
        table="",
        room="10-20",
        finished_at=0,
        bids=(10, 20),
        seats=tuple(RecordedSeat(f"Seat {seat}", False) for seat in range(3)),
        deck=tuple(shuffled_deck(seed)),
        cut=CUT,
        history=tuple(map(past_move, moves)),
        landlord=landlord,
        stake=20,
        kitty=end.kitty,
        hands=end.hands,
        reason="played",
        winner=result.winner,
        spring=result.spring,
        bombs=end.bombs,
        multiplier=result.multiplier,
        scores=result.scores,
        deltas=result.scores,
    )


def bare_record(landlord=0, landlord_wins=True, **fields):
    """Only an outcome, in which each peasant wins or pays 20."""
    paid = 20 if landlord_wins else -20
    deltas = tuple(2 * paid if seat == landlord else -paid for seat in range(3))
    winner = "landlord" if landlord_wins else "peasants"
    record = GameRecord(table="", room="10-20", finished_at=0, reason="played", landlord=landlord)
    return replace(record, **{"winner": winner, "deltas": deltas, "scores": deltas, **fields})


def as_next_game(record):
    """With an id that sorts after all before it; and finished now, unless it says when."""
    table = f"{next(_numbers):09x}{secrets.token_hex(6)[:11]}"
    return replace(record, table=table, finished_at=record.finished_at or now())


async def sign_up(store, name="Lin"):
    player = secrets.token_hex(8)
    await accounts.sign_up(
        store,
        player=player,
        digest=secrets.token_hex(32),
        name=name,
        balance=10_000,
        address="here",
        most_a_minute=None,
    )
    return player


async def settle(store, probe, seated_records):
    """Pays and files each (players, record) as a table worker does. Returns the records filed."""
    filed, endings = [], []
    for players, record in seated_records:
        filed.append(record := as_next_game(record))
        probe.seating(record.table).update(players=",".join(players))
        deltas = ",".join(map(str, record.deltas))
        kind = "practice" if is_solo_practice(record) else "game"
        endings.append(
            games.Ending(
                id=record.table,
                record=to_text(record),
                deltas=deltas,
                scores=deltas,
                record_if_unpayable="{}",
                kind=kind,
            )
        )
    for player in {player for players, _ in seated_records for player in players if player}:
        probe.player(player)["last_game"] = filed[-1].table
    assert not any(settled.was_unpayable for settled in await games.settle(store, endings))
    return filed
