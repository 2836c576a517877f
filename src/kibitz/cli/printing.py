"""``kibitz print``."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal
from urllib.parse import quote

from typer import Argument, Option, Typer

from kibitz.cli import flags
from kibitz.errors import InputError

if TYPE_CHECKING:
    from kibitz.kit.printing.edition import Edition

app = Typer()


@app.command("print")
def print_and_play(
    game: Annotated[
        str, Argument(metavar="GAME", help="A game, or a spreadsheet of cards that has none yet.")
    ],
    pack: flags.Pack = None,
    encoding: flags.Encoding = None,
    form: Annotated[
        Literal["pdf", "png", "tts"],
        Option("--format", case_sensitive=False, help="Pages, pictures, or Tabletop Simulator's."),
    ] = "pdf",
    size: Annotated[
        Literal["poker", "mini", "square", "tarot"] | None,
        Option(case_sensitive=False, help="Of all the cards, in place of each deck's own."),
    ] = None,
    bleed: Annotated[
        float, Option(metavar="MM", help="For png: a margin to be cut off. Print shops want 3.")
    ] = 0,
    address: Annotated[
        str | None,
        Option(metavar="URL", help="For tts: the web folder that the sheets will go in."),
    ] = None,
    paper: Annotated[
        Literal["a4", "letter"], Option(case_sensitive=False, help="The size of the pages.")
    ] = "a4",
    language: Annotated[str, Option(metavar="CODE", help="Such as en or zh-Hant.")] = "en",
    font: Annotated[
        Path | None, Option(metavar="FILE", help="A .ttf, .otf or .ttc font to try first.")
    ] = None,
    output: Annotated[
        Path | None,
        Option("--output", "-o", metavar="PATH", help="By default GAME.pdf, GAME-png or GAME-tts."),
    ] = None,
) -> None:
    """Make a game, or a spreadsheet of cards, into a PDF, pictures or a Tabletop Simulator deck."""
    from kibitz.kit.print_orders import check_can_print

    check_can_print()
    for flag, given, only in (("--bleed", bleed, "png"), ("--address", address, "tts")):
        if given and form != only:
            raise InputError("bad_input", f"{flag} is for --format {only}.")
    from kibitz.kit.printing.edition import Edition
    from kibitz.library.games import game_ids, open_game

    if game in game_ids() or not (Path(game).suffix or Path(game).exists()):
        opened = open_game(game, pack=flags.pack_of(game, pack, encoding))
        edition = Edition(opened, language, size, font)
    elif pack:
        raise InputError("bad_input", f"--pack is for a game, and {game} is a file. Give just one.")
    else:
        edition = Edition.of_sheets(Path(game), encoding, size, font)
    path = output or Path(f"{edition.stem}.pdf" if form == "pdf" else f"{edition.stem}-{form}")
    if not edition.game and path.exists() and path.samefile(game) and path.is_file():
        raise InputError("bad_input", f"That would replace {game} itself. Give -o another name.")
    if form == "pdf":
        _write_book(edition, path, paper)
    else:
        _write_folder(edition, path, form, bleed, address)


def _write_book(edition: "Edition", path: Path, paper: str) -> None:
    from kibitz.kit.printing.book import as_book
    from kibitz.library.saving import check_writable, is_stream, save_file

    check_writable(path)
    save_file(path, as_book(edition, paper))
    for note in edition.notes():
        flags.warn(note)
    said = sys.stderr if is_stream(path) else sys.stdout
    print(f"Wrote {path}. Its first page says how to print it.", file=said)


def _write_folder(
    edition: "Edition", path: Path, form: str, bleed: float, address: str | None
) -> None:
    from kibitz.kit.printing.pictures import LIST, picture_files
    from kibitz.kit.printing.tabletop import tabletop_files
    from kibitz.library.saving import save_files

    def address_of(file: str) -> str:
        if address:
            return f"{address.rstrip('/')}/{quote(file)}"
        return f"file:///{(path.resolve() / file).as_posix().lstrip('/')}"

    if path.exists() and not path.is_dir():
        raise InputError("bad_input", f"{path} is a file. --format {form} writes a folder.")
    if form == "png":
        save_files(path, picture_files(edition, bleed))
        advice = f"{LIST} there says how many to print of each."
    else:
        save_files(path, tabletop_files(edition, address_of))
        advice = f"Copy {edition.stem}.json from it into Tabletop Simulator's Saved Objects."
    for note in edition.notes():
        flags.warn(note)
    print(f"Wrote {path}. {advice}")
