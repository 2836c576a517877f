"""Pages, drawn with fpdf2."""

import io
import logging
from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from dataclasses import astuple
from functools import cache, partial

from fpdf import FPDF

from kibitz.cards.fonts import Face
from kibitz.cards.typesetting import Drawn, Run, Setting
from kibitz.kit.printing.art import Drawings
from kibitz.kit.printing.edition import Edition
from kibitz.kit.printing.pages import Page
from kibitz.paper import Area, Art, Box, Mark, Picture, Shape, Text

DPI = 300
THREADS = 2
"""For pictures. Each may hold one of the largest in memory."""

logging.getLogger("fontTools").setLevel(logging.ERROR)  # it warns of each table that it drops


def as_pdf(
    edition: Edition,
    size: tuple[float, float],
    pages: Sequence[Page],
    bookmarks: Mapping[int, str],
    dpi: float = DPI,
) -> bytes:
    """``bookmarks`` are by page, from 1. Characters that no font has are refused."""
    document = _Document(edition, size)
    document.scale_pictures(pages, dpi)
    edition.check_fonts()
    for number, page in enumerate(pages, 1):
        document.add(page, bookmarks.get(number))
    return document.finish()


class _Document:
    def __init__(self, edition: Edition, size: tuple[float, float]) -> None:
        self._edition, self._drawings = edition, Drawings(edition.gallery)
        self._set = cache(self._set_text)
        self._pictures: dict[Picture, tuple[bytes, Area]] = {}
        self._families: dict[Face, str] = {}
        self._pdf = FPDF(format=size)
        self._pdf.set_auto_page_break(False)
        self._pdf.alias_nb_pages("")
        self._pdf.set_title(edition.name)
        self._pdf.set_creator("Kibitz")

    def scale_pictures(self, pages: Sequence[Page], dpi: float) -> None:
        """That also sets all the texts, as they may have icons."""
        drawn = (each for page in pages for it in page.contents for each in self._drawn(it.marks))
        wanted = dict.fromkeys(_at_origin(each) for each in drawn if isinstance(each, Picture))
        with ThreadPoolExecutor(THREADS) as threads:
            scaled = threads.map(partial(self._edition.gallery.scaled, dpi=dpi), wanted)
            self._pictures = dict(zip(wanted, scaled, strict=True))

    def add(self, page: Page, bookmark: str | None) -> None:
        pdf = self._pdf
        pdf.add_page()
        if bookmark:
            pdf.start_section(bookmark)
        for placed in page.contents:
            with pdf.rect_clip(*astuple(placed.window)) if placed.window else nullcontext():
                for mark in self._drawn(placed.marks):
                    self._draw(mark, placed.x, placed.y)

    def finish(self) -> bytes:
        return bytes(self._pdf.output())

    def _drawn(self, marks: Iterable[Mark]) -> Iterable[Drawn]:
        for mark in marks:
            if isinstance(mark, Text):
                yield from self._set(mark)
            elif not isinstance(mark, Picture):
                yield mark
            elif path := self._edition.gallery.names.find(mark.name):
                yield Picture(mark.x, mark.y, mark.width, mark.height, path, whole=mark.whole)
            else:
                yield from self._drawn(mark.otherwise)

    def _set_text(self, text: Text) -> list[Drawn]:
        edition = self._edition
        setting = Setting(text, edition.fonts, edition.gallery)
        if lacking := dict.fromkeys(setting.lacking()):
            (edition.left_out if text.optional else edition.missing).update(lacking)
            return []
        return list(setting.drawn())

    def _draw(self, mark: Drawn, x: float, y: float) -> None:
        pdf = self._pdf
        match mark:
            case Box():
                self._box(mark, x, y)
            case Run(face=Face() as face):
                pdf.set_font(self._family(face), size=mark.size)
                pdf.set_text_color(mark.colour)
                pdf.text(x + mark.x, y + mark.y, mark.text)
            case Art():
                pdf.draw_path(self._drawings.art(mark, x, y), copy=False)
            case Shape():
                pdf.draw_path(self._drawings.shape(mark, x, y), copy=False)
            case Picture():
                data, area = self._pictures[_at_origin(mark)]
                x, y = x + mark.x + area.x, y + mark.y + area.y
                pdf.image(io.BytesIO(data), x, y, area.width, area.height)

    def _box(self, box: Box, x: float, y: float) -> None:
        pdf, style = self._pdf, "D" * bool(box.line) + "F" * bool(box.fill)
        area = (x + box.x, y + box.y, box.width, box.height)
        with pdf.local_context(
            fill_color=box.fill or "#000000",
            draw_color=box.line or "#000000",
            line_width=box.weight,
        ):
            if 2 * box.radius >= max(box.width, box.height):
                pdf.ellipse(*area, style or "D")
            elif style:
                radius = min(box.radius, 0.499 * min(box.width, box.height))
                pdf.rect(*area, style, round_corners=radius > 0, corner_radius=radius)

    def _family(self, face: Face) -> str:
        if face not in self._families:
            self._families[face] = family = f"font{len(self._families)}"
            self._pdf.add_font(family, "", face.path, collection_font_number=face.number)
        return self._families[face]


def _at_origin(picture: Picture) -> Picture:
    return Picture(0, 0, picture.width, picture.height, picture.name, whole=picture.whole)
