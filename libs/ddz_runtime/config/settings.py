"""What an operator can set, read from `DDZ_*` environment variables."""

import re
from datetime import UTC, tzinfo
from ipaddress import ip_network
from pathlib import Path
from typing import Annotated, Literal
from zoneinfo import ZoneInfo, available_timezones

from pydantic import Field, SecretStr, ValidationError, ValidationInfo, field_validator
from pydantic_settings import BaseSettings, PydanticBaseSettingsSource, SettingsConfigDict

from ddz_runtime.config.environment import SECRETS, Environment, refuse_mistyped_names
from ddz_runtime.config.urls import check_amqp_url, check_redis_url, clean_database_url
from ddz_runtime.errors import StartupError

Port = Annotated[int, Field(ge=0, le=65535)]
Seconds = Annotated[float, Field(ge=0, le=86_400)]
PositiveSeconds = Annotated[float, Field(gt=0, le=86_400)]
Days = Annotated[float, Field(ge=0, le=36_500)]
Count = Annotated[int, Field(ge=0)]
PositiveCount = Annotated[int, Field(gt=0)]

_URL_CHECKS = {"redis_url": check_redis_url, "amqp_url": check_amqp_url}
_PRACTICE_DAYS = 30
_GAMES_IN_REDIS = 100_000


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="DDZ_", env_ignore_empty=True, frozen=True)

    redis_url: SecretStr | None = None
    redis_replicas: int | Literal["auto"] = "auto"
    redis_may_lose_data: bool = False
    table_shards: Annotated[int, Field(ge=1, le=256)] = 1
    amqp_url: SecretStr | None = None
    database_url: SecretStr | None = None
    namespace: Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{1,40}$")] = "ddz"

    host: str = "127.0.0.1"
    port: Port = 8000
    trusted_proxies: str = ""
    loadtest_key: Annotated[SecretStr, Field(min_length=16)] | None = None
    public_url: str | None = None
    console_host: str = "127.0.0.1"
    console_port: Port = 8001
    console_setup_key: Annotated[SecretStr, Field(min_length=16)] | None = None
    ops_host: str = "127.0.0.1"
    ops_port: Port = 0
    log_level: Literal["debug", "info", "warning", "error"] = "info"

    site_name: Annotated[str, Field(max_length=30)] | None = None
    signup: Literal["open", "invite"] = "open"
    starting_chips: Annotated[int, Field(ge=0, le=10**9)] = 10_000
    ranked_after_games: Annotated[int, Field(ge=1, le=10_000)] = 10
    time_zone: str = "UTC"

    bid_seconds: PositiveSeconds = 15
    play_seconds: PositiveSeconds = 30
    grace_seconds: Seconds = 10
    deal_seconds: Seconds = 3
    idle_turns: Count = 0
    bot_delay_seconds: Seconds = 1
    bot_level: Literal["easy", "fast", "strong"] = "strong"
    bot_fill_seconds: Seconds = 0
    rooms_file: Path | None = None
    forbidden_words_file: Path | None = None

    signups_per_minute: Count = 60
    signups_per_day: Count = 2_000
    requests_per_second: Count = 200
    frames_per_second: Count = 30
    max_sockets: PositiveCount = 20_000
    sockets_per_address: Count = 0
    watchers_per_table: Count = 1_000
    watchers_per_address: Count = 50
    hello_seconds: PositiveSeconds = 10
    answer_seconds: PositiveSeconds = 10

    keep_games_days: Days = 0
    # With None, only a nearly full Redis drops a game that no database has, practice apart.
    keep_games_count: PositiveCount | None = None
    keep_unarchived_count: PositiveCount = 100_000
    keep_guests_days: Days = 0
    keep_new_guests_days: Days = 7
    keep_backups: Count = 7

    @property
    def zone(self) -> tzinfo:
        """UTC needs no database of time zones, which a small machine may lack."""
        return UTC if self.time_zone == "UTC" else ZoneInfo(self.time_zone)

    @property
    def keep_practice_days(self) -> float:
        return min(self.keep_games_days or _PRACTICE_DAYS, _PRACTICE_DAYS)

    @property
    def most_archived_games(self) -> int:
        """How many records Redis keeps that the database has too."""
        return self.keep_games_count or _GAMES_IN_REDIS

    @property
    def most_unarchived_games(self) -> int:
        """Beyond this many records that no database has, practice gives way."""
        return max(self.most_archived_games, self.keep_unarchived_count if self.database_url else 0)

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        *_: PydanticBaseSettingsSource,
        **_others: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        return init_settings, Environment(settings_cls)

    @field_validator("redis_url", "amqp_url")
    @classmethod
    def _check_url(cls, url: SecretStr | None, info: ValidationInfo) -> SecretStr | None:
        if url is not None:
            _URL_CHECKS[str(info.field_name)](url.get_secret_value())
        return url

    @field_validator("database_url")
    @classmethod
    def _clean_database_url(cls, url: SecretStr | None) -> SecretStr | None:
        return url and SecretStr(clean_database_url(url.get_secret_value()))

    @field_validator("log_level", "bot_level", "signup", mode="before")
    @classmethod
    def _in_any_case(cls, level: str) -> str:
        level = level.strip().lower()
        return "warning" if level == "warn" else level

    @field_validator("redis_replicas", mode="before")
    @classmethod
    def _auto_or_a_number(cls, given: object) -> int | str:
        text = str(given).strip().lower()
        if text != "auto" and not (text.isdecimal() and int(text) <= 16):
            raise ValueError("write auto, or a number from 0 to 16")
        return text if text == "auto" else int(text)

    @field_validator("host", "console_host", "ops_host")
    @classmethod
    def _without_brackets(cls, host: str) -> str:
        return host.strip(" []")

    @field_validator("time_zone")
    @classmethod
    def _find_zone(cls, typed: str) -> str:
        wanted = typed.strip().replace(" ", "_").lower()
        known = ["UTC"] if wanted == "utc" else available_timezones()
        for name in known:
            if name.lower() == wanted:
                return name
        raise ValueError(
            "name a zone such as Asia/Shanghai or Europe/Berlin; if that is one, install tzdata"
        )

    @field_validator("public_url")
    @classmethod
    def _check_public_url(cls, url: str | None) -> str | None:
        if url and not re.fullmatch(r"https?://[^\s/?#][^\s?#]*", url := url.strip(), re.I):
            raise ValueError("write the address that players open, such as https://club.example")
        return url and url.rstrip("/") + "/"

    @field_validator("trusted_proxies")
    @classmethod
    def _check_proxies(cls, listed: str) -> str:
        try:
            return ",".join(str(ip_network(proxy)) for proxy in listed.replace(",", " ").split())
        except ValueError as error:
            raise ValueError(
                f"{error}; list addresses or networks, such as 127.0.0.1,10.0.0.0/8"
            ) from None


def load_settings() -> Settings:
    """Read the environment; a bad name or value is a one-line `StartupError`."""
    refuse_mistyped_names(Settings.model_fields)
    try:
        return Settings()
    except ValidationError as invalid:
        problem = invalid.errors()[0]
        field = str(problem["loc"][0])
        # A URL may hold a password, so it is never echoed.
        value = "" if field in SECRETS else f"={problem['input']!r}"
        reason = problem["msg"].removeprefix("Value error, ")
        raise StartupError(f"DDZ_{field.upper()}{value} is not valid: {reason}") from None
