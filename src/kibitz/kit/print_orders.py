"""Asking a worker to print, without importing the extra ``print`` here."""

from dataclasses import dataclass
from importlib.util import find_spec
from typing import Literal

from kibitz.engine.packs import PackFiles
from kibitz.errors import missing_extra


@dataclass(frozen=True)
class Order:
    """``name`` is a sheet's; or for ``tts``, the sheets' address with ``*`` for each one's name."""

    game: str
    files: PackFiles | None
    pictures: dict[str, bytes]
    form: Literal["pdf", "png", "tts", "sheet"]
    language: str
    size: str | None
    paper: str = "a4"
    bleed: float = 0
    name: str = ""


def check_can_print() -> None:
    """Say how to install what is lacking."""
    if find_spec("fpdf") is None or find_spec("pypdfium2") is None:
        raise missing_extra("Printing needs fpdf2 and pypdfium2", "print")


def carry_out(order: Order) -> bytes:
    """The file."""
    check_can_print()
    from kibitz.kit.printing.downloads import download

    return download(order)
