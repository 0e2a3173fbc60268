"""Describes the socket in AsyncAPI 3, from the models. `make asyncapi` stores it in the docs."""

import json
from typing import Any, get_args

from msgspec.json import schema_components

from ddz_protocol.public.frames import PROTOCOL, Frame
from ddz_protocol.public.requests import Request

Json = dict[str, Any]

_RE = {"type": "string", "description": "The `id` of the request that this frame answers."}


def describe_socket() -> Json:
    requests, request_schemas = _messages("request", get_args(Request))
    frames, frame_schemas = _messages("frame", get_args(Frame))
    for schema in frame_schemas.values():
        # The server writes a field even where its model has a default, unless that is UNSET.
        schema["required"] = [
            name
            for name, field in schema.get("properties", {}).items()
            if name in schema["required"] or "default" in field
        ]
    frame_schemas["PartyLeft"]["required"] = ["type"]
    for frame in get_args(Frame):
        frame_schemas[frame.__name__]["properties"]["re"] = _RE
    return {
        "asyncapi": "3.0.0",
        "info": {
            "title": "ddz",
            "version": str(PROTOCOL),
            "description": "The game's WebSocket. protocol.md has the order and meaning of frames.",
        },
        "defaultContentType": "application/json",
        "servers": {"local": {"host": "127.0.0.1:8000", "protocol": "ws"}},
        "channels": {"socket": {"address": "/ws", "messages": requests | frames}},
        "operations": {
            "receiveRequest": _operation("receive", requests),
            "sendFrame": _operation("send", frames),
        },
        "components": {"schemas": request_schemas | frame_schemas},
    }


def _messages(side: str, models: tuple[Any, ...]) -> tuple[Json, Json]:
    """The channel's messages by id, and the schemas that they refer to."""
    payloads, schemas = schema_components(models, ref_template="#/components/schemas/{name}")
    tags = [model.__struct_config__.tag for model in models]
    messages = {
        f"{side}_{tag}": {"name": tag, "payload": payload}
        for tag, payload in zip(tags, payloads, strict=True)
    }
    return messages, _tidied(schemas)


def _operation(action: str, messages: Json) -> Json:
    return {
        "action": action,
        "channel": {"$ref": "#/channels/socket"},
        "messages": [{"$ref": f"#/channels/socket/messages/{id}"} for id in messages],
    }


def _tidied(schema: Any) -> Any:
    if not isinstance(schema, dict):
        return schema
    # msgspec writes OpenAPI's kind of discriminator, which AsyncAPI does not allow.
    tidied = {key: _tidied(value) for key, value in schema.items() if key != "discriminator"}
    if "anyOf" in tidied:
        tidied["anyOf"].sort(key=json.dumps)  # Its order differs among msgspec's versions.
    return tidied


if __name__ == "__main__":
    print(json.dumps(describe_socket(), indent=2))
