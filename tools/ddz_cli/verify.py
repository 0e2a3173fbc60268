"""`ddz verify`: checks a finished game's deal against the proof in its record."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from ddz_admin.replay import WrongRecord, read_record
from ddz_engine import Mismatch, commitment_of, deal_key
from ddz_protocol.public.records import GameRecord

_MISMATCHES: dict[Mismatch, str] = {
    "people": "its proof does not hold exactly the people who sat there",
    "seats": "its seats are not those that its proof gives",
    "cards": "its cards are not those that its proof gives",
}


def verify(file: Annotated[Path, typer.Argument(help="A record from /api/games.")]) -> None:
    """Check that a finished game was dealt from its players' secrets and entropy."""
    try:
        record = read_record(file)
        _check(record)
    except WrongRecord as wrong:
        print(f"{file} is not verified: {wrong}", file=sys.stderr)
        raise typer.Exit(1) from None
    for seat, part in enumerate(record.proof or ()):
        if part:
            # `ascii`, because a file's text must not give orders to the terminal.
            entropy = ascii(part.entropy)[1:-1] or "none"
            print(
                f"Seat {seat}: commitment {commitment_of(part.secret)}\n{'':8}entropy    {entropy}"
            )
        else:
            print(f"Seat {seat}: a bot")
    redeals = f" (redeals: {record.redeals})" if record.redeals else ""
    print(f"Key: {deal_key(record.proof or (), record.redeals)}{redeals}")
    if record.wild:
        print(f"Wild rank: {record.wild}")
    print("The deal agrees with its proof.")
    print("If you played, compare your seat's commitment and entropy with those that you had.")


def _check(record: GameRecord) -> None:
    if record.reason == "aborted" and not record.deck:
        raise WrongRecord("the game was called off, and no deal was kept")
    if not record.proof:
        raise WrongRecord("it has no proof, as no game begun before release 0.3.0 has")
    if mismatch := record.find_mismatch():
        raise WrongRecord(_MISMATCHES[mismatch])
