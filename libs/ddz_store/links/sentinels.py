"""Finds the primary through Redis Sentinel."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NamedTuple, Self
from urllib.parse import parse_qsl, quote, urlencode, urlsplit

from redis import exceptions
from redis.asyncio import Redis

from ddz_store.links.primary import ListedReplicas, make_pool

SCHEMES = ("redis+sentinel", "rediss+sentinel")

_DEFAULT_PORT = 26379
_ANSWER_SECONDS = 2.5
# For most of them to answer, after which a minority is believed.
_MOST_ANSWERS_SECONDS = 1
# For the rest, once most have answered. The primary's machine often takes a Sentinel with it.
_LAST_ANSWERS_SECONDS = 0.1


@dataclass(frozen=True)
class SentinelUrl:
    """`redis+sentinel://[user:password@]HOST:PORT,HOST:PORT/NAME[/DB][?options]`, taken apart."""

    name: str
    sentinel_urls: tuple[str, ...]
    # A plain URL of the primary is these two around its address.
    before_address: str
    after_address: str

    @classmethod
    def parse(cls, url: str) -> Self:
        """Raises `ValueError`, which never quotes the URL."""
        scheme, _, rest = url.partition("://")
        scheme = scheme.lower().removesuffix("+sentinel")
        rest, _, query = rest.partition("?")
        authority, _, path = rest.partition("/")
        credentials, at, hosts = authority.rpartition("@")
        name, _, database = path.strip("/").partition("/")
        options = dict(parse_qsl(query, keep_blank_values=True))
        sentinel_login = credentials + at
        if (password := options.pop("sentinel_password", None)) is not None:
            user = quote(options.pop("sentinel_username", ""), safe="")
            sentinel_login = f"{user}:{quote(password, safe='')}@" if password else ""
        tls = urlencode({key: value for key, value in options.items() if key.startswith("ssl_")})
        try:
            addresses = [_with_port(host.strip()) for host in hosts.split(",") if host.strip()]
        except ValueError:
            addresses = []
        if not (addresses and name) or "@" in path or "#" in url:
            raise ValueError(
                "write it as redis+sentinel://user:password@host:port,host:port/NAME, "
                "where NAME is what the Sentinels call the primary"
            )
        return cls(
            name,
            tuple(f"{scheme}://{sentinel_login}{address}?{tls}" for address in addresses),
            f"{scheme}://{credentials}{at}",
            f"/{database}?{urlencode(options)}",
        )

    def primary_url(self, host: str, port: int) -> str:
        address = f"[{host}]:{port}" if ":" in host else f"{host}:{port}"
        return self.before_address + address + self.after_address


def _with_port(host: str) -> str:
    return host if urlsplit(f"//{host}").port else f"{host}:{_DEFAULT_PORT}"


class _Answer(NamedTuple):
    # The number of the failover that the Sentinel last heard of.
    epoch: int
    primary_url: str
    replicas: ListedReplicas | None


class Sentinels:
    """It asks them all and believes the latest failover, which one that is cut off has missed."""

    def __init__(self, url: str) -> None:
        self._url = SentinelUrl.parse(url)
        urls = self._url.sentinel_urls
        self.names_in_url = [str(urlsplit(sentinel).hostname) for sentinel in urls]
        self._sentinels = [Redis.from_pool(make_pool(one, self.names_in_url)) for one in urls]
        self._latest = _Answer(-1, "", None)
        # The questions whose answers are unread. One that comes late counts the next time.
        self._questions: dict[Redis, asyncio.Task[_Answer | Exception]] = {}

    @property
    def listed_replicas(self) -> ListedReplicas | None:
        return self._latest.replicas

    async def locate(self, is_connected: bool) -> str:
        answers = await self._ask_all(_MOST_ANSWERS_SECONDS)
        if not (is_connected or any(isinstance(answer, tuple) for answer in answers)):
            answers = await self._ask_all(_ANSWER_SECONDS)  # This machine may be the slow one.
        known = [answer for answer in answers if isinstance(answer, tuple)]
        if is_connected:
            known.insert(0, self._latest)
        if known:
            self._latest = max(known, key=lambda answer: answer.epoch)
            fresh = [one for one in answers if isinstance(one, _Answer)]
            # A Sentinel that has just started may not have found every replica yet.
            if lists := [one.replicas for one in fresh if one.epoch == self._latest.epoch]:
                replicas = max(filter(None, lists), default=None)
                self._latest = self._latest._replace(replicas=replicas)
            return self._latest.primary_url
        if all(isinstance(answer, exceptions.AuthenticationError) for answer in answers):
            raise exceptions.AuthenticationError("the Sentinels refuse the password")
        causes = "; ".join(sorted({f"{type(error).__name__}: {error}" for error in answers}))
        raise exceptions.ConnectionError(f"no Sentinel names {self._url.name!r} ({causes})")

    async def _ask_all(self, seconds: float) -> list[_Answer | Exception]:
        for sentinel in self._sentinels:
            if sentinel not in self._questions:
                self._questions[sentinel] = asyncio.create_task(self._ask(sentinel))
        questions, answered = list(self._questions.values()), 0
        with suppress(TimeoutError):
            for answer in asyncio.as_completed(questions, timeout=seconds):
                answered += isinstance(await answer, _Answer)
                if answered > len(questions) / 2:
                    await asyncio.wait(questions, timeout=_LAST_ANSWERS_SECONDS)
                    break
        self._questions = {to: one for to, one in self._questions.items() if not one.done()}
        return [one.result() if one.done() else TimeoutError() for one in questions]

    async def _ask(self, sentinel: Redis) -> _Answer | Exception:
        name = self._url.name
        try:
            async with asyncio.timeout(_ANSWER_SECONDS):
                state: Any = await sentinel.sentinel_master(name)
                # In the middle of a failover, `state` still has the old address.
                address: Any = await sentinel.sentinel_get_master_addr_by_name(name)
                replicas = await _list_replicas(sentinel, name)
            return _Answer(state["config-epoch"], self._url.primary_url(*address), replicas)
        except Exception as failure:
            return failure


async def _list_replicas(sentinel: Redis, name: str) -> ListedReplicas | None:
    try:
        replicas: Any = await sentinel.sentinel_slaves(name)
    except exceptions.ResponseError:
        return None
    barred = [replica for replica in replicas if replica["slave-priority"] == 0]
    return ListedReplicas(len(replicas) - len(barred), sum(not one["is_sdown"] for one in barred))
