"""What a log line is about."""

from contextvars import ContextVar

request_id: ContextVar[str] = ContextVar("request_id", default="")
game_id: ContextVar[str] = ContextVar("game_id", default="")
