"""Cards as pixels. PDFium draws them from a PDF, so they are just what would be printed."""

import io
import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor

from PIL import Image
from pypdfium2 import PdfDocument

from kibitz.cards.gallery import MILLIMETRES_AN_INCH
from kibitz.cards.layouts import Size, resized
from kibitz.kit.printing.edition import Edition
from kibitz.kit.printing.pages import Page, Placed
from kibitz.kit.printing.pdf import DPI, THREADS, as_pdf
from kibitz.paper import Mark

SIDES_AT_ONCE = 250
"""Of one PDF, which is held in memory."""
MOST_WAITING_PIXELS = 10_000_000
LONGEST_NAME = 40

File = tuple[str, bytes]


def pixels(size: Size, dpi: float) -> tuple[int, int]:
    """Of something so many millimetres wide and high."""
    return round(size[0] * dpi / MILLIMETRES_AN_INCH), round(size[1] * dpi / MILLIMETRES_AN_INCH)


def rasters(
    edition: Edition, sides: Sequence[Sequence[Mark]], size: Size, dpi: float
) -> Iterator[Image.Image]:
    """Each side in RGB, one at a time."""
    wide, high = pixels(size, dpi)
    exact = (wide * MILLIMETRES_AN_INCH / dpi, high * MILLIMETRES_AN_INCH / dpi)
    for first in range(0, len(sides), SIDES_AT_ONCE):
        some = sides[first : first + SIDES_AT_ONCE]
        pages = [Page("", [Placed(resized(marks, size, exact))]) for marks in some]
        with PdfDocument(as_pdf(edition, exact, pages, {}, dpi)) as document:
            for page in document:
                scale = 0.9999 * min(wide / page.get_width(), high / page.get_height())
                yield page.render(scale, rev_byteorder=True).to_pil().convert("RGB")
                page.close()


def as_pngs(images: Iterable[tuple[str, Image.Image]]) -> Iterator[File]:
    """Each is compressed while the next is drawn."""
    waiting: deque[tuple[str, int, Future[bytes]]] = deque()
    with ThreadPoolExecutor(THREADS) as threads:
        for name, image in images:
            waiting.append((name, image.width * image.height, threads.submit(_png, image)))
            while len(waiting) > 1 and sum(each[1] for each in waiting) > MOST_WAITING_PIXELS:
                name, _, saved = waiting.popleft()
                yield name, saved.result()
        yield from ((name, saved.result()) for name, _, saved in waiting)


def _png(image: Image.Image) -> bytes:
    image.save(saved := io.BytesIO(), "PNG", compress_level=1, dpi=(DPI, DPI))
    return saved.getvalue()


class FileNames:
    """Names that any system takes, and of which no two differ only in case."""

    def __init__(self) -> None:
        self._counts: dict[str, int] = {}

    def new(self, *words: str) -> str:
        """For a PNG. One that is taken gets a number."""
        parts = ("-".join(re.findall(r"[^\W_]+", each.lower()))[:LONGEST_NAME] for each in words)
        stem = "-".join(part or "card" for part in parts)
        self._counts[stem] = count = self._counts.get(stem, 0) + 1
        return f"{stem}.png" if count == 1 else f"{stem}_{count}.png"
