import pytest

from ddz_engine import hints


def offered(hand, last):
    return " ".join(str(play) for play in hints(hand, last))


@pytest.mark.parametrize(
    ("hand", "last", "expected"),
    [
        ("998755443", "33", "44 55 99"),
        ("TTTT", "BR", ""),
        ("44449", "3", "9 4444 4"),
        ("345", "6", ""),
        ("55777", "4", "5 7"),
        ("456789T", "34567", "45678 56789 6789T"),
        ("333355559BR", "4", "9 3333 5555 BR 5 B R"),
        ("9B", "4", "9 B"),
        ("33339999BR", "5555", "9999 BR"),
        ("4444567899", "34567", "56789 4444 45678"),
        ("555578", "333346", "5555 555578"),
    ],
)
def test_answers_come_in_the_order_of_the_rules(hand, last, expected):
    assert offered(hand, last) == expected


@pytest.mark.parametrize(
    ("hand", "last", "expected"),
    [
        pytest.param("57999", "3334", "5999", id="the lowest loose single"),
        pytest.param("44999K", "3334", "999K", id="a single before half a pair"),
        pytest.param("45678JJJK", "3334", "JJJK", id="a single before part of a straight"),
        pytest.param("44999R", "3334", "4999", id="half a pair before a joker"),
        pytest.param("99922BR", "3334", "9992", id="a two before half the rocket"),
        pytest.param("5555999AA", "33344", "999AA", id="a pair before half a bomb"),
        pytest.param("444JJJKK", "88833", "JJJKK", id="a pair before part of a trio"),
        pytest.param("5555999", "3334", "5999", id="part of a bomb where there is no other"),
        pytest.param("3377888999KK", "44455567", "33888999", id="a pair as two singles"),
    ],
)
def test_kickers_hurt_the_hand_least(hand, last, expected):
    assert str(hints(hand, last)[0]) == expected


@pytest.mark.parametrize(
    ("hand", "expected"),
    [
        ("3", "3"),
        ("K4477", "44 77 K"),
        ("34567899K", "3456789 9 K"),
        ("334455TT2", "334455 TT 2"),
        ("35888KK", "5 3888 KK"),
        ("33388KK2", "33388 KK 2"),
        ("3337772", "333 777 2"),
        ("3335556667JK", "3337 555666JK"),
        ("33339BR", "9 3333 BR"),
        ("2222", "2222"),
        ("333B", "333B"),
    ],
)
def test_a_leader_is_offered_the_natural_combinations(hand, expected):
    assert offered(hand, None) == expected
