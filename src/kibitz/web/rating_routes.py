"""``/api/tables/ID/rating``."""

from typing import Any

from pydantic import Field

from kibitz.tables import ratings
from kibitz.web.bodies import Body
from kibitz.web.routing import json_router
from kibitz.web.table_routes import At

router = json_router("/api/tables", "tables")


class NewRating(Body):
    """What a player thought of a match."""

    stars: int = Field(ge=1, le=ratings.MOST_STARS)
    remark: str = Field("", max_length=ratings.LONGEST_REMARK)


@router.get("/{table_id}/rating", response_model=dict[str, Any])
async def own_rating(visit: At) -> ratings.OwnRating:
    """Your seat's rating. The operator can read it, and the pack's owner if it has one."""
    return await visit.rating()


@router.post("/{table_id}/rating", status_code=204)
async def rate(visit: At, body: NewRating) -> None:
    """After the end: leave a rating and a remark, or change them."""
    await visit.rate(body.stars, body.remark)
