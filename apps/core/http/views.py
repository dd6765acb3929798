"""The base of every JSON view."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from typing import Any, ClassVar, TypeVar

from django.conf import settings
from django.core.exceptions import SuspiciousOperation
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.utils.http import content_disposition_header
from pydantic_core import to_json
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from apps.core.errors import to_problem
from apps.core.http import cycles
from apps.core.inputs import Input, Nothing, parse_json_object
from apps.core.languages.rendering import localize_problem
from apps.core.problems import BadToken, Code, MissingScope, NotBearer, Problem
from apps.core.redis.rate_limits import to_network
from engine.text import Text

Body = TypeVar("Body", bound=Input)

PROBLEM_JSON = "application/problem+json"


class JsonRenderer(BaseRenderer):
    media_type = "application/json"
    format = "json"
    charset = None

    def render(
        self,
        data: Any,
        accepted_media_type: str | None = None,
        renderer_context: Mapping[str, Any] | None = None,
    ) -> bytes:
        return b"" if data is None else to_json(data, by_alias=True) + b"\n"


class JsonOnlyNegotiation(DefaultContentNegotiation):
    """There is one format, so `Accept` is never a reason to refuse."""

    def select_renderer(
        self, request: Request, renderers: Iterable[BaseRenderer], format_suffix: str | None = None
    ) -> tuple[BaseRenderer, str]:
        return JsonRenderer(), JsonRenderer.media_type


class JsonView(APIView):
    renderer_classes = [JsonRenderer]
    content_negotiation_class = JsonOnlyNegotiation
    # The query parameters that `query_methods` accept. Any other parameter is refused.
    query_schema: ClassVar[type[Input]] = Nothing
    query_methods: ClassVar[tuple[str, ...]] = ("GET", "HEAD")

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        cycles.track(self, request)
        super().initial(request, *args, **kwargs)
        self.check_access(request)
        if request.method not in self.allowed_methods:
            self.http_method_not_allowed(request)
        schema = self.query_schema if request.method in self.query_methods else Nothing
        self.query: Any = schema.read_query(request.query_params.lists())

    def check_access(self, request: Request) -> None:
        """Raise a problem to refuse the request."""

    def read_body(self, schema: type[Body]) -> Body:
        return schema.read(self.read_fields())

    def read_fields(self) -> dict[str, Any]:
        """Parse the JSON body. An empty body counts as an empty object."""
        body = self.request.body
        if not body.strip():
            return {}
        if self.request.content_type.partition(";")[0].strip().lower() != "application/json":
            raise Problem(
                Code.UNSUPPORTED_MEDIA_TYPE, Text("Send the body with Content-Type: application/json.")
            )
        return parse_json_object(body, "body")

    def http_method_not_allowed(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Response:
        raise Problem(
            Code.METHOD_NOT_ALLOWED,
            Text("This route takes {methods}.", methods=", ".join(self.allowed_methods)),
        )

    def options(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Response:
        return Response(status=204)

    def handle_exception(self, exc: Exception) -> Any:
        if isinstance(
            exc, SuspiciousOperation
        ):  # Django answers these, such as too many parameters, with 400.
            raise exc
        return render_problem(to_problem(exc))


def render_problem(problem: Problem) -> HttpResponse:
    document = localize_problem(problem)
    body = document.model_dump_json(exclude_none=True) + "\n"
    response = HttpResponse(body, status=document.status, content_type=PROBLEM_JSON)
    if document.retry_after:
        response["Retry-After"] = document.retry_after
    if problem.code in (Code.UNAUTHENTICATED, Code.SCOPE_REQUIRED):
        response["WWW-Authenticate"] = _build_challenge(problem)
    return response


def _build_challenge(problem: Problem) -> str:
    """A request that had no bearer token is told no error (RFC 6750, section 3.1)."""
    if problem.code is Code.SCOPE_REQUIRED:
        scope = f', scope="{problem.scope}"' if isinstance(problem, MissingScope) else ""
        return f'Bearer error="insufficient_scope"{scope}'
    if isinstance(problem, BadToken) and not isinstance(problem, NotBearer):
        return 'Bearer error="invalid_token"'
    return "Bearer"


def client_network(request: HttpRequest) -> str:
    """Uvicorn has already applied `X-Forwarded-For`, if it came from a trusted proxy."""
    return to_network(request.META.get("REMOTE_ADDR", ""))


def find_origin(request: HttpRequest) -> str:
    """Return the server's public address, with no slash at the end."""
    return str(settings.PUBLIC_URL or request.build_absolute_uri("/").removesuffix("/"))


def stream_download(chunks: Iterable[bytes], content_type: str, filename: str) -> StreamingHttpResponse:
    disposition = {"Content-Disposition": content_disposition_header(True, filename) or ""}
    return StreamingHttpResponse(_join_chunks(chunks), content_type=content_type, headers=disposition)


def _join_chunks(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """Join small chunks, since sending each one costs a switch to the event loop."""
    remaining = iter(chunks)
    while batch := list(islice(remaining, 100)):
        yield b"".join(batch)
