"""Tournaments that have ended, and their entrants' places."""

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, Double, LargeBinary, Text

revision = "4"
down_revision = "3"

_ID = Text().with_variant(Text(collation="C"), "postgresql")


def upgrade() -> None:
    op.create_table(
        "tournaments",
        Column("id", _ID, primary_key=True),
        *(Column(name, Text, nullable=False) for name in ("name", "scoring", "head")),
        *(Column(name, BigInteger, nullable=False) for name in ("ended_at", "entrants")),
        Column("has_games", Boolean, nullable=False),
        Column("book", LargeBinary, nullable=False),
    )
    op.create_index("ix_tournaments_ended", "tournaments", ["has_games", "ended_at"])
    op.create_table(
        "places",
        Column("player", _ID, primary_key=True),
        Column("tournament", _ID, primary_key=True),
        Column("rank", BigInteger, nullable=False),
        Column("score", Double, nullable=False),
    )
