"""Watchers and table talk across gateways. Every socket's frames go through the secrecy checker."""

from tests.harness.friends import gather, start
from tests.harness.game import Game


def events_after(socket, seq):
    events = [frame for frame in socket.frames if frame.get("seq", 0) > seq]
    return [{key: value for key, value in event.items() if key != "re"} for event in events]


async def test_watchers_at_both_gateways_follow_a_game_from_its_middle(lobby, game):
    landlord = await game.bid_top()
    await game.move("play", cards=landlord.table.hand[:1])
    watchers = [await lobby.watch(url, table=game.id) for url in lobby.stack.urls]
    seats_view, joined_at = await landlord.snapshot(), game.table.seq
    for watcher in watchers:
        shown = watcher.frames[0]
        assert (shown["type"], shown["seat"], shown["hand"]) == ("table", None, [])
        assert shown["commitment"] is None
        public = seats_view.keys() - {"seat", "hand", "next", "commitment"}
        assert {key: shown[key] for key in public} == {key: seats_view[key] for key in public}

    await landlord.do("say", table=game.id, phrase="good_luck")
    for hearer in [*watchers, game.after(landlord), game.after(landlord, 2)]:
        await hearer.expect("said", table=game.id, seat=landlord.table.seat, phrase="good_luck")
    await game.move("pass")
    for socket in [*watchers, *game.seats]:
        await socket.expect("watchers", table=game.id, count=2)

    await game.run_out(landlord)
    for watcher in watchers:
        await watcher.expect("finished")
        assert events_after(watcher, joined_at) == events_after(game.after(landlord), joined_at)
        assert await watcher.refusal("watch", table=game.id) == "unknown_table"
    assert landlord.all("said") == []


async def test_a_friends_table_opens_only_to_its_code_and_is_followed_through_a_rematch(lobby):
    friends = await lobby.connect_three()
    code = await gather(lobby, friends)
    watcher = await lobby.watch(code=f"Come and see: https://ddz.example/#watch={code.lower()}")
    assert [seat["name"] for seat in watcher.frames[0]["seats"]] == [
        friend.account.name for friend in friends
    ]
    stranger = await lobby.open()
    for _ in range(2):
        since = len(watcher.frames)
        await start(friends)
        game = Game(friends)
        await watcher.expect("table", table=game.id)
        assert await stranger.refusal("watch", table=game.id) == "unknown_table"
        await game.pass_three_times()
        await watcher.expect("finished", table=game.id)
    await watcher.expect("intermission", since=since + 1)
    for friend in friends:
        await friend.do("party_leave")
    await watcher.expect("unwatched", reason="gone")
