"""A finished game's record, as the turns that its players faced."""

from ddz_client.frames import Frame
from ddz_client.table import move_of
from ddz_engine import Game, IllegalMove, Move, SeatView, mode_named, seat_view


def views_and_moves(record: Frame) -> list[tuple[SeatView, Move]]:
    """For each entry of the record's `history`, what its player could see, and the move.

    The record may come from `fetch_game`, `ddz export` or `ddz arena --record`. Raises ValueError
    if it is no record, or breaks the rules.
    """
    try:
        if not record["history"]:  # The record of an aborted game may have no deal either.
            return []
        name, open_hand = record.get("mode", "classic"), record.get("open_hand", False)
        mode = mode_named(name, record["bids"], record.get("cap"), open_hand)
        game = Game.start(record["deck"], record["cut"], mode, record.get("wild"))
        moves = [move_of(entry) for entry in record["history"]]
    except (KeyError, TypeError) as error:
        raise ValueError(f"that is not a game's record, read from JSON: {error!r}") from None

    turns: list[tuple[SeatView, Move]] = []
    for number, move in enumerate(moves, 1):
        if move is None:
            raise ValueError(f"move {number} is of a type that this release does not know")
        turns.append((seat_view(game, [made for _, made in turns], move.seat), move))
        try:
            game = game.apply(move)
        except IllegalMove as illegal:
            raise ValueError(f"move {number} breaks the rules: {illegal}") from None
    return turns
