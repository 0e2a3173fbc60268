"""A friends' table becomes one state, with a code for watching beside its invitation's.

Format 2 kept the table in separate fields of its hash. Its code stays its id.
"""

import json
from random import Random
from typing import Any

from ddz_protocol.codes import new_code
from ddz_store.migration import raw
from ddz_store.migration.raw import Entry
from ddz_store.store import Store

_SEATS = ("1", "2", "3")
_OLD_FIELDS = (
    *_SEATS,
    *("room", "mode", "terms", "host", "bots", "table"),
    *("games", "score1", "score2", "score3", "played", "people", "sheet"),
)


async def convert(store: Store) -> None:
    prefix = await store.prefix()
    async for page in raw.scan_entries(store, "party:"):
        for party in page:
            if party.fields.keys() & _SEATS and "state" not in party.fields:
                await raw.write_entries(store, await _converted(store, party), adding=True)
        done = [party.name for party in page if party.fields]
        await raw.send(store, [("HDEL", prefix + name, *_OLD_FIELDS) for name in done])


async def _converted(store: Store, party: Entry) -> list[Entry]:
    """The keys of its codes, and then the party's new fields."""
    code, old = party.id, party.fields
    seats = [old.get(seat) for seat in _SEATS]
    members = [player for player in seats if player]
    found = await raw.read_entries(store, [f"player:{player}" for player in members])
    accounts = {entry.id: entry.fields for entry in found.values()}
    # A second run must make the same watch code, which must not give the invitation away.
    secret = "".join(account.get("tokens", "") for account in accounts.values())
    watch_code = new_code(Random(code + secret))
    sheet = _sheet(old) if "played" in old else _sheet_of_format_1(old, accounts)
    state = {
        "written_by": 1,
        "room": old.get("room"),
        "mode": old.get("mode", "classic"),
        "terms": old.get("terms"),
        "host": old["host"] if old.get("host") in members else members[0],
        "seats": seats,
        "bots": old.get("bots") == "1",
        "sheet": sheet,
    }
    fields = {
        "version": "0",
        "code": code,
        "watch_code": watch_code,
        "members": " ".join(members),
        "scorers": " ".join(id for id in sheet["people"] if not id.startswith("bot")),
        "state": json.dumps(state),
        "results": "",
    }
    codes = [Entry(f"code:{one}", "string", [code], party.ms_left) for one in (code, watch_code)]
    return [*codes, Entry.of_hash(party.name, fields)]


def _sheet(old: dict[str, str]) -> dict[str, Any]:
    people, games = {}, []
    for line in filter(None, old.get("people", "").split("\n")):
        id, total, avatar, name = line.split(" ", 3)
        people[id] = {"name": name, "avatar": int(avatar), "total": int(total)}
    for line in filter(None, old.get("sheet", "").split("\n")):
        table, *entries = line.split()
        scores = {id: int(score) for id, score in (entry.split(":") for entry in entries)}
        games.append({"table": table, "scores": scores})
    return {"played": int(old["played"]), "people": people, "games": games}


def _sheet_of_format_1(old: dict[str, str], accounts: dict[str, dict[str, str]]) -> dict[str, Any]:
    """Format 1 had only a count of games and a score by seat, which format 2 left as they were."""
    people = {}
    for seat in _SEATS if "games" in old else ():
        account = accounts.get(old[seat], {}) if seat in old else {"name": f"Bot {seat}"}
        people[old.get(seat, f"bot{seat}")] = {
            "name": account.get("name", "?"),
            "avatar": int(account.get("avatar", 0)),
            "total": int(old.get(f"score{seat}", 0)),
        }
    return {"played": int(old.get("games", 0)), "people": people}
