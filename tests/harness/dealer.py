"""The frames of a short game for seat 0, from a server that is honest or cheats in one way."""

import random
import re
import subprocess
from dataclasses import asdict, replace
from pathlib import Path

from ddz_engine import (
    SeatProof,
    commitment_of,
    cut_point,
    deal,
    deal_key,
    draw_cut,
    draw_deck,
    draw_seats,
)

# Each with a word of what a client says of it, in English.
CHEATS = {
    "another deck": "cards",
    "another kitty": "cards",
    "another secret": "secret in",
    "ignored entropy": "entropy|random number",
    "swapped seats": "seats",
    "no proof": "revealed no",
}
_PAGE = Path(__file__).parents[2] / "docs" / "checking-deals.md"


class Dealer:
    def __init__(self):
        self._random = random.Random(0)
        self._secret = self._draw()

    @property
    def commitment(self):
        return commitment_of(self._secret)

    def deal(self, entropy, cheat=None):
        """The fields of `table`, the kitty, and the fields of `finished`."""
        own, self._secret = SeatProof(self._secret, entropy), self._draw()
        if cheat == "another secret":
            own = replace(own, secret=self._draw())
        if cheat == "ignored entropy":
            own = replace(own, entropy="")
        while (proof := draw_seats([own, self._stranger(), self._stranger()]))[0] != own:
            pass
        if cheat == "swapped seats":
            proof = (own, proof[2], proof[1])
        key = deal_key(proof)
        cut, deck = draw_cut(key), draw_deck(self._draw() if cheat == "another deck" else key)
        dealt = deal(deck, cut_point(cut))
        kitty = dealt.hands[1][:3] if cheat == "another kitty" else dealt.kitty
        table = {"hand": dealt.hands[0], "cut": cut, "party": False, "redeals": 0}
        revealed = None if cheat == "no proof" else list(map(asdict, proof))
        return table | {"commitment": self.commitment}, kitty, {"proof": revealed}

    def _stranger(self):
        return SeatProof(self._draw(), self._draw())

    def _draw(self):
        return self._random.randbytes(32).hex()


def run_documented_shell(folder):
    """What the docs' lines print of `game.json`, by each line's first word."""
    [lines] = re.findall(r"```sh\n(.*?)```", _PAGE.read_text("utf-8"), re.DOTALL)
    printed = subprocess.run(
        ["sh", "-c", lines], cwd=folder, capture_output=True, text=True, check=True
    )
    return dict(line.split(" ", 1) for line in printed.stdout.splitlines())
