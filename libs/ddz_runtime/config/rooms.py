"""The rooms on offer: built in, or read from the operator's TOML file."""

import tomllib
import unicodedata
from pathlib import Path
from typing import Annotated, Self

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    StrictInt,
    StringConstraints,
    ValidationError,
    field_validator,
    model_validator,
)

from ddz_engine import Chips, Mode, ModeName, mode_named
from ddz_protocol.internal.commands import Clocks, Terms
from ddz_runtime.config.text_files import read_text
from ddz_runtime.errors import StartupError

_Seconds = Annotated[float, Field(ge=0.001, le=86_400)]
_SLOW_TIMES = 3
_Label = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=20)]


class RoomName(BaseModel):
    """In each of the page's languages."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    en: _Label
    zh: _Label


class Room(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    id: Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{1,32}$")]
    bids: Annotated[
        tuple[Annotated[StrictInt, Field(gt=0, le=10**9)], ...], Field(min_length=1, max_length=8)
    ]
    name: RoomName | None = None
    mode: ModeName = "classic"
    cap: StrictInt | None = None
    open_hand: bool = False
    redeal: bool = False
    bid_seconds: _Seconds | None = None
    play_seconds: _Seconds | None = None

    @field_validator("name", mode="before")
    @classmethod
    def _read_one_name_for_both(cls, name: object) -> object:
        return {"en": name, "zh": name} if isinstance(name, str) else name

    @field_validator("id", mode="before")
    @classmethod
    def _without_padding(cls, typed: object) -> object:
        return typed.strip() if isinstance(typed, str) else typed

    @field_validator("mode", mode="before")
    @classmethod
    def _in_any_case(cls, mode: object) -> object:
        if not isinstance(mode, str):
            return mode
        return unicodedata.normalize("NFKC", mode).strip().lower()

    @field_validator("bids")
    @classmethod
    def _check_order(cls, bids: tuple[Chips, ...]) -> tuple[Chips, ...]:
        if list(bids) != sorted(set(bids)):
            raise ValueError("list the bids once each, from lowest to highest")
        return bids

    @model_validator(mode="after")
    def _check_mode(self) -> Self:
        self.rules()
        return self

    def rules(self, mode: ModeName | None = None) -> Mode:
        """The room's own mode; or another that a game asks for, at the room's lowest bid."""
        if mode is None or mode == self.mode:
            return mode_named(self.mode, self.bids, self.cap, self.open_hand)
        return mode_named(mode, self.bids[:1], open_hand=self.open_hand and mode != "classic")

    def terms(self, mode: ModeName | None = None, *, practice: bool, slow: bool = False) -> Terms:
        rules = self.rules(mode)
        bid_ms, play_ms = (
            round(s * 1000) if s else None for s in (self.bid_seconds, self.play_seconds)
        )
        clocks = Clocks(bid_ms, play_ms, _SLOW_TIMES if slow else 1)
        return Terms(
            rules.bids,
            practice,
            mode=rules.name,
            cap=rules.cap,
            open_hand=rules.open_hand,
            redeal=self.redeal,
            clocks=None if clocks == Clocks() else clocks,  # None is the server's own.
        )

    @property
    def min_balance(self) -> Chips:
        return self.rules().min_balance


class _RoomsFile(BaseModel):
    model_config = ConfigDict(extra="forbid")

    rooms: Annotated[list[Room], Field(min_length=1, max_length=64)]


Rooms = dict[str, Room]

_BUILT_IN = [
    Room(id="1-2-3", bids=(1, 2, 3), name=RoomName(en="Beginner", zh="新手场")),
    Room(id="10-20", bids=(10, 20), name=RoomName(en="Casual", zh="初级场")),
    Room(id="50-100", bids=(50, 100), name=RoomName(en="Skilled", zh="中级场")),
    Room(id="200-400", bids=(200, 400), name=RoomName(en="Expert", zh="高级场")),
    Room(id="rob-10", bids=(10,), mode="rob", name=RoomName(en="Rob and double", zh="抢地主场")),
    Room(
        id="wild-10",
        bids=(10,),
        mode="wild",
        open_hand=True,
        name=RoomName(en="Wild cards", zh="癞子场"),
    ),
]
_EXAMPLE = 'a room is [[rooms]] followed by the lines id = "10-20" and bids = [10, 20]'


def load_rooms(path: Path | None) -> Rooms:
    """The rooms by id, in the lobby's order. A bad file is a one-line `StartupError`."""
    rooms: Rooms = {}
    for room in _BUILT_IN if path is None else _read(path):
        if room.id in rooms:
            raise StartupError(f"DDZ_ROOMS_FILE={path}: two rooms are {room.id!r}; rename one")
        rooms[room.id] = room
    return rooms


def _read(path: Path) -> list[Room]:
    try:
        # Text copied from a web page has no-break spaces, which nobody can see and no id may hold.
        text = unicodedata.normalize("NFC", read_text(path)).replace("\u00a0", " ")
        return _RoomsFile.model_validate(tomllib.loads(text)).rooms
    except tomllib.TOMLDecodeError as error:
        problem = f"not valid TOML: {error}; {_EXAMPLE}"
    except ValidationError as invalid:
        problem = f"{_describe(invalid)}; {_EXAMPLE}"
    except ValueError as error:
        problem = str(error)
    raise StartupError(f"DDZ_ROOMS_FILE={path}: {problem}")


def _describe(invalid: ValidationError) -> str:
    problem = invalid.errors()[0]
    place = " ".join(f"#{step + 1}" if isinstance(step, int) else step for step in problem["loc"])
    is_whole_room = len(problem["loc"]) == 2 and problem["type"] == "value_error"
    value = "" if problem["type"] == "missing" or is_whole_room else f" = {problem['input']!r:.80}"
    return f"{place}{value}: {problem['msg'].removeprefix('Value error, ')}"
