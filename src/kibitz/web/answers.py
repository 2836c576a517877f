"""What the routes answer, for the OpenAPI description."""

from typing import Any

from pydantic import BaseModel, Field


class Token(BaseModel):
    """Send it as ``Authorization: Bearer TOKEN``. The server keeps only its hash."""

    token: str


class Created(BaseModel):
    """``seats`` has a token for each person, and null for each bot."""

    id: str
    host: str = Field(description="The token that manages seats. It sees no secrets.")
    seats: list[Token | None]
    join: str | None = Field(description="The token for taking a new seat, if the game allows it.")


class Applied(BaseModel):
    """The entry of the log that was made. It is on disk."""

    seq: int


class Seated(BaseModel):
    """A seat's number, and its invite unless a bot holds it."""

    seat: int
    token: str | None


class Rematch(BaseModel):
    """The next table. Tokens of this one work there."""

    id: str


class FormerHolder(BaseModel):
    """Who held a seat earlier. Theirs are its entries up to ``seq``, and notes up to ``note``."""

    name: str | None
    controller: str
    seq: int
    note: int


class SeatInfo(BaseModel):
    """Who holds a seat."""

    role: str
    controller: str
    name: str | None
    claimed: bool
    arrived: bool
    former: list[FormerHolder] = Field(description="The earliest first.")
    quiet: bool = Field(description="Its holder has missed a turn or gone, and not moved since.")
    stand_in: str | None = Field(description='A bot plays it: this "turn", or while "away".')
    left: bool = Field(description="Its holder has resigned, and the match went on.")


class Result(BaseModel):
    """How a match ended. Payoffs run from 0 to 1, by seat."""

    ending: str
    winners: list[int]
    payoffs: list[float]


class Snapshot(BaseModel):
    """A table as one viewer sees it."""

    id: str
    game: str
    options: dict[str, Any]
    seq: int
    head: int = Field(description="The entry that made this state: seq, unless an undo went back.")
    seat: int | None = Field(description="The viewer's seat; null for a spectator.")
    seats: list[SeatInfo]
    view: dict[str, Any]
    acting: list[int]
    result: Result | None
    scene: Any = Field(None, description="Only when asked for.")
    waiting: bool
    deadlines: dict[str, float] = Field(description="By seat, in seconds since 1970.")
    turn_seconds: float | None
    paused: dict[str, float] | None = Field(description="In a pause, the seconds on each clock.")
    deserted: bool = Field(description="Everybody has left, so the table waits.")
    may_undo: bool
    may_intervene: bool
    advice: bool = Field(description="Whether a seat may ask for a suggested move.")
    has_secrets: bool
    seed_hash: str
    seed: str | None = Field(description="Revealed at the end.")
    rematch: str | None
