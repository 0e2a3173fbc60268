"""With no option set, a school fits within the limits and a flood does not."""

import pytest

from ddz_gateway.accounts.allowances import Allowances
from ddz_gateway.http import request_limits
from ddz_runtime.config.settings import Settings
from tests.harness.stack import NO_LIMITS


@pytest.fixture
async def lobby(open_lobby, monkeypatch):
    """No allowance fills up again, however slowly the test runs."""
    monkeypatch.setattr(request_limits, "Allowances", lambda _, most: Allowances(2**-20, most))
    return await open_lobby(**Settings().model_dump(include=set(NO_LIMITS)))


async def test_an_address_may_make_a_thousand_requests_at_once_whoever_it_claims_to_be(lobby):
    statuses = []
    for number in range(1_001):
        claim = {"X-Forwarded-For": f"203.0.113.{number % 200}"}
        statuses.append((await lobby.http.get("/healthz", headers=claim)).status_code)
    assert statuses == [200] * 1_000 + [429]


async def test_an_address_may_sign_up_two_thousand_a_day(lobby):
    so_far = {"type": "string", "value": "1999", "expires_in": 3_600}
    lobby.stack.probe.load({"tries:signups-today:127.0.0.1": so_far})
    await lobby.sign_up()
    refused = await lobby.http.post("/api/players", json={"name": "Lin"})
    assert (refused.status_code, refused.json().get("cause")) == (429, "too_many_signups_today")
