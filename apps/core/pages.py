"""Lists, newest first, by a cursor that stays right while rows are added."""

from base64 import urlsafe_b64decode, urlsafe_b64encode
from datetime import datetime
from typing import Annotated, Any, TypeVar

from django.db.models import Model, Q, QuerySet
from pydantic import AwareDatetime, Field, TypeAdapter
from rest_framework.request import Request
from rest_framework.utils.urls import replace_query_param

from apps.core.inputs import Input
from apps.core.problems import Problem

Row = TypeVar("Row", bound=Model)

_PLACE: TypeAdapter[tuple[datetime, int]] = TypeAdapter(
    tuple[AwareDatetime, Annotated[int, Field(ge=0, lt=2**63)]]
)


class PageQuery(Input):
    cursor: str | None = Field(None, description="Comes in the `next` link of the page before.")
    limit: int = Field(20, ge=1, le=100, description="Rows on a page.")


def take_page(rows: QuerySet[Row], request: Request, query: PageQuery) -> tuple[list[Row], str | None]:
    """One page of rows that have a `created_at`, and the link to the next."""
    if query.cursor:
        try:
            created_at, key = _PLACE.validate_json(urlsafe_b64decode(query.cursor))
        except ValueError:
            raise Problem.blame(
                "cursor", "Not a cursor from this list. Follow `next` as it is given."
            ) from None
        rows = rows.filter(Q(created_at__lt=created_at) | Q(pk__lt=key), created_at__lte=created_at)
    page = list(rows.order_by("-created_at", "-pk")[: query.limit + 1])
    if len(page) <= query.limit:
        return page, None
    last: Any = page[-2]
    cursor = urlsafe_b64encode(_PLACE.dump_json((last.created_at, last.pk))).decode()
    return page[:-1], replace_query_param(request.build_absolute_uri(), "cursor", cursor)
