"""Signing staff in, and what they change of their own accounts."""

from hashlib import sha256

from ddz_accounts.passwords import check_length, clean_username
from ddz_accounts.rate_limits import RateLimits
from ddz_accounts.tokens import new_token, token_digest
from ddz_admin.acting import Acting
from ddz_admin.refusals import checked
from ddz_console import app_codes
from ddz_runtime.http.refusals import Refused
from ddz_runtime.process.service import Context
from ddz_store.home.support import staff
from ddz_store.home.support.staff import StaffMember
from ddz_store.home.tries import Limit

_PERIOD_SECONDS = 600
_FOR_AN_ACCOUNT_FROM_AN_ADDRESS = 10
_FOR_AN_ACCOUNT = 30
_FROM_AN_ADDRESS = 60
_WRONG_CODE = "That is not the app's present code, or it has been used. Wait for the next."


class Sessions:
    """Each method raises `Refused` where it cannot be done."""

    def __init__(self, context: Context) -> None:
        self._store, self._random = context.store, context.random
        self._rate_limits = RateLimits(context.store)

    async def sign_in(self, typed_name: str, password: str, code: str, address: str) -> str:
        """Returns the new session's token."""
        try:
            username = clean_username(typed_name)
        except Refused:
            raise Refused("wrong_password") from None
        member = await staff.find(self._store, username)
        stored = member.password_hash if member else None
        # A new password has its own counts, so a reset lets its owner in during an attack.
        target = f"staff-password:{sha256(f'{username} {stored}'.encode()).hexdigest()[:16]}"
        own, *shared = limits = [
            Limit(f"{target}:{address}", _FOR_AN_ACCOUNT_FROM_AN_ADDRESS, _PERIOD_SECONDS),
            Limit(target, _FOR_AN_ACCOUNT, _PERIOD_SECONDS),
            Limit(f"staff-passwords-from:{address}", _FROM_AN_ADDRESS, _PERIOD_SECONDS),
        ]
        is_right = await self._rate_limits.password_matches(stored, password, *limits)
        if not is_right or member is None:
            raise Refused("wrong_password")
        if member.app_secret and not code.strip():
            message = "Send the code from your one-time-password app too, as `code`."
            raise Refused("wrong_password", message=message, cause="code_needed")
        token = new_token(self._random)
        is_open = await staff.open_session(
            self._store,
            username=username,
            digest=token_digest(token),
            checked_hash=member.password_hash,
            code_step=app_codes.step_of(member.app_secret, code) if member.app_secret else None,
            forgiven_tries=own.what,
            given_back_tries="\n".join(limit.what for limit in shared),
        )
        if not is_open:
            raise _wrong_code() if member.app_secret else Refused("wrong_password")
        return token

    async def change_password(
        self, acting: Acting, member: StaffMember, token: str, password: str, new_password: str
    ) -> None:
        check_length(new_password, "new_password")
        await self._confirm(member, token, password)
        hashed = await self._rate_limits.hash_password(new_password)
        acted = await staff.set_password(
            self._store,
            username=member.username,
            password_hash=hashed,
            own_session=token_digest(token),
            entry=acting.entry("own-password", member.name, None),
        )
        checked(acted, member.name)

    async def set_second_step(
        self, acting: Acting, member: StaffMember, token: str, password: str, secret: str | None
    ) -> None:
        """With no secret, it turns the second step off."""
        await self._confirm(member, token, password)
        action = "second-step-on" if secret else "second-step-off"
        acted = await staff.set_second_step(
            self._store,
            username=member.username,
            app_secret=secret,
            own_session=token_digest(token),
            entry=acting.entry(action, member.name, None),
        )
        checked(acted, member.name)

    async def _confirm(self, member: StaffMember, token: str, password: str) -> None:
        what = f"staff-session:{token_digest(token)[:16]}"
        limit = Limit(what, _FOR_AN_ACCOUNT_FROM_AN_ADDRESS, _PERIOD_SECONDS)
        if not await self._rate_limits.password_matches(member.password_hash, password, limit):
            raise Refused("wrong_password", cause="wrong_present_password")


def check_code(secret: str, code: str) -> None:
    if app_codes.step_of(secret, code) is None:
        raise _wrong_code()


def _wrong_code() -> Refused:
    return Refused("wrong_password", message=_WRONG_CODE, cause="wrong_code")
