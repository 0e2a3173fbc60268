"""Lets the model of a reply hold a msgspec struct, as `Annotated[T, AsStruct(T)]`."""

from dataclasses import dataclass
from typing import Any

import msgspec
from pydantic_core import CoreSchema, core_schema


@dataclass(frozen=True)
class AsStruct:
    kind: Any

    def __get_pydantic_core_schema__(self, *_: object) -> CoreSchema:
        return core_schema.any_schema(
            serialization=core_schema.plain_serializer_function_ser_schema(msgspec.to_builtins)
        )

    def __get_pydantic_json_schema__(self, *_: object) -> Any:
        [schema], definitions = msgspec.json.schema_components([self.kind], ref_template="{name}")
        return _inlined(schema, definitions)


def _inlined(schema: Any, definitions: dict[str, Any]) -> Any:
    """Without references, since pydantic follows none but its own."""
    if isinstance(schema, list):
        return [_inlined(item, definitions) for item in schema]
    if not isinstance(schema, dict):
        return schema
    if "$ref" in schema:
        return _inlined(definitions[schema["$ref"]], definitions)
    return {
        key: _inlined(value, definitions) for key, value in schema.items() if key != "discriminator"
    }
