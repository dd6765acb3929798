"""Shapes as JSON Schema: strict in what a client sends, and open to later versions in what it receives."""

from collections.abc import Iterable, Iterator
from typing import Any

from pydantic import BaseModel
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaMode, JsonSchemaValue, models_json_schema
from pydantic_core import core_schema

Json = dict[str, Any]

_LATER_VALUE = {"type": "string", "description": "Stands for any value that a later version adds."}
_FINAL_ENUMS = ("Color",)


def refer(section: str, name: str) -> Json:
    return {"$ref": f"#/components/{section}/{name}"}


def name_target(reference: Json) -> str:
    return str(reference["$ref"]).rpartition("/")[2]


class Schemas:
    """The schemas of some shapes, and of all that they hold, by name."""

    def __init__(self, requests: Iterable[type[BaseModel]], replies: Iterable[type[BaseModel]]) -> None:
        uses: list[tuple[type[BaseModel], JsonSchemaMode]] = [(shape, "validation") for shape in requests]
        uses += [(shape, "serialization") for shape in replies]
        self._references, document = models_json_schema(
            uses, ref_template="#/components/schemas/{model}", schema_generator=_Writer
        )
        self.by_name: dict[str, Json] = document["$defs"]
        received = [reference for (_, mode), reference in self._references.items() if mode == "serialization"]
        for name in set(self._list_targets(received, set())):
            if "properties" in self.by_name[name]:
                self.by_name[name] = self._open_enums(self.by_name[name])
        self.by_name = dict(sorted((self.by_name | {"LaterValue": _LATER_VALUE}).items()))

    def refer_to_request(self, shape: type[BaseModel]) -> Json:
        return self._references[shape, "validation"]

    def refer_to_reply(self, shape: type[BaseModel]) -> Json:
        return self._references[shape, "serialization"]

    def _list_targets(self, node: Any, seen: set[str]) -> Iterator[str]:
        if isinstance(node, dict) and "$ref" in node and (name := name_target(node)) not in seen:
            seen.add(name)
            yield name
            node = self.by_name[name]
        if isinstance(node, dict | list):
            for child in node.values() if isinstance(node, dict) else node:
                yield from self._list_targets(child, seen)

    def _open_enums(self, node: Any) -> Any:
        """A generated client would fail on a value that its enum lacks."""
        if isinstance(node, list):
            return list(map(self._open_enums, node))
        if not isinstance(node, dict):
            return node
        options = node.get("anyOf", [{key: node[key] for key in ("$ref", "enum", "type") if key in node}])
        if not any(map(self._may_grow, options)):
            return {key: self._open_enums(value) for key, value in node.items()}
        notes = {key: value for key, value in node.items() if key not in ("$ref", "enum", "type")}
        return notes | {"anyOf": [*options, refer("schemas", "LaterValue")]}

    def _may_grow(self, option: Json) -> bool:
        if "$ref" not in option:
            return "enum" in option
        return name_target(option) not in _FINAL_ENUMS and "enum" in self.by_name[name_target(option)]


def list_parameters(shape: type[BaseModel]) -> dict[str, Json]:
    """A query's fields. Each is left out rather than null, and carries its enum with it."""
    query = shape.model_json_schema(schema_generator=_Writer)
    parameters = {}
    for name, field in query["properties"].items():
        plain = field.pop("anyOf", [{}])[0] | field
        if "$ref" in plain:
            plain = query["$defs"][name_target(plain)] | plain
        parameters[name] = {key: value for key, value in plain.items() if key not in ("$ref", "title")}
    return parameters


class _Writer(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def field_is_required(self, field: Any, total: bool) -> bool:
        """A reply has every field, with a default or without, unless the field says otherwise."""
        if self.mode == "validation" or field["type"] == "typed-dict-field":
            return super().field_is_required(field, total)
        return "serialization_exclude_if" not in field

    def default_schema(self, schema: core_schema.WithDefaultSchema) -> JsonSchemaValue:
        if self.mode == "serialization" or schema.get("default") is None:
            return self.generate_inner(schema["schema"])
        return super().default_schema(schema)

    def model_field_schema(self, schema: core_schema.ModelField) -> JsonSchemaValue:
        """A field that is left out in place of null is never null."""
        inner: Any = schema["schema"]
        is_left_out = schema.get("serialization_exclude_if")
        if self.mode == "serialization" and is_left_out and is_left_out(None):
            while inner["type"] in ("default", "nullable"):
                inner = inner["schema"]
        return self.generate_inner(inner)

    def model_schema(self, schema: core_schema.ModelSchema) -> JsonSchemaValue:
        model = super().model_schema(schema)
        if self.mode == "serialization" and model.get("additionalProperties") is False:
            del model["additionalProperties"]
        return model
