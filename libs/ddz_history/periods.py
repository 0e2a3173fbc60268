"""Days and weeks, numbered from 1970. Both begin at midnight in a time zone, a week on Monday."""

import time as clock
from datetime import UTC, date, datetime, time, timedelta, tzinfo

DAY_MS = 86_400_000
_FIRST_DAY = date(1970, 1, 1)
# 1970 began on a Thursday.
_DAYS_FROM_MONDAY = 3


def day_of(milliseconds: int, zone: tzinfo = UTC) -> int:
    return number_of(datetime.fromtimestamp(milliseconds // 1000, zone).date())


def today_in(zone: tzinfo) -> int:
    return day_of(round(clock.time() * 1000), zone)


def number_of(day: date) -> int:
    return (day - _FIRST_DAY).days


def date_of(day: int) -> date:
    return _FIRST_DAY + timedelta(days=day)


def recent_day(day: date | None, today: int, most_days_back: int) -> int:
    """The number of `day`, or else today's. Raises ValueError, with advice, for any other."""
    first = today - most_days_back
    if day and not first <= number_of(day) <= today:
        raise ValueError(f"the day must be from {date_of(first)} to {date_of(today)}")
    return number_of(day) if day else today


def week_of(milliseconds: int, zone: tzinfo = UTC) -> int:
    return (day_of(milliseconds, zone) + _DAYS_FROM_MONDAY) // 7


def start_of_day(day: int, zone: tzinfo = UTC) -> int:
    return round(datetime.combine(date_of(day), time(), zone).timestamp() * 1000)


def start_of_week(week: int, zone: tzinfo = UTC) -> int:
    return start_of_day(week * 7 - _DAYS_FROM_MONDAY, zone)
