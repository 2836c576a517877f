"""Taking a seat over a connection that may drop, and how the dice have treated each seat."""

from fastapi import APIRouter, Response
from pydantic import BaseModel, Field

from kibitz.web import answers, bodies
from kibitz.web.problems import Json, Problem
from kibitz.web.table_routes import At

router = APIRouter(
    prefix="/api/tables",
    tags=["tables"],
    route_class=bodies.JsonRoute,
    responses={"4XX": {"model": Problem}},
)


class Sitting(bodies.Claim):
    """``secret`` is random text of the client's own. Keep it until the answer has come."""

    secret: str = Field(min_length=16, max_length=100)


class Die(BaseModel):
    """One kind of die. ``faces`` pairs each face that has shown with how often it has."""

    low: int
    high: int
    faces: list[tuple[int, int]]


class SeatLuck(BaseModel):
    """The sum of a seat's dice, and what fair dice give."""

    seat: int
    rolls: int
    total: int
    expected: float
    deviation: float = Field(description="The standard deviation of a fair total.")
    dice: list[Die]


class Luck(BaseModel):
    """The seats that have rolled, up to entry ``seq``."""

    seq: int
    seats: list[SeatLuck]


@router.post("/{table_id}/sit")
async def sit(visit: At, body: Sitting) -> answers.Seated:
    """Claim an invite, or join with the ``join`` token. Sent again, it gives the same answer."""
    seat, token = await visit.sit(body.name, body.secret)
    return answers.Seated(seat=seat, token=token)


@router.get("/{table_id}/luck", response_model=Luck)
async def luck(visit: At) -> Response:
    """Rolled against expected, by seat. Rolls that are secret from you count only at the end."""
    return Json(await visit.luck())
