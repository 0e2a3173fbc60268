"""Marks practice games, and takes the names of deleted accounts out of records."""

import json
import zlib

from alembic import op
from sqlalchemy import (
    Boolean,
    Column,
    bindparam,
    column,
    exists,
    false,
    or_,
    select,
    table,
    text,
    update,
)

from ddz_protocol.kept_records import without_names

revision = "3"
down_revision = "2"

_GAMES_AT_ONCE = 1_000
_PLAYERS = [f"player_{seat}" for seat in range(3)]
_games = table("games", *map(column, ["id", "record", "is_rated", "is_practice", *_PLAYERS]))
_seats = table("seats", column("player"), column("game"))


def upgrade() -> None:
    op.add_column("games", Column("is_practice", Boolean, nullable=False, server_default=false()))
    _rewrite_games()
    where = text("is_practice")
    op.create_index(
        "ix_games_practice", "games", ["finished_at"], postgresql_where=where, sqlite_where=where
    )


def _rewrite_games() -> None:
    sql, games, after = op.get_bind(), _games.c, ""
    # Deleting an account has always removed its rows of `seats`.
    is_deleted = [
        (games[name] != "")
        & ~exists().where(_seats.c.player == games[name], _seats.c.game == games.id)
        for name in _PLAYERS
    ]
    wanted = select(games.id, games.record, *is_deleted).where(or_(~games.is_rated, *is_deleted))
    wanted = wanted.order_by(games.id).limit(_GAMES_AT_ONCE)
    rewrite = update(_games).where(games.id == bindparam("game"))
    rewrite = rewrite.values(record=bindparam("new"), is_practice=bindparam("practice"))
    while page := sql.execute(wanted.where(games.id > after)).all():
        changes = []
        for game, stored, *deleted in page:
            record = zlib.decompress(stored).decode()
            fields = json.loads(record)
            is_practice = bool(fields.get("practice") and not fields.get("party"))
            if seats := [seat for seat in range(3) if deleted[seat]]:
                stored = zlib.compress(without_names(record, seats).encode())
            if is_practice or seats:
                changes.append({"game": game, "new": stored, "practice": is_practice})
        if changes:
            sql.execute(rewrite, changes)
        after = page[-1].id
