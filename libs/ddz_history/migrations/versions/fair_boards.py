"""What keeps the banned, and wins over new accounts, off the boards."""

from alembic import op
from sqlalchemy import BigInteger, Column, text

revision = "2"
down_revision = "1"


def upgrade() -> None:
    for name in ("newcomer_wins", "banned_at", "cleared_at"):
        op.add_column("players", Column(name, BigInteger, nullable=False, server_default="0"))
    for name, columns, games in (
        ("ix_players_rating", ["rating", "id"], "rated_games"),
        ("ix_players_week", ["week", "week_gain", "id"], "week_games"),
    ):
        where = text(f"{games} >= 10 AND banned_at = 0")
        op.drop_index(name, "players")
        op.create_index(name, "players", columns, postgresql_where=where, sqlite_where=where)
