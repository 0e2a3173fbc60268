"""Who reaches the boards, and what an operator's actions do to ratings."""

from random import Random

import pytest
from sqlalchemy import delete, update

from ddz_admin import statistics
from ddz_admin.acting import Acting
from ddz_history import schema
from ddz_history.periods import week_of
from ddz_history.tally import PlayerTotals, Tally
from ddz_store.migration.to_format_3 import corrections
from tests.harness.stage import until
from tests.history.records import bare_record, now, sign_up
from tests.history.test_archive import ddz
from tests.history.test_routes import archived, as_player, three_after
from tests.history.test_tally import game_of

__all__ = ["archived", "ddz"]


async def board(ddz, week=None):
    return [leader.id for leader in await ddz.history.list_leaders(9, week)]


async def test_one_who_beats_new_guests_stays_off_the_boards_and_is_a_suspect(ddz):
    farmer = await sign_up(ddz.store, "Farmer")
    for game in range(30):
        guests = [await sign_up(ddz.store), await sign_up(ddz.store)]
        # As landlord, and as a peasant.
        await ddz.play([farmer, *guests], bare_record(1, False) if game % 3 else bare_record(0))
    family = await ddz.three()
    await ddz.play(family, *(bare_record(game % 3, game % 4 > 0) for game in range(10)))
    await ddz.catch_up()

    assert set(await board(ddz)) == set(await board(ddz, week_of(now()))) == set(family)
    assert (await ddz.totals(farmer)).rating < 1_600
    looking = Acting(ddz.store, "ops", ddz.history).looking
    [suspect] = (await statistics.suspects(looking, 7, 5, 50))["suspects"]
    assert (suspect["taker_name"], suspect["giver"], suspect["givers"]) == ("Farmer", None, 60)
    assert (suspect["games_together"], suspect["chips_given"]) == (30, 800)


@pytest.mark.parametrize("members", [3, 4, 9, 30])
def test_a_new_club_that_plays_honestly_has_nearly_all_its_games_rated(members):
    rng, tally = Random(members), Tally()
    for _ in range(members * 4):
        seated = rng.sample([f"member {number}" for number in range(members)], 3)
        tally.add(game_of(seated, bare_record(0, rng.random() < 0.5)))
    unrated = [seat for seat in tally.seats if seat.rating is None]
    assert len(unrated) <= len(tally.seats) / 50


async def test_a_refund_takes_back_its_rating_whether_or_not_it_was_archived(ddz):
    players, acting = await ddz.three(), Acting(ddz.store, "ops", ddz.history)
    await ddz.play(players, *[bare_record()] * 9)
    await ddz.catch_up()
    before = [await ddz.totals(player) for player in players]
    for is_archived_first in (True, False):
        [game] = await ddz.play(players, bare_record())
        if is_archived_first:
            await ddz.catch_up()
            assert len(await board(ddz)) == 3
        await acting.refund(game.table)
        await ddz.catch_up()
        for was in before:
            totals = await ddz.totals(was.id)
            assert round(totals.rating) == round(was.rating)
            assert (totals.rated_games, totals.rated_wins) == (9, was.rated_wins)
            assert totals.week_games < 10
        assert await board(ddz) == []


async def test_a_restored_database_gets_bans_clearings_and_refunds_again_in_their_order(ddz):
    cleared, banned, third = players = await ddz.three()
    acting = Acting(ddz.store, "ops", ddz.history)
    first, *_ = await ddz.play(players, *[bare_record()] * 11)
    await acting.clear_rating(cleared)
    await acting.refund(first.table)
    await acting.set_ban(banned, True)
    cleared_at = now()
    await until(lambda: now() > cleared_at)
    await ddz.play(players, bare_record())
    await ddz.catch_up()
    before = [await ddz.totals(player) for player in players]
    assert [totals.rated_games for totals in before] == [1, 11, 11]
    assert await board(ddz) == [third]
    assert len((await ddz.history.read_career(cleared)).ratings) == 1

    filled = [one for one in schema.metadata.sorted_tables if one is not schema.progress]
    for lost in ([], filled):
        await ddz.run_sql(*map(delete, lost), update(schema.progress).values(batches=0))
        await ddz.catch_up()
        assert [await ddz.totals(player) for player in players] == before
    await acting.set_ban(banned, False)
    await ddz.catch_up()
    assert set(await board(ddz)) == {banned, third}


async def test_bans_and_refunds_of_earlier_releases_are_migrated(ddz):
    banned, *others = players = await ddz.three()
    game, *_ = await ddz.play(players, *[bare_record()] * 10)
    await ddz.catch_up()
    ddz.probe.player(banned)["banned"] = now()
    ddz.probe.stored("game", game.table)["refunded_at"] = 1
    await corrections.convert(ddz.store)
    await ddz.catch_up()
    assert set(await board(ddz)) == set(others)
    assert not (await Acting(ddz.store, "ops").refund(game.table))["changed"]


async def test_only_those_who_may_be_shown_are_ranked_and_equals_share_a_rank(archived):
    stage, acting = archived.stack, Acting(archived.stack.store, "ops")
    ratings = [2_000] * 210 + [1_700.3, 1_699.8, *range(1_650, 1_550, -1), 1_500, 1_500]
    ids = [await sign_up(stage.store) for _ in ratings]
    async with stage.history.database.writing() as sql:
        blank = vars(PlayerTotals(""))
        rows = [
            blank | {"id": one, "rating": rating, "rated_games": 10}
            for one, rating in zip(ids, ratings, strict=True)
        ]
        await sql.execute(schema.players.insert(), rows)
    await stage.stop("archive")
    for player in ids[:210]:
        await acting.set_ban(player, True)

    async def ranks(*players):
        return [(await archived.get(f"/api/players/{one}"))["rank"] for one in players]

    # At once, before the database has heard of the bans.
    listed = (await archived.get("/api/leaderboard"))["players"]
    assert [one["rank"] for one in listed] == [1, 1, *range(3, 101)]
    assert await ranks(*ids[209:213]) == [None, 1, 1, 3]
    await stage.start("archive")
    await until(lambda: stage.probe.stored("archive")["corrected"] == "210")
    assert await ranks(*ids[-3:]) == [102, 103, 103]


async def test_my_games_says_which_were_refunded(archived):
    [me, *_], tables = await three_after(archived, *[bare_record()] * 3)
    await Acting(archived.stack.store, "ops", archived.stack.history).refund(tables[0])
    games = (await archived.get("/api/me/games", headers=as_player(me)))["games"]
    shown = [(game["refunded"], game["rating_change"] is None) for game in games]
    assert shown == [(False, False), (False, False), (True, True)]
