"""The named calls of `ddz_client`, and the example that watches, against the real services."""

import asyncio
import secrets
import sys
from pathlib import Path

import pytest

import ddz_client as ddz
from ddz_client import Client, DdzError, Watcher
from tests.harness.checked_socket import WAIT_S
from tests.harness.frame_checker import FrameChecker
from tests.harness.game import eager_move
from tests.harness.lobby import Lobby
from tests.harness.stack import NEVER
from tests.harness.stage import Stage, until
from tests.history.records import bare_record, settle

EXAMPLE = Path(__file__).parents[2] / "examples" / "watch.py"


@pytest.fixture
async def stack(servers):
    async with Stage(servers.redis_url) as stage:
        yield stage


@pytest.fixture
async def lobby(stack):
    async with Lobby(stack) as opened:
        yield opened


async def refusal(awaitable):
    with pytest.raises(DdzError) as raised:
        await awaitable
    return raised.value.cause or raised.value.code


async def test_an_account_from_signing_up_to_deleting_it(stack):
    url, username = stack.urls[0], f"user-{secrets.token_hex(4)}"
    guest = await ddz.sign_up(url, "Robot")
    assert await refusal(ddz.change_profile(url, guest.token, name="")) == "name_length"
    await ddz.change_profile(url, guest.token, avatar=3)
    me = await ddz.change_profile(url, guest.token, name="机器人")
    assert (me["name"], me["avatar"]) == ("机器人", 3)
    assert await refusal(ddz.top_up(url, guest.token)) == "not_poor"

    await ddz.set_password(url, guest.token, username, "first password")
    await ddz.change_password(url, guest.token, "first password", "second password")
    account = await ddz.sign_in(url, username, "second password")
    assert (account.id, account.name) == (guest.id, "机器人")
    await ddz.sign_out(url, guest.token)
    assert await refusal(ddz.fetch_me(url, guest.token)) == "unauthorized"
    await ddz.delete_account(url, account.token, "second password")
    assert await refusal(ddz.fetch_me(url, account.token)) == "unauthorized"


async def test_friends_play_a_rematch_while_a_watcher_follows_them(stack):
    url, room = stack.urls[0], stack.unused_room()
    ann, bo = [await ddz.sign_up(url, name) for name in ("Ann", "Bo")]

    async def ends_seen(watcher):
        return [frame["table"] async for frame in watcher if frame["type"] == "finished"]

    async def until_watched(view):
        await until(lambda: host.state.table and host.state.table.watchers)
        return eager_move(view)

    async with (
        asyncio.timeout(WAIT_S),
        Client(url, ann.token, observer=FrameChecker()) as host,
        Client(url, bo.token, observer=FrameChecker()) as guest,
    ):
        code = await host.party_open(room, mode="rob")
        await guest.party_join(code.lower())
        assert guest.state.party["seat"] == 1
        async with Watcher(stack.urls, code=code, observer=FrameChecker()) as watcher:
            watching = asyncio.create_task(ends_seen(watcher))
            await guest.party_ready()
            await host.party_bots()  # The guest is then no longer ready, and has to be again.
            games = []
            for _ in range(2):
                await host.party_ready()
                playing = host.play_game(until_watched), guest.play_game(until_watched)
                games.append((await asyncio.gather(*playing))[0].table)
                await guest.party_ready()
            await host.party_remove(1)
            assert await refusal(guest.play_game()) == "not_seated"
            await host.party_leave()
            assert await watching == games

    assert [game["table"] for game in await ddz.fetch_history(url, bo.token)] == games[::-1]
    review, record = await ddz.fetch_review(url, games[0]), await ddz.fetch_game(url, games[0])
    assert (len(review["moves"]), record["mode"]) == (len(record["history"]), "rob")


async def test_calls_at_a_table(servers):
    async with (
        Stage(servers.redis_url, bot_delay_seconds=NEVER) as stage,
        Client(stage.urls[0], (await ddz.sign_up(stage.urls[0], "Robot")).token) as client,
    ):
        assert await refusal(client.say("hello")) == "not_seated"
        await client.practice("10-20", level="easy")
        with pytest.raises(DdzError, match="rate_limited"):  # noqa: PT012
            for _ in range(10):
                await client.say("hello")
        await client.autoplay(False)
        assert await refusal(client.hint()) in ("wrong_phase", "not_your_turn")
        await client.leave()
        await until(lambda: client.state.table.seats[client.state.table.seat]["autoplay"])
        await client.resign()
        assert (await client.play_game()).reason == "aborted"


async def test_two_pages_of_history_the_leaderboard_and_a_profile(servers, tmp_path):
    async with Stage(servers.redis_url, database_url=f"sqlite:///{tmp_path}/games.db") as stage:
        url = stage.urls[0]
        _, bo, _ = three = [await ddz.sign_up(url, name) for name in ("Ann", "Bo", "Cy")]
        seated = [([one.id for one in three], bare_record(landlord=1))] * 22
        tables = [record.table for record in await settle(stage.store, stage.probe, seated)]
        await until(lambda: stage.probe.archived() == tables)
        history = await ddz.fetch_history(url, bo.token, most=21)
        assert [game["table"] for game in history] == tables[:0:-1]
        assert (await ddz.fetch_leaderboard(url))[0]["name"] == "Bo"
        assert (await ddz.fetch_profile(url, bo.id))["wins"] == 22
        assert await refusal(ddz.fetch_profile(url, "?#")) == "not_found"
        assert (await ddz.fetch_notice(url))["draining"] is False


async def test_the_example_follows_a_game_from_its_link(lobby):
    url, game = lobby.stack.urls[0], await lobby.new_game()
    link = f"{url}/#watch={game.id}"
    example = await asyncio.create_subprocess_exec(
        sys.executable, EXAMPLE, link, stdout=asyncio.subprocess.PIPE
    )
    try:
        async with asyncio.timeout(WAIT_S):
            assert b"after 0 moves" in await example.stdout.readline()
            listed = next(one for one in await ddz.fetch_tables(url) if one["table"] == game.id)
            landlord = await game.bid_top()
            await game.run_out(landlord)
            lines = (await example.communicate())[0].decode().splitlines()
    finally:
        if example.returncode is None:
            example.kill()
            await example.wait()
    assert [seat["name"] for seat in listed["seats"]] == [one.account.name for one in game.seats]
    assert example.returncode == 0
    assert lines[0] == f"{landlord.account.name} bids 20"
    assert lines[-1].startswith("Game over")
