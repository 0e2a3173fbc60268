import doctest

import pytest

import ddz_engine
from ddz_engine import beats, classify, hints, legal_plays


@pytest.mark.parametrize(
    ("ranks", "kind"),
    [
        ("333", "trio"),
        ("TTT4", "trio_single"),
        ("33344", "trio_pair"),
        ("22233", "trio_pair"),
        ("KKKAAA69", "plane_singles"),
        ("33344455", "plane_singles"),
        ("333444555222", "plane_singles"),
        ("555666777888", "plane"),
        ("444455", "four_singles"),
    ],
)
def test_cards_make_their_kind_in_any_order(ranks, kind):
    assert classify(ranks).kind == kind
    assert classify(ranks[::-1]) == classify(ranks)


@pytest.mark.parametrize(
    "ranks",
    [
        "99923",
        "33334",
        "A2345",
        "JQKA2",
        "AA2233",
        "AAA222",
        "33334444",
        "34445555",
        "666777BR",
        "44679999TQKA2B",
        "",
        "BB",
        "33333",
        "333444555666777888999",
    ],
)
def test_cards_that_make_no_combination(ranks):
    assert classify(ranks) is None


@pytest.mark.parametrize(
    ("play", "last", "expected"),
    [
        ("8888", "QQ", True),
        ("BR", "5555", True),
        ("BR", "34567", True),
        ("666777888345", "333444555222", True),
        ("333444555222", "666777888345", False),
        ("22", "8888", False),
        ("22", "22", False),
        ("3", "5", False),
        ("R", "333", False),
        ("456789", "34567", False),
        ("555566", "3333", False),
        ("3333", "2222AA", True),
        ("2222", "BR", False),
        ("BR", "BR", False),
        ("45", "3", False),
    ],
)
def test_what_beats_what(play, last, expected):
    assert beats(play, last) is expected


def test_the_public_examples():
    assert classify("44333").kind == "trio_pair"
    assert str(classify("44333")) == classify("44333").ranks == "33344"
    assert beats("5555", "22")
    leads = sorted(str(play) for play in legal_plays("33344", None))
    assert leads == ["3", "33", "333", "3334", "33344", "4", "44"]
    assert doctest.testmod(ddz_engine) == (0, 3)


def test_a_play_can_stand_in_for_its_ranks():
    assert beats(classify("44"), classify("33"))
    assert legal_plays("44", classify("33")) == hints("44", classify("33")) == [classify("44")]


@pytest.mark.parametrize("ranks", ["10", "3S", "t", "3 3", 33])
def test_a_bad_rank_string_is_refused(ranks):
    with pytest.raises(ValueError, match="ranks are"):
        classify(ranks)


@pytest.mark.parametrize("function", [beats, hints, legal_plays])
def test_the_last_play_must_be_a_combination(function):
    with pytest.raises(ValueError, match="not a combination"):
        function("55", "34")


@pytest.mark.parametrize("function", [hints, legal_plays])
@pytest.mark.parametrize("hand", ["33333", "BB", "RR"])
def test_a_hand_must_fit_one_deck(function, hand):
    with pytest.raises(ValueError, match="more of a rank"):
        function(hand, None)
