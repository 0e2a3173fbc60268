"""Sends entropy, remembers what a player was promised and shown, and checks the proof. No I/O."""

import secrets
from dataclasses import dataclass, field, replace

from ddz_client.errors import DdzError
from ddz_client.frames import Frame
from ddz_engine import SeatProof, SeenDeal, commitment_of, find_mismatch

# The requests that lead to a table with two bots.
_WITH_BOTS = ("practice", "daily")
_MISMATCHES = {
    "withheld": "the server has revealed no proof",
    "secret": "the secret in this player's seat is not the one that the server promised",
    "entropy": "the entropy in this player's seat is not what they sent",
    "people": "the proof does not hold exactly the people who sat there",
    "seats": "the seats are not those that the proof gives",
    "cards": "the cards are not those that the proof gives",
}


@dataclass
class _Offer:
    """A request that may lead to a table."""

    request: Frame
    commitment: str
    # It was accepted, and the socket then lasted until the table came. Otherwise the table may
    # have come of another device's request, and a proof without this offer accuses nobody.
    led_to_table: bool = False
    is_resent: bool = False


@dataclass
class _Game:
    offer: _Offer
    # Its first `table` frame.
    table: Frame
    deals: list[SeenDeal] = field(default_factory=list)

    def add(self, deal: SeenDeal) -> None:
        if deal not in self.deals:
            self.deals.append(deal)


class DealCheck:
    """Give `see` every frame, and pass every request through `with_entropy` as it is sent."""

    def __init__(self) -> None:
        self._commitment: str | None = None
        self._entropy = ""
        self._offer: _Offer | None = None
        self._game: _Game | None = None
        self._table: str | None = None

    def with_entropy(self, request: Frame) -> Frame:
        is_ready = request["type"] == "party_ready" and request.get("on") is True
        if not (self._commitment and (is_ready or request["type"] in ("join", *_WITH_BOTS))):
            return request
        request = {"entropy": self._entropy, **request}
        is_resent = self._offer is not None and self._offer.request["id"] == request["id"]
        self._offer = _Offer(request, self._commitment, is_resent=is_resent)
        return request

    def see(self, frame: Frame) -> None:
        kind, offer = frame.get("type"), self._offer
        if offer and kind == "welcome":
            offer.led_to_table = False
        elif offer and kind != "error" and frame.get("re") == offer.request["id"]:
            offer.led_to_table = not offer.is_resent
        if kind == "table" and frame["seat"] is not None:
            self._see_table(frame)
        elif kind == "landlord" and self._game and frame["table"] == self._table:
            kitty, wild = sorted(frame["kitty"]), frame.get("wild")
            self._game.add(replace(self._game.deals[-1], kitty=kitty, wild=wild))
        if frame.get("commitment") not in (None, self._commitment):
            # Only now, so that the server has committed itself without knowing it.
            self._commitment, self._entropy = frame["commitment"], secrets.token_hex(32)

    def check(self, ending: Frame) -> bool:
        """Of a `finished` event or a record. False if it cannot tell; raises on a mismatch."""
        game = self._game
        if game is None or ending["table"] != self._table:
            return False
        mismatch = _find_mismatch(game, ending)
        is_about_offer = mismatch in ("withheld", "secret", "entropy")
        if is_about_offer and not game.offer.led_to_table:
            return False
        if mismatch == "withheld" and ending["reason"] == "aborted":
            return False  # A restore calls off games whose secrets were in no backup.
        if mismatch:
            raise DdzError("deal_mismatch", f"game {self._table}: {_MISMATCHES[mismatch]}")
        # Without the first deal, nothing shows that the server did not pick among the redeals.
        return any(deal.redeals == 0 for deal in game.deals)

    def _see_table(self, frame: Frame) -> None:
        if frame["table"] != self._table:
            # A tournament's deal comes of no request, and of the tournament's own secret.
            offer = None if frame.get("tournament") else self._offer
            self._game = _Game(offer, frame) if offer else None
            self._table, self._offer = frame["table"], None
        if self._game:
            self._game.add(_deal_in(frame))


def _deal_in(table: Frame) -> SeenDeal:
    seat, kitty = table["seat"], table["kitty"]
    own_moves = (move for move in table["history"] if move["seat"] == seat)
    held = [*table["hand"], *(card for move in own_moves for card in move.get("cards", ()))]
    hand = sorted(card for card in held if not (table["landlord"] == seat and card in kitty))
    redeals, wild = table.get("redeals", 0), table.get("wild")
    return SeenDeal(redeals, table["cut"], {seat: hand}, kitty and sorted(kitty), wild=wild)


def _find_mismatch(game: _Game, ending: Frame) -> str | None:
    offer, table, seat = game.offer, game.table, game.table["seat"]
    if not ending.get("proof"):
        return "withheld"
    proof = tuple(one and SeatProof(one["secret"], one["entropy"]) for one in ending["proof"])
    own = dict(enumerate(proof)).get(seat)
    if own is None or commitment_of(own.secret) != offer.commitment:
        return "secret"
    if own.entropy != (offer.request["entropy"] or ""):
        return "entropy"
    # What the player asked for counts, and not what the server says that it gave them.
    asked = offer.request["type"] if offer.led_to_table else None
    bots = [
        number != seat if asked in _WITH_BOTS else sitter["bot"]
        for number, sitter in enumerate(table["seats"])
    ]
    is_party = asked == "party_ready" if asked else table["party"]
    return find_mismatch(proof, bots=bots, has_drawn_seats=not is_party, deals=game.deals)
