"""Call, rob and double."""

import asyncio

import pytest
from playwright.async_api import expect

from tests.browser.devices import Finger
from tests.browser.scripted_gateway import KITTY, ROB, bids_of, doubles_of
from tests.browser.table.test_whole_games import expect_result, play_to_the_end
from tests.harness.stack import ROB_ROOM

pytestmark = [pytest.mark.asyncio(loop_scope="session"), pytest.mark.long]


async def test_a_whole_game_on_a_phone_then_its_replay_and_review(tabs, lobby):
    tab = await tabs.new_player(has_touch=True, is_mobile=True)
    others = [await lobby.connect() for _ in range(2)]
    for other in others:
        await other.do("join", room=ROB_ROOM)
    await tab['button[data-mode="rob"]'].tap()
    await tab.room(ROB_ROOM).tap()
    for other in others:
        await other.expect("table")

    await asyncio.gather(play_to_the_end(Finger(tab)), *(o.play_to_the_end() for o in others))

    record = await lobby.record(tab.table.id)
    assert [move["amount"] for move in record["history"][:4]] == [10, 20, 40, 80]
    assert tab.table.seat in [move["seat"] for move in record["history"] if move.get("on")]
    await expect_result(tab, record)
    await expect(tab["#result-sum"]).to_contain_text("10Stake×8Robs: 3")
    paid = dict.fromkeys(
        abs(score) for seat, score in enumerate(record["scores"]) if seat != record["landlord"]
    )
    await expect(tab["#result-sum b"].last).to_have_text("/".join(map(str, paid)))

    await tab.press("#replay-open")
    said = ["Call", "Rob", "Rob", "Rob"]
    said += ["Double" if move["on"] else "Don't double" for move in record["history"][4:7]]
    await expect(tab["#review-moves li:nth-child(-n + 7) span"]).to_have_text(said)
    await tab.press('#review-moves [data-step="4"]')
    held = f'#replay [data-seat="{record["landlord"]}"] .held .card'
    await expect(tab[held]).to_have_count(20)


async def test_practice_and_a_friends_table_offer_it(tabs):
    tab = await tabs.new_player()
    await tab["#mode"].select_option("rob")
    await tab.press("#practice")
    await tab.start_autoplay()
    await tab.press("#start")
    await tab.received.expect("table", 2)
    await tab.press("#leave")
    await tab.press("#question-yes")
    assert [table["mode"] for table in tab.received.all("table")] == ["rob", "rob"]

    await tab.press("#friends-open")
    await tab["#party-room"].select_option(label="Rob, stake 1")
    await tab.press("#party-form button")
    await expect(tab["#party-title"]).to_have_text("Friends' table · Rob")
    await tab.press("#party-bots")
    await tab.press("#party-ready")
    await expect(tab["#stake"]).to_have_text("1")
    assert tab.table.mode == "rob"


async def test_each_turn_is_offered_and_shown_in_the_words_that_players_use(pages, gateway):
    tab = await pages.open(socket=gateway, locale="zh-CN", stop_time=True)
    offered = tab["#action .controls:visible button"]
    await gateway.deal(**ROB)
    await expect(offered).to_have_text(["不叫", "叫地主"])

    await gateway.deal(to_move=1, **ROB)
    gateway.event("bid", 2, seat=1, amount=10, by="player")
    gateway.event("bid", 0, seat=2, amount=20, by="player")
    await expect(offered).to_have_text(["不抢", "抢地主"])
    await expect(tab["#move-right, #move-left"]).to_have_text(["抢地主", "叫地主"])
    await expect(tab["#stakes dd"]).to_have_text(["10", "×2"])

    # Declining makes it our turn to double, with that button under the second tap.
    box = await offered.first.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    await tab.page.mouse.click(x, y)
    declined = await gateway.requests.expect("bid")
    gateway.event("bid", None, seat=0, amount=0, by="player", re=declined["id"])
    gateway.event("landlord", 0, seat=2, stake=20, kitty=KITTY)
    await expect(offered).to_have_text(["不加倍", "加倍"])
    await tab.page.mouse.click(x, y, click_count=2)
    await tab.page.keyboard.press("d")
    assert (declined["amount"], (await gateway.requests.expect("double"))["on"]) == (0, True)

    gateway.event("doubled", 1, seat=0, on=True, by="player")
    gateway.event("doubled", 2, seat=1, on=False, by="timeout")
    await expect(tab["#move-right"]).to_have_text("不加倍")
    await expect(tab["#seat-mine .tag"]).to_have_text(["农民 ×4", "加倍"])
    await expect(tab["#multiplier"]).to_have_text("×4")


async def test_the_sum_has_a_figure_for_each_peasant_where_they_differ(pages, gateway):
    tab = await pages.open(socket=gateway)
    history = bids_of(10, 20, 0, 40) + doubles_of(Bo=True, Cy=False, Ann=True)
    robbed = ROB | {"landlord": 0, "stake": 40, "history": history}
    await gateway.deal_under_way(**robbed)
    await expect(tab["#multiplier"]).to_have_text("×8/16")
    await expect(tab["#seat-left .multiplier, #seat-right .multiplier"]).to_have_text(["×8", "×16"])
    gateway.finish(bombs=1, multiplier=2, scores=[480, -320, -160])
    await expect(tab["#result-sum b"]).to_have_text(["10", "4", "2", "4/2", "320/160"])
    await expect(tab["#result .about"]).to_contain_text(["Landlord", "×32", "×16"])
    await expect(tab["#result"]).not_to_contain_text("capped")

    await gateway.deal_under_way(**robbed)
    gateway.finish(bombs=3, multiplier=8, scores=[1280, -640, -640])
    await expect(tab["#result-sum b"]).to_have_text(["10", "4", "8", "4/2", "640"])
    await expect(tab["#result"]).to_contain_text("×128 is capped at ×64")

    await gateway.deal(**ROB)
    gateway.event("bid", None, seat=0, amount=0, by="timeout")
    gateway.finish(reason="no_bids", winner=None, scores=[0, 0, 0])
    await expect(tab["#result-title"]).to_have_text("Nobody called")
    await expect(tab["#result-note"]).to_contain_text("you did not call or rob")
