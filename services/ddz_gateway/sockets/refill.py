"""One reading of a channel's table: missed events, snapshots, and places for watchers."""

from ddz_gateway.sockets.channel import LEAST_WATCHED_SECONDS, WATCHED_SECONDS, Channel, Subscriber
from ddz_protocol.messages import to_text
from ddz_protocol.public.errors import Refusal
from ddz_runtime.process import metrics
from ddz_runtime.process.logs import log
from ddz_store.policy import SCHEMA
from ddz_store.shard.readings import Query, Reading
from ddz_table_state.state import read_state
from ddz_table_state.views import table_frame

# A table that is still missing after this long has probably been lost, or has expired.
_DEAL_SECONDS = 15.0


class Refill:
    """It serves the subscribers that it asked for. One who joins meanwhile waits for the next."""

    def __init__(self, channel: Channel, gateway: str, most_watchers: int) -> None:
        self._channel, self._seq, subscribers = channel, channel.seq, channel.subscribers
        self._unshown = [one for one in subscribers if one.needs != "event"]
        watchers = sum(not one.player for one in subscribers)
        asking = sum(one.needs == "place" for one in self._unshown)
        self.query = Query(
            id=channel.table,
            after_seq=min((one.seq for one in subscribers if one.seq), default=None),
            with_state=bool(self._unshown),
            gateway=gateway if channel.is_watched else None,
            present=watchers - asking,
            asking=asking,
            most=most_watchers,
        )
        channel.note_asking(has_watchers=watchers > 0)

    def take(self, reading: Reading | None) -> None:
        channel = self._channel
        if reading and reading.seq >= self._seq:
            self._hand_out(reading)
        elif reading or self._seq or channel.asked_at - channel.opened_at > _DEAL_SECONDS:
            self._start_afresh(was_rolled_back=reading is not None)
        elif self.query.asking:
            channel.read_for_watchers()  # A worker announces a deal only to the players.

    def _hand_out(self, reading: Reading) -> None:
        channel = self._channel
        channel.keep(reading.seq, reading.events)
        # While a crowd gathers, each of its members is not told of every other.
        if channel.asked_at - channel.counted_at > WATCHED_SECONDS - LEAST_WATCHED_SECONDS:
            channel.watchers = reading.watchers
            channel.counted_at = channel.asked_at if channel.is_watched else channel.counted_at
        places, snapshots = reading.admitted, dict[str | None, str | None]()
        for subscriber in self._unshown:
            if subscriber.channel is not channel or subscriber.is_paused():
                continue
            if subscriber.needs == "place" and (places := places - 1) < 0:
                subscriber.lose_table(Refusal.TOO_MANY_WATCHERS)
                continue
            if (player := subscriber.player) or None not in snapshots:  # Watchers share one.
                snapshots[player] = _snapshot(channel.table, reading, player, subscriber.commitment)
            _show_table(subscriber, reading, snapshots[player])
        for subscriber in list(channel.subscribers):
            # The shard keeps only a few events. Whoever has missed more starts from a snapshot.
            is_behind = subscriber.needs == "event" and subscriber.seq < reading.seq
            if is_behind and subscriber.seq + 1 not in channel.events:
                subscriber.needs = "snapshot"
            channel.serve(subscriber)

    def _start_afresh(self, was_rolled_back: bool) -> None:
        channel = self._channel
        channel.seq, channel.events = 0, {}
        if was_rolled_back:
            metrics.REDIS_ROLLBACKS.inc()
            log.error("Redis has less than a socket has seen", table=channel.table)
        for subscriber in list(channel.subscribers):
            if was_rolled_back:
                subscriber.client.reconnect()
            else:
                subscriber.lose_table(Refusal.UNKNOWN_TABLE)


def _snapshot(
    table: str, reading: Reading, player: str | None, commitment: str | None
) -> str | None:
    """None for a table that was aborted, is damaged, or is in a mode of a newer release."""
    if reading.settled and not reading.events:
        return None
    try:
        state, room, seq = read_state(reading.state or ""), reading.room or "", reading.shown_seq
        seat = reading.players.index(player) if player else None
        if seat is not None:
            commitment = commitment or reading.commitments[seat]
        frame = table_frame(
            state, seat, table=table, room=room, seq=seq, now=reading.now, commitment=commitment
        )
        return to_text(frame)
    except Exception:
        return None


def _show_table(subscriber: Subscriber, reading: Reading, snapshot: str | None) -> None:
    if snapshot:
        subscriber.needs, subscriber.seq, subscriber.watchers = "event", reading.shown_seq, 0
        subscriber.show("snapshot", snapshot)
    elif (reading.schema or 0) > SCHEMA:
        subscriber.client.reconnect()  # The next socket may reach a gateway of the newer release.
    else:
        subscriber.lose_table(Refusal.UNKNOWN_TABLE)
