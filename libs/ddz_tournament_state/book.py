"""All of one tournament: its head, entrants, pairings and results. The database keeps this."""

from collections import defaultdict
from typing import Literal, Self

from msgspec import Struct
from msgspec.json import Decoder

from ddz_engine import Chips, Seat
from ddz_store import Store
from ddz_store.home.tournaments import pages
from ddz_tournament.scoring import Deal, Placing, standings
from ddz_tournament_state.head import Head


class Entrant(Struct, array_like=True):
    id: str
    # It rises with each join.
    number: int
    # When they last joined, left or came back.
    since: int
    status: str
    entropy: str

    @classmethod
    def read(cls, player: str, row: str) -> Self:
        number, since, status, entropy = row.split(" ")
        return cls(player, int(number), int(since), status, entropy)


class Pairing(Struct):
    """One round's."""

    # Its deals mix in the entropy of this many entrants, from the first.
    entropies: int
    # Each by seat. A bot's id is empty.
    tables: list[list[str]]


class Slot(Struct, array_like=True, gc=False):
    """One deal at one table. Lua finds the entrants in its JSON as the only texts."""

    round: int
    deal: int
    number: int
    entrants: tuple[str, str, str]


class Result(Struct, array_like=True, gc=False):
    slot: Slot
    table: str
    at: int
    # Who sat there, by seat. A bot takes the seat of an entrant who cannot.
    players: tuple[str, str, str]
    scores: tuple[Chips, Chips, Chips]
    # skipped: none of its entrants could sit, so it was not dealt.
    reason: Literal["played", "no_bids", "aborted", "skipped"]
    landlord: Seat | None = None
    stake: Chips | None = None
    multiplier: int | None = None

    @property
    def counts(self) -> bool:
        return self.reason in ("played", "no_bids")


read_pairing, read_slot, read_result = (
    Decoder(Pairing).decode,
    Decoder(Slot).decode,
    Decoder(Result).decode,
)


class Book(Struct):
    head: Head
    # In the order of joining.
    entrants: list[Entrant]
    pairings: list[Pairing]
    results: list[Result]
    # The games that are on, by their ids.
    live: dict[str, Slot] = {}

    @property
    def shown_results(self) -> list[Result]:
        """All that leaves the server goes by these. The rest are of a duplicate deal that is on."""
        return self.results[: self.head.shown] if self.head.is_duplicate else self.results

    def deals(self) -> dict[tuple[int, int], Deal]:
        """By round and deal."""
        grouped = defaultdict(list)
        for result in self.shown_results:
            grouped[result.slot.round, result.slot.deal].append(result)
        return {key: self._deal(key[0], results) for key, results in grouped.items()}

    def standings(self) -> list[Placing]:
        ranked = [one.id for one in self.entrants if one.status != "removed"]
        return standings(ranked, self.deals().values(), self.head.is_duplicate)

    def _deal(self, round: int, results: list[Result]) -> Deal:
        decided = {one.slot.number for one in results if one.reason != "aborted"}
        tables = enumerate(self.pairings[round - 1].tables, 1)
        excused = {one for number, table in tables if number not in decided for one in table}
        return Deal(round, [one for one in results if one.counts], excused)


async def read_book(store: Store, head: Head, earlier: Book | None = None) -> Book:
    """Given an earlier reading, it reads only the results since."""
    live = await pages.read_hash(store, head.id, "live_deals")
    results = await _read_results(store, head.id, earlier.results if earlier else [])
    # After the results, so that each of those has its pairing and its entrants.
    pairings = await pages.read_list(store, head.id, "pairings")
    rows = await pages.read_hash(store, head.id, "entrants")
    return Book(
        head,
        sorted((Entrant.read(*row) for row in rows.items()), key=lambda one: one.number),
        list(map(read_pairing, pairings)),
        results,
        {table: read_slot(slot) for table, slot in live.items()},
    )


async def _read_results(store: Store, id: str, known: list[Result]) -> list[Result]:
    lines = await pages.read_list(store, id, "results", max(len(known) - 1, 0))
    read = list(map(read_result, lines))
    if known and read[:1] != known[-1:]:  # Redis has lost writes, or been restored.
        return await _read_results(store, id, [])
    return known[:-1] + read
