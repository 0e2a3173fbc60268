"""Tournaments through the Python client, `ddz verify`, and a backup."""

import asyncio
import json
from contextlib import AsyncExitStack

import pytest
import typer

import ddz_client as api
from ddz_backup import restoring
from ddz_backup.file import reading
from ddz_backup.progress import Progress
from ddz_backup.saving import save
from ddz_backup.stores import Stores
from ddz_cli.verify import verify
from ddz_store.audit import audit
from ddz_store.migration import migrate
from tests.harness.game import eager_move
from tests.harness.lobby import Lobby
from tests.harness.stage import Stage, until
from tests.tournaments.cup import Cup, games_of, landlord_wins


@pytest.mark.long
async def test_the_client_plays_a_tournament_whose_deals_can_be_verified(
    archiving_lobby, tmp_path, capsys
):
    stage = archiving_lobby.stack
    url, (ann, bo, cy) = stage.urls[0], [await archiving_lobby.sign_up() for _ in range(3)]
    terms = {"rounds": 1, "deals": 2, "scoring": "duplicate", "break_seconds": 0}
    id = (await api.create_tournament(url, ann.token, "Cup", "wild-10", **terms))["id"]
    async with AsyncExitStack() as opened:
        clients = [
            await opened.enter_async_context(api.Client(url, one.token)) for one in (ann, bo)
        ]
        for account in (ann, bo, cy):
            await api.join_tournament(url, account.token, f"{url}/#tournament={id}")
        await api.remove_entrant(url, ann.token, id, cy.id)
        assert (await api.fetch_tournaments(url, token=bo.token))[0]["entered"]
        await clients[0].join("10-20")  # The seat takes them out of the queue.
        await api.start_tournament(url, ann.token, id)
        other = asyncio.create_task(clients[1].play_tournament(id, eager_move))
        assert not (await clients[0].play_game(eager_move)).deal_checked
        ended, _ = await asyncio.gather(clients[0].play_tournament(id, eager_move), other)
    assert (ended["state"], ended["game_count"], ended["you"]["id"]) == ("finished", 2, ann.id)
    assert len((await api.fetch_round(url, id, 1))["comparisons"]) == 2
    await until(lambda: not stage.probe.ids("tournament"))
    assert [one["tournament"] for one in await api.fetch_places(url, bo.id)] == [id]
    with pytest.raises(api.DdzError, match="has ended"):
        await api.call_off_tournament(url, ann.token, id)

    record_file, proof_file = tmp_path / "record.json", tmp_path / "proof.json"
    record_file.write_text(json.dumps(await api.fetch_game(url, ended["games"][1]["table"])))
    proof = await api.fetch_tournament_proof(url, id)
    proof_file.write_text(json.dumps(proof))
    verify(record_file, proof_file)
    assert "agrees with the tournament's proof" in capsys.readouterr().out
    for change in ({"entropy": proof["entropy"][::-1]}, {"secret": "0" * 64}, {"secret": None}):
        proof_file.write_text(json.dumps(proof | change))
        with pytest.raises(typer.Exit):
            verify(record_file, proof_file)


@pytest.mark.long
async def test_a_restore_keeps_what_was_shown_and_uses_no_old_secret(
    archiving_lobby, servers, tmp_path, monkeypatch
):
    monkeypatch.setattr(migrate, "_QUIET_SECONDS", 0.001)
    lobby, stage, file = archiving_lobby, archiving_lobby.stack, tmp_path / "club.backup"
    archived = await Cup.made(lobby)
    await archived.do("cancel")
    running, players = await Cup.started(lobby, 6, scoring="duplicate", deals=2)
    coming = await Cup.made(lobby, players)
    won, passed = await games_of(players)
    await landlord_wins(won)
    await passed.pass_three_times()
    withheld, _ = await games_of(players, deal=2)
    await withheld.pass_three_times()
    await until(lambda: archived.id not in stage.probe.ids("tournament"))
    before = {cup: await cup.read() for cup in (archived, running, coming)}
    await save(Stores(stage.store, stage.history.database), file, Progress())

    restored = Stage(servers.redis_url, database_url=f"sqlite:///{tmp_path}/restored.db")
    with reading(file) as backup:
        await restoring.restore(
            Stores(restored.store, restored.history.database), backup, Progress()
        )
    async with restored, Lobby(restored) as new_lobby:
        for cup in before:
            cup.lobby = new_lobby
        await until(lambda: restored.probe.ids("tournament") == [coming.id])
        ended = await running.until(state="finished", ending="restored")
        for part in ("standings", "games"):
            assert ended[part] == before[running][part]
        assert (await running.read("/proof"))["secret"] is None
        assert (await archived.read())["ending"] == "called_off"
        again = await coming.until(lambda read: read["commitment"] != before[coming]["commitment"])
        assert (again["state"], again["entrants"]) == ("open", 6)
        assert (await audit(restored.store)).problems == []
