"""What the table worker decides, with no store, bus or clock around it."""

import json

import pytest
from msgspec.structs import asdict, replace

from ddz_protocol.internal.commands import (
    AskTable,
    ChooseMove,
    MoveForSeat,
    Terms,
    Wake,
)
from ddz_protocol.internal.deliveries import Answer
from ddz_protocol.messages import to_text
from ddz_protocol.public.frames import Outcome
from ddz_protocol.public.requests import Autoplay, Bid, Double, Hint, Resign
from ddz_store.home.seatings import Seat, SecretSeating
from ddz_store.shard.tables import Instant, StoredTable
from ddz_table.config import TableConfig, Timing
from ddz_table.decision import abort, decide
from ddz_table.work import Work
from ddz_table_state.state import read_state

PLAYERS = ["ann", "bo", "cy"]
TIMING = Timing(deal_ms=0, bid_ms=15, play_ms=30, grace_ms=10, bot_delay_ms=0, idle_turns=0)


def seating(terms=None, names=PLAYERS, **more):
    seats = [Seat(player, name, 0, "g", 1) for player, name in zip(PLAYERS, names, strict=True)]
    terms = to_text(terms or Terms((10, 20), practice=False))
    return replace(SecretSeating(1, None, "10-20", terms, seats, proof="a:,b:1,c:2"), **more)


class Bench:
    """Commits each decision to a table of its own."""

    def __init__(self):
        self.stored = StoredTable()
        self._counter = 0

    @property
    def game(self):
        return read_state(self.stored.state).game

    def deal(self, **changes):
        return self.take(Wake("t"), seating=seating(**changes))

    def take(self, *commands, now=1, healthy_since=0, ailing="", **from_home):
        work = Work("t", [c for c in commands if isinstance(c, AskTable)], **from_home)
        work.others = [command for command in commands if not isinstance(command, AskTable)]
        config = TableConfig(TIMING, "strong")
        stored = self.stored
        decision = decide(stored, work, Instant(now, healthy_since, now, ailing), config)
        change = asdict(decision.change)
        kept = ("seq", "state", "room", "players", "routes", "seating", "excused_at", "ending")
        kept += ("proof",)
        written = {name: change[name] for name in kept if change[name] is not None}
        written |= {
            name: written[name].split(",") for name in written.keys() & {"players", "routes"}
        }
        stamps = [change["stamps"].get(seat, old) for seat, old in enumerate(stored.stamps)]
        if change["settles"]:
            written |= {"ending": None, "settled": True}
        self.stored = replace(stored, version="1", stamps=stamps, **written)
        return decision

    def ask(self, request, player=None):
        self._counter += 1
        return AskTable("g", player or PLAYERS[self.game.to_move], 1, self._counter, request)

    def bid(self, amount):
        return self.ask(Bid(table="t", turn=self.game.turn, amount=amount))


@pytest.fixture
def bench():
    dealt = Bench()
    dealt.deal()
    return dealt


def letters(decision, kind):
    return [letter for _, letter in decision.letters if isinstance(letter, kind)]


def events(decision):
    return [json.loads(event) for event in decision.change.events]


def test_the_deal_takes_the_first_seq_and_is_no_event():
    decision = Bench().deal()
    assert (decision.change.seq, decision.letters) == (1, [])
    assert (decision.dealt, decision.change.events, decision.change.due) == (True, [], 16)


def test_a_move_gives_its_events_and_an_answer_that_points_to_the_first(bench):
    ask = bench.bid(20)
    decision = bench.take(ask, now=5)
    assert [event["type"] for event in events(decision)] == ["bid", "landlord"]
    assert letters(decision, Answer) == [Answer(ask.player, 1, 1, seq=2)]
    assert decision.change.due == 35


@pytest.mark.parametrize(
    ("player", "turn", "amount", "refusal"),
    [("stranger", 0, 20, "not_seated"), (None, 7, 20, "stale_turn"), (None, 0, 15, "invalid_bid")],
)
def test_a_refusal_changes_no_game(bench, player, turn, amount, refusal):
    decision = bench.take(bench.ask(Bid(table="t", turn=turn, amount=amount), player))
    assert [answer.refusal for answer in letters(decision, Answer)] == [refusal]
    assert (decision.change.state, decision.change.events) == (None, [])


def test_a_redelivered_move_is_answered_as_before_and_changes_nothing(bench):
    ask = bench.bid(20)
    first, again = bench.take(ask), bench.take(ask)
    assert letters(again, Answer) == letters(first, Answer)
    assert (again.change.state, again.change.stamps, again.change.events) == (None, {}, [])


def test_a_command_of_an_older_socket_gets_no_answer(bench):
    ask = bench.bid(20)
    newer_sockets = [Seat(player, player, 0, "g", 2) for player in PLAYERS]
    bench.take(Wake("t"), seating=seating(revision=2, copied=1, seats=newer_sockets))
    decision = bench.take(ask)
    assert (decision.letters, decision.change.state) == ([], None)


def test_a_seats_last_sixteen_request_ids_are_remembered_with_their_refusals(bench):
    def answer(id):
        return letters(bench.take(bench.ask(Bid(id=id, table="t", turn=9, amount=0))), Answer)[0]

    for number in range(17):
        answer(str(number))
    assert (answer("1").repeat, answer("1").refusal, answer("0").repeat) == (
        True,
        "stale_turn",
        False,
    )


def test_redelivered_hints_are_worked_out_again(bench):
    bench.take(bench.bid(20))
    ask = bench.ask(Hint(table="t", turn=bench.game.turn))
    [first] = letters(bench.take(ask), Answer)
    assert first.hints
    assert letters(bench.take(ask), Answer) == [first]


@pytest.mark.parametrize(
    ("meanwhile", "expected"),
    [
        ({}, ["bid"]),
        ({"healthy_since": None}, []),
        ({"healthy_since": 10}, ["clock"]),
        ({"ailing": "other"}, ["bid"]),
        ({"ailing": "other g"}, []),
        ({"seating": seating(revision=2, copied=1, excuses=1)}, ["clock"]),
    ],
)
def test_a_clock_runs_out_only_where_no_fault_of_ours_fell_into_it(bench, meanwhile, expected):
    decision = bench.take(Wake("t"), now=16, **meanwhile)
    assert [event["type"] for event in events(decision)] == expected


def test_autoplay_asks_the_fast_bot_and_takes_its_move_for_that_turn_only(bench):
    bench.take(bench.bid(20))
    [question] = letters(bench.take(bench.ask(Autoplay(table="t", on=True))), ChooseMove)
    assert question.level == "fast"
    move = f"{question.view.seat}p{question.view.hand[0]} "
    assert events(bench.take(MoveForSeat("t", question.turn - 1, move))) == []
    assert events(bench.take(MoveForSeat("t", question.turn, move)))[0]["by"] == "bot"


def test_a_request_from_a_player_who_seems_absent_has_the_seating_read(bench):
    """It can overtake the news of their return, and their grace would then run out again."""
    stored = replace(bench.stored, routes=["", "g", "g"])
    back, other = (bench.ask(Autoplay(table="t", on=False), player) for player in ("ann", "bo"))
    assert Work("t", [back]).needs_seating(stored)
    assert not Work("t", [other]).needs_seating(stored)


def test_finished_comes_only_once_home_has_settled_the_game(bench):
    *_, last = [bench.take(bench.bid(0)) for _ in range(3)]
    assert json.loads(last.ending)["reason"] == "no_bids"
    assert [event["type"] for event in events(last)] == ["bid"]
    waiting = bench.take(Wake("t"))
    assert (waiting.ending, waiting.letters, bool(waiting.change.due)) == (last.ending, [], True)

    told = bench.take(settled_as=Outcome(reason="no_bids"))
    [finished] = events(told)
    assert (finished["type"], finished["seq"]) == ("finished", last.change.seq + 1)
    assert (told.change.settles, told.change.due, told.ending) == (True, None, None)


def test_a_missing_table_waits_for_home_to_say_whether_it_exists():
    ask = AskTable("g", "ann", 1, 1, Autoplay(table="t", on=True))
    assert Bench().take(ask).letters == []
    [answer] = letters(Bench().take(ask, is_unseated=True), Answer)
    assert answer.refusal == "not_seated"


def test_a_table_that_was_dealt_and_is_missing_is_aborted_and_never_dealt_again():
    decision = Bench().deal(copied=1)
    assert (json.loads(decision.ending)["reason"], decision.dealt) == ("aborted", False)


def test_a_called_off_game_keeps_its_moves_and_moves_no_chips(bench):
    bench.take(bench.bid(20))
    record = json.loads(bench.take(Wake("t"), seating=seating(called_off=True)).ending)
    assert (record["reason"], record["deltas"], len(record["history"])) == ("aborted", [0, 0, 0], 1)


def called_off(bench, **more):
    return json.loads(bench.take(Wake("t"), seating=seating(called_off=True, **more)).ending)


def test_a_record_says_who_made_each_move_and_how_long_it_took(bench):
    bench.take(bench.bid(10), now=8)
    bench.take(Wake("t"), now=23)
    bench.take(bench.ask(Autoplay(table="t", on=True)), now=25)
    made = [(move["by"], move["ms"]) for move in called_off(bench)["history"]]
    assert made == [("player", 7), ("timeout", 15), ("bot", 2)]


def test_a_game_begun_in_format_2_records_the_makers_of_its_later_moves(bench):
    bench.take(bench.bid(10), now=8)
    bench.stored.state = to_text(replace(read_state(bench.stored.state), makers=""))
    bench.take(bench.bid(0), now=12)
    before, after = called_off(bench)["history"]
    assert (set(before), after["by"], after["ms"]) == ({"type", "seat", "amount"}, "player", 4)


@pytest.mark.parametrize(("asked", "recorded"), [("easy", "easy"), (None, "strong")])
def test_a_record_gives_the_level_of_each_bot_and_of_no_person(asked, recorded):
    bench, names = Bench(), ["ann", "", ""]
    bench.deal(terms=Terms((10, 20), practice=True, level=asked), names=names)
    seats = called_off(bench, names=names)["seats"]
    assert [seat.get("level", "none") for seat in seats] == ["none", recorded, recorded]


def test_a_corrupt_table_can_be_aborted_without_being_read(bench):
    stored = replace(bench.stored, state="{", stamps=["?"] * 3)
    decision = abort(stored, Work("t", [bench.bid(20)]), Instant(1, 0, 1))
    assert json.loads(decision.ending)["reason"] == "aborted"


@pytest.mark.parametrize(("asked", "used"), [("easy", "easy"), (None, "strong")])
def test_bots_play_at_the_level_that_was_asked_for_or_else_the_servers(asked, used):
    decision = Bench().deal(terms=Terms((10, 20), practice=True, level=asked), names=[""] * 3)
    assert [one.level for one in letters(decision, ChooseMove)] == [used]


def test_nothing_moves_after_a_resignation():
    bench = Bench()
    bench.deal(terms=Terms((10, 20), practice=True), names=[""] * 3)
    bots_bid = MoveForSeat("t", bench.game.turn, f"{bench.game.to_move}b10 ")
    decision = bench.take(bench.ask(Resign(table="t")), bots_bid, now=99)
    assert (events(decision), json.loads(decision.ending)["reason"]) == ([], "aborted")
    later = bench.take(Wake("t"), bots_bid, now=999).change
    assert (later.events, later.state) == ([], None)


@pytest.fixture
def doubling():
    """The first bidder has called, and nobody has robbed."""
    bench = Bench()
    bench.deal(terms=Terms((10,), practice=False, mode="rob"))
    for amount in (10, 0, 0):
        bench.take(bench.bid(amount))
    return bench


def test_a_double_has_a_bids_clock_and_is_declined_when_that_runs_out(doubling):
    assert events(doubling.take(Wake("t"), now=15)) == []
    timed_out = [events(doubling.take(Wake("t"), now=now))[0] for now in (16, 31, 46)]
    assert {(one["type"], one["on"], one["by"]) for one in timed_out} == {
        ("doubled", False, "timeout")
    }
    assert [one["next"]["ms_left"] for one in timed_out] == [15, 15, 30]


def test_autoplay_never_doubles_and_asks_no_bot_about_it(doubling):
    decision = doubling.take(doubling.ask(Autoplay(table="t", on=True)))
    declined = events(decision)[-1]
    assert (declined["type"], declined["on"], declined["by"]) == ("doubled", False, "bot")
    assert letters(decision, ChooseMove) == []


def test_a_double_and_a_hint_each_keep_to_their_phase(bench, doubling):
    early = bench.take(bench.ask(Double(table="t", turn=0, on=True)))
    hint = doubling.take(doubling.ask(Hint(table="t", turn=doubling.game.turn)))
    assert [letters(one, Answer)[0].refusal for one in (early, hint)] == ["wrong_phase"] * 2
