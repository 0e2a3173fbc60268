"""One clear message before a run, in place of thousands of errors during it."""

from contextlib import aclosing

from ddz_client import socket_url
from ddz_loadtest.api import Api, ApiError
from ddz_loadtest.workload import Workload
from ddz_runtime.errors import StartupError


async def check_target(workload: Workload) -> None:
    for url in workload.urls:
        try:
            socket_url(url)
            async with aclosing(Api(url, workload.key)) as api:
                rooms = [room["id"] for room in await api.get("/api/rooms")]
                if workload.key:
                    await api.sign_up("sim probe")
        except (ValueError, ApiError) as error:
            raise StartupError(f"cannot load {url}: {error}") from None
        if workload.room not in rooms:
            raise StartupError(f"there is no room {workload.room}; choose a --room from {rooms}")
