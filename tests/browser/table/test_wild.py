"""Wild cards and an open hand."""

import asyncio

import pytest
from playwright.async_api import expect

from ddz_engine import DECK, pick_cards
from tests.browser.devices import Finger, Keyboard
from tests.browser.scripted_gateway import KITTY, WILD, bids_of, doubles_of, play_of
from tests.browser.table.test_feel import LISTEN
from tests.browser.table.test_whole_games import expect_result, own_turns
from tests.harness.stack import WILD_ROOM

pytestmark = [pytest.mark.asyncio(loop_scope="session"), pytest.mark.long]

HAND = pick_cards(DECK, "3556677899TJKK2R")
SEVENS_WILD = WILD | {"wild": "7", "hand": HAND, "stake": 10}
SMALLEST_PHONE = {"width": 320, "height": 480}


async def expect_faces(tab, area, ranks):
    """The ranks that are printed on the cards, in the order shown."""
    await expect(tab[f"{area} .card .rank"]).to_have_text([r.replace("T", "10") for r in ranks])


def meaning_of(request):
    """The ranks that were played, and those that they stand for."""
    return "".join(card[0] for card in request["cards"]), request["as"]


async def play_by_hints(device):
    """Become the landlord, show the hand, and then play each turn's first hint."""
    tab = device.tab
    async for _ in own_turns(tab):
        if tab.table.phase == "bidding":
            await tab.press("#bids .gold")
        elif tab.table.phase == "doubling":
            await tab.press("#open-hand-switch")
            await tab.press("#no-double")
        else:
            await device.hint()
            await expect(tab["#notice"]).to_contain_text("Hint:")
            await device.play()


async def decline_everything(player):
    await player.expect("table")
    while True:
        await player.until(lambda: player.table.my_turn or player.table.finished)
        if player.table.finished:
            return
        kind, fields = {
            "bidding": ("bid", {"amount": 0}),
            "doubling": ("double", {"on": False}),
            "playing": ("pass", {}),
        }[player.table.phase]
        await player.do(kind, **player.this_turn(), **fields)


@pytest.mark.parametrize("device", [Finger, pytest.param(Keyboard, marks=pytest.mark.long)])
async def test_a_whole_game_with_an_open_hand_then_its_replay(tabs, lobby, device):
    tab = await tabs.new_player(has_touch=device is Finger)
    others = [await lobby.connect() for _ in range(2)]
    for other in others:
        await other.do("join", room=WILD_ROOM)
    await tab.press('button[data-mode="wild"]')
    await tab.room(WILD_ROOM).press("Enter")

    await asyncio.gather(play_by_hints(device(tab)), *map(decline_everything, others))

    record = await lobby.record(tab.table.id)
    await expect_result(tab, record)
    await expect(tab["#result-sum"]).to_contain_text("2Spring×2Open")
    await expect(tab["#deal-mark"]).to_have_text("Deal checked")
    await tab.press("#replay-open")
    await expect(tab["#replay-terms #wild-rank"]).to_have_attribute("data-wild", record["wild"])
    await expect(tab["#review-chance"]).to_contain_text("no chances are estimated")
    await expect(tab["#review-moves"]).to_contain_text("Open hand")


async def test_practice_and_a_friends_table_offer_it(tabs):
    tab = await tabs.new_player()
    await tab["#mode"].select_option("wild")
    await tab.press("#practice")
    await expect(tab["#wild-rank"]).to_be_visible()
    await tab.press("#leave")
    await tab.press("#question-yes")

    await tab.press("#friends-open")
    await tab["#party-room"].select_option(label="Wild, stake 10")
    await tab.press("#party-form button")
    await expect(tab["#party-title"]).to_have_text("Friends' table · Wild")
    await tab.press("#party-bots")
    await tab.press("#party-ready")
    await tab.received.expect("table", 2)
    tables = tab.received.all("table")
    assert [(table["mode"], table["open_hand"]) for table in tables] == [("wild", True)] * 2


async def test_the_rank_is_turned_up_and_each_bomb_is_told_apart(pages, gateway):
    options = {"locale": "zh-CN", "script": LISTEN, "reduced_motion": "no-preference"}
    tab = await pages.open(socket=gateway, has_touch=True, stop_time=True, **options)
    await gateway.deal(to_move=1, **WILD, hand=HAND, history=bids_of(0))
    await expect(tab["#wild-rank .back"]).to_be_visible()
    await tab["#counter-switch"].tap()  # A page may speak only once it has been touched.
    await tab["#counter-switch"].tap()

    gateway.event("landlord", 1, seat=1, stake=10, kitty=KITTY, wild="7")
    await expect_faces(tab, ".banner.wild", "7")
    await expect(tab["#wild-rank"]).to_have_accessible_name("本局癞子是 7。")
    await expect(tab['#hand .card:nth-child(-n + 2)[data-suit="wild"]']).to_have_count(2)
    await expect(tab["#counter > :first-child"]).to_have_text("72")

    for held, meant, kind, banner, factor in (
        ("7QQQ", "QQQQ", "soft_bomb", "soft_bomb", 2),
        ("4444", "4444", "bomb", "hard_bomb", 8),
        ("7777", "7777", "pure_bomb", "pure_bomb", 16),
    ):
        gateway.played(1, pick_cards(DECK, held), kind, factor, stands_for=meant)
        await expect(tab[f".banner.{banner}"]).to_contain_text(f"×{factor}")
        await expect_faces(tab, "#move-right", meant)
        await expect(tab['#move-right [data-suit="wild"]']).to_have_count(held.count("7"))
    heard = [line.removeprefix("Mandarin: ") for line in await tab.page.evaluate("heard")]
    assert heard == ["癞子是7", "软炸", "硬炸", "纯癞子炸"]

    gateway.finish(bombs=3, multiplier=16, scores=[-160, 320, -160])
    await expect(tab["#result-sum b"]).to_have_text(["10", "2", "4", "4", "160"])
    await expect(tab["#result-note"]).to_contain_text("32")


async def test_a_finger_chooses_a_reading_and_a_drag_fills_its_gap(pages, gateway):
    tab = await pages.open(socket=gateway, has_touch=True, viewport=SMALLEST_PHONE)
    finger = Finger(tab)
    await gateway.deal_under_way(**SEVENS_WILD)
    await tab.expect_hand(HAND)

    await finger.select(pick_cards(HAND, "55667"))
    await finger.play()
    await expect(tab["#readings button"]).to_have_count(2)
    await expect_faces(tab, "#readings", "66655" + "55566")
    await tab["#chooser-close"].tap()
    await tab.expect_selected(pick_cards(HAND, "55667"))
    await tab.press("#play")
    await tab["#readings button"].last.tap()
    assert meaning_of(await gateway.requests.expect("play")) == ("55667", "55665")

    # These have only one reading, so nothing is asked.
    gateway.answer(gateway.requests.all("play")[0], "ok")
    await gateway.deal_under_way(**SEVENS_WILD, history=[play_of(2, "89TJQ")])
    await tab.expect_selected([])
    await finger.drag("KS", "9S")
    await tab.expect_selected(["KS", "JS", "TS", "9S", "7S"])
    await finger.play()
    assert meaning_of(await gateway.requests.expect("play", 2)) == ("9TJK7", "9TJKQ")


async def test_the_keyboard_chooses_a_reading_and_the_choice_ends_with_the_turn(pages, gateway):
    tab = await pages.open(socket=gateway)
    keys = tab.page.keyboard

    async def offer_straights():
        await gateway.deal_under_way(**SEVENS_WILD)
        await tab.expect_selected([])
        await tab.expect_my_turn()
        await keys.type("890j7")
        await keys.press("Enter")
        await expect(tab["#readings button"].first).to_be_focused()

    choices = [("89TJQ", ["Enter"]), ("89TJ7", ["ArrowRight", "Enter"]), ("89TJ7", ["2"])]
    for number, (meant, pressed) in enumerate(choices, 1):
        await offer_straights()
        for key in pressed:
            await keys.press(key)
        request = await gateway.requests.expect("play", number)
        assert meaning_of(request) == ("89TJ7", meant)
        await expect(tab['#hand [aria-pressed="true"]']).to_have_count(5)
        gateway.answer(request, "ok")

    await offer_straights()
    await keys.press("Escape")
    await expect(tab["#chooser"]).to_be_hidden()
    await keys.press("Enter")
    await expect(tab["#readings button"]).to_contain_text(["Straight 8–Q", "Straight 7–J"])
    gateway.event("played", 1, seat=0, cards=["3S"], kind="single", multiplier=1, by="timeout")
    await expect(tab["#chooser"]).to_be_hidden()
    assert len(gateway.requests.all("play")) == 3


async def test_a_hint_says_what_its_wild_cards_stand_for_and_is_played_so(pages, gateway):
    tab = await pages.open(socket=gateway)
    await gateway.deal_under_way(**SEVENS_WILD)
    await tab.press("#hint")
    hinted = {"plays": [pick_cards(HAND, "55667")], "as": ["55665"]}
    gateway.answer(await gateway.requests.expect("hint"), "hints", **hinted)
    await expect(tab['#hand [data-suit="wild"] .rank']).to_have_text(["5", "7"])
    await tab.press("#play")
    request = await gateway.requests.expect("play")
    assert meaning_of(request) == ("55667", "55665")
    gateway.answer(request, "ok")

    await gateway.deal_under_way(**SEVENS_WILD, history=[play_of(2, "88")])
    await tab.expect_selected([])
    await tab.expect_my_turn()
    await tab.page.keyboard.type("77")
    await tab.press("#play")
    gateway.answer(await gateway.requests.expect("play", 2), "error", code="does_not_beat")
    await expect(tab["#notice"]).to_have_text("Wild cards alone stand only for themselves.")

    await gateway.deal_under_way(**SEVENS_WILD, history=[play_of(2, "4444")])
    await expect(tab["#cannot-beat"]).to_be_visible()


async def test_only_the_landlord_may_open_and_a_peasant_reads_it_on_the_smallest_phone(
    pages, gateway
):
    tab = await pages.open(socket=gateway, viewport=SMALLEST_PHONE)
    doubling = SEVENS_WILD | {"phase": "doubling", "history": doubles_of(Bo=False, Cy=False)}
    await gateway.deal_under_way(**doubling, landlord=0)
    await tab.expect_my_turn()
    await tab.page.keyboard.type("od")
    request = await gateway.requests.expect("double")
    assert (request["on"], request["open"]) == (True, True)
    gateway.answer(request, "ok")

    await gateway.deal_under_way(**doubling | {"history": []})
    await expect(tab["#doubles button"]).to_have_text(["Don't double", "Double"])
    shown = pick_cards([card for card in DECK if card not in HAND], "33344445788TTJQQQAA2")
    gateway.event("doubled", 2, seat=2, on=False, open=True, hand=shown, by="player")
    await expect_faces(tab, "#open-hand", "72AAQQQJTT8854444333")
    await expect(tab["#multiplier"]).to_have_text("×2")
    covered = await tab["#open-hand .rank"].evaluate_all(
        """ranks => ranks.filter(rank => {
            const {x, y, width, height} = rank.getBoundingClientRect();
            const above = document.elementFromPoint(x + width / 2, y + height / 2);
            return height < 12 || !rank.parentElement.contains(above);
        }).length"""
    )
    assert covered == 0
    gateway.played(2, shown[:3], "trio", stands_for="333")
    await tab.expect_cards("#open-hand", shown[3:])
