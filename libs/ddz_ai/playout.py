"""A game with every hand face up, played to its end, by default by the fast bot in each seat."""

from collections.abc import Callable
from dataclasses import dataclass

from ddz_ai.packed import Combo, Packed
from ddz_ai.policy import best_choice
from ddz_ai.situation import LANDLORD, Choice, Role, Situation, possible
from ddz_engine.scoring import MAX_BOMBS_COUNTED

# A bomb doubles a win and a loss alike. It counts for a little less here, because a few lucky
# doublings would otherwise drown out the rest of a small sample.
_BOMB_FACTOR = 1.3

Player = Callable[[Situation], Choice]


@dataclass(slots=True)
class Playout:
    hands: list[Packed]
    sizes: list[int]
    role: Role = LANDLORD
    last: Combo | None = None
    last_role: Role = LANDLORD
    bombs: int = 0
    # How many turns that needed thought have been played out from here.
    effort: int = 0
    players: tuple[Player, ...] = (best_choice,) * 3

    def situation(self) -> Situation:
        """What the seat to move may know."""
        hand = self.hands[self.role]
        unseen = sum(self.hands) - hand
        return Situation(self.role, hand, unseen, tuple(self.sizes), self.last, self.last_role)

    def make(self, choice: Choice) -> bool:
        """Returns whether the game goes on."""
        role = self.role
        if choice:
            self.hands[role] -= choice.cards
            self.sizes[role] -= choice.size
            self.last, self.last_role = choice, role
            self.bombs += choice.is_bomb
        self.role = (role + 1) % 3
        if self.role == self.last_role:
            self.last = None
        return self.sizes[role] > 0

    def value_of(self, choice: Choice) -> float:
        """What the side to move wins, in stakes, by this choice."""
        game = Playout(
            self.hands.copy(), self.sizes.copy(), self.role, self.last, self.last_role, self.bombs
        )
        while game.make(choice):
            among = possible(game.hands[game.role], game.sizes[game.role], game.last)
            choice = among[0]
            if len(among) > 1:
                choice = self.players[game.role](game.situation())
                self.effort += 1
        stakes = _BOMB_FACTOR ** (
            min(game.bombs, MAX_BOMBS_COUNTED) - min(self.bombs, MAX_BOMBS_COUNTED)
        )
        return stakes if (game.last_role == LANDLORD) == (self.role == LANDLORD) else -stakes
