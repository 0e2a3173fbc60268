"""docs/client.md is complete, and its example is right in every mode."""

import re
import runpy
from dataclasses import fields
from pathlib import Path

import pytest

import ddz_ai
import ddz_client
import ddz_engine
from ddz_engine import MODE_NAMES, Game, SeatView, mode_named
from tests.engine.games import CUT, play_out, shuffled_deck

PROJECT = Path(__file__).parents[2]
MANUAL = (PROJECT / "docs" / "client.md").read_text()


def names_under(heading):
    section = MANUAL.split(f"# {heading}\n")[1].split("\n#")[0]
    return set(re.findall(r"`(\w+)", section))


def test_every_field_of_a_view_is_listed():
    assert {field.name for field in fields(SeatView)} <= names_under("What a seat sees")


def test_every_public_name_is_listed():
    stable = ddz_engine.__doc__.split("stable public API")[1].split("own services")[0]
    in_the_engine = set(re.findall(r"\w+", stable)) & set(ddz_engine.__all__)
    assert {*in_the_engine, *ddz_ai.__all__, *ddz_client.__all__} <= names_under(
        "All that is public"
    )


@pytest.mark.parametrize("mode", MODE_NAMES)
def test_the_example_plays_a_whole_game(mode):
    strategy = runpy.run_path(PROJECT / "examples" / "bot.py")["strategy"]
    start = Game.start(shuffled_deck(0), CUT, mode_named(mode, [10]), wild="7")
    (*_, end), _ = play_out(start, strategy)
    assert end.result().reason == "played"
    assert mode == "classic" or end.stake > 10  # Somebody robbed.
