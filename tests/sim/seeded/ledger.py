"""Watches every script that Redis runs, and notes what was really stored, and when.

Each note is a function that enters it in the ledger. A primary keeps its own, and drops those that
a failover undoes; `close` enters the rest.
"""

import json
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from functools import partial
from hashlib import sha256
from types import SimpleNamespace
from typing import NamedTuple

from ddz_protocol.internal.commands import request_key
from ddz_store import Failed
from ddz_store.shard.stamps import Stamps
from ddz_store.shard.tables import read_table
from tests.sim import clock
from tests.sim.database import commits_of, rows_of

_WATCHED = ("shard.heartbeats.record", "home.lobby.commit")
_WATCHED += ("home.accounts.", "home.support.admin.", "home.games.settle")


class Entry(NamedTuple):
    event: dict
    # When its worker read the table, which is the instant that the clocks count from.
    at: float
    # The requests that the same commit applied, as (player, key).
    requests: list
    # By seat, each connected player's wire and when it was welcomed.
    sockets: dict
    # By seat, since when a connected player's gateway has lacked a server.
    cut_since: dict


@dataclass
class TableLog:
    players: list
    dealt_at: float
    entries: list = field(default_factory=list)

    def events(self, *kinds):
        return [entry for entry in self.entries if entry.event["type"] in kinds]


def key_of(request):
    return request_key(SimpleNamespace(id=request["id"]))


class Ledger:
    def __init__(self, world):
        self.tables = {}
        # How often each (player, key) was applied.
        self.applied = Counter()
        self.placed_after_cancel = {}
        # By player, chips given or taken outside games; and how often each was topped up.
        self.granted = Counter()
        self.top_ups = Counter()
        self.called_off = set()
        # By table, its party's id; and by that id, every code that the party has had.
        self.party_of = {}
        self.codes_of = defaultdict(set)
        self.published = set()
        # By table, the tournament's deal that it was opened for.
        self.given = {}
        # By table, the records of aborted practice, which Redis does not keep if it was resigned.
        self.unfiled = {}
        # By the shard's tag.
        self.heartbeats = defaultdict(list)
        self.dead_letters = []
        self.trace = sha256()
        self._world = world
        self._loaded = {}
        world.database.on_script = self._on_script
        world.database.on_load = self._on_load
        world.broker.on_publish = self._on_publish

    def close(self):
        database = self._world.database
        # Home's last, since a refund looks up its table.
        for primary in sorted(database.primaries.values(), key=lambda one: one is database.home):
            for enter in primary.scripts_run:
                enter()
            primary.scripts_run.clear()

    def _on_publish(self, queue, body):
        self.trace.update(queue.encode() + body)
        # Here, because the storm may lose the letter itself.
        if queue == "games":
            self.published.add(json.loads(body)["table"])
        if queue == "dead-letters":
            self.dead_letters += [json.loads(line) for line in body.splitlines()]

    def _on_load(self, link, found):
        self.trace.update(repr((clock.now(), found)).encode())
        for table, fields in found.items():
            self._loaded[link, table] = clock.now(), read_table(fields, now=0)

    def _on_script(self, link, name, arguments, script_reply):
        self.trace.update(repr((clock.now(), name, arguments, script_reply)).encode())
        if name == "shard.tables.commit":
            return [
                self._note_commit(table, written, *self._loaded[link, table])
                for (table, written), stands in zip(
                    commits_of(arguments), script_reply, strict=True
                )
                if stands and written
            ]
        if name.startswith("home.lobby."):
            self._look_for_withdrawn_players()
        rows = rows_of(name, arguments, script_reply) if name.startswith(_WATCHED) else ()
        notes = [self._note(link, name, *row) for row in rows if not isinstance(row[1], Failed)]
        return list(filter(None, notes))

    def _note(self, link, name, row, reply):
        match name.split(".")[-2:]:
            case ["heartbeats", "record"] if row.any_gateway_serves:
                return partial(self.heartbeats[link.address].append, clock.now())
            case ["lobby", "commit"] if reply:
                return self._note_lobby_change(json.loads(row.json), reply.tables)
            case ["games", "settle"] if row.kind == "aborted practice":
                return partial(self.unfiled.update, {row.id: json.loads(row.record)})
            case ["admin", "abort"] if reply.result == "done":
                return partial(self.called_off.add, row.id)
            case ["admin", "adjust"] if reply.result == "done":
                return partial(self.granted.update, {row.player: row.amount})
            case ["admin", "refund"] if reply.result == "done":
                return partial(self._enter_refund, row.id, reply.amounts)
            case ["accounts", "top_up" | "delete" as change] if not reply.refusal:
                return partial(self._enter_grant, row.player, reply.chips, change == "top_up")
        return None

    def _note_lobby_change(self, change, opened):
        if party := change.get("party"):
            self.codes_of[party["id"]] |= {party["code"], party["watch_code"]}
        for table, new in zip(opened, change.get("tables", []), strict=True):
            self.party_of[table] = new.get("party")
            if "given" in new:
                return partial(self.given.update, {table: new["given"]})
        stamp = change.get("stamp")
        if stamp and stamp["outcome"].startswith("ok"):
            return partial(self.applied.update, [(stamp["player"], stamp["request_key"])])
        return None

    def _enter_refund(self, table, amounts):
        for player, amount in zip(self.tables[table].players, amounts, strict=True):
            self.granted[player and player.id] += amount

    def _enter_grant(self, player_id, chips, is_top_up):
        self.top_ups[player_id] += is_top_up
        self.granted[player_id] += chips

    def _note_commit(self, table, written, loaded_at, loaded):
        fields = dict(written)
        by_id = {player.id: player for player in self._world.players}
        ids = fields["players"].split(",") if "players" in fields else loaded.players
        players = list(map(by_id.get, ids))
        requests = []
        for seat, player in enumerate(players):
            before, after = Stamps.read(loaded.stamps[seat]), Stamps.read(fields.get(f"s{seat}"))
            if after.outcome.startswith("ok") and after.requests != before.requests:
                requests.append((player.id, after.requests.split(";")[1]))
        sockets = {
            seat: (player.wire, player.welcomed_at)
            for seat, player in enumerate(players)
            if player and player.connected
        }
        cut_since = {seat: wire.gateway.cut_since for seat, (wire, _) in sockets.items()}
        events = [json.loads(value) for name, value in written if name[0] + name[2:] == "e"]

        def enter():
            self.applied.update(requests)
            log = self.tables.setdefault(table, TableLog(players, loaded_at))
            log.entries += [Entry(one, loaded_at, requests, sockets, cut_since) for one in events]

        return enter

    def _look_for_withdrawn_players(self):
        for player in self._world.players:
            # Whoever is queued or seated has a room. A tournament seats those who cancel too.
            if (
                player.withdrawn
                and not player.is_entrant
                and self._world.probe.player(player.id)["room"]
            ):
                self.placed_after_cancel.setdefault(player.id, clock.now())
