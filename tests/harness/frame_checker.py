"""Asserts the protocol's promises about order and secrecy on one client's frames. No I/O.

It fits `ddz_client.Observer`, but shares no code with the client, lest it share a mistake.
"""

import re

CARD = re.compile(r"[3-9TJQKA2][SHDC]|[BR]J")
CARD_RUN = re.compile(rf"(?:{CARD.pattern})+")
# People and random generators choose these, so they may look like cards by chance.
FREE_TEXT = {"name", "id", "re", "table", "room", "last_game", "code", "watch_code", "party"}
MOVES = {"bid", "doubled", "played", "passed"}
EVENTS = MOVES | {"landlord", "seat", "clock", "redealt", "finished"}


class BrokenPromiseError(AssertionError):
    pass


def require(condition, promise):
    if not condition:
        raise BrokenPromiseError(promise)


def cards_in(value):
    """Every card anywhere in a frame, in unknown fields and in sentences too."""
    if isinstance(value, dict):
        return cards_in([*value, *(item for key, item in value.items() if key not in FREE_TEXT)])
    if isinstance(value, list | tuple):
        return {card for item in value for card in cards_in(item)}
    if isinstance(value, str):
        runs = filter(CARD_RUN.fullmatch, re.findall(r"\w+", value))
        return {card for run in runs for card in CARD.findall(run)}
    return set()


class FrameChecker:
    """Follows one player or watcher through successive sockets; call `opened` for each."""

    def __init__(self):
        self._game = None
        self._past_tables = set()
        self._asked_for_practice = False
        self._named_cards = set()
        self._watch = _Watch()
        self.opened()

    @property
    def watched_game(self):
        """The id of the game that the socket is being shown as a watcher, if any."""
        return self._watch.game and self._watch.game.id

    def opened(self):
        self._welcomed = False
        self._table_is_owed = False
        self._queued = False
        self._at_table = False
        self._last_game = None
        self._watch.opened()

    def sent(self, frame):
        self._watch.sent(frame)
        self._asked_for_practice |= frame.get("type") in ("practice", "daily", "party_ready")
        # An error may quote these back, which tells the player nothing new.
        self._named_cards |= cards_in(frame)

    def received(self, frame):
        try:
            if self._watch.takes(frame):
                require(not self._at_table, "a seated player watches nothing")
            else:
                self._check_order(frame)
            self._check_secrecy(frame)
        except BrokenPromiseError as broken:
            raise BrokenPromiseError(f"{broken}, but got {frame}") from None

    def _check_order(self, frame):
        kind = frame["type"]
        if not self._welcomed:
            is_pong = kind == "ok" and self._watch.was_asked_for
            require(kind in ("welcome", "error") or is_pong, "`welcome` comes first")
        if kind == "welcome":
            require(not self._welcomed, "a socket gets one `welcome`")
            self._welcomed = True
            self._queued, self._last_game = frame["state"] == "queued", frame["last_game"]
            self._table_is_owed = frame["state"] == "playing"
        elif kind in ("queued", "cancelled"):
            require(not self._table_is_owed, "a `table` follows the `welcome` of a seated player")
            require(
                not self._at_table, "the queue's frames come before `table` or after `finished`"
            )
            self._queued = kind == "queued"
        elif kind in ("party", "party_left"):
            require(not self._at_table, "a friends' table is shown between games")
        elif kind == "table":
            require(not self._watch.game, "`unwatched` comes before the player's own table")
            self._check_table(frame)
        elif kind == "watchers":
            require(self._at_table and frame["table"] == self._game.id, "a count follows a table")
        elif kind == "said":
            in_view = self._game.id if self._at_table else self._last_game
            require(frame["table"] == in_view, "talk is of the table in view")
            require(not self._at_table or frame["seat"] != self._game.seat, "talk is for others")
        elif kind in EVENTS or ("seq" in frame and "table" in frame):
            require(self._at_table, "events come between `table` and `finished`")
            self._game.check_event(frame)
            if kind == "finished":
                self._at_table, self._last_game = False, self._game.id
                self._past_tables.add(self._game.id)

    def _check_table(self, frame):
        require(frame["table"] not in self._past_tables, "a table that was left behind stays so")
        if not self._at_table:
            require(
                self._queued
                or self._table_is_owed
                or self._asked_for_practice
                or frame.get("tournament"),
                "`queued` comes before its `table`",
            )
            self._queued = self._table_is_owed = self._asked_for_practice = False
        if self._game and self._game.id == frame["table"]:
            self._game.check_table(frame)
        else:
            require(not self._at_table, "`finished` comes before the next table")
            if self._game:
                self._past_tables.add(self._game.id)
            self._game = _Game(frame)
        self._at_table = True

    def _check_secrecy(self, frame):
        if frame["type"] == "finished":
            return  # It shows every hand.
        game = self._game if self._at_table else self._watch.game
        visible = game.visible if game else set()
        if frame["type"] == "error":
            visible = visible | self._named_cards
        if frame["type"] == "table":
            # The cut is drawn apart from the deal, so it says nothing about who holds that card.
            frame = {**frame, "cut": None}
        hidden = cards_in(frame) - visible
        require(not hidden, f"{sorted(hidden)} stay hidden")


class _Watch:
    """What a client has been shown as a watcher."""

    def __init__(self):
        self._games = {}
        self.opened()

    def opened(self):
        self.was_asked_for = False
        # The one that is being shown.
        self.game = None
        self._unanswered = {}

    def sent(self, frame):
        self.was_asked_for |= frame.get("type") == "watch"
        if frame.get("type") in ("watch", "unwatch") and isinstance(frame.get("id"), str):
            self._unanswered[frame["id"]] = frame

    def takes(self, frame):
        """Checks the frame if it is a watcher's, and says whether it is."""
        kind = frame["type"]
        self._note_answer(frame)
        if kind == "table" and frame["seat"] is None:
            self._check_table(frame)
        elif kind in ("intermission", "unwatched"):
            require(kind == "unwatched" or not self.game, "`finished` comes before `intermission`")
            self.game = None
        elif kind == "table" or not (self.game and frame.get("table") == self.game.id):
            return False
        elif "seq" in frame:
            self.game.check_event(frame)
            self.game = None if kind == "finished" else self.game
        require(self.was_asked_for, "only a socket that asked to watch does")
        return True

    def _note_answer(self, frame):
        """The answer to a `watch` or an `unwatch` comes after the last of the watch before."""
        request = self._unanswered.pop(frame.get("re"), None)
        if not (request and self.game) or frame.get("code") in ("malformed", "rate_limited"):
            return
        if request["type"] == "watch" or request.get("table") in (None, self.game.id):
            self.game = None

    def _check_table(self, frame):
        table = frame["table"]
        require(not self.game or self.game.id == table, "`finished` comes before the next table")
        if table in self._games:
            self._games[table].check_table(frame)
        else:
            self._games[table] = _Game(frame)
        self.game = self._games[table]


class _Game:
    """What one seat, or a watcher, has been shown of one table."""

    def __init__(self, frame):
        self.id, self.seat, self.seq = frame["table"], frame["seat"], frame["seq"]
        self._begin(frame)
        self.check_table(frame)

    def _begin(self, frame):
        self.redeals, self.was_redealt = frame.get("redeals", 0), False
        self.history = [_essence(move) for move in frame["history"]]
        self.own = set()  # Every card that this seat holds or has held.
        self.visible = set()
        self.wild = None
        self.turn_offset = None  # `turn` may start anywhere.

    def check_table(self, frame):
        require(frame["seq"] >= self.seq, f"a `table` never lowers seq from {self.seq}")
        require(frame["seat"] == self.seat, "a player keeps their seat")
        if frame.get("redeals", 0) > self.redeals:
            require(frame["seq"] > self.seq or self.was_redealt, "a redeal raises seq")
            require(not self.visible - self.own, "only three passes lead to a redeal")
            self._begin(frame)
        require(not self.was_redealt, "`redealt` is followed by new cards")
        history = [_essence(move) for move in frame["history"]]
        require(history[: len(self.history)] == self.history, "history only grows")
        if frame["seq"] == self.seq:
            require(history == self.history, "each move raises seq")
        self.seq, self.history = frame["seq"], history
        self.ended = frame["phase"] == "finished"

        has_landlord = frame["landlord"] is not None
        require(has_landlord or frame["kitty"] is None, "the kitty waits for a landlord")
        require(not has_landlord or frame["phase"] != "bidding", "a landlord ends the bidding")
        kitty = set(frame["kitty"] or ())
        require(len(kitty) == 3 * has_landlord, "the kitty is three cards")
        if self.seat is None:
            require(not frame["hand"], "a watcher sees no hand")
        else:
            self._check_hand(frame, kitty)
        self.has_wild, self.may_open = frame.get("mode") == "wild", frame.get("open_hand", False)
        self._check_wild(frame, has_landlord)
        self.landlord, shown = frame["landlord"], frame.get("shown")
        is_open = any(move.get("open") for move in frame["history"])
        require((shown is not None) == is_open, "a hand is shown once its landlord has opened it")
        if is_open:
            self._check_open_hand(self.landlord, shown, frame["seats"][self.landlord]["cards_left"])
        self.visible = self.own.union(kitty, shown or (), *map(self._played_by, range(3)))
        self._check_next(frame["next"])

    def _check_wild(self, frame, has_landlord):
        wild = frame.get("wild")
        require(bool(wild) == (self.has_wild and has_landlord), "the wild rank has a landlord")
        require(self.wild in (None, wild), "the wild rank stays")
        self.wild = wild

    def _check_open_hand(self, seat, hand, size):
        require(self.may_open and seat == self.landlord, "only a landlord opens, where allowed")
        require(len(set(hand)) == size, "an open hand is whole")
        is_own = seat == self.seat
        require(set(hand) & self.own == (self._hand() if is_own else set()), "an open hand is true")

    def _check_hand(self, frame, kitty):
        own = set(frame["hand"]) | self._played_by(self.seat)
        is_landlord = frame["landlord"] == self.seat
        require(len(own) == (20 if is_landlord else 17), "a seat sees one hand")
        require(own >= self.own, "a hand is dealt once")
        require(kitty & own == (kitty if is_landlord else set()), "the kitty is the landlord's")
        self.own = own
        require(set(frame["hand"]) == self._hand(), "played cards leave the hand")
        require(len(frame["hand"]) == frame["seats"][self.seat]["cards_left"], "counts are true")

    def check_event(self, event):
        kind = event["type"]
        require(event["table"] == self.id, "`finished` comes before the next table")
        require(event["seq"] == self.seq + 1, f"seq goes up by one from {self.seq}")
        require(not self.ended or kind == "finished", "`finished` follows a finished `table`")
        require(not self.was_redealt, "a `table` follows `redealt`")
        self.seq, self.was_redealt = self.seq + 1, kind == "redealt"
        if kind in MOVES:
            require(event["seat"] == self.mover, f"seat {self.mover} moves next")
            require("re" not in event or event["seat"] == self.seat, "`re` is for the sender")
        if kind == "played":
            cards = set(event["cards"])
            if event["seat"] == self.seat:
                require(cards <= self._hand(), "a seat plays from its hand")
            else:
                gone = self.own | self._played_by(0) | self._played_by(1) | self._played_by(2)
                require(not cards & gone, "no card exists twice")
            require(("as" in event) == self.has_wild, "`as` is for the mode with wild cards")
            for card, rank in zip(event["cards"], event.get("as", ""), strict=self.has_wild):
                require(card[0] in (rank, self.wild), "only a wild card stands for another rank")
            self.visible |= cards
        elif kind == "doubled" and event.get("open"):
            self._check_open_hand(event["seat"], event["hand"], 20)
            self.visible |= set(event["hand"])
        elif kind == "landlord":
            require(len(event["kitty"]) == 3, "the kitty is three cards")
            self._check_wild(event, has_landlord=True)
            self.landlord = event["seat"]
            self.visible |= set(event["kitty"])
            if event["seat"] == self.seat:
                self.own |= set(event["kitty"])
        elif kind == "finished":
            require(event["next"] is None, "no clock runs after the end")
            require(sum(event["scores"]) == sum(event["deltas"]) == 0, "chips are conserved")
            if event["reason"] != "aborted" and self.seat is not None:
                require(set(event["hands"][self.seat]) == self._hand(), "the hands are true")
        if kind in MOVES:
            self.history.append(_essence(event))
        self._check_next(event["next"])

    def _check_next(self, upcoming):
        self.mover = upcoming and upcoming["seat"]
        if upcoming:
            offset = upcoming["turn"] - len(self.history)
            require(self.turn_offset in (None, offset), "turn goes up by one a move")
            require(upcoming["ms_left"] >= 0, "a clock stops at zero")
            self.turn_offset = offset

    def _played_by(self, seat):
        return {card for _, mover, _, cards in self.history if mover == seat for card in cards}

    def _hand(self):
        return self.own - self._played_by(self.seat)


def _essence(move):
    said = move.get("amount", move.get("on")), move.get("as"), move.get("open", False)
    return move["type"], move["seat"], said, frozenset(move.get("cards") or ())
