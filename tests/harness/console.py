"""The console's routes inside the test's own loop, and staff who call them."""

import httpx

from ddz_admin import staff
from ddz_admin.acting import Acting
from ddz_console.app import console_app


class Caller:
    def __init__(self, http, token, name="", password=""):
        self._http = http
        self.token, self.name, self.password = token, name, password

    async def send(self, method, path, headers=(), **options):
        headers = (
            {"Authorization": f"Bearer {self.token}", **dict(headers)} if self.token else headers
        )
        return await self._http.request(method, f"/api/{path}", headers=headers, **options)

    async def get(self, path, /, **query):
        response = await self.send("GET", path, params=query)
        assert response.status_code == 200, response.text
        return response.json()

    async def do(self, path, /, key="", **body):
        """With a reason, unless the body has its own."""
        headers = {"Idempotency-Key": key}
        response = await self.send("POST", path, headers, json={"reason": "a test", **body})
        assert response.is_success, response.text
        return response.json()

    async def refusal(self, path, /, key="", **body):
        headers = {"Idempotency-Key": key}
        response = await self.send("POST", path, headers, json={"reason": "a test", **body})
        assert response.is_error, response.text
        return response.json().get("cause") or response.json()["code"]

    async def is_signed_in(self):
        return (await self.send("GET", "sessions/current")).is_success


class Console:
    def __init__(self, context):
        self.shell = Acting(context.store, "ops", context.history)
        transport = httpx.ASGITransport(console_app(context))
        self.http = httpx.AsyncClient(transport=transport, base_url="http://console")
        self.stranger = Caller(self.http, None)

    async def __aenter__(self):
        return self

    async def __aexit__(self, *_):
        await self.http.aclose()

    async def hire(self, role, name=None):
        name = name or role.title()
        return await self.sign_in(name, (await staff.add(self.shell, name, role))["password"])

    async def sign_in(self, name, password, **more):
        session = await self.stranger.do("sessions", username=name, password=password, **more)
        return Caller(self.http, session["token"], name, password)
