"""Limits on password tries, which slow a guesser down without locking the owner out.

| who tries | is counted |
|---|---|
| a device that is signed in, or that has signed in to that account before | by itself |
| an address that the account has signed in from | for that account, and for all accounts |
| any other address | likewise, and with all other strangers to that account |
"""

from hashlib import sha256
from typing import NamedTuple

from ddz_store.home.accounts import Credentials
from ddz_store.home.tries import Limit

_PERIOD_SECONDS = 600
_FOR_ONE_ACCOUNT = 10
_WRONG_FOR_ALL_ACCOUNTS = 60
_FROM_ALL_STRANGERS = 100
# Right ones too, since each costs a hash. It is enough for a school that signs in together.
_PASSWORDS_FROM_AN_ADDRESS = 600


class SignInLimits(NamedTuple):
    all: list[Limit]
    # A right password starts the first of these counts anew, and takes its try off the second.
    forgiven: str | None = None
    given_back: str | None = None


def mark(username: str, address_or_device: str | None) -> str | None:
    """How an account remembers one."""
    return address_or_device and _digest(username, address_or_device)


def from_address(address: str) -> Limit:
    return Limit(f"passwords-from:{address}", _PASSWORDS_FROM_AN_ADDRESS, _PERIOD_SECONDS)


def from_device(token_digest: str) -> Limit:
    return Limit(f"password-of-device:{token_digest[:16]}", _FOR_ONE_ACCOUNT, _PERIOD_SECONDS)


def for_new_passwords(username: str) -> Limit:
    return Limit(f"new-passwords:{_digest(username)}", _FOR_ONE_ACCOUNT, _PERIOD_SECONDS)


def for_signing_in(
    username: str, found: Credentials | None, address: str, device: str | None
) -> SignInLimits:
    # A new password has its own counts, so an operator's reset code works in mid-attack.
    target = f"password:{_digest(username, found.password_hash if found else '')}"
    if found and (known := mark(username, device)) in found.known_devices.split():
        return SignInLimits([Limit(f"{target}:{known}", _FOR_ONE_ACCOUNT, _PERIOD_SECONDS)])
    for_account = Limit(f"{target}:{address}", _FOR_ONE_ACCOUNT, _PERIOD_SECONDS)
    wrong = Limit(f"wrong-passwords-from:{address}", _WRONG_FOR_ALL_ACCOUNTS, _PERIOD_SECONDS)
    limits = [for_account, wrong, from_address(address)]
    if not (found and mark(username, address) in found.known_addresses.split()):
        limits.append(Limit(target, _FROM_ALL_STRANGERS, _PERIOD_SECONDS))
    return SignInLimits(limits, forgiven=for_account.what, given_back=wrong.what)


def _digest(*parts: str) -> str:
    return sha256("\n".join(parts).encode()).hexdigest()[:16]
