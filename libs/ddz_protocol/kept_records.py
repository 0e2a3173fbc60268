"""What becomes of a filed record: practice goes early, and deleted accounts' names go."""

from collections.abc import Iterable

from msgspec import json

from ddz_protocol.messages import UNREADABLE
from ddz_protocol.public.records import GameRecord

DELETED_NAME = "(deleted)"


def is_solo_practice(record: GameRecord) -> bool:
    """Friends' and tournaments' games move no chips either, but are kept like any other."""
    return record.practice and not (record.party or record.tournament)


def without_names(record: str, seats: Iterable[int]) -> str:
    """Fields that this release does not know are kept. A damaged record is left as it is."""
    try:
        fields = json.decode(record)
        for seat in seats:
            fields["seats"][seat].update(name=DELETED_NAME, avatar=0)
    except (*UNREADABLE, LookupError, TypeError, AttributeError):
        return record
    return json.encode(fields).decode()
