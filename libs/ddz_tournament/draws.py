"""What follows from a tournament's secret. Each hash is SHA-256 of text, as for a single deal."""

from collections.abc import Iterable, Sequence
from hashlib import sha256


def mix_of(secret: str, entropy: Iterable[str]) -> str:
    """For one round, with the entropy of all who had joined by then, in that order."""
    return _hash(secret, *entropy)


def key_of(mix: str, round: int, deal: int, number: int, is_duplicate: bool) -> str:
    """The key of one deal at the table with that number."""
    return _hash(mix, round, deal) if is_duplicate else _hash(mix, round, deal, number)


def draw_order(mix: str, players: Iterable[str]) -> list[str]:
    """It seats round 1, and later orders those who share a rank."""
    return sorted(players, key=lambda player: _hash(mix, "order", player))


def draw_table(mix: str, round: int, players: Sequence[str]) -> list[str]:
    """One to three players, by seat. A bot's id is empty."""
    drawn = sorted([*players, "bot1", "bot2"][:3], key=lambda one: _hash(mix, round, "seat", one))
    return [one if one in players else "" for one in drawn]


def _hash(*parts: object) -> str:
    return sha256(":".join(map(str, parts)).encode()).hexdigest()
