"""Problems for whatever goes wrong outside a JSON view."""

import re
import sys
from collections.abc import Callable

from django.core.exceptions import DisallowedHost, PermissionDenied, SuspiciousOperation
from django.http import Http404, HttpRequest, HttpResponse

from apps.core.api import render_problem
from apps.core.faults import explain
from apps.core.gateway import find_body_limit
from apps.core.problems import Code, Problem

_SLASHED = re.compile(r"/(api/.+|healthz|readyz)/")


class ProblemMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self._get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        limit = find_body_limit(request.path_info)
        if int(request.META.get("CONTENT_LENGTH") or 0) > limit:
            return render_problem(Problem(Code.TOO_LARGE, f"A body may be at most {limit} bytes."))
        if _SLASHED.fullmatch(request.path_info):
            request.path_info = request.path_info.removesuffix("/")
        return self._get_response(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, Http404 | PermissionDenied | SuspiciousOperation):
            return None
        return render_problem(explain(error))


def answer_bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, DisallowedHost):
        return render_problem(Problem.blame("Host", "This name is not in OPENFOUR_ALLOWED_HOSTS."))
    return render_problem(Problem.blame("request", "The request cannot be read."))


def answer_not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return render_problem(
        Problem(Code.NOT_FOUND, "There is nothing at this address. /api/docs lists the routes.")
    )


def answer_server_error(request: HttpRequest) -> HttpResponse:
    error = sys.exception()
    assert isinstance(error, Exception)
    return render_problem(explain(error))
