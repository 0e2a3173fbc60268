"""Deals from a proof: vectors that the page and the docs' shell share, `ddz verify`, and chance."""

import json
from collections import Counter
from pathlib import Path
from random import Random

import pytest
from typer.testing import CliRunner

from ddz_cli.main import build_app
from ddz_engine import (
    DECK,
    SeatProof,
    commitment_of,
    cut_point,
    deal,
    deal_key,
    draw_cut,
    draw_deck,
    draw_seats,
    draw_wild,
)
from tests.harness.dealer import run_documented_shell

VECTORS = json.loads(Path(__file__).with_name("deal_vectors.json").read_text())


@pytest.mark.parametrize("vector", VECTORS)
def test_the_engine_draws_the_fixed_vectors(vector):
    proof = tuple(part and SeatProof(**part) for part in vector["proof"])
    key = deal_key(proof, vector["redeals"])
    dealt = deal(draw_deck(key), cut_point(draw_cut(key)))
    assert draw_seats(reversed(proof)) == proof
    assert vector == vector | {
        "commitments": [part and commitment_of(part.secret) for part in proof],
        "key": key,
        "cut": draw_cut(key),
        "deck": " ".join(draw_deck(key)),
        "wild": draw_wild(key),
        "hands": [" ".join(hand) for hand in dealt.hands],
        "kitty": " ".join(dealt.kitty),
    }


def record_of(vector):
    return {
        **{"table": "t", "room": "10-20", "finished_at": 0, "reason": "no_bids"},
        **{field: vector[field] for field in ("proof", "redeals", "cut")},
        "seats": [{"name": "", "bot": part is None} for part in vector["proof"]],
        "deck": vector["deck"].split(),
        "hands": [hand.split() for hand in vector["hands"]],
        "kitty": vector["kitty"].split(),
    }


@pytest.mark.parametrize("vector", [VECTORS[1], VECTORS[3], VECTORS[5]])
def test_the_shell_lines_in_the_docs_draw_them_too(vector, tmp_path):
    (tmp_path / "game.json").write_text(json.dumps(record_of(vector), indent=2))
    printed = run_documented_shell(tmp_path)
    seats = [None if one.startswith("bot") else one for one in printed.pop("seats").split()]
    assert seats == vector["commitments"]
    assert printed == {field: vector[field] for field in ("key", "cut", "deck", "wild")}


def verify(tmp_path, record):
    (file := tmp_path / "game.json").write_text(json.dumps(record))
    return CliRunner().invoke(build_app(["verify"]), ["verify", str(file)])


@pytest.mark.parametrize("vector", VECTORS)
def test_verify_accepts_a_true_record_and_shows_its_key(vector, tmp_path):
    result = verify(tmp_path, record_of(vector))
    assert (result.exit_code, vector["key"] in result.output) == (0, True)


TRUE, OTHER = map(record_of, VECTORS[:2])


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        *[({field: OTHER[field]}, "cards") for field in ("deck", "cut", "hands", "kitty")],
        ({"redeals": 10**12}, "cards"),
        ({"proof": OTHER["proof"]}, "cards"),
        ({"proof": TRUE["proof"][::-1]}, "seats"),
        ({"proof": [*TRUE["proof"][:2], None]}, "people"),
        ({"proof": None}, "no proof"),
        ({"reason": "aborted", "deck": []}, "called off"),
        ({"proof": "none"}, "not a record"),
    ],
)
def test_verify_says_what_is_wrong(changes, words, tmp_path):
    result = verify(tmp_path, TRUE | changes)
    assert (result.exit_code, words in result.output) == (1, True)


def assert_uniform(counts, cells, freedom):
    """Chi-squared, within five standard deviations of its mean."""
    expected = counts.total() / cells
    chi_squared = sum((count - expected) ** 2 / expected for count in counts.values())
    assert len(counts) == cells
    assert chi_squared < freedom + 5 * (2 * freedom) ** 0.5


@pytest.mark.long
def test_over_100_000_deals_cards_cuts_and_seats_are_uniform():
    random, places, cuts, seats, alone = Random(0), Counter(), Counter(), Counter(), Counter()
    for _ in range(100_000):
        people = [SeatProof(random.randbytes(32).hex(), entropy) for entropy in ("", "a", "b")]
        key = deal_key(people)
        places.update(enumerate(draw_deck(key)))
        cuts[draw_cut(key)] += 1
        seats[tuple(person.entropy for person in draw_seats(people))] += 1
        alone[draw_seats(people[:1]).index(people[0])] += 1
    assert_uniform(places, len(DECK) ** 2, freedom=len(DECK) * (len(DECK) - 1))
    assert_uniform(cuts, len(DECK), freedom=len(DECK) - 1)
    assert_uniform(seats, 6, freedom=5)
    assert_uniform(alone, 3, freedom=2)
