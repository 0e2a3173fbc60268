"""Signing up, in and out, and the other changes to an account."""

import math
from contextlib import suppress
from datetime import datetime, timedelta
from typing import NamedTuple

from ddz_accounts.invitations import invitation_id
from ddz_accounts.names import MAX_NAME_CHARS, bad_name, clean_name
from ddz_accounts.passwords import check_length, clean_username, digits_of
from ddz_accounts.rate_limits import RateLimits
from ddz_accounts.tokens import new_token, token_digest
from ddz_engine import Chips
from ddz_gateway.accounts import guessing
from ddz_gateway.accounts.forbidden_words import load_forbidden_words
from ddz_protocol.internal.errors import Unavailable
from ddz_protocol.internal.lookalikes import looks_of
from ddz_protocol.public.frames import Profile
from ddz_runtime.http.refusals import Refused
from ddz_runtime.process.service import Context
from ddz_store.home import accounts
from ddz_store.home.accounts import AccountChange, Credentials
from ddz_store.home.history import retention
from ddz_store.home.tries import Limit
from ddz_store.policy import SIMULATED_PREFIX

# The page has a picture for each number below this.
AVATARS = 6
_TOP_UP_TO = 1_000


class SignIn(NamedTuple):
    # For one more device.
    token: str
    with_reset_code: bool


class Accounts:
    """Each method raises `Refused` where it cannot be done."""

    def __init__(self, context: Context) -> None:
        self.rate_limits = RateLimits(context.store)
        self._store = context.store
        self._settings = context.settings
        self._cheapest_entry = min(room.min_balance for room in context.rooms.values())
        self._random = context.random
        self._forbidden_words = load_forbidden_words(context.settings.forbidden_words_file)

    def accept_name(self, typed: str, most_chars: int = MAX_NAME_CHARS) -> str:
        """The name as it is stored."""
        name = clean_name(typed, most_chars)
        if self._forbidden_words.are_in(name):
            raise bad_name("name_forbidden", "that name is not allowed here")
        return name

    async def sign_up(
        self, name: str, address: str, simulated: bool = False, invitation: str | None = None
    ) -> tuple[str, str]:
        """Returns the new player's id and token."""
        if (await self._store.condition()).is_nearly_full:
            raise Refused("server_full")
        player = (SIMULATED_PREFIX if simulated else "") + self._random.randbytes(8).hex()
        token = new_token(self._random)
        settings = self._settings
        is_limited = settings.signups_per_minute and not simulated
        utc_offset = datetime.now(settings.zone).utcoffset() or timedelta()
        change = await accounts.sign_up(
            self._store,
            player=player,
            digest=token_digest(token),
            name=name,
            balance=settings.starting_chips,
            address=address,
            most_a_minute=settings.signups_per_minute if is_limited else None,
            most_a_day=settings.signups_per_day or None if is_limited else None,
            invitation=invitation and invitation_id(invitation),
            needs_invitation=settings.signup == "invite" and not simulated,
            utc_offset_ms=round(utc_offset.total_seconds() * 1000),
        )
        wait_seconds = change.wait_seconds or 0
        if wait_seconds > 60:
            hours = math.ceil(wait_seconds / 3600)
            message = f"Too many sign-ups from this address today. Try again in {hours} h."
            raise Refused("rate_limited", wait_seconds, message, "too_many_signups_today")
        if wait_seconds:
            message = f"Too many sign-ups from this address. Try again in {wait_seconds} s."
            raise Refused("rate_limited", wait_seconds, message, "too_many_signups")
        _check(change)
        return player, token

    async def find(self, token: str) -> Profile | None:
        account = await accounts.find_by_token(self._store, token_digest(token))
        return account.profile() if account else None

    async def profile(self, token: str) -> Profile:
        if profile := await self.find(token):
            return profile
        raise Refused("unauthorized")

    async def change_profile(self, player: str, name: str | None, avatar: int | None) -> None:
        _check(await accounts.change_profile(self._store, player=player, name=name, avatar=avatar))

    async def add_password(
        self, player: str, username: str, password: str, address: str, device: str | None
    ) -> None:
        username = clean_username(username)
        check_length(password, "password")
        hashed = await self.rate_limits.hash_password(password, guessing.from_address(address))
        _check(
            await accounts.add_password(
                self._store,
                player=player,
                username=username,
                looks=looks_of(username),
                password_hash=hashed,
                address_mark=guessing.mark(username, address),
                device_mark=guessing.mark(username, device),
            )
        )

    async def change_password(
        self, profile: Profile, token: str, password: str, new_password: str
    ) -> None:
        """Only this token goes on working."""
        if not profile.username:
            raise Refused("no_password", message="A guest has no password to change. Add one.")
        check_length(new_password, "new_password")
        present = await self._confirm(profile.username, password, token)
        limit = guessing.for_new_passwords(profile.username)
        hashed = await self.rate_limits.hash_password(new_password, limit)
        digest = token_digest(token)
        tries = guessing.from_device(digest).what
        _check(
            await accounts.change_password(
                self._store,
                player=profile.id,
                digest=digest,
                checked_hash=present.password_hash,
                new_hash=hashed,
                forgiven_tries=tries,
            )
        )

    async def sign_in(
        self, username: str, password: str, address: str, device: str | None
    ) -> SignIn:
        username, token = clean_username(username), new_token(self._random)
        found = await accounts.find_credentials(
            self._store, username=username, looks=looks_of(username)
        )
        # Every spelling of a name counts against the same limits.
        username = found.username if found else username
        limits = guessing.for_signing_in(username, found, address, device)
        if not await self._is_right(found, password, *limits.all) or found is None:
            raise Refused("wrong_password")
        change = await accounts.sign_in(
            self._store,
            player=found.player,
            digest=token_digest(token),
            checked_hash=found.password_hash,
            forgiven_tries=limits.forgiven,
            address_mark=guessing.mark(username, address),
            device_mark=guessing.mark(username, device),
            given_back_try=limits.given_back,
        )
        _check(change)
        return SignIn(token, with_reset_code=found.is_reset_code)

    async def sign_out(self, profile: Profile, token: str, device: str | None) -> None:
        mark = guessing.mark(profile.username or "", device)
        _check(
            await accounts.sign_out(
                self._store, player=profile.id, digest=token_digest(token), device_mark=mark
            )
        )

    async def delete(self, profile: Profile, token: str, password: str) -> None:
        if profile.username:
            await self._confirm(profile.username, password, token)
        _check(await accounts.delete(self._store, profile.id))
        # So that the name is gone when they look. A timer does whatever this leaves.
        with suppress(Unavailable):
            await retention.remove_deleted_names(self._store, profile.id)

    async def top_up(self, player: str) -> Chips:
        """Returns the chips given."""
        entry = self._cheapest_entry
        change = await accounts.top_up(
            self._store, player=player, poor_below=entry, up_to=max(_TOP_UP_TO, 2 * entry)
        )
        _check(change)
        return change.chips or 0

    async def _confirm(self, username: str, password: str, token: str) -> Credentials:
        """For a player who is signed in already."""
        found = await accounts.find_credentials(self._store, username=username)
        limit = guessing.from_device(token_digest(token))
        if found and await self._is_right(found, password, limit):
            return found
        raise Refused("wrong_password", cause="wrong_present_password")

    async def _is_right(self, found: Credentials | None, password: str, *limits: Limit) -> bool:
        stored = found.password_hash if found else None
        if found and found.is_reset_code:
            password = digits_of(password)
        return await self.rate_limits.password_matches(stored, password, *limits)


def _check(change: AccountChange) -> None:
    if change.refusal:
        raise Refused(change.refusal, change.wait_seconds or 0)
