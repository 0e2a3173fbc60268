"""One table at one instant: moves and clocks change its state and give events. No I/O."""

from collections.abc import Sequence

from msgspec import UNSET

from ddz_engine import (
    MOST_REDEALS,
    Bid,
    Game,
    Move,
    Pass,
    PlayCards,
    Seat,
    classify,
    draw_cut,
    draw_deck,
    draw_wild,
    mode_named,
    play_in,
    public_view,
    redeal_key,
)
from ddz_protocol.internal.commands import Terms
from ddz_protocol.moves import write_move
from ddz_protocol.public import frames
from ddz_protocol.public.frames import By, Event, Next, Outcome
from ddz_store.home import seatings
from ddz_store.shard.tables import Instant
from ddz_table.config import TableConfig, Timing
from ddz_table_state.makers import write_maker
from ddz_table_state.state import Millis, Sitter, TableState

_ASK_BOT_AGAIN_MS = 1000
_OUTAGE_RECHECK_MS = 250


def deal_table(
    terms: Terms,
    seats: Sequence[seatings.Seat],
    key: str,
    instant: Instant,
    config: TableConfig,
) -> TableState:
    """A new game. A seat without a name is a bot's."""
    deck, cut = draw_deck(key), draw_cut(key)
    mode = mode_named(terms.mode, terms.bids, terms.cap, terms.open_hand)
    now, timing = instant.now, config.timing
    return TableState(
        practice=terms.practice,
        party=terms.party,
        tournament=terms.tournament,
        level=terms.level,
        started_at=instant.wall_time,
        seats=[
            Sitter(
                name=seat.shown_name(number),
                bot=not seat.name,
                avatar=seat.avatar,
                level=None if seat.name else terms.level or config.bot_level,
            )
            for number, seat in enumerate(seats)
        ],
        game=Game.start(deck, cut, mode, draw_wild(key)),
        cut=cut,
        deck="".join(deck),
        moves="",
        turn_started_at=now,
        deadline=now + timing.deal_ms + timing.turn_ms(terms.clocks, is_play=False),
        clocks=terms.clocks,
        bot_due=now + timing.deal_ms + timing.bot_delay_ms,
        next_key=redeal_key(key) if terms.redeal else None,
    )


class LiveTable:
    def __init__(
        self, table_id: str, state: TableState, seq: int, instant: Instant, timing: Timing
    ) -> None:
        self.id = table_id
        self.state = state
        self.seq = seq
        self.events: list[Event] = []
        self.moves_made = 0
        self.wants_bot = False
        self.finished = state.resigned or state.game.phase == "finished"
        self._now = instant.now
        self._healthy_since = instant.healthy_since
        self._timing = timing

    def next(self) -> Next | None:
        return self.state.next(self._now)

    def outcome(self) -> Outcome:
        game = self.state.game
        if self.state.resigned:
            return Outcome(reason="aborted", hands=game.hands)
        result = game.result()
        return Outcome(
            reason=result.reason,
            winner=result.winner,
            spring=result.spring,
            bombs=game.bombs,
            multiplier=result.multiplier,
            scores=result.scores,
            deltas=(0, 0, 0) if self.state.practice else result.scores,
            hands=game.hands,
        )

    @property
    def has_held_clock(self) -> bool:
        """Whether a turn or a grace would have run out, but for an outage."""
        return self._healthy_since is None and self._now >= self._first_clock_ends()

    def due(self) -> Millis:
        """When to look at this unfinished table again if no command comes first."""
        state = self.state
        due = self._first_clock_ends()
        if state.game.to_move is not None and state.seats[state.game.to_move].automatic:
            due = min(due, state.bot_due)
        # Only an outage leaves a clock overdue.
        return due if due > self._now else self._now + _OUTAGE_RECHECK_MS

    def note_routes(self, routes: Sequence[str]) -> None:
        """Announce who has come and gone: a seat with no route to a gateway is offline."""
        for seat, sitter in enumerate(self.state.seats):
            if (sitter.offline_at is None) == (not routes[seat]) and not sitter.bot:
                sitter.offline_at = None if routes[seat] else self._now
                self._announce_seat(seat)

    def set_autoplay(self, seat: Seat, on: bool) -> None:
        sitter = self.state.seats[seat]
        if sitter.autoplay != on:
            sitter.autoplay = on
            sitter.idle_turns = 0
            self._announce_seat(seat)

    def move(self, move: Move, by: By) -> int:
        """Make a move and return the seq of its event. `IllegalMove` leaves all as it was."""
        state = self.state
        after = state.game.apply(move)
        if by == "player":
            self.set_autoplay(move.seat, False)
            state.seats[move.seat].idle_turns = 0
        if isinstance(move, PlayCards):
            move = after.mode.written(move)
        state.game = after
        state.moves += write_move(move)
        state.makers += write_maker(by, max(self._now - state.turn_started_at, 0))
        self.finished = after.phase == "finished"
        self.moves_made += 1
        self._start_clock()
        state.bot_due = self._now + self._timing.bot_delay_ms

        self._announce_move(move, by)
        seq = self.seq
        if isinstance(move, Bid) and after.landlord is not None:
            self._announce(
                frames.LandlordChosen(
                    table=self.id,
                    seq=seq + 1,
                    next=self.next(),
                    seat=after.landlord,
                    stake=after.stake,
                    kitty=after.kitty,
                    wild=after.wild,
                )
            )
        elif self.finished and after.landlord is None and state.next_key:
            self._redeal(state.next_key)
        return seq

    def resign(self) -> None:
        self.state.resigned = self.finished = True

    def run_clocks(self) -> None:
        """Do whatever has fallen due."""
        if self.finished:
            return
        if self._healthy_since is not None:
            self._end_graces()
            if self._healthy_since > self.state.turn_started_at:
                self._give_turn_back()
            elif self._now >= self.state.deadline:
                self._time_out()
        self._play_for_automatic_seats()

    def _redeal(self, key: str) -> None:
        state = self.state
        deck, state.cut = draw_deck(key), draw_cut(key)
        # Three passes leave the mode as it began.
        state.game = Game.start(deck, state.cut, state.game.mode, draw_wild(key))
        state.deck, state.moves, state.makers = "".join(deck), "", ""
        state.redeals += 1
        state.next_key = redeal_key(key) if state.redeals < MOST_REDEALS else None
        self.finished = False
        self._start_clock()
        state.deadline += self._timing.deal_ms
        state.bot_due += self._timing.deal_ms
        # Nobody is to move until they have seen their cards, in the snapshot that follows.
        self._announce(frames.Redealt(table=self.id, seq=self.seq + 1, next=None))

    def _first_clock_ends(self) -> Millis:
        ends = self.state.deadline
        for sitter in self.state.seats:
            if sitter.offline_at is not None and not sitter.automatic:
                ends = min(ends, self._grace_end(sitter.offline_at))
        return ends

    def _end_graces(self) -> None:
        for seat, sitter in enumerate(self.state.seats):
            if sitter.offline_at is not None and self._now >= self._grace_end(sitter.offline_at):
                self.set_autoplay(seat, True)

    def _grace_end(self, offline_at: Millis) -> Millis:
        return max(offline_at, self._healthy_since or 0) + self._timing.grace_ms

    def _give_turn_back(self) -> None:
        deadline = self.state.deadline
        self._start_clock()
        # The first bid's clock, which includes the deal, may have more left than a new one.
        self.state.deadline = max(deadline, self.state.deadline)
        self._announce(frames.ClockRestarted(table=self.id, seq=self.seq + 1, next=self.next()))

    def _time_out(self) -> None:
        move = self.state.game.timeout_move()
        self.move(move, "timeout")
        sitter = self.state.seats[move.seat]
        if (
            self._timing.idle_turns
            and move.phase == "playing"
            and not (sitter.automatic or self.finished)
        ):
            sitter.idle_turns += 1
            if sitter.idle_turns >= self._timing.idle_turns:
                self.set_autoplay(move.seat, True)

    def _play_for_automatic_seats(self) -> None:
        state = self.state
        while (seat := state.game.to_move) is not None:
            if not state.seats[seat].automatic or self._now < state.bot_due:
                return
            if state.game.phase != "playing" and not state.seats[seat].bot:
                # Autoplay never bids or doubles with a person's chips.
                self.move(state.game.timeout_move(), "bot")
            else:
                self.wants_bot = True
                state.bot_due = self._now + _ASK_BOT_AGAIN_MS

    def _start_clock(self) -> None:
        playing = self.state.game.phase == "playing"
        self.state.turn_started_at = self._now
        self.state.deadline = self._now + self._timing.turn_ms(self.state.clocks, playing)

    def _announce_move(self, move: Move, by: By) -> None:
        game, seq = self.state.game, self.seq + 1
        event: Event
        if isinstance(move, Bid):
            # After the last bid, it is the `landlord` event that names who is next.
            upcoming = self.next() if game.phase == "bidding" else None
            event = frames.BidMade(
                table=self.id, seq=seq, next=upcoming, seat=move.seat, amount=move.amount, by=by
            )
        elif isinstance(move, PlayCards):
            wild = game.wild
            play = play_in(move, wild) if wild else classify(game.last_play or move.ranks)
            assert play is not None  # The engine has accepted it.
            event = frames.CardsPlayed(
                table=self.id,
                seq=seq,
                next=self.next(),
                seat=move.seat,
                cards=move.cards,
                stands_for=move.stands_for or UNSET,
                kind=play.kind,
                multiplier=game.multiplier,
                by=by,
            )
        elif isinstance(move, Pass):
            event = frames.Passed(table=self.id, seq=seq, next=self.next(), seat=move.seat, by=by)
        else:
            event = frames.Doubled(
                table=self.id,
                seq=seq,
                next=self.next(),
                seat=move.seat,
                on=move.on,
                by=by,
                open=move.open,
                hand=public_view(game, ()).shown or UNSET,
            )
        self._announce(event)

    def _announce_seat(self, seat: Seat) -> None:
        sitter = self.state.seats[seat]
        self._announce(
            frames.SeatChanged(
                table=self.id,
                seq=self.seq + 1,
                next=self.next(),
                seat=seat,
                online=sitter.online,
                autoplay=sitter.autoplay,
            )
        )

    def _announce(self, event: Event) -> None:
        self.seq = event.seq
        self.events.append(event)
