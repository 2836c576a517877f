"""A whole PDF: a first page that says how to print it, then each component."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from kibitz.cards.fonts import Fonts
from kibitz.cards.wording import Wording
from kibitz.engine import InputError
from kibitz.errors import did_you_mean
from kibitz.kit.printing.cutting import board_pages, cutout_pages, has_backs
from kibitz.kit.printing.edition import Edition
from kibitz.kit.printing.leaflets import leaflet_pages
from kibitz.kit.printing.pages import PAPERS, Page, Paper, Placed, check_length
from kibitz.kit.printing.pdf import as_pdf
from kibitz.library.games import AnyGame
from kibitz.paper import (
    GREY,
    INK,
    Block,
    Board,
    Component,
    Cutouts,
    Figure,
    Leaflet,
    Section,
    Shape,
    Table,
    Text,
)

RULER = 100


@dataclass(frozen=True)
class Printed:
    """A PDF, and what its reader should know that it lacks."""

    pdf: bytes
    notes: list[str]


@dataclass(frozen=True)
class _Chapter:
    title: str
    way: str
    """How it is printed: "read", "duplex", "cut" or "join"."""
    pages: list[Page]


def print_game(
    game: AnyGame, paper: str = "a4", language: str = "en", font: Path | None = None
) -> Printed:
    """Lay a game out on ``a4`` or ``letter``. ``font`` is tried before any other."""
    edition = Edition(game, language, font=font)
    return Printed(as_book(edition, paper), edition.notes())


def as_book(edition: Edition, paper: str) -> bytes:
    """The PDF."""
    if paper not in PAPERS:
        raise InputError("bad_input", f'There is no paper "{paper}". {did_you_mean(paper, PAPERS)}')
    size, fonts, say, name = PAPERS[paper], edition.fonts, edition.say, edition.name
    chapters: list[_Chapter] = []
    components = edition.components()
    for component in components:
        chapters.append(_chapter(component, size, fonts, say))
        check_length(sum(len(each.pages) for each in chapters))
    chapters = [each for each in chapters if each.pages]
    chapters.sort(key=lambda each: ("read", "duplex", each.way).index(each.way))

    def cover(length: int) -> list[Page]:
        return leaflet_pages(_cover(name, _paginate(chapters, length), size, say), size, fonts)

    front = cover(len(cover(1)))
    if len(front) == 1:
        front[0].contents += _display(components, front[0], size)
    pages, starts = list(front), {}
    for first, chapter in _paginate(chapters, len(front)):
        pages += [Page(say("print.blank")) for _ in range(first - 1 - len(pages))] + chapter.pages
        starts[first] = chapter.title
    for number, page in enumerate(pages, 1):
        foot = " · ".join([*dict.fromkeys([name, page.caption]), str(number)])
        top = size.height - page.foot
        caption = Text(15, top, size.width - 30, 3.5, foot, 6.5, colour=GREY)
        page.contents.append(Placed([caption]))
    return as_pdf(edition, (size.width, size.height), pages, starts)


def _chapter(component: Component, paper: Paper, fonts: Fonts, say: Wording) -> _Chapter:
    match component:
        case Leaflet():
            way, pages = "read", leaflet_pages(component, paper, fonts)
        case Cutouts():
            way = "duplex" if has_backs(component) else "cut"
            pages = cutout_pages(component, paper, say)
        case Board():
            pages = board_pages(component, paper, say)
            way = "join" if len(pages) > 1 else "cut"
    return _Chapter(component.title, way, pages)


def _paginate(chapters: list[_Chapter], before: int) -> list[tuple[int, _Chapter]]:
    """Each with its first page. Fronts are on odd pages, so that backs share their sheet."""
    numbered = []
    for chapter in chapters:
        before += before % 2 if chapter.way == "duplex" else 0
        numbered.append((before + 1, chapter))
        before += len(chapter.pages)
    return numbered


def _cover(name: str, chapters: list[tuple[int, _Chapter]], paper: Paper, say: Wording) -> Leaflet:
    about = [say(key) for name in ("summary", "length") if (key := _about(name, say))]
    rows = []
    for first, each in chapters:
        span = "\N{EN DASH}".join(map(str, sorted({first, first + len(each.pages) - 1})))
        rows.append([each.title, span, say(f"print.way.{each.way}")])
    header = [say(f"print.column.{each}") for each in ("part", "pages", "way")]
    ways = dict.fromkeys(each.way for _, each in chapters if each.way != "read")
    ticks = "".join(f"M{x} 5v{-4 if x % 50 == 0 else -2}" for x in range(0, RULER + 1, 10))
    ruler = Shape(f"M0 5h{RULER}{ticks}", line=INK)
    advice: list[Block] = [say("print.scale", paper=paper.name, length=RULER), Figure(7, [ruler])]
    sections = [
        Section("", [*about]),
        Section(say("print.contents"), [Table(header, rows)]),
        Section(say("print.printing"), [*advice, *(say(f"print.how.{way}") for way in ways)]),
    ]
    if credit := _about("credit", say):
        sections.append(Section(say("print.credits"), [say(credit)]))
    return Leaflet(name, sections)


def _display(components: Sequence[Component], cover: Page, paper: Paper) -> list[Placed]:
    """A row of sample pieces, if the first page has room."""
    sets = [each for each in components if isinstance(each, Cutouts) and each.pieces]
    if not sets:
        return []
    (width, height), top = sets[0].size, cover.contents[-1].y + 14
    if top + height > paper.height - 14:
        return []
    pieces = [it for each in sets if each.size == sets[0].size for it in each.pieces if it.copies]
    shown = min(len(pieces), 7, int((paper.width - 20) // width))
    left = (paper.width - shown * width) / 2
    return [
        Placed(pieces[at * len(pieces) // shown].front, left + at * width, top)
        for at in range(shown)
    ]


def _about(name: str, say: Wording) -> str | None:
    """The key of a fact about the game. A printer may word it differently for paper."""
    return next(
        (key for key in (f"print.{name}", f"game.{name}") if key in say.messages.texts), None
    )
