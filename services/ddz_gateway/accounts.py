"""Accounts. Tokens are random and stored hashed, so there is no signing secret to keep."""

from hashlib import sha256

from ddz_protocol.frames import Profile
from ddz_runtime.service import Context

STARTING_BALANCE = 10_000
# How the ids of a load test's players begin; `keys.lua` knows it too.
SIMULATED = "sim"


class TooManySignUps(Exception):
    def __init__(self, wait_seconds: int) -> None:
        super().__init__(f"Too many sign-ups from this address. Try again in {wait_seconds} s.")
        self.wait_seconds = wait_seconds


def token_digest(token: str) -> str:
    return sha256(token.encode()).hexdigest()


def profile_of(player: str, name: str, balance: str, games: str, wins: str) -> Profile:
    return Profile(id=player, name=name, balance=int(balance), games=int(games), wins=int(wins))


class Accounts:
    def __init__(self, context: Context) -> None:
        self._sign_up = context.store.script("ddz_gateway", "sign_up")
        self._profile = context.store.script("ddz_gateway", "profile")
        self._per_minute = context.settings.signups_per_minute
        self._random = context.random

    async def sign_up(self, name: str, address: str, simulated: bool = False) -> tuple[str, str]:
        """Returns the new player's id and token."""
        player, token = self._random.randbytes(8).hex(), self._random.randbytes(24).hex()
        player, per_minute = (SIMULATED + player, 0) if simulated else (player, self._per_minute)
        wait_seconds = await self._sign_up(
            player, token_digest(token), name, STARTING_BALANCE, address, per_minute
        )
        if wait_seconds:
            raise TooManySignUps(wait_seconds)
        return player, token

    async def profile(self, token: str) -> Profile | None:
        found = await self._profile(token_digest(token))
        return profile_of(*found) if found else None
