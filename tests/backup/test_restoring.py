"""A restore puts everything back, or refuses before it has changed anything."""

import gzip
import json
from itertools import count

import pytest
from sqlalchemy import text

from ddz_backup.progress import Progress
from ddz_backup.saving import save
from ddz_backup.stores import Stores
from ddz_runtime.errors import StartupError
from ddz_runtime.process.storage import check_store
from ddz_store.audit import audit
from ddz_store.migration import migrate
from ddz_store.preflight import UnusableRedis
from ddz_store.proofs import read_proof
from tests.formats.test_migration import killed_at
from tests.harness.lobby import Lobby
from tests.harness.redis_cluster import private_cluster
from tests.harness.stage import Stage, until
from tests.history.records import played_record


@pytest.fixture
async def file(club, tmp_path):
    return await club.back_up(tmp_path / "club.backup")


async def test_data_moves_to_a_cluster_and_postgresql_and_back(club, new_club, tmp_path):
    await club.play(club.players, played_record(1))
    await club.catch_up()
    before = await club.everything()
    with private_cluster(tmp_path) as nodes:
        moved = new_club("postgres", nodes[0].url, in_cluster=True)
        await moved.restore(await club.back_up(tmp_path / "there.backup"))
        assert await moved.everything() == before
        await moved.back_up(tmp_path / "back.backup")
    await (back := new_club()).restore(tmp_path / "back.backup")
    assert await back.everything() == before


@pytest.mark.parametrize("database", ["sqlite", "postgres"])
async def test_data_is_replaced_only_when_asked(club, file, new_club, database):
    await (other := new_club(database)).fill(games=9)
    other.probe.in_shard(0, "table", "old")["seq"] = 1
    await other.run_sql(text(f'CREATE TABLE "{other.history.database.schema or "main"}".x (y int)'))
    before = await other.everything()
    with pytest.raises(StartupError, match=r"Redis already holds.*--replace"):
        await other.restore(file)
    assert await other.everything() == before

    for name in other.probe.names():
        other.probe.stored(name).delete()
    with pytest.raises(StartupError, match=r"database already holds.*--replace"):
        await other.restore(file)
    assert await other.everything() == ({}, before[1])

    await other.fill()
    other.probe.in_shard(0, "table", "old")["seq"] = 1
    await other.restore(file, replace=True)
    assert await other.everything() == await club.everything()
    await other.run_sql(text(f'DROP TABLE "{other.history.database.schema or "main"}".x'))


def with_header(saved, **changes):
    header, rest = gzip.decompress(saved).split(b"\n", 1)
    return gzip.compress(json.dumps(json.loads(header) | changes).encode() + b"\n" + rest)


def flipped(saved, at):
    return saved[:at] + bytes([saved[at] ^ 1]) + saved[at + 1 :]


async def test_a_damaged_cut_off_or_later_file_changes_nothing(club, file):
    saved, before = file.read_bytes(), await club.everything()
    lines = gzip.decompress(saved).splitlines(keepends=True)
    damaged = [
        *(saved[:size] for size in (0, 5, 100, len(saved) // 2, len(saved) - 1)),
        *(flipped(saved, at) for at in range(20, len(saved) - 10, 97)),
        flipped(saved, len(saved) - 6),
        saved + b"more",
        gzip.compress(b"".join(lines[:-1])),
        b"REDIS0012",
    ]
    later = [
        with_header(saved, file_format=2, namespace=None),
        with_header(saved, redis_format="99"),
        with_header(saved, database={"revision": "99", "name": "a"}),
    ]
    for contents in (*damaged, *later):
        file.write_bytes(contents)
        with pytest.raises(StartupError, match="later ddz" if contents in later else "damaged"):
            await club.restore(file, replace=True)
    assert await club.everything() == before


@pytest.mark.parametrize(
    ("replace", "stride"), [(False, 2), pytest.param(True, 1, marks=pytest.mark.long)]
)
async def test_killed_at_any_step_nothing_starts_and_it_can_be_run_again(
    club, file, new_club, replace, stride, monkeypatch
):
    monkeypatch.setattr("ddz_store.migration.raw.KEYS_A_PAGE", 1_000_000)
    wanted, times_refused = await club.everything(), 0
    for step in count(step=stride):
        target = new_club()
        if replace:
            await target.fill(games=1)
        before = target.keys()
        if not await killed_at(step, lambda target=target: target.restore(file, replace)):
            break
        if target.keys() not in (before, wanted[0]):
            with pytest.raises(StartupError, match="run `ddz restore` again"):
                await check_store(target.store)
            times_refused += 1
        if target.keys() != wanted[0]:
            await target.restore(file, replace)
        assert await target.everything() == wanted
    assert times_refused > 2


async def test_data_that_services_are_at_work_on_is_not_replaced(
    servers, file, new_club, monkeypatch
):
    monkeypatch.undo()
    monkeypatch.setattr(migrate, "_STOPPING_SECONDS", migrate._QUIET_SECONDS)
    async with Stage(servers.redis_url) as stage:
        target = new_club()
        target.stores = Stores(stage.store, target.history.database)
        with pytest.raises(UnusableRedis, match="stop them all"):
            await target.restore(file, replace=True)


async def test_a_game_under_way_is_called_off_and_its_cards_are_not_saved(
    servers, new_club, tmp_path
):
    async with Stage(servers.redis_url) as stage, Lobby(stage) as lobby:
        game = await lobby.new_game()
        await game.bid_top()
        await save(Stores(stage.store, None), file := tmp_path / "live.backup", Progress())
        state = stage.probe.table(game.id)["state"]
        secrets = [part.secret for part in read_proof(stage.probe.seating(game.id)["proof"])]
        secrets += [stage.probe.player(player.account.id)["secret"] for player in game.seats]
    saved = gzip.decompress(file.read_bytes()).decode()
    assert not [text for text in (json.dumps(state)[1:-1], *secrets) if text in saved]

    stage, target = Stage(servers.redis_url), new_club()
    target.stores = Stores(stage.store, None)
    await target.restore(file)
    assert (await audit(stage.store)).problems == []
    async with stage, Lobby(stage) as lobby:
        await until(lambda: stage.probe.record(game.id))
        assert stage.probe.record(game.id)["reason"] == "aborted"
        assert [(await lobby.me(player))["balance"] for player in game.seats] == [10_000] * 3
        game = await lobby.new_game([await lobby.connect(player.account) for player in game.seats])
        proof = (await game.pass_three_times())["proof"]
        assert {part["secret"] for part in proof}.isdisjoint(secrets)
        assert (await audit(stage.store)).problems == []


async def test_those_who_were_waiting_for_a_table_are_not_seated_later(club, new_club, tmp_path):
    for player in club.players:
        club.probe.put_in_queue("10-20", player)
        club.probe.player(player)["room"] = "10-20"
    await (copy := new_club()).restore(await club.back_up(tmp_path / "club.backup"))
    assert copy.probe.waiting("10-20") == []
    assert await copy.problems() == []
