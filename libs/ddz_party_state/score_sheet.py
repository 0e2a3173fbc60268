"""The score of a friends' table. It is kept by person, so it outlasts changes of seats."""

from collections.abc import Iterable, Mapping

from msgspec import Struct

from ddz_protocol.kept_records import DELETED_NAME
from ddz_store.home.parties import SettledGame
from ddz_store.home.players import Player

MOST_PEOPLE = 12
MOST_GAMES = 50
# By seat.
BOT_IDS = ("bot1", "bot2", "bot3")


class Person(Struct):
    name: str
    avatar: int = 0
    total: int = 0


class Game(Struct):
    table: str
    # By the person's id.
    scores: dict[str, int]


class ScoreSheet(Struct):
    played: int = 0
    # By id, in the order of their first games.
    people: dict[str, Person] = {}
    games: list[Game] = []

    @property
    def players(self) -> list[str]:
        return [id for id in self.people if id not in BOT_IDS]

    def remove_names(self, deleted: Iterable[str]) -> None:
        for id in self.people.keys() & deleted:
            self.people[id] = Person(DELETED_NAME, total=self.people[id].total)

    def add(self, game: SettledGame, known: Mapping[str, Player]) -> None:
        scores = {}
        for seat, (player, score) in enumerate(zip(game.players, game.scores, strict=True)):
            id = player or BOT_IDS[seat]
            person = self.people.setdefault(id, Person("?" if player else f"Bot {seat + 1}"))
            if player in known:
                person.name, person.avatar = known[player].name, known[player].avatar
            person.total += score
            scores[id] = score
        self.played += 1
        self.games = [*self.games, Game(game.table, scores)][-MOST_GAMES:]
        while len(self.people) > MOST_PEOPLE:
            del self.people[next(id for id in self.people if id not in scores)]
