"""Reading what clients send. Bodies, query strings and frames share these shapes and messages."""

import reprlib
from collections.abc import Iterable, Mapping
from typing import Any, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, ValidationError
from pydantic_core import from_json

from apps.core.problems import Code, Problem

_MAX_ERRORS = 20

# Marks a field whose words, such as a level or a colour, are read without regard to case or padding.
AnyCase = BeforeValidator(lambda value: value.strip().lower() if isinstance(value, str) else value)


class Input(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)

    @classmethod
    def read(cls, fields: Mapping[str, Any]) -> Self:
        try:
            return cls.model_validate(fields)
        except ValidationError as error:
            errors: dict[str, list[str]] = {}
            for fault in error.errors(include_url=False)[:_MAX_ERRORS]:
                field, *path = fault["loc"] or ("body",)
                if fault["type"] == "extra_forbidden":
                    known = ", ".join(info.alias or name for name, info in cls.model_fields.items())
                    message = f"Unknown field. Known here: {known or 'none'}."
                    if path:
                        message = "Unknown field."
                elif fault["type"] == "missing":
                    message = "This field is required."
                else:
                    cause = fault["msg"].removeprefix("Value error, ")
                    message = f"{cause} (got {reprlib.repr(fault['input'])})."
                inside = "".join(f"[{step}] " for step in path)
                errors.setdefault(str(field)[:64], []).append(inside + message)
            detail = " ".join(f"{field}: {messages[0]}" for field, messages in errors.items())
            raise Problem(Code.INVALID, detail, errors=errors) from None

    @classmethod
    def read_query(cls, parameters: Iterable[tuple[str, list[str]]]) -> Self:
        """A blank parameter counts as absent."""
        fields = {}
        for name, values in parameters:
            if len(set(values)) > 1:
                raise Problem.blame(name[:64], "Given more than once, with different values.")
            if values[0] or name not in cls.model_fields:
                fields[name] = values[0]
        return cls.read(fields)

    def spell(self) -> str:
        """The same text for any two requests that mean the same."""
        return f"{type(self).__name__} {self.model_dump_json(exclude_defaults=True)}"


class Nothing(Input):
    """No fields."""


def read_json_object(data: bytes, name: str) -> dict[str, Any]:
    """The parser refuses nesting deeper than 200."""
    try:
        value = from_json(data.decode("utf-8-sig"), allow_inf_nan=False)
    except ValueError as error:
        raise Problem.blame(name, f"Not valid JSON: {error}.") from None
    if not isinstance(value, dict):
        raise Problem.blame(name, "Expected a JSON object.")
    return value
