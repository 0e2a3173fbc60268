"""The promise, checked once a run has healed. Each check yields what it finds wrong."""

from collections import Counter
from dataclasses import replace
from typing import NamedTuple

from ddz_client.table import move_of
from ddz_engine import IllegalMove, PlayCards, mode_named, sort_cards
from ddz_store.audit import audit
from tests.engine.games import replay
from tests.harness.frame_checker import MOVES
from tests.sim.seeded.fair_clocks import outages_of, unfair_autoplay, unfair_timeouts
from tests.sim.seeded.fair_deals import unfair_deals
from tests.sim.seeded.ledger import key_of

_STARTING_BALANCE = 10_000


class Problem(NamedTuple):
    check: str
    detail: str


class Promise:
    def __init__(self, world, ledger, storm):
        self._world = world
        self._ledger = ledger
        self._storm = storm
        self._filed = {table: found for table in ledger.tables if (found := world.record(table))}
        self._records = ledger.unfiled | self._filed

    async def problems(self):
        checks = [
            self.answered_moves_are_kept,
            self.requests_apply_once,
            self.cancels_hold,
            self.games_end_once,
            self.games_replay,
            self.deals_are_as_promised,
            self.chips_add_up,
            self.friends_scores_add_up,
            self.score_sheets_are_true,
            self.games_are_published,
            self.players_are_told,
            self.watchers_see_the_game,
            self.friends_tables_are_private,
            self.clocks_are_fair,
            self.frames_are_in_order,
            self.nothing_is_set_aside,
            self.services_keep_running,
        ]
        found = [Problem(check.__name__, detail) for check in checks for detail in check()]
        audited = await audit(self._world.outside().store)
        return found + [Problem("audit_is_clean", detail) for detail in audited.problems]

    def answered_moves_are_kept(self):
        for player in self._world.players:
            for asked in player.asked.values():
                # A hint is a move only where it is empty, and so passes.
                if not (asked.move and asked.accepted) or asked.answer.get("plays"):
                    continue
                table, turn = asked.request["table"], asked.moves_before
                recorded = self._records.get(table, {}).get("history", [])[turn : turn + 1]
                stored = self._ledger.tables[table].events(*MOVES)[turn : turn + 1]
                is_theirs = [entry.event["by"] for entry in stored] == ["player"]
                if list(map(move_of, recorded)) != [_as_recorded(asked.move)] or not is_theirs:
                    yield f"{player.id} was answered for {asked.request}; the record has {recorded}"
        for table, record in self._records.items():
            stored = [move_of(entry.event) for entry in self._ledger.tables[table].events(*MOVES)]
            if stored != list(map(move_of, record["history"])):
                yield f"the record of {table} is not the {len(stored)} moves that were committed"

    def requests_apply_once(self):
        for player in self._world.players:
            for asked in player.asked.values():
                if asked.request["type"] in ("hint", "sync", "say", "watch"):
                    continue  # These are not stored.
                times = self._ledger.applied[player.id, key_of(asked.request)]
                if times > 1 or (asked.answer and times != asked.accepted):
                    told = asked.answer and asked.answer.get("code", asked.answer["type"])
                    yield f"{player.id}'s {asked.request}, answered {told}, applied {times} times"

    def cancels_hold(self):
        for player, at in self._ledger.placed_after_cancel.items():
            yield f"{player} was queued or seated at {at:.3f} s, after an answered cancel"

    def games_end_once(self):
        opened = self._world.probe.tables_opened()
        if opened != len(self._records):
            yield f"{opened} tables were opened, and {len(self._records)} left a record"
        resigned = {
            asked.request["table"]
            for player in self._world.players
            for asked in player.asked.values()
            if asked.request["type"] == "resign"
            and self._ledger.applied[player.id, key_of(asked.request)]
        }
        for table, log in self._ledger.tables.items():
            reasons = [entry.event["reason"] for entry in log.events("finished")]
            if not log.entries and table in self._records:  # It may have ended before its deal.
                reasons = [self._records[table]["reason"]]
            allowed = [["played"], ["no_bids"]]
            if table in self._ledger.called_off:
                allowed.append(["aborted"])
            if table in resigned:
                allowed = [["aborted"]]
            if reasons not in allowed:
                yield f"the endings of {table} are {reasons}"
        for table in resigned & self._records.keys():
            if (
                table in self._ledger.given
                or self._records[table]["party"]
                or not self._records[table]["practice"]
            ):
                yield f"{table} was resigned, and is no practice game"

    def games_replay(self):
        for table, record in self._records.items():
            if record["reason"] == "aborted":
                if any(record["deltas"]):
                    yield f"{table} was called off, and moved chips"
                continue
            moves = map(move_of, record["history"])
            try:
                mode = mode_named(*(record[term] for term in ("mode", "bids", "cap", "open_hand")))
                game = replay(record["deck"], record["cut"], mode, moves, record["wild"])
                scores = game.result().scores
            except (IllegalMove, ValueError) as error:
                yield f"{table} does not replay: {error}"
                continue
            deltas = [0, 0, 0] if record["practice"] else list(scores)
            if (record["scores"], record["deltas"]) != (list(scores), deltas):
                yield f"{table} replays to {scores}, not {record['scores']} and {record['deltas']}"

    def deals_are_as_promised(self):
        return unfair_deals(self._world, self._ledger, self._records)

    def chips_add_up(self):
        world = self._world
        for player in world.players:
            expected = _STARTING_BALANCE + self._ledger.granted[player.id]
            expected += sum(
                record["deltas"][seat]
                for table, record in self._records.items()
                for seat, seated in enumerate(self._ledger.tables[table].players)
                if seated is player
            )
            if self._ledger.top_ups[player.id] > 1:
                yield f"{player.id} was topped up twice in a day"
            if world.balance(player) != expected:
                yield f"{player.id} has {world.balance(player)} chips, not {expected}"
        house = world.probe.house()
        total = house + sum(map(world.balance, world.players))
        if total != _STARTING_BALANCE * len(world.players):
            yield f"{len(world.players)} players and the house hold {total} chips"

    def friends_scores_add_up(self):
        probe, ledger = self._world.probe, self._ledger
        for party in probe.ids("party"):
            played = [table for table in sorted(self._records) if ledger.party_of[table] == party]
            with probe.party_state(party) as state:
                sheet = state["sheet"]
            taken_in = [game["table"] for game in sheet["games"]]
            pending = [line.split()[0] for line in probe.party(party)["results"].splitlines()]
            if taken_in + pending != played:
                yield f"{party} lists {taken_in} and then {pending}, and its games were {played}"
            totals = Counter()
            for table in self._records.keys() & taken_in:
                for seat, player in enumerate(ledger.tables[table].players):
                    person = player.id if player else f"bot{seat + 1}"
                    totals[person] += self._records[table]["scores"][seat]
            if {id: person["total"] for id, person in sheet["people"].items()} != dict(totals):
                yield f"{party} holds {sheet['people']}, and its games scored {totals}"

    def score_sheets_are_true(self):
        for player in self._world.players:
            for party in player.seen("party"):
                listed = [game["table"] for game in party["sheet"]]
                if listed != sorted(set(listed)) or len(listed) != party["played"]:
                    yield f"{party['code']} counts {party['played']} games, and lists {listed}"
                for index, person in enumerate(party["people"]):
                    if person["total"] != sum(
                        game["scores"][index] or 0 for game in party["sheet"]
                    ):
                        yield f"the total of {person} is not that of {party['sheet']}"
                own = [person["you"] for person in party["people"]].index(True)
                for game in party["sheet"]:
                    seated = self._ledger.tables[game["table"]].players
                    scores = self._records[game["table"]]["scores"]
                    if game["scores"][own] != dict(zip(seated, scores, strict=True)).get(player):
                        yield f"{player.id} was shown {game}, which scored {scores}"

    def games_are_published(self):
        waiting = set(self._world.probe.unpublished())
        for table in self._filed.keys() - self._ledger.published - waiting:
            yield f"{table} was not published, and never will be"

    def players_are_told(self):
        last_games = {}
        for table, log in sorted(self._ledger.tables.items()):
            last_games |= dict.fromkeys(filter(None, log.players), table)
            for ending in log.events("finished")[-1:]:
                for seat, (wire, _) in ending.sockets.items():
                    player = log.players[seat]
                    told = player.seen("finished", **ending.event)
                    # A socket that opened once the game was paid, but before this event.
                    told += player.seen("welcome", last_game=table)
                    if wire.open and wire.heard and not told:
                        yield f"{player.id} stayed connected and got no `finished` for {table}"
        for player, table in last_games.items():
            # Whoever was away at the end learns of it from `welcome`.
            knows = player.state.status != "playing" and player.state.last_game == table
            if not (player.failure or player.deleted or (player.connected and knows)):
                yield f"{player.id} does not know that {table} is over"

    def watchers_see_the_game(self):
        for client in self._world.clients:
            for event in client.frames:
                if "seq" in event and event["type"] != "table" and "re" not in event:
                    stored = self._ledger.tables[event["table"]].entries
                    if not any(entry.event == event for entry in stored):
                        yield f"{client.id} was sent {event}, which was never stored"
            wire = client.wire
            if client.watched_game and wire and wire.open and not client.failure:
                yield f"{client.id} stayed, and got no `finished` for {client.watched_game}"

    def friends_tables_are_private(self):
        for client in self._world.clients:
            codes = {one.get("code") for one in client.requests if one["type"] == "watch"}
            for shown in client.seen("table", seat=None, party=True):
                if not codes & self._ledger.codes_of[self._ledger.party_of[shown["table"]]]:
                    yield f"{client.id} watched {shown['table']} without its code"
        watch_codes = {
            party["watch_code"] for player in self._world.players for party in player.seen("party")
        }
        for player in self._world.players:
            for asked in player.asked.values():
                is_join = asked.request["type"] == "party_join"
                if is_join and asked.accepted and asked.request["code"] in watch_codes:
                    yield f"{player.id} took a seat with a watch code"

    def clocks_are_fair(self):
        for table, log in self._ledger.tables.items():
            outages = outages_of(self._ledger, self._storm, table)
            yield from unfair_timeouts(log, self._world.settings, outages)
            yield from unfair_autoplay(log, self._world.settings, outages)

    def frames_are_in_order(self):
        for client in self._world.clients:
            if client.failure:
                yield f"{client.id}: {client.failure}"

    def nothing_is_set_aside(self):
        for letter in self._ledger.dead_letters:
            yield f"a dead letter from {letter['queue']}: {letter['reason']}"

    def services_keep_running(self):
        for process in self._world.processes:
            task = process.task
            error = task.done() and not task.cancelled() and task.exception()
            if error or (process.alive and task.done()):
                yield f"a {process.kind} stopped by itself: {error!r}"


def _as_recorded(move):
    return replace(move, cards=sort_cards(move.cards)) if isinstance(move, PlayCards) else move
