"""Tokens are random and stored hashed, so there is no signing secret to keep."""

import hmac
from hashlib import sha256
from random import Random

from ddz_runtime.config.settings import Settings


def new_token(random: Random) -> str:
    return random.randbytes(24).hex()


def token_digest(token: str) -> str:
    return sha256(token.encode()).hexdigest()


def is_load_test_key(offered: str | None, settings: Settings) -> bool:
    if offered is None or settings.loadtest_key is None:
        return False
    return hmac.compare_digest(offered.encode(), settings.loadtest_key.get_secret_value().encode())
