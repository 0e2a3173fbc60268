"""Statements about hundreds of rows. PostgreSQL gets each column as one array, at half the cost."""

from collections.abc import Collection, Mapping, Sequence
from functools import cache
from typing import Any

from msgspec.json import encode
from sqlalchemy import (
    Boolean,
    Column,
    ColumnElement,
    Float,
    Insert,
    Integer,
    Table,
    any_,
    bindparam,
    cast,
    func,
    select,
)
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.ext.asyncio import AsyncConnection
from sqlalchemy.types import NullType


def is_among(
    sql: AsyncConnection, column: Column[Any], values: Collection[Any]
) -> ColumnElement[bool]:
    if sql.dialect.name == "sqlite":
        return column.in_(values)
    return column == any_(bindparam(None, list(values), _array_of(column)))


async def put(sql: AsyncConnection, table: Table, rows: Sequence[Mapping[str, Any]]) -> None:
    """Inserts each row, or replaces the one that has its key."""
    if not rows:
        return
    if sql.dialect.name == "sqlite":
        await sql.execute(_replacing(sqlite.insert(table)), rows)
        return
    arrays = {f"all_{one.name}": _as_array(one, [row[one.name] for row in rows]) for one in table.c}
    await sql.execute(_putting_arrays(table), arrays)


def _as_array(column: Column[Any], values: list[Any]) -> list[Any] | str:
    """psycopg would write numbers out one by one, and refuses a list that has both 0 and 0.5."""
    if isinstance(column.type, Boolean | Integer | Float):
        return "{" + encode(values).decode()[1:-1] + "}"
    return values


@cache
def _putting_arrays(table: Table) -> Insert:
    arrays = (cast(bindparam(f"all_{one.name}", type_=NullType), _array_of(one)) for one in table.c)
    columns = map(func.unnest, arrays)
    return _replacing(postgresql.insert(table).from_select(list(table.c), select(*columns)))


def _replacing(adding: postgresql.Insert | sqlite.Insert) -> Insert:
    table = adding.table
    others = {one.name: adding.excluded[one.name] for one in table.c if not one.primary_key}
    return adding.on_conflict_do_update(index_elements=list(table.primary_key), set_=others)


def _array_of(column: Column[Any]) -> postgresql.ARRAY[Any]:
    # A new type of the same kind, since a cast takes no collation.
    return postgresql.ARRAY(type(column.type)(), dimensions=1)
