"""What a match file holds. It comes from anywhere, so reading it trusts nothing."""

import re
from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE
from typing import Annotated, Any, Literal

from pydantic import Base64Bytes, BaseModel, ConfigDict, Field, Strict, ValidationError

from kibitz import jsons
from kibitz.engine import InputError
from kibitz.schema import complaint
from kibitz.tables.names import LONGEST_NAME
from kibitz.tables.pace import LONGEST_TURN, SHORTEST_TURN
from kibitz.tables.seating import LONGEST_REMARK

FORMAT = "kibitz-match"
VERSION = 3
"""2 adds ``pictures``; 3, ``turn_seconds`` and rolls. A file has the lowest that it needs."""

Count = Annotated[int, Field(ge=0, lt=2**31)]
Hex = Annotated[str, Field(pattern="^[0-9a-f]{64}$")]
Moment = Annotated[float, Field(ge=0, lt=1e11)]
Draw = Annotated[list[Annotated[int, Field(ge=0, lt=2**63)]], Field(min_length=3, max_length=3)]


class _Part(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class FiledSeat(_Part):
    """Who played a seat. No token is ever filed."""

    controller: str = Field(max_length=40)
    name: str | None = Field(max_length=LONGEST_NAME)


class FiledEvent(_Part):
    """An event, with its audience if it has one."""

    key: str
    args: dict[str, Any]
    only: Any = None
    but: Any = None


class FiledEntry(_Part):
    """A row of the log. The fields after ``dice`` are only in a whole file."""

    seq: Count
    kind: Literal["start", "action", "timeout", "resign", "join", "undo", "reseed", "roll"]
    parent: Count
    events: list[FiledEvent]
    dice: list[Draw] | None
    """None where it is withheld, as its seed is not revealed."""
    seat: Count | None = None
    action: dict[str, Any] | None = None
    change: dict[str, Any] | None = None
    state_version: Count = 0
    at: Moment = 0


class FiledNote(_Part):
    """A line of the chat, or news of a seat."""

    key: str = Field(pattern="^[a-z_]{1,40}$")
    args: dict[
        Annotated[str, Field(max_length=40)],
        Count | Annotated[str, Field(max_length=LONGEST_REMARK)],
    ] = Field(max_length=10)
    at: Moment


class MatchFile(_Part):
    """A match: ``whole``, or else only as one viewer has seen it."""

    format: str
    version: int
    kibitz: str
    game: str
    options: dict[str, Any]
    seats: list[FiledSeat] = Field(max_length=1000)
    advice: bool = True
    turn_seconds: (
        Annotated[float, Field(ge=SHORTEST_TURN, le=LONGEST_TURN)] | Literal["off"] | None
    ) = None
    """The table's own clock, if it is not the game's."""
    whole: bool
    head: Count
    seed_hash: Hex
    """That of the first seed, which the table showed from its start."""
    seed: Hex | None
    """The last seed, once the end has revealed it. The log holds the earlier ones."""
    drawn: Count | None
    pack: dict[str, str] | None = None
    pictures: dict[Hex, Annotated[Base64Bytes, Strict(False)]] = Field(default_factory=dict)
    """The pack's, by their hashes."""
    view: dict[str, Any] | None = None
    entries: list[FiledEntry] = Field(min_length=1)
    notes: list[FiledNote]


def read_match(data: bytes) -> MatchFile:
    """The file, if it is one of ours and no newer. An editor may have changed its encoding."""
    utf16 = data.startswith((BOM_UTF16_LE, BOM_UTF16_BE))
    text = data.decode("utf-16", "replace").encode() if utf16 else data.removeprefix(BOM_UTF8)
    try:
        document = jsons.loads(text)
    except ValueError as error:
        at, where = re.search(r"\(byte (\d+)\)", str(error)), "it"
        if at or "truncated" in str(error):
            where = f"line {len(text[: int(at[1]) + 1 if at else None].rstrip().splitlines()) or 1}"
        problem = f"This is not a match file, or it is cut short: {where} is not JSON."
        raise InputError("bad_match", problem) from None
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise InputError("bad_match", f'This is not a match file: its format is not "{FORMAT}".')
    version = document.get("version")
    if type(version) is not int or version < 1:
        raise InputError("bad_match", 'The match file\'s "version" should be a number from 1.')
    if version > VERSION:
        raise InputError("newer_format", "This match is from a newer Kibitz. Upgrade to open it.")
    try:
        match = MatchFile.model_validate(document)
    except ValidationError as error:
        detail = error.errors(include_url=False)[0]
        where = ".".join(map(str, detail["loc"]))[:80]
        raise InputError("bad_match", f'The match file\'s "{where}" {complaint(detail)}') from None
    for seq, entry in enumerate(match.entries):
        if entry.seq != seq or (entry.kind == "start") != (seq == 0):
            raise InputError("bad_match", f"The match file's entry {seq} is missing or misplaced.")
    return match
