"""What the lab's routes take and answer, and the limits on it."""

from enum import StrEnum
from typing import Any

from pydantic import BaseModel, Field

from kibitz.engine.packs import PackFiles
from kibitz.lab import Job
from kibitz.web.bodies import Body

MOST_GAMES = 100_000
MOST_LADDER = 500
MOST_SIMULATIONS = 20_000
MOST_SEED = 2**53 - 1
"""Past this, a browser would round it."""


class Status(StrEnum):
    """A run is queued, playing, then writing its report. Any other status is final."""

    QUEUED = "queued"
    PLAYING = "playing"
    WRITING = "writing"
    FINISHED = "finished"
    CANCELLED = "cancelled"
    OUT_OF_TIME = "out_of_time"
    INTERRUPTED = "interrupted"
    FAILED = "failed"


class NewRun(Body):
    """A playtest, as ``kibitz sim --report`` would run it."""

    game: str
    bots: list[str] = Field(
        max_length=100,
        examples=[["greedy", "greedy"]],
        description=f"One for each player. In mcts:N, N is at most {MOST_SIMULATIONS:,}.",
    )
    options: dict[str, Any] | None = None
    pack: str | None = Field(
        None, pattern="^[0-9a-f]{64}$", description="The id of an uploaded pack."
    )
    games: int = Field(1000, ge=1, le=MOST_GAMES)
    ladder: int = Field(
        0, ge=0, le=MOST_LADDER, description="Matches for each rung of the skill ladder."
    )
    seed: int | None = Field(None, ge=0, le=MOST_SEED, description="By default, a fresh one.")


class Started(BaseModel):
    """Whoever knows ``id`` can follow the run and read its report."""

    id: str
    token: str = Field(description="For cancelling and deleting. The server keeps only its hash.")


class LabRun(BaseModel):
    """A run, as it stands."""

    id: str
    game: str
    bots: list[str]
    options: dict[str, Any]
    pack: str | None = None
    games: int
    ladder: int
    seed: int
    status: Status
    cancelling: bool
    done: int = Field(description="Matches played: first the run's own, then the ladder's.")
    total: int
    seconds_left: float | None = Field(description="Of the run's matches, then of the ladder's.")
    ahead: int = Field(0, description="How many runs it is waiting for.")
    findings: list[str] | None = Field(description="Worst first. Null unless there is a report.")
    error: str | None
    created_at: float = Field(description="In seconds since 1970.")

    def job(self, files: PackFiles | None) -> Job:
        """What it is to play, given the files of its pack."""
        return Job(self.game, self.games, tuple(self.bots), self.seed, self.options, files)
