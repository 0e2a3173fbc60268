"""Whose a token is, only for counting requests. A route checks the token again before it acts."""

import asyncio
from collections import OrderedDict
from contextlib import suppress
from typing import NamedTuple

from ddz_accounts.tokens import token_digest
from ddz_gateway.accounts.allowances import Allowances
from ddz_protocol.internal.errors import Unavailable
from ddz_store import ScriptError, Store
from ddz_store.home import accounts

_FRESH_SECONDS = 60
_LOOKUP_SECONDS = 0.5
_MOST_TOKENS = 50_000


class _Owner(NamedTuple):
    player: str | None
    fresh_until: float


class TokenOwners:
    def __init__(self, store: Store, lookups: Allowances) -> None:
        """`lookups` bounds what one address's made-up tokens can cost Redis."""
        self._store = store
        self._lookups = lookups
        self._by_digest: OrderedDict[str, _Owner] = OrderedDict()

    async def find(self, token: str, address: str) -> str | None:
        digest, now = token_digest(token), asyncio.get_running_loop().time()
        known = self._by_digest.get(digest)
        if known and now < known.fresh_until:
            return known.player
        if not known and not self._lookups.take(address):
            return None
        # Noted first, so that requests which come meanwhile make no lookups of their own.
        player = known.player if known else None
        self._note(digest, _Owner(player, now + _FRESH_SECONDS))
        with suppress(Unavailable, ScriptError, TimeoutError):
            async with asyncio.timeout(_LOOKUP_SECONDS):
                player = await accounts.find_owner(self._store, digest=digest)
            self._note(digest, _Owner(player, now + _FRESH_SECONDS))
        return player

    def _note(self, digest: str, owner: _Owner) -> None:
        self._by_digest[digest] = owner
        self._by_digest.move_to_end(digest)
        if len(self._by_digest) > _MOST_TOKENS:
            self._by_digest.popitem(last=False)
