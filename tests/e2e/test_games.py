"""Whole games, from the deal to the balances."""

import asyncio

from ddz_ai import choose_move
from ddz_client import move_of
from ddz_engine import (
    DECK,
    beats,
    classify,
    cut_point,
    deal,
    deal_start,
    legal_plays,
    pick_cards,
    ranks_of,
)
from tests.engine.games import replay
from tests.harness.game import LOW_BID, TOP_BID

STARTING_BALANCE = 10_000
OUTCOME = ("reason", "winner", "spring", "multiplier", "scores", "deltas", "hands")


async def play_like_bots(game):
    while not game.table.finished:
        request = game.mover.table.request_for(choose_move(game.mover.table.view()))
        event = await game.mover.ask(request)
        assert (event["type"], event["by"]) in {("played", "player"), ("passed", "player")}
        if event["type"] == "played":
            assert event["kind"] == classify(ranks_of(event["cards"])).kind
        await game.catch_up(event["seq"])
    return game.table.finished


async def test_players_on_different_gateways_play_a_game_and_are_paid_once(lobby, game):
    assert len({player.url for player in game.seats}) == 2
    await game.bid_top()
    finished = await play_like_bots(game)

    assert finished["reason"] == "played"
    assert finished["deltas"] == finished["scores"]
    stake = TOP_BID * finished["multiplier"]
    assert sorted(map(abs, finished["deltas"])) == [stake, stake, 2 * stake]
    for player, delta in zip(game.seats, finished["deltas"], strict=True):
        assert player.all("finished") == [finished]
        me = {
            "id": player.account.id,
            "name": player.account.name,
            "balance": STARTING_BALANCE + delta,
            "games": 1,
            "wins": int(delta > 0),
            "username": None,
            "avatar": 0,
            "next_top_up_at": None,
        }
        assert await lobby.me(player) == me
        again = await lobby.connect_elsewhere(player)
        await again.expect("welcome", player=me, state="idle", room=None, last_game=game.id)


async def test_anyone_replays_a_finished_game_from_its_record(lobby, game):
    dealt = [set(player.table.hand) for player in game.seats]
    opening = await game.seats[0].expect("table")
    landlord = await game.bid_top()
    assert (await lobby.http.get(f"/api/games/{game.id}")).status_code == 404
    finished = await play_like_bots(game)
    record = await lobby.record(game.id)

    assert [record[field] for field in OUTCOME] == [finished[field] for field in OUTCOME]
    assert (record["table"], record["room"], record["practice"]) == (game.id, lobby.room, False)
    assert (record["landlord"], record["stake"]) == (landlord.table.seat, TOP_BID)
    assert [seat["name"] for seat in record["seats"]] == [p.account.name for p in game.seats]
    assert record["started_at"] <= record["finished_at"]
    assert sorted(record["deck"]) == sorted(DECK)
    assert not any(player.account.token in str(record) for player in game.seats)

    point = cut_point(record["cut"])
    expected = deal(record["deck"], point)
    assert (opening["cut"], opening["deal_start"]) == (record["cut"], deal_start(point))
    assert opening["next"]["seat"] == expected.first_bidder
    assert dealt == [set(hand) for hand in expected.hands]
    assert set(record["kitty"]) == set(expected.kitty) == set(game.table.kitty)

    moves = [move_of(past) for past in record["history"]]
    assert moves == game.table.history
    replayed = replay(record["deck"], record["cut"], record["bids"], moves)
    assert list(replayed.result().scores) == record["scores"]
    assert list(map(set, replayed.hands)) == list(map(set, record["hands"]))


async def test_three_passes_end_the_game_with_no_clock_and_no_chips(lobby, game):
    dealt = [set(player.table.hand) for player in game.seats]
    finished = await game.pass_three_times()

    assert (finished["reason"], finished["winner"], finished["spring"]) == ("no_bids", None, None)
    assert finished["scores"] == finished["deltas"] == [0, 0, 0]
    assert list(map(set, finished["hands"])) == dealt
    assert (await lobby.record(game.id))["reason"] == "no_bids"
    for player in game.seats:
        assert await player.refusal("sync") == "not_seated"
        assert player.all("bid")[-1]["next"] is None
        assert not player.all("landlord")
        assert (await lobby.me(player))["balance"] == STARTING_BALANCE


async def test_first_bidder_is_landlord_on_the_lowest_bid_when_the_others_pass(game):
    first = game.mover
    for amount in (LOW_BID, 0, 0):
        last_bid = await game.move("bid", amount=amount)

    assert last_bid["next"] is None
    for player in game.seats:
        chosen = await player.expect("landlord", seat=first.table.seat, stake=LOW_BID)
        assert chosen["next"]["seat"] == first.table.seat
    table = await first.snapshot()
    assert len(table["hand"]) == 20
    assert set(chosen["kitty"]) == set(table["kitty"]) < set(table["hand"])


async def test_top_bid_ends_the_bidding_before_the_third_player_speaks(game):
    await game.move("bid", amount=LOW_BID)
    second = game.mover
    assert await game.bid_top() is second
    await second.expect("landlord", seat=second.table.seat, stake=TOP_BID)


async def test_nobody_learns_the_kitty_during_the_bidding(game):
    await game.move("bid", amount=LOW_BID)
    for player in game.seats:
        table = await player.snapshot()
        assert (table["kitty"], table["landlord"], table["stake"]) == (None, None, None)
        assert [seat["cards_left"] for seat in table["seats"]] == [17, 17, 17]


async def test_first_bidder_bids_the_instant_the_table_arrives(lobby):
    async def join_and_pounce(player):
        await player.send({"type": "join", "room": lobby.room})
        await player.expect("table")
        if player.table.my_turn and player.table.phase == "bidding":
            return await player.do("bid", **player.this_turn(), amount=TOP_BID)
        return None

    answers = await asyncio.gather(*map(join_and_pounce, await lobby.connect_three()))
    assert [(bid["type"], bid["by"]) for bid in answers if bid] == [("bid", "player")]


async def test_landlord_who_is_never_answered_wins_a_spring(game):
    landlord = await game.bid_top()
    finished = await game.run_out(landlord)

    last_play = landlord.all("played")[-1]
    assert last_play["next"] is None
    assert (finished["winner"], finished["spring"]) == ("landlord", "spring")
    assert finished["multiplier"] == min(16, 2 * last_play["multiplier"])
    assert finished["scores"][landlord.table.seat] == 2 * TOP_BID * finished["multiplier"]


def five_cards_and_an_answer(game):
    """A five-card lead for the first bidder, and a play of the next seat's that beats it."""
    hand, next_hand = game.mover.table.hand, game.after(game.mover).table.hand
    answers = legal_plays(ranks_of(next_hand), None)
    for lead in legal_plays(ranks_of(hand), None):
        for answer in answers if len(str(lead)) == 5 else ():
            if beats(str(answer), str(lead)):
                return pick_cards(hand, str(lead)), pick_cards(next_hand, str(answer))
    return None


async def test_peasant_wins_an_anti_spring_when_the_landlord_played_five_cards_once(lobby, game):
    # Most deals will do, so the test's time limit bounds this loop.
    while not (plays := five_cards_and_an_answer(game)):
        await game.pass_three_times()
        game = await lobby.new_game(game.seats)
    landlord = await game.bid_top()
    for cards in plays:
        await game.move("play", cards=cards)
    finished = await game.run_out(game.after(landlord))

    assert (finished["winner"], finished["spring"]) == ("peasants", "anti_spring")
    assert finished["deltas"][landlord.table.seat] == -2 * TOP_BID * finished["multiplier"]


async def test_players_join_again_at_once_and_their_winnings_add_up(lobby, game):
    balances = dict.fromkeys(game.seats, STARTING_BALANCE)
    for is_last in (False, True):
        finished = await game.run_out(await game.bid_top())
        for player, delta in zip(game.seats, finished["deltas"], strict=True):
            balances[player] += delta
        if not is_last:
            game = await lobby.new_game(game.seats)

    for player, balance in balances.items():
        me = await lobby.me(player)
        assert (me["balance"], me["games"]) == (balance, 2)
