"""Friends' tables, across gateways."""

import pytest

from ddz_party_state.party import SEAT_SAFE_MS
from tests.harness.friends import gather, party_where, start
from tests.harness.game import Game

CODES = ("code", "watch_code")


async def test_three_friends_play_twice_for_a_running_score_and_no_chips(lobby):
    players = await lobby.connect_three()
    await gather(lobby, players)
    total = [0, 0, 0]
    for games in (1, 2):
        await start(players)
        game = Game(players)
        assert game.seats == players
        assert await players[0].refusal("party_leave") == "already_seated"
        finished = await game.run_out(await game.bid_top())
        assert finished["deltas"] == [0, 0, 0]
        total = [before + score for before, score in zip(total, finished["scores"], strict=True)]
        for player in players:
            party = await party_where(player, lambda party, games=games: party["played"] == games)
            assert [person["total"] for person in party["people"]] == total
            assert not any(friend["ready"] for friend in party["seats"])
    assert [(await lobby.me(player))["balance"] for player in players] == [10_000] * 3

    await players[2].do("join", room=lobby.room)
    await players[2].expect("party_left")
    party = await party_where(players[0], lambda party: party["seats"][2] is None)
    assert [person["total"] for person in party["people"]] == total


async def test_bots_fill_the_empty_seats_only_when_asked(lobby):
    host = await lobby.connect()
    await gather(lobby, [host])
    await host.do("party_ready", on=True)
    assert await host.refusal("sync") == "not_seated"
    await host.do("party_bots", on=True)
    await start([host])
    assert [seat["bot"] for seat in host.table.seats] == [False, True, True]
    await host.play_to_the_end()
    await party_where(host, lambda party: party["played"] == 1)


async def test_a_friend_who_drops_keeps_the_seat_and_is_no_longer_ready(lobby):
    host, friend, _ = await lobby.connect_three()
    code = await gather(lobby, [host, friend])
    await host.do("party_bots", on=True)
    await friend.do("party_ready", on=True)
    await friend.kill()
    party = await party_where(host, lambda party: not party["seats"][1]["online"])
    assert not party["seats"][1]["ready"]
    await host.do("party_ready", on=True)

    friend = await lobby.connect_elsewhere(friend)
    assert friend.frames[0]["party"] == (await friend.expect("party"))["code"] == code
    await friend.do("party_ready", on=True)
    await host.expect("table")


async def test_friends_who_are_long_away_give_up_their_seats_to_a_newcomer_or_a_bot(lobby):
    host, *away = await lobby.connect_three()
    code = await gather(lobby, [host, *away])
    for friend in away:
        await friend.close()
    await party_where(
        host, lambda party: [one["online"] for one in party["seats"]].count(True) == 1
    )
    newcomer = await lobby.connect()
    for friend in away:
        lobby.stack.probe.player(friend.account.id).add("seen_at", -SEAT_SAFE_MS - 1)
    await newcomer.do("party_join", code=code)
    await host.do("party_bots", on=True)
    await start([host, newcomer])
    assert [seat["bot"] for seat in host.table.seats] == [False, False, True]


async def test_a_code_cannot_be_found_by_trying_and_expires(lobby):
    players, stranger = await lobby.connect_three(), await lobby.connect()
    code = await gather(lobby, players)
    assert await stranger.refusal("party_ready", on=True) == "not_in_party"
    assert await stranger.refusal("party_join", code=code) == "party_full"
    for wrong in ("", "*", "00000000", "x" * 64, "斗地主"):
        assert await stranger.refusal("party_join", code=wrong) == "unknown_code"
    assert await stranger.refusal("party_join", code=code) == "too_many_tries"

    party = lobby.stack.probe.party(code)
    for key in (party, *(lobby.stack.probe.stored("code", party[one]) for one in CODES)):
        assert 0 < key.seconds_left() <= 3600
    party.expire_now()
    await players[1].expect("party_left", reason="expired")
    assert await players[1].refusal("party_join", code=code) == "unknown_code"


@pytest.mark.parametrize(
    ("link", "status"),
    [
        ("http://ddz.test/#party=ABCD2345", 200),
        ("http://ddz.test/#watch=ABCD2345", 200),
        ("http://ddz.test/", 422),
    ],
)
async def test_a_qr_code_is_made_only_of_a_friends_tables_link(lobby, link, status):
    response = await lobby.http.get("/api/qr", params={"link": link})
    assert (response.status_code, "<svg" in response.text) == (status, status == 200)
