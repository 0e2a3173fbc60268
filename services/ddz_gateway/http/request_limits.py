"""Keeps one visitor's HTTP requests from holding up anybody else's, or the games.

Every request passes here before it reaches a route. A caller is an account, or else an address.

1. A caller past their allowance is refused. An address's accounts also share one allowance, for all
   that they ask beyond a page's usual pace. An address that keeps being refused is answered late,
   because answering a thousand connections at once would by itself fill the event loop.
2. The rest take turns, a few at a time for each caller and for each address. So no burst stalls the
   event loop, and no address can fill the queue for Redis or the database. Where hundreds from
   one address wait, a rest follows each turn, which leaves the games their share of the core.
"""

import asyncio
import random
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from weakref import WeakValueDictionary

from starlette.requests import HTTPConnection, Request
from starlette.types import ASGIApp, Receive, Scope, Send

from ddz_accounts.tokens import is_load_test_key
from ddz_gateway.accounts.allowances import Allowances
from ddz_gateway.accounts.token_owners import TokenOwners
from ddz_runtime.http.bodies import read_body, refusal_response
from ddz_runtime.http.dependencies import address_of, token_in
from ddz_runtime.http.refusals import Refused
from ddz_runtime.process import metrics
from ddz_runtime.process.service import Context

# This many seconds' allowance may be used at once.
_BURST_SECONDS = 5
# These come with no token, and must get through while a neighbour floods another route.
_COUNTED_APART = ("/ws", "/healthz")
# More than the page asks for, so that no school is held up by the allowance that it shares.
_USUAL_A_SECOND, _USUAL_AT_ONCE = 1, 20
_PROMPT_REFUSALS_A_SECOND = 20
_LATE_REFUSAL_SECONDS = (2, 6)
_MOST_LATE_REFUSALS = 10_000

_TURNS_OF_A_CALLER = 2
_TURNS_OF_AN_ADDRESS = 4
_WAIT_SECONDS = 5
# A request that takes longer is waiting for something, such as a review, and gives up its turn.
_TURN_SECONDS = 0.1
# With more of an address's requests waiting, a turn is held this many times as long as it was used.
_CROWD, _REST_IN_A_CROWD = 200, 6


class RequestLimits:
    """ASGI middleware. It leaves `address`, `caller` and `body` in the request's state."""

    def __init__(self, app: ASGIApp, context: Context) -> None:
        self._app = app
        self._settings = context.settings
        self._limits = _Limits(context) if context.settings.requests_per_second else None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope, receive)
        state, limits = request.state, self._limits_for(request)
        state.caller = state.address = address_of(request, self._settings.trusted_proxies)
        async with AsyncExitStack() as turn:
            try:
                if limits:
                    state.caller = await limits.admit(request, state.address)
                # Before the turn, or slow bodies would use up the turns of a whole address.
                state.body = await read_body(request)
                if limits:
                    await turn.enter_async_context(limits.turn(state.caller, state.address))
            except Refused as refused:
                await refusal_response(refused)(scope, receive, send)
            else:
                await self._app(scope, receive, send)

    def admits_socket(self, scope: Scope) -> bool:
        """If not, the handshake comes here again as a plain request, and is refused as one."""
        handshake = HTTPConnection(scope)
        limits = self._limits_for(handshake)
        address = address_of(handshake, self._settings.trusted_proxies)
        return limits is None or limits.requests.take(f"/ws {address}")

    def _limits_for(self, request: HTTPConnection) -> "_Limits | None":
        is_load_test = is_load_test_key(request.headers.get("x-loadtest-key"), self._settings)
        return None if is_load_test else self._limits


class _Limits:
    def __init__(self, context: Context) -> None:
        per_second = context.settings.requests_per_second
        self.requests = _allowances(per_second)
        self._usual = Allowances(_USUAL_A_SECOND, _USUAL_AT_ONCE)
        self._owners = TokenOwners(context.store, lookups=_allowances(per_second))
        self._prompt_refusals = _allowances(_PROMPT_REFUSALS_A_SECOND)
        self._late_refusals = 0
        # Each lives for as long as a request holds it or waits for it.
        self._turns: WeakValueDictionary[tuple[str, int], asyncio.Semaphore] = WeakValueDictionary()
        self._waiting: Counter[str] = Counter()

    async def admit(self, request: Request, address: str) -> str:
        """Returns the caller, or raises `Refused`."""
        caller, account = address, None
        if (path := request.scope["path"]) in _COUNTED_APART:
            caller = f"{path} {address}"
        elif token := token_in(request):
            account = await self._owners.find(token, address)
            caller = account or address
        if self.requests.take(caller) and (not account or self._fits_address(account, address)):
            return caller
        metrics.REFUSED_REQUESTS.inc()
        if not self._prompt_refusals.take(address) and self._late_refusals < _MOST_LATE_REFUSALS:
            self._late_refusals += 1
            try:
                # At random, so that they do not all come back together.
                await asyncio.sleep(random.uniform(*_LATE_REFUSAL_SECONDS))
            finally:
                self._late_refusals -= 1
        raise Refused("rate_limited", 1, "Too many requests. Slow down.", "too_many_requests")

    def _fits_address(self, account: str, address: str) -> bool:
        return self._usual.take(account) or self.requests.take(f"accounts {address}")

    @asynccontextmanager
    async def turn(self, caller: str, address: str) -> AsyncIterator[None]:
        held: list[asyncio.Semaphore] = []

        def give_up() -> None:
            while held:
                held.pop().release()

        self._waiting[address] += 1
        try:
            # Spread, since refusing at one instant all who came together would stall the games.
            async with asyncio.timeout(_WAIT_SECONDS * random.uniform(0.6, 1)):
                for whose, most in ((caller, _TURNS_OF_A_CALLER), (address, _TURNS_OF_AN_ADDRESS)):
                    turns = self._turns.setdefault((whose, most), asyncio.Semaphore(most))
                    await turns.acquire()
                    held.append(turns)
        except TimeoutError:
            give_up()
            metrics.REFUSED_REQUESTS.inc()
            raise Refused("rate_limited", 1, cause="busy") from None
        finally:
            self._waiting[address] -= 1
            if not self._waiting[address]:
                del self._waiting[address]
        loop = asyncio.get_running_loop()
        began, ending = loop.time(), loop.call_later(_TURN_SECONDS, give_up)
        try:
            # A route that never waits would be done before the next request had looked for a turn.
            await asyncio.sleep(0)
            yield
        finally:
            if self._waiting[address] > _CROWD:
                loop.call_at(began + _REST_IN_A_CROWD * (loop.time() - began), give_up)
            else:
                ending.cancel()
                give_up()


def _allowances(per_second: int) -> Allowances:
    return Allowances(per_second, _BURST_SECONDS * per_second)
