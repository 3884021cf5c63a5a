"""A reply's JSON Schema, in the subset that servers' strict modes accept."""

from typing import Any

from pydantic import BaseModel

_KEPT = {"type", "enum", "description"}
_LENGTHS = {"minItems", "maxItems", "minLength", "maxLength"}

Schema = dict[str, Any]


def strict_schema(reply: type[BaseModel], *, lengths: bool) -> Schema:
    """Every field required, and no references, so the reply must not nest itself.

    `lengths` keeps the limits on lists and strings. They stop a small local model from rambling,
    and some hosted services refuse them.
    """
    schema = reply.model_json_schema()
    kept = _KEPT | _LENGTHS if lengths else _KEPT

    def strict(node: Schema) -> Schema:
        if "$ref" in node:
            definition = schema["$defs"][node["$ref"].rpartition("/")[2]]
            node = {**definition, "description": None, **node}  # A docstring is no prompt.
        result = {word: value for word, value in node.items() if word in kept and value is not None}
        if "const" in node:
            result["enum"] = [node["const"]]
        if "items" in node:
            result["items"] = strict(node["items"])
        if "anyOf" in node:
            result["anyOf"] = [strict(option) for option in node["anyOf"]]
        if "properties" in node:
            fields = {name: strict(field) for name, field in node["properties"].items()}
            result |= {"properties": fields, "required": [*fields], "additionalProperties": False}
        return result

    return strict({**schema, "description": None})
