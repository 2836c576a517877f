"""What the lab's routes take and answer, and the limits on it."""

from enum import StrEnum
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field

from kibitz.engine.packs import PackFiles
from kibitz.lab import Job
from kibitz.web.bodies import Body

MOST_GAMES = 100_000
MOST_LADDER = 500
MOST_SIMULATIONS = 20_000
MOST_SEED = 2**53 - 1
"""Past this, a browser would round it."""
MOST_MINUTES = 45
MOST_TRIALS = 200
WHOLE = 1000
"""The ``total`` of a run that is no playtest."""

PackId = Annotated[str | None, Field(pattern="^[0-9a-f]{64}$")]
Line = Annotated[str, Field(max_length=200)]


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


class Plan(BaseModel):
    """What kind of run it is, and what that kind takes."""

    kind: Literal["playtest", "audit", "compare", "tune", "people"] = "playtest"
    pack_name: Line | None = Field(None, description="What the report is to call `pack`.")
    base_name: Line | None = Field(None, description="Likewise `base_pack`.")
    minutes: float = Field(6, gt=0, le=MOST_MINUTES, description="For `audit` and `compare`.")
    vary: list[Line] = Field([], max_length=50, description="For `tune`, as its `--vary`.")
    goals: list[Line] = Field([], max_length=10, description="For `tune`, as its `--goal`.")
    trials: int = Field(30, ge=1, le=MOST_TRIALS, description="For `tune`.")


class NewRun(Body, Plan):
    """A run, as `kibitz sim --report` or the command of its `kind` would make it."""

    game: str
    bots: list[str] | None = Field(
        None,
        max_length=100,
        examples=[["greedy", "greedy"]],
        description=f"One for each player; by default, the fewest of the game's `lab_bot`. In "
        f"mcts:N, N is at most {MOST_SIMULATIONS:,}. `audit` and `compare` seat as many experts.",
    )
    options: dict[str, Any] | None = None
    pack: PackId = Field(None, description="The id of an uploaded pack.")
    base_pack: PackId = Field(None, description="For `compare`: the pack from before the change.")
    games: int = Field(1000, ge=1, le=MOST_GAMES)
    ladder: int = Field(
        0, ge=0, le=MOST_LADDER, description="Matches for each rung of the skill ladder."
    )
    seed: int | None = Field(None, ge=0, le=MOST_SEED, description="By default, a fresh one.")


class Started(BaseModel):
    """Whoever knows ``id`` can follow the run and read its report."""

    id: str
    token: str = Field(description="For cancelling and deleting. The server keeps only its hash.")


class LabRun(Plan):
    """A run, as it stands."""

    id: str
    game: str
    bots: list[str]
    options: dict[str, Any]
    pack: str | None = None
    base_pack: str | None = None
    made_pack: str | None = Field(None, description="What a `tune` came up with.")
    games: int
    ladder: int
    seed: int
    status: Status
    cancelling: bool
    stage: str | None = Field(None, description="What it is doing, such as `training`.")
    done: int = Field(description="A playtest's matches and then its ladder's; or else a share.")
    total: int
    seconds_left: float | None = Field(description="Of the run's matches, then of the ladder's.")
    ahead: int = Field(0, description="How many runs it is waiting for.")
    findings: list[str] | None = Field(description="Worst first. Null unless there is a report.")
    error: str | None
    created_at: float = Field(description="In seconds since 1970.")

    def job(self, files: PackFiles | None) -> Job:
        """What it is to play, given the files of its pack."""
        name = self.pack_name or "an uploaded pack"
        return Job(self.game, self.games, tuple(self.bots), self.seed, self.options, files, name)
