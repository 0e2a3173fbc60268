"""Checks a game's record against the engine, and retells the game."""

from collections.abc import Iterator
from pathlib import Path

from msgspec.json import decode

from ddz_accounts.names import is_control
from ddz_engine import Bid, Double, Game, IllegalMove, Move, PlayCards, sort_cards
from ddz_protocol.messages import UNREADABLE
from ddz_protocol.moves import move_of
from ddz_protocol.public.records import GameRecord

_MOST_BYTES = 1_000_000


class WrongRecord(Exception):
    pass


def read_record(file: Path) -> GameRecord:
    try:
        with file.open("rb") as opened:
            data = opened.read(_MOST_BYTES)
        # Windows tools save with a byte order mark, and PowerShell's `>` in UTF-16.
        text = data.decode("utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig")
        return decode(text, type=GameRecord)
    except OSError as error:
        raise WrongRecord(f"cannot read it: {error.strerror}") from None
    except UNREADABLE as error:
        raise WrongRecord(f"it is not a record from /api/games: {error}") from None


def retell(record: GameRecord) -> Iterator[str]:
    """The game, line by line. Raises `WrongRecord` at the first thing that is not so."""
    yield f"Table {_plain(record.table)} in room {_plain(record.room)}"
    if record.reason == "aborted" and not record.deck:
        _expect(record, scores=(0, 0, 0), deltas=(0, 0, 0), history=())
        yield "Called off, and nothing of the game was kept."
        return
    try:
        game = record.start()
    except ValueError as error:
        raise WrongRecord(f"the deal: {error}") from None
    if len(record.seats) != 3:
        raise WrongRecord("a table has three seats")
    names = [f"{_plain(sitter.name)} (seat {seat})" for seat, sitter in enumerate(record.seats)]
    yield from (f"{name}: {' '.join(hand)}" for name, hand in zip(names, game.hands, strict=True))
    yield f"Kitty: {' '.join(game.kitty)}"

    for number, move in enumerate(map(move_of, record.history), 1):
        try:
            before, game = game, game.apply(move)
        except IllegalMove as illegal:
            raise WrongRecord(f"move {number}: {illegal}") from None
        yield f"{number:3}. {names[move.seat]} {_in_words(move, before)}"
        if game.wild and not before.wild:
            yield f"Wild: {game.wild}"
    yield from _ending(record, game, names)


def _ending(record: GameRecord, game: Game, names: list[str]) -> Iterator[str]:
    _expect(record, landlord=game.landlord, stake=game.stake or None, wild=game.wild)
    try:
        shown = (*map(sort_cards, record.hands), sort_cards(record.kitty or game.kitty))
    except ValueError as error:
        raise WrongRecord(str(error)) from None
    if shown != (*game.hands, game.kitty):
        raise WrongRecord("its hands or its kitty are not what the deal and the moves leave")
    if record.reason == "aborted":
        _expect(record, scores=(0, 0, 0), deltas=(0, 0, 0), winner=None)
        yield "Called off. No chips moved."
        return
    if game.phase != "finished":
        raise WrongRecord("its moves stop before the game's end")
    result = game.result()
    _expect(record, reason=result.reason, winner=result.winner, spring=result.spring)
    _expect(record, bombs=game.bombs, multiplier=result.multiplier, scores=result.scores)
    _expect(record, deltas=(0, 0, 0) if record.practice else result.scores)
    if result.winner is None:
        yield "Nobody bid."
        return
    yield f"Won by the {result.winner}, at a stake of {game.stake} × {result.multiplier}."
    if game.mode.has_doubling:
        counted = (
            "Each double and the open hand count" if game.mode.is_open else "Each double counts"
        )
        yield f"{counted}, up to {game.mode.cap} × {record.bids[0]} for a peasant."
    yield from (f"{name}: {score:+,}" for name, score in zip(names, result.scores, strict=True))


def _expect(record: GameRecord, **fields: object) -> None:
    for field, value in fields.items():
        if (recorded := getattr(record, field)) != value:
            raise WrongRecord(f"it has {field} {recorded}, and the rules give {value}")


def _in_words(move: Move, before: Game) -> str:
    if isinstance(move, PlayCards):
        pairs = zip(move.cards, move.ranks, strict=True)
        return f"plays {' '.join(c if c[0] == rank else f'{c}={rank}' for c, rank in pairs)}"
    if isinstance(move, Double):
        return ("doubles" if move.on else "does not double") + ", and shows the hand" * move.open
    if not (isinstance(move, Bid) and move.amount):
        return "passes"
    if before.mode.name != "classic":
        return f"{'robs' if before.stake else 'calls'} at {move.amount}"
    return f"bids {move.amount}"


def _plain(text: str) -> str:
    """A file's text must not give orders to the terminal."""
    return "".join("\ufffd" if is_control(char) else char for char in text)
