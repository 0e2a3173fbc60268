"""The Hint button. Nobody can choose a deal, so the engine's own tests pin particular hands."""

from ddz_engine import hints, ranks_of


async def test_players_who_only_follow_hints_get_the_engines_and_pass_on_none(game):
    await game.bid_top()
    automatic_passes = 0
    while not game.table.finished:
        player = game.mover
        view, mark = player.table.view(), len(player.frames)
        answer = await player.do("hint", **player.this_turn())

        assert answer["type"] == "hints"
        expected = hints(ranks_of(view.hand), view.last_play)
        assert list(map(ranks_of, answer["plays"])) == list(map(str, expected))
        if answer["plays"]:
            await game.move("play", cards=answer["plays"][0])
        else:
            passed = await player.expect("passed", since=mark, seat=view.seat, by="player")
            assert player.frames.index(answer) < player.frames.index(passed)
            await game.catch_up(passed["seq"])
            automatic_passes += 1
    # No hand of 17 cards runs out while every play is beaten.
    assert automatic_passes


async def test_hint_with_plays_changes_nothing_and_reaches_only_the_asker(game):
    landlord = await game.bid_top()
    before = [await player.snapshot() for player in game.seats]
    request = {"type": "hint", "id": "again", **landlord.this_turn()}
    first, second = await landlord.ask(request), await landlord.ask(request)

    assert first["plays"]
    assert second == first
    assert [await player.snapshot() for player in game.seats] == before
    assert [bool(player.all("hints")) for player in game.seats] == [
        player is landlord for player in game.seats
    ]
