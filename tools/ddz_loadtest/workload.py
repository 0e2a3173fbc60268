from dataclasses import dataclass, field


@dataclass(frozen=True)
class TournamentLoad:
    """All who play enter one tournament, which starts once they have."""

    rounds: int = 2
    deals: int = 1
    scoring: str = "duplicate"
    # Once it has been made.
    id: str = ""


@dataclass(frozen=True)
class Workload:
    """What load to make."""

    urls: list[str]
    tables: int
    seconds: int
    think_seconds: float
    ramp_seconds: int
    drop_share: float = 0
    processes: int = 1
    room: str = "1-2-3"
    key: str | None = field(default=None, repr=False)
    # Whether the last games may be played at full speed. Not on a cluster that has real players.
    hurry_to_end: bool = False
    # Of all who are on line, the share that only has the lobby open.
    idle_share: float = 0
    tournament: TournamentLoad | None = None

    @property
    def sockets(self) -> int:
        return round(3 * self.tables / (1 - self.idle_share))

    @property
    def arrival_seconds(self) -> float:
        """The end of the ramp-up is left for the last arrivals to be seated."""
        return max(self.ramp_seconds - max(1, self.ramp_seconds / 10), 0.05)

    def options(self) -> dict[str, str]:
        """As `ddz loadtest` names them."""
        cup = self.tournament
        terms = cup and {"--rounds": cup.rounds, "--deals": cup.deals, "--scoring": cup.scoring}
        return {
            **({"--tournament": "yes"} if cup else {}),
            **{option: str(value) for option, value in (terms or {}).items()},
            "--tables": str(self.tables),
            "--seconds": str(self.seconds),
            "--think": f"{self.think_seconds:g}",
            "--ramp": str(self.ramp_seconds),
            "--drop-share": f"{self.drop_share:g}",
            "--idle-share": f"{self.idle_share:g}",
            "--processes": str(self.processes),
            "--room": self.room,
        }
