"""Middleware that gives each request an id and a log line, and answers errors as problems."""

import logging
import re
import secrets
import sys
import time
from collections.abc import Callable

from django.conf import settings
from django.core.exceptions import DisallowedHost, PermissionDenied, SuspiciousOperation
from django.http import Http404, HttpRequest, HttpResponse
from django.http.multipartparser import MultiPartParserError
from django.utils.encoding import escape_uri_path

from apps.core import events, logs, metrics
from apps.core.errors import to_problem
from apps.core.http import cycles
from apps.core.http.gateway import body_limit_for
from apps.core.http.views import render_problem
from apps.core.problems import Code, Problem
from engine.text import Text

Handler = Callable[[HttpRequest], HttpResponse]

access_log = logging.getLogger("access")

_TRAILING_SLASH = re.compile(r"/(api/.+|healthz|readyz|metrics)/")
_GAME = re.compile(r"/api/v1/games/([A-Za-z0-9]{1,32})(/|$)")
_METHODS = ("GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS")
_PROBE = re.compile(settings.PROBE_PATTERN)


def trace_requests(get_response: Handler) -> Handler:
    """The server always makes the request id, so that no client can put text into the log through it."""

    def middleware(request: HttpRequest) -> HttpResponse:
        started, game = time.perf_counter(), _GAME.match(request.path_info)
        logs.request_id.set(request_id := secrets.token_hex(8))
        logs.game_id.set(game[1] if game else "")
        events.current_request.set(request)
        response = get_response(request)
        cycles.track(request, response)
        response["X-Request-Id"] = request_id
        _count_request(request, response.status_code, time.perf_counter() - started)
        if access_log.isEnabledFor(logging.INFO):
            _log_access(request, response.status_code, time.perf_counter() - started)
        return response

    return middleware


def allow_any_host_for_probes(get_response: Handler) -> Handler:
    """Monitors call a process by its IP address. Probes' replies hold no links, so any `Host` is safe."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if _PROBE.match(request.path_info):
            request.META["HTTP_HOST"] = "localhost"
        return get_response(request)

    return middleware


class ProblemMiddleware:
    def __init__(self, get_response: Handler) -> None:
        self._get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        limit = body_limit_for(request.path_info)
        if int(request.META.get("CONTENT_LENGTH") or 0) > limit:
            return render_problem(
                Problem(Code.TOO_LARGE, Text("A body may be at most {limit} bytes.", limit=limit))
            )
        if _TRAILING_SLASH.fullmatch(request.path_info):
            request.path_info = request.path_info.removesuffix("/")
        return self._get_response(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, Http404 | PermissionDenied | SuspiciousOperation | MultiPartParserError):
            return None
        return render_problem(to_problem(error))


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, DisallowedHost):
        return render_problem(
            Problem.for_field(
                "Host", Text("This name is not in OPENFOUR_ALLOWED_HOSTS.", code="host_not_allowed")
            )
        )
    return render_problem(
        Problem.for_field("request", Text("The request cannot be read.", code="unreadable"))
    )


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return render_problem(
        Problem(Code.NOT_FOUND, Text("There is nothing at this address. /api/docs lists the routes."))
    )


def server_error(request: HttpRequest) -> HttpResponse:
    error = sys.exception()
    assert isinstance(error, Exception)
    return render_problem(to_problem(error))


def _count_request(request: HttpRequest, status: int, seconds: float) -> None:
    """Every label is one of a fixed few, so that no client can make the metrics grow."""
    if _PROBE.match(request.path_info):
        return
    match, method = request.resolver_match, request.method if request.method in _METHODS else "other"
    route = "other" if not match else "/admin/" if match.app_name == "admin" else f"/{match.route}"
    metrics.REQUESTS.labels(method, route, status).inc()
    metrics.REQUEST_SECONDS.observe(seconds)


def _log_access(request: HttpRequest, status: int, seconds: float) -> None:
    """The query string is left out, because sign-in codes travel in it."""
    if status in (200, 503) and _PROBE.match(request.path_info):
        return
    path, address = escape_uri_path(request.path), request.META.get("REMOTE_ADDR", "")
    fields = {"method": request.method, "path": path, "status": status, "address": address}
    fields["duration_ms"] = duration_ms = round(1000 * seconds, 1)
    line = "%s %s %s in %s ms, from %s"
    access_log.info(line, request.method, path, status, duration_ms, address, extra={"fields": fields})
