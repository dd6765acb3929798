"""Serving the client. Its code is cached for ever, and the page that names the code never is."""

from pathlib import PurePath
from typing import Any
from urllib.parse import quote

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.views import View
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from apps.accounts.browser_flow import SignedInView
from apps.web.release import MEDIA_TYPES, ROOT, read_release

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "manifest-src 'self'; worker-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_FRESH = {"Cache-Control": "no-cache", "Content-Security-Policy": POLICY}


@require_safe
def show_page(request: HttpRequest) -> HttpResponse:
    if not settings.CLIENT:
        return redirect("docs")
    release = read_release()
    modules = [name for name in release.files if name.endswith(".js")]
    page = render(request, "web/index.html", {"release": release, "modules": modules})
    return HttpResponse(page.content, headers=_FRESH)


@never_cache
def hand_over_code(request: HttpRequest) -> HttpResponseBase:
    """In the fragment, the code stays out of caches and of any later request."""
    if settings.CLIENT and (code := request.GET.get("code")):
        return redirect(f"/#/sign-in/{quote(code, safe='')}")
    return SignedInView.as_view()(request)


class FileView(View):
    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if not settings.CLIENT:
            raise Http404
        return super().dispatch(request, *args, **kwargs)


class CodeView(FileView):
    def get(self, request: HttpRequest, release_name: str, name: str) -> HttpResponse:
        release = read_release()
        if release_name != release.name or name not in release.files:
            raise Http404
        return _send(name, release.files[name], {"Cache-Control": "public, max-age=31536000, immutable"})


class WorkerView(FileView):
    def get(self, request: HttpRequest) -> HttpResponse:
        script = render(request, "web/service-worker.js", {"release": read_release()})
        return _send("service-worker.js", script.content, _FRESH)


class IconView(FileView):
    """An installed app remembers these addresses, so they name no release."""

    def get(self, request: HttpRequest, name: str) -> HttpResponse:
        return _send(name, (ROOT / "icons" / name).read_bytes(), {"Cache-Control": "public, max-age=3600"})


def _send(name: str, content: bytes, headers: dict[str, str]) -> HttpResponse:
    return HttpResponse(content, content_type=MEDIA_TYPES[PurePath(name).suffix], headers=headers)
