"""Accounts, and the tokens and passwords that open them. A token is known only by its digest."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct, convert

from ddz_protocol.public.frames import Profile
from ddz_store.calls import Failed, Reply, lua_batch, lua_call, not_durable
from ddz_store.home.names import index_fields
from ddz_store.store import Store


class Account(Reply):
    id: str
    name: str
    balance: int
    games: int
    wins: int
    username: str | None
    avatar: int = 0
    next_top_up_at: int | None = None

    def profile(self) -> Profile:
        return convert(self, Profile, from_attributes=True)


class Credentials(Reply):
    # As it is stored.
    username: str
    player: str
    password_hash: str
    # Whether the hash is that of an operator's one-time code.
    is_reset_code: bool
    # Marks of the addresses and devices that the account last signed in from, with spaces between.
    known_addresses: str
    known_devices: str


class AccountChange(Reply):
    # The code of an HTTP error, where nothing was changed.
    refusal: str | None
    wait_seconds: int | None
    # What the balance changed by.
    chips: int | None


class Guest(Struct, kw_only=True):
    player: str
    keep_ms: int


async def sign_up(store: Store, *, name: str, **details: Any) -> AccountChange:
    """`details` are those of `_sign_up`."""
    details.update(index_fields(name))
    return await _sign_up(store, name=name, **details)


@lua_call
async def _sign_up(
    store: Store,
    *,
    player: str,
    digest: str,
    name: str,
    folded: str,
    looks: str,
    balance: int,
    address: str,
    most_a_minute: int | None,
    most_a_day: int | None = None,
    invitation: str | None = None,
    needs_invitation: bool = False,
    utc_offset_ms: int = 0,
) -> AccountChange:
    """The invitation, which is given by its id, is used only if nothing is refused."""


@lua_call
async def refuse_stranger(store: Store, digest: str) -> str | None:
    """The code of why this is not the token of a member in good standing."""


@lua_call
async def find_by_token(store: Store, digest: str) -> Account | None: ...


@lua_call
@not_durable
async def find_owner(store: Store, digest: str) -> str | None: ...


@lua_call
@not_durable
async def is_engaged(store: Store, player: str) -> bool:
    """Whether a socket of theirs is at a table or in a queue."""


@lua_call
async def find_credentials(store: Store, *, username: str, looks: str = "") -> Credentials | None:
    """Of that very name; or else of the stored name with one of those looks, if only one has."""


@lua_call
async def add_password(
    store: Store,
    *,
    player: str,
    username: str,
    looks: str,
    password_hash: str,
    address_mark: str | None,
    device_mark: str | None = None,
) -> AccountChange: ...


async def change_profile(
    store: Store, *, player: str, name: str | None, avatar: int | None
) -> AccountChange:
    fields = index_fields(name or "")
    return await _change_profile(store, player=player, name=name, avatar=avatar, **fields)


@lua_call
async def _change_profile(
    store: Store, *, player: str, name: str | None, folded: str, looks: str, avatar: int | None
) -> AccountChange: ...


@lua_call
async def change_password(
    store: Store, *, player: str, digest: str, checked_hash: str, new_hash: str, forgiven_tries: str
) -> AccountChange:
    """Revokes every token but this one, and starts that count of tries anew."""


@lua_call
async def sign_in(
    store: Store,
    *,
    player: str,
    digest: str,
    checked_hash: str,
    forgiven_tries: str | None,
    address_mark: str | None,
    device_mark: str | None = None,
    given_back_try: str | None = None,
) -> AccountChange:
    """Adds a device's token, which may sign the oldest out.

    It starts one count of tries anew, and takes this try off another.
    """


@lua_call
async def sign_out(
    store: Store, *, player: str, digest: str, device_mark: str | None
) -> AccountChange: ...


@lua_call
async def delete(store: Store, player: str) -> AccountChange:
    """Its chips go to the house."""


@lua_batch
@not_durable
async def delete_lapsed(store: Store, rows: Sequence[Guest]) -> list[bool | Failed]:
    """Whether each was deleted. None is who is invited, on line, seated, banned or competing."""


@lua_call
@not_durable
async def delete_lapsed_new_guests(store: Store, *, keep_ms: int, most: int) -> list[bool]:
    """Of the guests who never finished a game. Whether each that it looked at was deleted."""


@lua_call
async def top_up(store: Store, *, player: str, poor_below: int, up_to: int) -> AccountChange: ...
