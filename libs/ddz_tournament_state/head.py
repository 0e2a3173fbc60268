"""A tournament's terms, and how far it has got."""

from random import Random
from typing import Literal

from msgspec import Struct
from msgspec.json import Decoder, decode

from ddz_protocol.internal.commands import Terms
from ddz_protocol.internal.errors import Unavailable
from ddz_protocol.messages import to_text
from ddz_protocol.public.frames import Scoring
from ddz_protocol.public.tournaments import Ending, Repeat, Stage
from ddz_store.home.tournaments.heads import HeadChange, StoredHead
from ddz_store.policy import SCHEMA, SIMULATED_PREFIX

# waiting: for its start, or for the next round. pairing: a round has begun, and has no tables yet.
# showing: a duplicate deal has ended everywhere, and its records are being filed.
# closing: it is over, but for games that are still on. ended: it is ready for the archive.
Phase = Literal["waiting", "pairing", "playing", "showing", "closing", "ended"]

_TERMS = (
    *("name", "organiser", "room", "terms", "rounds"),
    *("deals", "scoring", "size", "break_ms", "repeats"),
)


class Head(Struct, kw_only=True):
    id: str
    name: str
    # None for one that staff have made.
    organiser: str | None
    room: str
    # The room's, as they were when it was made.
    terms: Terms
    rounds: int
    deals: int
    scoring: Scoring
    size: int
    break_ms: int
    repeats: Repeat | None
    created_at: int
    starts_at: int | None
    commitment: str
    written_by: int = SCHEMA

    stage: Stage = "open"
    phase: Phase = "waiting"
    ending: Ending | None = None
    started_at: int | None = None
    ended_at: int | None = None
    # The id of the next in its series.
    next: str | None = None
    round: int = 0
    # These three are on home's steady clock. When the round before this one began, and this one.
    earlier_round_at: int = 0
    round_at: int = 0
    # When the next round begins; or in duplicate, the deal that is waiting.
    next_at: int = 0
    # Only in duplicate, where all tables are at the same one.
    deal: int = 0
    tables: int = 0
    # How many have still to finish the round; in duplicate, the deal.
    tables_playing: int = 0
    # Of the results: how many have been taken in, and in duplicate how many may be shown.
    taken: int = 0
    shown: int = 0
    has_counted_game: bool = False
    # Only once its last game has ended.
    secret: str | None = None

    @property
    def is_duplicate(self) -> bool:
        return self.scoring == "duplicate"

    @property
    def is_over(self) -> bool:
        return self.stage in ("finished", "cancelled")

    @property
    def takes_newcomers(self) -> bool:
        return not self.is_over and 2 * self.round < self.rounds

    def again(self, created_at: int, starts_at: int) -> "Head":
        """A new one on the same terms. It has no id or commitment yet."""
        terms = {term: getattr(self, term) for term in _TERMS}
        return Head(**terms, id="", created_at=created_at, starts_at=starts_at, commitment="")

    def start(self, read: StoredHead) -> None:
        self.stage, self.started_at, self.next_at = "running", read.wall_time, read.now

    def end(self, ending: Ending, read: StoredHead) -> None:
        # A restore loses a duplicate deal that had not been shown.
        has_scores = self.has_counted_game and (self.shown > 0 or not self.is_duplicate)
        has_result = ending in ("played", "restored") and has_scores
        self.stage = "finished" if has_result else "cancelled"
        self.ending = "unplayed" if ending == "played" and not has_result else ending
        self.phase, self.ended_at, self.tables_playing = "closing", read.wall_time, 0

    def change(self, version: str, random: Random, due: int = 0) -> HeadChange:
        """What stores it. `version` is the one that was loaded."""
        self.written_by = SCHEMA
        return HeadChange(
            id=self.id,
            version=version,
            # A count could come round again after a failover, and match that of a stalled worker.
            new_version=random.randbytes(6).hex(),
            state=to_text(self),
            stage="over" if self.is_over else "open" if self.stage == "open" else "running",
            size=self.size,
            is_joinable=self.takes_newcomers,
            due=None if self.phase == "ended" else due,
            taken=self.taken,
            organiser=self.organiser,
            is_simulated=(self.organiser or "").startswith(SIMULATED_PREFIX),
        )


class FromNewerRelease(Unavailable):
    """It is left for a newer process."""


class _Signed(Struct):
    written_by: int


_HEAD = Decoder(Head)


def read_head(state: str) -> Head:
    if decode(state, type=_Signed).written_by > SCHEMA:
        raise FromNewerRelease("a newer release has written this tournament")
    return _HEAD.decode(state)
