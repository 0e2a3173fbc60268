"""Days and weeks, numbered from 1970. Both begin at midnight in a time zone, a week on Monday."""

from datetime import UTC, date, datetime, time, timedelta, tzinfo

DAY_MS = 86_400_000
_FIRST_DAY = date(1970, 1, 1)
# 1970 began on a Thursday.
_DAYS_FROM_MONDAY = 3


def day_of(milliseconds: int, zone: tzinfo = UTC) -> int:
    return (datetime.fromtimestamp(milliseconds // 1000, zone).date() - _FIRST_DAY).days


def date_of(day: int) -> date:
    return _FIRST_DAY + timedelta(days=day)


def week_of(milliseconds: int, zone: tzinfo = UTC) -> int:
    return (day_of(milliseconds, zone) + _DAYS_FROM_MONDAY) // 7


def start_of_week(week: int, zone: tzinfo = UTC) -> int:
    monday = date_of(week * 7 - _DAYS_FROM_MONDAY)
    return round(datetime.combine(monday, time(), zone).timestamp() * 1000)
