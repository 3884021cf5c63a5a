"""The tools' JSON schemas, kept small, as a client may put them in the context window."""

from typing import Any

from pydantic import BaseModel
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue

from climcheck.records import Curve, Mark, Record, Round

_NEVER_SENT = (Round, Curve, Mark)


class _Brief(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def model_schema(self, schema: Any) -> JsonSchemaValue:
        return {"type": "object"} if schema["cls"] in _NEVER_SENT else super().model_schema(schema)


def input_schema(tool: type[BaseModel]) -> JsonSchemaValue:
    schema = tool.model_json_schema(schema_generator=_Brief)
    del schema["description"], schema["title"]
    for argument in schema["properties"].values():
        if argument.get("default", ...) is None:
            del argument["default"]
    return schema


def output_schema(record: type[Record]) -> JsonSchemaValue:
    schema = record.model_json_schema(mode="serialization", schema_generator=_Brief)
    schema["properties"]["left_out"] = {
        "description": "What the full record has and this reply does not.",
        "type": "array",
        "items": {"type": "string"},
    }
    return schema
