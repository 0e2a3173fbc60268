"""What an operator has to tell every player. A change and its `entry` in the log are one step."""

from ddz_protocol.public import frames
from ddz_store.calls import Reply, lua_call
from ddz_store.store import Store


class StoredNotice(Reply):
    announcement_en: str | None
    announcement_zh: str | None
    # While it is set, no table opens.
    draining: bool
    reason_en: str | None
    reason_zh: str | None

    def frame(self) -> frames.Notice:
        return frames.Notice(
            _wording(self.announcement_en, self.announcement_zh),
            self.draining,
            _wording(self.reason_en, self.reason_zh),
        )


@lua_call
async def read(store: Store) -> StoredNotice: ...


@lua_call
async def announce(
    store: Store, *, en: str | None, zh: str | None, for_ms: int | None, entry: str
) -> bool:
    """With no text, it takes the announcement down. Returns whether anything changed."""


@lua_call
async def set_draining(
    store: Store, *, on: bool, en: str | None, zh: str | None, entry: str
) -> bool:
    """Returns whether anything changed."""


def _wording(en: str | None, zh: str | None) -> frames.Wording | None:
    text = en or zh
    return frames.Wording(en=text, zh=zh or text) if text else None
