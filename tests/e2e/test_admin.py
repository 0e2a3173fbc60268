"""`ddz admin` against a running system. `ddz check` must pass after each test."""

import asyncio
import json
import re
import secrets
import time
from datetime import date, datetime

import aio_pika
import pytest
from typer.testing import CliRunner

from ddz_cli.main import build_app
from ddz_protocol.internal.commands import AskTable
from ddz_protocol.messages import to_line, to_text
from ddz_protocol.public.requests import Leave
from ddz_runtime.bus.memory import MemoryBus
from ddz_runtime.bus.worker import DeadLetter
from ddz_runtime.config.rooms import load_rooms
from ddz_runtime.config.settings import Settings
from ddz_runtime.process.service import Context
from ddz_store import Store
from ddz_store.connection import Options, connect
from tests.harness.console import Console
from tests.harness.frame_checker import cards_in
from tests.harness.stack import STEADY, Stack
from tests.tournaments.cup import Cup

pytestmark = pytest.mark.long

SECRET = re.compile("[0-9a-f]{64}")


@pytest.fixture(scope="module")
def stack(servers, tmp_path_factory):
    with Stack(servers, tmp_path_factory.mktemp("admin"), copies=1, **STEADY) as started:
        yield started


@pytest.fixture
async def ddz(stack, monkeypatch):
    monkeypatch.setattr("ddz_cli.live.configure_logs", lambda *_: None)  # It lasts for the process.
    servers = {"DDZ_REDIS_URL": stack.servers.redis_url, "DDZ_AMQP_URL": stack.servers.amqp_url}
    environment = {**servers, "DDZ_NAMESPACE": stack.namespace, "USER": "ops"}

    async def run(*arguments, status=0):
        done = await asyncio.to_thread(CliRunner().invoke, build_app(), arguments, env=environment)
        assert done.exit_code == status, (done.output, done.exception)
        return json.loads(done.stdout) if "--json" in arguments else done.output

    yield run
    assert "all is well" in await run("check")


async def balances(lobby, game):
    return [(await lobby.me(player))["balance"] for player in game.seats]


async def test_a_frozen_table_is_found_looked_at_and_called_off(ddz, lobby, game, tmp_path):
    landlord = await game.bid_top()
    player = await ddz("admin", "player", landlord.account.id, "--json")
    assert (player["state"], player["table"], player["balance"]) == ("playing", game.id, 10_000)
    table = await ddz("admin", "--json", "table", game.id)
    assert (table["phase"], table["turn"], table["to_move"]) == ("playing", 1, landlord.table.seat)
    assert table["ms_left"] > 0
    assert table["gateways"] == [player["gateway"]] * 3
    assert [event["type"] for event in table["events"]] == ["bid", "landlord"]
    assert cards_in(table["events"]) == set(table["events"][1]["kitty"])

    assert "no finished game" in await ddz("admin", "refund", game.id, status=1)
    assert "aborted" in await ddz("admin", "abort", game.id)
    for seated in game.seats:
        await seated.expect("finished", reason="aborted", deltas=[0, 0, 0])
    await landlord.do("join", room=lobby.room)
    (tmp_path / "game.json").write_text(json.dumps(await lobby.record(game.id)))
    assert "bids 20" in await ddz("replay", str(tmp_path / "game.json"))


async def test_a_refund_is_made_once_and_the_house_covers_what_was_spent(ddz, lobby, game):
    winner = await game.bid_top()
    won = (await game.run_out(winner))["deltas"][winner.table.seat]
    who, spent = winner.account.id, str(5 - 10_000 - won)
    assert "at most" in await ddz("admin", "adjust", who, "-99999", "--reason=no", status=1)
    assert (await ddz("admin", "adjust", who, spent, "--reason=a spree", "--json"))["balance"] == 5

    assert (await ddz("admin", "refund", game.id, "--json"))["house"] == 5 - won
    assert not (await ddz("admin", "refund", game.id, "--json"))["changed"]
    assert sorted(await balances(lobby, game)) == [0, 10_000, 10_000]
    movements = (await ddz("admin", "player", who, "--json"))["movements"]
    reasons = [f"refund {game.id}", "adjustment: a spree", f"game {game.id}", "sign-up"]
    assert [movement["why"] for movement in movements] == reasons
    actions = (await ddz("admin", "log", "--count=2", "--json"))["actions"]
    assert [(one["by"], one["action"]) for one in actions] == [("ops", "refund"), ("ops", "adjust")]


async def test_a_ban_shuts_a_player_out_and_autoplay_finishes_their_game(ddz, lobby, game):
    banned, waiting = await game.bid_top(), await lobby.connect()
    await waiting.do("join", room=lobby.room)
    # The chips that their game may cost them cannot be taken.
    taking = await ddz("admin", "adjust", banned.account.id, "-10000", "--reason=x", status=1)
    assert "at most 9,360" in taking
    for player in (banned, waiting):
        await ddz("admin", "ban", player.account.id, "--reason=abuse")
        assert await player.close_code() == 1008
        assert player.frames[-1]["code"] == "banned"
    others = [player for player in game.seats if player is not banned]
    await asyncio.gather(*(player.play_to_the_end() for player in others))
    await lobby.expect_counts(waiting=0, playing=0)

    assert await (await lobby.open()).refusal("hello", token=banned.account.token) == "banned"
    await ddz("admin", "unban", banned.account.id)
    assert (await lobby.connect(banned.account)).frames[0]["last_game"] == game.id


async def test_a_player_is_found_by_name_and_their_text_stays_text(ddz, lobby):
    player = (await lobby.http.post("/api/players", json={"name": "独一无二"})).json()
    await ddz("admin", "adjust", "独一无二", "7", "--reason=\x1b[2J")
    shown = await ddz("admin", "player", "独一无二")
    await lobby.http.post("/api/players", json={"name": "独一无二"})
    assert "several players" in await ddz("admin", "ban", "独一无二", status=1)
    assert player["id"] in shown
    assert "\x1b" not in shown


async def test_a_tournament_is_made_run_and_printed(ddz, lobby, monkeypatch):
    monkeypatch.setenv("DDZ_TIME_ZONE", "Asia/Shanghai")
    day = date.fromtimestamp(time.time() + 3 * 86_400)
    terms = ["--at", f"{day} 20:00", "--repeats", "Weekly", "--scoring", "duplicate"]
    made = await ddz("admin", "tournament", "create", "Friday cup", *terms, "--json")
    cup = Cup(lobby, None, made["id"])
    noon = datetime.fromisoformat(f"{day}T12:00Z")
    assert (await cup.read())["starts_at"] == noon.timestamp() * 1000
    assert "Friday cup" in await ddz("admin", "tournament", "list")
    assert "1 to 9" in await ddz("admin", "tournament", "create", "A", "--rounds", "0", status=1)

    pest, *others = [await lobby.sign_up() for _ in range(3)]
    for player in (pest, *others):
        await cup.do("join", player)
    await ddz("admin", "tournament", "remove", cup.id.lower(), pest.id)
    lines = (await ddz("admin", "tournament", "csv", cup.id)).splitlines()
    assert len(lines) == 1 + len(others)
    assert (await ddz("admin", "tournament", "start", cup.id, "--json"))["state"] == "running"
    sequel = (await cup.until(lambda read: read["next"]))["next"]
    assert (await ddz("admin", "tournament", "show", sequel, "--json"))["repeats"] == "weekly"
    assert "cancelled" in await ddz("admin", "tournament", "cancel", sequel)
    assert "No tournament" in await ddz("admin", "tournament", "csv", "nothing", status=1)


@pytest.fixture
async def console(stack):
    """An admin of a console on the stack's Redis and broker."""
    settings = Settings(amqp_url=stack.servers.amqp_url)
    store = Store(connect(stack.servers.redis_url, Options()), stack.namespace)
    async with Console(Context(settings, load_rooms(None), store, MemoryBus())) as opened:
        yield await opened.hire("admin", f"admin-{secrets.token_hex(4)}")
    await store.servers.close()


@pytest.mark.parametrize("way", ["shell", "console"])
async def test_dead_letters_are_listed_retried_and_dropped(ddz, console, stack, way):
    async def treat(treatment):
        if way == "shell":
            found = await ddz("admin", "dead-letters", treatment, "--json")
        elif treatment == "list":
            found = await console.get("dead-letters")
        else:
            found = await console.do(f"dead-letters/{treatment}")
        assert not re.search(f"{key}|RJ|3S", str(found))
        assert way == "shell" or "broken" not in str(found)
        return found

    key = secrets.token_hex(32)
    ask = to_text(AskTable("probe", "nobody", 1, 1, Leave(table="none")))
    state = f'["broken",["RJ"],"TH3S6H","{key}"'
    letters = [DeadLetter("table", "KeyError", ask), DeadLetter("table", "corrupt", state)]
    async with await aio_pika.connect(stack.servers.amqp_url) as connection:
        channel = await connection.channel()
        probe = await channel.declare_queue(f"{stack.namespace}.gateway.probe", exclusive=True)
        await probe.bind(f"{stack.namespace}.gateways", probe.name)
        message = aio_pika.Message(b"\n".join(map(to_line, letters)))
        await channel.default_exchange.publish(message, f"{stack.namespace}.dead-letters")

        listed = await treat("list")
        assert [letter["reason"] for letter in listed["letters"]] == ["KeyError", "corrupt"]
        retried = await treat("retry")
        assert (retried["retried"], retried["kept"]) == (1, 1)
        async with probe.iterator() as answers:
            assert b'"not_seated"' in (await anext(answers)).body
    assert (await treat("drop"))["dropped"] == 1


async def test_staff_are_shown_no_secret_of_a_live_game_or_a_deal_to_come(
    ddz, console, game, stack
):
    await game.bid_top()
    who = game.seats[0].account.id
    stored = [stack.probe.player(who).fields(), stack.probe.seating(game.id).fields()]
    assert all(SECRET.search(str(fields)) for fields in stored)

    commands = [("tables",), ("table", game.id), ("player", who), ("players", "Player"), ("log",)]
    shown = [await ddz("admin", *command, "--json") for command in commands]
    paths = ["overview", "tables", f"tables/{game.id}", "players", f"players/{who}", "log"]
    shown += [await console.get(path) for path in (*paths, f"players/{who}/games")]
    assert game.id in str(shown)
    assert not SECRET.search(str(shown))


async def test_a_finished_game_is_published_for_archiving(lobby, game, stack):
    async with await aio_pika.connect(stack.servers.amqp_url) as connection:
        archive = await (await connection.channel()).declare_queue(exclusive=True)
        await archive.bind(f"{stack.namespace}.games")
        await game.pass_three_times()
        async with archive.iterator() as messages:
            records = (json.loads(message.body) async for message in messages)
            ours = await anext(record async for record in records if record["table"] == game.id)
    assert ours == await lobby.record(game.id)
