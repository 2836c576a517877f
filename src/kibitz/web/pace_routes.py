"""A table's clocks, and going on without somebody."""

from typing import Annotated

from pydantic import Field

from kibitz.tables.table import TurnSeconds
from kibitz.web import bodies
from kibitz.web.routing import json_router
from kibitz.web.table_routes import At

router = json_router("/api/tables", "tables")


class NewPace(bodies.Body):
    """The time for a turn, or "off"."""

    turn_seconds: TurnSeconds


class Gift(bodies.Body):
    """By default, the time of one more turn. With an ``id``, it is given only once."""

    seconds: Annotated[float | None, Field(gt=0)] = None
    id: bodies.ActionId | None = None


@router.post("/{table_id}/pace", status_code=204)
async def set_pace(visit: At, body: NewPace) -> None:
    """As the host or the referee, change the time for a turn. The clocks start afresh."""
    await visit.pace.set_turn(body.turn_seconds)


@router.post("/{table_id}/pause", status_code=204)
async def pause(visit: At) -> None:
    """Stop the clocks."""
    await visit.pace.pause()


@router.post("/{table_id}/resume", status_code=204)
async def resume(visit: At) -> None:
    """Start them again, after a pause or after everybody had left."""
    await visit.pace.resume()


@router.post("/{table_id}/seats/{seat}/time", status_code=204)
async def give_time(visit: At, seat: int, body: Gift | None = None) -> None:
    """Add to somebody else's clock."""
    body = body or Gift()
    await visit.pace.give_time(seat, body.seconds, body.id)


@router.post("/{table_id}/seats/{seat}/away", status_code=204)
async def go_on_without(visit: At, seat: int) -> None:
    """Have a bot play a seat until its holder is back."""
    await visit.pace.go_on_without(seat)


@router.post("/{table_id}/seats/{seat}/back", status_code=204)
async def take_back(visit: At, seat: int) -> None:
    """End that."""
    await visit.pace.take_back(seat)
