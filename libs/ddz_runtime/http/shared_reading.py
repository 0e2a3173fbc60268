"""For what every page asks for, such as the rooms' counts: one reading serves them all."""

import asyncio
from collections.abc import Callable, Coroutine
from typing import Any, Generic, TypeVar

T = TypeVar("T")


class SharedReading(Generic[T]):
    def __init__(self, read: Callable[[], Coroutine[Any, Any, T]], fresh_seconds: float) -> None:
        self._read = read
        self._fresh_seconds = fresh_seconds
        self._reading: asyncio.Task[T] | None = None
        self._began_at = 0.0

    async def read(self) -> T:
        now, reading = asyncio.get_running_loop().time(), self._reading
        if reading is None or (reading.done() and now - self._began_at > self._fresh_seconds):
            reading = asyncio.create_task(self._read())
            self._reading, self._began_at = reading, now
        return await asyncio.shield(reading)
