"""What the lobby shows: rooms, live tables, the operator's notice, and an invitation's QR code."""

import re
from functools import partial
from io import BytesIO
from typing import Annotated

import segno
from fastapi import Depends, Request, Response
from pydantic import BaseModel

from ddz_engine import ModeName
from ddz_gateway.http.dependencies import FOR_MEMBERS, TheRateLimits, per_minute
from ddz_gateway.live_tables import LiveTables, list_live_tables
from ddz_runtime.config.rooms import RoomName
from ddz_runtime.http.bodies import api_router
from ddz_runtime.http.dependencies import TheContext
from ddz_runtime.http.refusals import Refused
from ddz_runtime.http.shared_reading import SharedReading
from ddz_runtime.process.service import Context
from ddz_store import Failed
from ddz_store.home import queues
from ddz_store.home.support import notices

router = api_router("lobby")

_INVITATION = re.compile(r"https?://[!-~]{1,200}#(party|watch|tournament)=[0-9A-Z]{8}")
_SVG = "image/svg+xml"
# Every lobby page asks for the counts every two seconds.
_COUNTS_FRESH_SECONDS = 0.5
_TABLES_FRESH_SECONDS = 2


class ListedRoom(BaseModel):
    id: str
    name: RoomName | None
    bids: tuple[int, ...]
    mode: ModeName
    cap: int | None
    open_hand: bool
    redeal: bool
    min_balance: int
    waiting: int
    playing: int


def shared_room_counts(context: Context) -> SharedReading[list[queues.RoomCounts | Failed]]:
    rooms = list(context.rooms)
    return SharedReading(partial(queues.count_players, context.store, rooms), _COUNTS_FRESH_SECONDS)


@router.get("/rooms")
async def list_rooms(context: TheContext, request: Request) -> list[ListedRoom]:
    counts = await request.app.state.room_counts.read()
    return [
        ListedRoom(
            id=room.id,
            name=room.name,
            bids=room.bids,
            mode=room.mode,
            cap=room.rules().cap,
            open_hand=room.open_hand,
            redeal=room.redeal,
            min_balance=room.min_balance,
            waiting=count.waiting,
            playing=count.playing,
        )
        for room, count in zip(context.rooms.values(), counts, strict=True)
        if not isinstance(count, Failed)
    ]


def shared_live_tables(context: Context) -> SharedReading[LiveTables]:
    return SharedReading(partial(list_live_tables, context), _TABLES_FRESH_SECONDS)


@router.get("/tables", dependencies=[FOR_MEMBERS])
async def list_tables(request: Request) -> LiveTables:
    """The newest games that anybody may watch, most watched first."""
    tables: LiveTables = await request.app.state.live_tables.read()
    return tables


class Wording(BaseModel):
    en: str
    zh: str


class Notice(BaseModel):
    announcement: Wording | None
    draining: bool
    reason: Wording | None
    nothing_is_saved: bool = False


@router.get("/notice")
async def read_notice(context: TheContext) -> Notice:
    """As the frame of that name, for a page that has no socket; and whether anything is saved."""
    stored = await notices.read(context.store)
    notice = Notice.model_validate(stored.frame(), from_attributes=True)
    notice.nothing_is_saved = context.nothing_is_saved
    return notice


async def _invitation(link: str = "") -> str:
    if not _INVITATION.fullmatch(link):
        raise Refused(
            "malformed", message="link: that is no link to a friends' table or a tournament"
        )
    return link


@router.get(
    "/qr",
    dependencies=[Depends(_invitation), per_minute("qr", 30, always=True)],
    response_class=Response,
    responses={200: {"content": {_SVG: {}}}},
)
async def draw_qr_code(
    link: Annotated[str, Depends(_invitation)], rate_limits: TheRateLimits
) -> Response:
    """The page gives the link, because only it knows the address that its player uses."""
    svg = await rate_limits.in_thread(lambda: _qr_svg(link))
    return Response(svg, headers={"Cache-Control": "max-age=3600"}, media_type=_SVG)


def _qr_svg(link: str) -> bytes:
    svg = BytesIO()
    segno.make_qr(link).save(svg, kind="svg", light="#fff", border=3, omitsize=True)
    return svg.getvalue()
