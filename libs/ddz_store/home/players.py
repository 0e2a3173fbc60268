"""A player as matchmaking reads them."""

from ddz_store.calls import Reply


class Player(Reply):
    id: str
    # It changes with every field below but `name`, `avatar` and `seen_at`.
    version: str
    name: str
    avatar: int
    balance: int
    banned: bool
    epoch: int
    # None while they are off line, which they have been since `seen_at`.
    gateway: str | None
    seen_at: int
    # The room that they wait in or, if they have a table, play in.
    room: str | None
    table: str | None
    last_game: str | None
    # The id of their friends' table, which may have expired.
    party: str | None
    # For their next deal. They have a secret from their first `hello` on.
    secret: str | None = None
    entropy: str | None = None
