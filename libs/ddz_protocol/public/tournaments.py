"""Tournaments, as the HTTP routes serve them. Times are Unix milliseconds; counts begin at 1."""

from typing import Literal

from msgspec import Struct

from ddz_engine import Chips, ModeName, Seat
from ddz_protocol.public.frames import Scoring

Stage = Literal["open", "running", "finished", "cancelled"]
Repeat = Literal["daily", "weekly"]
# too_few: it had under two entrants at its time. lapsed: it had no time, and nobody started it.
# unplayed: none of its deals counts. restored: a backup was restored while it ran.
Ending = Literal["played", "called_off", "too_few", "lapsed", "unplayed", "restored"]
# away: they have no table in the latest round. They are seated in the next if they are there.
Attendance = Literal["present", "away", "left"]


class Person(Struct):
    id: str
    name: str
    avatar: int


class Summary(Struct, kw_only=True):
    id: str
    name: str
    # None for one that staff have made.
    organiser: Person | None
    listed: bool
    repeats: Repeat | None
    # The id of the next in its series, once there is one.
    next: str | None
    room: str
    mode: ModeName
    bids: tuple[Chips, ...]
    cap: int | None
    open_hand: bool
    rounds: int
    deals: int
    scoring: Scoring
    size: int
    break_seconds: float
    state: Stage
    ending: Ending | None
    created_at: int
    starts_at: int | None
    started_at: int | None
    ended_at: int | None
    # The latest that has begun, or 0.
    round: int
    # When the next round begins, during a break; and the next duplicate deal, between two.
    next_round_at: int | None
    next_deal_at: int | None
    entrants: int
    # Whether a newcomer may join now.
    joinable: bool


class Standing(Person):
    rank: int
    # Chips, or in duplicate a percentage.
    score: float
    # The sum of their deals' scores, which breaks ties.
    total: Chips
    # Their score in each round that has begun; None until one of its deals counts.
    rounds: list[float | None]
    attendance: Attendance


class Game(Struct, kw_only=True):
    round: int
    deal: int
    # Its id, as `/api/games/{table}` and `watch` take it; and the table's number in its round.
    table: str
    number: int
    # By seat. A bot has no id.
    players: list[str | None]
    scores: list[Chips]


class Tournament(Summary, kw_only=True):
    now: int
    # The earliest deal of this round that has not ended at every table, or 0.
    deal: int
    # How many tables this round has, and how many have still to finish it; in duplicate, the deal.
    tables: int
    tables_playing: int
    # How long a page should wait before it asks again.
    poll_ms: int
    # To the secret that all its deals follow from.
    commitment: str
    # Best first.
    standings: list[Standing]
    # The row of the player who asked, or whom `player` named.
    you: Standing | None
    # A page of those that count and may be shown, oldest first; and how many there are.
    game_count: int
    games: list[Game]


class Listed(Summary, kw_only=True):
    # Whether the player who asked is an entrant, and has not left.
    entered: bool


class Tournaments(Struct):
    """The unfinished ones that are listed, or are the caller's own. The earliest comes first."""

    now: int
    tournaments: list[Listed]


class DealAtTable(Struct, kw_only=True):
    deal: int
    # hidden: a duplicate deal that has not ended at every table. Nothing below is given.
    state: Literal["playing", "hidden", "played", "no_bids", "aborted"]
    # One that is `playing` may be watched. Any other has a record.
    table: str | None = None
    players: list[str | None] | None = None
    scores: list[Chips] | None = None
    # In duplicate, each seat's percentage.
    shares: list[float] | None = None
    landlord: Seat | None = None
    stake: Chips | None = None
    multiplier: int | None = None


class RoundTable(Struct):
    number: int
    # By seat. None for a bot.
    players: list[Person | None]
    games: list[DealAtTable]


class SeatScore(Struct):
    """What some tables scored in one seat of a duplicate deal."""

    score: Chips
    tables: int
    share: float
    # The id of one of those games.
    table: str


class Comparison(Struct):
    deal: int
    # By seat, the best score first.
    seats: list[list[SeatScore]]


class Round(Struct):
    round: int
    # How many tables it has, of which `tables` is a page.
    count: int
    tables: list[RoundTable]
    yours: RoundTable | None
    # For each duplicate deal that has ended at every table.
    comparisons: list[Comparison]


class RoundMix(Struct):
    # The round's deals mix in this many of `entropy`, from the first.
    entropies: int
    mix: str


class TournamentProof(Struct):
    id: str
    commitment: str
    # None until the tournament's last game has ended, and for good if a restore has lost it.
    secret: str | None
    # What entrants gave on joining, in that order.
    entropy: list[str]
    rounds: list[RoundMix]


class Place(Struct):
    """A player's result in one finished tournament."""

    tournament: str
    name: str
    scoring: Scoring
    ended_at: int
    rank: int
    score: float
    entrants: int


class Places(Struct):
    """Newest first."""

    places: list[Place]
