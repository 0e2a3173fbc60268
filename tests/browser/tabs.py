"""One test's browser tabs. An error in any, or a request to another origin, fails the test."""

import json
import re
from urllib.parse import urlsplit

from tests.browser.tab import Tab
from tests.harness.checked_socket import WAIT_S

LAN_HOST = "ddz.test"
PHONE = {"width": 390, "height": 844}

# What Chromium itself logs when a server is away, and no page can silence.
CONNECTION_FAILED = re.compile(
    r"(WebSocket connection to 'ws://[^']+/ws' failed: .*|Failed to load resource: )"
    r"net::ERR_(CONNECTION_(REFUSED|RESET|CLOSED)|EMPTY_RESPONSE|SOCKET_NOT_CONNECTED)"
    r"|WebSocket connection to 'ws://[^']+/ws' failed: "
    r"Connection closed before receiving a handshake response"
)


class Tabs:
    def __init__(self, browser, url, lobby=None):
        self._url = url
        self._browser = browser
        self._lobby = lobby
        self._contexts = []
        self._faults = []
        self._server_may_be_away = self._expects_refusals = False

    async def __aenter__(self):
        return self

    async def __aexit__(self, *_):
        faults = list(self._faults)
        for context in self._contexts:
            await context.close()
        assert not faults, "\n".join(faults)

    def allow_failed_connections(self):
        self._server_may_be_away = True

    def allow_refusals(self):
        """Chromium logs every 4xx or 5xx reply as an error."""
        self._expects_refusals = True

    async def open(
        self,
        account=None,
        *,
        socket=None,
        host=None,
        link="",
        stop_time=False,
        script="",
        **options,
    ):
        """The game in a browser of its own, signed in if given an account.

        `socket` answers in the gateway's place. With `stop_time`, the page's timers run only
        through `page.clock`. `script` runs before the page's own. `options` are those of
        Playwright's `new_context`.
        """
        url = self._url
        if host:
            url = url.replace(urlsplit(url).hostname, host)
        defaults = {"viewport": PHONE, "locale": "en-US", "reduced_motion": "reduce"}
        context = await self._browser.new_context(**{**defaults, **options})
        self._contexts.append(context)
        context.set_default_timeout(WAIT_S * 1000)
        if account or socket:
            token = json.dumps(account.token if account else "scripted")
            await context.add_init_script(
                f"if (location.host) localStorage.setItem('ddz.token', {token})"
            )
        if script:
            await context.add_init_script(script)
        if socket:
            await socket.attach(context)
        if stop_time:
            await context.clock.install(time=0)
            await context.clock.pause_at(86_400)
        return await self._load(context, f"{url}/{link}")

    async def open_beside(self, tab, link=""):
        """Another tab of the same browser."""
        return await self._load(tab.page.context, tab.page.url + link)

    async def new_player(self, **options):
        """Someone who has just arrived in the lobby."""
        return await self.open(await self._lobby.sign_up(), **options)

    async def take_seat(self, player, **options):
        """Carry on in a browser with the game of a player who has been using a bare socket."""
        await player.close()
        tab = await self.open(player.account, **options)
        await tab.expect_hand(player.table.hand)
        return tab

    async def _load(self, context, url):
        page = await context.new_page()
        page.on("console", self._note_message)
        page.on("pageerror", lambda error: self._faults.append(f"{error}\n{error.stack}"))
        for event in ("request", "websocket"):
            page.on(event, lambda request: self._note_address(request.url, url))
        tab = Tab(page)
        await page.goto(url)
        return tab

    def _note_message(self, message):
        is_allowed = self._server_may_be_away and CONNECTION_FAILED.fullmatch(message.text)
        is_allowed = is_allowed or (self._expects_refusals and "a status of " in message.text)
        if message.type == "error" and not is_allowed:
            self._faults.append(f"{message.text} ({message.location['url']})")

    def _note_address(self, asked_for, own):
        if urlsplit(asked_for).netloc not in ("", urlsplit(own).netloc):
            self._faults.append(f"a request to {asked_for}")
