"""A workbook with a picture for each card, made into all three formats."""

import subprocess
import time
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import psutil
from openpyxl import Workbook
from PIL import Image

from benchmarks.measure import KIBITZ, Row

FEW, MANY = 200, 2_000
PIXELS = (1200, 900)
TEXTS = (
    "Deal **{cost}** [sword] to *any* target, then draw a [card].",
    "獲得 **{cost}** [coin]。若你沒有手牌、再抽一張。",
    "À la fin du tour, chaque créature épuisée regagne {cost} [heart]. " * 3,
)


def write_workbook(folder: Path, cards: int) -> Path:
    """Each picture is its own JPEG, with a photograph's grain."""
    (folder / "art").mkdir()
    book, chance = Workbook(), np.random.default_rng(cards)
    sheet, grain = book.worksheets[0], chance.integers(0, 24, (*PIXELS[::-1], 3), np.uint8)
    sheet.append(["Name", "Cost", "Type", "Text", "Flavour", "Picture", "Copies"])
    for number in range(cards):
        blots = Image.fromarray(chance.integers(0, 230, (9, 12, 3), np.uint8)).resize(PIXELS)
        Image.fromarray(np.asarray(blots) + grain).save(folder / "art" / f"{number}.jpg")
        kind, text = ("Beast", "Spell", "Relic", "Land")[number % 4], TEXTS[number % len(TEXTS)]
        sheet.append(
            [f"{kind} {number}", number % 9, kind, text, "So it goes.", f"{number}.jpg", 1]
        )
    book.save(path := folder / "cards.xlsx")
    return path


def printed(book: Path, form: str) -> tuple[float, float]:
    """The seconds that the command takes, and the most megabytes that it holds."""
    command = [*KIBITZ, "print", str(book), "--format", form]
    began, most = time.monotonic(), 0
    with psutil.Popen(command, cwd=book.parent, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            most = max(most, process.memory_info().rss)
            time.sleep(0.02)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    return time.monotonic() - began, most / 2**20


def measured(cards: int) -> tuple[float, float, str]:
    """For the three formats, one after another."""
    with TemporaryDirectory() as folder:
        book = write_workbook(Path(folder), cards)
        found = {form: printed(book, form) for form in ("pdf", "png", "tts")}
    each = ", ".join(f"{form} {took:.1f} s {most:.0f} MB" for form, (took, most) in found.items())
    return sum(took for took, _ in found.values()), max(most for _, most in found.values()), each


def rows() -> Iterator[Row]:
    """It takes a few minutes."""
    few, memory, each = measured(FEW)
    yield Row(f"{FEW} cards in three formats, s", f"{few:.1f}", each, target="30")
    yield Row("The most memory, MB", f"{memory:.0f}", target="500")
    many, _, each = measured(MANY)
    yield Row(f"{MANY:,} cards, beside {FEW}", f"{many / few:.1f} times", each, target="10")
