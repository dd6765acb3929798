"""The server's routes, asked again for as long as it is away."""

import asyncio
import json
import logging
import random
from collections.abc import Iterator
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import HTTPRedirectHandler, Request, build_opener

logger = logging.getLogger(__name__)

Json = dict[str, Any]

_TIMEOUT_SECONDS = 10
_FIRST_PAUSE_SECONDS, _LONGEST_PAUSE_SECONDS = 0.1, 2


class Failure(Exception):
    """Why the bot cannot go on, in one line."""


class Refusal(Failure):
    """One of the server's problem documents."""

    def __init__(self, problem: Json) -> None:
        super().__init__(problem["detail"])
        self.status: int = problem["status"]
        self.code: str = problem["code"]
        self.retry_after: int = problem.get("retry_after") or 0

    @property
    def is_passing(self) -> bool:
        return self.status == 429 or self.status >= 500

    @property
    def blames_token(self) -> bool:
        return self.status in (401, 403)


class NoAnswer(Failure):
    """Nothing answered, or something other than Openfour did."""


def pace_retries() -> Iterator[float]:
    """Short, since a clock may be running, and uneven, so that bots do not all come back at once."""
    seconds = _FIRST_PAUSE_SECONDS
    while True:
        yield seconds * random.uniform(0.5, 1)
        seconds = min(2 * seconds, _LONGEST_PAUSE_SECONDS)


class _StayPut(HTTPRedirectHandler):
    """A redirect would take the token with it."""

    def redirect_request(self, *arguments: Any) -> None:
        return None


class Api:
    def __init__(self, url: str, token: str) -> None:
        self.url = _read_url(url)
        self.headers = {"Authorization": f"Bearer {token}", "User-Agent": "openfour-bot"}
        self._opener = build_opener(_StayPut)

    async def ask(self, method: str, path: str, body: Json | None = None, key: str = "") -> Json:
        """The request must be safe to repeat, by its nature or by its key."""
        pauses = pace_retries()
        while True:
            try:
                return await self.ask_once(method, path, body, key)
            except NoAnswer:
                await asyncio.sleep(next(pauses))
            except Refusal as refusal:
                if not refusal.is_passing:
                    raise
                logger.info("Waiting: %s", refusal)
                await asyncio.sleep(refusal.retry_after + next(pauses))

    async def ask_once(self, method: str, path: str, body: Json | None = None, key: str = "") -> Json:
        headers = (
            self.headers | {"Content-Type": "application/json"} | ({"Idempotency-Key": key} if key else {})
        )
        data = json.dumps(body).encode() if body else None
        request = Request(f"{self.url}/api/v1{path}", data, headers, method=method)
        try:
            return await asyncio.to_thread(self._fetch, request)
        except OSError as error:
            raise NoAnswer(f"Cannot reach {self.url}: {getattr(error, 'reason', error)}.") from None
        except (HTTPException, TypeError, ValueError):
            raise NoAnswer(f"{self.url} does not answer as an Openfour server does.") from None

    def _fetch(self, request: Request) -> Json:
        try:
            with self._opener.open(request, timeout=_TIMEOUT_SECONDS) as response:
                return dict(json.load(response))
        except HTTPError as error:
            with error:
                if error.headers.get_content_type() == "application/problem+json":
                    raise Refusal(json.load(error)) from None
            if elsewhere := error.headers["Location"]:
                raise NoAnswer(f"{self.url} redirects to {elsewhere!r}. Give --url that server.") from None
            raise NoAnswer(f"{self.url} answers {error.code}, and not as an Openfour server does.") from None


def _read_url(text: str) -> str:
    try:
        url = urlsplit(text.strip())
        is_whole = url.scheme in ("http", "https") and url.hostname and url.port != 0 and not url.username
    except ValueError:
        is_whole = False
    if not is_whole:
        raise Failure(f"--url is a scheme and a host, such as https://gomoku.example, not {text!r}.")
    return f"{url.scheme}://{url.netloc}{url.path.rstrip('/').removesuffix('/api/v1')}"
