"""What the OpenAPI document says of every route: its problems, its query and its token."""

from collections.abc import Callable
from http import HTTPStatus
from typing import Any, TypeVar

from drf_spectacular.openapi import AutoSchema
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, OpenApiResponse, extend_schema
from pydantic import BaseModel

from apps.core.api import PROBLEM_JSON
from apps.core.inputs import Input
from apps.core.problems import Code, ProblemDocument

Method = TypeVar("Method", bound=Callable[..., Any])

_ANYWHERE = (
    Code.INVALID,
    Code.UNAUTHENTICATED,
    Code.SCOPE_REQUIRED,
    Code.BANNED,
    Code.TOO_LARGE,
    Code.UNSUPPORTED_MEDIA_TYPE,
    Code.RATE_LIMITED,
    Code.SERVER_ERROR,
    Code.UNAVAILABLE,
)


def describe(
    name: str,
    reply: type[BaseModel] | str | None,
    *refusals: Code,
    body: type[Input] | type[bytes] | None = None,
    status: int = 200,
) -> Callable[[Method], Method]:
    """Document a view's method.

    `reply` is a shape, or a file's media type. `refusals` are the codes beyond those that any route can give.
    """
    codes = (*_ANYWHERE, *refusals)
    file = OpenApiTypes.OBJECT if reply == "application/json" else OpenApiTypes.BINARY
    success, shape = ((status, reply), file) if isinstance(reply, str) else (status, reply)
    responses: dict[Any, Any] = {success: OpenApiResponse(shape, HTTPStatus(status).phrase)}
    for refused in sorted({code.status for code in codes}):
        names = ", ".join(f"`{code}`" for code in codes if code.status == refused)
        responses[refused, PROBLEM_JSON] = OpenApiResponse(ProblemDocument, names)
    request = {"application/octet-stream": OpenApiTypes.BINARY} if body is bytes else body
    return extend_schema(operation_id=name, request=request, responses=responses)


class Schema(AutoSchema):
    view: Any

    def get_auth(self) -> list[dict[str, Any]]:
        return [{"token": []}] if self.method not in self.view.open_methods else [{"token": []}, {}]

    def get_override_parameters(self) -> list[Any]:
        if self.method not in self.view.query_methods:
            hint = "Makes the request safe to repeat. Use a fresh UUID for each new request."
            return [OpenApiParameter("Idempotency-Key", str, "header", description=hint)]
        shape = self.view.query_shape.model_json_schema()
        return [
            OpenApiParameter(name, _inline(field, shape), description=field.get("description", ""))
            for name, field in shape["properties"].items()
        ]


def _inline(field: dict[str, Any], shape: dict[str, Any]) -> dict[str, Any]:
    """A parameter is left out rather than null, and carries its enum with it."""
    plain: dict[str, Any] = field.get("anyOf", [field])[0]
    if reference := plain.get("$ref"):
        return dict(shape["$defs"][reference.rpartition("/")[2]])
    return plain
