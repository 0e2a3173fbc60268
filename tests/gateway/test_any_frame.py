"""Whatever a seated player sends out of turn, it is answered and the table stays as it was.

The `lobby` fixture fails the test on a traceback or a dead letter.
"""

import json

import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from ddz_engine import DECK
from ddz_protocol.public.requests import MAX_FRAME_BYTES
from ddz_table_state.state import read_state

# These stand for values that are known only once the table is open.
TABLE, TURN = "<table>", "<turn>"

texts = st.text(st.characters(exclude_categories=()), max_size=30)
numbers = st.integers() | st.sampled_from([-1, 0, 20, 2**53, 2**63, -(2**64), 10**1000])
values = st.recursive(
    st.none() | st.booleans() | numbers | st.floats() | texts,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(texts, inner, max_size=3),
    max_leaves=5,
)
odd_ids = st.sampled_from(["", "*", ":", "a b;c,d", "\n", "\0", "%s", "{x}", "OOM ", "x" * 3000])
# `autoplay` is only turned off and `leave` goes elsewhere: otherwise both rightly change the table.
requests = st.fixed_dictionaries(
    {
        "type": st.sampled_from(["bid", "play", "pass", "hint", "autoplay", "join", "practice"]),
        "id": st.none() | texts,
        "table": st.just(TABLE) | odd_ids | texts,
        "turn": st.just(TURN) | numbers,
        "amount": numbers,
        "cards": st.lists(st.sampled_from(DECK), min_size=1, max_size=60),
        "on": st.just(False),
        "room": st.just("10-20") | odd_ids | texts,
    }
)
leaves = st.fixed_dictionaries({"type": st.just("leave"), "table": odd_ids | texts})
fields = st.sampled_from(["type", "id", "table", "turn", "amount", "cards", "room"])
spoiled = st.builds(lambda request, key, value: {**request, key: value}, requests, fields, values)
cut_short = st.builds(lambda r, end: json.dumps(r)[:end], requests, st.integers(0, 80))
frames = st.one_of(
    st.binary() | st.text() | values.map(json.dumps) | cut_short,
    (requests | leaves).map(json.dumps),
    spoiled.map(json.dumps),
)


@pytest.fixture(params=["bidding", "playing"])
async def game(request, lobby):
    game = await lobby.new_game()
    if request.param == "playing":
        await game.bid_top()
    return game


async def stored_table(lobby, game):
    state = read_state(lobby.stack.probe.table(game.id)["state"])
    # Hypothesis can hold up the loop for long enough to count as an outage, which resets clocks.
    return replace(state, turn_started_at=0, deadline=0, bot_due=0)


def fits(frame):
    return len(frame if isinstance(frame, bytes) else frame.encode()) < MAX_FRAME_BYTES - 100


@settings(
    max_examples=150,
    deadline=None,
    database=None,
    # One table serves every example, since none may change it.
    suppress_health_check=list(HealthCheck),
)
@given(frame=frames.filter(fits))
@example(frame=f'{{"type": "bid", "table": "{TABLE}", "turn": {"9" * 3900}, "amount": 1}}')
@example(frame=f'{{"type": "bid", "table": "{TABLE}", "turn": 1e999, "amount": NaN}}')
@example(frame='{"type": "pass", "x": ' + "[" * 3900)
@example(frame='{"type": "pass", "id": "\\ud800", "table": "\\udfff", "turn": 0}')
async def test_any_frame_is_answered_and_changes_nothing(lobby, game, frame):
    player = game.after(game.mover)
    if isinstance(frame, str):
        frame = frame.replace(TABLE, game.id).replace(f'"{TURN}"', str(game.table.turn))
    before, since = await stored_table(lobby, game), len(player.frames)

    await player.send(frame)
    [answer] = await player.until(lambda: player.all("error", since) + player.all("ok", since))
    assert answer.get("code") != "unavailable"
    await player.do("ping")
    assert {frame["type"] for frame in player.frames[since:]} <= {"error", "ok", "clock"}
    assert await stored_table(lobby, game) == before
