"""What all the `ddz admin` commands share: their options, and how they run and print."""

import json
import os
import sys
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

import typer

if TYPE_CHECKING:
    from ddz_admin.acting import Acting
    from ddz_store import Store

Reason = Annotated[str, typer.Option(help="For the log.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]
DataDir = Annotated[
    Path, typer.Option(help="That of a running `ddz up`, where DDZ_REDIS_URL is not set.")
]
Count = Annotated[int, typer.Option(min=1, max=10_000, help="How many to show.")]
After = Annotated[str, typer.Option(help="The `next` of the page before.")]
DATA = Path(".ddz")
T = TypeVar("T")


def run(
    context: typer.Context,
    as_json: bool,
    data_dir: Path,
    command: Callable[["Acting"], Awaitable[dict[str, Any]]],
) -> None:
    as_json = as_json or context.obj
    found = answer_of(as_json, data_dir, command)
    print(json.dumps(found) if as_json else _in_words(found))


def answer_of(as_json: bool, data_dir: Path, command: Callable[["Acting"], Awaitable[T]]) -> T:
    """A refusal is printed, and ends the program."""
    from ddz_admin.acting import Acting
    from ddz_cli.live import opened_history, with_store
    from ddz_runtime.http.refusals import Refused

    operator = os.environ.get("USER") or f"uid {os.getuid()}"

    async def act(store: "Store") -> T:
        async with opened_history(data_dir) as history:
            return await command(Acting(store, operator, history))

    try:
        return with_store(data_dir, act)
    except Refused as refused:
        if as_json:
            print(json.dumps({"error": str(refused)}))
        print(refused, file=sys.stderr)
        raise typer.Exit(1) from None


def _in_words(found: dict[str, Any]) -> str:
    lines = []
    for name, value in found.items():
        if value and isinstance(value, list) and isinstance(value[0], dict):
            lines.append(name)
            lines += ["  " + "  ".join(f"{k} {_shown(v)}" for k, v in row.items()) for row in value]
        else:
            lines.append(f"{name:<12} {_shown(value)}")
    return "\n".join(lines)


def _shown(value: object) -> str:
    """As JSON where it must be, so that nobody's text can give orders to the terminal."""
    from ddz_accounts.names import is_control

    if value is None:
        return "-"
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    return json.dumps(value) if any(map(is_control, text)) else text
