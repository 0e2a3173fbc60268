"""The secrets of deals as Redis keeps them, in a player, a seating and a table."""

from random import Random

from ddz_engine import Proof, SeatProof

# By the beginning of a key's name at home, the fields from which cards still hidden would follow.
SECRET_FIELDS = {
    "player:": ("secret", "entropy"),
    "seating:": ("proof", "key"),
    "tournament:": ("secret", "key"),
}


def new_secret(random: Random) -> str:
    return random.randbytes(32).hex()


def write_proof(proof: Proof) -> str:
    """By seat, as "secret:entropy,,secret:entropy". A bot's is empty."""
    return ",".join(f"{one.secret}:{one.entropy}" if one else "" for one in proof)


def read_proof(text: str | None) -> Proof | None:
    if not text:
        return None
    seats = (seat.partition(":") for seat in text.split(","))
    return tuple(SeatProof(secret, entropy) if secret else None for secret, _, entropy in seats)
