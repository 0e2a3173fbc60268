"""Each game is dealt from the secrets that were promised, and reveals them, and only them."""

import json
from collections import Counter, defaultdict

from msgspec import convert

from ddz_engine import commitment_of
from ddz_protocol.public.records import GameRecord
from tests.sim.seeded.ledger import key_of
from tests.sim.seeded.restless_player import SEEKS_A_TABLE


def unfair_deals(world, ledger, records):
    # By player, their part in each game's proof, oldest first.
    parts = defaultdict(dict)
    for table, record in sorted(records.items()):
        if table in ledger.given:
            continue  # The organiser checks it against the tournament's proof.
        if not record["proof"]:
            yield f"{table} has revealed no proof"
            continue
        if record["deck"] and (mismatch := convert(record, GameRecord).find_mismatch()):
            yield f"the {mismatch} of {table} are not those of its proof"
        for player, part in zip(ledger.tables[table].players, record["proof"], strict=True):
            if player:
                parts[player][table] = part
    used = Counter(part["secret"] for games in parts.values() for part in games.values())
    yield from (f"a secret was used {times} times" for times in used.values() if times > 1)
    for player, games in parts.items():
        yield from _broken_commitments(world, player, games)
        yield from _wrong_entropy(ledger, player, games)
    for client in world.clients:
        shown = json.dumps([frame for frame in client.frames if frame["type"] != "finished"])
        yield from (f"{client.id} was shown a secret early" for one in used if one in shown)


def _broken_commitments(world, player, games):
    """No other secret was ever promised than those of their games, and the one that is left."""
    shown = list(dict.fromkeys(filter(None, (frame.get("commitment") for frame in player.frames))))
    secrets = [part["secret"] for part in games.values()]
    left = world.probe.player(player.id)["secret"]
    kept = [commitment_of(secret) for secret in [*secrets, left] if secret]
    # A deleted account's last secret has gone with it.
    if shown[: len(secrets)] != kept[: len(secrets)] or (left and not set(shown) <= set(kept)):
        yield f"{player.id} was promised {shown}, and the secrets were those of {kept}"


def _wrong_entropy(ledger, player, games):
    """Each game takes that of a request that was applied, and of a later one than the last game."""
    applied = (
        asked.request.get("entropy", "")
        for asked in player.asked.values()
        if asked.request["type"] in SEEKS_A_TABLE
        and ledger.applied[player.id, key_of(asked.request)]
    )
    for table, part in games.items():
        if part["entropy"] not in applied:
            yield f"{table} has entropy that {player.id} did not send for it"
