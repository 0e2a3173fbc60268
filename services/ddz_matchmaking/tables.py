"""A new table takes its players' secrets and entropy, and leaves each of them a new secret."""

from collections.abc import Sequence
from random import Random

from ddz_engine import SeatProof, commitment_of, draw_seats
from ddz_store.home.lobby import NewTable
from ddz_store.home.players import Player
from ddz_store.proofs import new_secret, write_proof


def new_table(
    players: Sequence[Player | None],
    random: Random,
    *,
    room: str,
    terms: str,
    reserve: int = 0,
    party: str | None = None,
) -> NewTable:
    """Friends keep their seats, and are given by seat. Anybody else's seat is drawn."""
    # Somebody who was queued before an upgrade has not been promised a secret.
    people = [
        SeatProof(one.secret or new_secret(random), one.entropy or "") if one else None
        for one in players
    ]
    ids = {person: one.id for person, one in zip(people, players, strict=True) if one}
    proof = tuple(people) if party else draw_seats(people)
    next_secrets = [new_secret(random) if person else "" for person in proof]
    return NewTable(
        players=[ids.get(person, "") for person in proof],
        room=room,
        terms=terms,
        proof=write_proof(proof),
        next_secrets=next_secrets,
        commitments=",".join(secret and commitment_of(secret) for secret in next_secrets),
        reserve=reserve,
        party=party,
    )
