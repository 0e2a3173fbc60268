"""What a service is given, and what it gives back."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from random import Random, SystemRandom
from typing import TYPE_CHECKING

from ddz_runtime.bus.queues import Bus
from ddz_runtime.config.rooms import Rooms
from ddz_runtime.config.settings import Settings
from ddz_store import Store

if TYPE_CHECKING:
    from ddz_history.reading import History


@dataclass(frozen=True)
class Context:
    settings: Settings
    rooms: Rooms
    store: Store
    bus: Bus
    random: Random = field(default_factory=SystemRandom)
    # Only for the gateway, the archive and the console, and only where a database is named.
    history: "History | None" = None
    # Under `ddz up --embedded`, whose stores are in memory.
    nothing_is_saved: bool = False


class Service(ABC):
    def __init__(self, context: Context) -> None:
        self.context = context

    @property
    def name(self) -> str:
        return type(self).__name__.removesuffix("Service").lower()

    @property
    def ready(self) -> bool:
        """Whether it can work, given that Redis and the bus can."""
        return True

    @property
    def is_cut_off(self) -> bool:
        """Whether it lacks a server that other copies have, and so should be sent no traffic."""
        return False

    @abstractmethod
    async def run(self) -> None:
        """Work until cancelled. That may come at any step, exactly as a crash may."""
