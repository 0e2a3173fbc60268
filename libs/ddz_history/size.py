"""How much disk the database takes, and how much is left."""

import shutil
from pathlib import Path
from typing import Any, NamedTuple

from sqlalchemy import text
from sqlalchemy.ext.asyncio import AsyncConnection


class Size(NamedTuple):
    bytes: int
    # The share of its disk that is free. PostgreSQL does not tell its clients.
    free_share: float | None


async def measure(sql: AsyncConnection) -> Size:
    if sql.dialect.name != "sqlite":
        return Size(await sql.scalar(text("SELECT pg_database_size(current_database())")), None)
    asked = await sql.exec_driver_sql(
        "SELECT page_count * page_size, file"
        " FROM pragma_page_count, pragma_page_size, pragma_database_list WHERE name = 'main'"
    )
    row: Any = asked.one()
    size, file = row
    if not file:
        return Size(size, None)
    disk = shutil.disk_usage(Path(file).parent)
    return Size(size, disk.free / (disk.used + disk.free))
