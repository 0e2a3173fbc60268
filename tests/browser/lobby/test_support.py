"""What a page shows of an operator's doings."""

import pytest
from playwright.async_api import expect

pytestmark = pytest.mark.asyncio(loop_scope="session")

ANNOUNCEMENT = {"en": "<b>Cup final</b> at nine", "zh": "九点决赛"}


async def test_a_notice_is_shown_until_it_is_dismissed_and_again_if_it_changes(pages, gateway):
    gateway.welcome["notice"] = {"announcement": ANNOUNCEMENT, "draining": False, "reason": None}
    tab = await pages.open(socket=gateway)
    await expect(tab["#banner-text"]).to_have_text(ANNOUNCEMENT["en"])
    await tab["#banner-close"].click()
    await expect(tab["#banner"]).to_be_hidden()
    gateway.replies["notice"] = gateway.welcome["notice"]
    await tab.page.reload()
    await expect(tab["#lobby"]).to_be_visible()
    await expect(tab["#banner"]).to_be_hidden()

    await tab["#quick-start"].click()
    gateway.send("notice", announcement=None, draining=True, reason={"en": "Till 5.", "zh": "五点"})
    await expect(tab["#matching-status"]).to_contain_text("must wait. Till 5.")
    await gateway.deal()
    await expect(tab["#table"]).to_be_visible()
    await expect(tab["#banner"]).to_contain_text("Maintenance")
    gateway.send("notice", announcement=None, draining=False, reason=None)
    await expect(tab["#banner"]).to_be_hidden()


async def test_a_newcomer_sees_the_notice_and_can_use_a_reset_code(pages, gateway):
    gateway.replies["notice"] = {"announcement": ANNOUNCEMENT, "draining": False, "reason": None}
    gateway.replies["sessions"] = {"token": "new", "with_reset_code": True}
    gateway.replies["me/password"] = gateway.player
    gateway.player["username"] = "ann"
    tab = await pages.open(locale="zh-CN", stop_time=True)
    await gateway.attach(tab.page.context)
    await tab.page.reload()
    await expect(tab["#naming"]).to_be_visible()
    await expect(tab["#banner-text"]).to_have_text("九点决赛")

    await tab["#sign-in-open"].click()
    await tab["#username"].fill("ann")
    await tab["#password"].fill("1234-5678")
    await tab["#password"].press("Enter")
    await expect(tab["#credentials-note"]).to_contain_text("重置码只能用一次")
    await tab.escape()
    # Closing it goes back in the history, which would call off a reload.
    await tab.expect_history("lobby")
    await tab.page.reload()
    await tab.press("#account-open")
    await expect(tab["#account-note"]).to_contain_text("还没有设置密码")
    await tab.press("#sign-out")
    await expect(tab["#question"]).to_contain_text("只有管理员才能")
    await tab.press("#question-no")
    await expect(tab["#password"]).to_be_hidden()
    await tab["#new-password"].fill("battery staple")
    async with tab.page.expect_request("**/api/me/password") as sent:
        await tab["#new-password"].press("Enter")
    wanted = {"password": "1234-5678", "new_password": "battery staple"}
    assert (await sent.value).post_data_json == wanted
    await expect(tab["#account-note"]).to_contain_text("密码已修改")


async def test_every_screen_says_so_when_the_server_saves_nothing(pages, gateway):
    pages.allow_refusals()
    gateway.replies["notice"] = {"nothing_is_saved": True}
    tab = await pages.open(socket=gateway, link="#game=past")
    warning = tab["#unsaved"]
    await expect(warning).to_contain_text("Nothing is saved")
    await tab.press("#replay-close")
    await gateway.deal()
    await expect(tab["#table"]).to_be_visible()
    await expect(warning).to_be_visible()
    gateway.answer(await gateway.requests.expect("hello"), "error", code="unauthorized")
    await expect(tab["#naming"]).to_be_visible()
    await expect(warning).to_be_visible()


async def test_a_full_server_and_a_limit_are_explained(pages, gateway):
    tab = await pages.open(socket=gateway)
    for number, (code, words) in enumerate(
        (("server_full", "The server is full"), ("too_many_games", "Wait a minute")), 1
    ):
        await tab.press("#practice:enabled")
        gateway.answer(await gateway.requests.expect("practice", number), "error", code=code)
        await expect(tab["#lobby-notice"]).to_contain_text(words)
