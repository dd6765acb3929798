"""The documents, as served."""

from functools import cache
from typing import Any, Literal

from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from apps.core.api import JsonView
from apps.core.inputs import Input


class _Format(Input):
    format: Literal["json"] = "json"


@extend_schema(exclude=True)
class SchemaView(JsonView):
    query_shape = _Format

    def get(self, request: Request) -> Response:
        return Response(_build_schema())


@cache
def _build_schema() -> Any:
    generator: Any = SchemaGenerator
    return generator().get_schema(public=True)
