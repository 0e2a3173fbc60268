"""Guards that can be taken out of the services, to show that the simulator notices."""

from contextlib import contextmanager
from unittest import mock

from ddz_store.shard.stamps import Stamps
from ddz_store.stamps import Judgement


@contextmanager
def _rewritten(database, old, new):
    matches = []

    def rewrite(source):
        matches.append(old in source)
        return source.replace(old, new)

    database.rewrite = rewrite
    yield
    assert any(matches), f"no script holds {old!r} any more, so nothing was removed"


def _version_check(database):
    check = "(redis.call('HGET', key, 'version') or '') == version"
    return _rewritten(database, check, "true")


def _lobby_version_check(database):
    return _rewritten(database, "players.version(player) ~= version", "false")


@contextmanager
def _stamps(database):
    heading = "function stamps.judge(player, epoch, counter, request_key)"
    always_new = "do return {verdict = 'new', outcome = ''} end"
    with (
        _rewritten(database, heading, f"{heading}\n{always_new}"),
        mock.patch.object(Stamps, "judge", return_value=Judgement("new")),
    ):
        yield


def _quiet_readings(_database):
    return mock.patch("ddz_gateway.sockets.channel._QUIET_SECONDS", 1e9)


def _outage_detection(database):
    return _rewritten(database, "OUTAGE_MS = 2000", "OUTAGE_MS = 1e9")


@contextmanager
def _wait(database):
    database.must_wait_for = lambda written_keys: False
    yield


@contextmanager
def _fence(database):
    database.must_wait_for = lambda written_keys: any(b"fence" not in key for key in written_keys)
    yield


def _random_version(database):
    settles = "  if settles == "
    counts = "if last > first then redis.call('HSET', key, 'version', ('0' .. version) + 1) end"
    return _rewritten(database, settles, f"{counts}\n{settles}")


@contextmanager
def _settlement_guard(database):
    # Paying a game no longer deletes its seating, though it is struck off the list.
    with _rewritten(database, "  redis.call('DEL', keys.seating(id))\n", ""):
        yield


REMOVALS = {
    "version-check": _version_check,
    "lobby-version-check": _lobby_version_check,
    "stamps": _stamps,
    "quiet-readings": _quiet_readings,
    "outage-detection": _outage_detection,
    "settlement-guard": _settlement_guard,
    "wait": _wait,
    "fence": _fence,
    "random-version": _random_version,
}
