"""Lists what programs can use of the climcheck on the path, and finds what a later one has lost.

A listing maps each subject to its members, and each member to its traits, joined by `|`. A trait
with `@` leads to a record. Records are matched by where they stand, so their names may change.
"""

import inspect
import json
import os
import pkgutil
import re
import sys
from enum import Enum
from functools import cached_property
from importlib import import_module
from tempfile import TemporaryDirectory
from typing import get_args
from unittest.mock import patch

import typer
import uvicorn
from compatibility.stored import RELEASES
from fastapi.openapi.utils import get_openapi
from fastapi.routing import APIRoute, iter_route_contexts
from pydantic import BaseModel
from serving import running

import climcheck
from climcheck.cli import app
from climcheck.mcp.tools import TOOLS
from climcheck.settings import Settings

# Records that no route declares. Their classes are private, so each is known by a few fields.
OUTPUTS = {
    "ask": "question answer answered statements",
    "audit": "schema_version references images sentences",
    "check": "claim verdict evidence rounds",
    "rank": "ratings rounds seed",
    "review": "claims text",
    "check --file": "claim verdict line columns",
    "evaluate": "fingerprint calibration results",
    "compare": "only_in_a changed",
    "user list": "name admin created_at",
    "series add": "origin status reason",
    "corpus list": "standing unembedded estimated",
    "bench run --dry-run": "stage tasks calls",
    "bench export votes": "winner rater rater_group",
    "bench export judgements": "winner judge reasons",
    "a judge's score": "pairs accuracy_without_ties",
    "a spreadsheet job": "rows asked_column tally",
    "a documents job": "corpus files_read",
    "an assistance job": "page revision doubts",
}


def record_with(fields):
    found, waiting = [], [BaseModel]
    while waiting:
        waiting += (children := waiting.pop().__subclasses__())
        found += [each for each in children if each.__module__.startswith("climcheck.")]
    fitting = [each for each in found if set(fields.split()) <= each.model_fields.keys()]
    assert fitting, f"No record has the fields {fields}."
    return min(fitting, key=lambda each: len(each.model_fields))


class Listing(dict):
    def add(self, subject, members):
        self[subject] = {
            name: "|".join(dict.fromkeys(filter(None, traits))) for name, traits in members.items()
        }

    def add_command(self, name, command):
        members = {}
        arguments = [each for each in command.params if each.param_type_name == "argument"]
        for each in command.params:
            traits = [
                "flag" if getattr(each, "is_flag", False) else "value",
                (each.multiple or each.nargs == -1) and "many",
                each.required and "required",
                *(f"={choice}" for choice in each.type_descriptor.choices or ()),
            ]
            place = [f"argument {arguments.index(each) + 1}"] if each in arguments else None
            members |= dict.fromkeys(place or each.opts + each.secondary_opts, traits)
        self.add(name, members)
        for word, below in getattr(command, "commands", {}).items():
            self.add_command(f"{name} {word}", below)

    def add_python(self, name):
        value = getattr(climcheck, name)
        if inspect.isfunction(value):
            members = {
                each.name: [
                    each.kind <= each.POSITIONAL_OR_KEYWORD and f"position {place}",
                    each.kind >= each.POSITIONAL_OR_KEYWORD and "keyword",
                    "required" if each.default is each.empty else f"default {each.default!r}",
                ]
                for place, each in enumerate(inspect.signature(value).parameters.values(), 1)
            }
            returned = inspect.signature(value).return_annotation
            # A class that is imported only for type checkers is given by its name.
            if name in OUTPUTS and returned == (record := record_with(OUTPUTS[name])).__name__:
                returned = record
            members["returns"] = self.classes(returned)
        else:
            bases = [base.__name__ for base in value.__mro__[1:]]
            public = [base for base in bases if base in (*climcheck.__all__, "Exception", "str")]
            members = {"is": [*public, *self.classes(value)]}
        self.add(f"climcheck.{name}", members)

    def classes(self, hint):
        """Lists the attributes of the records and enums in a type, and returns links to them."""
        if not (inspect.isclass(hint) and issubclass(hint, BaseModel | Enum)):
            return [link for part in get_args(hint) for link in self.classes(part)]
        link = f"@{hint.__module__.split('.')[1]}.{hint.__name__}"
        if link not in self:
            self[link] = {}
            members = {
                name: []
                for base in hint.__mro__
                if base.__module__.startswith("climcheck.")
                for name, value in vars(base).items()
                if isinstance(value, property | cached_property) and not name.startswith("_")
            }
            if issubclass(hint, Enum):
                members |= {each.name: [f"={each.value}"] for each in hint}
            else:
                members |= {n: self.classes(f.annotation) for n, f in hint.model_fields.items()}
            self.add(link, members)
        return [link]

    def shapes(self, schema, known, sent=False):
        """The forms that a JSON value may take. `sent` is true of what a client sends."""
        if "$ref" in schema:
            name = schema["$ref"].rpartition("/")[2]
            if "properties" not in (schema := known[name]):
                return [] if name == "JsonValue" else self.shapes(schema, known, sent)
            title = f"@{'sent ' * sent}{schema['title']}"
            # A record may hold others of its kind.
            known = known | {name: {"type": title}}
            needed = schema.get("required", ()) if sent else ()
            fields = {
                field: [*self.shapes(each, known, sent), field in needed and "required"]
                for field, each in schema["properties"].items()
            }
            return [self.link(title, fields)]
        if choices := schema.get("anyOf") or schema.get("oneOf"):
            return [shape for each in choices for shape in self.shapes(each, known, sent)]
        if values := schema.get("enum") or ("const" in schema and [schema["const"]]):
            return [f"={value}" for value in values]
        for mark, key in (("[]", "items"), ("{}", "additionalProperties")):
            if isinstance(inner := schema.get(key), dict):
                return [mark + shape for shape in self.shapes(inner, known, sent)] or [mark]
        return [schema["type"]] if "type" in schema else []

    def link(self, name, fields):
        """Records of one name are listed once if they are alike, and otherwise told apart."""
        new = Listing()
        new.add(name, fields)
        while self.setdefault(name, *new.values()) not in new.values():
            name += "'"
        return name

    def add_record(self, subject, record, sent=False):
        schema = record.model_json_schema(mode="validation" if sent else "serialization")
        known = {**schema.get("$defs", {}), "": schema}
        self.add(subject, {"is": self.shapes({"$ref": ""}, known, sent)})

    def add_routes(self, web):
        pages = [
            APIRoute(each.path, each.endpoint, methods=each.methods - {"HEAD"}, response_model=None)
            for each in iter_route_contexts(web.routes)
            if not each.include_in_schema
        ]
        for document in (web.openapi(), get_openapi(title="Pages", version="1", routes=pages)):
            known = document["components"]["schemas"]
            for path, methods in document["paths"].items():
                for method, operation in methods.items():
                    subject = f"{method.upper()} {re.sub(r'{.*?}', '{}', path)}"
                    self.add(subject, dict(self.parts(operation, known)))

    def parts(self, operation, known):
        for each in operation.get("parameters", ()):
            if each["in"] != "path":
                shapes = self.shapes(each["schema"], known, sent=True)
                yield f"{each['in']} {each['name']}", [*shapes, each["required"] and "required"]
        body = operation.get("requestBody", {})
        for kind, content in body.get("content", {}).items():
            shapes = self.shapes(content["schema"], known, sent=True)
            yield kind, [*shapes, body.get("required") and "required"]
        for status, reply in operation["responses"].items():
            schema = reply.get("content", {}).get("application/json", {}).get("schema", {})
            if status.startswith("2"):
                yield status, self.shapes(schema, known)
            elif schema and "HTTPValidationError" not in schema.get("$ref", ""):
                yield "failure", self.shapes(schema, known)


def list_interface():
    for module in pkgutil.walk_packages(climcheck.__path__, "climcheck."):
        if not re.search(r"__main__|migrat", module.name):
            import_module(module.name)
    listing = Listing()
    listing.add_command("climcheck", typer.main.get_command(app))
    listing.add("settings", {name: [] for name in Settings.model_fields})
    for name in climcheck.__all__:
        listing.add_python(name)
    for name, fields in OUTPUTS.items():
        listing.add_record(f"JSON of {name}", record_with(fields))
    for name, tool in TOOLS.items():
        listing.add_record(f"arguments of the tool {name}", tool, sent=True)
        listing.add_record(f"reply of the tool {name}", tool.gives)
    with patch("uvicorn.Config", wraps=uvicorn.Config) as config, running():
        listing.add_routes(config.call_args.args[0])
    return listing


def losses(released, today):
    """What a program written against `released` would miss."""

    def compare(old, new, place, within):
        if (old, new) in within:
            return
        was, now = released[old], today[new]
        for member, traits in now.items():
            if "required" in traits.split("|") and "required" not in was.get(member, "").split("|"):
                yield f"{place}: {member} is now required"
        for member, traits in was.items():
            if member not in now:
                yield f"{place}: {member} is gone"
                continue
            kept = now[member].split("|")
            for trait in sorted(set(traits.split("|")) - {"", "required"}):
                wrapper, at, name = trait.partition("@")
                links = [each[len(wrapper) :] for each in kept if each.startswith(wrapper + at)]
                if at and links:
                    below = (f"{place}: {member}", within | {(old, new)})
                    yield from min((list(compare(at + name, to, *below)) for to in links), key=len)
                elif trait not in kept:
                    yield f"{place}: {member} has lost {trait}"

    found = []
    for subject in (each for each in released if not each.startswith("@")):
        gone = [f"{subject} is gone"]
        found += compare(subject, subject, subject, set()) if subject in today else gone
    return found


if __name__ == "__main__":
    with TemporaryDirectory() as os.environ["CLIMCHECK_HOME"]:
        entries = sorted(list_interface().items())
    body = ",\n".join(f"{json.dumps(name)}: {json.dumps(members)}" for name, members in entries)
    (RELEASES / sys.argv[1]).mkdir(parents=True, exist_ok=True)
    (RELEASES / sys.argv[1] / "interface.json").write_text(f"{{\n{body}\n}}\n")
