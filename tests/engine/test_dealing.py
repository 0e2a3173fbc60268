import pytest

from ddz_engine import DECK, Game, cut_point, deal, deal_start, sort_cards
from tests.engine.games import shuffled_deck


@pytest.mark.parametrize(
    ("point", "cut", "first_card_to", "kitty", "first_bidder"),
    [
        (1, "AS", None, (0, 4, 8), 2),
        (2, "2H", 2, (3, 7, 11), 1),
        (3, "3D", 1, (2, 6, 10), 0),
        (4, "4C", 0, (1, 5, 9), 2),
        (5, "5S", None, (0, 4, 8), 1),
        (6, "6H", 2, (3, 7, 11), 0),
        (7, "7D", 1, (2, 6, 10), 2),
        (8, "8C", 0, (1, 5, 9), 1),
        (9, "9S", None, (0, 4, 8), 0),
        (10, "TH", 2, (3, 7, 11), 2),
        (11, "JD", 1, (2, 6, 10), 1),
        (12, "QC", 0, (1, 5, 9), 0),
        (13, "KS", None, (0, 4, 8), 2),
        (14, "BJ", 2, (3, 7, 11), 1),
        (15, "RJ", 1, (2, 6, 10), 0),
    ],
)
def test_the_cut_decides_the_deal(point, cut, first_card_to, kitty, first_bidder):
    deck = shuffled_deck(point)
    dealt = deal(deck, point)
    assert cut_point(cut) == point
    assert deal_start(point) == first_card_to
    assert dealt.kitty == tuple(deck[index] for index in kitty)
    assert dealt.first_bidder == first_bidder

    # Leaving the kitty out, cards go round against the order of play.
    to_seats = [card for card in deck if card not in dealt.kitty]
    first_seat = 2 if first_card_to is None else first_card_to
    for offset in range(3):
        assert dealt.hands[(first_seat - offset) % 3] == tuple(to_seats[offset::3])

    game = Game.start(deck, cut, (10, 20))
    assert game.hands == tuple(map(sort_cards, dealt.hands))
    assert game.to_move == first_bidder


@pytest.mark.parametrize("point", [0, 16, -1, 1.5, "1"])
def test_a_point_that_no_card_has_is_refused(point):
    with pytest.raises(ValueError, match="from 1 to 15"):
        deal(DECK, point)


@pytest.mark.parametrize("deck", [(), DECK[1:], (*DECK, "3S"), ("RJ", *DECK[1:])])
def test_an_incomplete_deck_is_refused(deck):
    with pytest.raises(ValueError, match="each of the 54 cards once"):
        deal(deck, 1)


def test_an_unknown_cut_is_refused():
    with pytest.raises(ValueError, match="not a card"):
        cut_point("A")
