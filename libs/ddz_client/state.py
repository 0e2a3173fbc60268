"""Where a player stands, kept from the frames that they receive. No I/O."""

from typing import Literal

from ddz_client.frames import Frame
from ddz_client.table import Table


class PlayerState:
    """Give `apply` every frame, from one socket after another."""

    def __init__(self) -> None:
        self.player: Frame = {}
        """As `/api/me` had it at the latest `welcome`."""
        self.status: Literal["idle", "queued", "playing"] = "idle"
        self.room: str | None = None
        self.table: Table | None = None
        """The present table, or the last one."""
        self.last_game: str | None = None
        self.wanted_room: str | None = None
        """The room that the player queued for, until they are seated or cancel."""

    @property
    def lost_place(self) -> bool:
        """Whether a dropped socket took the player out of the queue."""
        return self.status == "idle" and self.wanted_room is not None

    def apply(self, frame: Frame) -> None:
        """Raises `MissedEventError` on a gap in a table's events."""
        match frame.get("type"):
            case "welcome":
                self._welcome(frame)
            case "queued":
                self.status, self.room, self.wanted_room = "queued", frame["room"], frame["room"]
            case "cancelled":
                self.status, self.room, self.wanted_room = "idle", None, None
            case "table":
                self.status, self.room, self.wanted_room = "playing", frame["room"], None
                self.table = Table(frame)
            case _ if self.table and "seq" in frame and frame.get("table") == self.table.id:
                self.table.apply(frame)
                if frame.get("type") == "finished":
                    self.status, self.room, self.last_game = "idle", None, self.table.id

    def _welcome(self, frame: Frame) -> None:
        self.player, self.status, self.room = frame["player"], frame["state"], frame["room"]
        if self.status == "queued":
            self.wanted_room = self.room
        elif self.status == "playing" or frame["last_game"] != self.last_game:
            # They were seated while away, so the wait is over, and perhaps the game too.
            self.wanted_room = None
        self.last_game = frame["last_game"]
