"""The leaderboard and players' profiles."""

import asyncio

import pytest
from playwright.async_api import expect

from tests.browser.scripted_gateway import career_of, leaderboard_of
from tests.harness.checked_socket import WAIT_S
from tests.history.records import bare_record, settle

pytestmark = pytest.mark.asyncio(loop_scope="session")

GAMES_TO_BE_RANKED = 10


async def until_ranked(lobby, player):
    """Poll, since nothing tells a client that the archive has a game."""
    async with asyncio.timeout(WAIT_S):
        while player.account.id not in str(await lobby.get("/api/leaderboard")):  # noqa: ASYNC110
            await asyncio.sleep(0.1)


@pytest.mark.long
async def test_ten_games_put_their_winner_on_the_board_with_a_profile(tabs, lobby, stack):
    game = await lobby.new_game()
    winner = await game.bid_top()
    others = [game.after(winner, places) for places in (1, 2)]
    wins = [(await game.run_out(winner))["scores"][winner.table.seat]]
    # The rest are filed as a table worker would, which is cheaper than playing them.
    another = ([player.account.id for player in (winner, *others)], bare_record(landlord=0))
    async with stack.open_store() as store:
        filed = await settle(store, stack.probe, [another] * (GAMES_TO_BE_RANKED - 1))
    wins += [record.scores[0] for record in filed]
    await until_ranked(lobby, winner)
    rating = str((await lobby.get(f"/api/players/{winner.account.id}"))["rating"])

    await winner.close()
    tab = await tabs.open(winner.account)
    await tab.press("#exit")
    await tab.press("#leaderboard-open")
    rows = tab["#leaderboard-list button"]
    await expect(rows).to_have_count(3)
    await expect(rows.first).to_have_text(
        f"1{winner.account.name}You · 10 games · 100% won{rating}"
    )
    await tab.press("#period-week")
    await expect(rows.first.locator(".score")).to_have_text(f"+{int(rating) - 1500}")

    await tab.press(f'[data-player="{others[0].account.id}"]')
    await expect(tab["#career dd small"]).to_have_text(["0 / 10", "0 / 0", "0 / 10"])
    await tab.expect_history("lobby", "leaderboard", "career")
    await tab.go_back()
    await tab.press("#leaderboard .mine")
    await expect(tab["#career header"]).to_have_text(f"Rating{rating}Rank 1")
    await expect(tab["#career .graph"]).to_contain_text(f"high {rating}")
    figures = ["100%", "100%", "–", "1", f"+{sum(wins):,}", f"+{max(wins):,}"]
    await expect(tab["#career dd b"]).to_contain_text(figures)
    await tab.press("#career a")
    await expect(tab["#replay-seats li"]).to_have_count(3)
    await tab.escape()
    await expect(tab["#career"]).to_be_visible()


async def test_a_database_that_is_away_is_told_of_and_one_that_is_absent_offers_nothing(
    pages, gateway
):
    pages.allow_refusals()
    tab = await pages.open(socket=gateway)
    newcomer = career_of("<b>Ann</b>", rank=None, rated_games=1, ratings=[], best_win=None)
    for panel, path, reply, shown in (
        ("#leaderboard", "leaderboard", leaderboard_of([]), "Nobody is ranked yet"),
        ("#career", "players/p", newcomer, "1 of 10 games to be ranked"),
    ):
        await tab.press(f"{panel}-open")
        await expect(tab[panel]).to_contain_text("Ratings cannot be reached")
        gateway.replies[path] = reply
        await tab.press(f"{panel}-retry")
        await expect(tab[panel]).to_contain_text(shown)
        if panel == "#career":
            await expect(tab["#career-name"]).to_have_text("<b>Ann</b>")
        await tab.escape()

    gateway.replies["features"] = {"ratings": False}
    await tab.page.reload()
    await gateway.calls.expect("features", 2)
    await expect(tab["#rooms li"].first).to_be_visible()
    await expect(tab["#lobby-links button:visible"]).to_have_text(["Watch", "My games", "Account"])


async def test_equals_share_a_rank(pages, gateway):
    gateway.replies["leaderboard"] = board = leaderboard_of()
    board["players"][1]["rank"] = 1
    tab = await pages.open(socket=gateway)
    await tab.press("#leaderboard-open")
    await expect(tab["#leaderboard .place"]).to_have_text(["1", "1", "3"])
