"""What is the same at every table, and the instant at which a table is worked on."""

from dataclasses import dataclass
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from ddz_protocol.public.requests import BotLevel
from ddz_runtime.config.settings import Settings
from ddz_table_state.state import Millis


@dataclass(frozen=True)
class Timing:
    deal_ms: Millis
    bid_ms: Millis
    play_ms: Millis
    grace_ms: Millis
    bot_delay_ms: Millis
    idle_turns: int

    @classmethod
    def of(cls, settings: Settings) -> "Timing":
        return cls(
            deal_ms=round(settings.deal_seconds * 1000),
            bid_ms=round(settings.bid_seconds * 1000),
            play_ms=round(settings.play_seconds * 1000),
            grace_ms=round(settings.grace_seconds * 1000),
            bot_delay_ms=round(settings.bot_delay_seconds * 1000),
            idle_turns=settings.idle_turns,
        )


@dataclass(frozen=True)
class TableConfig:
    timing: Timing
    bot_level: BotLevel
    random: Random


class Instant(Struct, frozen=True):
    now: Millis
    # When our last outage ended; None during one. Time before it is not held against a player.
    healthy_since: Millis | None
    # For records. It differs from `now` once Redis's clock has stepped back.
    wall_time: Millis
    # Gateways that lack a server just now, separated by spaces.
    ailing_gateways: str = ""

    def for_players_at(self, routes: list[str], excused_at: Millis | None) -> "Instant":
        """A gateway that fails one of a table's players is an outage for that table."""
        if self.ailing_gateways and not set(routes).isdisjoint(self.ailing_gateways.split()):
            return replace(self, healthy_since=None)
        if excused_at and self.healthy_since is not None and excused_at > self.healthy_since:
            return replace(self, healthy_since=excused_at)
        return self
