"""What the bot makes of a finished game."""

from typing import Annotated

from fastapi import Depends, Request
from msgspec.json import decode

from ddz_gateway.http.dependencies import FOR_MEMBERS, per_minute
from ddz_gateway.http.game_routes import StoredRecord, stored_record
from ddz_gateway.reviews import Reviews
from ddz_protocol.messages import UNREADABLE
from ddz_protocol.public.records import GameRecord
from ddz_protocol.public.reviews import Review
from ddz_runtime.http.bodies import api_router
from ddz_runtime.http.refusals import Refused
from ddz_runtime.http.structs import AsStruct

router = api_router("games")

# The record comes first, so that asking about an unknown game costs the caller no try.
_KNOWN_AND_ALLOWED = [FOR_MEMBERS, Depends(stored_record), per_minute("review", 30, always=True)]


@router.get(
    "/games/{table}/review",
    dependencies=_KNOWN_AND_ALLOWED,
    response_model=Annotated[Review, AsStruct(Review)],
)
async def review(record: StoredRecord, request: Request) -> Review:
    """Each move, judged by what its player could see."""
    reviews: Reviews = request.app.state.reviews
    try:
        game = decode(record, type=GameRecord)
    except UNREADABLE:
        # During an upgrade, the next try may reach a gateway that knows the game's mode.
        raise Refused("unavailable", message="This release cannot read that game.") from None
    return await reviews.of(game)
