"""The generator's own checks, shown frames that a faulty server might send."""

import pytest

from ddz_engine import DECK
from ddz_loadtest.api import ApiError
from ddz_loadtest.player import Player
from ddz_loadtest.visitor import SharedByVisitors
from ddz_loadtest.workload import Workload
from tests.browser.scripted_gateway import sitter, turn_of

TABLE = {
    **{"type": "table", "table": "t", "seq": 1, "room": "r", "bids": [1], "seat": 0},
    **{"phase": "bidding", "landlord": None, "kitty": None, "multiplier": 1, "history": []},
    **{"hand": DECK[:17], "seats": [sitter("")] * 3, "next": turn_of(1)},
}


class Socket:
    def send(self, frame):
        pass

    def cut(self):
        pass


class ScriptedApi:
    def __init__(self, *replies):
        self._replies = iter(replies)

    async def get(self, _path, _token):
        if isinstance(reply := next(self._replies), str):
            raise ApiError(reply, "")
        return reply


@pytest.fixture
def shared():
    return SharedByVisitors(Workload(["http://127.0.0.1:1"], 1, 1, 0, 1), start=0)


@pytest.fixture
def player(shared):
    seated = Player(shared, 0)
    seated._socket, seated._id = Socket(), "sim7"
    seated._take(TABLE)
    return seated


def test_a_gap_in_seq_is_a_violation(shared, player):
    player._take({"type": "clock", "table": "t", "seq": 3, "next": turn_of(1)})
    assert shared.tally.violations == {"gap in seq": 1}
    [named] = shared.tally.first_violations
    assert str(named) == "gap in seq: player sim7 at table t, event 3 came after 1"


def test_a_table_silent_past_its_deadline_is_a_violation(shared, player):
    player.check_not_stuck(0)
    assert not shared.tally.violations
    player.check_not_stuck(1e12)
    assert shared.tally.violations == {"stuck table": 1}


@pytest.mark.parametrize("news", ["already_seated", "welcome"])
def test_a_long_wait_in_the_queue_is_not_held_against_the_next_table(
    shared, player, news, monkeypatch
):
    outcome = {"reason": "played", "deltas": [2, -1, -1], "next": None}
    player._take({"type": "finished", "table": "t", "seq": 2, **outcome})
    player._take({"type": "queued", "room": "r", "re": "1"})
    monkeypatch.setattr("ddz_loadtest.player.perf_counter", lambda: 1e12)
    shared.winding_down = True
    player.wind_down()
    if news == "welcome":
        seated = {"state": "playing", "room": "r", "last_game": "t"}
        player._take({"type": "welcome", "player": {}, **seated})
    else:
        player._take({"type": "error", "code": "already_seated", "re": "2"})
    player.check_not_stuck(1e12 + 1)
    assert not shared.tally.violations
    player.check_not_stuck(1e12 + 16)
    assert shared.tally.violations == {"stuck table": 1}


async def test_a_balance_that_does_not_follow_the_deltas_is_a_violation(shared, player):
    shared.apis = [ScriptedApi({"balance": 0})]
    outcome = {"reason": "played", "deltas": [2, -1, -1], "next": None}
    player._take({"type": "finished", "table": "t", "seq": 2, **outcome})
    await player._check_balance()
    assert shared.tally.violations == {"balance differs from deltas": 1}


def history(delta):
    return {"games": [{"table": "t", "seat": 0, "deltas": [delta, -1, -1]}]}


@pytest.mark.parametrize(
    ("replies", "errors", "violations"),
    [
        ([history(2)], {}, {}),
        (["unreachable", history(2)], {"http unreachable": 1}, {}),
        (["unreachable"] * 20, {"http unreachable": 20, "game left unchecked": 1}, {}),
        ([{"games": []}], {"game left unchecked": 1}, {}),
        (["unavailable", history(4)], {"http unavailable": 1}, {"balance differs from deltas": 1}),
    ],
    ids=["fetched", "fetched late", "never fetched", "expired", "paid wrongly"],
)
async def test_a_game_that_ended_unseen_is_a_violation_only_if_it_paid_wrongly(
    shared, player, replies, errors, violations, monkeypatch
):
    monkeypatch.setattr("ddz_loadtest.visitor.RETRY_SECONDS", 0)
    shared.apis = [ScriptedApi(*replies, {"balance": 2})]
    idle = {"state": "idle", "room": None, "last_game": "t"}
    player._take({"type": "welcome", "player": {"balance": 2}, **idle})
    await player._check_balance()
    assert (shared.tally.errors, shared.tally.violations) == (errors, violations)


def test_a_pause_runs_from_when_a_move_was_due_until_the_player_sees_it(
    shared, player, monkeypatch
):
    shared.pacing.think_seconds, now = 2, 0
    monkeypatch.setattr("ddz_loadtest.player.perf_counter", lambda: now)
    bid = {"type": "bid", "table": "t", "seat": 1, "amount": 0, "by": "player"}
    player._take({**bid, "seq": 2, "next": {"turn": 7, "seat": 2, "ms_left": 1}})
    now = shared.pacing.seconds_to_think("t", 7, 0, 17) + 6
    player._take({"type": "clock", "table": "t", "seq": 3, "next": player.state.table._next})
    assert shared.tally.longest_pause_ms == 0
    player._take({**bid, "seq": 4, "next": {"turn": 8, "seat": 1, "ms_left": 1}})
    assert shared.tally.longest_pause_ms == pytest.approx(6000)


def test_a_move_made_for_a_player_is_a_lost_turn_whether_or_not_they_saw_it(shared, player):
    bid = {"type": "bid", "seat": 0, "amount": 0}
    player._take({**bid, "table": "t", "seq": 2, "by": "bot", "next": turn_of(1)})
    assert (shared.tally.lost_turns, shared.tally.timeouts) == (1, 0)
    player._take({**TABLE, "seq": 5, "history": [bid, {**bid, "seat": 1}, bid]})
    assert shared.tally.lost_turns == 2
