"""A name is text wherever it is shown, and the page may load nothing but its own files."""

import pytest
from playwright.async_api import expect

from tests.browser.scripted_gateway import sitter

pytestmark = pytest.mark.asyncio(loop_scope="session")

MARKUP = "<img src=x onerror=alert(1)>"
LONGEST_ALLOWED_MARKUP = "<img src onerror=1>"


async def test_a_player_sees_their_name_as_typed_or_is_told_that_it_is_too_long(tabs):
    tabs.allow_refusals()
    tab = await tabs.open()
    await tab.sign_up(MARKUP)
    await expect(tab["#name-error"]).to_have_text("A name has 1 to 20 characters.")
    await expect(tab["#name"]).to_have_value(MARKUP)

    await tab.sign_up(LONGEST_ALLOWED_MARKUP)
    await expect(tab["#profile-name"]).to_have_text(LONGEST_ALLOWED_MARKUP)
    await tab["#practice"].click()
    await expect(tab["#seat-mine .name"]).to_have_text(LONGEST_ALLOWED_MARKUP)
    await expect(tab["img"]).to_have_count(0)


async def test_a_player_sees_and_hears_the_names_of_others_as_typed(pages, gateway):
    names = ["<img src=x onerror=1>", "$& {cards} &amp;", MARKUP]
    tab = await pages.open(socket=gateway)
    await gateway.deal_under_way(to_move=1, seats=[sitter(name) for name in names])
    gateway.played(1, ["3D"], "single")
    gateway.event("passed", to_move=0, seat=2, by="player")

    for place, name in zip(("mine", "right", "left"), names, strict=True):
        await expect(tab[f"#seat-{place} .name"]).to_have_text(name)
    await expect(tab["#announcer"]).to_contain_text(f"{names[1]} plays")
    await expect(tab["#announcer"]).to_contain_text(f"{MARKUP} passes.")
    gateway.finish()
    await expect(tab["#result .name"]).to_have_text(names)
    await expect(tab["img"]).to_have_count(0)


async def test_the_gateway_lets_the_page_use_only_its_own_files(lobby):
    header = (await lobby.http.get("/")).headers["Content-Security-Policy"]
    policy = {name: sources for name, *sources in map(str.split, header.split(";"))}

    for directive in ("default-src", "base-uri", "form-action", "frame-ancestors"):
        assert policy[directive] == ["'none'"]
    policy["img-src"].remove("data:")
    assert policy["script-src"].pop().startswith("'sha256-")
    allowed = {source for name in policy if "-src" in name for source in policy[name]}
    assert allowed == {"'none'", "'self'"}
