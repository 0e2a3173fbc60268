"""Accounts, on phones."""

import pytest
from playwright.async_api import expect

from ddz_admin.acting import Acting

pytestmark = pytest.mark.asyncio(loop_scope="session")

PHONE = {"has_touch": True, "is_mobile": True}


async def submit(tab, *typed):
    fields = tab['#credentials input:not([type="checkbox"]):visible']
    await expect(fields).to_have_count(len(typed))
    for index, text in enumerate(typed):
        await fields.nth(index).fill(text)
    await tab.press("#credentials-submit")


async def lose_the_next_reply(tab, path):
    async def swallow(route):
        if route.request.method == "GET":
            await route.continue_()
            return
        await route.fetch()
        await route.fulfill(status=504)
        await tab.page.unroute(f"**/api/{path}")

    await tab.page.route(f"**/api/{path}", swallow)


async def test_an_account_gets_a_password_moves_to_another_device_and_is_deleted(tabs):
    tabs.allow_refusals()
    first = await tabs.new_player(**PHONE)
    await first.press("#account-open")
    await first.press("#add-password")
    await submit(first, "browser lin", "correct horse")
    await expect(first["#credentials-note"]).to_contain_text("A user name has 2 to 32")
    await submit(first, "browser-lin", "short")
    await expect(first["#credentials-note"]).to_contain_text("at least 8 characters")
    await first["#reveal"].check()
    await expect(first["#new-password"]).to_have_attribute("type", "text")
    await lose_the_next_reply(first, "me/password")
    await submit(first, "browser-lin", "corect horse")
    await expect(first["#account-note"]).to_contain_text("Your password is set")

    second = await tabs.open(**PHONE)
    await second.press("#sign-in-open")
    await submit(second, "browser-lin", "correct horse")
    await expect(second["#credentials-note"]).to_contain_text("do not match")
    await submit(second, "Browser-Lin", "corect horse")
    await expect(first["#stopped"]).to_be_visible()
    await second.press("#account-open")
    await second.press("#change-password")
    await lose_the_next_reply(second, "me/password")
    await submit(second, "corect horse", "correct horse")
    await expect(second["#account-note"]).to_contain_text("Your password is changed")
    await first.press("#take-over")
    await expect(first["#name-error"]).to_contain_text("You are signed out")

    await second.press("#sign-out")
    await second.press("#sign-in-open")
    await submit(second, "browser-lin", "correct horse")
    await second.press("#account-open")
    await second.press("#delete-open")
    await submit(second, "corect horse")
    await expect(second["#credentials-note"]).to_have_text("That is not your present password.")
    await lose_the_next_reply(second, "me")
    await submit(second, "correct horse")
    await expect(second["#welcome"]).to_have_text("Your account has been deleted.")
    session = await second.page.request.get(f"{second.page.url}api/sessions/current")
    assert (await session.json())["token"] is None


async def test_a_guest_takes_a_new_name_and_face_and_outlives_the_loss_of_storage(tabs):
    tabs.allow_refusals()
    tab = await tabs.open(**PHONE)
    authorizations = []
    tab.page.on("request", lambda sent: authorizations.append(sent.headers.get("authorization")))
    await tab.sign_up("Lin")
    await tab.press("#account-open")
    await tab.button("Picture 5").tap()
    await expect(tab["#profile-avatar"]).to_have_attribute("data-face", "4")
    for name, note in (("\u200b", "visible character"), ("林", "Your name is changed")):
        await tab["#new-name"].fill(name)
        await tab.press("#rename")
        await expect(tab["#account-note"]).to_contain_text(note)
    await tab.escape()
    await tab.expect_history("lobby")

    await tab.page.evaluate("localStorage.clear()")
    await tab.page.reload()
    await tab.press("#practice")
    await expect(tab["#seat-mine .name"]).to_have_text("林")
    await expect(tab["#figure-mine"]).to_have_attribute("data-face", "4")
    # That header is left to a proxy's own password.
    assert set(authorizations) == {None}


async def test_a_poor_player_takes_a_top_up_and_a_banned_one_is_told(tabs, lobby, stack):
    account = await lobby.sign_up()
    async with stack.open_store() as store:
        acting = Acting(store, "test")
        await acting.adjust(account.id, -9_999, "unlucky")
        tab = await tabs.open(account, **PHONE)
        await tab.button("Get a top-up").tap()
        await expect(tab["#balance"]).to_have_text("1,000")
        await acting.adjust(account.id, -999, "unlucky again")
        await tab.page.reload()
        await expect(tab["#lobby-notice"]).to_contain_text("Your next top-up is due")
        await expect(tab["#top-up"]).to_be_hidden()
        await acting.set_ban(account.id, True)
    await expect(tab["#stopped-title"]).to_have_text("Account banned")


async def test_a_reset_code_outlasts_a_lost_reply_and_brings_no_old_result(tabs, lobby, stack):
    tabs.allow_refusals()
    game = await lobby.new_game()
    await game.pass_three_times()
    account = game.seats[0].account
    await lobby.record(game.id)
    async with stack.open_store() as store:
        # A member's name is theirs alone, and later tests need this one.
        await Acting(store, "test").rename(account.id, "Forgetful")
        told = await Acting(store, "test").reset_password(account.id, "reset-lin", "forgot")

    tab = await tabs.open(**PHONE)
    await tab.press("#sign-in-open")
    await lose_the_next_reply(tab, "sessions")
    await submit(tab, "reset-lin", told["code"])
    await expect(tab["#credentials-note"]).to_contain_text("Choose a new password now")
    await submit(tab, "battery staple")
    await expect(tab["#lobby-notice"]).to_contain_text("Your password is changed")
