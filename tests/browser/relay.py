"""A network between a page and the real gateway, which a test can break."""

import json

from tests.browser.frame_log import FrameLog

RESTARTING = 1012


class Relay:
    def __init__(self):
        self.requests = FrameLog()
        """All that the page has sent, whether it arrived or not."""
        self.loses_requests = self.loses_answers = False
        self._is_down = False
        self._ends = ()

    async def attach(self, context):
        await context.route_web_socket("**/ws", self._accept)

    async def go_down(self):
        """Drop the socket, and turn new ones away."""
        self._is_down = True
        for end in self._ends:
            await end.close()

    def come_back(self):
        self._is_down = self.loses_requests = self.loses_answers = False

    async def _accept(self, page):
        if self._is_down:
            await page.close(code=RESTARTING)
            return
        server = page.connect_to_server()
        self._ends = (page, server)

        def to_server(text):
            self.requests.add(json.loads(text))
            if not self.loses_requests:
                server.send(text)

        def to_page(text):
            if not self.loses_answers:
                page.send(text)

        page.on_message(to_server)
        server.on_message(to_page)
