import pytest

from ddz_engine import Result, min_balance
from tests.engine.games import after, playing_game


@pytest.mark.parametrize(
    ("hands", "plays", "winner", "spring", "multiplier"),
    [
        (("3K", "45", "67"), "3 4 - K", "landlord", None, 1),
        (("349", "5K", "67"), "3 5 - 9 K", "peasants", None, 1),
        (("3K", "45", "67"), "3 - - K", "landlord", "spring", 2),
        (("34567", "45", "67"), "34567", "landlord", "spring", 2),
        (("34567K", "3789TJ", "67"), "34567 789TJ - - 3", "peasants", "anti_spring", 2),
        (("3K", "45", "6"), "3 4 6", "peasants", "anti_spring", 2),
        (("35555", "46", "67"), "3 4 - 5555", "landlord", None, 2),
        (("3BR", "46", "67"), "3 4 - BR", "landlord", None, 2),
        (("345555K", "6666", "7"), "5555 6666", "peasants", "anti_spring", 8),
        (("3555578", "46", "67"), "3 4 - - 6", "peasants", "anti_spring", 2),
        (("555578K", "46", "67"), "555578 - - K", "landlord", "spring", 2),
        (("333344445555", "6", "7"), "3333 - - 4444 - - 5555", "landlord", "spring", 16),
        (("33334444BR5555", "6", "7"), "3333 - - 4444 - - 5555 - - BR", "landlord", "spring", 16),
        (("333366669", "44447777", "55559"), "3333 4444 5555 6666 7777", "peasants", None, 16),
    ],
)
def test_each_peasant_settles_the_stake_times_the_multiplier(
    hands, plays, winner, spring, multiplier
):
    paid = 10 * multiplier * (1 if winner == "landlord" else -1)
    result = after(playing_game(*hands), plays).result()
    assert result == Result("played", winner, spring, multiplier, (2 * paid, -paid, -paid))


def test_bombs_past_the_fourth_are_played_but_stop_doubling():
    game = playing_game("333366669", "444477779", "5555BR9")
    multipliers = []
    for bomb in ["3333", "4444", "5555", "6666", "7777", "BR"]:
        game = after(game, bomb)
        multipliers.append(game.multiplier)
    assert multipliers == [2, 4, 8, 16, 16, 16]


def test_only_the_result_counts_a_spring():
    game = after(playing_game("3333", "4", "5"), "3333")
    assert (game.multiplier, game.result().multiplier) == (2, 4)


def test_a_room_asks_for_its_worst_loss():
    assert min_balance([10, 20]) == 640
    assert min_balance((1, 2, 3)) == 96
