from contextlib import AsyncExitStack

import pytest
from argon2 import PasswordHasher

from tests.gateway.conftest import lobby, open_lobby  # noqa: F401
from tests.harness.console import Console


@pytest.fixture(autouse=True)
def cheap_hashes(monkeypatch):
    monkeypatch.setattr("ddz_accounts.passwords._HASHER", PasswordHasher(1, 8, 1))


@pytest.fixture
async def open_console():
    async with AsyncExitStack() as opened:
        yield lambda beside: opened.enter_async_context(Console(beside.stack.context))


@pytest.fixture
async def console(lobby, open_console):  # noqa: F811
    return await open_console(lobby)


@pytest.fixture
async def admin(console):
    return await console.hire("admin")
