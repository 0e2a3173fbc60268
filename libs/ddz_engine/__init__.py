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
- wild cards: classify_wild, wild_plays, wild_readings, wild_hints, WildPlay
- cards: deal, Deal, Card, DECK, ranks_of, sort_cards, pick_cards
- checking a deal: SeatProof, commitment_of, deal_key, draw_deck, draw_cut, draw_wild, draw_seats,
  cut_point
- a bot's input and output: SeatView, Move, Bid, Double, PlayCards, Pass, legal_bids, next_seat,
  Seat, Chips, Phase, ModeName

For ddz's own services, and free to change with them: Game, Result, IllegalMove, IllegalMoveCode,
seat_view, public_view, deal_start, min_balance, Mode, mode_named, MODES, MODE_NAMES,
Proof, SeenDeal, Mismatch, find_mismatch, redeal_key, MOST_REDEALS, WILD_RANKS, play_in.
"""

from ddz_engine.cards import DECK, Card, pick_cards, ranks_of, sort_cards
from ddz_engine.combos import Kind, Play, beats, classify
from ddz_engine.dealing import Deal, cut_point, deal, deal_start
from ddz_engine.game import Game
from ddz_engine.hinting import hints
from ddz_engine.modes import MODE_NAMES, MODES, Mode, ModeName, legal_bids, mode_named
from ddz_engine.moves import Bid, Double, IllegalMove, IllegalMoveCode, Move, Pass, Phase, PlayCards
from ddz_engine.plays import legal_plays
from ddz_engine.proof import (
    MOST_REDEALS,
    Mismatch,
    Proof,
    SeatProof,
    SeenDeal,
    commitment_of,
    deal_key,
    draw_cut,
    draw_deck,
    draw_seats,
    draw_wild,
    find_mismatch,
    is_drawn_from,
    redeal_key,
)
from ddz_engine.ranks import RANKS
from ddz_engine.scoring import Chips, Result, min_balance
from ddz_engine.seats import Seat, next_seat
from ddz_engine.view import SeatView, public_view, seat_view
from ddz_engine.wild.combos import WILD_RANKS, WildPlay, classify_wild, play_in
from ddz_engine.wild.hinting import wild_hints
from ddz_engine.wild.plays import wild_plays, wild_readings

__all__ = [
    "DECK",
    "MODES",
    "MODE_NAMES",
    "MOST_REDEALS",
    "RANKS",
    "WILD_RANKS",
    "Bid",
    "Card",
    "Chips",
    "Deal",
    "Double",
    "Game",
    "IllegalMove",
    "IllegalMoveCode",
    "Kind",
    "Mismatch",
    "Mode",
    "ModeName",
    "Move",
    "Pass",
    "Phase",
    "Play",
    "PlayCards",
    "Proof",
    "Result",
    "Seat",
    "SeatProof",
    "SeatView",
    "SeenDeal",
    "WildPlay",
    "beats",
    "classify",
    "classify_wild",
    "commitment_of",
    "cut_point",
    "deal",
    "deal_key",
    "deal_start",
    "draw_cut",
    "draw_deck",
    "draw_seats",
    "draw_wild",
    "find_mismatch",
    "hints",
    "is_drawn_from",
    "legal_bids",
    "legal_plays",
    "min_balance",
    "mode_named",
    "next_seat",
    "pick_cards",
    "play_in",
    "public_view",
    "ranks_of",
    "redeal_key",
    "seat_view",
    "sort_cards",
    "wild_hints",
    "wild_plays",
    "wild_readings",
]
