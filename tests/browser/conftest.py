"""One stack and one browser for all these tests, which therefore share an event loop."""

import asyncio
import contextlib
import socket

import pytest
import pytest_asyncio
import uvicorn
from playwright.async_api import async_playwright, expect
from starlette.applications import Starlette
from starlette.responses import JSONResponse
from starlette.routing import Mount, Route

from ddz_gateway.http.app import PAGE
from ddz_runtime.http.web_files import WebFiles
from tests.browser.chromium import MISSING, find_chromium
from tests.browser.scripted_gateway import ScriptedGateway
from tests.browser.tabs import LAN_HOST, Tabs
from tests.harness.checked_socket import WAIT_S
from tests.harness.lobby import Lobby
from tests.harness.stack import STEADY, Stack

# `make test-browsers` runs these.
collect_ignore = ["slow"]

FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-proxy-server",
    # Chromium loads two pages for each window's address bar, even with no screen. This flag
    # replaces Playwright's own, so it repeats the entries that matter here.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,HttpsUpgrades,"
    "HttpsFirstBalancedModeAutoEnable,MediaRouter,PaintHolding",
    # No other name resolves, so neither a page nor the browser itself can reach the internet.
    f"--host-resolver-rules=MAP {LAN_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]

expect.set_options(timeout=WAIT_S * 1000)


@pytest.fixture(scope="package")
def stack(servers, tmp_path_factory):
    """No turn ever runs out, while bots and autoplay act at once."""
    # The grace never ends either, so that a slow refresh does not hand the cards to autoplay.
    settings = {**STEADY, "grace_seconds": STEADY["play_seconds"]}
    folder = tmp_path_factory.mktemp("browser")
    settings["database_url"] = f"sqlite:///{folder}/history.sqlite3"
    with Stack(servers, folder, copies=1, with_rob_room=True, **settings) as started:
        yield started


@pytest_asyncio.fixture(scope="package", loop_scope="session")
async def browser():
    async with async_playwright() as playwright:
        path = find_chromium(playwright)
        if not path:
            pytest.fail(MISSING, pytrace=False)
        async with await playwright.chromium.launch(executable_path=path, args=FLAGS) as launched:
            yield launched


@pytest_asyncio.fixture(loop_scope="session")
async def lobby(stack):
    """The way in for players who need no browser."""
    async with Lobby(stack) as opened:
        yield opened


@pytest_asyncio.fixture(loop_scope="session")
async def tabs(browser, lobby):
    """Pages on the real servers."""
    async with Tabs(browser, lobby.stack.urls[0], lobby) as opened:
        yield opened


@pytest_asyncio.fixture(scope="package", loop_scope="session")
async def files_url():
    """A server of the client's files, which knows no player."""
    nobody = Route("/api/sessions/current", JSONResponse({"token": None}))
    no_notice = Route("/api/notice", JSONResponse({}))
    no_features = Route("/api/features", JSONResponse({}))
    app = Starlette(routes=[nobody, no_notice, no_features, Mount("/", WebFiles(PAGE))])
    server = uvicorn.Server(uvicorn.Config(app, log_config=None, lifespan="off", ws="none"))
    server.capture_signals = contextlib.nullcontext  # Ctrl-C is pytest's.
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # As in `Stage`.
        serving = asyncio.create_task(server.serve([listener]))
        yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        server.should_exit = True
        await serving


@pytest_asyncio.fixture(loop_scope="session")
async def pages(browser, files_url):
    """Pages for a scripted gateway, which need no servers."""
    async with Tabs(browser, files_url) as opened:
        yield opened


@pytest.fixture
def gateway():
    return ScriptedGateway()
