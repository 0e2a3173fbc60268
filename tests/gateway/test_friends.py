"""The host of a friends' table, its score sheet, and being told of a lost seat."""

from ddz_party_state.party import SEAT_SAFE_MS
from ddz_party_state.score_sheet import MOST_GAMES, MOST_PEOPLE
from tests.harness.friends import gather, party_where, start
from tests.harness.game import Game


def totals(party):
    return {one["name"]: (one["seat"], one["total"]) for one in party["people"]}


async def test_the_score_is_kept_by_person_while_friends_come_and_go(lobby):
    ann, bo, cy = players = await lobby.connect_three()
    code = await gather(lobby, players)
    await start(players)
    game = Game(players)
    first = await game.run_out(await game.bid_top())
    await cy.do("party_leave")
    assert "reason" not in await cy.expect("party_left")
    di = await lobby.connect()
    await di.do("party_join", code=f"快来 https://ddz.test/#party={code}，三缺一")
    await start([ann, bo, di])
    game = Game([ann, bo, di])
    second = await game.run_out(await game.bid_top())

    party = await party_where(bo, lambda party: party["played"] == 2)
    (a, b, c), (a2, b2, d) = first["scores"], second["scores"]
    assert list(totals(party).values()) == [(0, a + a2), (1, b + b2), (None, c), (2, d)]
    assert [one["you"] for one in party["people"]] == [False, True, False, False]
    assert party["sheet"] == [
        {"table": first["table"], "scores": [a, b, c, None]},
        {"table": second["table"], "scores": [a2, b2, None, d]},
    ]


async def test_a_deleted_accounts_name_leaves_the_sheet(lobby):
    stays, left, seated = players = await lobby.connect_three()
    await gather(lobby, players)
    await start(players)
    await Game(players).pass_three_times()
    await left.do("party_leave")
    for player in (left, seated):
        headers = {"X-DDZ-Token": player.account.token}
        assert (await lobby.http.delete("/api/me", headers=headers)).is_success
    party = await party_where(stays, lambda party: party["seats"].count(None) == 2)
    assert [one["name"] for one in party["people"]] == [stays.account.name, *["(deleted)"] * 2]


async def test_the_sheet_is_bounded_and_the_count_of_games_is_not(lobby):
    players = await lobby.connect_three()
    code = await gather(lobby, players)
    with lobby.stack.probe.party_state(code) as state:
        state["sheet"] = {
            "played": 70,
            "people": {f"gone{n}": {"name": f"Gone {n}"} for n in range(MOST_PEOPLE)},
            "games": [{"table": "old", "scores": {"gone0": 2, "gone1": -1, "gone2": -1}}]
            * MOST_GAMES,
        }
    await start(players)
    finished = await Game(players).pass_three_times()
    party = await party_where(players[0], lambda party: party["played"] == 71)
    assert (len(party["people"]), len(party["sheet"])) == (12, 50)
    assert party["sheet"][-1] == {"table": finished["table"], "scores": [None] * 9 + [0, 0, 0]}


async def test_only_the_host_removes_a_player_who_is_told_now_or_on_coming_back(lobby):
    host, idle, away = players = await lobby.connect_three()
    await gather(lobby, players)
    assert await idle.refusal("party_remove", seat=0) == "not_host"
    assert await host.refusal("party_remove", seat=3) == "malformed"
    await away.close()
    for seat in (1, 2, 2):
        await host.do("party_remove", seat=seat)
    await idle.expect("party_left", reason="removed")
    assert await idle.refusal("party_remove", seat=0) == "not_in_party"

    away = await lobby.connect(away.account)
    assert (away.frames[0]["party"], away.frames[0]["party_left"]) == (None, "removed")
    await away.do("party_leave")
    assert (await lobby.connect(away.account)).frames[0]["party_left"] is None


async def test_a_seat_is_safe_for_five_minutes_after_its_owner_drops(lobby):
    host, friend, away = players = await lobby.connect_three()
    code, newcomer = await gather(lobby, players), await lobby.connect()
    await host.close()
    await away.close()
    await party_where(friend, lambda party: sum(one["online"] for one in party["seats"]) == 1)
    assert await newcomer.refusal("party_join", code=code) == "party_full"
    await friend.do("party_bots", on=True)
    assert None not in (await party_where(friend, lambda party: party["bots"]))["seats"]
    assert await friend.refusal("party_remove", seat=0) == "not_host"

    for player in (host, away):
        lobby.stack.probe.player(player.account.id).add("seen_at", -SEAT_SAFE_MS - 1)
    await newcomer.do("party_join", code=code)
    party = await newcomer.expect("party")
    assert (party["seat"], party["host"]) == (2, 1)
    await friend.do("party_bots", on=True)
    await party_where(friend, lambda party: party["host"] == 1 and not party["seats"][0])
    for player in (host, away):
        assert (await lobby.connect(player.account)).frames[0]["party_left"] == "replaced"


async def test_a_watch_code_shows_the_table_with_its_bots_and_score_and_takes_no_seat(lobby):
    host, watcher = await lobby.connect(), await lobby.connect()
    code = await gather(lobby, [host])
    await host.do("party_bots", on=True)
    watch_code = (await host.expect("party"))["watch_code"]
    assert await watcher.refusal("party_join", code=watch_code) == "unknown_code"
    await start([host])
    host = await lobby.connect(host.account)
    assert (host.frames[0]["party"], host.frames[0]["watch_code"]) == (code, watch_code)
    assert (await watcher.do("watch", code=watch_code))["table"] == host.table.id

    finished = await host.play_to_the_end()
    shown = await watcher.expect("intermission")
    assert (shown["bots"], shown["played"]) == (True, 1)
    assert list(totals(shown).values()) == list(enumerate(finished["scores"]))
    assert code not in str(watcher.frames)


async def test_somebody_who_was_removed_needs_a_new_invitation(lobby):
    host, friend, removed = players = await lobby.connect_three()
    code = await gather(lobby, players)
    before = await host.expect("party")
    await host.do("party_remove", seat=2)
    assert await removed.refusal("party_join", code=code) == "removed"

    assert await friend.refusal("party_new_code") == "not_host"
    await host.do("party_new_code")
    after = await party_where(friend, lambda party: party["code"] != code)
    assert after["watch_code"] == before["watch_code"]
    for request in ("party_join", "watch"):
        assert await removed.refusal(request, code=code) == "unknown_code"
    await removed.do("party_join", code=after["code"])


async def test_nothing_is_left_of_a_table_that_everybody_has_left(lobby):
    host, probe = await lobby.connect(), lobby.stack.probe
    await gather(lobby, [host])
    await host.do("party_new_code")
    await host.do("party_open", room=lobby.room)
    assert (len(probe.ids("party")), len(probe.ids("code"))) == (1, 2)
    await host.do("party_leave")
    assert probe.ids("party") + probe.ids("code") == []


async def test_a_host_who_leaves_does_not_take_the_role_back_with_the_seat(lobby):
    first, second = players = [await lobby.connect(), await lobby.connect()]
    code = await gather(lobby, players)
    await first.do("party_leave")
    await first.do("party_join", code=code)
    assert await first.refusal("party_remove", seat=1) == "not_host"
    await party_where(second, lambda party: party["seats"][0] and party["host"] == 1)


async def test_a_latecomer_sees_that_a_game_is_on_and_that_game_still_counts(lobby):
    host, late = await lobby.connect(), await lobby.connect()
    code = await gather(lobby, [host])
    await host.do("party_bots", on=True)
    await start([host])
    await late.do("party_join", code=code)
    assert (await late.expect("party"))["playing"]
    assert await host.refusal("party_remove", seat=1) == "already_seated"
    finished = await host.play_to_the_end()
    party = await party_where(host, lambda party: party["played"] == 1)
    assert not party["playing"]
    assert party["sheet"][0]["scores"] == [*finished["scores"], None]
    assert [one["seat"] for one in party["people"]] == [0, None, 2, 1]
