"""Secrets stay out of the logs, at the most talkative level."""

import json
import logging
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
import structlog

from ddz_runtime.bus.amqp import AmqpBus
from ddz_runtime.errors import StartupError
from ddz_runtime.process import logs
from tests.harness.lobby import Lobby
from tests.harness.stage import Stage


@pytest.fixture
def written(monkeypatch):
    """Turns our logging on for one test, and gives what has been logged so far."""
    monkeypatch.setattr(logging.root, "handlers", [])
    monkeypatch.setattr(logs, "_warned_at", {})
    pieces = []
    monkeypatch.setattr(logs, "sys", SimpleNamespace(stderr=Collector(pieces)))
    logs.configure_logs("test", "debug")
    yield lambda: "".join(pieces)
    structlog.reset_defaults()


class Collector:
    def __init__(self, pieces):
        self.write = pieces.append
        self.flush = lambda: None


@pytest.mark.parametrize("odd", ["", "@", "/", " ", '"', "'", "\\", "\\n", "&", "%40", "密"])
@pytest.mark.parametrize(
    "text", ["amqp://ddz:{}@host/", "redis://host?db=0&password={}", "/ws?token={}", "Bearer {}"]
)
def test_a_secret_is_hidden_wherever_it_is_logged(written, text, odd):
    text = text.format(f"hunter{odd}sesame")
    logs.log.debug("ours", url=text, nested={"urls": [text]}, kept="this")
    logging.getLogger("library").error("cannot reach %r", text, exc_info=OSError(text))
    assert "hunter" not in written()
    assert "sesame" not in written()
    ours, _ = map(json.loads, written().splitlines())
    assert ours["kept"] == "this"


async def test_a_wrong_broker_password_is_explained_and_not_shown(written, servers, monkeypatch):
    monkeypatch.setattr("ddz_runtime.bus.nodes.RECONNECT_SECONDS", 0)
    address = urlsplit(servers.amqp_url).netloc.rpartition("@")[2]
    with pytest.raises(StartupError, match="does not accept the user and password in DDZ_AMQP_URL"):
        await AmqpBus(f"amqp://ddz:hunter%2F2@{address}/", "logs").run()
    assert "ACCESS_REFUSED" in written()
    assert "hunter" not in written()


async def test_tokens_are_not_logged_however_they_are_sent(written, servers):
    async with Stage(servers.redis_url) as stage, Lobby(stage) as lobby:
        game = await lobby.new_game()
        player = game.mover
        token = player.account.token
        await lobby.me(player)
        await lobby.http.get(f"/api/me?token={token}", headers={"Authorization": token})
        await player.refusal("hello", token=token)
        await player.refusal("hello", token=[token])
        await game.pass_three_times()
    assert "game finished" in written()
    assert token not in written()
    assert urlsplit(servers.redis_url).password not in written()
