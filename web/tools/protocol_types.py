"""Writes the page's types from the server's OpenAPI and AsyncAPI descriptions.

With `--check` it writes nothing, and fails if the types are stale.
"""

import json
import subprocess
import sys
from pathlib import Path
from typing import Any

from fastapi import APIRouter, FastAPI

from ddz_console import app as console
from ddz_gateway.http import app as gateway
from ddz_protocol.public.asyncapi import describe_socket

Json = dict[str, Any]

WEB = Path(__file__).resolve().parents[1]
BANNER = "// Written by `make page-types` from the server's description. Do not edit."


def socket_schema() -> Json:
    described = describe_socket()
    messages = described["channels"]["socket"]["messages"]

    def any_of(side: str) -> Json:
        payloads = [message["payload"] for id, message in messages.items() if id.startswith(side)]
        return {"title": side.title(), "anyOf": payloads}

    root = _object({"request": any_of("request"), "frame": any_of("frame")})
    return {**root, "title": "Socket", "components": described["components"]}


def http_schema(routers: tuple[APIRouter, ...]) -> Json:
    """What each route takes and gives, under a key such as `GET /api/me`."""
    app = FastAPI()
    for router in routers:
        app.include_router(router)
    described = app.openapi()
    named = described["components"]["schemas"]
    routes = {}
    for path, operations in described["paths"].items():
        for method, operation in operations.items():
            success = operation["responses"][min(operation["responses"])]
            parts = {"reply": _json_schema_of(success) or {}}
            if body := _json_schema_of(operation.get("requestBody", {})):
                parts["body"] = body
            routes[f"{method.upper()} {path}"] = _object(parts)
    routes = _with_structs_named(routes, named)
    for name, schema in list(named.items()):
        named[name] = _with_structs_named(schema, named, is_top=True)
    return {**_object(routes), "title": "Routes", "components": {"schemas": named}}


def _json_schema_of(message: Json) -> Json | None:
    return message.get("content", {}).get("application/json", {}).get("schema")


def _object(properties: Json) -> Json:
    return {"type": "object", "properties": properties, "required": list(properties)}


def _with_structs_named(schema: Any, named: Json, is_top: bool = False) -> Any:
    """The description repeats each msgspec struct in place, and gives every field a title.

    Either would become a type of its own. The server writes a field that has a default too.
    """
    if isinstance(schema, list):
        return [_with_structs_named(item, named) for item in schema]
    if not isinstance(schema, dict):
        return schema
    title = schema.get("title")
    plain = {
        key: _with_structs_named(value, named)
        for key, value in schema.items()
        if key != "title" or not isinstance(title, str)
    }
    if is_top or not isinstance(title, str) or "properties" not in schema:
        return plain
    defaulted = [name for name, field in schema["properties"].items() if _has_default(field)]
    plain["required"] = sorted({*schema.get("required", ()), *defaulted})
    if not title.isidentifier():  # FastAPI's own title for a reply, in place of the struct's.
        return plain
    named.setdefault(title, plain)
    return {"$ref": f"#/components/schemas/{title}"}


def _has_default(field: Json) -> bool:
    # FastAPI leaves a default of null out of the description.
    return "default" in field or {"type": "null"} in field.get("anyOf", ())


def as_typescript(schema: Json) -> str:
    command = [WEB / "node_modules/.bin/json2ts", "--bannerComment", BANNER]
    command += ["--no-additionalProperties", "--ignoreMinAndMaxItems"]
    return subprocess.check_output(command, input=json.dumps(schema), encoding="utf-8")


if __name__ == "__main__":
    for name, schema in (
        ("socket", socket_schema()),
        ("http", http_schema(gateway.ROUTERS)),
        ("console", http_schema(console.ROUTERS)),
    ):
        file, types = WEB / f"src/server/generated/{name}.ts", as_typescript(schema)
        if "--check" not in sys.argv:
            file.write_text(types, encoding="utf-8")
        elif file.read_text(encoding="utf-8") != types:
            sys.exit(f"{file} is stale: run `make page-types`.")
