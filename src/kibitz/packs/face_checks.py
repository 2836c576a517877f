"""What a person must be told about their cards' looks: a missing picture, or a faulty layout."""

from collections.abc import Iterator
from difflib import get_close_matches
from functools import cache

from kibitz.errors import InputError, did_you_mean
from kibitz.packs.cells import UNCALCULATED, CellError, understood
from kibitz.packs.columns import columns_of, tables_of
from kibitz.packs.csv_text import Row, squashed
from kibitz.packs.decks import NAMED_CELL, USUAL_NAMES, Deck, Decks
from kibitz.packs.designs import (
    FACES,
    LAYOUTS,
    MOST_PARTS,
    NONE,
    Design,
    Part,
    design_files,
    our_layouts,
)
from kibitz.packs.files import GivenFiles
from kibitz.packs.leftovers import Looks
from kibitz.packs.markup import ICON
from kibitz.packs.pictures import (
    ART,
    BACK,
    PictureError,
    check_picture,
    is_picture,
    listed,
    listing,
    loaders_of,
)
from kibitz.schema import LONGEST_ECHO, Schema

STYLES = ("bold", "italic", "serif", "left", "right", "round")
SHADES = ("dark", "soft", "pale")
DERIVED = ("stats", "words", "brief", "deck")
"""What a layout may name, besides the parts of a face and the columns."""
MOST_SUGGESTED = 100
ANY_TEXT = columns_of(Design)["title"]


def checked_looks(schema: type[Schema] | None, files: GivenFiles) -> Looks:
    """Check how the cards are to look. If all is well, pictures that none shows are unlisted."""
    sheets = design_files(files, [*tables_of(schema)] if schema else []).values()
    try:
        decks = Decks(schema, files)
    except InputError as error:
        return Looks(sheets, problems=list(error.problems))
    checks = _FaceChecks(decks, files)
    if ART in files and not checks.problems:
        kept = {path: digest for path, digest in listed(files).items() if path in checks.used}
        files[ART] = listing(kept, loaders_of(files))
        if not kept:
            del files[ART]
    extras = {deck.table: deck.extras for deck in decks.all}
    return Looks(sheets, extras, checks.problems, checks.notices)


class _FaceChecks:
    """``used`` has the path of each picture that is on some card."""

    def __init__(self, decks: Decks, files: GivenFiles) -> None:
        self.problems, self.notices = list(decks.problems), list[str]()
        self.used: set[str] = set()
        self._decks, self._files, self._digests = decks, files, listed(files)
        self._fault = cache(self._fault_of)
        self._check_layouts()
        for deck in decks.all:
            self._check_design(deck)
            for row in deck.rows:
                self._check_row(deck, row)

    def _check_layouts(self) -> None:
        decks = self._decks
        for at, part in enumerate(decks.designs.card_layouts):
            where = decks.where(LAYOUTS, at)
            self.problems += (f"{where}: {each}" for each in _faults_of(part))
            if part.part == "picture" and not NAMED_CELL.search(part.shows):
                self._need(where, part.shows)
            self._icons_in(where, f"{part.shows} {part.below}")
        for name, parts in decks.own_layouts.items():
            if len(parts) > MOST_PARTS:
                file = decks.design_files[LAYOUTS]
                self.problems.append(f'{file}: "{name}" has more than {MOST_PARTS} parts.')

    def _check_design(self, deck: Deck) -> None:
        decks, design = self._decks, deck.design
        stated = decks.designs.card_faces
        where = decks.where(FACES, stated.index(design)) if design in stated else deck.file
        if design.layout and not decks.has_layout(design.layout):
            advice = did_you_mean(design.layout, [*decks.own_layouts, *our_layouts()])
            self.problems.append(f'{where}: there is no layout "{design.layout}". {advice}')
        known = {*map(squashed, (*USUAL_NAMES, *DERIVED, *deck.header))}
        for at, part in enumerate(decks.designs.card_layouts):
            names = [name for name, _ in part.conditions()]
            for name in [*names, *NAMED_CELL.findall(f"{part.shows} {part.below}")]:
                if part.layout.lower() == design.layout.lower() and squashed(name) not in known:
                    problem = f'"{deck.table}" has no column "{name}".'
                    advice = did_you_mean(name, deck.header)
                    self.problems.append(f"{decks.where(LAYOUTS, at)}: {problem} {advice}")
        if design.back.lower() not in ("", NONE, *decks.own_layouts) and BACK not in deck.parts:
            self._need(where, design.back)
        for name in (f"{deck.table} {BACK}", BACK):
            self._take(deck.file, decks.pictures.find(name))

    def _check_row(self, deck: Deck, row: Row) -> None:
        decks, where = self._decks, f"{deck.file}, row {row.number}"
        for column in deck.extras:
            self._check_cell(deck, f'{where}: "{column}"', row.cells.get(column, ""))
        for part in ("picture", BACK):
            if name := deck.cell(row, part):
                is_guessed = bool(deck.row_type) and not getattr(deck.design, part)
                self._need(
                    where,
                    name,
                    is_guessed and (not decks.pictures or deck.file in self._files.inherited),
                )
        if not deck.cell(row, "picture") and deck.design.picture.lower() != NONE:
            self._take(where, decks.pictures.find(row.cells.get("id", ""), deck.cell(row, "title")))
        if parts := decks.own_layouts.get(deck.design.layout.lower()):
            self._check_own_parts(deck, row, parts)
        if decks.pictures:
            self._icons_in(where, " ".join(row.cells.values()))

    def _check_own_parts(self, deck: Deck, row: Row, parts: list[Part]) -> None:
        where = f"{deck.file}, row {row.number}"
        cells = {squashed(column): cell for column, cell in row.cells.items()}
        cells |= {part: deck.cell(row, part) for part in deck.parts if part != "picture"}
        for part in parts:
            names = [*map(squashed, NAMED_CELL.findall(part.shows))]
            shows = NAMED_CELL.sub(lambda it: cells.get(squashed(it[1]), ""), part.shows)
            self._icons_in(where, shows)
            is_filled = names and names != ["picture"] and all(map(cells.get, names))
            if part.part == "picture" and is_filled:
                self._need(where, shows)

    def _check_cell(self, deck: Deck, subject: str, cell: str) -> None:
        if cell.startswith(UNCALCULATED) and deck.row_type is None:
            self.notices.append(f"{subject} is a formula with no result, so it is shown as typed.")
            return
        try:
            understood(cell, ANY_TEXT)
        except CellError as error:
            self.problems.append(f"{subject} {error}")

    def _icons_in(self, where: str, text: str) -> None:
        for name in ICON.findall(text):
            self._take(where, self._decks.pictures.icon(name))

    def _need(self, where: str, name: str, is_excused: bool = False) -> None:
        """It is excused while the column may be only a list of wishes, or art is being added."""
        if len(name) <= 1 or ICON.fullmatch(name):
            return
        found, shown = self._decks.pictures.matches(name), name[-LONGEST_ECHO:]
        if len({self._digests.get(path, path) for path in found}) > 1:
            self.problems.append(f'{where}: "{shown}" could be {" or ".join(found)}. Name one.')
        elif found:
            self._take(where, found[0])
        else:
            advice = "Put it in the pack's folder or zip, or beside the workbook."
            if close := get_close_matches(name, self._files.picture_names[:MOST_SUGGESTED], 1, 0.8):
                advice = f'Did you mean "{close[0]}"?'
            if "://" in name:
                advice = "Nothing is fetched from the web: save it with the pack."
            elif "." in name and not is_picture(name):
                advice = "Only PNG and JPEG files are read."
            told = self.notices if is_excused else self.problems
            told.append(f'{where}: the picture "{shown}" is missing. {advice}')

    def _take(self, where: str, path: str) -> None:
        if path and (fault := self._fault(path)):
            self.problems.append(f'{where}: the picture "{path}" {fault}')
        elif path:
            self.used.add(path)

    def _fault_of(self, path: str) -> str:
        if path in self._files.faulty:
            return self._files.faulty[path]
        try:
            if load := loaders_of(self._files).get(self._digests[path]):  # or else it is stored
                check_picture(load())
        except PictureError as error:
            return str(error)
        return ""


def _faults_of(part: Part) -> Iterator[str]:
    from PIL.ImageColor import getrgb

    for word in part.style.lower().replace(",", " ").split():
        if word not in STYLES:
            yield f'there is no style "{word}". {did_you_mean(word, STYLES)}'
    for colour in filter(None, (part.colour, part.fill)):
        try:
            colour.lower() in SHADES or getrgb(colour)
        except ValueError:
            yield f'"{colour}" is no colour. Give dark, soft, pale, a name such as red, or #a03020.'
    if max(part.x + part.width, part.y + part.height) > 100.01:
        yield "it reaches over the card's edge. Places and sizes are in percent of the card."
