"""The tournaments' part of the tour of every screen."""

from playwright.async_api import expect

from tests.browser.scripted_gateway import WILD, sitter
from tests.browser.tournaments.scripted import DEAL, NOW, serve

AROUND_THE_LIST = "#bar button, h1, #tournament-now > *, .tabs button, .scrolls, .list-foot > *"
LISTS = ".scrolls, #tournament-about"


async def visit(tab, gateway, look_at, names, table_parts, result_parts):
    await before_the_start(tab, gateway, look_at, names)
    serve(gateway, names)
    table = {"practice": True, "tournament": DEAL, "wild": "7", "landlord": 0, "stake": 80}
    await gateway.deal_under_way(**WILD, **table, multiplier=16, seats=list(map(sitter, names)))
    await tab.run_clock_until("#game-kind", "2,345")
    await look_at("tournament's table", "#app", table_parts)
    gateway.finish()
    await tab.run_clock_until("#tournament-next", "1,000")
    await tab.page.clock.fast_forward(2000)
    await look_at("tournament's result", "#result", result_parts)

    serve(gateway, names, deal=0, tables_playing=0, state="finished")
    await tab.run_clock_until("#comparison-share", "75%")
    await expect(tab["#comparison-hand .card"]).to_have_count(17)
    parts = "button, .card, #comparison-verdict > *, ol, #comparison-foot small"
    await look_at("comparison", "#comparison", parts, may_scroll="#comparison-lines")
    await look_at("compared table", "#comparison-lines li:first-child", "a > *")
    await tab.press("#comparison-standings")
    await expect(tab["#podium"]).to_be_visible()
    await look_at("podium", "#app", AROUND_THE_LIST, may_scroll=LISTS)
    await tab.press("#tournament-tab-rounds")
    await expect(tab["#round li"]).to_have_count(21)
    await look_at("tournament's tables", "#app", AROUND_THE_LIST, may_scroll=LISTS)
    await tab.escape()
    await tab.escape()


async def before_the_start(tab, gateway, look_at, names):
    is_open = {"state": "open", "round": 0, "deal": 0, "joinable": True, "started_at": None}
    serve(gateway, names, **is_open, starts_at=NOW + 80_000_000)
    await tab.press("#tournaments-open")
    await expect(tab["#tournaments-list a"]).to_have_count(1)
    await look_at("tournaments", "#tournaments", "button, ul", may_scroll="#tournaments-list")
    await tab.press("#tournament-new")
    parts = ".close, #new-fields, .choices > *"
    await look_at("new tournament", "#new-tournament", parts, may_scroll="#new-fields")
    await tab.escape()
    await tab.press("#tournaments-list a")
    await expect(tab["#tournament-terms"]).to_be_visible()
    await look_at("open tournament", "#app", AROUND_THE_LIST, may_scroll=LISTS)
    await tab.press("#tournament-tab-standings")
    await look_at("entrants", "#app", AROUND_THE_LIST, may_scroll=LISTS)
