"""The rules of Dou Dizhu: pure and immutable, with no I/O, clock or randomness.

A rank string such as "33344" is written with the letters of RANKS and may come in any order.

>>> classify("44333").kind
'trio_pair'
>>> beats("5555", "22")
True
>>> [str(play) for play in hints("998755443", "33")]
['44', '55', '99']

The stable public API, for people's own programs and bots:

- combinations: classify, beats, legal_plays, hints, Play, Kind, RANKS
- cards: deal, Deal, Card, DECK, ranks_of, sort_cards, pick_cards
- a bot's input and output: SeatView, Move, Bid, PlayCards, Pass, legal_bids, next_seat, Seat,
  Chips, Phase

For ddz's own services, and free to change with them: Game, Result, IllegalMove, IllegalMoveCode,
replay, seat_view, cut_point, deal_start, min_balance.
"""

from ddz_engine.bidding import legal_bids
from ddz_engine.cards import DECK, Card, pick_cards, ranks_of, sort_cards
from ddz_engine.combos import Kind, Play, beats, classify
from ddz_engine.dealing import Deal, cut_point, deal, deal_start
from ddz_engine.game import Game, Phase, replay
from ddz_engine.hinting import hints
from ddz_engine.moves import Bid, IllegalMove, IllegalMoveCode, Move, Pass, PlayCards
from ddz_engine.plays import legal_plays
from ddz_engine.ranks import RANKS
from ddz_engine.scoring import Chips, Result, min_balance
from ddz_engine.seats import Seat, next_seat
from ddz_engine.view import SeatView, seat_view

__all__ = [
    "DECK",
    "RANKS",
    "Bid",
    "Card",
    "Chips",
    "Deal",
    "Game",
    "IllegalMove",
    "IllegalMoveCode",
    "Kind",
    "Move",
    "Pass",
    "Phase",
    "Play",
    "PlayCards",
    "Result",
    "Seat",
    "SeatView",
    "beats",
    "classify",
    "cut_point",
    "deal",
    "deal_start",
    "hints",
    "legal_bids",
    "legal_plays",
    "min_balance",
    "next_seat",
    "pick_cards",
    "ranks_of",
    "replay",
    "seat_view",
    "sort_cards",
]
