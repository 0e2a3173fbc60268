"""What anybody may see of a tournament. Games leave only by way of `Book.shown_results`."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import Any

from msgspec.structs import asdict

from ddz_protocol.kept_records import DELETED_NAME
from ddz_protocol.public import tournaments as public
from ddz_store.home.history import people
from ddz_store.home.tournaments.heads import StoredHead
from ddz_tournament.draws import mix_of
from ddz_tournament.scoring import Placing, shares_by_seat
from ddz_tournament_state.book import Book, Result
from ddz_tournament_state.head import Head

People = Mapping[str, people.Person]

_DIGITS = 4
_AS_IN_THE_HEAD = (
    *("id", "name", "repeats", "next", "room", "rounds", "deals", "scoring", "size", "ending"),
    *("created_at", "starts_at", "started_at", "ended_at", "round"),
)


def person(player: str, known: People) -> public.Person:
    found = known.get(player)
    return public.Person(player, *((found.name, found.avatar) if found else (DELETED_NAME, 0)))


def summary(head: Head, stored: StoredHead, known: People) -> dict[str, Any]:
    """The fields of a `Summary`."""
    is_in_break = head.stage == "running" and head.phase == "waiting"
    is_between_deals = head.phase == "playing" and head.next_at > stored.now
    next_at = head.next_at - stored.now + stored.wall_time
    return {
        **{field: getattr(head, field) for field in _AS_IN_THE_HEAD},
        **{field: getattr(head.terms, field) for field in ("mode", "bids", "cap", "open_hand")},
        "organiser": head.organiser and person(head.organiser, known),
        "listed": head.organiser is None,
        "break_seconds": head.break_ms / 1000,
        "state": head.stage,
        "next_round_at": next_at if is_in_break else None,
        "next_deal_at": next_at if is_between_deals else None,
        "entrants": stored.entrants,
        "joinable": head.takes_newcomers and stored.entrants < head.size,
    }


def proof(book: Book) -> public.TournamentProof:
    head, entropy = book.head, [one.entropy for one in book.entrants]
    rounds = [
        public.RoundMix(one.entropies, mix_of(head.secret, entropy[: one.entropies]))
        for one in book.pairings
        if head.secret
    ]
    return public.TournamentProof(head.id, head.commitment, head.secret, entropy, rounds)


class Sheet:
    """A book, scored and with its people's names."""

    def __init__(self, book: Book, known: People) -> None:
        self.book, self.known, head = book, known, book.head
        self._left = {one.id for one in book.entrants if one.status == "left"}
        latest = book.pairings[-1].tables if book.pairings and not head.is_over else None
        self._seated = latest if latest is None else {one for table in latest for one in table}
        self.standings = list(map(self._standing, book.standings()))
        self.standing_of = {one.id: one for one in self.standings}
        self.counted = [one for one in book.shown_results if one.counts]
        ended = Counter(one.slot.deal for one in book.shown_results if one.slot.round == head.round)
        unended = (deal for deal in range(1, head.deals + 1) if ended[deal] < head.tables)
        self.deal = next(unended, 0) if head.stage == "running" else 0
        self._rounds: dict[int, _RoundSheet] = {}

    def games(self, skip: int, most: int) -> list[public.Game]:
        return [
            public.Game(
                round=one.slot.round,
                deal=one.slot.deal,
                table=one.table,
                number=one.slot.number,
                players=[player or None for player in one.players],
                scores=list(one.scores),
            )
            for one in self.counted[skip : skip + most]
        ]

    def round(self, round: int, skip: int, most: int, player: str | None) -> public.Round | None:
        if not 1 <= round <= len(self.book.pairings):
            return None
        if round not in self._rounds:
            self._rounds[round] = _RoundSheet(self.book, round, self.known)
        sheet = self._rounds[round]
        numbers, own = range(1, len(sheet.tables) + 1), player and sheet.number_of.get(player)
        return public.Round(
            round,
            count=len(numbers),
            tables=list(map(sheet.table, numbers[skip : skip + most])),
            yours=sheet.table(own) if own else None,
            comparisons=sheet.comparisons,
        )

    def _standing(self, placing: Placing) -> public.Standing:
        player, rounds = placing.player, range(1, self.book.head.round + 1)
        is_away = self._seated is not None and player not in self._seated
        return public.Standing(
            **asdict(person(player, self.known)),
            rank=placing.rank,
            score=self._shown(placing.score),
            total=placing.total,
            rounds=[
                self._shown(placing.rounds[n]) if n in placing.rounds else None for n in rounds
            ],
            attendance="left" if player in self._left else "away" if is_away else "present",
        )

    def _shown(self, score: float) -> float:
        return round(score, _DIGITS) if self.book.head.is_duplicate else round(score)


class _RoundSheet:
    def __init__(self, book: Book, round: int, known: People) -> None:
        self.tables, self._known = book.pairings[round - 1].tables, known
        self.number_of = {one: n for n, table in enumerate(self.tables, 1) for one in table}
        is_duplicate = book.head.is_duplicate
        shown = [one for one in book.shown_results if one.slot.round == round]
        counted = defaultdict(list)
        for result in shown:
            if is_duplicate and result.counts:
                counted[result.slot.deal].append(result)
        self._shares = {deal: shares_by_seat(results) for deal, results in counted.items()}
        self.comparisons = [self._compare(deal, results) for deal, results in counted.items()]

        # By table and deal. A game may be in two of these, and the later has the newer news.
        self._games: defaultdict[int, dict[int, Result | public.DealAtTable]] = defaultdict(dict)
        for table, slot in book.live.items():
            if slot.round == round:
                self._games[slot.number][slot.deal] = public.DealAtTable(
                    deal=slot.deal, state="playing", table=None if is_duplicate else table
                )
        for slot in (one.slot for one in book.results[len(book.shown_results) :]):
            if slot.round == round:
                hidden = public.DealAtTable(deal=slot.deal, state="hidden")
                self._games[slot.number][slot.deal] = hidden
        for result in shown:
            self._games[result.slot.number][result.slot.deal] = result

    def table(self, number: int) -> public.RoundTable:
        games = (game for _, game in sorted(self._games[number].items()))
        return public.RoundTable(
            number,
            [person(one, self._known) if one else None for one in self.tables[number - 1]],
            [self._ended(game) if isinstance(game, Result) else game for game in games],
        )

    def _ended(self, result: Result) -> public.DealAtTable:
        deal = result.slot.deal
        if result.reason in ("aborted", "skipped"):
            return public.DealAtTable(deal=deal, state="aborted", table=result.table or None)
        shares = self._shares.get(deal)
        return public.DealAtTable(
            deal=deal,
            state="played" if result.reason == "played" else "no_bids",
            table=result.table,
            players=[player or None for player in result.players],
            scores=list(result.scores),
            shares=[round(shares[n][result.scores[n]], _DIGITS) for n in range(3)]
            if shares
            else None,
            landlord=result.landlord,
            stake=result.stake,
            multiplier=result.multiplier,
        )

    def _compare(self, deal: int, results: list[Result]) -> public.Comparison:
        seats = []
        for seat, shares in enumerate(self._shares[deal]):
            tables = Counter(one.scores[seat] for one in results)
            example = {one.scores[seat]: one.table for one in reversed(results)}
            seats.append(
                [
                    public.SeatScore(score, tables[score], round(share, _DIGITS), example[score])
                    for score, share in sorted(shares.items(), reverse=True)
                ]
            )
        return public.Comparison(deal, seats)
