"""The page checks each deal, and says what it found."""

import asyncio
import json
import re

import pytest
from playwright.async_api import expect

from tests.browser.tabs import LAN_HOST, Tabs
from tests.harness.dealer import CHEATS, Dealer, run_documented_shell
from tests.harness.lobby import Lobby
from tests.harness.stage import Stage

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_a_game_on_plain_http_ends_with_the_mark_and_the_shell_agrees(
    browser, servers, tmp_path
):
    stage = Stage(servers.redis_url)
    rooms = stage.context.rooms
    rooms["10-20"] = rooms["10-20"].model_copy(update={"redeal": True})
    async with stage, Lobby(stage) as lobby, Tabs(browser, stage.urls[0], lobby) as tabs:
        tab = await tabs.new_player(host=LAN_HOST)
        assert await tab.page.evaluate("!crypto.subtle")
        others = [await lobby.connect() for _ in range(2)]
        for other in others:
            await other.do("join", room=lobby.room)
        await tab.room(lobby.room).click()

        async def pass_once(other):
            await other.until(lambda: other.table and other.table.my_turn)
            await other.do("bid", amount=0, **other.this_turn())
            await other.expect("table", redeals=1)

        await asyncio.gather(tab.press('#bids [data-amount="0"]'), *map(pass_once, others))
        await tab.received.until(lambda: tab.received.all("table")[-1]["redeals"])
        await tab.expect_hand(tab.table.hand)
        await expect(tab["#table"]).to_contain_text("Dealt again")
        await tab.page.reload()
        await tab.start_autoplay()
        await asyncio.gather(*(other.play_to_the_end() for other in others))

        await expect(tab["#deal-mark"]).to_have_text("Deal checked")
        await tab.press("#deal-mark")
        record = await lobby.record(tab.table.id)
        (tmp_path / "game.json").write_text(json.dumps(record))
        printed = await asyncio.to_thread(run_documented_shell, tmp_path)
        assert (printed["cut"], printed["deck"].split()) == (record["cut"], record["deck"])
        await expect(tab["#proof-key"]).to_have_text(printed["key"])
        await expect(tab["#proof-commitment"]).to_have_text(
            printed["seats"].split()[tab.table.seat]
        )


@pytest.mark.long
async def test_a_server_that_cheats_is_caught_and_another_devices_game_is_not_vouched_for(
    pages, gateway
):
    dealer = Dealer()
    gateway.welcome["commitment"] = dealer.commitment
    tab = await pages.open(socket=gateway)

    async def play(entropy, cheat=None):
        dealt, kitty, ending = dealer.deal(entropy, cheat)
        await gateway.deal(to_move=1, **dealt)
        gateway.event("landlord", 1, seat=1, stake=20, kitty=kitty)
        gateway.finish(**ending)

    for number, cheat in enumerate([None, *CHEATS], 1):
        await tab.room("10-20").press("Enter")
        gateway.answer(
            asked := await gateway.requests.expect("join", number), "queued", room="10-20"
        )
        await play(asked["entropy"], cheat)
        if cheat:
            await expect(tab["#proof [role=alert]"]).to_contain_text(re.compile(CHEATS[cheat]))
            await tab.escape()
        mark = "This deal failed its check" if cheat else "Deal checked"
        await expect(tab["#deal-mark"]).to_have_text(mark)
        await tab["#exit"].press("Enter")

    await play("0" * 64)
    await expect(tab["#deal-mark"]).to_have_text("Deal not checked")
