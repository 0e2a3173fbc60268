"""What is the same at every table."""

from dataclasses import dataclass

from ddz_protocol.internal.commands import Clocks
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

    def turn_ms(self, own: Clocks | None, is_play: bool) -> Millis:
        usual = self.play_ms if is_play else self.bid_ms
        if own is None:
            return usual
        return ((own.play_ms if is_play else own.bid_ms) or usual) * own.times


@dataclass(frozen=True)
class TableConfig:
    timing: Timing
    bot_level: BotLevel
