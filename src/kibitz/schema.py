"""Typed input from people: options, packs and calculators' arguments."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import ClassVar, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError
from pydantic_core import ErrorDetails

from kibitz.errors import BadField, InputError, did_you_mean

LONGEST_ECHO = 60


class Schema(BaseModel):
    """A Pydantic model that cannot change and refuses names it does not know.

    Keep subclasses in modules that are not compiled.
    """

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False, defer_build=True)

    is_card: ClassVar[bool] = False
    """For a pack's row: whether it has a face, even with no column for its copies."""
    rare_columns: ClassVar[tuple[str, ...]] = ()
    """Those that a table may well lack, so that an unknown column is not taken for one of them."""

    def model_post_init(self, context: object, /) -> None:
        """Does nothing, but in Python: so other threads get a turn between a long table's rows."""

    def why_unplayable(self) -> Iterable[str]:
        """For a pack, or a row of one: a sentence for each thing in it that can never work.

        Unlike a validator, this is asked only when a person's files are read. So it may grow
        stricter without locking out the packs of stored tables.
        """
        return ()


@dataclass(frozen=True)
class IdOf:
    """Marks a column that names rows of a table: ``ability: Annotated[str, IdOf("abilities")]``.

    The pack's reader checks it, and a workbook offers those rows in a drop-down.
    """

    table: str
    column: str = "id"


M = TypeVar("M", bound=Schema)


def validated(schema: type[M], data: object, code: str, noun: str) -> M:
    """``data`` as the schema has it, or an ``InputError`` that names each bad ``noun``."""
    try:
        return schema.model_validate(data)
    except ValidationError as error:
        problems, fields = [], []
        for detail in error.errors():
            name = ".".join(map(str, detail["loc"]))[:LONGEST_ECHO]
            if detail["type"] == "extra_forbidden":
                advice = did_you_mean(name, schema.model_fields)
                problems.append(f'There is no {noun} "{name}". {advice}')
                continue
            fields.append(_bad_field(name, detail))
            if name:
                problems.append(f'The {noun} "{name}" {complaint(detail)}')
            else:
                problems.append(f"The {noun} {complaint(detail)}")
        raise InputError(code, *problems, fields=fields) from None


def _bad_field(name: str, detail: ErrorDetails) -> BadField:
    kind, limits, advice = detail["type"], detail.get("ctx", {}), _advice(detail)
    if kind == "missing" or (kind == "string_too_short" and not detail["input"]):
        return BadField(name, "missing", "is missing")
    if kind == "greater_than_equal" and isinstance(limits["ge"], int | float):
        return BadField(name, "least", advice, least=limits["ge"])
    if kind == "less_than_equal" and isinstance(limits["le"], int | float):
        return BadField(name, "most", advice, most=limits["le"])
    if kind.startswith("int_"):
        return BadField(name, "whole", advice)
    at_odds = kind == "value_error" and isinstance(detail["input"], dict)
    return BadField(name, "at_odds" if at_odds else "other", advice)


def complaint(detail: ErrorDetails) -> str:
    """The end of a sentence about one value that Pydantic refused."""
    if detail["type"] == "missing":
        return "is missing."
    if detail["type"] == "model_type":
        return "should be an object with named fields."
    advice = _advice(detail)
    if isinstance(detail["input"], dict):
        return f"is wrong: {advice}."
    return f"is {repr(detail['input'])[:LONGEST_ECHO]}, but {advice[0].lower()}{advice[1:]}."


def _advice(detail: ErrorDetails) -> str:
    if detail["type"].startswith("int_"):
        return "should be a whole number"
    return detail["msg"].removeprefix("Value error, ").removeprefix("Input ").rstrip(".")
