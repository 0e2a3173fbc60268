"""Makes a typed Python function of a Lua one.

The Python side is only a signature and a docstring. After the slot that it runs in, its
parameters have the names of the Lua function's, in the same order, which a test holds them to.
Where there are several, callers must name them.
In Lua every argument is text, except that None, False and "" arrive as false. The Lua function
returns a table with the names of the `Reply`'s fields, and may leave out any that is None, False
or an empty list.
"""

import inspect
from collections.abc import Awaitable, Callable, Coroutine, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, reduce, wraps
from itertools import chain
from operator import or_
from types import NoneType, UnionType
from typing import Any, Concatenate, ParamSpec, TypeVar, get_args, get_origin, get_type_hints

from msgspec import Struct, ValidationError, convert
from msgspec.structs import astuple

from ddz_store.scripts import Script, assemble
from ddz_store.store import Slot

P = ParamSpec("P")
R = TypeVar("R")
Where = TypeVar("Where", bound=Slot)
Declared = TypeVar("Declared", bound=Callable[..., Any])
Row = TypeVar("Row", bound=Struct | str)

# Redis does nothing else while a script runs.
_ROWS_A_CALL = 256


class Reply(Struct, array_like=True):
    """What a Lua function returns. It travels as a list, which costs less than its names would."""


class Failed(Struct):
    """In place of the reply to a row that could not be handled. Other rows are not affected."""

    error: str


class ScriptError(Exception):
    """A call of one row failed, as `Failed` describes."""


@dataclass
class LuaFunction:
    module: str
    name: str
    parameters: Sequence[str]
    reply: Any
    durable: bool

    @cached_property
    def script(self) -> Script:
        return assemble(self.module, self.name, max(1, len(self.parameters)), _layout(self.reply))

    @cached_property
    def _all_replies(self) -> Any:
        return list[self.reply]  # type: ignore[name-defined]

    async def run(self, slot: Slot, rows: Iterable[Iterable[Any]]) -> list[Any]:
        arguments = [
            "" if value is None or value is False else 1 if value is True else value
            for value in chain.from_iterable(rows)
        ]
        return self.read(await slot.run(self.script, arguments or [""], self.durable))

    def read(self, script_reply: Any) -> list[Any]:
        replies, errors = script_reply[0], dict(script_reply[1])
        if not errors:
            # At once, which costs half as much. Damaged data is then looked for row by row.
            with suppress(ValidationError):
                converted: list[Any] = convert(replies, self._all_replies, strict=False)
                return converted
        return [
            Failed(self.script.explain(errors[number]))
            if number in errors
            else self._convert(reply)
            for number, reply in enumerate(replies, 1)
        ]

    def _convert(self, reply: Any) -> Any:
        try:
            return convert(reply, self.reply, strict=False)
        except ValidationError as error:
            return Failed(f"{self.script.name} read damaged data: {error}")


LUA_FUNCTIONS: list[LuaFunction] = []


def not_durable(declared: Declared) -> Declared:
    """For a call whose reply reaches no client. Every other is fenced, and waits for replicas."""
    declared.__dict__["durable"] = False
    return declared


def lua_call(
    declared: Callable[Concatenate[Where, P], Awaitable[R]],
) -> Callable[Concatenate[Where, P], Coroutine[Any, Any, R]]:
    """Calls the Lua function once. Raises `ScriptError` if it fails."""
    signature = inspect.signature(declared)
    function = _register(declared, list(signature.parameters)[1:], signature.return_annotation)

    @wraps(declared)
    async def call(slot: Slot, /, *args: P.args, **kwargs: P.kwargs) -> Any:
        given = signature.bind(slot, *args, **kwargs)
        given.apply_defaults()
        [reply] = await function.run(slot, [list(given.arguments.values())[1:]])
        if isinstance(reply, Failed):
            raise ScriptError(reply.error)
        return reply

    return call


def lua_batch(
    declared: Callable[[Where, Sequence[Row]], Awaitable[list[R]]],
) -> Callable[[Where, Sequence[Row]], Coroutine[Any, Any, list[R]]]:
    """Calls the Lua function for each row, in one round trip and one `fsync` for 256 rows.

    A row is a struct with `kw_only`. A function of one argument takes plain texts instead, under
    the plural of that argument's name.
    """
    _, (name, rows), (_, replies) = get_type_hints(declared).items()
    [row], [reply] = get_args(rows), get_args(replies)
    parameters = [name.removesuffix("s")] if row is str else row.__struct_fields__
    success = reduce(or_, [kind for kind in get_args(reply) if kind is not Failed])
    function = _register(declared, parameters, success)

    @wraps(declared)
    async def call(slot: Slot, rows: Sequence[Any]) -> list[R]:
        replies: list[R] = []
        for start in range(0, len(rows), _ROWS_A_CALL):
            some = rows[start : start + _ROWS_A_CALL]
            replies += await function.run(slot, zip(some) if row is str else map(astuple, some))
        return replies

    return call


def _register(declared: Callable[..., Any], parameters: Sequence[str], reply: Any) -> LuaFunction:
    module = declared.__module__.removeprefix("ddz_store.")
    name, durable = declared.__name__.lstrip("_"), getattr(declared, "durable", True)
    LUA_FUNCTIONS.append(LuaFunction(module, name, parameters, reply, durable))
    return LUA_FUNCTIONS[-1]


def _layout(kind: Any, value: str = "value") -> str:
    """A Lua expression that lays out a value of this type as the reply carries it."""
    if get_origin(kind) is UnionType:
        return _layout(next(option for option in get_args(kind) if option is not NoneType), value)
    if kind is bool:
        return f"({value} and 1 or 0)"
    if get_origin(kind) is list:
        if (item := _layout(get_args(kind)[0])) == _layout(str):
            return f"({value} or {{}})"
        return f"each({value}, function(value) return {item} end)"
    if isinstance(kind, type) and issubclass(kind, Reply):
        hints = get_type_hints(kind)
        fields = (_layout(hints[name], f"{value}['{name}']") for name in kind.__struct_fields__)
        return f"({value} and {{{', '.join(fields)}}} or false)"
    return f"({value} or false)"
