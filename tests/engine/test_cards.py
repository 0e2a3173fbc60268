import pytest

from ddz_engine import DECK, pick_cards, ranks_of, sort_cards


def test_the_deck_holds_54_different_cards_from_low_to_high():
    assert len(set(DECK)) == len(DECK) == 54
    assert "".join(card[0] for card in DECK) == "".join(r * 4 for r in "3456789TJQKA2") + "BR"


def test_cards_sort_by_rank_and_spell_their_ranks():
    cards = ["RJ", "2C", "JS", "3H", "BJ", "AD", "3S"]
    assert sort_cards(cards) == ("3S", "3H", "JS", "AD", "2C", "BJ", "RJ")
    assert ranks_of(cards) == "33JA2BR"


@pytest.mark.parametrize("card", ["", "3", "3s", "1S", "10S", "BS", "JJ"])
def test_an_unknown_card_is_refused(card):
    with pytest.raises(ValueError, match="not a card"):
        ranks_of(["3S", card])


def test_picking_takes_only_as_many_of_a_rank_as_asked():
    assert pick_cards(["BJ", "5H", "5S", "5D", "JS"], "B55") == ("5S", "5H", "BJ")


def test_picking_ranks_that_are_not_held_is_refused():
    with pytest.raises(ValueError, match="does not hold"):
        pick_cards(["5H", "6H"], "55")
