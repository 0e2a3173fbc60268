"""Pairs a round, and seats each of its deals. Both are pure."""

from collections.abc import Mapping
from itertools import chain
from random import Random

from msgspec.structs import replace

from ddz_engine import commitment_of
from ddz_protocol.messages import to_text
from ddz_protocol.public.frames import TournamentDeal
from ddz_store.home.lobby import Change, GivenDeal, NewTable, Place, versions_of
from ddz_store.home.tournaments.steps import DueDeal, Presence
from ddz_store.proofs import new_secret
from ddz_tournament.draws import draw_order, draw_table, key_of, mix_of
from ddz_tournament.pairing import pair, who_has_met
from ddz_tournament_state.book import Book, Pairing, read_slot
from ddz_tournament_state.head import Head


def pair_round(
    book: Book, presence: Mapping[str, Presence], secret: str, joins: int
) -> tuple[Pairing, str]:
    """With the round's mix. It leaves out whoever has joined since `joins` was read."""
    head, entrants = book.head, [one for one in book.entrants if one.number <= joins]
    mix = mix_of(secret, (one.entropy for one in entrants))
    present = [
        one.id
        for one in entrants
        if one.status == "in"
        and (found := presence.get(one.id))
        and found.is_free
        and max(found.seen_at, one.since) >= head.earlier_round_at
    ]
    rank = {one.player: one.rank for one in book.standings()}
    met = who_has_met(chain.from_iterable(one.tables for one in book.pairings))
    tables = pair(sorted(draw_order(mix, present), key=rank.__getitem__), met)
    return Pairing(len(entrants), [draw_table(mix, head.round, one) for one in tables]), mix


def seat_deal(head: Head, mix: str, due: DueDeal, random: Random) -> Change | None:
    """A bot takes the seat of whoever has gone to another table. None if that leaves nobody."""
    seats = [one if one and not (one.table or one.banned) else None for one in due.players]
    if not (people := list(filter(None, seats))):
        return None
    slot = read_slot(due.slot)
    which = TournamentDeal(head.id, head.scoring, slot.round, slot.deal, slot.number)
    # The deal uses up nobody's own secret.
    secrets = [(one.secret or new_secret(random)) if one else "" for one in seats]
    key = key_of(mix, slot.round, slot.deal, slot.number, head.is_duplicate)
    table = NewTable(
        players=[one.id if one else "" for one in seats],
        room=head.room,
        terms=to_text(replace(head.terms, tournament=which)),
        proof="",
        next_secrets=secrets,
        commitments=",".join(secret and commitment_of(secret) for secret in secrets),
        given=GivenDeal(head.id, due.slot, key, is_withheld=head.is_duplicate),
    )
    leaving_friends = [Place(one.id) for one in people if one.party]
    return Change(seen=versions_of(*people), places=leaving_friends, tables=[table])
