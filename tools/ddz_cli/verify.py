"""`ddz verify`: checks a finished game's deal against the proof in its record."""

import sys
from pathlib import Path
from typing import Annotated

import typer
from msgspec.json import decode

from ddz_admin.replay import WrongRecord, read_record
from ddz_engine import Mismatch, commitment_of, deal_key, is_drawn_from
from ddz_protocol.messages import UNREADABLE
from ddz_protocol.public.frames import TournamentDeal
from ddz_protocol.public.records import GameRecord
from ddz_protocol.public.tournaments import TournamentProof
from ddz_tournament.draws import key_of, mix_of

_MISMATCHES: dict[Mismatch, str] = {
    "people": "its proof does not hold exactly the people who sat there",
    "seats": "its seats are not those that its proof gives",
    "cards": "its cards are not those that its proof gives",
}


def verify(
    file: Annotated[Path, typer.Argument(help="A record from /api/games.")],
    tournament: Annotated[
        Path | None, typer.Option(help="For a tournament's game: /api/tournaments/ID/proof.")
    ] = None,
) -> None:
    """Check that a finished game was dealt from its players' secrets and entropy."""
    try:
        record = read_record(file)
        if record.tournament and record.deck:
            _verify_tournament_game(record, record.tournament, tournament)
            return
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


def _verify_tournament_game(record: GameRecord, which: TournamentDeal, file: Path | None) -> None:
    if file is None:
        raise WrongRecord("it is a tournament's game; give the tournament's proof as --tournament")
    try:
        proof = decode(file.read_bytes(), type=TournamentProof)
    except (OSError, *UNREADABLE) as error:
        raise WrongRecord(f"{file} is no tournament's proof ({error})") from None
    if proof.id != which.id:
        raise WrongRecord(f"{file} is the proof of another tournament")
    if proof.secret is None:
        raise WrongRecord(
            "the tournament has not revealed its secret; fetch it after the last game"
        )
    if commitment_of(proof.secret) != proof.commitment or not 1 <= which.round <= len(proof.rounds):
        raise WrongRecord(f"{file} does not agree with its own commitment, or lacks this round")
    entropy = proof.entropy[: proof.rounds[which.round - 1].entropies]
    mix, is_duplicate = mix_of(proof.secret, entropy), which.scoring == "duplicate"
    key = key_of(mix, which.round, which.deal, which.number, is_duplicate)
    if not is_drawn_from(key, record.seen_deal()):
        raise WrongRecord(_MISMATCHES["cards"])
    print(f"Commitment: {proof.commitment}\nEntrants' entropy: {len(entropy):,}\nKey: {key}")
    print("The deal agrees with the tournament's proof.")
    print("If you played, compare the commitment with the one shown before you joined.")


def _check(record: GameRecord) -> None:
    if record.reason == "aborted" and not record.deck:
        raise WrongRecord("the game was called off, and no deal was kept")
    if not record.proof:
        raise WrongRecord("it has no proof, as no game begun before release 0.3.0 has")
    if mismatch := record.find_mismatch():
        raise WrongRecord(_MISMATCHES[mismatch])
